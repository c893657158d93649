#pragma once

#include <span>

#include "app/viewer/overlays/overlays.h"

/// The parts of the path overlay.
namespace navscope::viewer {

/// The open and closed sets, and the step that the search is at.
void add_search_overlay(const OverlaySource& source, const SearchPlayback& playback, Drawing& drawing);
/// The funnel at one of its steps.
void add_funnel_overlay(const OverlaySource& source, const SearchPlayback& playback, const FunnelStep& step,
                        Drawing& drawing);
/// The sites that the mouse points at and that were clicked.
void add_site_highlights(const OverlaySource& source, const SearchPlayback& playback, Drawing& drawing);
void add_surface_overlay(const OverlaySource& source, const SurfaceAnswer& answer, Drawing& drawing);

/// The colour of every site from `first` on; transparent where it has none.
struct SiteColours {
    std::uint32_t first = 0;
    std::vector<Colour> colours;
};

/// Squares for the cells that have a colour. Those too small to tell apart are joined into strips.
void add_cells(const ViewState& view, const CellGrid& grid, SiteColours sites, Shapes& shapes);

/// At the camera's pivot.
[[nodiscard]] inline double metres_per_pixel(const ViewState& view) {
    return view.camera.span() / view.screen.size.y;
}

/// Whether it is near enough to the camera's pivot for fine detail to be worth drawing.
[[nodiscard]] inline bool near_pivot(const ViewState& view, const Vec3& point) {
    const double reach = view.screen.size.x * metres_per_pixel(view) * 0.7;
    return distance_squared(plan(point), plan(view.camera.pivot)) < reach * reach;
}

/// `head` is in metres.
void add_arrow(const Vec3& from, const Vec3& to, double head, Colour colour, float width, Shapes& shapes);

/// Returns whether it could: not when the mesh is hidden, nor when `mesh` is no longer the one on screen.
bool paint_polygons(const OverlaySource& source, const NavMesh& mesh, std::span<const PolygonId> polygons,
                    Colour colour, Shapes& shapes);

}  // namespace navscope::viewer
