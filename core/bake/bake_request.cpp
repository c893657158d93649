#include "core/bake/bake_request.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/grid.h"

namespace navscope {

bool BakeCoverage::includes(const Vec3& point) const {
    return volumes.empty() || std::ranges::any_of(volumes, [&](const Volume& volume) {
               const Vec3 offset = point - volume.centre;
               const Vec2 along = volume.direction;
               const Vec3 own{glm::dot(plan(offset), along), offset.y, glm::dot(plan(offset), Vec2{-along.y, along.x})};
               return glm::all(glm::lessThanEqual(glm::abs(own), volume.size / 2.0));
           });
}

Result<void> check_request(const BakeRequest& request) {
    const auto is_unknown = [](const Surface& surface) { return surface.area >= area_count; };
    for (const MarkedScene& marked : request.scenes) {
        if (std::ranges::any_of(marked.surfaces, is_unknown))
            return fail(fmt::format("there may be {} areas at most", area_count));
    }
    for (std::size_t i = 0; i < request.volumes.size(); ++i) {
        const AreaVolume& volume = request.volumes[i];
        const bool is_placed =
            std::ranges::all_of(volume.points, [](Vec2 point) { return is_in_world({point.x, 0, point.y}); });
        if (is_placed && volume.y_min <= volume.y_max && volume.area <= null_area) continue;
        return fail(
            fmt::format("volume {} needs y_min no higher than y_max, one of {} areas, and points within the limit of "
                        "{:g} m from the origin",
                        i + 1, area_count, world_limit));
    }
    for (std::size_t i = 0; i < request.links.size(); ++i) {
        const Link& link = request.links[i];
        if (is_in_world(link.from) && is_in_world(link.to) && link.width >= 0 && link.width <= world_limit &&
            link.cost >= 0 && link.cost < infinity && link.enter_cost >= 0 && link.enter_cost < infinity)
            continue;
        return fail(
            fmt::format("link {} needs a width and a cost that are not negative, and ends within the limit of {:g} m "
                        "from the origin",
                        i + 1, world_limit));
    }
    return check_settings(request.agent, request.settings);
}

}  // namespace navscope
