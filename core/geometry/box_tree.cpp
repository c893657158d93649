#include "core/geometry/box_tree.h"

namespace navscope {

BoxTree::BoxTree(std::span<const Box> boxes, std::uint32_t leaf_size) {
    items_.reserve(boxes.size());
    for (std::uint32_t item = 0; item < boxes.size(); ++item) {
        if (!boxes[item].empty()) items_.push_back(item);
    }
    if (items_.empty()) return;
    nodes_.reserve(items_.size());
    nodes_.push_back({{}, 0, static_cast<std::uint32_t>(items_.size())});
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const std::uint32_t first = nodes_[index].first;
        const std::uint32_t count = nodes_[index].count;
        const std::span<std::uint32_t> items = std::span(items_).subspan(first, count);
        Box centres;
        for (const std::uint32_t item : items) {
            nodes_[index].box.include(boxes[item]);
            centres.include(boxes[item].centre());
        }
        if (count <= leaf_size) continue;

        const Vec3 spread = centres.size();
        int axis = spread.x >= spread.z ? 0 : 2;
        if (spread.y > spread[axis]) axis = 1;
        const std::uint32_t half = count / 2;
        std::ranges::nth_element(items, items.begin() + half, {}, [&](std::uint32_t item) {
            return std::pair(boxes[item].min[axis] + boxes[item].max[axis], item);
        });
        nodes_[index].first = static_cast<std::uint32_t>(nodes_.size());
        nodes_[index].count = 0;
        nodes_.push_back({{}, first, half});
        nodes_.push_back({{}, first + half, count - half});
    }
}

double entry_distance(const Ray& ray, const Box& box) {
    double enter = 0;
    double leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double origin = ray.origin[axis];
        if (ray.direction[axis] == 0) {
            if (origin < box.min[axis] || origin > box.max[axis]) return infinity;
            continue;
        }
        const double to_min = (box.min[axis] - origin) / ray.direction[axis];
        const double to_max = (box.max[axis] - origin) / ray.direction[axis];
        enter = std::max(enter, std::min(to_min, to_max));
        leave = std::min(leave, std::max(to_min, to_max));
    }
    // A flat box is entered and left at once, and rounding must not turn that into a miss.
    return enter <= leave * (1 + 1e-12) && !box.empty() ? enter : infinity;
}

}  // namespace navscope
