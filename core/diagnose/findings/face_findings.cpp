// Faces that are far from the rest of the level, and floors that are wound the other way from those beside them.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/diagnose/findings/checks.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

/// An outlier is this many times the level's own size away from it, and at least this many metres.
constexpr double outlying_sizes = 5;
constexpr double least_outlying = 100;
/// A gap of less than this many metres does not split the level.
constexpr double least_split = 50;

template <class Visit>
void for_each_baked_triangle(const MarkedScene& level, Visit visit) {
    for (const SceneTriangle& triangle : level.scene->triangles) {
        if (level.surfaces[triangle.part].role != Role::ignore) visit(triangle, level.scene->corners(triangle));
    }
}

/// Along each axis, the stretch without a wide gap that has the most area. A needle to a stray vertex bridges no gap.
Box bulk_of(const MarkedScene& level) {
    struct Stretch {
        double low = infinity;
        double high = -infinity;
        double area = 0;
    };
    std::array<std::map<double, Stretch>, 3> by_start;
    for_each_baked_triangle(level, [&](const SceneTriangle&, const std::array<Vec3, 3>& corners) {
        const auto [a, b, c] = corners;
        const Vec3 low = glm::min(a, glm::min(b, c));
        const Vec3 high = glm::max(a, glm::max(b, c));
        const double area = glm::length(glm::cross(b - a, c - a)) / 2;
        const double length = glm::distance(low, high);
        if (length > least_outlying && area < length * length / 200) return;
        for (int axis = 0; axis < 3; ++axis) {
            Stretch& stretch = by_start[axis][std::floor(low[axis] / least_split)];
            stretch = {std::min(stretch.low, low[axis]), std::max(stretch.high, high[axis]), stretch.area + area};
        }
    });
    Box bulk;
    for (int axis = 0; axis < 3; ++axis) {
        Stretch best;
        Stretch run;
        for (const auto& [start, next] : by_start[axis]) {
            if (next.low > run.high + least_split) run = {};
            run = {std::min(run.low, next.low), std::max(run.high, next.high), run.area + next.area};
            if (run.area >= best.area) best = run;
        }
        bulk.min[axis] = best.low;
        bulk.max[axis] = best.high;
    }
    return bulk;
}

/// Whether mesh comes up to one of the triangle's edges at its own height.
bool adjoins_mesh(const DiagnosisContext& context, const std::array<Vec3, 3>& corners) {
    const double reach = context.agent().radius + 3 * context.cell_size();
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 middle = (corners[i] + corners[next_in_ring(i, 3)]) / 2.0;
        const std::optional<MeshPoint> near = nearest_point(*context.baked.mesh, middle, reach);
        if (near && std::abs(near->point.y - middle.y) < context.agent().step_height / 4 &&
            !context.faces.between(middle + Vec3{0, 0.1, 0} + (middle - near->point) * 0.2,
                                   near->point + Vec3{0, 0.1, 0}))
            return true;
    }
    return false;
}

}  // namespace

void check_outliers(const CheckInput& input, Findings& findings) {
    const MarkedScene& level = input.context.request.scenes.front();
    const Box bulk = bulk_of(level);
    if (bulk.empty()) return;
    const double limit = std::max(outlying_sizes * glm::length(bulk.size()), least_outlying);
    struct Extent {
        double distance = 0;
        Vec3 farthest{0};
        bool is_also_near = false;
    };
    std::vector<Extent> by_part(level.scene->parts.size());
    for_each_baked_triangle(level, [&](const SceneTriangle& triangle, const std::array<Vec3, 3>& corners) {
        Extent& reach = by_part[triangle.part];
        for (const Vec3& corner : corners) {
            const double distance = std::sqrt(bulk.distance_squared(corner));
            reach.is_also_near |= distance <= limit;
            if (distance > reach.distance) reach = {distance, corner, reach.is_also_near};
        }
    });
    std::map<std::string, bool> is_also_near;
    for (std::uint32_t part = 0; part < by_part.size(); ++part)
        is_also_near[input.context.culprit(PartId{0, part}).name] |= by_part[part].is_also_near;
    for (std::uint32_t part = 0; part < by_part.size(); ++part) {
        const Extent& reach = by_part[part];
        if (reach.distance <= limit) continue;
        const Culprit culprit = input.context.culprit(PartId{0, part});
        Finding finding{"far_outlier",
                        Severity::warning,
                        fmt::format("{} has faces {:.0f} m away from the rest of the level. The rest is {}.",
                                    culprit.name_or("Some geometry"), reach.distance, size_in_words(bulk)),
                        reach.farthest,
                        culprit,
                        reach.distance,
                        limit,
                        reach.distance};
        if (!culprit.name.empty() && !is_also_near[culprit.name]) finding.proposals = {{{ignore_rule(culprit.name)}}};
        findings.push_back(finding);
    }
}

void check_flipped_floors(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    if (!context.is_baked() || is_inside_out(context.baked.totals)) return;
    const MarkedScene& level = context.request.scenes.front();
    const double least_area = std::max(4 * context.agent().radius * context.agent().radius, 0.25);
    std::map<std::uint32_t, Finding> by_part;
    for_each_baked_triangle(level, [&](const SceneTriangle& triangle, const std::array<Vec3, 3>& corners) {
        const auto [a, b, c] = corners;
        const Vec3 normal = glm::cross(b - a, c - a);
        const double area = -normal.y / 2;
        if (area < least_area || -normal.y < 0.9 * glm::length(normal) ||
            level.surfaces[triangle.part].role != Role::walkable)
            return;
        const Vec3 centre = (a + b + c) / 3.0;
        // The underside of a solid has that solid's top above it, and a ceiling has the floor of the next floor.
        const std::optional<FaceHit> above = context.faces.first_hit({centre + Vec3{0, 0.002, 0}, {0, 1, 0}});
        if (above && (above->face.normal.y > 0 || above->distance < context.agent().height)) return;
        if (context.faces.ground_near(centre, context.agent().step_height) || !adjoins_mesh(context, corners)) return;
        Finding& finding = by_part[triangle.part];
        if (!finding.measured) finding.at = centre;
        finding.measured = finding.weight += area;
    });
    for (auto& [part, finding] : by_part) {
        finding.kind = "floor_faces_down";
        finding.severity = Severity::warning;
        finding.culprit = context.culprit(PartId{0, part});
        finding.message = fmt::format(
            "{:.1f} m² of floor{} faces down, so it gets no mesh. Flip the normals of those faces in your modelling "
            "tool.",
            finding.weight, finding.culprit.after("in"));
        findings.push_back(std::move(finding));
    }
}

}  // namespace navscope
