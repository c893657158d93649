// The colours of the level's objects and of the project's blocks.
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

Colour solid_colour(const OverlaySource& source, Entity entity, Role role, Drawing& drawing) {
    if (source.view.visibility.hides(entity)) return {};
    if (source.view.selection.has(entity)) return theme::selection;
    if (role == Role::walkable && entity.kind == Entity::Kind::object) return theme::level;
    LegendEntry entry{"Block", LegendEntry::Mark::area, {theme::block}, true};
    if (role == Role::not_walkable) entry = {"Not walkable", LegendEntry::Mark::area, {theme::not_walkable}, true};
    if (role == Role::ignore) entry = {"Ignored", LegendEntry::Mark::area, {theme::ignored}};
    drawing.add_legend_once(entry);
    return entry.colours.front();
}

}  // namespace

void add_solids_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.level) return;
    for (std::size_t index = 0; index < source.level->objects.size(); ++index) {
        const Role role = source.meshes.surfaces()[source.level->objects[index].parts.front()].role;
        drawing.shapes.object_colours.push_back(solid_colour(source, Entity::object(index), role, drawing));
    }
    for (const Block& block : source.project().blocks) {
        drawing.shapes.block_colours.push_back(solid_colour(source, Entity::item(block.id), block.role, drawing));
    }
}

}  // namespace navscope::viewer
