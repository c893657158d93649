#include "app/viewer/model/jobs/agent_sizes.h"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/viewer/model/jobs/reach.h"
#include "core/diagnose/engine/mesh_comparison.h"
#include "core/diagnose/findings/checks.h"

namespace navscope::viewer {
namespace {

AgentSizes::OfType measure_type(const DiagnosisContext& context, std::span<const Vec3> starts) {
    const DiagnosisContext whole = context.without_pruning();
    const NavMesh& mesh = *whole.mesh;
    AgentSizes::OfType type{context.agent_type, context.type_name(), context.mesh, mesh.area()};
    const std::optional<Reach> reach = reach_from(starts, mesh, whole.costs, whole.agent());
    if (!reach) return type;
    type.reached = reach->area;
    std::pair<double, double> largest{0, 0};
    mesh.for_each_polygon([&](PolygonId polygon) {
        const std::pair size{mesh.island_area(mesh.island(polygon)), mesh.area(polygon)};
        if (reach->polygons.includes(polygon) || size <= largest) return;
        largest = size;
        type.largest_cut_off = mesh.centre(polygon);
    });
    return type;
}

void add_ground_not_in(const NavMesh& own, const NavMesh& other, double reach, ShownComparison::Triangles& triangles) {
    std::vector<MeshComparison::Piece> pieces;
    add_pieces_not_in(own, other, reach, pieces);
    const ShownComparison::Triangles laid = laid_on_ground(own, pieces);
    triangles.insert(triangles.end(), laid.begin(), laid.end());
}

AgentSizes compare_types(const LiveAgentSizes::Inputs& inputs, Executor& executor, Progress& progress) {
    const DiagnosisContext& own = *inputs.context;
    AgentSizes sizes;
    for (const std::size_t type : types_in_use(own)) {
        const DiagnosisContext* other = own.of_type(type, executor, &progress).value_or(nullptr);
        sizes.types.push_back(other != nullptr ? measure_type(*other, inputs.starts)
                                               : AgentSizes::OfType{type, own.project.agent_types[type].name});
        if (!inputs.wants_ground || other == nullptr || other == &own || progress.cancelled) continue;
        // Where any two types differ, one of them differs from this one.
        const double reach = std::max(own.height_tolerance(), other->height_tolerance());
        add_ground_not_in(*own.mesh, *other->mesh, reach, sizes.only_some);
        add_ground_not_in(*other->mesh, *own.mesh, reach, sizes.only_some);
    }
    return sizes;
}

}  // namespace

std::string AgentSizes::who_fits(const Vec3& point, double height_reach) const {
    std::vector<std::string_view> fitting;
    std::vector<std::string_view> others;
    for (const OfType& type : types)
        (type.mesh && covers(*type.mesh, point, height_reach) ? fitting : others).emplace_back(type.name);
    if (fitting.empty() || others.empty()) return fitting.empty() ? "No type fits" : "All types fit";
    return fmt::format("Fits: {}. Does not fit: {}.", fmt::join(fitting, ", "), fmt::join(others, ", "));
}

bool LiveAgentSizes::update(const Inputs& inputs) {
    if (std::exchange(inputs_, inputs) != inputs && inputs.context)
        job_.request(
            [inputs, executor = executor_](Progress& progress) { return compare_types(inputs, *executor, progress); });
    if (!inputs.context) {
        job_.cancel();
        sizes_.reset();
    }
    std::optional<Result<AgentSizes>> result = job_.poll();
    if (result && *result) sizes_ = std::move(**result);
    return result.has_value();
}

}  // namespace navscope::viewer
