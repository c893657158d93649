#pragma once

#include <cstdint>
#include <optional>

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

/// Reports on one tick of the timeline.
void print_simulation(Timeline& timeline, std::uint32_t tick, const SimulationFacts& facts, bool as_json);

}  // namespace navscope
