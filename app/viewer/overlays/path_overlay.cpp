#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/overlays/search_overlays.h"
#include "app/viewer/theme.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope::viewer {
namespace {

using Mark = LegendEntry::Mark;

void add_corridor(const OverlaySource& source, const ShownPath& shown, Drawing& drawing) {
    // The other colourings are there to be read, and a corridor would paint over them.
    if (!source.view.show_corridor || source.view.colouring != MeshColouring::walkable) return;
    // Nor may it hide an area.
    std::vector<PolygonId> plain = shown.path.corridor;
    std::erase_if(plain, [&](PolygonId polygon) { return shown.mesh->area_id(polygon) != 0; });
    if (!plain.empty() && paint_polygons(source, *shown.mesh, plain, theme::corridor, drawing.shapes)) {
        drawing.legend.push_back({"Corridor", Mark::area, {theme::corridor}, true});
    }
}

void add_route(const ShownPath& shown, Drawing& drawing) {
    add_rimmed_line(with_link_arcs(shown.surface, shown.path), theme::path, theme::path_width, drawing.shapes);
    drawing.legend.push_back({"Path", Mark::line, {theme::path}, true});
    // A path over cells turns so often that its corners would hide it.
    if (shown.path.corridor.empty()) return;
    for (const Vec3& corner : shown.path.corners) add_rimmed_dot(corner, theme::corner, 6, drawing.shapes);
    drawing.legend.push_back({"Corner", Mark::dot, {theme::corner}, true});
}

void add_centre_line(const ShownPath& shown, Drawing& drawing) {
    const std::vector<Vec3> line = centre_line(*shown.mesh, shown.path);
    if (line.empty()) return;
    drawing.shapes.add_line_strip(line, theme::centre_line, 1.8F);
    for (const Vec3& centre : line) drawing.shapes.add_dot(centre, theme::centre_line, 5);
    drawing.legend.push_back({"Through polygon centres", Mark::line, {theme::centre_line}});
}

/// Wider than the path and under it, so that it shows where the two run together.
void add_pinned(const Route& pinned, Drawing& drawing) {
    add_rimmed_line(with_link_arcs(pinned.surface, pinned.path), theme::pinned_path, theme::path_width + 5,
                    drawing.shapes);
    drawing.legend.push_back({"Pinned", Mark::line, {theme::pinned_path}});
}

void add_shortest(const ShownPath& shown, Drawing& drawing) {
    add_rimmed_line(with_link_arcs(shown.shortest.surface, shown.shortest.path), theme::shortest_path, 2.6F,
                    drawing.shapes);
    drawing.legend.push_back({"Shortest", Mark::line, {theme::shortest_path}});
}

void add_parting(const ShownPath& shown, Drawing& drawing) {
    const auto mark = [&](const std::optional<Vec3>& at, const char* words) {
        if (!at) return;
        add_rimmed_dot(*at, theme::unreached, 11, drawing.shapes);
        drawing.labels.push_back({*at, words, theme::unreached});
    };
    mark(shown.from_shortest.parts_at, "Paths separate");
    mark(shown.from_shortest.rejoins_at, "Paths join");
    if (shown.from_shortest.parts_at)
        drawing.legend.push_back({"Where the paths separate", Mark::dot, {theme::unreached}});
}

void add_gap(const Vec3& from, const Vec3& to, const char* label, Drawing& drawing) {
    drawing.shapes.add_dashes(from, to, theme::outline, 5);
    drawing.shapes.add_dashes(from, to, theme::unreached, 3);
    drawing.legend.push_back({label, Mark::line, {theme::unreached}});
}

void add_stray_end(const ShownPath& shown, Drawing& drawing) {
    if (shown.path.reason == PathReason::no_cells) return;
    const Vec3& loose = shown.path.reason == PathReason::start_off_mesh ? shown.query.start : shown.query.goal;
    if (const auto nearest = nearest_point(*shown.mesh, loose, infinity)) {
        add_gap(loose, nearest->point, "To the mesh", drawing);
    }
}

void add_timeline(const OverlaySource& source, const ShownPath& shown, const SearchPlayback& playback,
                  Drawing& drawing) {
    const FunnelStep* funnel = playback.cursor().funnel();
    if (funnel != nullptr && !playback.finished()) {
        add_corridor(source, shown, drawing);
        add_funnel_overlay(source, playback, *funnel, drawing);
    } else {
        add_search_overlay(source, playback, drawing);
    }
    if (playback.finished()) add_centre_line(shown, drawing);
    add_site_highlights(source, playback, drawing);
}

}  // namespace

PathEnds pinned_ends(const PathEnds& ends, const NavMesh* mesh) {
    PathEnds pinned = ends;
    for (std::optional<Vec3>* end : {&pinned.start, &pinned.goal}) {
        if (mesh == nullptr || !*end) continue;
        if (const auto snapped = snap_point(*mesh, **end, ends.snap)) *end = snapped->point;
    }
    return pinned;
}

void add_path_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.level) return;
    const SearchView& search = source.view.search;
    const PathEnds ends = pinned_ends(source.view.ends, source.mesh().get());
    if (ends.start) drawing.pins.push_back({*ends.start, theme::start, "S"});
    if (ends.goal && search.uses_goal()) drawing.pins.push_back({*ends.goal, theme::goal, "D"});
    if (const SurfaceAnswer* answer = source.path.surface()) add_surface_overlay(source, *answer, drawing);
    if (search.mode() != PathMode::path || source.path.shown() == nullptr || !ends.goal) return;

    const ShownPath& shown = *source.path.shown();
    if (shown.path.status == PathStatus::invalid) {
        add_stray_end(shown, drawing);
        return;
    }
    const SearchPlayback* playback = source.path.playback();
    if (playback != nullptr) {
        add_timeline(source, shown, *playback, drawing);
    } else {
        add_corridor(source, shown, drawing);
    }
    if (shown.pinned) add_pinned(*shown.pinned, drawing);
    if (search.show_shortest) add_shortest(shown, drawing);
    if (playback == nullptr || playback->finished()) add_route(shown, drawing);
    if (search.show_shortest) add_parting(shown, drawing);
    if (shown.path.status == PathStatus::partial)
        add_gap(shown.path.corners.back(), *ends.goal, "Unreachable", drawing);
}

}  // namespace navscope::viewer
