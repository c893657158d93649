#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "core/io/file.h"
#include "core/timeline/timeline.h"

namespace navscope {

/// What `simulate` reports besides the last frame.
struct SimulationFacts {
    TickTimes total;
    TickTimes worst;
    /// Absent unless a saved run was simulated to its end by the version of the simulation that saved it.
    std::optional<bool> same_as_saved;
    /// Absent for saved motion that is shown only in part.
    std::optional<std::uint64_t> hash;

    void add(const TickTimes& tick);
};

/// It is written one frame at a time, so that a long run needs no memory, and replaces an old file only on `commit`.
class TrajectoryFile {
public:
    [[nodiscard]] Result<void> open(const std::filesystem::path& file);
    [[nodiscard]] Result<void> add(const Frame& frame);
    [[nodiscard]] Result<void> commit();

private:
    [[nodiscard]] Result<void> append(std::string_view text);

    std::filesystem::path file_;
    FileReplacement replacement_;
    /// Used instead for a pipe or a device such as /dev/stdout, which cannot be replaced.
    std::optional<std::ofstream> device_;
};

/// Reports on one tick of the timeline.
void print_simulation(Timeline& timeline, std::uint32_t tick, const SimulationFacts& facts, bool as_json);

}  // namespace navscope
