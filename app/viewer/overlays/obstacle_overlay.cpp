// Obstacles, with their hulls, their holes and the tiles that carving rebuilt.
#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/project/blocks.h"

namespace navscope::viewer {
namespace {

void add_body(const Obstacle& obstacle, Colour colour, Shapes& shapes) {
    const double half = half_height(obstacle);
    const auto add = [&](Figure::Kind kind, double lowest, const Vec3& size) {
        shapes.figures.push_back({.kind = kind,
                                  .foot = obstacle.centre + Vec3{0, lowest, 0},
                                  .facing = plan(yawed({1, 0, 0}, obstacle.yaw_degrees)),
                                  .size = size,
                                  .colour = colour});
    };
    const double radius = obstacle.radius;
    if (obstacle.shape == Obstacle::Shape::box) {
        add(Figure::Kind::box, -half, obstacle.size * Vec3{0.5, 1, 0.5});
        return;
    }
    const double end = end_height(obstacle);
    if (half > end) add(Figure::Kind::cylinder, end - half, {radius, 2 * (half - end), radius});
    if (end == 0) return;
    for (const double lowest : {-half, half - 2 * end}) add(Figure::Kind::ball, lowest, {radius, 2 * end, radius});
}

Strip outline_at(const Hull& hull, double height) {
    Strip ring;
    for (const Vec2 point : hull.outline) ring.emplace_back(point.x, height, point.y);
    if (!ring.empty()) ring.push_back(ring.front());
    return ring;
}

/// The hole is drawn where it is cut, which lags behind an obstacle that has moved less than its threshold.
void add_holes(const OverlaySource& source, Drawing& drawing) {
    const FinishedBake* bake = source.meshes.bake();
    if (bake == nullptr || !source.view.show_mesh) return;
    for (const Hull& hole : source.crowd.carved().holes) {
        const double feet = std::min(hole.y_min + bake->input.agent.height, hole.y_max);
        if (source.view.visibility.cuts_away(feet)) continue;
        drawing.shapes.add_line_strip(outline_at(hole, feet), theme::hole, 2);
        drawing.add_legend_once({"Hole", LegendEntry::Mark::line, {theme::hole}, true});
    }
}

void add_rebuilt_tiles(const Carved& carved, Drawing& drawing) {
    std::vector<Colour>& colours = drawing.shapes.polygon_colours;
    const NavMesh& mesh = *carved.mesh;
    if (colours.size() != mesh.polygon_count() || carved.rebuilt_tiles.empty()) return;
    for (const TileKey key : carved.rebuilt_tiles) {
        const std::uint32_t slot = mesh.find_tile(key);
        if (slot == no_index) continue;
        std::fill_n(colours.begin() + mesh.number({slot, 0}), mesh.tiles()[slot]->polygon_count(), theme::rebuilt_tile);
    }
    drawing.legend.push_back(
        {fmt::format("Rebuilt: {} in {:.2f} ms", counted(carved.rebuilt_tiles.size(), "tile"), carved.milliseconds),
         LegendEntry::Mark::area,
         {theme::rebuilt_tile}});
}

void add_patrol(const Obstacle& obstacle, Shapes& shapes) {
    const Vec3 drop{0, half_height(obstacle), 0};
    Vec3 last = obstacle.centre - drop;
    for (const Vec3& place : obstacle.patrol) {
        shapes.add_dashes(last, place - drop, theme::obstacle, 2);
        last = place - drop;
        add_rimmed_dot(last, theme::obstacle, 7, shapes);
    }
    if (obstacle.patrol.size() > 1) shapes.add_dashes(last, obstacle.centre - drop, theme::obstacle, 2);
}

}  // namespace

void add_obstacle_overlay(const OverlaySource& source, Drawing& drawing) {
    const ViewState& view = source.view;
    bool any_selected = false;
    for (const ObstaclePose& pose : source.frame().obstacles) {
        const Obstacle& obstacle = pose.obstacle;
        const double feet = obstacle.centre.y - half_height(obstacle);
        if (!is_shown(pose.id, feet, view.visibility)) continue;
        const Colour colour = pose.has_hole ? theme::obstacle : theme::steered_obstacle;
        drawing.add_legend_once(
            {pose.has_hole ? "Obstacle" : "Obstacle, not carved", LegendEntry::Mark::area, {colour}, pose.has_hole});
        add_body(obstacle, colour, drawing.shapes);
        if (!view.selection.has(Entity::item(pose.id))) continue;
        any_selected = true;
        drawing.shapes.add_line_strip(outline_at(hull_of(obstacle), feet), theme::hull, 2);
        drawing.add_legend_once({"Hull", LegendEntry::Mark::line, {theme::hull}, true});
    }
    for (const NamedObstacle& named : source.project().obstacles) {
        if (is_shown(named.id, named.obstacle.centre.y - half_height(named.obstacle), view.visibility))
            add_patrol(named.obstacle, drawing.shapes);
    }
    for (const NamedObstacle& named : view.draft.obstacles) {
        const double feet = named.obstacle.centre.y - half_height(named.obstacle);
        drawing.shapes.add_line_strip(outline_at(hole_of(named.obstacle, source.agent()), feet), theme::hole, 1.5F);
    }
    add_holes(source, drawing);
    if (any_selected && view.crowd.rebuilt_tiles && source.mesh()) add_rebuilt_tiles(source.crowd.carved(), drawing);
}

}  // namespace navscope::viewer
