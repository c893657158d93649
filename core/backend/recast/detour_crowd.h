#pragma once

#include <memory>

#include "core/crowd/locomotion.h"

namespace navscope {

/// DetourCrowd, set up as RecastDemo does. Each agent type has a crowd of its own, as each has its own mesh, so agents
/// of different types do not see each other.
[[nodiscard]] std::unique_ptr<Locomotion> make_detour_crowd();

}  // namespace navscope
