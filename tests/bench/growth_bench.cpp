#include "tests/bench/growth_bench.h"

#include <array>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_route.h"
#include "tests/bench/timing.h"
#include "tests/support/contexts.h"
#include "tests/support/level_builder.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

using Work = std::function<void()>;

int side_for(int count) {
    return static_cast<int>(std::ceil(std::sqrt(count)));
}

/// In a square of `count` places.
Vec2 place_of(int index, int count, double spacing) {
    return Vec2(index % side_for(count), index / side_for(count)) * spacing;
}

Vec3 on_floor(Vec2 place) {
    return {place.x, 0, place.y};
}

Work checking(const Project& project, const Scene& level) {
    return [=] {
        SerialExecutor executor;
        const DiagnosisContext context = context_of(project, level);
        CheckReport report = value_of(find_faults(context, 1, executor));
        static_cast<void>(find_fixes(context, 1, report.findings, executor));
    };
}

Work explaining(const Project& project, const Scene& level, const Vec3& from, const Vec3& to) {
    return [=] {
        SerialExecutor executor;
        static_cast<void>(explain_route(context_of(project, level), {from, to}, executor));
    };
}

Scene platforms(int count) {
    LevelBuilder level;
    for (int index = 0; index < count; ++index) level.floor(place_of(index, count, 5), place_of(index, count, 5) + 3.0);
    return level.scene;
}

Work checking_stale_rules(int count) {
    LevelBuilder level;
    Project project{.scenes = {SceneSource{}}};
    level.floor({0, 0}, {20, 20});
    for (int index = 0; index < count; ++index) {
        const Vec2 place = place_of(index, count, 20.0 / side_for(count));
        named(level, fmt::format("Prop_{}.001", index)).floor(place, place + 0.05, -5);
        project.rules.push_back({fmt::format("Prop_{}", index), Role::ignore});
    }
    return checking(project, level.scene);
}

/// The floor stays as large, so that ten times the volumes lie ten times as deep.
Work baking_volumes(int count) {
    LevelBuilder level;
    level.floor({0, 0}, {100, 100});
    Random random(1);
    for (int index = 0; index < count; ++index) {
        const Vec2 low{random.between(0, 95), random.between(0, 95)};
        level.volume(static_cast<AreaId>(1 + index % 3), low, low + Vec2{random.between(2, 5), random.between(2, 5)});
    }
    return [request = level.request()] {
        SerialExecutor executor;
        static_cast<void>(value_of(build_mesh(request, executor)));
    };
}

/// With a wall across the floor, so that there is something to explain.
std::pair<Project, Scene> obstacles(int count) {
    const double side = 4.0 * side_for(count);
    Project project{.scenes = {SceneSource{}}};
    for (int index = 0; index < count; ++index) {
        project.obstacles.push_back(
            {.id = static_cast<ItemId>(index + 1),
             .obstacle = {.centre = on_floor(place_of(index, count, 4) + 2.0) + Vec3{0, 0.5, 0}}});
    }
    return {project, LevelBuilder().floor({-4, -4}, {side, side}).box({-0.1, 0, -4}, {0.1, 1, side}).scene};
}

/// Takes 100 tiles of a world out and puts them back, one at a time.
Work streaming(int count) {
    const double side = side_for(count) * 64 / 6.0;
    return [whole = LevelBuilder().floor({0, 0}, {side, side}).baked()] {
        NavMesh mesh = *whole;
        for (std::size_t move = 0; move < 100; ++move) {
            const BaseTile& tile = whole->tiles()[move * whole->tiles().size() / 100]->base();
            mesh = mesh.with_tiles({{.key = tile.key}}).with_tiles({tile});
        }
    };
}

struct GrowthCase {
    std::string_view name;
    int smaller_count;
    Work (*make)(int count);
};

constexpr auto growth_cases = std::to_array<GrowthCase>({
    {"check, platforms", 1000, [](int count) { return checking({.scenes = {SceneSource{}}}, platforms(count)); }},
    {"explain, platforms", 1000,
     [](int count) {
         return explaining({.scenes = {SceneSource{}}}, platforms(count), {1, 0, 1},
                           on_floor(place_of(count - 1, count, 5) + 1.0));
     }},
    {"check, stale rules", 1000, checking_stale_rules},
    {"bake, overlapping volumes", 2000, baking_volumes},
    {"check, obstacles", 3000, [](int count) { return std::apply(checking, obstacles(count)); }},
    {"explain, obstacles", 3000,
     [](int count) {
         const auto [project, level] = obstacles(count);
         return explaining(project, level, {-2, 0, 0}, on_floor(place_of(count - 1, count, 4)));
     }},
    {"200 tiles streamed, of a world of", 1000, streaming},
});

}  // namespace

void bench_growth(std::span<const BenchLevel> /*levels*/, int /*rounds*/) {
    fmt::print(
        "Ten times the input: processor time on one thread, bakes included\n\n{:34}{:>7}{:>9} |{:>7}{:>9} |{:>7}\n",
        "work", "count", "ms", "count", "ms", "ratio");
    for (const auto& [name, count, make] : growth_cases) {
        const std::vector<double> times = interleaved_medians(std::array{make(count), make(10 * count)}, 1);
        fmt::print("{:34}{:7}{:9.0f} |{:7}{:9.0f} |{:7.1f}\n", name, count, times[0], 10 * count, times[1],
                   times[1] / times[0]);
        static_cast<void>(std::fflush(stdout));
    }
}

}  // namespace navscope
