#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/level_flags.h"
#include "app/cli/output.h"
#include "app/cli/recording_flags.h"
#include "app/jobs/thread_pool.h"
#include "app/viewer/viewer.h"
#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/recording/recording_file.h"
#include "core/io/samples.h"

namespace navscope {
namespace {

struct ViewFlags {
    LevelFlags level;
    ViewerOptions viewer;
};

Result<WindowSize> as_window_size(std::string_view text) {
    constexpr int smallest = 200;
    constexpr int largest = 8192;
    const std::size_t cross = text.find_first_of("xX");
    const auto side_of = [](std::string_view digits) { return as_count(digits).value_or(0); };
    const WindowSize size{side_of(text.substr(0, cross)),
                          cross == std::string_view::npos ? 0 : side_of(text.substr(cross + 1))};
    if (std::min(size.width, size.height) < smallest || std::max(size.width, size.height) > largest) {
        return fail(fmt::format("a width and a height from {} to {} pixels, such as 1600x900", smallest, largest));
    }
    return size;
}

Result<std::filesystem::path> as_picture_file(std::string_view text) {
    if (!has_extension(text, ".png")) return fail("a file with the extension .png");
    return path_of(text);
}

Result<Answer> run_view(const ViewFlags& flags) {
    ViewerOptions options = flags.viewer;
    if (options.recordings.follows && options.recordings.files.empty()) return fail("--follow needs --recording CSV");
    if (is_recording_file(flags.level.file))
        return fail_in(flags.level.file, {"a recording needs its level: navscope view LEVEL --recording CSV"});
    options.file = flags.level.file.empty() ? samples_folder() / "courtyard.obj" : flags.level.file;
    options.is_fresh_start = flags.level.file.empty();
    options.snap = flags.level.snap;
    if (Result<Project> project = open_project(options.file)) {
        const Result<std::size_t> agent_type = apply_flags(flags.level, *project);
        if (!agent_type) return tl::unexpected(agent_type.error());
        options.agent_type = *agent_type;
    } else if (options.screenshot) {
        return tl::unexpected(project.error());
    }

    options.apply_flags = [level = flags.level](Project& project) { static_cast<void>(apply_flags(level, project)); };
    ThreadPool threads(flags.level.threads);
    if (const Result<void> shown = run_viewer(options, threads); !shown) return tl::unexpected(shown.error());
    if (flags.level.json)
        print_json({{"screenshot", options.screenshot ? Json(options.screenshot->string()) : Json()}});
    return Answer::yes;
}

}  // namespace

Command view_command() {
    const auto flags = std::make_shared<ViewFlags>();
    ViewerOptions& viewer = flags->viewer;
    Flag file = file_argument(flags->level);
    file.required = false;
    file.help += ". Without it, the sample level opens";
    return {
        .name = "view",
        .summary = "Open a level in the window; this is what \"navscope FILE\" does",
        .example = "navscope view level.glb --screenshot level.png --size 1600x900",
        .flags = with_level_flags(
            with_recording_flags({file,
                                  {"--screenshot", "FILE.png", "Wait for the bake, save a screenshot and exit",
                                   into(viewer.screenshot, as_picture_file)},
                                  {"--size", "WxH", "The window's size in pixels", into(viewer.size, as_window_size)},
                                  {"--from", "X,Y,Z", "The start of the path to show", into(viewer.from, as_point)},
                                  {"--to", "X,Y,Z", "The goal of the path to show", into(viewer.to, as_point)},
                                  {"--follow", "", "Keep reading the recording while the game writes it",
                                   turn_on(viewer.recordings.follows)}},
                                 viewer.recordings.files, viewer.recordings.space),
            flags->level),
        .run = [flags] { return run_view(*flags); },
    };
}

}  // namespace navscope
