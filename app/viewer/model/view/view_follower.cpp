#include "app/viewer/model/view/view_follower.h"

#include <algorithm>

#include "app/viewer/model/view/box_corners.h"
#include "app/viewer/model/view/initial_view.h"
#include "core/project/edits.h"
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

}  // namespace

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
    if (last) view.ends = {.snap = view.ends.snap};
    view.visibility.cut_height = infinity;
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
    const InitialView look =
        initial_view(*level_, mesh, bake.input.agent, Camera{.left_handed = level_->left_handed}.forward());
    view.home = look.home;
    if (view.camera == untouched_camera_) view.camera.frame(view.home, view.screen.aspect());
    if (view.visibility.cut_height == infinity) view.visibility.cut_height = look.cut_height;
    if (!view.ends.start) view.ends.start = look.start;
    if (!view.ends.goal) view.ends.goal = look.goal;
    untouched_camera_.reset();
}

}  // namespace navscope::viewer
