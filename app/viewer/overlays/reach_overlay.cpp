// The spawns, what they lead to, and which agent types fit where.

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/reach.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

void add_spawns(const OverlaySource& source, Drawing& drawing) {
    const Visibility& visibility = source.view.visibility;
    for (const Spawn& spawn : source.project().spawns) {
        if (visibility.hides(Entity::item(spawn.id)) || visibility.cuts_away(spawn.position.y)) continue;
        add_rimmed_line(circle_about(spawn.position, std::max(source.agent().radius, 0.2)), theme::spawn, 2,
                        drawing.shapes);
        drawing.pins.push_back({spawn.position, theme::spawn, "★"});
        drawing.add_legend_once({"Spawn", LegendEntry::Mark::dot, {theme::spawn}, true});
    }
}

void paint_by_reach(const OverlaySource& source, const NavMesh& mesh, Drawing& drawing) {
    const Project& project = source.project();
    const std::optional<Reach> reach =
        reach_from(starts_of_play(project, source.view), mesh, source.meshes.costs(), source.agent());
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (!reach || !reach->polygons.includes(polygon))
            drawing.shapes.polygon_colours[mesh.number(polygon)] = theme::cut_off;
    });
    const char* const origin = project.spawns.empty() ? "the path's start" : "a spawn";
    drawing.legend.push_back({fmt::format("Reachable from {}", origin), LegendEntry::Mark::area, {theme::walkable}});
    drawing.legend.push_back({"Unreachable", LegendEntry::Mark::area, {theme::cut_off}});
}

void paint_by_fit(const OverlaySource& source, Drawing& drawing) {
    drawing.legend.push_back({"All types fit", LegendEntry::Mark::area, {theme::walkable}});
    drawing.legend.push_back({"Some", LegendEntry::Mark::area, {theme::only_some}});
    drawing.legend.push_back({"None", LegendEntry::Mark::area, {theme::level}});
    const AgentSizes* const sizes = source.findings.agent_sizes();
    if (sizes == nullptr) return;
    for (const std::array<Vec3, 3>& corners : sizes->only_some)
        drawing.shapes.faces.push_back({corners, theme::only_some});
    if (const std::optional<Vec3>& point = source.view.hovered)
        drawing.labels.push_back({*point, sizes->who_fits(*point, source.agent().height / 3), theme::text});
}

}  // namespace

void add_reach_overlay(const OverlaySource& source, Drawing& drawing) {
    add_spawns(source, drawing);
    if (!source.mesh() || drawing.shapes.polygon_colours.empty()) return;
    if (source.view.colouring == MeshColouring::reach) paint_by_reach(source, *source.mesh(), drawing);
    if (source.view.colouring == MeshColouring::fit) paint_by_fit(source, drawing);
}

}  // namespace navscope::viewer
