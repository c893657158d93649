#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {
namespace {

struct BakeFlags {
    LevelFlags level;
    std::optional<std::filesystem::path> out;
};

Result<std::filesystem::path> as_mesh_file(std::string_view text) {
    if (mesh_format_of(text) == nullptr)
        return fail("a file with the extension .navmesh (navscope), .bin (Detour), .tres (Godot) or .obj");
    return std::filesystem::path(text);
}

void print_bake(const BakedLevel& level, bool as_json) {
    const NavMesh& mesh = *level.baked.mesh;
    const std::string hash = fmt::format("{:016x}", mesh.hash());
    if (as_json) {
        print_json({{"polygons", mesh.polygon_count()},
                    {"area", mesh.area()},
                    {"islands", mesh.island_count()},
                    {"links", std::ranges::count_if(mesh.links(), &PlacedLink::usable)},
                    {"hash", hash},
                    {"bake_ms", level.baked.milliseconds},
                    {"findings", json_of(level.findings)}});
        return;
    }
    fmt::print("{}, {:.1f} m², {}; baked in {:.1f} ms; hash {}\n", counted(mesh.polygon_count(), "polygon"),
               mesh.area(), counted(mesh.island_count(), "island"), level.baked.milliseconds, hash);
    print_findings(stdout, level.findings);
}

Result<Answer> run_bake(const BakeFlags& flags) {
    const Result<BakedLevel> level = bake_level(flags.level);
    if (!level) return tl::unexpected(level.error());
    const bool empty = level->baked.mesh->polygon_count() == 0;
    if (flags.out && empty)
        fmt::print(stderr, "navscope: {} was not written, because the mesh is empty\n", flags.out->string());
    if (flags.out && !empty) {
        const auto saved = check_output(flags.level, level->project, "--out", *flags.out).and_then([&] {
            return write_mesh_file(finished_mesh_of(level->baked.mesh, level->project, level->request.agent),
                                   *flags.out);
        });
        if (!saved) return tl::unexpected(saved.error());
        for (const std::string& warning : *saved) fmt::print(stderr, "warning: {}\n", warning);
    }
    print_bake(*level, flags.level.json);
    return empty ? Answer::no : Answer::yes;
}

}  // namespace

Command bake_command() {
    const auto flags = std::make_shared<BakeFlags>();
    return {
        .name = "bake",
        .summary = "Bake a level's navigation mesh and print a summary",
        .example = "navscope bake level.glb --radius 0.35 --out level.navmesh",
        .flags = with_level_flags(
            {file_argument(flags->level),
             {"--out", "FILE", "Write the mesh: .navmesh (navscope), .bin (Detour), .tres (Godot) or .obj",
              into(flags->out, as_mesh_file)}},
            flags->level),
        .run = [flags] { return run_bake(*flags); },
    };
}

}  // namespace navscope
