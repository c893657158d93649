#include "core/project/history.h"

#include <utility>

namespace navscope {

namespace {

/// Some 300 MB. Only a large crowd makes a project large, so only then is the oldest of the way back given up.
constexpr std::size_t most_agents_remembered = 1'000'000;

}  // namespace

void History::change(const std::string& label, const std::function<void(Project&)>& apply) {
    if (!std::exchange(open_, true)) {
        past_.push_back({label, project_});
        std::size_t agents = 0;
        auto oldest = past_.end();
        while (oldest != past_.begin() && agents < most_agents_remembered) agents += (--oldest)->project.agents.size();
        past_.erase(past_.begin(), oldest);
    }
    apply(project_);
}

void History::close_entry() {
    if (!std::exchange(open_, false)) return;
    if (past_.back().project == project_) {
        past_.pop_back();
    } else {
        future_.clear();
    }
}

void History::abandon_entry() {
    if (open_) project_ = past_.back().project;
    close_entry();
}

void History::undo() {
    step(past_, future_);
}

void History::redo() {
    step(future_, past_);
}

void History::step(std::vector<Entry>& from, std::vector<Entry>& to) {
    close_entry();
    if (from.empty()) return;
    std::swap(from.back().project, project_);
    to.push_back(std::move(from.back()));
    from.pop_back();
}

std::string History::undo_label() const {
    return past_.empty() ? "" : past_.back().label;
}

std::string History::redo_label() const {
    return future_.empty() || open_ ? "" : future_.back().label;
}

}  // namespace navscope
