#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "core/base/result.h"

namespace navscope::viewer {

/// What was being done when something failed.
enum class Activity : std::uint8_t { open, read_level, bake, watch_project, save, autosave, run, write_output };

struct Failure {
    Activity activity = Activity::open;
    /// Such as "Could not open level.obj".
    std::string heading;
    std::string message;
    /// The project's scene whose file is missing, when that is the cause.
    std::optional<std::size_t> missing_scene;
};

/// Something to tell the user that is not a failure.
struct Notice {
    std::string heading;
    std::string message;
    bool is_warning = false;
};

[[nodiscard]] inline Notice saved_notice(const std::filesystem::path& file) {
    return {"Saved " + file.filename().string(), "It is in " + file.parent_path().string()};
}

/// Long work that the status bar shows.
struct Work {
    std::string description;
    std::optional<double> fraction;
};

/// The latest failure and the latest notice. The failure is shown in front of the notice.
class Messages {
public:
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
    [[nodiscard]] const std::optional<Notice>& notice() const { return notice_; }

    void report(Failure failure) { failure_ = std::move(failure); }
    void notify(std::optional<Notice> notice) { notice_ = std::move(notice); }
    /// Shows the outcome of writing a file, in place of any other message.
    void tell(const Result<Notice>& outcome, std::string failure_heading) {
        failure_.reset();
        notice_.reset();
        if (outcome) return notify(*outcome);
        report({Activity::write_output, std::move(failure_heading), outcome.error().message});
    }

    /// Removes the failure if it came from one of these activities.
    void withdraw(std::initializer_list<Activity> activities) {
        if (failure_ && std::ranges::count(activities, failure_->activity) > 0) failure_.reset();
    }
    /// For when a load or a bake starts. A warning about unsaved work stays.
    void withdraw_outdated() {
        withdraw({Activity::open, Activity::read_level, Activity::bake, Activity::run, Activity::write_output});
    }
    void dismiss() { failure_ ? failure_.reset() : notice_.reset(); }

private:
    std::optional<Failure> failure_;
    std::optional<Notice> notice_;
};

}  // namespace navscope::viewer
