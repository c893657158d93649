#include "core/bake/borders/outline_tracer.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Of the margin. An edge that is shorter is a facet of something round.
constexpr double shortest_straight = 0.35;

/// The sine of the least angle at which two walls make a corner of the ground.
constexpr double least_tip_turn = 0.05;

/// How far from `from` a ray first comes within `margin` of the edge. It must do so.
double distance_to_margin(const GroundLine& edge, double margin, Vec2 from, Vec2 heading) {
    const Vec2 offset = from - edge.start;
    const double aside = turn(edge.direction, offset);
    const double closing = turn(edge.direction, heading) * (aside > 0 ? -1 : 1);
    const double to_side = closing > 0 ? std::max(std::abs(aside) - margin, 0.0) / closing : 0;
    const double along = glm::dot(offset + heading * to_side, edge.direction);
    if (along >= 0 && along <= edge.length) return to_side;
    const Vec2 to_end = edge.place(along < 0 ? 0 : edge.length) - from;
    const double ahead = glm::dot(to_end, heading);
    return ahead - std::sqrt(std::max(margin * margin + ahead * ahead - glm::dot(to_end, to_end), 0.0));
}

/// Collects a ring's corners, leaving out repeats and those along a seam or a cut.
class RingWriter {
public:
    explicit RingWriter(Outline& outline) : corners_(outline.corners), first_(corners_.size()) {}

    [[nodiscard]] const Outline::Corner* last_wall() const {
        return corners_.size() > first_ && corners_.back().across == BaseTile::wall ? &corners_.back() : nullptr;
    }
    [[nodiscard]] std::span<const Outline::Corner> corners() const { return std::span(corners_).subspan(first_); }

    /// `across` is not a wall for a point at which the ground goes on, into another tile or layer.
    void add(Outline::Corner corner) {
        if (corners_.size() == first_) {
            first_across_ = corner.across;
        } else if (corners_.back().point == corner.point) {
            // A crossing may be the very tip.
            if (corners_.back().is_tip)
                corner = {corner.point, corner.across, false, corners_.back().is_straight, corners_.back().inward};
            corner.is_tip = false;
            corners_.pop_back();
        } else {
            if (corner.across != BaseTile::wall) corners_.back().across = corner.across;
            if (corners_.size() > first_ + 1 && is_on_the_way(corners_.end()[-2], corners_.back(), corner.point))
                corners_.pop_back();
        }
        corners_.push_back(corner);
    }

    /// The same for a corner of a wall, which most often only has to be appended.
    void add_wall(const Outline::Corner& corner) {
        if (last_wall() == nullptr || corners_.back().point == corner.point) return add(corner);
        Outline::Corner& added = corners_.emplace_back();
        added.point = corner.point;
        added.is_straight = corner.is_straight;
        added.inward = corner.inward;
    }

    void close() {
        add({corners_[first_].point, first_across_});
        corners_.pop_back();
        if (is_on_the_way(corners_.back(), corners_[first_], corners_[first_ + 1].point)) {
            corners_[first_] = corners_.back();
            corners_.pop_back();
        }
    }

private:
    static bool is_on_the_way(const Outline::Corner& before, const Outline::Corner& middle, GridPoint after) {
        return middle.across != BaseTile::wall && before.across == middle.across &&
               orientation(before.point, middle.point, after) == 0;
    }

    std::vector<Outline::Corner>& corners_;
    std::size_t first_;
    std::uint32_t first_across_ = BaseTile::wall;
};

}  // namespace

void OutlineTracer::lay_out_fine_points(const BakeGrid& grid) {
    const std::int32_t count = grid.tile_cells * grid.fine_points + 1;
    if (std::ssize(lines_) == count && lines_.back().place == grid.tile_span() && lines_.back().cell == grid.tile_cells)
        return;
    lines_.clear();
    for (std::int32_t index = 0; index < count; ++index) {
        lines_.push_back({1.0 * grid.fine_place(index), (index + grid.fine_points / 2) / grid.fine_points,
                          index % grid.fine_points == 0});
    }
}

void OutlineTracer::trace(const TileGround& ground, std::uint32_t layer, Outline& outline) {
    ground_ = &ground;
    layer_ = layer;
    lay_out_fine_points(ground.grid);
    outline.corners.clear();
    outline.first_corner.assign(1, 0);
    outline.is_level = true;
    // Every ring that matters crosses a row of cell centres or ends on a seam.
    starts_.clear();
    has_cuts_ = false;
    for (const std::uint32_t id : ground.layers.runs_of(layer)) {
        const CellRun& run = ground.layers.runs[id];
        has_cuts_ |= run.layers[0] != run.layers[1] && std::max(run.layers[0], run.layers[1]) != no_index;
        find_row_starts(run);
    }
    if (!std::ranges::is_sorted(starts_, {}, &Start::order)) std::ranges::sort(starts_, {}, &Start::order);
    first_start_.resize(std::max<std::size_t>(first_start_.size(), ground.field.index_count()));
    blocking_.resize(std::max(blocking_.size(), ground.eroded.edges.size()));
    for (std::uint32_t index = count_of(starts_); index-- > 0;) {
        if (starts_[index].direction == minus_x) first_start_[starts_[index].point.floor] = index;
    }
    for (const Start& start : starts_) {
        if (!start.is_traced) trace_ring(start, outline);
    }
}

inline bool OutlineTracer::is_inner(const FinePoint& point) const {
    const auto most = static_cast<std::uint32_t>(ground_->grid.tile_cells - 1);
    if (static_cast<std::uint32_t>(lines_[point.x].cell - 1) >= most ||
        static_cast<std::uint32_t>(lines_[point.z].cell - 1) >= most)
        return false;
    if (!has_cuts_) return true;
    const CellRun& run = ground_->layers.runs[ground_->layers.run_of[point.floor]];
    return run.layers[0] == run.layers[1];
}

inline Outline::Corner OutlineTracer::crossing(Vec2 start, Vec2 end, Direction direction,
                                               std::span<const std::uint32_t> edges) const {
    const ErodedField& eroded = ground_->eroded;
    const Vec2 heading = headings[direction];
    const double apart = glm::dot(end - start, heading);
    double distance = infinity;
    const GroundLine* nearest = nullptr;
    for (const std::uint32_t index : edges) {
        const GroundLine& edge = eroded.edges[index];
        const double to_margin = distance_to_margin(edge, eroded.margin, start, heading);
        if (to_margin >= distance) continue;
        distance = to_margin;
        nearest = &edge;
    }
    Vec2 inward = -heading;
    bool is_straight = false;
    if (nearest != nullptr) {
        const Vec2 exact = start + heading * distance;
        const double along = nearest->nearest(exact);
        inward = (exact - nearest->place(along)) / eroded.margin;
        is_straight = along > 0 && along < nearest->length && nearest->length > shortest_straight * eroded.margin;
    }
    // It stays clear of both points, so that rings never touch.
    const Vec2 place = start + heading * std::clamp(nearest != nullptr ? distance : apart / 2, 1.0, apart - 1);
    return {.point = nearest_grid_point(place), .is_straight = is_straight, .inward = inward};
}

std::optional<Outline::Corner> OutlineTracer::tip_between(const Outline::Corner& first, const Outline::Corner& second,
                                                          FinePoint near) const {
    constexpr double most_fine_points_away = 24;
    const Vec2 first_inward = first.inward;
    const Vec2 second_inward = second.inward;
    const double turning = turn(first_inward, second_inward);
    const Vec2 apart = second.point.units() - first.point.units();
    const double ahead = -glm::dot(apart, second_inward) / turning;
    const double behind = glm::dot(apart, first_inward) / turning;
    if (std::min(ahead, behind) < -1 || std::max(ahead, behind) > most_fine_points_away * lines_[1].place)
        return std::nullopt;
    const Vec2 tip = first.point.units() + Vec2{-first_inward.y, first_inward.x} * ahead;
    if (std::min(tip.x, tip.y) < 1 || std::max(tip.x, tip.y) > lines_.back().place - 1) return std::nullopt;

    // A third edge may cut the corner off.
    while (near.floor != no_index) {
        const Vec2 way = tip - place_of(near);
        if (std::max(std::abs(way.x), std::abs(way.y)) <= lines_[1].place / 2 + 1) break;
        near = next_to(near, direction_of(way));
    }
    if (near.floor == no_index || !ground_->eroded.fits(near.floor, tip, 2 / turning + 2)) return std::nullopt;
    const double alike = std::max(1 + glm::dot(first_inward, second_inward), 0.3);
    return Outline::Corner{.point = nearest_grid_point(tip),
                           .is_tip = true,
                           .is_straight = first.is_straight || second.is_straight,
                           .inward = (first_inward + second_inward) / alike};
}

bool OutlineTracer::is_level(std::uint32_t floor, Direction direction) const {
    const WalkableField& field = ground_->field;
    const std::uint32_t link = field.link(floor, direction);
    return link == no_index || field.heights[link] == field.heights[floor];
}

inline std::uint32_t OutlineTracer::straight_edge_at(const FinePoint& point, const FinePoint& next) const {
    const ErodedField& eroded = ground_->eroded;
    const std::span<const std::uint32_t> near = eroded.edges_near(point.floor);
    if (near.size() != 1) return no_index;
    if (next.floor != point.floor && next.floor != no_index) {
        const std::span<const std::uint32_t> beyond = eroded.edges_near(next.floor);
        if (beyond.size() != 1 || beyond.front() != near.front()) return no_index;
    }
    const GroundLine& edge = eroded.edges[near.front()];
    if (next.floor == no_index && edge.distance_squared(place_of(next)) > eroded.margin * eroded.margin)
        return no_index;
    return is_beside(edge, place_of(point), lines_[1].place) ? near.front() : no_index;
}

struct OutlineTracer::Walk {
    RingWriter ring;
    FinePoint point;
    Direction direction = minus_x;
    std::uint32_t start_floor = no_index;
    /// See `is_inner`.
    bool is_inner = false;
    /// Of a straight wall with no other edge near it, only the two ends are noted. These are its edge, the floor at
    /// which a skip along it last ended, and its last crossing so far.
    std::uint32_t straight = no_index;
    std::uint32_t skipped_to = no_index;
    Start passed;
};

inline void OutlineTracer::add_tip_before(const Outline::Corner& corner, Walk& walk) const {
    const Outline::Corner* last = walk.ring.last_wall();
    if (last == nullptr || turn(last->inward, corner.inward) < least_tip_turn) return;
    if (const std::optional<Outline::Corner> tip = tip_between(*last, corner, walk.point)) walk.ring.add(*tip);
}

inline void OutlineTracer::end_straight(Walk& walk) const {
    if (const auto& [point, direction, is_traced] = walk.passed; point.floor != no_index) {
        const FinePoint beyond{point.z + step_z[direction], point.x + step_x[direction]};
        walk.ring.add(crossing(place_of(point), place_of(beyond), direction, {&walk.straight, 1}));
    }
    walk.passed.point.floor = walk.straight = no_index;
}

inline bool OutlineTracer::step_or_note_wall(Walk& walk) {
    const ErodedField& eroded = ground_->eroded;
    const FinePoint next = next_to(walk.point, walk.direction);
    std::uint32_t* const blocking = blocking_.data();
    std::size_t count = 0;
    for (const std::uint32_t edge : eroded.edges_near(next.floor != no_index ? next.floor : walk.point.floor)) {
        blocking[count] = edge;
        count += static_cast<std::size_t>(is_in_margin(next, edge));
    }
    if (count == 0 && next.floor != no_index) {
        if (next.floor != walk.point.floor) walk.is_inner = is_inner(next);
        walk.point = next;
        return true;
    }
    const std::uint32_t straight = straight_edge_at(walk.point, next);
    if (straight == no_index || straight != walk.straight) {
        end_straight(walk);
        const Outline::Corner corner =
            crossing(place_of(walk.point), place_of(next), walk.direction, {blocking, count});
        add_tip_before(corner, walk);
        walk.ring.add_wall(corner);
        walk.straight = straight;
        return false;
    }
    if (walk.is_inner && walk.point.floor != walk.skipped_to) {
        skip_straight_cells(walk.point, walk.direction, straight, walk.start_floor);
        walk.skipped_to = walk.point.floor;
    }
    walk.passed = {walk.point, walk.direction};
    return false;
}

/// Walks from point to point with the wall on the right hand, and notes a corner wherever it cannot go on.
void OutlineTracer::trace_ring(const Start& start, Outline& outline) {
    Walk walk{RingWriter(outline), start.point, start.direction, start.point.floor, is_inner(start.point)};
    RingWriter& ring = walk.ring;
    FinePoint& point = walk.point;
    Direction& direction = walk.direction;
    do {
        if (const std::uint32_t beyond = walk.is_inner ? BaseTile::wall : across(point, direction);
            beyond != BaseTile::wall) {
            const Vec2 place = place_of(point);
            end_straight(walk);
            ring.add({{static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)}, beyond});
            if (beyond == BaseTile::seam && skip_clear_cells(point, direction, walk.start_floor)) continue;
        } else if (step_or_note_wall(walk)) {
            direction = turned(direction, 3);
            continue;
        } else {
            outline.is_level = outline.is_level && is_level(point.floor, direction);
        }
        mark_traced(point, direction);
        direction = turned(direction, 1);
    } while (point.x != start.point.x || point.z != start.point.z || direction != start.direction);
    end_straight(walk);
    if (across(point, direction) == BaseTile::wall) add_tip_before(Outline::Corner(ring.corners().front()), walk);
    ring.close();

    const double area = area_of(ring.corners());
    if (area >= 0 && area < ground_->grid.cell_area() && is_walled_in(ring.corners())) {
        outline.corners.resize(outline.first_corner.back());
    } else {
        outline.first_corner.push_back(count_of(outline.corners));
    }
}

}  // namespace navscope
