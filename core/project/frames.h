#pragma once

#include <cstddef>

#include "core/project/project.h"
#include "core/timeline/simulated_timeline.h"

namespace navscope {

// Between a project's items and the frames of a timeline. An actor's id is its item's.

[[nodiscard]] ActorNames names_of_actors(const Project& project, std::size_t agent_type);

/// The agents and obstacles where the project has them, before anything moves. It has no mesh.
[[nodiscard]] Frame starting_frame(const Project& project, std::size_t agent_type);

/// The project with only those agents and obstacles that the frame has, each where the frame has it.
[[nodiscard]] Project project_at(const Project& project, const Frame& frame);

/// Replaces the project's agents with those of a recording's frame.
void take_agents_from(const Frame& frame, Project& project);

}  // namespace navscope
