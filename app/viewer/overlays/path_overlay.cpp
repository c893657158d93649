#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/mesh/locate.h"

namespace navscope::viewer {
namespace {

using Mark = LegendEntry::Mark;

void add_corridor(const ShownPath& shown, Drawing& drawing) {
    for (const PolygonId polygon : shown.path.corridor) {
        drawing.shapes.polygon_colours[shown.mesh->number(polygon)] = theme::corridor;
    }
    drawing.legend.push_back({"Corridor", Mark::area, {theme::corridor}});
}

void add_route(const ShownPath& shown, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    shapes.add_line_strip(shown.surface, theme::outline, theme::path_width + 2.4F);
    shapes.add_line_strip(shown.surface, theme::path, theme::path_width);
    for (const Vec3& corner : shown.path.corners) shapes.add_dot(corner, theme::outline, 9);
    for (const Vec3& corner : shown.path.corners) shapes.add_dot(corner, theme::corner, 6);
    drawing.legend.push_back({"Path", Mark::line, {theme::path}});
    drawing.legend.push_back({"Corner", Mark::dot, {theme::corner}});
}

void add_gap(const Vec3& from, const Vec3& to, const char* label, Drawing& drawing) {
    drawing.shapes.add_dashes(from, to, theme::outline, 5);
    drawing.shapes.add_dashes(from, to, theme::unreached, 3);
    drawing.legend.push_back({label, Mark::line, {theme::unreached}});
}

}  // namespace

PathEnds pinned_ends(const PathEnds& ends, const NavMesh* mesh) {
    PathEnds pinned = ends;
    for (std::optional<Vec3>* end : {&pinned.start, &pinned.goal}) {
        if (mesh == nullptr || !*end) continue;
        if (const auto snapped = nearest_point(*mesh, **end, ends.snap)) *end = snapped->point;
    }
    return pinned;
}

void add_path_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.live.level()) return;
    const PathEnds ends = pinned_ends(source.view.ends, source.live.mesh().get());
    if (ends.start) drawing.pins.push_back({*ends.start, theme::start, "S"});
    if (ends.goal) drawing.pins.push_back({*ends.goal, theme::goal, "D"});
    if (source.path.shown() == nullptr || !ends.goal) return;

    const ShownPath& shown = *source.path.shown();
    if (shown.path.status == PathStatus::invalid) {
        const Vec3& loose = shown.path.reason == PathReason::start_off_mesh ? shown.query.start : shown.query.goal;
        if (const auto nearest = nearest_point(*shown.mesh, loose, infinity)) {
            add_gap(loose, nearest->point, "To the mesh", drawing);
        }
        return;
    }
    // The other colourings are there to be read, and a corridor would paint over them.
    if (shown.mesh == source.live.mesh() && source.view.show_corridor && source.view.show_mesh &&
        source.view.colouring == MeshColouring::walkable) {
        add_corridor(shown, drawing);
    }
    add_route(shown, drawing);
    if (shown.path.status == PathStatus::partial) add_gap(shown.path.corners.back(), *ends.goal, "No way", drawing);
}

}  // namespace navscope::viewer
