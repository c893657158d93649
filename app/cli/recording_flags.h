#pragma once

#include <filesystem>
#include <vector>

#include "app/cli/command.h"
#include "core/timeline/recording_space.h"

namespace navscope {

/// The flags that name a game's recordings, and say how to read them.
[[nodiscard]] std::vector<Flag> with_recording_flags(std::vector<Flag> flags, std::vector<std::filesystem::path>& files,
                                                     RecordingSpace& space);

}  // namespace navscope
