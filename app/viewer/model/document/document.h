#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/viewer/model/requests.h"
#include "core/io/project/autosave.h"
#include "core/io/samples.h"
#include "core/project/history.h"

namespace navscope::viewer {

/// The open project with its history, its file and its autosave.
class Document {
public:
    Document() = default;
    /// Without a folder for them, there are no autosaves.
    Document(std::filesystem::path file, Project project, std::optional<std::filesystem::path> autosave_folder);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// False for a bare scene, which must be saved under another name.
    [[nodiscard]] bool is_project_file() const;
    /// Null unless the file is one.
    [[nodiscard]] const FaultSample* fault_sample() const { return fault_sample_; }
    [[nodiscard]] const Project& project() const { return history_.project(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] bool modified() const { return project() != saved_; }
    /// Whether unsaved work on this file was found when it opened, and the user has yet to take or refuse it.
    [[nodiscard]] bool offers_recovery() const { return recovered_.has_value(); }

    /// Carries out the edits, the step through the history and the answer about recovery.
    void change(const Requests& requests);
    /// A failure changes nothing.
    [[nodiscard]] Result<void> save(const std::filesystem::path& file);
    /// Brings the autosave up to date. Of a run of failures only the first is told.
    [[nodiscard]] Result<void> keep_safe();
    /// For when the user gives up the unsaved work. If they stay after all, the next change is kept again.
    void discard_autosave() const;

private:
    [[nodiscard]] std::optional<Autosave> autosave() const;

    std::filesystem::path file_;
    const FaultSample* fault_sample_ = nullptr;
    std::optional<std::filesystem::path> autosave_folder_;
    History history_;
    std::string last_label_;
    Project saved_;
    Project kept_safe_;
    bool autosave_failing_ = false;
    std::optional<Project> recovered_;
};

}  // namespace navscope::viewer
