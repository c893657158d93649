#include "core/carve/carver.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <iterator>
#include <map>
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

std::shared_ptr<const TileShape> cut_tile(const NavMesh& base, std::uint32_t slot,
                                          std::span<const FittedHole* const> holes) {
    const TileShape& shape = *base.tiles()[slot]->shape;
    const BaseTile& tile = shape.base;
    if (holes.empty()) return base.tiles()[slot]->shape;
    const auto find_dividers = [&](std::uint32_t polygon, std::vector<Divider>& dividers) {
        for (const FittedHole* hole : holes) {
            const Box& ground = shape.boxes[polygon];
            if (!hole->bounds().overlaps(ground)) continue;
            for (const Hull& part : hole->parts_on({slot, polygon})) add_outline_dividers(part.outline, dividers);
            // Every part has the heights of the whole hole.
            for (const double height : {hole->bounds().min.y, hole->bounds().max.y}) {
                if (ground.min.y < height && height <= ground.max.y)
                    add_contour_dividers(tile, polygon, height, hole->bounds(), dividers);
            }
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
    return std::make_shared<const TileShape>(divide_tile(tile, find_dividers, find_area, is_near_a_hole));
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
    // By slot, for the tiles that change.
    std::map<std::uint32_t, std::vector<const FittedHole*>> holes_by_tile;
    Box changing;
    for (const Hull& hole : changed) {
        base_->for_each_polygon_in(changed_bounds.emplace_back(hole.bounds()), [&](PolygonId polygon) {
            if (holes_by_tile.try_emplace(polygon.tile).second)
                changing.include(base_->tile(polygon).shape->tree.bounds());
        });
    }

    // The base may have been carved itself, and its holes stay.
    const std::span<const CarvedHole> earlier = base_->barriers().holes();
    std::vector<CarvedHole> all;
    all.reserve(earlier.size() + holes.size());
    all.assign(earlier.begin(), earlier.end());
    std::deque<FittedHole> fitted;
    for (const Hull& hole : holes) {
        const CarvedHole& added = all.emplace_back(CarvedHole{hole, hole.bounds()});
        if (!changing.overlaps(added.bounds)) continue;
        const FittedHole* own = nullptr;
        base_->for_each_polygon_in(added.bounds, [&](PolygonId polygon) {
            const auto tile = holes_by_tile.find(polygon.tile);
            if (tile == holes_by_tile.end()) return;
            if (own == nullptr) own = &fitted.emplace_back(*base_, added);
            if (tile->second.empty() || tile->second.back() != own) tile->second.push_back(own);
        });
    }

    NavMesh::Shapes tiles;
    carved_.rebuilt_tiles.clear();
    for (const auto& [slot, its_holes] : holes_by_tile) {
        tiles.push_back(cut_tile(*base_, slot, its_holes));
        carved_.rebuilt_tiles.push_back(tiles.back()->base.key);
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
