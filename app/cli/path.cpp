#include "core/search/path.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "core/io/queries_file.h"
#include "core/search/path_finder.h"

namespace navscope {
namespace {

struct PathFlags {
    LevelFlags level;
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    std::optional<std::filesystem::path> queries;
};

Result<std::vector<PathQuery>> queries_of(const PathFlags& flags) {
    if (flags.queries && !flags.from && !flags.to) return read_queries_file(*flags.queries);
    if (!flags.queries && flags.from && flags.to) return std::vector<PathQuery>{{*flags.from, *flags.to}};
    return fail("path needs either both --from X,Y,Z and --to X,Y,Z, or --queries FILE");
}

Answer answer_one(const NavMesh& mesh, const PathQuery& query, bool as_json) {
    PathFinder finder;
    const Path& path = finder.find(mesh, query);
    const std::vector<Vec3> surface = surface_line(mesh, path);
    const double length = length_of(surface);
    if (as_json) {
        print_json({{"status", name_of(path.status)},
                    {"reason", name_of(path.reason)},
                    {"message", describe(mesh, query, path)},
                    {"corners", json_of(path.corners)},
                    {"surface", json_of(surface)},
                    {"length", length},
                    {"plan_length", plan_length_of(path.corners)},
                    {"cost", length},  // All ground costs 1 a metre.
                    {"expanded", path.effort.expanded}});
    } else {
        fmt::print("{}: {}\n", name_of(path.status), describe(mesh, query, path));
        if (!path.corners.empty()) fmt::print("{:.2f} m through {}:\n", length, counted(path.corners.size(), "corner"));
        for (const Vec3& corner : path.corners) fmt::print("  {:.3f},{:.3f},{:.3f}\n", corner.x, corner.y, corner.z);
    }
    return path.status == PathStatus::complete ? Answer::yes : Answer::no;
}

Answer answer_many(const NavMesh& mesh, const std::vector<PathQuery>& queries, bool as_json) {
    using Clock = std::chrono::steady_clock;
    PathFinder finder;
    std::chrono::duration<double, std::micro> spent{0};
    std::size_t number = 0;
    std::size_t complete = 0;
    Json paths = Json::array();
    for (const PathQuery& query : queries) {
        const Clock::time_point began = Clock::now();
        const Path& path = finder.find(mesh, query);
        spent += Clock::now() - began;

        if (path.status == PathStatus::complete) ++complete;
        const double length = length_of(surface_line(mesh, path));
        if (as_json) {
            paths.push_back({{"status", name_of(path.status)},
                             {"reason", name_of(path.reason)},
                             {"corners", json_of(path.corners)},
                             {"length", length}});
        } else {
            fmt::print(
                "{}. {}: {}\n", ++number, name_of(path.status),
                path.status == PathStatus::complete ? fmt::format("{:.2f} m", length) : describe(mesh, query, path));
        }
    }
    const double mean = spent.count() / static_cast<double>(queries.size());
    if (as_json) {
        print_json({{"paths", paths}, {"query_us", mean}});
    } else {
        fmt::print("{} of {} complete; {:.1f} µs a query\n", complete, queries.size(), mean);
    }
    return complete == queries.size() ? Answer::yes : Answer::no;
}

Result<Answer> run_path(const PathFlags& flags) {
    Result<std::vector<PathQuery>> queries = queries_of(flags);
    if (!queries) return tl::unexpected(queries.error());
    for (PathQuery& query : *queries) query.snap = flags.level.snap;

    const Result<BakedLevel> level = bake_level(flags.level);
    if (!level) return tl::unexpected(level.error());
    print_findings(stderr, level->findings);
    const NavMesh& mesh = *level->baked.mesh;
    return flags.queries ? answer_many(mesh, *queries, flags.level.json)
                         : answer_one(mesh, queries->front(), flags.level.json);
}

}  // namespace

Command path_command() {
    const auto flags = std::make_shared<PathFlags>();
    return {
        .name = "path",
        .summary = "Find the path between two points, or one for each line of a file",
        .example = "navscope path level.obj --from 2,0,3 --to -18,0,3 --json",
        .flags = with_level_flags(
            {file_argument(flags->level),
             {"--from", "X,Y,Z", "The start", into(flags->from, as_point)},
             {"--to", "X,Y,Z", "The goal", into(flags->to, as_point)},
             {"--queries", "FILE", "Six numbers a line: a start, then a goal", into(flags->queries, as_path)}},
            flags->level),
        .run = [flags] { return run_path(*flags); },
    };
}

}  // namespace navscope
