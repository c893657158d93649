#include "core/bake/borders/outline.h"

#include <algorithm>

namespace navscope {
namespace {

/// How far the ground reaches from the centre of a kept floor towards one that is not kept, in grid units. It stays
/// clear of both centres, so that rings never touch.
std::int32_t reach_towards(const TileGround& ground, std::uint32_t kept, std::uint32_t other) {
    const double here = ground.eroded.clearance(kept);
    const double there = ground.eroded.clearance(other);
    const double margin = ground.grid.margin;
    // With clearance enough, the other floor is out of bounds or on a twist.
    const double share = there >= margin ? 0.5 : (here - margin) / (here - there);
    return std::clamp(static_cast<std::int32_t>(share * ground.grid.cell), 2, ground.grid.cell - 2);
}

/// Whether the ground ends in a right angle beyond this floor, which marching squares would cut off: the two floors
/// beside it and the one between those are all equally near a wall.
bool is_square_corner(const TileGround& ground, const Floor& floor, Direction first, Direction second) {
    const std::uint32_t a = floor.links[first];
    const std::uint32_t b = floor.links[second];
    if (a == no_index || b == no_index) return false;
    const std::uint32_t between = ground.field.floors[a].links[second];
    if (between == no_index || ground.eroded.keeps(between)) return false;
    const std::vector<std::uint32_t>& distance = ground.eroded.distance_squared;
    return distance[a] == distance[between] && distance[b] == distance[between];
}

/// Whether `middle` adds nothing to the ring.
bool is_on_the_way(const Outline::Corner& before, const Outline::Corner& middle, GridPoint after) {
    return before.across == middle.across && orientation(before.point, middle.point, after) == 0;
}

/// Collects a ring's corners, leaving out repeats and those on a straight stretch.
class RingWriter {
public:
    explicit RingWriter(Outline& outline) : outline_(outline), first_(outline.corners.size()) {}

    /// `across` is not a wall for a point at which the ground goes on, into another tile or layer.
    void add(GridPoint point, std::uint32_t across) {
        std::vector<Outline::Corner>& corners = outline_.corners;
        if (corners.size() == first_) {
            first_across_ = across;
        } else if (corners.back().point == point) {
            corners.pop_back();
        } else {
            if (across != BaseTile::wall) corners.back().across = across;
            if (corners.size() > first_ + 1 && is_on_the_way(corners.end()[-2], corners.back(), point)) {
                corners.pop_back();
            }
        }
        corners.push_back({point, across});
    }

    void close() {
        std::vector<Outline::Corner>& corners = outline_.corners;
        add(corners[first_].point, first_across_);
        corners.pop_back();
        if (is_on_the_way(corners.back(), corners[first_], corners[first_ + 1].point)) {
            corners[first_] = corners.back();
            corners.pop_back();
        }
        outline_.first_corner.push_back(count_of(corners));
    }

private:
    Outline& outline_;
    std::size_t first_;
    std::uint32_t first_across_ = BaseTile::wall;
};

}  // namespace

double Outline::area() const {
    std::int64_t doubled = 0;
    for (std::uint32_t index = 0; index < ring_count(); ++index) {
        const std::span<const Corner> points = ring(index);
        for (std::size_t i = 2; i < points.size(); ++i) {
            doubled += orientation(points[0].point, points[i - 1].point, points[i].point);
        }
    }
    return static_cast<double>(doubled) * (grid_unit * grid_unit / 2);
}

bool Outline::is_walled_in() const {
    return std::ranges::all_of(corners, [](const Corner& corner) { return corner.across == BaseTile::wall; });
}

void OutlineTracer::trace(const TileGround& ground, std::uint32_t layer, Outline& outline) {
    outline.corners.clear();
    outline.first_corner.assign(1, 0);
    outline.is_level = true;
    traced_.resize(ground.layers.runs.size());
    const std::span<const std::uint32_t> runs = ground.layers.runs_of(layer);
    for (const std::uint32_t run : runs) traced_[run] = 0;
    // Every ring passes the start of some run.
    for (const std::uint32_t run : runs) {
        if (traced_[run] == 0) trace_ring(ground, layer, run, outline);
    }
}

/// Walks from floor to floor with the edge on the right hand, and notes a point wherever it cannot go on.
void OutlineTracer::trace_ring(const TileGround& ground, std::uint32_t layer, std::uint32_t start, Outline& outline) {
    const Layers& layers = ground.layers;
    const std::int32_t cell = ground.grid.cell;
    const std::uint32_t first_floor = layers.runs[start].first_floor;
    RingWriter ring(outline);
    std::uint32_t index = first_floor;
    Direction direction = minus_x;
    std::int32_t x = layers.runs[start].first;
    std::int32_t z = layers.runs[start].row;
    // The last point, while that is where a wall was met from this same floor.
    const Floor* last_floor = nullptr;
    GridPoint last_point;
    do {
        const Floor& floor = ground.field.floors[index];
        const std::uint32_t run = layers.run_of[index];
        const std::int32_t next_x = x + step_x[direction];
        const std::int32_t next_z = z + step_z[direction];
        std::uint32_t across = BaseTile::wall;
        if (std::min(next_x, next_z) < 0 || std::max(next_x, next_z) > ground.grid.tile_cells) {
            across = BaseTile::seam;
        } else if (next_z != z && layers.runs[run].layers[next_z > z ? 1 : 0] != layer) {
            across = run;
        } else if (ground.eroded.keeps(floor.links[direction])) {
            index = floor.links[direction];
            x = next_x;
            z = next_z;
            direction = turned(direction, 3);
            last_floor = nullptr;
            continue;
        }

        const std::int32_t reach = across == BaseTile::wall ? reach_towards(ground, index, floor.links[direction]) : 0;
        if (reach > 0 && floor.links[direction] != no_index) {
            outline.is_level &= ground.field.floors[floor.links[direction]].height() == floor.height();
        }
        const GridPoint offset{step_x[direction] * reach, step_z[direction] * reach};
        if (reach > 0 && last_floor != nullptr && is_square_corner(ground, floor, turned(direction, 3), direction)) {
            ring.add({last_point.x + offset.x, last_point.z + offset.z}, BaseTile::wall);
        }
        last_point = {x * cell + offset.x, z * cell + offset.z};
        last_floor = reach > 0 ? &floor : nullptr;
        ring.add(last_point, across);
        if (direction == minus_x) traced_[run] = 1;
        direction = turned(direction, 1);
    } while (index != first_floor || direction != minus_x);

    if (last_floor != nullptr && x > 0 && is_square_corner(ground, *last_floor, minus_z, minus_x)) {
        ring.add({x * cell - reach_towards(ground, index, last_floor->links[minus_x]), last_point.z}, BaseTile::wall);
    }
    ring.close();
}

}  // namespace navscope
