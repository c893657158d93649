#include "core/bake/borders/outline.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Of the margin. An edge that is shorter is a facet of something round.
constexpr double shortest_straight = 0.35;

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

/// Whether the point is beside the edge, and at least `inset` from being beyond an end.
bool is_beside(const GroundLine& edge, Vec2 point, double inset) {
    const double along = glm::dot(point - edge.start, edge.direction);
    return along > inset && along < edge.length - inset;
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

double area_of(std::span<const Outline::Corner> ring) {
    std::int64_t doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        doubled += orientation(ring[0].point, ring[i - 1].point, ring[i].point);
    return static_cast<double>(doubled) * (grid_unit * grid_unit / 2);
}

bool is_walled_in(std::span<const Outline::Corner> corners) {
    return std::ranges::all_of(corners, [](const Outline::Corner& corner) { return corner.across == BaseTile::wall; });
}

double Outline::area() const {
    double sum = 0;
    for (std::uint32_t index = 0; index < ring_count(); ++index) sum += area_of(ring(index));
    return sum;
}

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
    for (const std::uint32_t run : ground.layers.runs_of(layer)) find_row_starts(ground.layers.runs[run]);
    std::ranges::sort(starts_, {}, &Start::order);
    for (const Start& start : starts_) {
        if (!start.is_traced) trace_ring(start, outline);
    }
}

void OutlineTracer::find_row_starts(const CellRun& run) {
    const std::int32_t count = ground_->grid.fine_points;
    const std::int32_t tile_cells = ground_->grid.tile_cells;
    const ErodedField& eroded = ground_->eroded;
    // Along the row, a cell's points are within half a cell of its centre.
    const double half = 0.5 * ground_->grid.cell + 1;
    const auto all_fit = static_cast<float>((eroded.margin + half) * (eroded.margin + half));
    const double none_fits = (eroded.margin - half) * (eroded.margin - half);
    const Floor* const floors = ground_->field.floors.data();
    const float* const clearances = eroded.clearance_squared.data();
    bool fitted = false;
    std::uint32_t floor = run.first_floor;
    for (std::int32_t cell = run.first; cell <= run.last; ++cell, floor = floors[floor].links[plus_x]) {
        // Most of a run is clear.
        for (; fitted && cell < run.last && clearances[floor] > all_fit; ++cell) floor = floors[floor].links[plus_x];
        if (cell == 0 || cell == tile_cells) find_seam_starts(run, cell * count, floor);
        if (clearances[floor] > all_fit ? fitted : clearances[floor] < none_fits && !fitted) continue;
        const std::int32_t first = cell * count - count / 2;
        const std::int32_t begin = std::max(first, 0);
        const std::int32_t end = std::min(first + count, tile_cells * count + 1);
        const std::span<const std::uint32_t> near = eroded.edges_near(floor);
        if (near.size() == 1 &&
            is_beside(eroded.edges[near[0]], ground_->field.floors[floor].place.units(), 2 * half) &&
            fits({run.row * count, begin, floor}) == fitted && fits({run.row * count, end - 1, floor}) == fitted)
            continue;
        for (std::int32_t x = begin; x < end; ++x) {
            const FinePoint point{run.row * count, x, floor};
            if (!std::exchange(fitted, fits(point)) && fitted) starts_.push_back({point, minus_x});
        }
    }
}

void OutlineTracer::find_seam_starts(const CellRun& run, std::int32_t x, std::uint32_t floor) {
    if (ground_->eroded.edges_near(floor).empty() &&
        ground_->eroded.keeps(ground_->field.floors[floor].links[minus_z]) &&
        ground_->eroded.edges_near(ground_->field.floors[floor].links[minus_z]).empty())
        return;
    const std::int32_t count = ground_->grid.fine_points;
    const std::int32_t row = run.row * count;
    for (std::int32_t z = row - count / 2; z < row - count / 2 + count; ++z) {
        if (z == row || run.layers[z < row ? 0 : 1] != layer_) continue;
        const FinePoint point{z, x, floor};
        if (fits(point) && !fits(next_to(point, minus_z))) starts_.push_back({point, minus_z});
    }
}

void OutlineTracer::mark_traced(const FinePoint& point, Direction direction) {
    const auto found = first_start_from(point, direction);
    if (found != starts_.end() && found->order() == Start{point, direction}.order()) found->is_traced = true;
}

std::vector<OutlineTracer::Start>::iterator OutlineTracer::first_start_from(const FinePoint& point,
                                                                            Direction direction) {
    return std::ranges::lower_bound(starts_, Start{point, direction}.order(), {}, &Start::order);
}

inline OutlineTracer::FinePoint OutlineTracer::next_to(const FinePoint& point, Direction direction) const {
    FinePoint next{point.z + step_z[direction], point.x + step_x[direction], point.floor};
    if (lines_[next.x].cell != lines_[point.x].cell || lines_[next.z].cell != lines_[point.z].cell) {
        const std::uint32_t link = ground_->field.floors[point.floor].links[direction];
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

Outline::Corner OutlineTracer::crossing(const FinePoint& from, Direction direction) const {
    const FinePoint to = next_to(from, direction);
    const ErodedField& eroded = ground_->eroded;
    const Vec2 start = place_of(from);
    const Vec2 end = place_of(to);
    const Vec2 heading{step_x[direction], step_z[direction]};
    const double apart = glm::dot(end - start, heading);
    double distance = infinity;
    const GroundLine* nearest = nullptr;
    for (const std::uint32_t index : eroded.edges_near(to.floor != no_index ? to.floor : from.floor)) {
        const GroundLine& edge = eroded.edges[index];
        if (edge.distance_squared(end) > eroded.margin * eroded.margin) continue;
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
    return {.point = {round_to_int(place.x), round_to_int(place.y)}, .is_straight = is_straight, .inward = inward};
}

std::optional<Outline::Corner> OutlineTracer::tip_between(const Outline::Corner& first, const Outline::Corner& second,
                                                          FinePoint near) const {
    constexpr double least_turn = 0.05;
    constexpr double most_fine_points_away = 24;
    const Vec2 first_inward = first.inward;
    const Vec2 second_inward = second.inward;
    const double turning = turn(first_inward, second_inward);
    if (turning < least_turn) return std::nullopt;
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
    return Outline::Corner{.point = {round_to_int(tip.x), round_to_int(tip.y)},
                           .is_tip = true,
                           .is_straight = first.is_straight || second.is_straight,
                           .inward = (first_inward + second_inward) / alike};
}

bool OutlineTracer::is_level(std::uint32_t floor, Direction direction) const {
    const std::vector<Floor>& floors = ground_->field.floors;
    const std::uint32_t link = floors[floor].links[direction];
    return link == no_index || floors[link].height == floors[floor].height;
}

/// Moves along a seam from the centre of a cell with no edge near it to the next such.
bool OutlineTracer::skip_clear_cell(FinePoint& point, Direction direction) {
    if (!lines_[point.x].is_row || !lines_[point.z].is_row) return false;
    const ErodedField& eroded = ground_->eroded;
    const Direction onwards = turned(direction, 1);
    const std::uint32_t next = ground_->field.floors[point.floor].links[onwards];
    if (across(point, onwards) != BaseTile::wall || !eroded.keeps(next) || !eroded.edges_near(next).empty() ||
        !eroded.edges_near(point.floor).empty())
        return false;
    if (direction == minus_x) mark_traced(point, direction);
    const std::int32_t count = ground_->grid.fine_points;
    point = {point.z + step_z[onwards] * count, point.x + step_x[onwards] * count, next};
    return true;
}

inline std::uint32_t OutlineTracer::straight_edge_at(const FinePoint& point, const FinePoint& next) const {
    const ErodedField& eroded = ground_->eroded;
    const std::span<const std::uint32_t> near = eroded.edges_near(point.floor);
    if (near.size() != 1) return no_index;
    if (next.floor != point.floor && next.floor != no_index && !std::ranges::equal(eroded.edges_near(next.floor), near))
        return no_index;
    const GroundLine& edge = eroded.edges[near.front()];
    if (next.floor == no_index && edge.distance_squared(place_of(next)) > eroded.margin * eroded.margin)
        return no_index;
    return is_beside(edge, place_of(point), lines_[1].place) ? near.front() : no_index;
}

/// Moves along a straight wall into the next cell, if the wall passes through those two alone and nothing else is
/// there.
inline bool OutlineTracer::skip_straight_cell(FinePoint& point, Direction direction, std::uint32_t straight,
                                              std::uint32_t start_floor) {
    const ErodedField& eroded = ground_->eroded;
    const GroundLine& edge = eroded.edges[straight];
    if (std::abs(step_x[direction] != 0 ? edge.direction.y : edge.direction.x) < 0.8) return false;
    const Direction onwards = turned(direction, 1);
    const std::int32_t count = ground_->grid.fine_points;
    FinePoint to{point.z + step_z[onwards] * count, point.x + step_x[onwards] * count,
                 ground_->field.floors[point.floor].links[onwards]};
    const auto is_inside = [&, most = static_cast<std::uint32_t>(count_of(lines_) - 2 * count)](const FinePoint& at) {
        return static_cast<std::uint32_t>(at.x - count) < most && static_cast<std::uint32_t>(at.z - count) < most;
    };
    const auto is_plain = [&](std::uint32_t floor) {
        const CellRun& run = ground_->layers.runs[ground_->layers.run_of[floor]];
        return floor != start_floor && run.layers[0] == run.layers[1];
    };
    if (!is_inside(point) || !is_inside(to) || !eroded.keeps(to.floor) || !is_plain(point.floor) || !is_plain(to.floor))
        return false;

    const auto fits_here = [&](const FinePoint& at) {
        return edge.distance_squared(place_of(at)) > eroded.margin * eroded.margin;
    };
    const auto moved = [&](const FinePoint& at, int steps) {
        return FinePoint{at.z + step_z[direction] * steps, at.x + step_x[direction] * steps, at.floor};
    };
    const FinePoint level = to;
    while (!fits_here(to)) to = moved(to, -1);
    while (fits_here(moved(to, 1)) && is_inside(to)) to = moved(to, 1);
    if (lines_[to.x].cell != lines_[level.x].cell || lines_[to.z].cell != lines_[level.z].cell) return false;
    const FinePoint beyond = next_to(to, direction);
    if (straight_edge_at(to, beyond) != straight || fits(beyond)) return false;
    // A wall that runs along x must not cross a row on the way, and one that runs along z crosses one.
    if (step_z[direction] != 0 && to.z != point.z &&
        (std::min(to.z, point.z) - 1) / count != std::max(to.z, point.z) / count)
        return false;
    if (direction == minus_x) {
        const std::int32_t row = (point.z + count - 1) / count * count;
        const std::int32_t first = lines_[point.x].cell * count - count / 2;
        const std::uint32_t floor = lines_[row].cell == lines_[point.z].cell ? point.floor : to.floor;
        for (auto found = first_start_from({row, first}, minus_x);
             found != starts_.end() && found->point.floor == floor; ++found)
            found->is_traced |= found->point.z == row;
    }
    point = to;
    return true;
}

inline void OutlineTracer::skip_straight_cells(FinePoint& point, Direction direction, std::uint32_t straight,
                                               std::uint32_t start_floor) {
    while (skip_straight_cell(point, direction, straight, start_floor)) {
    }
}

inline bool OutlineTracer::may_be_start(const FinePoint& point, Direction direction) const {
    if (direction == minus_x) return lines_[point.z].is_row;
    return direction == minus_z && (point.x == 0 || point.x + 1 == std::ssize(lines_));
}

/// Walks from point to point with the wall on the right hand, and notes a corner wherever it cannot go on.
void OutlineTracer::trace_ring(const Start& start, Outline& outline) {
    RingWriter ring(outline);
    FinePoint point = start.point;
    Direction direction = start.direction;
    const auto add_tip_before = [&](const Outline::Corner& corner) {
        if (const Outline::Corner* last = ring.last_wall()) {
            if (const std::optional<Outline::Corner> tip = tip_between(*last, corner, point)) ring.add(*tip);
        }
    };
    // Of a straight wall with no other edge near it, only the two ends are noted.
    std::uint32_t last_straight = no_index;
    Start passed;
    const auto end_straight = [&] {
        if (passed.point.floor != no_index) ring.add(crossing(passed.point, passed.direction));
        passed.point.floor = last_straight = no_index;
    };
    do {
        if (const std::uint32_t beyond = across(point, direction); beyond != BaseTile::wall) {
            const Vec2 place = place_of(point);
            end_straight();
            ring.add({{static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)}, beyond});
            if (beyond == BaseTile::seam && skip_clear_cell(point, direction)) continue;
        } else if (const FinePoint next = next_to(point, direction); fits(next)) {
            point = next;
            direction = turned(direction, 3);
            continue;
        } else {
            const std::uint32_t straight = straight_edge_at(point, next);
            if (straight != no_index && straight == last_straight) {
                skip_straight_cells(point, direction, straight, start.point.floor);
                passed = {point, direction};
            } else {
                end_straight();
                const Outline::Corner corner = crossing(point, direction);
                add_tip_before(corner);
                ring.add(corner);
                last_straight = straight;
            }
            outline.is_level = outline.is_level && is_level(point.floor, direction);
        }
        if (may_be_start(point, direction)) mark_traced(point, direction);
        direction = turned(direction, 1);
    } while (point.x != start.point.x || point.z != start.point.z || direction != start.direction);
    end_straight();
    if (across(point, direction) == BaseTile::wall) add_tip_before(Outline::Corner(ring.corners().front()));
    ring.close();

    const double area = area_of(ring.corners());
    if (area >= 0 && area < ground_->grid.cell_area() && is_walled_in(ring.corners())) {
        outline.corners.resize(outline.first_corner.back());
    } else {
        outline.first_corner.push_back(count_of(outline.corners));
    }
}

}  // namespace navscope
