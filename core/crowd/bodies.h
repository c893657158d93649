#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/crowd/agent.h"

namespace navscope {

/// An agent as others see it at the start of a tick.
struct Body {
    Vec2 position{0};
    double height = 0;
    Vec2 velocity{0};
    /// Where it is trying to go: of length 1, or 0.
    Vec2 heading{0};
    RightOfWay right_of_way = 0;
    double avoidance_radius = 0;
    double collider_radius = 0;
    std::uint32_t agent = 0;
    std::uint8_t priority = 0;
    bool is_pressing = false;
    bool is_yielding = false;
    bool is_resting = false;
    bool is_settled = false;
    /// It will not make room.
    bool is_fixed = false;
    /// It walks through others.
    bool is_ghost = false;
};

struct Neighbour {
    float distance_squared = 0;
    std::uint32_t body = 0;
};

/// Every agent's body, sorted into the cells of a grid that wraps round, so that it costs the same for any size of
/// world.
class Bodies {
public:
    /// In three steps, of which `describe` may run on many threads at once for different agents.
    void begin(std::size_t agents);
    void describe(const Agent& agent, std::uint32_t index);
    void sort();

    /// Every agent, those near each other together.
    [[nodiscard]] std::span<const std::uint32_t> agents_by_place() const { return order_; }

    [[nodiscard]] const Body& operator[](std::uint32_t body) const { return bodies_[body]; }
    [[nodiscard]] std::uint32_t size() const { return count_of(bodies_); }
    /// `no_index` for an agent that is off the mesh or has just taken off.
    [[nodiscard]] std::uint32_t body_of(std::size_t agent) const { return body_of_[agent]; }
    [[nodiscard]] double largest_radius() const { return largest_radius_; }

    /// Fills `nearest` from the front, nearest first, with the bodies whose centres are within `reach` seen from above
    /// and within `headroom` in height. Gives how many.
    std::size_t find_nearest(std::uint32_t body, double reach, double headroom, std::span<Neighbour> nearest) const;

private:
    struct Spot {
        Vec2 position{0};
        double height = 0;
    };

    [[nodiscard]] std::int32_t line_of(double metres) const { return round_to_int(metres * cells_per_metre_); }

    /// By agent.
    std::vector<Body> unsorted_;
    std::vector<std::uint32_t> order_;
    std::vector<Body> bodies_;
    std::vector<Spot> spots_;
    std::vector<std::uint32_t> body_of_;
    /// By cell, row after row, and one more for the end.
    std::vector<std::uint32_t> first_body_;
    std::uint32_t side_ = 1;
    double cells_per_metre_ = 1;
    double largest_radius_ = 0;
};

}  // namespace navscope
