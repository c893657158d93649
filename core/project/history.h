#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/project/project.h"

namespace navscope {

/// A project, and the way back and forth through its changes. Each entry is a whole copy, which is cheap since a
/// project holds no geometry, so no edit needs an inverse.
class History {
public:
    explicit History(Project project = {}) : project_(std::move(project)) {}

    [[nodiscard]] const Project& project() const { return project_; }

    /// All changes until the next `close_entry` make one entry, under the first one's label.
    void change(const std::string& label, const std::function<void(Project&)>& apply);
    /// An entry that ends where it began is dropped.
    void close_entry();
    /// Takes back the open entry and leaves no trace of it, as when a drag is abandoned.
    void abandon_entry();

    /// Each closes the open entry first, and does nothing at the end of the way.
    void undo();
    void redo();

    /// Empty when there is nothing to undo, or to redo.
    [[nodiscard]] std::string undo_label() const;
    [[nodiscard]] std::string redo_label() const;

private:
    struct Entry {
        std::string label;
        Project project;
    };

    void step(std::vector<Entry>& from, std::vector<Entry>& to);

    Project project_;
    std::vector<Entry> past_;
    std::vector<Entry> future_;
    /// Whether the last of `past_` still takes changes.
    bool open_ = false;
};

}  // namespace navscope
