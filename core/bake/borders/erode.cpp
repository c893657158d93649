#include "core/bake/borders/erode.h"

#include <algorithm>
#include <cmath>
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
void drop_twists(const WalkableField& field, std::span<const std::uint32_t> loose, ErodedField& eroded) {
    const Floor* const floors = field.floors.data();
    std::uint8_t* const is_kept = eroded.is_kept.data();
    constexpr std::uint8_t twisted = 2;
    const auto follow = [=](std::uint32_t index, Direction direction) {
        const std::uint32_t link = index == no_index ? no_index : floors[index].links[direction];
        return link != no_index && is_kept[link] != 0 ? link : no_index;
    };
    bool any = false;
    for (const std::uint32_t index : loose) {
        if (is_kept[index] == 0) continue;
        const std::uint32_t east = follow(index, plus_x);
        const std::uint32_t south = follow(index, plus_z);
        const std::uint32_t by_east = follow(east, plus_z);
        const std::uint32_t by_south = follow(south, plus_x);
        if (by_east == by_south) continue;
        if ((east != no_index && south != no_index) || follow(by_east, minus_x) != no_index ||
            follow(by_south, minus_z) != no_index) {
            is_kept[index] = twisted;
            any = true;
        }
    }
    if (any) std::ranges::replace(eroded.is_kept, twisted, std::uint8_t{0});
}

}  // namespace

double same_ground_height(const BakeGrid& grid) {
    return std::max(0.6 * grid.agent_height, grid.step_height + 0.05 * grid.agent_height);
}

inline void Eroder::note(std::uint32_t floor, std::uint32_t edge, double squared) {
    last_edge_[floor] = edge;
    float& clearance = eroded_->clearance_squared[floor];
    std::uint32_t& nearest = nearest_edge_[floor];
    nearest = static_cast<float>(squared) < clearance ? edge : nearest;
    clearance = std::min(clearance, static_cast<float>(squared));
    if (clearance >= inner_) notes_.emplace_back(floor, edge);
}

inline void Eroder::seed_floors(std::uint32_t edge, std::uint32_t first, std::uint32_t end, double most) {
    const GroundLine line = eroded_->edges[edge];
    const Floor* const floors = field_->floors.data();
    const double middle = line.height_at(line.length / 2);
    const double most_apart = other_storey_ + std::abs(line.slope) * line.length / 2;
    for (std::uint32_t index = first; index < end; ++index) {
        const Floor& floor = floors[index];
        if (std::abs(floor.height - middle) > most_apart) continue;
        const double along = line.nearest(floor.place.units());
        const Vec2 offset = line.place(along) - floor.place.units();
        const double squared = glm::dot(offset, offset);
        if (squared > most) continue;
        const double above = floor.height - line.height_at(along);
        if (std::abs(above) >= sure_height_) {
            if (squared > seeded_cells * seeded_cells * grid_->cell * grid_->cell) {
                doubtful_.push_back(index);
                continue;
            }
            const TileFace& face = (*faces_)[floor.face];
            const double rise = face.facing == Facing::walkable ? glm::dot(face.gradient, offset) : 0;
            if (std::abs(above + rise) > same_ground_height(*grid_)) continue;
            waiting_.push_back(index);
        }
        note(index, edge, squared);
    }
}

void Eroder::seed(std::uint32_t edge) {
    const GroundLine line = eroded_->edges[edge];
    const double cell = grid_->cell;
    const double per_unit = 1 / cell;
    const double seeded = seeded_cells * seeded_cells * cell * cell;
    const double most = sure_height_ > 0 ? outer_ : seeded;
    const double reach = std::sqrt(most);
    const auto cells_between = [&](double from, double to, double more, std::int32_t corner, std::int32_t count) {
        return std::pair(std::max(round_to_int((std::min(from, to) - more - corner) * per_unit + 0.5), 0),
                         std::min(round_to_int((std::max(from, to) + more - corner) * per_unit - 0.5), count - 1));
    };
    const CellWindow window = field_->window;
    const Vec2 end = line.place(line.length);
    const double per_z = line.direction.y != 0 ? 1 / line.direction.y : 1e30;
    const auto [first_row, last_row] = cells_between(line.start.y, end.y, reach, corner_.z, window.depth);
    for (std::int32_t row = first_row; row <= last_row; ++row) {
        const double z = corner_.z + row * cell;
        const auto x_at = [&](double there) {
            return line.place(std::min(at_least_zero((there - line.start.y) * per_z), line.length)).x;
        };
        const double beyond =
            at_least_zero(std::max(std::min(line.start.y, end.y) - z, z - std::max(line.start.y, end.y)));
        const auto [first, last] =
            cells_between(x_at(z - reach), x_at(z + reach), std::sqrt(at_least_zero(most - beyond * beyond)), corner_.x,
                          window.width);
        const std::uint32_t* const first_floor = &field_->first_floor[static_cast<std::size_t>(row) * window.width];
        if (first <= last) seed_floors(edge, first_floor[first], first_floor[last + 1], most);
    }
}

inline void Eroder::carry(std::uint32_t edge, std::uint32_t to, Direction direction) {
    if (to == no_index || last_edge_[to] == edge) return;
    const GroundLine& line = eroded_->edges[edge];
    const Vec2 place = field_->floors[to].place.units();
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
            const std::uint32_t link = field_->floors[floor].links[direction];
            if (link != no_index && last_edge_[link] == edge) carry(edge, floor, turned(direction, 2));
        }
    }
    while (!waiting_.empty()) {
        const std::uint32_t floor = waiting_.back();
        waiting_.pop_back();
        for (const Direction direction : {minus_x, plus_z, plus_x, minus_z})
            carry(edge, field_->floors[floor].links[direction], direction);
    }
}

/// The mesh ends on the sides of the bounds, so each stands for an edge that is a margin beyond it.
void Eroder::add_bounds() {
    const CellWindow window = field_->window;
    const Vec2 origin = faces_->origin().units();
    const Vec2 low = grid_->bounds.low.point().units() - origin - grid_->margin;
    const Vec2 high = grid_->bounds.high.point().units() - origin + grid_->margin;
    const std::array<Vec2, 4> corners{low, Vec2{low.x, high.y}, high, Vec2{high.x, low.y}};
    const Vec2 size = Vec2{window.width - 1, window.depth - 1} * static_cast<double>(grid_->cell);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[next_in_ring(i, corners.size())];
        const GroundLine side = GroundLine::between({from.x, 0, from.y}, {to.x, 0, to.y});
        const auto inside_squared = [&](Vec2 place) {
            const double inside = std::max(turn(side.direction, place - side.start), 0.0);
            return inside * inside;
        };
        if (std::min(inside_squared(corner_.units()), inside_squared(corner_.units() + size)) > outer_) continue;
        eroded_->edges.push_back(side);
        for (std::uint32_t floor = 0; floor < field_->floor_count(); ++floor) {
            const double squared = inside_squared(field_->floors[floor].place.units());
            if (squared <= outer_) note(floor, count_of(eroded_->edges) - 1, squared);
        }
    }
}

/// Where a floor has no neighbour and no edge says why, the ground is taken to end halfway to the next cell. That
/// happens where it leaves the heights of the bounds.
void Eroder::close_open_links(const IrregularFloors& irregular) {
    const double cell = grid_->cell;
    const std::uint32_t known = count_of(eroded_->edges);
    const GridBox& reach = faces_->reach();
    const auto close = [&](std::uint32_t index, Direction direction) {
        if (index == no_index || eroded_->clearance_squared[index] <= 1.1 * cell * cell) return;
        const Floor& floor = field_->floors[index];
        const Vec2 next = floor.place.units() + Vec2{step_x[direction], step_z[direction]} * cell;
        if (next.x < reach.low.x || next.x > reach.high.x || next.y < reach.low.z || next.y > reach.high.z) return;
        eroded_->edges.push_back({(floor.place.units() + next) / 2.0, {1, 0}, 0, 1.0 * floor.height});
    };
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        for (const std::uint32_t index : irregular.loose) {
            if (field_->floors[index].links[direction] == no_index) close(index, direction);
        }
        for (const std::uint32_t index : irregular.unreached)
            close(field_->floors[index].links[direction], turned(direction, 2));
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
    std::erase_if(notes_, [&](const auto& entry) {
        const auto [floor, edge] = entry;
        if (eroded_->is_kept[floor] == 0) return true;
        const std::uint32_t nearest = nearest_edge_[floor];
        return edge != nearest &&
               is_outdone(eroded_->edges[edge], eroded_->edges[nearest], field_->floors[floor].place.units());
    });
    std::vector<ErodedField::Range>& ranges = eroded_->near_ranges;
    ranges.assign(field_->floor_count(), {});
    for (const auto& [floor, edge] : notes_) ++ranges[floor].count;
    eroded_->near.resize(notes_.size());
    std::uint32_t used = 0;
    for (const auto& [floor, edge] : notes_) {
        // A range is filled from its end, so its first is 0 only before it has any or once it is full.
        if (ranges[floor].first == 0) ranges[floor].first = used += ranges[floor].count;
        eroded_->near[--ranges[floor].first] = edge;
    }
}

void Eroder::erode(const WalkableField& field, const TileFaces& faces, const IrregularFloors& irregular,
                   const BakeGrid& grid, ErodedField& eroded) {
    field_ = &field;
    faces_ = &faces;
    grid_ = &grid;
    eroded_ = &eroded;
    corner_ = {field.window.x * grid.cell - faces.origin().x, field.window.z * grid.cell - faces.origin().z};
    const double slack = half_diagonal * grid.cell;
    inner_ = (grid.margin - slack) * (grid.margin - slack);
    outer_ = (grid.margin + slack) * (grid.margin + slack);
    // Another storey is the agent's height away, less what its ground may climb on the way.
    sure_height_ = std::min(grid.agent_height - grid.step_height -
                                (grid.margin + slack) * std::max(grid.steepest_gradient, steepest_stairs),
                            same_ground_height(grid));

    other_storey_ =
        same_ground_height(grid) + std::max(sure_height_, seeded_cells * grid.cell * grid.steepest_gradient);

    const std::uint32_t count = field.floor_count();
    eroded.margin = grid.margin;
    eroded.clearance_squared.assign(count, std::numeric_limits<float>::infinity());
    for (const std::uint32_t floor : irregular.unreached) eroded.clearance_squared[floor] = 0;
    last_edge_.assign(count, no_index);
    nearest_edge_.resize(count);
    notes_.clear();
    for (std::uint32_t edge = 0; edge < eroded.edges.size(); ++edge) spread(edge);
    close_open_links(irregular);
    add_bounds();

    eroded.is_kept.resize(count);
    std::ranges::transform(
        eroded.clearance_squared, eroded.is_kept.begin(),
        [least = static_cast<float>(inner_)](float squared) { return static_cast<std::uint8_t>(squared >= least); });
    drop_twists(field, irregular.loose, eroded);
    list_near_edges();
}

}  // namespace navscope
