#include "core/carve/carver.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <tuple>
#include <utility>

#include "core/carve/fitted_hole.h"
#include "core/mesh/divide.h"

namespace navscope {
namespace {

bool comes_before(const Hull& first, const Hull& second) {
    const auto coordinates = [](Vec2 point) { return std::pair(point.x, point.y); };
    if (first.outline == second.outline)
        return std::tie(first.y_min, first.y_max, first.margin) < std::tie(second.y_min, second.y_max, second.margin);
    return std::ranges::lexicographical_compare(first.outline, second.outline, {}, coordinates, coordinates);
}

bool touches(const TileShape& shape, const Box& bounds) {
    return shape.tree.bounds().overlaps(bounds) &&
           std::ranges::any_of(shape.boxes, [&](const Box& box) { return box.overlaps(bounds); });
}

BaseTile cut_tile(const NavMesh& base, std::uint32_t slot, std::span<const FittedHole> all_holes) {
    const TileShape& shape = *base.tiles()[slot]->shape;
    std::vector<const FittedHole*> holes;
    for (const FittedHole& hole : all_holes) {
        if (touches(shape, hole.bounds())) holes.push_back(&hole);
    }
    const BaseTile& tile = shape.base;
    if (holes.empty()) return tile;
    const auto find_dividers = [&](std::uint32_t polygon, std::vector<Divider>& dividers) {
        for (const FittedHole* hole : holes) {
            if (!hole->bounds().overlaps(shape.boxes[polygon])) continue;
            const std::span<const Hull> parts = hole->parts_on({slot, polygon});
            add_prism_dividers(tile, polygon, parts[0].outline, parts[0].y_min, parts[0].y_max, dividers);
            // The other parts have the same heights.
            for (const Hull& part : parts.subspan(1))
                add_prism_dividers(tile, polygon, part.outline, -infinity, infinity, dividers);
        }
    };
    const auto find_area = [&](std::uint32_t polygon, const Vec3& point) {
        const auto holds = [&](const FittedHole* hole) {
            return std::ranges::any_of(hole->parts_on({slot, polygon}),
                                       [&](const Hull& part) { return part.contains(point); });
        };
        return std::ranges::any_of(holes, holds) ? null_area : tile.polygons[polygon].area;
    };
    const auto is_near_a_hole = [&](std::uint32_t polygon) {
        return std::ranges::any_of(
            holes, [&](const FittedHole* hole) { return hole->bounds().overlaps(shape.boxes[polygon]); });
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
    std::vector<Box> changed_bounds;
    std::vector<std::uint32_t> slots;
    for (const Hull& hole : changed) {
        base_->for_each_polygon_in(changed_bounds.emplace_back(hole.bounds()),
                                   [&](PolygonId polygon) { slots.push_back(polygon.tile); });
    }
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());

    // The base may have been carved itself, and its holes stay.
    const std::span<const CarvedHole> earlier = base_->barriers().holes();
    std::vector<CarvedHole> all;
    all.reserve(earlier.size() + holes.size());
    all.assign(earlier.begin(), earlier.end());
    std::vector<FittedHole> fitted;
    for (const Hull& hole : holes) {
        const CarvedHole& added = all.emplace_back(CarvedHole{hole, hole.bounds()});
        const auto is_under = [&](std::uint32_t slot) { return touches(*base_->tiles()[slot]->shape, added.bounds); };
        if (std::ranges::any_of(slots, is_under)) fitted.emplace_back(*base_, added);
    }
    std::vector<BaseTile> tiles;
    carved_.rebuilt_tiles.clear();
    for (const std::uint32_t slot : slots) {
        tiles.push_back(cut_tile(*base_, slot, fitted));
        carved_.rebuilt_tiles.push_back(tiles.back().key);
    }
    carved_.mesh =
        std::make_shared<const NavMesh>(carved_.mesh->with_holes(std::move(tiles), std::move(all), changed_bounds));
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
