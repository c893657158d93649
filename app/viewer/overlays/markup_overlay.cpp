// Blocks, volumes and routes, and the item that a tool is about to add. Links have a file of their own.
#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/project/derive.h"

namespace navscope::viewer {
namespace {

void add_walls(const Volume& volume, Colour colour, Shapes& shapes) {
    const std::vector<Strip> wire = wireframe_of(volume);
    const Strip& top = wire[0];
    const Strip& bottom = wire[1];
    for (std::size_t end = 1; end < top.size(); ++end) {
        shapes.faces.push_back({{top[end - 1], top[end], bottom[end]}, colour});
        shapes.faces.push_back({{top[end - 1], bottom[end], bottom[end - 1]}, colour});
    }
}

void add_volumes(const OverlaySource& source, Shapes& shapes) {
    const std::vector<Colour> colours = area_colours(source.project());
    for (const Volume& volume : source.project().volumes) {
        if (source.view.visibility.hides(Entity::item(volume.id))) continue;
        Colour colour =
            volume.hole ? theme::not_walkable : colours[area_id_of(source.meshes.area_names(), volume.area)];
        if (!applies_to_type(volume.agent_types, source.project().agent_types[source.view.agent_type].name))
            colour = colour.darkened(theme::excluded_shade);
        const bool selected = source.view.selection.has(Entity::item(volume.id));
        add_walls(volume, colour.with_opacity(selected ? 0.3 : 0.16), shapes);
        shapes.add_wire(wireframe_of(volume), colour.with_opacity(0.7), 1);
    }
}

void add_route_line(const RouteVerdict& verdict, Colour colour, Shapes& shapes) {
    shapes.add_line_strip(verdict.line, theme::outline, 4.4F);
    shapes.add_line_strip(verdict.line, colour, 2.4F);
    const Vec3& reached = verdict.line.empty() ? verdict.route.from : verdict.line.back();
    if (glm::distance(reached, verdict.route.to) > 1) shapes.add_dashes(reached, verdict.route.to, colour, 2);
}

void add_routes(const OverlaySource& source, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    for (const NamedRoute& route : source.project().routes) {
        if (source.view.visibility.hides(Entity::item(route.id))) continue;
        const RouteVerdict* verdict = source.routes.verdict_on(route.id);
        const bool fails = verdict != nullptr && !verdict->passes;
        const Colour colour = verdict == nullptr ? theme::muted : (fails ? theme::error : theme::good);
        // The lines of many passing routes would bury the level.
        if (fails || source.view.selection.has(Entity::item(route.id))) {
            if (verdict != nullptr) add_route_line(*verdict, colour, shapes);
            drawing.labels.push_back({route.from, shown_name(route) + (fails ? " fails" : ""), colour});
        }
        for (const Vec3& end : {route.from, route.to}) add_rimmed_dot(end, colour, 10, shapes);
        shapes.add_dot(route.to, theme::outline, 4.5F);
        if (verdict == nullptr) continue;
        drawing.add_legend_once({fails ? "Failing route" : "Route", LegendEntry::Mark::dot, {colour}, !fails});
    }
}

void add_draft(const ViewState& view, Shapes& shapes) {
    for (const Volume& volume : view.draft.volumes) add_walls(volume, theme::selection.with_opacity(0.2), shapes);
    for (const NamedRoute& route : view.draft.routes) shapes.add_dashes(route.from, route.to, theme::selection, 2);
    for_each_item(view.draft, [&](const auto& item) { shapes.add_wire(wireframe_of(item), theme::selection, 2); });
    for (const Vec3& point : view.sketch) add_rimmed_dot(point, theme::selection, 8, shapes);
}

}  // namespace

void add_markup_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.level) return;
    add_volumes(source, drawing.shapes);
    add_routes(source, drawing);
    add_draft(source.view, drawing.shapes);
}

}  // namespace navscope::viewer
