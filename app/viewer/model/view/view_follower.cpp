#include "app/viewer/model/view/view_follower.h"

#include <algorithm>

#include "app/viewer/model/view/box_corners.h"
#include "app/viewer/model/view/initial_view.h"
#include "core/project/edits.h"
#include "core/project/markup_space.h"
#include "core/timeline/game_recording.h"

namespace navscope::viewer {
namespace {

void follow_objects_by_name(const Level& last, const Level& level, ViewState& view) {
    std::set<std::string_view> selected;
    std::set<std::string_view> hidden;
    for (std::size_t index = 0; index < last.objects.size(); ++index) {
        if (view.selection.entities.erase(Entity::object(index)) > 0) selected.insert(last.objects[index].name);
        if (view.visibility.hides(Entity::object(index))) hidden.insert(last.objects[index].name);
    }
    view.visibility.hidden.resize(level.objects.size());
    for (std::size_t index = 0; index < level.objects.size(); ++index) {
        if (selected.contains(level.objects[index].name)) view.selection.entities.insert(Entity::object(index));
        view.visibility.hidden[index] = hidden.contains(level.objects[index].name);
    }
}

/// They go along with the level when its scale or its axes change, and are dropped when its file does.
PathEnds ends_after_import(PathEnds ends, const Level& last, const Level& level) {
    if (last.sources.empty() || level.sources.empty() || last.sources.front().file != level.sources.front().file)
        return {.snap = ends.snap};
    const ImportTransform& was = last.sources.front().transform;
    const ImportTransform& now = level.sources.front().transform;
    // Ends that were chosen on a level that lay on its side, or inside out, are on its walls.
    if (was.up != now.up || was.flip_faces != now.flip_faces) return {.snap = ends.snap};
    for (std::optional<Vec3>* end : {&ends.start, &ends.goal}) {
        if (*end) *end = change_of_import(was, now) * **end;
    }
    return ends;
}

}  // namespace

void ViewFollower::restore(const RememberedView& remembered, ViewState& view) {
    // The level may have another scale by now, or be another level.
    const double ratio = remembered.level_size / glm::length(level_->bounds.size());
    if (ratio < 0.5 || ratio > 2) return;
    go_to_bookmark(remembered.bookmark, view);
    view.visibility.hides_below = remembered.hides_below;
    if (!view.ends.start) view.ends.start = remembered.start;
    if (!view.ends.goal) view.ends.goal = remembered.goal;
    is_restored_ = true;
}

std::optional<RememberedView> ViewFollower::to_remember(const ViewState& view) const {
    if (!level_ || untouched_camera_) return std::nullopt;
    return RememberedView{bookmark_of(view), view.visibility.hides_below, view.ends.start, view.ends.goal,
                          glm::length(level_->bounds.size())};
}

void ViewFollower::forget_removed_items(const Project& project, bool has_recording, ViewState& view) {
    // An undo or a deletion may have taken items away, and the next item must not inherit what was theirs.
    const auto is_gone = [&](ItemId id) {
        bool gone = !has_recording || id < first_recorded_id;
        visit_item(project, id, [&](const auto& /*item*/) { gone = false; });
        return gone;
    };
    std::erase_if(view.selection.entities,
                  [&](Entity entity) { return entity.kind == Entity::Kind::item && is_gone(entity.number); });
    std::erase_if(view.visibility.hidden_items, is_gone);
}

void ViewFollower::on_new_level(const std::shared_ptr<const Level>& level, bool opened, ViewState& view) {
    const std::shared_ptr<const Level> last = std::exchange(level_, level);
    if (opened || level->navmesh != last->navmesh) view.mesh_shown = MeshShown::games;
    if (opened) {
        view.selection = {};
        view.visibility.hidden.assign(level->objects.size(), false);
        view.visibility.hidden_items.clear();
        view.excluded_areas.clear();
        view.sketch.clear();
    } else {
        follow_objects_by_name(*last, *level, view);
    }
    // The same file read again is still where it was.
    if (!opened && last->sources == level->sources && last->left_handed == level->left_handed) return;

    // Ends given on the command line are meant for the first level.
    if (last) view.ends = opened ? PathEnds{.snap = view.ends.snap} : ends_after_import(view.ends, *last, *level);
    is_restored_ = false;
    view.ruler.reset();
    view.visibility.remove_cuts();
    view.visibility.back_faces = false;
    const auto corners = corners_of(level->bounds);
    view.home.assign(corners.begin(), corners.end());
    view.camera = {.left_handed = level->left_handed};
    view.camera.frame(view.home, view.screen.aspect());
    untouched_camera_ = view.camera;
}

void ViewFollower::on_new_mesh(const FinishedBake& bake, ViewState& view) {
    if (!untouched_camera_) return;
    const NavMesh& mesh = *bake.baked.mesh;
    if (mesh.polygon_count() == 0) {
        // Floors that face down would otherwise be invisible as well as bare.
        if (bake.baked.totals.facing_down > bake.baked.totals.flat_enough) view.visibility.back_faces = true;
        return;
    }
    const InitialView look = initial_view(*level_, mesh, bake.storeys, bake.input.agent,
                                          Camera{.left_handed = level_->left_handed}.forward());
    view.home = look.home;
    if (view.camera == untouched_camera_) view.camera.frame(view.home, view.screen.aspect());
    if (view.visibility.cut_height == infinity && !is_restored_) view.visibility.cut_height = look.cut_height;
    if (!view.ends.start) view.ends.start = look.start;
    if (!view.ends.goal) view.ends.goal = look.goal;
    untouched_camera_.reset();
}

}  // namespace navscope::viewer
