#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/io/text/text.h"
#include "tests/bench/accuracy_bench.h"
#include "tests/bench/bake_bench.h"
#include "tests/bench/carve_bench.h"
#include "tests/bench/crowd_bench.h"
#include "tests/bench/growth_bench.h"
#include "tests/bench/large_bench.h"
#include "tests/bench/live_bench.h"
#include "tests/bench/recording_bench.h"
#include "tests/bench/search_bench.h"
#include "tests/bench/traffic_bench.h"
#include "tests/bench/unity_bench.h"
#include "tests/bench/why_bench.h"
#include "tests/support/generated_levels.h"
#include "tests/support/level_builder.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

struct Table {
    std::string_view name;
    void (*print)(std::span<const BenchLevel> levels, int rounds);
    /// It also gets a turned copy of each real level, so that nothing is fitted to walls along the axes.
    bool gets_turned_copies = false;
};

constexpr auto all_tables = std::to_array<Table>({
    {"bake", bench_bakes, true},
    {"accuracy", bench_accuracy},
    {"threads", bench_bake_threads},
    {"search", bench_searches, true},
    {"carve", bench_carving, true},
    {"crowd", bench_crowds, true},
    {"doors", bench_door_flow},
    {"crowd_seeds", bench_random_crowds},
    {"recording", bench_recordings},
    {"live", bench_live_bakes},
    {"why", bench_explanations},
    {"fixes", bench_fixes},
    {"unity", bench_unity},
    {"growth", bench_growth},
    {"large", bench_large_worlds},
});

/// They stand in for the real levels when those are absent.
struct OwnLevel {
    std::string_view name;
    Scene (*make)();
};

constexpr auto own_levels = std::to_array<OwnLevel>({
    {"sample", [] { return load_sample_level().value(); }},
    {"hills", generated_hills},
    {"tower", generated_tower},
    {"town", [] { return generated_city(3, 3); }},
});

std::string bench_usage() {
    std::string usage =
        "usage: navscope_bench [--rounds=N] [TABLE...] [LEVEL...]\n       navscope_bench "
        "--write-city=FILE.obj\ntables:";
    for (const Table& table : all_tables) usage += fmt::format(" {}", table.name);
    usage += "\nlevels:";
    for (const OwnLevel& level : own_levels) usage += fmt::format(" {}", level.name);
    for (const RealLevel& level : real_levels) usage += fmt::format(" {}", level.name);
    return usage;
}

BenchLevel bench_level_named(std::string_view name) {
    if (const auto* own = std::ranges::find(own_levels, name, &OwnLevel::name); own != own_levels.end())
        return {std::string(name), own->make()};
    const auto* real = std::ranges::find(real_levels, name, &RealLevel::name);
    if (real == real_levels.end()) throw std::runtime_error(bench_usage());
    Result<Scene> scene = load_real_level(*real);
    if (!scene) throw std::runtime_error(scene.error().message);
    return {std::string(name), std::move(*scene)};
}

BenchLevel turned_copy(BenchLevel level) {
    level.name += ", turned";
    for (Vec3& vertex : level.scene.vertices) vertex = Placement{33}.to_world(vertex);
    return level;
}

void run_benchmarks(const std::vector<std::string_view>& words) {
    constexpr std::string_view rounds_flag = "--rounds=";
    constexpr std::string_view city_flag = "--write-city=";
    if (words.size() == 1 && words[0].starts_with(city_flag)) {
        const Result<void> written = write_obj(large_city(), words[0].substr(city_flag.size()));
        if (!written) throw std::runtime_error(written.error().message);
        return;
    }
    int rounds = 5;
    std::vector<BenchLevel> levels;
    std::vector<Table> tables;
    for (const std::string_view word : words) {
        const double number =
            word.starts_with(rounds_flag) ? parse_number(word.substr(rounds_flag.size())).value_or(0) : 0;
        if (number >= 1 && number <= 1e6) {
            rounds = static_cast<int>(number);
        } else if (const auto* table = std::ranges::find(all_tables, word, &Table::name); table != all_tables.end()) {
            tables.push_back(*table);
        } else {
            levels.push_back(bench_level_named(word));
        }
    }
    const bool all_real_levels = levels.empty() && have_real_levels();
    if (all_real_levels) {
        for (const RealLevel& level : real_levels) levels.push_back(bench_level_named(level.name));
    }
    if (levels.empty()) {
        for (const OwnLevel& level : own_levels) levels.push_back(bench_level_named(level.name));
    }
    if (tables.empty()) tables.assign(all_tables.begin(), all_tables.end());
    const std::size_t as_given = levels.size();
    for (std::size_t level = 0; all_real_levels && level < as_given; ++level)
        levels.push_back(turned_copy(levels[level]));
    for (const Table& table : tables) {
        table.print(std::span(levels).first(table.gets_turned_copies ? levels.size() : as_given), rounds);
        fmt::print("\n");
    }
}

}  // namespace
}  // namespace navscope

int main(int argc, char** argv) {
    try {
        navscope::run_benchmarks({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
        return 2;
    }
}
