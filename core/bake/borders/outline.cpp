#include "core/bake/borders/outline.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace navscope {
namespace {

/// Of the margin. An edge that is shorter is a facet of something round.
constexpr double shortest_straight = 0.35;

/// The sine of the least angle at which two walls make a corner of the ground.
constexpr double least_tip_turn = 0.05;
/// By `Direction`.
constexpr std::array<Vec2, 4> headings{Vec2{-1, 0}, Vec2{0, 1}, Vec2{1, 0}, Vec2{0, -1}};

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

void OutlineTracer::find_row_starts(const CellRun& run) {
    const std::int32_t tile_cells = ground_->grid.tile_cells;
    const std::uint8_t* const bordering = ground_->eroded.bordering.data();
    const std::span<const RunPiece> pieces = ground_->layers.pieces_of(run);
    if (run.first == 0) find_seam_starts(run, 0, run.first_floor);
    bool fitted = false;
    std::int32_t cell = run.first;
    for (const auto [first_floor, count] : pieces) {
        // Most of a run is clear.
        const std::uint32_t unclear = bordering[first_floor / slice_width] >> first_floor % slice_width | 1U << count;
        for (std::int32_t i = fitted ? std::countr_zero(unclear) : 0; i < count;) {
            fitted = find_cell_starts(run.row, cell + i, first_floor + i, fitted);
            ++i;
            i += fitted ? std::countr_zero(unclear >> i) : 0;
        }
        cell += count;
    }
    if (run.last == tile_cells)
        find_seam_starts(run, tile_cells * ground_->grid.fine_points,
                         pieces.back().first_floor + pieces.back().count - 1);
}

inline bool OutlineTracer::find_cell_starts(std::int32_t row, std::int32_t cell, std::uint32_t floor, bool fitted) {
    const std::int32_t count = ground_->grid.fine_points;
    const ErodedField& eroded = ground_->eroded;
    // Along the row, a cell's points are within half a cell of its centre.
    const double half = 0.5 * ground_->grid.cell + 1;
    const auto all_fit = static_cast<float>((eroded.margin + half) * (eroded.margin + half));
    const double none_fits = (eroded.margin - half) * (eroded.margin - half);
    const float clearance = eroded.clearance_squared[floor];
    if (clearance > all_fit ? fitted : clearance < none_fits && !fitted) return fitted;
    const std::int32_t first = cell * count - count / 2;
    const std::int32_t begin = std::max(first, 0);
    const std::int32_t end = std::min(first + count, ground_->grid.tile_cells * count + 1);
    const std::span<const std::uint32_t> near = eroded.edges_near(floor);
    const double z = lines_[row * count].place;
    const double least = eroded.margin * eroded.margin;
    if (near.size() == 1 && is_beside(eroded.edges[near[0]], {lines_[cell * count].place, z}, 2 * half)) {
        // One straight margin crosses the row at most once.
        const GroundLine& edge = eroded.edges[near[0]];
        const auto fits_at = [&](std::int32_t x) {
            const double aside = turn(edge.direction, Vec2{lines_[x].place, z} - edge.start);
            return aside * aside > least;
        };
        const bool first_fits = fits_at(begin);
        const bool last_fits = fits_at(end - 1);
        if (first_fits ? fitted : !last_fits) return last_fits;
        std::int32_t x = begin;
        while (!fits_at(x)) ++x;
        starts_.push_back({{row * count, x, floor}, minus_x});
        return last_fits;
    }
    for (std::int32_t x = begin; x < end; ++x) {
        double nearest = infinity;
        for (const std::uint32_t edge : near)
            nearest = std::min(nearest, eroded.edges[edge].distance_squared({lines_[x].place, z}));
        const bool fitted_before = std::exchange(fitted, nearest > least);
        if (static_cast<int>(fitted) > static_cast<int>(fitted_before))
            starts_.push_back({{row * count, x, floor}, minus_x});
    }
    return fitted;
}

void OutlineTracer::find_seam_starts(const CellRun& run, std::int32_t x, std::uint32_t floor) {
    if (ground_->eroded.edges_near(floor).empty() && ground_->eroded.keeps(ground_->field.link(floor, minus_z)) &&
        ground_->eroded.edges_near(ground_->field.link(floor, minus_z)).empty())
        return;
    const std::int32_t count = ground_->grid.fine_points;
    const std::int32_t row = run.row * count;
    for (std::int32_t z = row - count / 2; z < row - count / 2 + count; ++z) {
        if (z == row || run.layers[z < row ? 0 : 1] != layer_) continue;
        const FinePoint point{z, x, floor};
        if (fits(point) && !fits(next_to(point, minus_z))) starts_.push_back({point, minus_z});
    }
}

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
    return {.point = {static_cast<std::int32_t>(place.x + 0.5), static_cast<std::int32_t>(place.y + 0.5)},
            .is_straight = is_straight,
            .inward = inward};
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
    return Outline::Corner{.point = {round_to_int(tip.x), round_to_int(tip.y)},
                           .is_tip = true,
                           .is_straight = first.is_straight || second.is_straight,
                           .inward = (first_inward + second_inward) / alike};
}

bool OutlineTracer::is_level(std::uint32_t floor, Direction direction) const {
    const WalkableField& field = ground_->field;
    const std::uint32_t link = field.link(floor, direction);
    return link == no_index || field.heights[link] == field.heights[floor];
}

/// Moves along a seam from the centre of a cell with no edge near it to the last such in a row.
bool OutlineTracer::skip_clear_cells(FinePoint& point, Direction direction, std::uint32_t start_floor) {
    const ErodedField& eroded = ground_->eroded;
    if (!lines_[point.x].is_row || !lines_[point.z].is_row || !eroded.edges_near(point.floor).empty()) return false;
    const Direction onwards = turned(direction, 1);
    const std::int32_t count = ground_->grid.fine_points;
    const std::uint32_t* const links = ground_->field.links[onwards].data();
    const std::int32_t cell = lines_[step_x[onwards] != 0 ? point.x : point.z].cell;
    const std::uint32_t first_floor = point.floor;
    for (std::int32_t left = step_x[onwards] + step_z[onwards] > 0 ? ground_->grid.tile_cells - cell : cell; left > 0;
         --left) {
        const std::uint32_t next = links[point.floor];
        if (!eroded.keeps(next) || !eroded.edges_near(next).empty() ||
            (has_cuts_ && across(point, onwards) != BaseTile::wall))
            break;
        if (direction == minus_x) mark_traced(point, direction);
        point = {point.z + step_z[onwards] * count, point.x + step_x[onwards] * count, next};
        if (next == start_floor) break;
    }
    return point.floor != first_floor;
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

inline bool OutlineTracer::has_only(std::uint32_t floor, std::uint32_t edge) const {
    const ErodedField& eroded = ground_->eroded;
    if (!eroded.keeps(floor)) return false;
    const std::span<const std::uint32_t> near = eroded.edges_near(floor);
    if (near.size() != 1 || near.front() != edge) return false;
    if (!has_cuts_) return true;
    const CellRun& run = ground_->layers.runs[ground_->layers.run_of[floor]];
    return run.layers[0] == run.layers[1];
}

/// The one on the same side of the edge as the point.
OutlineTracer::StraightWall OutlineTracer::straight_wall(std::uint32_t edge, Vec2 point) const {
    const BakeGrid& grid = ground_->grid;
    const GroundLine& given = ground_->eroded.edges[edge];
    const GroundLine line = turn(given.direction, point - given.start) > 0 ? given : given.reversed();
    const Direction onwards = direction_of(line.direction);
    const int axis = step_x[onwards] != 0 ? 0 : 1;
    const Vec2 end = line.place(line.length) + line.left() * grid.margin;
    const double slope = line.direction[1 - axis] / line.direction[axis];
    // The points of the last cell stay clear of the margin's round end.
    const double sign = headings[onwards][axis];
    const double last_centre = end[axis] - sign * (0.5 * grid.cell + 2 * lines_[1].place + 2);
    const double in_cells = std::clamp(last_centre / grid.cell, -1.0, grid.tile_cells + 1.0);
    return {onwards, turned(onwards, 3), end[1 - axis] - slope * end[axis], slope,
            std::clamp(round_to_int(in_cells - sign * 0.5), 0, grid.tile_cells)};
}

/// Moves along a straight wall for as long as the cells that are within a fine point of it have its margin alone. It
/// goes through them in ranks, which lie across the wall's axis.
void OutlineTracer::skip_straight_cells(FinePoint& point, Direction& direction, std::uint32_t edge,
                                        std::uint32_t start_floor) {
    const BakeGrid& grid = ground_->grid;
    const WalkableField& field = ground_->field;
    const GroundLine& line = ground_->eroded.edges[edge];
    const StraightWall wall = straight_wall(edge, place_of(point));
    const bool is_along_x = step_x[wall.onwards] != 0;
    const std::int32_t sign = step_x[wall.onwards] + step_z[wall.onwards];
    const auto along_of = is_along_x ? &FinePoint::x : &FinePoint::z;
    const auto across_of = is_along_x ? &FinePoint::z : &FinePoint::x;
    const std::uint32_t* const links_on = field.links[wall.onwards].data();
    const std::uint32_t* const links_up = field.links[is_along_x ? plus_z : plus_x].data();
    const std::uint32_t* const links_down = field.links[is_along_x ? minus_z : minus_x].data();
    const auto is_blocked = [&](const FinePoint& at) {
        return line.distance_squared(place_of(at)) <= grid.margin * grid.margin;
    };
    // Only a wall with the ground towards +x has starts.
    const bool has_starts = turn(line.direction, place_of(point) - line.start) * line.direction.y > 0;
    const double middle = wall.start / grid.cell + 0.5;
    const double spread = 0.5 * std::abs(wall.slope) + (lines_[1].place + 3) / grid.cell;

    const std::int32_t first_rank = lines_[point.*along_of].cell;
    std::int32_t rank = first_rank;
    // The floor that the next rank is entered from, and the lowest of the last rank that was passed.
    std::uint32_t floor = point.floor;
    std::int32_t cell = lines_[point.*across_of].cell;
    std::uint32_t passed_floor = no_index;
    std::int32_t passed_cell = 0;
    const auto is_plain = [&] { return floor != start_floor && has_only(floor, edge); };
    for (; sign * (wall.last_cell - rank) >= 0 && rank > 0 && rank < grid.tile_cells; rank += sign) {
        const auto low = static_cast<std::int32_t>(middle + wall.slope * rank - spread);
        const auto high = static_cast<std::int32_t>(middle + wall.slope * rank + spread);
        if (low < 1 || high >= grid.tile_cells || !is_plain()) break;
        // It goes to the side of the rank that the wall comes from, and then through all its cells to the other.
        const bool rises = wall.slope * sign >= 0;
        const auto go_to = [&](std::int32_t target) {
            while (cell != target) {
                floor = (cell < target ? links_up : links_down)[floor];
                cell += cell < target ? 1 : -1;
                if (!is_plain()) return false;
            }
            return true;
        };
        if (!go_to(rises ? low : high)) break;
        const std::uint32_t entered = floor;
        if (!go_to(rises ? high : low)) break;
        passed_floor = rises ? entered : floor;
        passed_cell = low;
        std::uint32_t marked = passed_floor;
        for (std::int32_t i = low; has_starts && i <= high; ++i, marked = links_up[marked]) {
            for (Start& start : starts_in(marked)) {
                start.is_traced |= sign * (start.point.*along_of - point.*along_of) >= 0 &&
                                   is_blocked({start.point.z, start.point.x - 1});
            }
        }
        floor = links_on[floor];
    }

    FinePoint to{.floor = passed_floor};
    to.*along_of = (rank - sign) * grid.fine_points - grid.fine_points / 2 + (sign > 0 ? grid.fine_points - 1 : 0);
    if (rank == first_rank || sign * (to.*along_of - point.*along_of) < 2) return;
    const std::int32_t inwards = step_x[wall.inwards] + step_z[wall.inwards];
    const double exact = wall.start + wall.slope * lines_[to.*along_of].place;
    to.*across_of = round_to_int(exact * grid.fine_points / grid.cell) + inwards;
    while (is_blocked(to)) to.*across_of -= inwards;
    for (; passed_cell < lines_[to.*across_of].cell; ++passed_cell) to.floor = links_up[to.floor];
    point = to;
    direction = wall.inwards;
}

/// Walks from point to point with the wall on the right hand, and notes a corner wherever it cannot go on.
void OutlineTracer::trace_ring(const Start& start, Outline& outline) {
    const ErodedField& eroded = ground_->eroded;
    const GroundLine* const edges = eroded.edges.data();
    const double least = eroded.margin * eroded.margin;
    RingWriter ring(outline);
    FinePoint point = start.point;
    Direction direction = start.direction;
    const auto add_tip_before = [&](const Outline::Corner& corner) {
        const Outline::Corner* last = ring.last_wall();
        if (last == nullptr || turn(last->inward, corner.inward) < least_tip_turn) return;
        if (const std::optional<Outline::Corner> tip = tip_between(*last, corner, point)) ring.add(*tip);
    };
    // Of a straight wall with no other edge near it, only the two ends are noted.
    std::uint32_t last_straight = no_index;
    std::uint32_t skipped_to = no_index;
    Start passed;
    const auto end_straight = [&] {
        if (passed.point.floor != no_index) {
            const FinePoint beyond{passed.point.z + step_z[passed.direction],
                                   passed.point.x + step_x[passed.direction]};
            ring.add(crossing(place_of(passed.point), place_of(beyond), passed.direction, {&last_straight, 1}));
        }
        passed.point.floor = last_straight = no_index;
    };
    bool is_inside = is_inner(point);
    do {
        if (const std::uint32_t beyond = is_inside ? BaseTile::wall : across(point, direction);
            beyond != BaseTile::wall) {
            const Vec2 place = place_of(point);
            end_straight();
            ring.add({{static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)}, beyond});
            if (beyond == BaseTile::seam && skip_clear_cells(point, direction, start.point.floor)) continue;
        } else {
            const FinePoint next = next_to(point, direction);
            const Vec2 end = place_of(next);
            std::uint32_t* const blocking = blocking_.data();
            std::size_t count = 0;
            for (const std::uint32_t edge : eroded.edges_near(next.floor != no_index ? next.floor : point.floor)) {
                blocking[count] = edge;
                count += static_cast<std::size_t>(edges[edge].distance_squared(end) <= least);
            }
            if (count == 0 && next.floor != no_index) {
                if (next.floor != point.floor) is_inside = is_inner(next);
                point = next;
                direction = turned(direction, 3);
                continue;
            }
            const std::uint32_t straight = straight_edge_at(point, next);
            if (straight == no_index || straight != last_straight) {
                end_straight();
                const Outline::Corner corner = crossing(place_of(point), end, direction, {blocking, count});
                add_tip_before(corner);
                ring.add_wall(corner);
                last_straight = straight;
            } else {
                if (is_inside && point.floor != skipped_to) {
                    skip_straight_cells(point, direction, straight, start.point.floor);
                    skipped_to = point.floor;
                }
                passed = {point, direction};
            }
            outline.is_level = outline.is_level && is_level(point.floor, direction);
        }
        mark_traced(point, direction);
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
