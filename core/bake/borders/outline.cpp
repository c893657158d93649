#include "core/bake/borders/outline.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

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
    return {.edge = edge,
            .onwards = onwards,
            .across = axis == 0 ? plus_z : plus_x,
            .inwards = turned(onwards, 3),
            .has_starts = line.left().x > 0,
            .start = end[1 - axis] - slope * end[axis],
            .slope = slope,
            .last_cell = std::clamp(round_to_int(in_cells - sign * 0.5), 0, grid.tile_cells)};
}

inline bool OutlineTracer::move_across(RankCell& at, std::int32_t cell, const StraightWall& wall,
                                       std::uint32_t start_floor) const {
    while (at.floor != start_floor && has_only(at.floor, wall.edge)) {
        if (at.cell == cell) return true;
        const Direction way = turned(wall.across, at.cell < cell ? 0 : 2);
        at = {ground_->field.link(at.floor, way), at.cell < cell ? at.cell + 1 : at.cell - 1};
    }
    return false;
}

inline bool OutlineTracer::is_in_margin(const FinePoint& point, std::uint32_t edge) const {
    const ErodedField& eroded = ground_->eroded;
    return eroded.edges[edge].distance_squared(place_of(point)) <= eroded.margin * eroded.margin;
}

inline void OutlineTracer::mark_rank_traced(RankCell first, std::int32_t last_cell, const StraightWall& wall,
                                            const FinePoint& from) {
    for (; first.cell <= last_cell; first = {ground_->field.link(first.floor, wall.across), first.cell + 1}) {
        for (Start& start : starts_in(first.floor)) {
            const std::int32_t ahead =
                (start.point.x - from.x) * step_x[wall.onwards] + (start.point.z - from.z) * step_z[wall.onwards];
            start.is_traced |= ahead >= 0 && is_in_margin({start.point.z, start.point.x - 1}, wall.edge);
        }
    }
}

inline OutlineTracer::FinePoint OutlineTracer::last_to_fit(const StraightWall& wall, std::int32_t along,
                                                           RankCell first) const {
    const BakeGrid& grid = ground_->grid;
    const auto point_at = [&](std::int32_t aside) {
        return wall.across == plus_z ? FinePoint{aside, along, first.floor} : FinePoint{along, aside, first.floor};
    };
    const std::int32_t inwards = step_x[wall.inwards] + step_z[wall.inwards];
    const double exact = wall.start + wall.slope * lines_[along].place;
    std::int32_t aside = round_to_int(exact * grid.fine_points / grid.cell) + inwards;
    while (is_in_margin(point_at(aside), wall.edge)) aside -= inwards;
    for (; first.cell < lines_[aside].cell; ++first.cell) first.floor = ground_->field.link(first.floor, wall.across);
    return point_at(aside);
}

/// Moves along a straight wall for as long as the cells that are within a fine point of it have its margin alone. It
/// goes through them in ranks, which lie across the wall's axis.
void OutlineTracer::skip_straight_cells(FinePoint& point, Direction& direction, std::uint32_t edge,
                                        std::uint32_t start_floor) {
    const BakeGrid& grid = ground_->grid;
    const StraightWall wall = straight_wall(edge, place_of(point));
    const std::int32_t sign = step_x[wall.onwards] + step_z[wall.onwards];
    const auto [along, aside] = wall.across == plus_z ? std::pair(point.x, point.z) : std::pair(point.z, point.x);
    const double middle = wall.start / grid.cell + 0.5;
    const double spread = 0.5 * std::abs(wall.slope) + (lines_[1].place + 3) / grid.cell;
    const bool rises = wall.slope * sign >= 0;

    std::int32_t rank = lines_[along].cell;
    RankCell at{point.floor, lines_[aside].cell};
    // The first cell of the last rank that was passed.
    RankCell passed;
    for (; sign * (wall.last_cell - rank) >= 0 && rank > 0 && rank < grid.tile_cells; rank += sign) {
        const auto low = static_cast<std::int32_t>(middle + wall.slope * rank - spread);
        const auto high = static_cast<std::int32_t>(middle + wall.slope * rank + spread);
        // It goes to the side of the rank that the wall comes from, and then through all its cells to the other.
        if (low < 1 || high >= grid.tile_cells || !move_across(at, rises ? low : high, wall, start_floor)) break;
        const RankCell entered = at;
        if (!move_across(at, rises ? high : low, wall, start_floor)) break;
        passed = rises ? entered : at;
        if (wall.has_starts) mark_rank_traced(passed, high, wall, point);
        at.floor = ground_->field.link(at.floor, wall.onwards);
    }

    const std::int32_t end =
        (rank - sign) * grid.fine_points - grid.fine_points / 2 + (sign > 0 ? grid.fine_points - 1 : 0);
    if (passed.floor == no_index || sign * (end - along) < 2) return;
    point = last_to_fit(wall, end, passed);
    direction = wall.inwards;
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
