#include "core/bake/markup/paint_volumes.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/bake/ground/stretches.h"
#include "core/base/hash.h"
#include "core/mesh/divide.h"

namespace navscope {
namespace {

/// Ground that is level with a volume's top or bottom, to the rounding of its vertices, is within it.
constexpr double lid_allowance = 0.0011;

bool encloses(const AreaVolume& volume, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < volume.points.size(); ++i) {
        const Vec2 from = volume.points[i];
        const Vec2 to = volume.points[next_in_ring(i, volume.points.size())];
        if ((from.y > point.y) != (to.y > point.y) && (side(from, to, point) > 0) == (to.y > from.y)) inside = !inside;
    }
    return inside;
}

struct BoundedVolume {
    const AreaVolume* volume = nullptr;
    Box bounds;
};

/// Finds the sides of volumes that lie wholly inside later ones. They divide nothing, and where volumes lie deep their
/// crossings would be nearly all of the work.
class HiddenSides {
public:
    [[nodiscard]] bool is_hidden(const Divider& line, std::span<const BoundedVolume> later) {
        const Vec2 low = glm::min(line.from, line.to);
        const Vec2 high = glm::max(line.from, line.to);
        const Box bounds{{low.x, -infinity, low.y}, {high.x, infinity, high.y}};
        showing_.reset({0, 1});
        return std::ranges::any_of(later, [&](const BoundedVolume& cover) {
            if (cover.bounds.overlaps(bounds)) remove_inside(*cover.volume, line);
            return showing_.empty();
        });
    }

private:
    void remove_inside(const AreaVolume& volume, const Divider& line) {
        shares_ = {0, 1};
        for (std::size_t i = 0; i < volume.points.size(); ++i) {
            const Vec2 from = volume.points[i];
            const Vec2 to = volume.points[next_in_ring(i, volume.points.size())];
            const double before = side(from, to, line.from);
            const double after = side(from, to, line.to);
            if (before * after < 0) shares_.push_back(before / (before - after));
        }
        std::ranges::sort(shares_);
        for (std::size_t i = 1; i < shares_.size(); ++i) {
            if (encloses(volume, glm::mix(line.from, line.to, (shares_[i - 1] + shares_[i]) / 2)))
                showing_.remove({shares_[i - 1], shares_[i]});
        }
    }

    Stretches showing_;
    std::vector<double> shares_;
};

}  // namespace

bool holds(const AreaVolume& volume, const Vec3& point) {
    return point.y >= volume.y_min - lid_allowance && point.y <= volume.y_max + lid_allowance &&
           encloses(volume, plan(point));
}

std::uint64_t hash_of(const AreaVolume& volume) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    Hasher hasher;
    hasher.add(volume.area, bits(volume.y_min), bits(volume.y_max));
    for (const Vec2 point : volume.points) hasher.add(bits(point.x), bits(point.y));
    return hasher.value();
}

Box bounds_of(const AreaVolume& volume) {
    Box box;
    for (const Vec2 point : volume.points) {
        box.include(Vec3{point.x, volume.y_min - lid_allowance, point.y});
        box.include(Vec3{point.x, volume.y_max + lid_allowance, point.y});
    }
    return box;
}

BaseTile paint_volumes(const BaseTile& tile, std::span<const AreaVolume* const> volumes) {
    // No volume restores a hole, so holes count as the latest.
    std::vector<BoundedVolume> latest_first;
    for (const AreaVolume* volume : std::views::reverse(volumes)) latest_first.push_back({volume, bounds_of(*volume)});
    std::ranges::stable_partition(latest_first, [](const BoundedVolume& it) { return it.volume->area == null_area; });

    HiddenSides sides;
    const auto find_dividers = [&](std::uint32_t index, std::vector<Divider>& dividers) {
        const Box ground = tile.bounds_of(tile.polygons[index]);
        std::vector<BoundedVolume> covers;
        std::vector<std::vector<Divider>> by_volume;
        for (const auto& [volume, box] : latest_first) {
            if (!box.overlaps(ground)) continue;
            std::vector<Divider>& own = by_volume.emplace_back();
            add_prism_dividers(tile, index, volume->points, box.min.y, box.max.y, own);
            std::erase_if(own, [&](const Divider& line) { return sides.is_hidden(line, covers); });
            if (box.min.y <= ground.min.y && box.max.y >= ground.max.y) covers.push_back({volume, box});
        }
        for (const std::vector<Divider>& own : std::views::reverse(by_volume))
            dividers.insert(dividers.end(), own.begin(), own.end());
    };
    const auto find_area = [&](std::uint32_t index, const Vec3& point) {
        const auto holder = std::ranges::find_if(latest_first, [&](const BoundedVolume& it) {
            return it.bounds.overlaps({point, point}) && holds(*it.volume, point);
        });
        return holder != latest_first.end() ? holder->volume->area : tile.polygons[index].area;
    };
    return divide_tile(tile, find_dividers, find_area);
}

}  // namespace navscope
