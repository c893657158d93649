#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "core/io/file.h"
#include "core/io/mesh_obj.h"

namespace navscope {
namespace {

struct BakeFlags {
    LevelFlags level;
    std::optional<std::filesystem::path> out;
};

Result<std::filesystem::path> as_mesh_file(std::string_view text) {
    if (!has_ending(text, ".obj")) return fail("a name that ends in .obj, the only format that this release writes");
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
        fmt::print(stderr, "navscope: {} is not written, as the mesh is empty\n", flags.out->string());
    if (flags.out && !empty) {
        const Result<void> saved = check_output(flags.level, level->project, "--out", *flags.out).and_then([&] {
            return write_mesh_obj(*level->baked.mesh, *flags.out);
        });
        if (!saved) return tl::unexpected(saved.error());
    }
    print_bake(*level, flags.level.json);
    return empty ? Answer::no : Answer::yes;
}

}  // namespace

Command bake_command() {
    const auto flags = std::make_shared<BakeFlags>();
    return {
        .name = "bake",
        .summary = "Bake a level's navigation mesh and report on it",
        .example = "navscope bake level.glb --radius 0.35 --out mesh.obj",
        .flags =
            with_level_flags({file_argument(flags->level),
                              {"--out", "FILE.obj", "Write the mesh to this file", into(flags->out, as_mesh_file)}},
                             flags->level),
        .run = [flags] { return run_bake(*flags); },
    };
}

}  // namespace navscope
