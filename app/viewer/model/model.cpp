#include "app/viewer/model/model.h"

#include <algorithm>
#include <utility>

#include "app/viewer/model/items/actors.h"
#include "core/project/finished_mesh.h"
#include "core/project/markup_space.h"

namespace navscope::viewer {

namespace {

/// Brings into the project what the level's files say of areas, items and settings, after they were read again.
void adopt_level(const Level& last, const Level& now, Document& document) {
    if (last.imported && now.imported && *last.imported != *now.imported) {
        const auto source = std::ranges::find(now.sources, now.imported->scenes.front().file, &SceneSource::file);
        const ImportTransform transform = source != now.sources.end() ? source->transform : ImportTransform{};
        document.follow_level(with_import(*last.imported, transform), with_import(*now.imported, transform));
    }
    if (!now.finished) return;
    const auto add_areas = [&](Project& project) { adopt_areas(*now.finished, project); };
    document.change({.edits = {{"Areas of the game's mesh", add_areas}}});
}

}  // namespace

Model::Model(Executor& executor, const std::function<void()>& wake, double snap,
             std::optional<std::filesystem::path> autosave_folder)
    : document(std::move(autosave_folder)),
      files(document, messages, wake),
      level(messages, wake),
      meshes(messages, executor, wake),
      recording(messages, wake),
      crowd(messages, snap, executor, wake),
      routes(wake),
      exports(messages, executor, wake) {}

Model::News Model::update(const Requests& requests, ViewState& view) {
    if (requests.dismiss_error) messages.dismiss();
    // First, so that an edit that is made while another file loads is in the autosave before that file takes over.
    document.change(requests);
    if (const Result<void> kept = requests.in_gesture ? Result<void>{} : document.write_autosave(); !kept)
        messages.report({Activity::autosave, "Your changes would be lost in a crash", kept.error().message});
    view.agent_type = requests.agent_type.value_or(view.agent_type);
    view.mesh_shown = requests.mesh_shown.value_or(view.mesh_shown);

    const std::shared_ptr<const Level> last = level.level();
    DocumentFiles::News from_files =
        files.update(requests, exports.work() || requests.crowd.save || requests.export_mesh || requests.save_changes);
    std::optional<DocumentFiles::Opened>& opened = from_files.opened;
    if (opened) {
        exports.forget_waiting();
        level.open(std::move(opened->level), document);
        crowd.open(std::move(opened->run));
        // One that was named with the first level is meant for it.
        if (last) recording.open({});
        view.agent_type = opened->agent_type;
    } else if (level.update(document, requests)) {
        adopt_level(*last, *level.level(), document);
    }
    if (from_files.reloaded) crowd.append_next_edit();
    if (requests.cancel_work) level.cancel();
    if (requests.cancel_work && recording.work()) recording.open({});
    if (requests.recordings) recording.open(*requests.recordings);
    const bool new_recording = recording.update();
    const std::shared_ptr<const Level>& now = level.level();
    if (!now) return {};
    if (now != last) {
        // The same files read again are much as they were, so their meshes can stay until there are new ones.
        if (opened || now->sources != last->sources) meshes.forget_all();
        follower.on_new_level(now, opened.has_value(), view);
    }

    view.agent_type = std::min(view.agent_type, document.project().agent_types.size() - 1);
    const bool new_mesh = meshes.update(document.world(),
                                        {document.revisions().world, now, level.is_current(document), view.agent_type,
                                         view.mesh_shown == MeshShown::games},
                                        requests);
    if (new_mesh) follower.on_new_mesh(*meshes.bake(), view);
    ViewFollower::forget_removed_items(document.project(), recording.is_open(), view);
    const bool new_frame =
        crowd.update(document, meshes, recording, requests.crowd, detail_to_show(crowd.frame(), view));
    const bool new_routes = routes.update(document, meshes, crowd.carved().mesh);
    exports.update(document, meshes, crowd, requests);
    return {opened.has_value(), from_files.saved,
            from_files.changed_outside || now != last || new_mesh || new_frame || new_routes || new_recording};
}

std::optional<Work> Model::work() const {
    if (files.work()) return files.work();
    if (level.busy()) return Work{"Loading " + document.file().filename().string()};
    if (recording.work()) return recording.work();
    return exports.work() ? exports.work() : meshes.work();
}

}  // namespace navscope::viewer
