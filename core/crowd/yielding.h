#pragma once

#include <span>

#include "core/crowd/bodies.h"
#include "core/crowd/steering.h"

// Avoidance alone jams in a doorway, where every agent's best velocity is none. So an agent that is held up presses a
// claim. Those in front with weaker claims step aside if they are going the other way, and take the claim up either
// way, which passes it through a crowd: the priority inheritance of Okumura, Machida, Défago and Tamura (2019).

namespace navscope {

/// An agent's neighbours, nearest first.
struct Company {
    const Bodies& bodies;
    std::span<const Agent> agents;
    std::span<const Neighbour> neighbours;
    const Body& self;
};

/// Whether `other` is close by and ahead of `body`, which is going along `heading`.
[[nodiscard]] bool is_in_way(const Body& body, Vec2 heading, const Body& other);

/// Updates the agent's claim and whether it yields.
void weigh_claims(Agent& agent, const Course& course, const Company& company);

/// Whether it is as near to its goal as those who already rest there let it come.
[[nodiscard]] bool has_joined_its_party(Agent& agent, const Company& company);

}  // namespace navscope
