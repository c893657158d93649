#include "tests/bench/unity_bench.h"

#include <array>
#include <filesystem>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "core/diagnose/engine/mesh_comparison.h"
#include "core/io/open.h"
#include "tests/bench/timing.h"
#include "tests/support/contexts.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/unity_scene_text.h"

namespace navscope {
namespace {

double area_not_in(const NavMesh& own, const NavMesh& other, double reach) {
    double area = 0;
    own.for_each_polygon([&](PolygonId polygon) {
        for (const PlanRing& ring : ground_not_in(own, polygon, other, reach, [](PolygonId, const PlanRing&) {}))
            area += ring_area(ring);
    });
    return area;
}

void print_agreement(const std::string& name, const DiagnosisContext& game) {
    SerialExecutor executor;
    const DiagnosisContext* preset = game.fresh(executor, nullptr);
    if (preset == nullptr) throw std::runtime_error(name + " cannot be baked");
    const NavMesh& theirs = *game.baked.mesh;
    const NavMesh& ours = *preset->baked.mesh;
    const double reach = game.agent().height / 2;
    fmt::print("{:28} {:8.1f} | {:9.1f} {:9.1f} | {:9.1f} {:9.1f} | {:7} {:7} | {:7} {:7}\n", name,
               100 * share_on_level(game), theirs.area(), ours.area(),
               100 - 100 * area_not_in(theirs, ours, reach) / theirs.area(),
               100 - 100 * area_not_in(ours, theirs, reach) / ours.area(), theirs.island_count(), ours.island_count(),
               theirs.polygon_count(), ours.polygon_count());
}

void bench_unity_preset() {
    if (real_unity_scenes().empty())
        return fmt::print("Skipped Unity's bakes, because {} is absent\n", real_unity_folder().string());
    fmt::print("Unity's bake and the preset's: % on the level | m² | % of each in the other | islands | polygons\n");
    for (const std::filesystem::path& file : real_unity_scenes()) {
        const Project opened = value_of(open_project(file));
        const LevelFiles files = value_of(load_files(opened));
        for (const NamedAgentType& type : opened.agent_types) {
            Project project = opened;
            project.agent_types = {type};
            if (const FinishedMesh* baked = finished_mesh_for(files, type))
                print_agreement(real_unity_project_of(file) + ", " + type.name,
                                context_of(project, files.scene, *baked));
        }
    }
}

/// Half of the objects are cubes in the scene, and the rest are in instances of a prefab of five.
std::filesystem::path write_large_unity_scene(UnityProjectFolder& project, int objects) {
    UnitySceneText prefab;
    const UnitySceneText::Id root = prefab.add_mesh({"Table"});
    for (int leg = 0; leg < 4; ++leg) prefab.add_mesh({.name = "Leg", .position = {leg, -1, 0}, .parent = root});
    project.write("Table.prefab", prefab.text());
    UnitySceneText scene;
    for (int i = 0; i < objects / 10; ++i) {
        const UnitySceneText::Id room = scene.add_mesh({"Room", {i % 100 * 10, 0, i / 100 * 10}});
        for (int wall = 0; wall < 4; ++wall) scene.add_mesh({.name = "Wall", .position = {wall, 1, 0}, .parent = room});
        scene.add_instance(UnityProjectFolder::guid_of("Table"), room, {{root + 1, "m_LocalPosition.z", "3"}});
    }
    return project.write(fmt::format("Level{}.unity", objects), scene.text());
}

}  // namespace

void bench_unity(std::span<const BenchLevel> /*levels*/, int rounds) {
    bench_unity_preset();
    UnityProjectFolder project;
    for (const int objects : {5'000, 50'000}) {
        const std::filesystem::path file = write_large_unity_scene(project, objects);
        std::size_t parts = 0;
        const std::array<std::function<void()>, 1> open{
            [&] { parts = value_of(load_files(value_of(open_project(file)))).scene.parts.size(); }};
        const double milliseconds = interleaved_medians(open, rounds)[0];
        fmt::print("A scene of {} objects and {} MB opens in {:.0f} ms\n", parts,
                   std::filesystem::file_size(file) / 1'000'000, milliseconds);
    }
}

}  // namespace navscope
