#include "core/project/routes.h"

#include <fmt/format.h>

namespace navscope {
namespace {

bool is_expected(NamedRoute::Expect expect, PathStatus status) {
    if (expect == NamedRoute::Expect::blocked) return status != PathStatus::complete;
    return expectation_names[static_cast<std::size_t>(expect)] == name_of(status);
}

RouteVerdict check_route(const NamedRoute& route, const NavMesh& mesh, PathQuery query, PathSearch& search) {
    query.start = route.from;
    query.goal = route.to;
    const Path& path = *search.find(mesh, query);
    RouteVerdict verdict{.route = route, .passes = is_expected(route.expect, path.status)};
    verdict.line = surface_line(mesh, path);
    verdict.length = length_of(verdict.line);
    verdict.at = path.reason == PathReason::start_off_mesh ? route.from : route.to;
    if (!verdict.line.empty()) verdict.at = verdict.line.back();

    if (path.status != PathStatus::complete) {
        verdict.message = describe(mesh, query, path);
    } else if (verdict.passes && route.max_length && verdict.length > *route.max_length) {
        verdict.passes = false;
        verdict.message = fmt::format("The path is {:.2f} m long, but its maximum length is {:g} m.", verdict.length,
                                      *route.max_length);
        return verdict;
    } else {
        verdict.message = fmt::format("The path is complete and {:.1f} m long.", verdict.length);
    }
    if (!verdict.passes) {
        verdict.message += fmt::format(" It should be {}.", expectation_names[static_cast<std::size_t>(route.expect)]);
    }
    return verdict;
}

}  // namespace

std::vector<RouteVerdict> check_routes(const Project& project, std::size_t agent_type, const Backend& backend,
                                       const NavMesh& mesh, const PathQuery& like) {
    const std::unique_ptr<PathSearch> search = backend.make_search();
    std::vector<RouteVerdict> verdicts;
    for (const NamedRoute& route : project.routes) {
        if (!route.is_of_type(project.agent_types[agent_type].name)) continue;
        verdicts.push_back(check_route(route, mesh, like, *search));
    }
    return verdicts;
}

}  // namespace navscope
