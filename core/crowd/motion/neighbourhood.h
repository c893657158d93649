#pragma once

#include <span>
#include <vector>

#include "core/crowd/motion/bodies.h"

namespace navscope {

/// What one agent sees round it on one tick. Keeps its memory, so use one for each thread.
class Neighbourhood {
public:
    /// A neighbour is an agent that it could walk to, and not one behind a wall or on another floor.
    void look_round(Agent& agent, std::uint32_t body, const Bodies& bodies, const TickView& view);

    [[nodiscard]] const Body& self() const { return *self_; }
    [[nodiscard]] const Body& body_of(const Neighbour& neighbour) const { return (*bodies_)[neighbour.body]; }
    /// Nearest first.
    [[nodiscard]] std::span<const Neighbour> neighbours() const { return {neighbours_.data(), count_}; }
    /// A bit for each neighbour for which `test(neighbour, body)` gives 1. The lowest is for the nearest.
    template <class Test>
    [[nodiscard]] std::uint32_t those_that(Test test) const {
        static_assert(Traffic::most_neighbours <= 32);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count_; ++i) bits |= test(neighbours_[i], body_of(neighbours_[i])) << i;
        return bits;
    }
    /// Those that have no hole.
    [[nodiscard]] std::span<const Mover* const> obstacles() const { return obstacles_; }
    [[nodiscard]] bool is_empty() const { return count_ == 0 && obstacles_.empty(); }

    /// The direction from a neighbour to the agent. For two on one spot, it is opposite for the two.
    [[nodiscard]] Vec2 away_from(const Neighbour& neighbour) const;
    /// Whether the neighbour is close by, and ahead of an agent that goes along `heading`.
    [[nodiscard]] bool is_in_way(const Neighbour& neighbour, Vec2 heading) const;

    /// From its own edge to its neighbours'.
    [[nodiscard]] static double range(const Agent& agent);

private:
    [[nodiscard]] bool can_walk_to(const Neighbour& neighbour, const TickView& view);
    void drop_those_behind_walls(Agent& agent, const TickView& view);

    const Bodies* bodies_ = nullptr;
    const Body* self_ = nullptr;
    /// The first `count_` are the neighbours.
    std::vector<Neighbour> neighbours_;
    std::size_t count_ = 0;
    std::vector<const Mover*> obstacles_;
    SurfaceMover surface_;
};

}  // namespace navscope
