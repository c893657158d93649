#include "app/viewer/model/jobs/live_path.h"

#include <chrono>
#include <utility>

namespace navscope::viewer {
namespace {

/// A search that has run for fewer seconds than this is left to finish, so that the view follows a drag.
constexpr double search_patience = 1;

}  // namespace

bool LivePath::update(const LiveMeshes& meshes, const Carved& carved, const ViewState& view) {
    const SearchView& search = view.search;
    cells_.update(meshes.bake(), carved, search.options.algorithm == Algorithm::grid || search.compares_with_grid());
    const bool path_came = update_path(meshes, carved.mesh, view);
    const bool surface_came = update_surface(carved.mesh, view);
    if (playback_) playback_->follow(search);
    return path_came || surface_came;
}

bool LivePath::update_path(const LiveMeshes& meshes, const std::shared_ptr<const NavMesh>& mesh,
                           const ViewState& view) {
    const PathEnds& ends = view.ends;
    const SearchView& search = view.search;
    const bool possible = mesh && ends.start && ends.goal;
    if (!possible || cells_.progress()) {
        path_job_.cancel();
        path_request_ = {};
        if (!possible) {
            playback_.reset();
            shown_.reset();
        }
        return false;
    }
    const bool comparing = search.tab == SearchTab::compare;
    PathRequest request{
        .mesh = mesh,
        .cells = cells_.grid(),
        .query = {*ends.start, *ends.goal, ends.snap, search.options, meshes.costs(view.excluded_areas)},
        .pinned = comparing ? search.pinned : std::nullopt,
        .traced = search.tab == SearchTab::search,
        .timed = comparing};
    std::chrono::milliseconds wait{};
    if (request != path_request_) {
        if (!path_job_.busy()) wait = wait_within_frame;
        path_request_ = request;
        const Backend& backend = backend_for(meshes.bake()->input);
        if (std::exchange(backend_, &backend) != &backend) search_ = backend.make_search();
        path_job_.request([request = std::move(request),
                           finder = search_](Progress& progress) { return answer(request, *finder, progress); },
                          search_patience);
    }
    std::optional<Result<ShownPath>> result = path_job_.poll(wait);
    if (!result) return false;
    playback_.reset();
    shown_.reset();
    failure_ = *result ? "" : result->error().message;
    if (*result) shown_ = std::move(**result);
    if (shown_ && shown_->trace) playback_.emplace(*shown_);
    return true;
}

bool LivePath::update_surface(const std::shared_ptr<const NavMesh>& mesh, const ViewState& view) {
    const PathEnds& ends = view.ends;
    if (!mesh || !ends.start || view.search.mode() == PathMode::path) {
        surface_job_.cancel();
        surface_request_ = {};
        surface_.reset();
        return false;
    }
    const SurfaceRequest request{mesh, view.search.surface, *ends.start, ends.goal.value_or(*ends.start), ends.snap};
    std::chrono::milliseconds wait{};
    if (request != surface_request_) {
        if (!surface_job_.busy()) wait = wait_within_frame;
        surface_request_ = request;
        surface_job_.request([request](Progress&) { return answer(request); }, search_patience);
    }
    std::optional<Result<SurfaceAnswer>> result = surface_job_.poll(wait);
    if (!result) return false;
    surface_ = *result
                   ? std::move(**result)
                   : SurfaceAnswer{.request = request, .heading = "No answer", .description = result->error().message};
    return true;
}

}  // namespace navscope::viewer
