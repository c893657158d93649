#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "core/base/platform.h"
#include "core/io/export/changes.h"
#include "core/io/export/export_file.h"
#include "core/io/file.h"
#include "core/io/open.h"

namespace navscope {
namespace {

struct BakeFlags {
    LevelFlags level;
    std::optional<std::filesystem::path> out;
    ExportUnits out_units = ExportUnits::metres;
    bool out_without_obstacles = false;
    std::optional<std::filesystem::path> changes;
};

Result<std::filesystem::path> as_mesh_file(std::string_view text) {
    if (export_format_of(text) == nullptr)
        return fail(
            "a file with the extension .navmesh (navscope), .bin (Detour), .tres or .tscn (Godot), .prefab (Unity) or "
            ".obj");
    return path_of(text);
}

Result<ExportUnits> as_export_units(std::string_view text) {
    constexpr std::array<std::string_view, 2> names{"metres", "source"};
    return as_choice(text == "meters" ? names[0] : text, names).map([](int index) {
        return static_cast<ExportUnits>(index);
    });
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

Result<void> write_out(const BakeFlags& flags, const BakedLevel& level, const std::filesystem::path& file) {
    if (level.baked.mesh->polygon_count() == 0 && export_format_of(file)->holds_mesh) {
        fmt::print(stderr, "navscope: {} was not written, because the mesh is empty\n", file.string());
        return {};
    }
    const ExportRequest request{.agent_type = level.agent_type,
                                .mesh = flags.out_without_obstacles ? level.uncarved : level.baked.mesh,
                                .units = flags.out_units,
                                .left_handed = level.left_handed};
    return check_output(flags.level, level.project, "--out", file)
        .and_then([&] { return export_file(level.project, request, file); })
        .map([](const std::vector<std::string>& warnings) {
            for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", warning);
        });
}

Result<void> write_changes(const BakeFlags& flags, const Project& opened, const BakedLevel& level,
                           const std::filesystem::path& file) {
    return check_output(flags.level, level.project, "--changes", file)
        .and_then(
            [&] { return changes_since(opened, level.project, level.game_meshes.finished.get(), level.left_handed); })
        .and_then([&](const Changes& changes) { return write_bytes(file, changes.text()); });
}

Result<Answer> run_bake(const BakeFlags& flags) {
    const Result<Project> opened = open_project(flags.level.file);
    const Result<BakedLevel> level =
        opened.and_then([&](const Project& project) { return bake_level(flags.level, project); });
    if (!level) return tl::unexpected(level.error());
    Result<void> written = flags.out ? write_out(flags, *level, *flags.out) : Result<void>{};
    if (written && flags.changes) written = write_changes(flags, *opened, *level, *flags.changes);
    if (!written) return tl::unexpected(written.error());
    const bool empty = level->baked.mesh->polygon_count() == 0;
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
        .flags =
            with_level_flags({file_argument(flags->level),
                              {"--out", "FILE",
                               "Write the mesh: .navmesh (navscope), .bin (Detour), .tres or .tscn (Godot) or .obj; or "
                               "your links, volumes and blocks as a .prefab (Unity)",
                               into(flags->out, as_mesh_file)},
                              {"--out-units", "metres|source",
                               "Write --out in metres (default), or in the units and axes of the level's file",
                               into(flags->out_units, as_export_units)},
                              {"--out-without-obstacles", "", "Write --out without the holes that obstacles carve",
                               turn_on(flags->out_without_obstacles)},
                              {"--changes", "FILE",
                               "Write a list of what differs from the Unity scene, or from FILE, in the engine's words",
                               into(flags->changes, as_path)}},
                             flags->level),
        .run = [flags] { return run_bake(*flags); },
    };
}

}  // namespace navscope
