#include "core/search/path.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "app/cli/search_flags.h"
#include "app/cli/trace_file.h"
#include "app/jobs/thread_pool.h"
#include "core/backend/backend.h"
#include "core/io/text/queries_file.h"
#include "core/search/carve_cells.h"
#include "core/search/prepared/prepared_mesh.h"
#include "core/search/query_filter.h"

namespace navscope {
namespace {

using Clock = std::chrono::steady_clock;

struct PathFlags {
    LevelFlags level;
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    std::optional<std::filesystem::path> queries;
    std::optional<std::filesystem::path> trace;
    SearchOptions search;
    bool prepare = false;
};

Result<std::vector<QueryEnds>> queries_of(const PathFlags& flags) {
    if (flags.queries && flags.trace)
        return fail("--trace records one path; give --from and --to in place of --queries");
    if (flags.queries && !flags.from && !flags.to) return read_queries_file(*flags.queries);
    if (!flags.queries && flags.from && flags.to) return std::vector<QueryEnds>{{*flags.from, *flags.to}};
    return fail("path needs either both --from X,Y,Z and --to X,Y,Z, or --queries FILE");
}

Answer answer_one(const NavMesh& mesh, const PathQuery& query, const Path& path, bool as_json, const Json& more) {
    const std::vector<Vec3> surface = surface_line(mesh, path);
    const double length = length_of(surface);
    if (as_json) {
        Json links = Json::array();
        for (const TakenLink& taken : path.links) links.push_back({{"link", taken.link}, {"corner", taken.corner}});
        Json answer(
            {{"status", name_of(path.status)},
             {"reason", name_of(path.reason)},
             {"message", describe(mesh, query, path)},
             {"corners", json_of(path.corners)},
             {"surface", json_of(surface)},
             {"length", length},
             {"plan_length", plan_length_of(path.corners)},
             {"cost", path.cost},
             {"links", links},
             {"search", path.is_from_detour ? "detour" : algorithm_names[static_cast<std::size_t>(path.algorithm)]},
             {"exact", path.exact},
             {"expanded", path.effort.expanded},
             {"heap_operations", path.effort.heap_operations},
             {"largest_open_list", path.effort.largest_open_list}});
        answer.update(more);
        print_json(answer);
    } else {
        fmt::print("{}: {}\n", name_of(path.status), describe(mesh, query, path));
        if (!path.corners.empty()) {
            // A cost counts the length seen from above, so on slopes it is less than the length.
            const double from_above = plan_length_of(path.corners);
            fmt::print("length {:.2f} m{}, cost {:.2f}, {}:\n", length,
                       length - from_above > 0.005 ? fmt::format(" ({:.2f} m seen from above)", from_above) : "",
                       path.cost, counted(path.corners.size(), "corner"));
        }
        for (const Vec3& corner : path.corners) fmt::print("  {:.3f},{:.3f},{:.3f}\n", corner.x, corner.y, corner.z);
    }
    return path.status == PathStatus::complete ? Answer::yes : Answer::no;
}

/// Prints each path as soon as it is found, so that memory does not grow with their number.
Answer answer_many(PathSearch& search, const NavMesh& mesh, const CellGrid& cells, PathQuery query,
                   const std::vector<QueryEnds>& queries, bool as_json, Json more) {
    std::chrono::duration<double, std::micro> spent{0};
    std::size_t number = 0;
    std::size_t complete = 0;
    if (as_json) fmt::print("{}", R"({"paths":[)");
    for (const QueryEnds& ends : queries) {
        query.start = ends.start;
        query.goal = ends.goal;
        const Clock::time_point began = Clock::now();
        const Path& path = *search.find(mesh, query, &cells);
        spent += Clock::now() - began;

        if (path.status == PathStatus::complete) ++complete;
        const double length = length_of(surface_line(mesh, path));
        if (as_json) {
            const Json answer{{"status", name_of(path.status)},
                              {"reason", name_of(path.reason)},
                              {"corners", json_of(path.corners)},
                              {"length", length},
                              {"cost", path.cost}};
            fmt::print("{}{}", number++ > 0 ? "," : "", answer.dump());
        } else {
            fmt::print(
                "{}. {}: {}\n", ++number, name_of(path.status),
                path.status == PathStatus::complete ? fmt::format("{:.2f} m", length) : describe(mesh, query, path));
        }
    }
    const double mean = spent.count() / static_cast<double>(queries.size());
    if (as_json) {
        more["query_us"] = mean;
        fmt::print("],{}\n", more.dump().substr(1));
    } else {
        fmt::print("{} of {} complete; {:.1f} µs per query\n", complete, queries.size(), mean);
    }
    return complete == queries.size() ? Answer::yes : Answer::no;
}

/// Null when the mesh is too large. Where the shortest path is also the cheapest, it takes the place of `astar`.
std::shared_ptr<const PreparedMesh> prepare_for(PathQuery& query, const std::shared_ptr<const NavMesh>& mesh,
                                                Json& more) {
    const Clock::time_point began = Clock::now();
    const Result<std::shared_ptr<const PreparedMesh>> prepared = prepare(mesh);
    more["prepare_ms"] = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
    const QueryFilter filter(*mesh, query.areas);
    if (query.search.algorithm == Algorithm::astar && filter.is_plain()) query.search.algorithm = Algorithm::shortest;
    if (!prepared) {
        fmt::print(stderr, "warning: {}. The plain search is used.\n", prepared.error().message);
    } else if (query.search.algorithm != Algorithm::shortest || filter.excludes()) {
        fmt::print(stderr,
                   "warning: --prepare has no effect, because its index holds only the shortest paths. It does "
                   "not cover area costs, excluded areas, links or other searches.\n");
    }
    return prepared.value_or(nullptr);
}

Result<Answer> run_path(const PathFlags& flags) {
    const Result<std::vector<QueryEnds>> queries = queries_of(flags);
    if (!queries) return tl::unexpected(queries.error());

    const Result<BakedLevel> level = bake_level(flags.level);
    if (!level) return tl::unexpected(level.error());
    print_findings(stderr, level->findings);
    if (const std::string warning = overestimate_warning(flags.search); !warning.empty())
        fmt::print(stderr, "warning: {}\n", warning);
    const Backend& backend = backend_for(level->request);
    ThreadPool threads(flags.level.threads);
    Result<CellGrid> cells = flags.search.algorithm == Algorithm::grid
                                 ? backend.walkable_cells(level->request, threads, nullptr)
                                 : CellGrid{};
    if (!cells) return tl::unexpected(cells.error());
    *cells = carve_cells(std::move(*cells), *level->baked.mesh);

    const NavMesh& mesh = *level->baked.mesh;
    const std::unique_ptr<PathSearch> search = backend.make_search();
    PathQuery query{queries->front().start, queries->front().goal, flags.level.snap, flags.search, level->costs};
    Json more = Json::object();
    const auto prepared = flags.prepare ? prepare_for(query, level->baked.mesh, more) : nullptr;
    query.prepared = prepared.get();
    if (flags.queries) return answer_many(*search, mesh, *cells, query, *queries, flags.level.json, more);
    if (!flags.trace) return answer_one(mesh, query, *search->find(mesh, query, &*cells), flags.level.json, more);
    const Trace trace = search->trace(mesh, query, &*cells, nullptr);
    return check_output(flags.level, level->project, "--trace", *flags.trace)
        .and_then([&] { return write_trace(mesh, trace, *flags.trace); })
        .map([&] { return answer_one(mesh, query, trace.path, flags.level.json, more); });
}

}  // namespace

Command path_command() {
    const auto flags = std::make_shared<PathFlags>();
    return {
        .name = "path",
        .summary = "Find the path between two points, or one path for each line of a file",
        .example = "navscope path level.obj --from 2,0,3 --to -18,0,3 --json",
        .flags = with_level_flags(
            with_search_flags(
                {file_argument(flags->level),
                 {"--from", "X,Y,Z", "The start", into(flags->from, as_point)},
                 {"--to", "X,Y,Z", "The goal", into(flags->to, as_point)},
                 {"--queries", "FILE", "A text file with six numbers on each line: the start, then the goal",
                  into(flags->queries, as_path)},
                 {"--prepare", "", "Build an index first, which makes exact shortest paths fast",
                  turn_on(flags->prepare)},
                 {"--trace", "FILE", "Write every step of the search and the funnel as JSON",
                  into(flags->trace, as_path)}},
                flags->search),
            flags->level),
        .run = [flags] { return run_path(*flags); },
    };
}

}  // namespace navscope
