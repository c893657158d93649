#pragma once

#include <span>

#include "core/crowd/bodies.h"
#include "core/crowd/steering.h"

// Avoidance alone jams in a doorway, where every agent's best velocity is none. So an agent that is held up presses a
// right of way. Those in front with weaker rights of way step aside if they are going the other way, and take the right
// of way up either way, which passes it through a crowd: the priority inheritance of Okumura, Machida, Défago and
// Tamura (2019).

namespace navscope {

/// An agent's neighbours, nearest first.
struct Neighbourhood {
    const Bodies& bodies;
    std::span<const Agent> agents;
    std::span<const Neighbour> neighbours;
    const Body& self;
};

/// Whether `other` is close by and ahead of `body`, which is going along `heading`.
[[nodiscard]] bool is_in_way(const Body& body, Vec2 heading, const Body& other);

/// Updates the agent's right of way and whether it yields.
void weigh_rights_of_way(Agent& agent, const Course& course, const Neighbourhood& neighbourhood);

/// Whether it is as near to its goal as those who already rest there let it come.
[[nodiscard]] bool has_joined_its_group(Agent& agent, const Neighbourhood& neighbourhood);

}  // namespace navscope
