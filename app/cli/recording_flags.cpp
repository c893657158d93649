#include "app/cli/recording_flags.h"

#include "app/cli/flag_values.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

Result<std::array<int, 3>> as_axes(std::string_view text) {
    if (const auto axes = RecordingSpace::axes_named(lower_case(text))) return *axes;
    return fail("x, y and z in any order, each with or without a minus, such as x,z,-y");
}

}  // namespace

std::vector<Flag> with_recording_flags(std::vector<Flag> flags, std::vector<std::filesystem::path>& files,
                                       RecordingSpace& space) {
    const auto add_file = [&files](std::string_view text) {
        return as_path(text).map([&](const std::filesystem::path& file) { files.push_back(file); });
    };
    flags.push_back({.name = "--recording",
                     .value_name = "CSV",
                     .help = "What the game's own agents did. Repeat it for several playtests",
                     .accept = add_file,
                     .repeats = true});
    flags.push_back({"--recording-scale", "N", "Metres for each unit of the recordings, such as 0.01 for centimetres",
                     into(space.scale, as_scale)});
    flags.push_back({"--recording-axes", "X,Y,Z",
                     "The recordings' columns for the level's axes, such as x,z,-y for Z up",
                     into(space.axes, as_axes)});
    return flags;
}

}  // namespace navscope
