#pragma once

#include <algorithm>
#include <cstdint>
#include <thread>

#include <navscope/navscope.h>

#include "core/base/executor.h"
#include "core/carve/carver.h"
#include "core/project/finished_mesh.h"

// Between the installed header's types and the core's.
#include "core/search/prepared/prepared_mesh.h"

namespace navscope::api {

struct detail::MeshData {
    /// Its base is the mesh with no holes.
    Carver carver;
    std::vector<navscope::Area> areas;
    AgentType agent;
    /// May be null.
    std::shared_ptr<const PreparedMesh> prepared;

    [[nodiscard]] static const MeshData& of(const Mesh& mesh) { return *mesh.data_; }
    [[nodiscard]] static Mesh wrap(MeshData data) { return Mesh(std::make_shared<const MeshData>(std::move(data))); }

    [[nodiscard]] const NavMesh& mesh() const { return *carver.carved().mesh; }
    /// With these costs in place of its own. Fails for one that is out of range.
    [[nodiscard]] navscope::Result<AreaCosts> costs_with(const std::map<std::string, double>& others) const;
    [[nodiscard]] AreaCosts costs() const {
        AreaCosts own;
        for (std::size_t i = 0; i < areas.size(); ++i) {
            own.costs[i + 1] = areas[i].cost;
            if (areas[i].name == filtered_area_name) own.excluded = std::uint64_t{1} << (i + 1);
        }
        return own;
    }
};

using detail::MeshData;

/// The installed header presents any mesh that is off our lattice as one tile, so all of those are alike.
[[nodiscard]] inline bool are_tiled_alike(const NavMesh& first, const NavMesh& second) {
    return first.layout() == second.layout() || (first.layout().span == 0 && second.layout().span == 0);
}

class CallersExecutor final : public Executor {
public:
    explicit CallersExecutor(const ParallelFor& parallel) : parallel_(parallel) {}

    [[nodiscard]] std::size_t concurrency() const override {
        static const std::size_t processors = std::max(std::thread::hardware_concurrency(), 1U);
        return parallel_ ? processors : 1;
    }
    void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
        parallel_ ? parallel_(count, job) : SerialExecutor().run(count, job);
    }

private:
    const ParallelFor& parallel_;
};

[[nodiscard]] inline Vec3 to_core(const Point& point) {
    return {point.x, point.y, point.z};
}

[[nodiscard]] inline Point to_point(const Vec3& point) {
    return {point.x, point.y, point.z};
}

/// False too for what is not a number.
[[nodiscard]] inline bool is_in_range(const Point& point) {
    return is_in_world(to_core(point));
}

[[nodiscard]] inline bool is_up_to(double value, double most) {
    return value >= 0 && value <= most;
}

/// Nothing when a number is out of range.
[[nodiscard]] inline std::optional<navscope::Obstacle> to_core(const Obstacle& obstacle) {
    using Shape = navscope::Obstacle::Shape;
    const Vec3 size = to_core(obstacle.size);
    const auto fits = [](double side) { return side >= NamedObstacle::least_size && side <= NamedObstacle::most_size; };
    const bool has_size = fits(size.x) && fits(size.y) && (obstacle.cylinder || fits(size.z));
    if (!has_size || !is_in_range(obstacle.centre) || !std::isfinite(obstacle.yaw_degrees)) return std::nullopt;
    return navscope::Obstacle{.shape = obstacle.cylinder ? Shape::cylinder : Shape::box,
                              .centre = to_core(obstacle.centre),
                              .size = {size.x, size.y, obstacle.cylinder ? size.x : size.z},
                              .yaw_degrees = obstacle.yaw_degrees,
                              .radius = size.x / 2,
                              .height = size.y};
}

}  // namespace navscope::api
