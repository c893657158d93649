#pragma once

#include <cstdint>
#include <string>

#include "tests/support/crowd_stage.h"

namespace navscope {

/// Two to six rooms that are joined by doors, passages, ramps and links, with dead ends and pillars, at any angle and
/// place in the world. It has 2 to 40 agents of up to three sizes, which start and end anywhere, passages included.
[[nodiscard]] CrowdStage random_crowd(std::uint64_t seed);

/// What is wrong with how that crowd has walked; empty when nothing is.
[[nodiscard]] std::string fault_of(const WalkOutcome& outcome);

/// In which it must come to rest. Agents may have to pass every passage one at a time.
[[nodiscard]] inline double seconds_allowed(const Scenario& scenario) {
    return 60 + 12 * static_cast<double>(scenario.agents.size());
}

}  // namespace navscope
