#include "core/bake/borders/erode.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace navscope {
namespace {

/// A little more than half a cell's diagonal, in cells.
constexpr double half_diagonal = 0.71;
/// An edge is given to the floors within this many cells by their heights, and to the others by way of links.
constexpr double seeded_cells = 1.5;
/// The rise of stairs for each unit of run. Steeper ones are ladders.
constexpr double steepest_stairs = 1.5;
/// The square of the least cosine between a link that an edge is carried along and the way straight out from the edge.
constexpr double least_outward_squared = 0.09;

/// Where ground winds around a single corner, as at the pole of a spiral stair, drops the floor on its low side.
void drop_twists(const WalkableField& field, ErodedField& eroded) {
    const auto follow = [&](std::uint32_t index, Direction direction) {
        const std::uint32_t link = index == no_index ? no_index : field.link(index, direction);
        return eroded.keeps(link) ? link : no_index;
    };
    std::vector<std::uint32_t> twisted;
    for (const std::uint32_t index : field.irregular()) {
        if (!eroded.keeps(index)) continue;
        const std::uint32_t east = follow(index, plus_x);
        const std::uint32_t south = follow(index, plus_z);
        const std::uint32_t by_east = follow(east, plus_z);
        const std::uint32_t by_south = follow(south, plus_x);
        if (by_east == by_south) continue;
        if ((east != no_index && south != no_index) || follow(by_east, minus_x) != no_index ||
            follow(by_south, minus_z) != no_index)
            twisted.push_back(index);
    }
    for (const std::uint32_t index : twisted)
        eroded.kept[index / slice_width] &= static_cast<std::uint8_t>(~(1U << index % slice_width));
}

}  // namespace

double same_ground_height(const BakeGrid& grid) {
    return std::max(0.6 * grid.agent_height, grid.step_height + 0.05 * grid.agent_height);
}

inline void Eroder::note(std::uint32_t floor, std::uint32_t edge, double squared) {
    marks_.last_edge[floor] = edge;
    float& clearance = eroded_->clearance_squared[floor];
    std::uint32_t& nearest = marks_.nearest_edge[floor];
    nearest = static_cast<float>(squared) < clearance ? edge : nearest;
    clearance = std::min(clearance, static_cast<float>(squared));
    if (clearance >= marks_.least_kept)
        marks_.notes.push_back({{floor / slice_width, {1U << floor % slice_width}}, edge});
}

inline void Eroder::seed_unsure(std::uint32_t edge, std::uint32_t floor) {
    const GroundLine& line = eroded_->edges[edge];
    const Vec2 place = field_->place(floor).units();
    const double along = line.nearest(place);
    const Vec2 offset = line.place(along) - place;
    const double squared = glm::dot(offset, offset);
    if (squared > seeded_cells * seeded_cells * grid_->cell * grid_->cell) return doubtful_.push_back(floor);
    const TileFace& face = (*faces_)[field_->faces[floor]];
    const double rise = face.facing == Facing::walkable ? glm::dot(face.gradient, offset) : 0;
    if (std::abs(field_->heights[floor] - line.height_at(along) + rise) > same_ground_height(*grid_)) return;
    waiting_.push_back(floor);
    note(floor, edge, squared);
}

void Eroder::seed(std::uint32_t edge) {
    unsure_.clear();
    mark_floors_near(eroded_->edges[edge], edge, reach_, *field_, eroded_->clearance_squared, marks_, unsure_);
    for (const auto& [slice, lanes] : unsure_) {
        for (const std::int32_t lane : lanes) seed_unsure(edge, slice * slice_width + lane);
    }
}

inline void Eroder::carry(std::uint32_t edge, std::uint32_t to, Direction direction) {
    if (to == no_index || marks_.last_edge[to] == edge) return;
    const GroundLine& line = eroded_->edges[edge];
    const Vec2 place = field_->place(to).units();
    const Vec2 away = place - line.place(line.nearest(place));
    const double squared = glm::dot(away, away);
    const double outward = away.x * step_x[direction] + away.y * step_z[direction];
    if (squared > outer_ || squared <= seeded_cells * seeded_cells * grid_->cell * grid_->cell ||
        outward * std::abs(outward) < least_outward_squared * squared)
        return;
    note(to, edge, squared);
    waiting_.push_back(to);
}

void Eroder::spread(std::uint32_t edge) {
    doubtful_.clear();
    seed(edge);
    for (const std::uint32_t floor : doubtful_) {
        for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
            const std::uint32_t link = field_->link(floor, direction);
            if (link != no_index && marks_.last_edge[link] == edge) carry(edge, floor, turned(direction, 2));
        }
    }
    while (!waiting_.empty()) {
        const std::uint32_t floor = waiting_.back();
        waiting_.pop_back();
        for (const Direction direction : {minus_x, plus_z, plus_x, minus_z})
            carry(edge, field_->link(floor, direction), direction);
    }
}

/// The mesh ends on the sides of the bounds, so each stands for an edge that is a margin beyond it.
void Eroder::add_bounds() {
    const CellWindow window = field_->layout.window;
    const Vec2 origin = faces_->origin().units();
    const Vec2 low = grid_->bounds.low.point().units() - origin - grid_->margin;
    const Vec2 high = grid_->bounds.high.point().units() - origin + grid_->margin;
    const std::array<Vec2, 4> corners{low, Vec2{low.x, high.y}, high, Vec2{high.x, low.y}};
    const Vec2 corner = field_->layout.corner.units();
    const Vec2 size = Vec2{window.width - 1, window.depth - 1} * static_cast<double>(grid_->cell);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[next_in_ring(i, corners.size())];
        const GroundLine side = GroundLine::between({from.x, 0, from.y}, {to.x, 0, to.y});
        const auto inside_squared = [&](Vec2 place) {
            const double inside = std::max(turn(side.direction, place - side.start), 0.0);
            return inside * inside;
        };
        if (std::min(inside_squared(corner), inside_squared(corner + size)) > outer_) continue;
        eroded_->edges.push_back(side);
        for (std::uint32_t floor = 0; floor < field_->index_count(); ++floor) {
            if (field_->heights[floor] == above_all) continue;
            const double squared = inside_squared(field_->place(floor).units());
            if (squared <= outer_) note(floor, count_of(eroded_->edges) - 1, squared);
        }
    }
}

/// Where a floor has no neighbour and no edge says why, the ground is taken to end halfway to the next cell. That
/// happens where it leaves the heights of the bounds.
void Eroder::close_open_links(std::span<const std::uint32_t> unreached) {
    const double cell = grid_->cell;
    const std::uint32_t known = count_of(eroded_->edges);
    const GridBox& reach = faces_->reach();
    const auto is_open = [&](std::uint32_t index) {
        return index != no_index && eroded_->clearance_squared[index] > 1.1 * cell * cell;
    };
    const auto close = [&](std::uint32_t index, Direction direction) {
        if (!is_open(index)) return;
        const Vec2 place = field_->place(index).units();
        const Vec2 next = place + Vec2{step_x[direction], step_z[direction]} * cell;
        if (next.x < reach.low.x || next.x > reach.high.x || next.y < reach.low.z || next.y > reach.high.z) return;
        eroded_->edges.push_back({(place + next) / 2.0, {1, 0}, 0, 1.0 * field_->heights[index]});
    };
    // Nearly all have an edge beside them.
    std::vector<std::uint32_t> open_floors;
    std::ranges::copy_if(field_->irregular(), std::back_inserter(open_floors), [&](std::uint32_t index) {
        const auto& [west, south, east, north] = field_->links;
        const std::uint32_t greatest =
            std::max(std::max(west[index], south[index]), std::max(east[index], north[index]));
        return (static_cast<int>(is_open(index)) & static_cast<int>(greatest == no_index)) != 0;
    });
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        for (const std::uint32_t index : open_floors) {
            if (field_->link(index, direction) == no_index) close(index, direction);
        }
        for (const std::uint32_t index : unreached) close(field_->link(index, direction), turned(direction, 2));
    }
    for (std::uint32_t edge = known; edge < eroded_->edges.size(); ++edge) spread(edge);
}

/// Whether the nearest edge to a cell's centre is the nearer of the two all over the cell, and a fine point beyond it.
/// The distance to an edge is a convex function, and nearly a plane.
bool Eroder::is_outdone(const GroundLine& edge, const GroundLine& nearest, Vec2 centre) const {
    const double half = grid_->cell * (0.5 + 1.0 / grid_->fine_points);
    const Vec2 from_edge = centre - edge.place(edge.nearest(centre));
    const double along = nearest.nearest(centre);
    const Vec2 from_nearest = centre - nearest.place(along);
    const double distance = glm::length(from_edge);
    const double least = glm::length(from_nearest);
    const bool is_straight = along > 1.42 * half && along < nearest.length - 1.42 * half;
    const Vec2 parting = glm::abs(from_edge / distance - from_nearest / least);
    return distance - least >= (parting.x + parting.y) * half + (is_straight ? -1e-6 : half * half / least);
}

void Eroder::list_near_edges() {
    near_.clear();
    eroded_->bordering.assign(field_->slice_count(), 0);
    for (const auto& [floors, edge] : marks_.notes) {
        for (const std::int32_t lane : LaneSet{floors.lanes.bits & eroded_->kept[floors.slice]}) {
            const std::uint32_t floor = floors.slice * slice_width + lane;
            const std::uint32_t nearest = marks_.nearest_edge[floor];
            if (edge != nearest &&
                is_outdone(eroded_->edges[edge], eroded_->edges[nearest], field_->place(floor).units()))
                continue;
            near_.emplace_back(floor, edge);
            eroded_->bordering[floors.slice] |= static_cast<std::uint8_t>(1U << lane);
        }
    }
    std::vector<ErodedField::Range>& ranges = eroded_->near_ranges;
    ranges.assign(field_->index_count(), {});
    for (const auto& [floor, edge] : near_) ++ranges[floor].count;
    eroded_->near.resize(near_.size());
    std::uint32_t used = 0;
    for (const auto& [floor, edge] : near_) {
        // A range is filled from its end, so its first is 0 only before it has any or once it is full.
        if (ranges[floor].first == 0) ranges[floor].first = used += ranges[floor].count;
        eroded_->near[--ranges[floor].first] = edge;
    }
}

void Eroder::erode(const WalkableField& field, const TileFaces& faces, std::span<const std::uint32_t> unreached,
                   const BakeGrid& grid, ErodedField& eroded) {
    field_ = &field;
    faces_ = &faces;
    grid_ = &grid;
    eroded_ = &eroded;
    const double slack = half_diagonal * grid.cell;
    const double seeded = seeded_cells * grid.cell;
    outer_ = (grid.margin + slack) * (grid.margin + slack);
    // Another storey is the agent's height away, less what its ground may climb on the way.
    const double sure_height = std::min(grid.agent_height - grid.step_height -
                                            (grid.margin + slack) * std::max(grid.steepest_gradient, steepest_stairs),
                                        same_ground_height(grid));
    reach_ = {.distance_squared = sure_height > 0 ? outer_ : seeded * seeded,
              .sure_height = sure_height,
              .other_storey = same_ground_height(grid) + std::max(sure_height, seeded * grid.steepest_gradient)};

    const std::uint32_t count = field.index_count();
    eroded.margin = grid.margin;
    eroded.clearance_squared.assign(count, std::numeric_limits<float>::infinity());
    for (const std::uint32_t floor : unreached) eroded.clearance_squared[floor] = 0;
    marks_.least_kept = static_cast<float>((grid.margin - slack) * (grid.margin - slack));
    marks_.last_edge.assign(count, no_index);
    marks_.nearest_edge.resize(count);
    marks_.notes.clear();
    for (std::uint32_t edge = 0; edge < eroded.edges.size(); ++edge) spread(edge);
    close_open_links(unreached);
    add_bounds();

    eroded.kept.resize(field.slice_count());
    find_floors_with_clearance(field, eroded.clearance_squared, marks_.least_kept, eroded.kept);
    drop_twists(field, eroded);
    list_near_edges();
}

}  // namespace navscope
