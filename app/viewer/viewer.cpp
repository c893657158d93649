#include "app/viewer/viewer.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "app/viewer/interface.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/jobs/live_why.h"
#include "app/viewer/model/model.h"
#include "app/viewer/overlays/live_stage.h"
#include "app/viewer/panels/shell/sample_card.h"
#include "app/viewer/platform/desktop.h"
#include "app/viewer/platform/window.h"
#include "app/viewer/state_report.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/screen_areas.h"
#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/recording/run_file.h"

namespace navscope::viewer {
namespace {

/// A request is carried out one frame after it is made, and ImGui lays a new window out one frame after that.
constexpr int frames_to_settle = 3;
constexpr double seconds_between_progress_frames = 0.15;

std::optional<float> scale_from_environment() {
    const char* text = std::getenv("NAVSCOPE_SCALE");
    const float scale = text != nullptr ? std::strtof(text, nullptr) : 0;
    if (!(scale > 0)) return std::nullopt;
    return std::clamp(scale, Preferences::smallest_scale, Preferences::largest_scale);
}

/// Owns the state that outlasts a frame, and turns the window's events into frames.
class FrameLoop {
public:
    FrameLoop(Window& window, const ViewerOptions& options, Preferences& preferences, Executor& executor,
              std::optional<std::filesystem::path> autosave_folder)
        : window_(window),
          preferences_(preferences),
          owes_welcome_(options.is_fresh_start && !options.screenshot && preferences.welcome),
          model_(executor, &Window::wake, options.snap, std::move(autosave_folder)),
          path_(executor, &Window::wake),
          why_(executor, &Window::wake),
          findings_(executor, &Window::wake) {
        view_.ends = {options.from, options.to, options.snap};

        model_.files.open(options.file, options.apply_flags, options.agent_type);
        if (!options.recordings.files.empty()) requests_.recordings = options.recordings;
    }

    /// Until the user closes the window.
    Result<void> run() {
        const char* report_file = std::getenv("NAVSCOPE_STATE_FILE");
        FrameFacts facts;
        int frames_owed = frames_to_settle;
        while (true) {
            const std::optional<std::filesystem::path> screenshot = requests_.screenshot;
            if (update() || screenshot) frames_owed = frames_to_settle;
            if (model_.files.has_quit()) break;
            const bool catches_up = !screenshot && window_.is_catching_up();
            const bool shown = catches_up ? draw_unpainted() : draw_and_show(screenshot);

            const bool unfinished =
                catches_up || window_.input_waiting() || requests_.another_frame || controls_.fonts().stale();
            frames_owed = unfinished ? frames_to_settle : std::max(frames_owed - 1, 0);
            if (report_file != nullptr) {
                const bool settled = frames_owed == 0 && !path_.busy() && !why_.busy() && !findings_.busy() &&
                                     !stage_.busy() && !is_deriving();
                facts = {facts.frame + 1, window_.input_tally(), settled, interface_.tiles_uploaded()};
                if (auto written = write_state_report(path_of(report_file), workspace_, facts); !written)
                    return written;
            }

            const double to_tooltip = controls_.seconds_to_tooltip();
            const bool working = model_.work() || path_.cells().progress();
            const double sleep =
                std::min({to_tooltip, working ? seconds_between_progress_frames : infinity,
                          model_.crowd.seconds_to_next_tick(), findings_.recorded().seconds_to_next_check()});
            const bool slept_for_tooltip = frames_owed == 0 && to_tooltip != infinity;
            // Only a frame that is shown waits for the monitor, and an animation must not spin between those.
            const double pause = !shown && requests_.another_frame && !window_.input_waiting() ? 1.0 / 60 : 0;
            if (window_.wait(frames_owed > 0 ? pause : sleep) || slept_for_tooltip) frames_owed = frames_to_settle;
        }
        // Work that is slow to stop should not leave a dead window on screen.
        window_.hide();
        return {};
    }

    Result<void> save_screenshot(const std::filesystem::path& file) {
        for (update(); model_.work() || is_deriving(); update()) window_.wait(seconds_between_progress_frames);
        if (model_.messages.failure()) return fail(model_.messages.failure()->message);
        for (path_.update(model_.meshes, model_.crowd.carved(), view_); path_.busy();
             path_.update(model_.meshes, model_.crowd.carved(), view_)) {
            window_.wait(seconds_between_progress_frames);
        }
        for (why_.update(model_.document, model_.meshes, view_); why_.busy();
             why_.update(model_.document, model_.meshes, view_))
            window_.wait(seconds_between_progress_frames);
        for (findings_.update(model_.document, model_.meshes, model_.recording, view_, false); findings_.busy();
             findings_.update(model_.document, model_.meshes, model_.recording, view_, false))
            window_.wait(seconds_between_progress_frames);
        for (int frame = 1; frame < frames_to_settle; ++frame) {
            draw();
            ImGui::EndFrame();
        }
        draw();
        return save_frame(file);
    }

private:
    // These two return whether a new frame is on screen.
    bool draw_unpainted() {
        draw(false);
        ImGui::EndFrame();
        return false;
    }

    bool draw_and_show(const std::optional<std::filesystem::path>& screenshot) {
        const bool view_changed = draw();
        if (screenshot) {
            model_.messages.tell(save_frame(*screenshot).map([&] { return saved_notice(*screenshot); }),
                                 "Could not save the screenshot");
        }
        return window_.show_frame(view_changed);
    }

    /// Of the frame that `draw` has gathered.
    [[nodiscard]] Result<void> save_frame(const std::filesystem::path& file) const {
        RenderTarget target(0);
        target.begin(window_.pixels());
        Window::paint_frame();
        target.end();
        return target.save_png(file);
    }

    [[nodiscard]] float scale() const {
        return forced_scale_.value_or(preferences_.scale.value_or(window_.desktop_scale()));
    }

    /// Whether a result is on its way that the status bar does not show as work.
    [[nodiscard]] bool is_deriving() const {
        return model_.routes.busy() || model_.meshes.is_carving() || model_.crowd.busy();
    }

    /// The camera frames a new level or mesh in this rectangle.
    void arrange_view() {
        const WindowSize size = window_.size();
        view_.screen = arrange({size.width, size.height}, preferences_.layout, scale()).view;
    }

    /// Recordings go on the level that is open. Of other files, the first opens.
    void take_dropped_files() {
        std::vector<std::filesystem::path> files = window_.take_dropped_files();
        if (files.empty()) return;
        if (std::ranges::all_of(files, is_recording_file)) {
            requests_.recordings = {std::move(files), model_.recording.choice().space};
        } else {
            requests_.open = *std::ranges::find_if_not(files, is_recording_file);
        }
    }

    /// Returns whether there is something new to draw.
    bool update() {
        take_dropped_files();
        if (requests_.recordings && !requests_.recordings->files.empty()) preferences_.layout.show(crowd_tab);
        const bool closing = window_.take_close_request();
        requests_.quit |= closing;
        const bool in_gesture = requests_.in_gesture;
        const bool was_working = model_.work().has_value();
        arrange_view();
        if (const std::optional<RememberedView> seen = model_.follower.to_remember(view_))
            preferences_.remember_view(*seen);
        const Model::News news = model_.update(std::exchange(requests_, {}), view_);
        workspace_.work = model_.work();
        if (news.opened && has_extension(model_.document.file(), run_extension)) preferences_.layout.show(crowd_tab);
        const bool opens_sample = news.opened && model_.document.fault_sample() != nullptr;
        if (opens_sample) make_room_for_sample(preferences_.layout);
        if (opens_sample) present_sample(model_.document.project(), view_);
        if (std::exchange(owes_welcome_, false)) requests_.dialogue = Requests::Dialogue::welcome;
        const bool new_stage = stage_.update(model_.meshes.bake(), view_);
        const bool new_findings = findings_.update(model_.document, model_.meshes, model_.recording, view_, in_gesture);
        if (news.opened || news.saved) preferences_.add_recent_file(model_.document.file());
        // A sample opens on its fault.
        if (const RememberedView* seen = news.opened && !opens_sample ? preferences_.remembered_view() : nullptr)
            model_.follower.restore(*seen, view_);
        if (model_.level.level()) {
            window_.set_title(fmt::format("{}{} – navscope", model_.document.file().filename().string(),
                                          model_.document.modified() ? "*" : ""));
        }
        return closing || new_stage || new_findings || news.needs_drawing || (was_working && !model_.work());
    }

    /// Returns whether the 3D view has changed.
    bool draw(bool renders_view = true) {
        controls_.fonts().update(scale(), window_.density());
        controls_.begin_frame(scale());
        window_.begin_frame();
        return interface_.draw(workspace_, path_, why_, window_.density(), renders_view);
    }

    Window& window_;
    Preferences& preferences_;
    bool owes_welcome_;
    std::optional<float> forced_scale_ = scale_from_environment();
    Model model_;
    LivePath path_;
    LiveWhy why_;
    LiveFindings findings_;
    LiveStage stage_{&Window::wake};
    Requests requests_;
    ViewState view_;

    Controls controls_;
    Interface interface_;
    Workspace workspace_{{model_.document, model_.level.level(), model_.meshes, model_.crowd, model_.routes, path_,
                          stage_, why_, findings_, model_.recording},
                         model_.files,
                         model_.messages,
                         {},
                         requests_,
                         view_,
                         preferences_,
                         controls_};
};

Result<void> show_window(const ViewerOptions& options, Executor& executor) {
    // A screenshot looks the same on every machine, and leaves no trace in the user's settings.
    const std::optional<std::filesystem::path> saved = options.screenshot ? std::nullopt : preferences_file();
    Preferences preferences = saved ? read_preferences(*saved) : Preferences{};
    if (options.screenshot) preferences = {.window = WindowSize{1600, 900}, .scale = 1};

    const auto window = Window::open(options.size ? options.size : preferences.window, !options.screenshot);
    if (!window) return tl::unexpected(window.error());
    FrameLoop loop(**window, options, preferences, executor,
                   saved ? std::optional(saved->parent_path() / "autosave") : std::nullopt);
    if (options.screenshot) return loop.save_screenshot(*options.screenshot);

    Result<void> outcome = loop.run();
    if (!options.size) preferences.window = (*window)->size();
    if (const Result<void> written = saved ? write_preferences(preferences, *saved) : Result<void>{}; !written) {
        fmt::print(stderr, "The window's layout was not saved: {}\n", written.error().message);
    }
    return outcome;
}

}  // namespace
}  // namespace navscope::viewer

namespace navscope {

Result<void> run_viewer(const ViewerOptions& options, Executor& executor) {
    if (!options.screenshot) viewer::close_own_console();
    Result<void> outcome;
    try {
        outcome = viewer::show_window(options, executor);
    } catch (const std::runtime_error& error) {
        outcome = fail(error.what());
    }
    if (!outcome && !options.screenshot) viewer::show_last_error(outcome.error().message);
    return outcome;
}

}  // namespace navscope
