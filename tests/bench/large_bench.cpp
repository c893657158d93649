#include "tests/bench/large_bench.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include <fmt/format.h>

#include "core/search/path_finder.h"
#include "tests/bench/peak_memory.h"
#include "tests/bench/timing.h"
#include "tests/peer/recast_bake.h"
#include "tests/support/generated_levels.h"
#include "tests/support/level_builder.h"
#include "tests/support/plain_bake.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

constexpr int blocks_a_kilometre = 20;

void print_open_ground(int rounds) {
    const bool real = have_real_levels();
    const Scene open = real ? load_real_level({"truck_town", "truck_town/town_model.gltf"}).value()
                            : LevelBuilder().floor(Vec2{-1000}, Vec2{1000}).scene;
    const RecastScene yardstick(
        real ? load_real_level(*std::ranges::find(real_levels, "pandora", &RealLevel::name)).value()
             : generated_tower());
    SerialExecutor executor;
    double area = 0;
    const std::vector<std::function<void()>> bakes{
        [&] { area = bake(open, {}, {}, executor).value().mesh->area(); },
        [&] { recast_bake(yardstick, {}, {}).reset(); },
    };
    const std::vector<double> times = interleaved_medians(bakes, rounds);
    fmt::print("{}, {:.1f} km², bakes in {:.0f} ms: {:.1f} times Recast's {:.0f} ms for {}\n\n",
               real ? "truck_town" : "A plane", area / 1e6, times[0], times[0] / times[1], times[1],
               real ? "pandora" : "the tower");
}

struct CityBake {
    std::shared_ptr<const NavMesh> mesh;
    double milliseconds = 0;
    /// The most that the process grew by, the scene included.
    double megabytes = 0;
};

CityBake print_city_row(int columns, int rows, int rounds) {
    const PeakMemory memory;
    const Scene scene = generated_city(columns, rows);
    SerialExecutor executor;
    CityBake city;
    const std::vector<std::function<void()>> bakes{[&] {
        city.mesh.reset();
        city.mesh = bake(scene, {}, {}, executor).value().mesh;
        if (city.megabytes == 0) city.megabytes = memory.megabytes();
    }};
    city.milliseconds = interleaved_medians(bakes, rounds)[0];
    fmt::print("{:8.1f}{:11}{:10}{:9.0f}{:9.0f}\n", columns * rows * city_block * city_block / 1e6,
               scene.triangles.size(), city.mesh->polygon_count(), city.milliseconds, city.megabytes);
    static_cast<void>(std::fflush(stdout));
    return city;
}

void print_queries(const NavMesh& mesh, std::string_view kind, const std::vector<PathQuery>& queries) {
    PathFinder finder;
    std::size_t complete = 0;
    std::size_t partial = 0;
    double expanded = 0;
    const std::vector<std::function<void()>> work{[&] {
        for (const PathQuery& query : queries) {
            const Path& path = finder.find(mesh, query);
            complete += path.status == PathStatus::complete ? 1 : 0;
            partial += path.status == PathStatus::partial ? 1 : 0;
            expanded += static_cast<double>(path.effort.expanded);
        }
    }};
    const double milliseconds = interleaved_medians(work, 1)[0];
    const auto count = static_cast<double>(queries.size());
    fmt::print("{:28}{:9}{:9}{:10.0f}{:9.3f}\n", kind, complete, partial, expanded / count, milliseconds / count);
}

void print_city_queries(const NavMesh& mesh) {
    constexpr int count = 100;
    std::vector<Vec3> roofs;
    mesh.for_each_polygon([&](PolygonId id) {
        if (mesh.bounds(id).min.y > 9 && mesh.island(id) != 0) roofs.push_back(mesh.centre(id));
    });
    Random random(1);
    const auto crossroads = [&](int column) {
        return Vec3{column, 0, 1 + random.below(blocks_a_kilometre - 1)} * city_block;
    };
    std::vector<PathQuery> across;
    std::vector<PathQuery> to_far_roof;
    std::vector<PathQuery> to_near_roof;
    for (int query = 0; query < count; ++query) {
        across.push_back({crossroads(1), crossroads(blocks_a_kilometre - 1)});
        const Vec3 roof = roofs[random.below(static_cast<int>(roofs.size()))];
        to_far_roof.push_back({crossroads(1), roof});
        const Vec2 nearest =
            glm::clamp(glm::round(plan(roof) / city_block), 1.0, blocks_a_kilometre - 1.0) * city_block;
        to_near_roof.push_back({{nearest.x, 0, nearest.y}, roof});
    }
    fmt::print("\n{:28}{:>9}{:>9}{:>10}{:>9}\n", fmt::format("{} paths each", count), "complete", "partial", "expanded",
               "ms");
    print_queries(mesh, "across the city", across);
    print_queries(mesh, "to any roof, out of reach", to_far_roof);
    print_queries(mesh, "to a roof nearby", to_near_roof);
}

void print_cancelling() {
    using Clock = std::chrono::steady_clock;
    const Scene scene = large_city();
    SerialExecutor executor;
    Progress progress;
    auto baking = std::async(std::launch::async, [&] { return bake(scene, {}, {}, executor, &progress).has_value(); });
    while (progress.done * 10 <= progress.total &&
           baking.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    const auto asked = Clock::now();
    progress.cancelled = true;
    const bool finished = baking.get();
    fmt::print("\nCancelled a tenth of the way through, the bake {} after {:.0f} ms\n", finished ? "ended" : "stopped",
               std::chrono::duration<double, std::milli>(Clock::now() - asked).count());
}

}  // namespace

Scene large_city() {
    return generated_city(blocks_a_kilometre, blocks_a_kilometre);
}

void bench_large_worlds(std::span<const BenchLevel> /*levels*/, int rounds) {
    rounds = std::min(rounds, 3);
    fmt::print("Large worlds on one thread: median processor time of {} rounds\n\n", rounds);
    print_open_ground(rounds);
    fmt::print("{:>8}{:>11}{:>10}{:>9}{:>9}\n", "city km²", "triangles", "polygons", "ms", "peak MB");
    const CityBake tenth = print_city_row(5, 8, rounds);
    const CityBake whole = print_city_row(blocks_a_kilometre, blocks_a_kilometre, rounds);
    fmt::print("{:29}{:9.1f}{:9.1f}\n", "ten times the area costs", whole.milliseconds / tenth.milliseconds,
               whole.megabytes / tenth.megabytes);
    print_city_queries(*whole.mesh);
    print_cancelling();
}

}  // namespace navscope
