#include "core/carve/carver.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/mesh/divide.h"

namespace navscope {
namespace {

bool comes_before(const Hull& first, const Hull& second) {
    const auto coordinates = [](Vec2 point) { return std::pair(point.x, point.y); };
    if (first.outline == second.outline)
        return std::tie(first.y_min, first.y_max) < std::tie(second.y_min, second.y_max);
    return std::ranges::lexicographical_compare(first.outline, second.outline, {}, coordinates, coordinates);
}

struct BoundedHole {
    const Hull* hull = nullptr;
    Box bounds;
};

bool touches(const TileShape& shape, const BoundedHole& hole) {
    return shape.tree.bounds().overlaps(hole.bounds) &&
           std::ranges::any_of(shape.boxes, [&](const Box& box) { return box.overlaps(hole.bounds); });
}

BaseTile cut_tile(const TileShape& shape, std::span<const BoundedHole> all_holes) {
    std::vector<BoundedHole> holes;
    std::ranges::copy_if(all_holes, std::back_inserter(holes),
                         [&](const BoundedHole& hole) { return touches(shape, hole); });
    const BaseTile& tile = shape.base;
    if (holes.empty()) return tile;
    const auto find_dividers = [&](std::uint32_t polygon, std::vector<Divider>& dividers) {
        for (const auto& [hull, bounds] : holes) {
            if (!bounds.overlaps(shape.boxes[polygon])) continue;
            add_prism_dividers(tile, polygon, hull->outline, hull->y_min, hull->y_max, dividers);
        }
    };
    const auto find_area = [&](std::uint32_t polygon, const Vec3& point) {
        const auto holds = [&](const BoundedHole& hole) { return hole.hull->contains(point); };
        return std::ranges::any_of(holes, holds) ? no_ground : tile.polygons[polygon].area;
    };
    const auto is_near_a_hole = [&](std::uint32_t polygon) {
        return std::ranges::any_of(holes,
                                   [&](const BoundedHole& hole) { return hole.bounds.overlaps(shape.boxes[polygon]); });
    };
    return divide_tile(tile, find_dividers, find_area, is_near_a_hole);
}

}  // namespace

Carver::Carver(std::shared_ptr<const NavMesh> base) : base_(std::move(base)), carved_{.mesh = base_} {}

const Carved& Carver::carve(std::vector<Hull> holes) {
    const auto began = std::chrono::steady_clock::now();
    std::ranges::sort(holes, comes_before);
    if (holes == carved_.holes) return carved_;

    std::vector<Hull> changed;
    std::ranges::set_symmetric_difference(holes, carved_.holes, std::back_inserter(changed), comes_before);
    std::vector<std::uint32_t> slots;
    for (const Hull& hole : changed) {
        base_->for_each_polygon_in(hole.bounds(), [&](PolygonId polygon) { slots.push_back(polygon.tile); });
    }
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());

    std::vector<BoundedHole> bounded;
    bounded.reserve(holes.size());
    for (const Hull& hole : holes) bounded.push_back({&hole, hole.bounds()});
    std::vector<BaseTile> tiles;
    carved_.rebuilt_tiles.clear();
    for (const std::uint32_t slot : slots) {
        tiles.push_back(cut_tile(*base_->tiles()[slot]->shape, bounded));
        carved_.rebuilt_tiles.push_back(tiles.back().key);
    }
    if (!tiles.empty()) carved_.mesh = std::make_shared<const NavMesh>(carved_.mesh->with_tiles(std::move(tiles)));
    carved_.holes = std::move(holes);
    carved_.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
    return carved_;
}

std::vector<Hull> holes_of(std::span<const Obstacle> obstacles, const AgentType& agent) {
    std::vector<Hull> holes;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.carve) holes.push_back(hole_of(obstacle, agent));
    }
    return holes;
}

}  // namespace navscope
