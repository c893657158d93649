#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/bake/engine_presets.h"
#include "core/diagnose/findings/checks.h"

namespace navscope {
namespace {

/// Closed solids have as much underside as top, so only a clear excess means that faces are inside out.
constexpr double downward_excess = 4;

struct Advice {
    std::string words;
    std::vector<std::string> settings;
};

Advice why_nothing_is_flat(const Box& level, const AgentType& agent, const BakeSettings& settings,
                           const StageTotals& totals) {
    if (level.empty()) return {"the level has no faces."};
    if (settings.bounds && !settings.bounds->overlaps(level)) {
        return {fmt::format(
                    "the bake's bounds do not overlap the level, which extends from {:g},{:g},{:g} to {:g},{:g},{:g}.",
                    level.min.x, level.min.y, level.min.z, level.max.x, level.max.y, level.max.z),
                {"bounds"}};
    }
    if (totals.facing_down > 0) return {"all the flat ground faces down. Try flipping the faces.", {"flip-faces"}};
    const Vec3 size = level.size();
    if (std::max(size.x, size.z) < 2 * cell_size_for(agent, settings)) {
        return {fmt::format("the level is only {}. If the file is not in metres, set the scale.", size_in_words(level)),
                {"scale"}};
    }
    return {fmt::format("no face{} has a slope of {:g} degrees or less. If the level has Z up, set the up axis. "
                        "Otherwise raise the maximum slope.",
                        settings.bounds ? " within the bounds" : "", agent.max_slope_degrees),
            {"up z", "max-slope"}};
}

Advice why_empty(const Box& level, const BakeRequest& request, const StageTotals& totals) {
    const AgentType& agent = request.agent;
    const BakeSettings& settings = request.settings;
    if (settings.as_navmesh) return {"all the faces are vertical. If the mesh has Z up, set the up axis.", {"up z"}};
    if (totals.flat_enough > 0 && is_inside_out(totals))
        return {"most of the flat ground faces down. Try flipping the faces.", {"flip-faces"}};
    if (totals.flat_enough == 0) return why_nothing_is_flat(level, agent, settings, totals);
    const std::string scale_hint =
        fmt::format("The level is {}. If that is wrong, set the scale or the up axis.", size_in_words(level));
    if (totals.with_headroom == 0) {
        return {fmt::format("{:.4g} m² of ground is flat enough, but none of it has {:g} m of headroom. {}",
                            totals.flat_enough, agent.height, scale_hint),
                {"height", "scale", "up"}};
    }
    if (totals.clear_of_edges == 0) {
        return {fmt::format("{:.4g} m² of ground has enough headroom, but all of it is less than the radius of {:g} m "
                            "from a wall or a ledge. {}",
                            totals.with_headroom, agent.radius, scale_hint),
                {"radius", "scale", "up"}};
    }
    if (std::ranges::count(request.volumes, null_area, &AreaVolume::area) > 0) {
        return {fmt::format("{:.3g} m² of ground is far enough from walls and ledges, but volumes that are holes "
                            "remove it, or leave only islands smaller than {:g} m².",
                            totals.clear_of_edges, effective_settings(agent, settings).min_region_area),
                {"min-region-area"}};
    }
    return {fmt::format("{:.3g} m² of ground is far enough from walls and ledges, but every island of it is smaller "
                        "than {:g} m². {}",
                        totals.clear_of_edges, effective_settings(agent, settings).min_region_area, scale_hint),
            {"min-region-area", "radius", "scale", "up"}};
}

/// The middle of the triangle that shows the most area to a viewer below.
Vec3 largest_underside(const Scene& scene) {
    Vec3 centre{0};
    double largest = 0;
    for (const SceneTriangle& triangle : scene.triangles) {
        const auto [a, b, c] = scene.corners(triangle);
        const double downward = -glm::cross(b - a, c - a).y;
        if (downward <= largest) continue;
        largest = downward;
        centre = (a + b + c) / 3.0;
    }
    return centre;
}

}  // namespace

bool is_inside_out(const StageTotals& totals) {
    return totals.facing_down > downward_excess * totals.flat_enough;
}

bool is_faulty_link(const PlacedLink& placed) {
    return !placed.usable() && !placed.link.rejection.is_intended();
}

Finding loose_link_finding(const PlacedLink& placed, const Culprit& link) {
    if (const LinkRejection& rejection = placed.link.rejection) {
        Finding finding{"link_dead", Severity::warning,
                        fmt::format("The engine does not use {}: {}.", link.name, why_unusable(placed)),
                        rejection.at_start ? placed.link.from : placed.link.to, link};
        if (rejection.measured > 0) {
            finding.measured = rejection.measured;
            finding.limit = rejection.limit;
        }
        return finding;
    }
    const bool at_start = !placed.from.attached;
    const LinkEnd& end = at_start ? placed.from : placed.to;
    Finding finding{"link_off_mesh", Severity::warning,
                    fmt::format("{} is not used: {}.", capitalised(link.name), why_unusable(placed)),
                    at_start ? placed.link.from : placed.link.to, link};
    if (placed.is_blocked) {
        finding.at = (placed.link.from + placed.link.to) / 2.0;
    } else if (!end.is_obstructed()) {
        finding.measured = end.gap;
        finding.limit = Link::reach;
    }
    return finding;
}

void add_stage_findings(const BakeRequest& request, const Baked& baked, std::vector<Finding>& findings) {
    const Scene& scene = *request.scenes.front().scene;
    const StageTotals& totals = baked.totals;
    if (baked.mesh->polygon_count() == 0) {
        const Box level = scene.bounds();
        Advice advice = why_empty(level, request, totals);
        findings.push_back({.kind = "empty_mesh",
                            .severity = Severity::error,
                            .message = "The mesh is empty: " + advice.words,
                            .at = level.empty() ? Vec3{0} : level.centre(),
                            .settings = std::move(advice.settings)});
    }
    if (is_inside_out(totals)) {
        findings.push_back(
            {.kind = "faces_point_down",
             .severity = Severity::warning,
             .message = fmt::format("{:.0f} m² of flat ground faces down and only {:.0f} m² faces up. If "
                                    "the level is inside out, flip its faces.",
                                    totals.facing_down, totals.flat_enough),
             .at = largest_underside(scene),
             .measured = totals.facing_down,
             .limit = downward_excess * totals.flat_enough,
             .weight = infinity,
             .settings = {"flip-faces"}});
    }
    if (totals.tangled_faces > 0) {
        findings.push_back(
            {"tangled_faces", Severity::warning,
             fmt::format("Faces whose edges cross each other, seen from above, are skipped. This mesh has {}. "
                         "Triangulate the mesh before exporting it.",
                         totals.tangled_faces),
             totals.first_tangled_at});
    }
}

std::vector<Finding> bake_findings(const BakeRequest& request, const Baked& baked) {
    std::vector<Finding> findings;
    add_stage_findings(request, baked, findings);
    const NavMesh& mesh = *baked.mesh;
    for (std::size_t index = 0; index < mesh.links().size() && mesh.polygon_count() > 0; ++index) {
        if (is_faulty_link(mesh.links()[index]))
            findings.push_back(loose_link_finding(mesh.links()[index], {fmt::format("link {}", index + 1)}));
    }
    return findings;
}

}  // namespace navscope
