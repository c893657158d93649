#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/crowd/tick_view.h"

namespace navscope {

/// An agent as others see it at the start of a tick. One on a link has a row of fixed bodies, along the rest of its
/// arc.
struct Body {
    /// The polygon of a body on a link is not valid.
    MeshPoint location;
    Vec2 velocity{0};
    /// Where it is trying to go: of length 1, or 0.
    Vec2 heading{0};
    Vec2 claim{0};
    /// It counts only when the body has a group.
    Vec2 place{0};
    RightOfWay right_of_way = no_right_of_way;
    double avoidance_radius = 0;
    double collider_radius = 0;
    /// The radius that its mesh was baked for.
    double mesh_radius = 0;
    /// `no_index` unless it sees its place.
    std::uint32_t group = no_index;
    float height = 0;
    std::uint32_t agent = 0;
    ActorId id = 0;
    std::uint32_t type = 0;
    std::uint8_t priority = 0;
    Phase phase = Phase::idle;
    bool is_claiming = false;
    /// It has been held up for so long that others step on high-cost ground for it.
    bool is_impatient = false;
    bool is_fixed = false;
    bool is_ghost = false;

    [[nodiscard]] Vec2 position() const { return plan(location.point); }
    [[nodiscard]] double radius() const { return std::max(avoidance_radius, collider_radius); }
    [[nodiscard]] bool is_still() const { return heading == Vec2{0} && !is_claiming; }
};

struct Neighbour {
    /// Between the two bodies' edges, and between their centres.
    float gap = 0;
    float distance = 0;
    std::uint32_t body = 0;
};

/// Every agent's body, sorted into the cells of a grid that wraps round, so that it costs the same for any size of
/// world.
class Bodies {
public:
    /// In three steps, of which `describe` may run on many threads at once for different agents.
    void begin(std::size_t agents);
    void describe(const Agent& agent, std::uint32_t index, const TickView& view);
    void sort(std::span<const Agent> agents);

    /// Every agent, those near each other together.
    [[nodiscard]] std::span<const std::uint32_t> agents_by_place() const { return order_; }

    [[nodiscard]] const Body& operator[](std::uint32_t body) const { return bodies_[body]; }
    /// Only for an agent that is on foot.
    [[nodiscard]] std::uint32_t body_of(std::size_t agent) const { return body_of_[agent]; }
    [[nodiscard]] double smallest_radius() const { return smallest_radius_; }

    /// Puts into `found` the bodies at its height whose edges are within `gap` of its own, nearest first. Gives at most
    /// `most` of them. `found` is the caller's so that its memory is kept.
    [[nodiscard]] std::span<Neighbour> find_nearest(std::uint32_t body, double gap, std::size_t most,
                                                    std::vector<Neighbour>& found) const;

private:
    /// What a search reads of a body.
    struct Outline {
        Vec2 position{0};
        float radius = 0;
        /// Of the middle of its height.
        float level = 0;
        float height = 0;
        std::uint32_t order = 0;
    };

    [[nodiscard]] std::int32_t line_of(double metres) const { return round_to_int(metres * cells_per_metre_); }
    [[nodiscard]] std::uint32_t cell_of(Vec2 position) const;
    [[nodiscard]] std::size_t find_within(std::uint32_t body, double gap, std::vector<Neighbour>& found) const;
    void add_flight(const Agent& agent, std::uint32_t index);

    /// By agent, and then those on links.
    std::vector<Body> unsorted_;
    /// Likewise. Until they are sorted it holds their cells.
    std::vector<std::uint32_t> body_of_;
    std::vector<std::uint32_t> order_;
    std::vector<Body> bodies_;
    std::vector<Outline> outlines_;
    /// By cell, row after row, and one more for the end.
    std::vector<std::uint32_t> first_body_;
    std::uint32_t side_ = 1;
    double cells_per_metre_ = 1;
    double smallest_radius_ = 0;
    double largest_radius_ = 0;
};

}  // namespace navscope
