#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "core/diagnose/difference.h"
#include "core/io/navmesh/mesh_file.h"

namespace navscope {
namespace {

struct DiffFlags {
    /// Its file is the earlier one.
    LevelFlags level;
    std::filesystem::path later;
};

constexpr std::size_t most_patches_printed = 10;

Json json_of_links(const std::vector<Link>& links) {
    Json list = Json::array();
    for (const Link& link : links) list.push_back(json_of_ends(link));
    return list;
}

Json json_of_difference(const Difference& difference) {
    Json patches = Json::array();
    for (const Patch& patch : difference.patches)
        patches.push_back({{"change", name_of(patch.change)}, {"area", patch.area}, {"at", json_of(patch.at)}});
    Json routes = Json::array();
    for (const RouteChange& route : difference.routes) {
        routes.push_back({{"name", route.name},
                          {"change", name_of(route.change)},
                          {"message", route.message},
                          {"at", json_of(route.at)}});
    }
    return {{"same", difference.is_none()},
            {"gained", difference.gained},
            {"lost", difference.lost},
            {"repainted", difference.repainted},
            {"patches", patches},
            {"links_added", json_of_links(difference.links_added)},
            {"links_removed", json_of_links(difference.links_removed)},
            {"routes", routes}};
}

void print_difference(const Difference& difference) {
    fmt::print("{}\n", describe(difference));
    for (const RouteChange& route : difference.routes) fmt::print("  {}\n", route.message);
    const std::size_t printed = std::min(difference.patches.size(), most_patches_printed);
    for (const Patch& patch : std::span(difference.patches).first(printed))
        fmt::print("  {:.2f} m² {} at {}\n", patch.area,
                   patch.change == Patch::Change::repainted ? "changed to another area" : name_of(patch.change),
                   point_in_words(patch.at));
    if (difference.patches.size() > printed)
        fmt::print("  and {} smaller changes; use --json to list them all\n", difference.patches.size() - printed);
}

Result<Answer> run_diff(const DiffFlags& flags) {
    const auto open = [&](const std::filesystem::path& file) {
        LevelFlags level = flags.level;
        level.file = file;
        // A bare mesh has one agent type, whatever its name is in the other file.
        if (holds_finished_mesh(file)) level.agent_type.reset();
        return bake_level(level).map(context_of);
    };
    const Result<DiagnosisContext> before = open(flags.level.file);
    if (!before) return tl::unexpected(before.error());
    const Result<DiagnosisContext> after = open(flags.later);
    if (!after) return tl::unexpected(after.error());
    const Difference difference = difference_between(*before, *after, flags.level.snap);
    if (flags.level.json) {
        print_json(json_of_difference(difference));
    } else {
        print_difference(difference);
    }
    return difference.is_none() ? Answer::yes : Answer::no;
}

}  // namespace

Command diff_command() {
    const auto flags = std::make_shared<DiffFlags>();
    return {
        .name = "diff",
        .summary = "Compare two files: show the mesh that was gained or lost, and the routes that changed",
        .example = "navscope diff released.navmesh level.navscope.json",
        .flags = with_level_flags(
            {file_argument(flags->level),
             {"LATER", "", "The file to compare it with; the flags apply to both", into(flags->later, as_path), true}},
            flags->level),
        .run = [flags] { return run_diff(*flags); },
    };
}

}  // namespace navscope
