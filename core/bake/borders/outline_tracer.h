// Marching squares on fine points between the cell centres, with each crossing placed exactly on a margin.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bake/borders/outline.h"

namespace navscope {

class OutlineTracer {
public:
    /// Leaves out islands that are smaller than a cell.
    void trace(const TileGround& ground, std::uint32_t layer, Outline& outline);

private:
    /// By `Direction`.
    static constexpr std::array<Vec2, 4> headings{Vec2{-1, 0}, Vec2{0, 1}, Vec2{1, 0}, Vec2{0, -1}};

    /// In fine points from the tile's corner, with the floor of the cell that it is in.
    struct FinePoint {
        std::int32_t z = 0;
        std::int32_t x = 0;
        std::uint32_t floor = no_index;
    };

    /// A point where the body fits, and a direction in which it cannot go on from there.
    struct Start {
        FinePoint point;
        Direction direction = minus_x;
        bool is_traced = false;

        [[nodiscard]] std::int64_t order() const { return (std::int64_t{point.z} << 32) + 4 * point.x + direction; }
    };

    /// By fine point along an axis.
    struct FineLine {
        double place = 0;
        std::int32_t cell = 0;
        /// Through cell centres.
        bool is_row = false;
    };

    /// A straight margin that advances along one axis at least as fast as across it.
    struct StraightWall {
        std::uint32_t edge = 0;
        Direction onwards = minus_x;
        /// The positive direction across the axis, and the one across it that leads into the margin.
        Direction across = plus_z;
        Direction inwards = minus_z;
        /// Only a wall with the ground towards +x has them.
        bool has_starts = false;
        /// Its place across the axis where the place along it is 0, and by how much that grows for each unit.
        double start = 0;
        double slope = 0;
        /// The last cell along the axis in which it is surely straight.
        std::int32_t last_cell = 0;
    };

    /// A floor of a rank of cells that lies across a straight wall's axis, and which cell of the rank it is in.
    struct RankCell {
        std::uint32_t floor = no_index;
        std::int32_t cell = 0;
    };

    /// How far the tracing of a ring has come.
    struct Walk;

    /// Whether the point is beside the edge, and at least `inset` from being beyond an end.
    [[nodiscard]] static bool is_beside(const GroundLine& edge, Vec2 point, double inset) {
        const double along = glm::dot(point - edge.start, edge.direction);
        return along > inset && along < edge.length - inset;
    }

    void lay_out_fine_points(const BakeGrid& grid);
    void find_row_starts(const CellRun& run);
    /// `fitted` is whether the body fits at the point before the cell. Returns the same for the cell's last point.
    [[nodiscard]] bool find_cell_starts(std::int32_t row, std::int32_t cell, std::uint32_t floor, bool fitted);
    void find_seam_starts(const CellRun& run, std::int32_t x, std::uint32_t floor);
    void trace_ring(const Start& start, Outline& outline);
    /// Returns whether the body fits at the next point.
    [[nodiscard]] bool step_or_note_wall(Walk& walk);
    void end_straight(Walk& walk) const;
    void add_tip_before(const Outline::Corner& corner, Walk& walk) const;
    [[nodiscard]] bool skip_clear_cells(FinePoint& point, Direction direction, std::uint32_t start_floor);
    [[nodiscard]] StraightWall straight_wall(std::uint32_t edge, Vec2 point) const;
    void skip_straight_cells(FinePoint& point, Direction& direction, std::uint32_t edge, std::uint32_t start_floor);
    /// False if it meets the ring's start, or a cell with anything but the wall.
    [[nodiscard]] bool move_across(RankCell& at, std::int32_t cell, const StraightWall& wall,
                                   std::uint32_t start_floor) const;
    /// Leaves the starts that are behind `from`.
    void mark_rank_traced(RankCell first, std::int32_t last_cell, const StraightWall& wall, const FinePoint& from);
    /// The point beside the wall that is `along` its axis, in the rank that begins at `first`.
    [[nodiscard]] FinePoint last_to_fit(const StraightWall& wall, std::int32_t along, RankCell first) const;
    [[nodiscard]] bool is_in_margin(const FinePoint& point, std::uint32_t edge) const;
    /// Whether the layer goes on in all directions from the cell, with the edge's margin in it and no other.
    [[nodiscard]] bool has_only(std::uint32_t floor, std::uint32_t edge) const;
    /// Those on its row of cell centres.
    [[nodiscard]] std::span<Start> starts_in(std::uint32_t floor);
    void mark_traced(const FinePoint& point, Direction direction);

    [[nodiscard]] Vec2 place_of(const FinePoint& point) const { return {lines_[point.x].place, lines_[point.z].place}; }
    /// Its floor is `no_index` where none is kept.
    [[nodiscard]] FinePoint next_to(const FinePoint& point, Direction direction) const;
    [[nodiscard]] bool fits(const FinePoint& point) const {
        return point.floor != no_index && ground_->eroded.fits(point.floor, place_of(point));
    }
    /// What lies that way when it is another tile or another layer; else `BaseTile::wall`.
    [[nodiscard]] std::uint32_t across(const FinePoint& point, Direction direction) const;
    /// Whether `across` is a wall all over the cell.
    [[nodiscard]] bool is_inner(const FinePoint& point) const;
    /// Where the margin is between a point that fits and the next, which does not. `edges` have margins that may be it.
    [[nodiscard]] Outline::Corner crossing(Vec2 start, Vec2 end, Direction direction,
                                           std::span<const std::uint32_t> edges) const;
    /// The edge whose margin runs straight between the two points, if no other is near; else `no_index`.
    [[nodiscard]] std::uint32_t straight_edge_at(const FinePoint& point, const FinePoint& next) const;
    [[nodiscard]] bool is_level(std::uint32_t floor, Direction direction) const;
    /// Where the walls through two crossings meet, if the ground comes to a corner there. They must turn to the left.
    /// `near` is beside the second.
    [[nodiscard]] std::optional<Outline::Corner> tip_between(const Outline::Corner& first,
                                                             const Outline::Corner& second, FinePoint near) const;

    const TileGround* ground_ = nullptr;
    std::uint32_t layer_ = 0;
    std::vector<FineLine> lines_;
    /// Whether the layer meets another.
    bool has_cuts_ = false;
    std::vector<Start> starts_;
    /// By floor: the first start on its row, if it has one.
    std::vector<std::uint32_t> first_start_;
    /// Room for the edges that one point is within the margin of.
    std::vector<std::uint32_t> blocking_;
};

inline std::span<OutlineTracer::Start> OutlineTracer::starts_in(std::uint32_t floor) {
    // The entry of a floor without starts is left from other layers and tiles.
    const auto first = starts_.begin() + std::min(first_start_[floor], count_of(starts_));
    auto end = first;
    while (end != starts_.end() && end->point.floor == floor && end->direction == minus_x) ++end;
    return {first, end};
}

inline void OutlineTracer::mark_traced(const FinePoint& point, Direction direction) {
    if (direction == minus_x && lines_[point.z].is_row) {
        for (Start& start : starts_in(point.floor)) start.is_traced |= start.point.x == point.x;
    } else if (direction == minus_z && (point.x == 0 || point.x + 1 == std::ssize(lines_))) {
        const std::int64_t order = Start{point, direction}.order();
        const auto found = std::ranges::lower_bound(starts_, order, {}, &Start::order);
        if (found != starts_.end() && found->order() == order) found->is_traced = true;
    }
}

inline OutlineTracer::FinePoint OutlineTracer::next_to(const FinePoint& point, Direction direction) const {
    FinePoint next{point.z + step_z[direction], point.x + step_x[direction], point.floor};
    if (lines_[next.x].cell != lines_[point.x].cell || lines_[next.z].cell != lines_[point.z].cell) {
        const std::uint32_t link = ground_->field.link(point.floor, direction);
        next.floor = ground_->eroded.keeps(link) ? link : no_index;
    }
    return next;
}

inline std::uint32_t OutlineTracer::across(const FinePoint& point, Direction direction) const {
    const auto beyond =
        static_cast<std::uint32_t>(step_x[direction] != 0 ? point.x + step_x[direction] : point.z + step_z[direction]);
    if (beyond >= lines_.size()) return BaseTile::seam;
    if (step_z[direction] == 0 || !lines_[point.z].is_row) return BaseTile::wall;
    const std::uint32_t run = ground_->layers.run_of[point.floor];
    return ground_->layers.runs[run].layers[direction == plus_z ? 1 : 0] == layer_ ? BaseTile::wall : run;
}

inline bool OutlineTracer::is_in_margin(const FinePoint& point, std::uint32_t edge) const {
    const ErodedField& eroded = ground_->eroded;
    return eroded.edges[edge].distance_squared(place_of(point)) <= eroded.margin * eroded.margin;
}

}  // namespace navscope
