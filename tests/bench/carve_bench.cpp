#include "tests/bench/carve_bench.h"

#include <cstdio>

#include <fmt/format.h>

#include "core/carve/carver.h"
#include "tests/bench/timing.h"
#include "tests/peer/tile_cache.h"
#include "tests/support/search_accuracy.h"

namespace navscope {

void bench_carving(std::span<const BenchLevel> levels, int rounds) {
    constexpr int moves_at_a_place = 10;
    fmt::print(
        "Moving a 2 m box by 0.2 m, and every tenth time to another place: median processor time for a move\n\n");
    fmt::print("{:20}|{:>9} |{:>14}{:>7}\n", "level", "ours µs", "tile cache µs", "ratio");
    std::vector<double> ratios;
    for (const BenchLevel& level : levels) {
        const SearchWorkload places = random_workload(level.scene, 40);
        std::vector<Hull> holes;
        for (const PathQuery& place : places.queries) {
            for (int move = 0; move < moves_at_a_place; ++move) {
                holes.push_back(
                    hole_of({.centre = place.start + Vec3{0.16 * move, 1, 0.12 * move}, .size = Vec3{2}}, {}));
            }
        }
        Carver carver(places.mesh);
        PeerTileCache peer(RecastScene(level.scene), {}, {});
        const std::vector<std::function<void()>> moves{[&] {
                                                           for (const Hull& hole : holes) carver.carve({hole});
                                                       },
                                                       [&] {
                                                           for (const Hull& hole : holes) peer.move_box(hole.bounds());
                                                       }};
        const std::vector<double> times = interleaved_medians(moves, rounds);
        const double to_microseconds = 1000 / static_cast<double>(holes.size());
        fmt::print("{:20}|{:9.1f} |{:14.1f}{:7.2f}\n", level.name, times[0] * to_microseconds,
                   times[1] * to_microseconds, ratios.emplace_back(times[1] / times[0]));
        static_cast<void>(std::fflush(stdout));
    }
    fmt::print("{:31}|{:21.2f}\n", "geometric mean", geometric_mean(ratios));
}

}  // namespace navscope
