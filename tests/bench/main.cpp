#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/io/text.h"
#include "tests/bench/bake_bench.h"
#include "tests/bench/carve_bench.h"
#include "tests/bench/crowd_bench.h"
#include "tests/bench/live_bench.h"
#include "tests/bench/search_bench.h"
#include "tests/bench/why_bench.h"
#include "tests/support/real_levels.h"

namespace navscope {
namespace {

struct Table {
    std::string_view name;
    void (*print)(std::span<const BenchLevel> levels, int rounds);
};

constexpr auto all_tables = std::to_array<Table>({
    {"bake", bench_bakes},
    {"search", bench_searches},
    {"carve", bench_carving},
    {"crowd", bench_crowds},
    {"live", bench_live_bakes},
    {"why", bench_explanations},
});

BenchLevel bench_level_named(std::string_view name) {
    const auto* real = std::ranges::find(real_levels, name, &RealLevel::name);
    if (real == real_levels.end() && name != "sample") {
        std::string usage = "usage: navscope_bench [--rounds=N] [TABLE...] [LEVEL...]\ntables:";
        for (const Table& table : all_tables) usage += fmt::format(" {}", table.name);
        usage += "\nlevels: sample";
        for (const RealLevel& level : real_levels) usage += fmt::format(" {}", level.name);
        throw std::runtime_error(usage);
    }
    Result<Scene> scene = name == "sample" ? load_sample_level() : load_real_level(*real);
    if (!scene) throw std::runtime_error(scene.error().message);
    return {name, std::move(*scene)};
}

void run_benchmarks(const std::vector<std::string_view>& words) {
    constexpr std::string_view rounds_flag = "--rounds=";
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
    if (levels.empty()) levels.push_back(bench_level_named("sample"));
    if (tables.empty()) tables.assign(all_tables.begin(), all_tables.end());
    for (const Table& table : tables) {
        table.print(levels, rounds);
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
