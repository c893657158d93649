#include "core/bake/markup/paint_surfaces.h"

#include <algorithm>
#include <map>

#include "core/mesh/divide.h"

namespace navscope {
namespace {

/// The areas of one layer's cells and of those around them, and the lines between.
class AreaMap {
public:
    AreaMap(const TileGround& ground, std::uint32_t layer)
        : cell_(ground.grid.cell * grid_unit),
          width_(ground.layers.cells.width + 2 * boundary),
          areas_(std::size_t{1} * width_ * width_, unknown) {
        std::vector<std::pair<std::int32_t, std::uint32_t>> filled;
        for (const std::uint32_t id : ground.layers.runs_of(layer)) {
            const CellRun& run = ground.layers.runs[id];
            std::uint32_t floor = run.first_floor;
            for (std::int32_t x = run.first; x <= run.last; ++x, floor = ground.field.link(floor, plus_x)) {
                filled.emplace_back((run.row + boundary) * width_ + x + boundary, floor);
                areas_[filled.back().first] = ground.area_of(floor);
            }
        }
        // The mesh reaches up to a cell past the layer's own, diagonally too, and borders must reach past the mesh.
        for (const unsigned along_z : {0U, 1U}) {
            for (std::size_t i = 0, count = filled.size(); i < count; ++i) {
                const auto [place, floor] = filled[i];
                for (const Direction direction : {turned(minus_x, along_z), turned(plus_x, along_z)}) {
                    const std::int32_t next = place + step_x[direction] + step_z[direction] * width_;
                    const std::uint32_t link = ground.field.link(floor, direction);
                    if (areas_[next] != unknown) continue;
                    filled.emplace_back(next, link == no_index ? floor : link);
                    areas_[next] = ground.area_of(filled.back().second);
                }
            }
        }
        trace_borders();
    }

    [[nodiscard]] const std::vector<Divider>& dividers() const { return dividers_; }
    [[nodiscard]] AreaId at(Vec2 point) const {
        const AreaId area =
            areas_[(round_to_int(point.y / cell_) + boundary) * width_ + round_to_int(point.x / cell_) + boundary];
        return area == unknown ? 0 : area;
    }

private:
    static constexpr AreaId unknown = 255;
    static constexpr std::int32_t boundary = 2;

    /// The point at the low corner of a cell.
    [[nodiscard]] Vec2 corner(std::int32_t place) const {
        const std::int32_t row = place / width_;
        return (Vec2{place % width_, row} - (boundary + 0.5)) * cell_;
    }

    void trace_borders() {
        std::multimap<std::int32_t, std::int32_t> borders;
        const auto add = [&](std::int32_t place, std::int32_t beside, std::int32_t end) {
            if (areas_[place] == areas_[beside] || std::max(areas_[place], areas_[beside]) == unknown) return;
            borders.insert({{place, end}, {end, place}});
        };
        for (std::int32_t place = width_; place < width_ * (width_ - 1); ++place) {
            add(place, place - 1, place + width_);
            add(place, place - width_, place + 1);
        }
        std::vector<std::int32_t> junctions;
        for (const auto& [place, next] : borders) {
            if (borders.count(place) != 2) junctions.push_back(place);
        }
        const auto follow = [&](std::int32_t place) {
            std::vector<Vec2> chain{corner(place)};
            for (auto border = borders.find(place); border != borders.end(); border = borders.find(place)) {
                const std::int32_t before = std::exchange(place, border->second);
                borders.erase(border);
                borders.erase(std::find_if(borders.lower_bound(place), borders.end(),
                                           [&](const auto& back) { return back.second == before; }));
                chain.push_back(corner(place));
                if (std::ranges::binary_search(junctions, place)) break;
            }
            straighten(chain);
        };
        for (const std::int32_t junction : junctions) follow(junction);
        while (!borders.empty()) follow(borders.begin()->first);
    }

    /// Douglas and Peucker's method, with a cell's tolerance.
    void straighten(std::span<const Vec2> chain) {
        std::vector<std::size_t> pending{chain.size() - 1};
        for (std::size_t first = 0; !pending.empty() && chain.size() > 1;) {
            const std::size_t last = pending.back();
            std::size_t worst = last;
            double most = cell_ * cell_;
            for (std::size_t i = first + 1; i < last; ++i) {
                const double off = distance_squared(nearest_on_segment(chain[first], chain[last], chain[i]), chain[i]);
                if (off <= most) continue;
                most = off;
                worst = i;
            }
            if (worst != last) {
                pending.push_back(worst);
                continue;
            }
            dividers_.push_back({chain[first], chain[last]});
            first = last;
            pending.pop_back();
        }
    }

    double cell_;
    std::int32_t width_;
    std::vector<AreaId> areas_;
    std::vector<Divider> dividers_;
};

}  // namespace

BaseTile paint_surfaces(const BaseTile& tile, std::span<const std::uint32_t> layer_of, const TileGround& ground) {
    std::map<std::uint32_t, AreaMap> maps;
    for (const std::uint32_t layer : layer_of) maps.try_emplace(layer, ground, layer);
    return divide_tile(
        tile,
        [&](std::uint32_t polygon, std::vector<Divider>& dividers) {
            dividers = maps.at(layer_of[polygon]).dividers();
        },
        [&](std::uint32_t polygon, const Vec3& point) { return maps.at(layer_of[polygon]).at(plan(point)); });
}

}  // namespace navscope
