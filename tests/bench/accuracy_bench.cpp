#include "tests/bench/accuracy_bench.h"

#include <array>
#include <cstdio>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "tests/peer/recast_bake.h"
#include "tests/support/bake_accuracy.h"
#include "tests/support/plain_bake.h"

namespace navscope {
namespace {

MeasuredPolygon measured_detour_polygon(const dtMeshTile& tile, int index) {
    const dtPoly& polygon = tile.polys[index];
    const dtPolyDetail& detail = tile.detailMeshes[index];
    const auto vertex = [&](std::size_t number) {
        const float* xyz = number < polygon.vertCount
                               ? &tile.verts[std::size_t{3} * polygon.verts[number]]
                               : &tile.detailVerts[3 * (detail.vertBase + number - polygon.vertCount)];
        return Vec3(xyz[0], xyz[1], xyz[2]);
    };
    MeasuredPolygon measured;
    for (std::size_t triangle = detail.triBase; triangle < detail.triBase + detail.triCount; ++triangle) {
        const unsigned char* numbers = &tile.detailTris[4 * triangle];
        measured.triangles.push_back({vertex(numbers[0]), vertex(numbers[1]), vertex(numbers[2])});
    }
    std::array<bool, DT_VERTS_PER_POLYGON> linked{};
    for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
        linked.at(tile.links[link].edge) = true;
    for (std::size_t edge = 0; edge < polygon.vertCount; ++edge) {
        if (!linked[edge]) measured.walls.push_back({plan(vertex(edge)), plan(vertex((edge + 1) % polygon.vertCount))});
    }
    return measured;
}

std::vector<MeasuredPolygon> measured_detour_polygons(const dtNavMesh& mesh) {
    std::vector<MeasuredPolygon> polygons;
    for (int slot = 0; slot < mesh.getMaxTiles(); ++slot) {
        const dtMeshTile& tile = *mesh.getTile(slot);
        for (int index = 0; tile.header != nullptr && index < tile.header->polyCount; ++index)
            polygons.push_back(measured_detour_polygon(tile, index));
    }
    return polygons;
}

/// Each figure for our mesh and then for Recast's.
using AccuracyRow = std::array<double, 10>;

void print_accuracy_row(std::string_view name, const AccuracyRow& row) {
    fmt::print("{:12}", name);
    for (std::size_t i = 0; i < row.size(); i += 2) fmt::print(" |{:7.1f}{:7.1f}", 100 * row[i], 100 * row[i + 1]);
    fmt::print("\n");
    static_cast<void>(std::fflush(stdout));
}

}  // namespace

void bench_accuracy(std::span<const BenchLevel> levels, int rounds) {
    const int samples = 400 * rounds;
    const AccuracySampling sampling{.ground_samples = samples, .border_samples = samples, .mesh_samples = samples};
    fmt::print(
        "Accuracy against the level's triangles: default agent, no islands removed, {} samples for each figure.\n"
        "The border is too near from 1 cm and too far from 2 cm. Mesh is unfit where the body lacks over 1 cm.\n\n",
        samples);
    fmt::print("{:12} |{:>14} |{:>14} |{:>14} |{:>14} |{:>14}\n{:12}", "", "area found %", "too near %", "too far %",
               "median cm", "unfit mesh %", "level");
    AccuracyRow mean{};
    for (std::size_t i = 0; i < mean.size(); i += 2) fmt::print(" |{:>7}{:>7}", "ours", "Recast");
    fmt::print("\n");
    for (const BenchLevel& level : levels) {
        const BakeRequest request = plain_request(level.scene, {}, {.min_region_area = 0});
        const BodyOracle oracle(request);
        SerialExecutor executor;
        const Baked baked = bake(request, executor).value();
        const RecastPointer<dtNavMesh> peer = recast_bake(RecastScene(level.scene), request.agent, request.settings);
        const BakeAccuracy ours = measure_accuracy(oracle, measured_polygons(*baked.unfiltered), sampling);
        const BakeAccuracy theirs = measure_accuracy(oracle, measured_detour_polygons(*peer), sampling);
        const AccuracyRow row{ours.found,     theirs.found,       ours.too_near,        theirs.too_near, ours.too_far,
                              theirs.too_far, ours.median_offset, theirs.median_offset, ours.unfit,      theirs.unfit};
        print_accuracy_row(level.name, row);
        for (std::size_t i = 0; i < row.size(); ++i) mean[i] += row[i] / static_cast<double>(levels.size());
    }
    print_accuracy_row("mean", mean);
}

}  // namespace navscope
