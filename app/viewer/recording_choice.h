#pragma once

#include <filesystem>
#include <vector>

#include "core/timeline/recording_space.h"

namespace navscope {

/// The game's recordings that are open. The first is played, and the heat map is of all.
struct RecordingChoice {
    std::vector<std::filesystem::path> files;
    RecordingSpace space;
    /// The first is read on while the game writes it.
    bool follows = false;

    bool operator==(const RecordingChoice&) const = default;
};

}  // namespace navscope
