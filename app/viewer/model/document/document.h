#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/viewer/model/requests.h"
#include "core/io/project/autosave.h"
#include "core/io/samples.h"
#include "core/project/history.h"

namespace navscope::viewer {

/// Rises whenever its part of the project changes. It is never 0, so 0 means "none yet".
using Revision = std::uint64_t;

/// The parts of a project that derived results name as their inputs.
struct Revisions {
    Revision project = 1;
    /// The level's files with their import settings, and the game's mesh.
    Revision sources = 1;
    /// All that a mesh or an explanation depends on: everything but agents, probes, bookmarks and dismissed findings.
    Revision world = 1;
};

/// The open project with its history and its autosave. It changes only by edits.
class Document {
public:
    /// Without a folder for them, there are no autosaves.
    explicit Document(std::optional<std::filesystem::path> autosave_folder = {});

    /// Replaces everything. Revisions go on rising.
    void open(std::filesystem::path file, Project project);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// False for a bare scene, which must be saved under another name.
    [[nodiscard]] bool is_project_file() const;
    /// Null unless the file is one.
    [[nodiscard]] const FaultSample* fault_sample() const { return fault_sample_; }
    [[nodiscard]] const Project& project() const { return *snapshot_; }
    /// For jobs. These never change; `world` has only the parts that `Revisions::world` covers.
    [[nodiscard]] const std::shared_ptr<const Project>& snapshot() const { return snapshot_; }
    [[nodiscard]] const std::shared_ptr<const Project>& world() const { return world_; }
    /// The project as it was when its file opened.
    [[nodiscard]] const std::shared_ptr<const Project>& opened() const { return opened_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] bool modified() const { return modified_; }
    /// Whether a crash left unsaved work on this file, and the user has not yet taken or refused it.
    [[nodiscard]] bool offers_recovery() const { return recovery_.has_value(); }

    /// Carries out the edits, the step through the history and the answer about recovery.
    void change(const Requests& requests);
    /// A failure changes nothing.
    [[nodiscard]] Result<void> save(const std::filesystem::path& file);

    /// Whether this project, which was read from the file, is the one that was last opened or saved.
    [[nodiscard]] bool is_as_saved(Project on_disk) const;
    /// Takes the file's new contents, as one step that can be undone.
    void reload(Project on_disk);
    /// The level's own file has changed its items or settings from `before` to `after`. Takes those changes and keeps
    /// the user's, as one step that can be undone.
    void follow_level(const Project& before, const Project& after);
    /// True once, after recovering work that is older than the file. Saving it would replace what the file got since.
    [[nodiscard]] bool take_outdated_recovery() { return std::exchange(recovered_outdated_, false); }
    /// The file no longer holds this project, so there is something to save.
    void forget_saved();

    /// Brings the autosave up to date. Of several failures in a row only the first is returned.
    [[nodiscard]] Result<void> write_autosave();
    /// For when the user gives up the unsaved work. If they stay after all, the next change is kept again.
    void discard_autosave();

private:
    struct Recovery {
        Autosave copy;
        Project project;
    };

    /// Call after anything that may have changed the history's project.
    void publish();
    void mark_saved();
    void find_recovery();
    void answer_recovery(bool take);

    std::filesystem::path file_;
    const FaultSample* fault_sample_ = nullptr;
    History history_;
    std::string last_label_;
    std::shared_ptr<const Project> snapshot_ = std::make_shared<const Project>();
    std::shared_ptr<const Project> world_ = snapshot_;
    std::shared_ptr<const Project> opened_ = snapshot_;
    Revisions revisions_;
    /// Null when the file holds something else.
    std::shared_ptr<const Project> saved_ = snapshot_;
    bool modified_ = false;

    std::optional<std::filesystem::path> autosave_folder_;
    std::optional<Autosave> autosave_;
    Revision autosaved_ = 0;
    bool autosave_failing_ = false;
    std::optional<Recovery> recovery_;
    bool recovered_outdated_ = false;
};

}  // namespace navscope::viewer
