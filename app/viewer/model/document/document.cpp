#include "app/viewer/model/document/document.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/io/file.h"
#include "core/io/project/project_file.h"
#include "core/project/edits.h"
#include "core/project/follow_import.h"

namespace navscope::viewer {
namespace {

/// Files hold no ids. Items keep theirs up to the first one in each list whose name differs, so that the selection and
/// a run stay with their items. The others get new ones.
void keep_item_ids(const Project& known, Project& read) {
    ItemId next = next_item_id(known);
    for_each_item_list(read, [&]<class Items>(Items& items) {
        std::size_t kept = 0;
        for_each_item_list(known, [&]<class Known>(const Known& old) {
            if constexpr (std::is_same_v<Known, Items>) {
                for (; kept < std::min(items.size(), old.size()) && items[kept].name == old[kept].name; ++kept)
                    items[kept].id = old[kept].id;
            }
        });
        for (; kept < items.size(); ++kept) items[kept].id = next++;
    });
}

/// A project that was read from a file, with the ids and the spelling of paths that `known` has. A path that is
/// spelled differently would make the level be read again.
Project aligned_with(const Project& known, Project read) {
    const auto respell = [](std::filesystem::path& path, const std::filesystem::path& own) {
        if (std::error_code absent; std::filesystem::equivalent(path, own, absent)) path = own;
    };
    for (SceneSource& scene : read.scenes) {
        for (const SceneSource& own : known.scenes) respell(scene.file, own.file);
    }
    respell(read.navmesh, known.navmesh);
    keep_item_ids(known, read);
    return read;
}

}  // namespace

Document::Document(std::optional<std::filesystem::path> autosave_folder)
    : autosave_folder_(std::move(autosave_folder)) {}

void Document::open(std::filesystem::path file, Project project) {
    file_ = std::move(file);
    history_ = History(std::move(project));
    publish();
    opened_ = snapshot_;
    revisions_ = {revisions_.project + 1, revisions_.sources + 1, revisions_.world + 1};
    // Edits that were made while this file loaded stay in the last file's autosave.
    autosave_.reset();
    mark_saved();
    find_recovery();
}

bool Document::is_project_file() const {
    return has_extension(file_, project_extension);
}

void Document::change(const Requests& requests) {
    if (recovery_ && requests.recover != Requests::Answer::none)
        answer_recovery(requests.recover == Requests::Answer::yes);
    for (const Edit& edit : requests.edits) {
        if (std::exchange(last_label_, edit.label) != edit.label) history_.close_entry();
        history_.change(edit.label, edit.apply);
    }
    if (requests.step == Requests::Step::abandon_gesture) history_.abandon_entry();
    if (requests.step == Requests::Step::undo) history_.undo();
    if (requests.step == Requests::Step::redo) history_.redo();
    if (!requests.in_gesture) history_.close_entry();
    if (!requests.edits.empty() || requests.step != Requests::Step::none) publish();
}

void Document::publish() {
    const Project& now = history_.project();
    if (now == *snapshot_) return;
    ++revisions_.project;
    if (now.scenes != snapshot_->scenes || now.navmesh != snapshot_->navmesh || now.game_mesh != snapshot_->game_mesh)
        ++revisions_.sources;
    snapshot_ = std::make_shared<const Project>(now);
    modified_ = !saved_ || now != *saved_;

    Project world = now;
    world.agents = {};
    world.probes = {};
    world.crowd = {};
    world.bookmarks = {};
    world.dismissed = {};
    if (world == *world_) return;
    ++revisions_.world;
    world_ = std::make_shared<const Project>(std::move(world));
}

void Document::mark_saved() {
    fault_sample_ = fault_sample_at(file_);
    saved_ = snapshot_;
    modified_ = false;
    discard_autosave();
    autosaved_ = revisions_.project;
    if (autosave_folder_) autosave_.emplace(*autosave_folder_, file_);
}

Result<void> Document::save(const std::filesystem::path& file) {
    if (Result<void> written = write_project_file(file, project()); !written) return written;
    file_ = file;
    mark_saved();
    return {};
}

bool Document::is_as_saved(Project on_disk) const {
    return saved_ && aligned_with(*saved_, std::move(on_disk)) == *saved_;
}

void Document::reload(Project on_disk) {
    history_.close_entry();
    history_.change("Reload", [&](Project& project) { project = aligned_with(project, std::move(on_disk)); });
    history_.close_entry();
    publish();
    mark_saved();
}

void Document::follow_level(const Project& before, const Project& after) {
    const auto follow = [&](Project& project) { follow_import(before, after, project); };
    const auto followed = [&](Project project) {
        follow(project);
        return std::make_shared<const Project>(std::move(project));
    };
    // A project file still holds the old items, so there is then something to save.
    if (saved_ && !is_project_file()) saved_ = followed(*saved_);
    history_.close_entry();
    history_.change("Changes from Unity", follow);
    history_.close_entry();
    publish();
    modified_ = !saved_ || project() != *saved_;
}

void Document::forget_saved() {
    saved_.reset();
    modified_ = true;
    autosaved_ = 0;
}

void Document::find_recovery() {
    recovery_.reset();
    while (autosave_folder_) {
        std::optional<Autosave> copy = Autosave::take_abandoned(*autosave_folder_, file_);
        const std::optional<Project> found = copy ? copy->read() : std::nullopt;
        if (!found) return;
        if (!is_as_saved(*found)) {
            recovery_ = Recovery{std::move(*copy), aligned_with(project(), *found)};
            return;
        }
        copy->discard();
        // One that cannot be removed would be found again and again.
        if (copy->read()) return;
    }
}

void Document::answer_recovery(bool take) {
    Recovery recovery = *std::exchange(recovery_, std::nullopt);
    if (!take) return recovery.copy.discard();
    history_.change("Recover", [&](Project& project) { project = recovery.project; });
    publish();
    recovered_outdated_ = is_project_file() && recovery.copy.is_older_than(file_);
    discard_autosave();
    autosave_ = std::move(recovery.copy);
}

Result<void> Document::write_autosave() {
    if (!autosave_ || std::exchange(autosaved_, revisions_.project) == revisions_.project) return {};
    if (!modified_) {
        discard_autosave();
        return {};
    }
    Result<void> written = autosave_->write(project());
    return std::exchange(autosave_failing_, !written) ? Result<void>{} : written;
}

void Document::discard_autosave() {
    if (autosave_) autosave_->discard();
}

}  // namespace navscope::viewer
