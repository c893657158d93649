#include "core/diagnose/finding.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

namespace navscope {
namespace {

/// Closed solids have as much underside as top, so only a clear excess means that faces are inside out.
constexpr double downward_excess = 4;

bool faces_point_down(const BakeTally& tally) {
    return tally.facing_down > downward_excess * tally.flat_enough;
}

std::string size_in_words(const Box& box) {
    const Vec3 size = box.size();
    return fmt::format("{:.4g} by {:.4g} m and {:.4g} m high", size.x, size.z, size.y);
}

std::string why_nothing_is_flat(const Box& level, const AgentType& agent, const BakeSettings& settings,
                                const BakeTally& tally) {
    if (level.empty()) return "the level has no faces.";
    if (settings.bounds && !settings.bounds->overlaps(level)) {
        return fmt::format(
            "the bounds miss the level, which runs from {:g},{:g},{:g} to {:g},{:g},{:g}. Move "
            "--bounds onto it.",
            level.min.x, level.min.y, level.min.z, level.max.x, level.max.y, level.max.z);
    }
    if (tally.facing_down > 0) return "all the flat ground faces down. Try --flip-faces.";
    const Vec3 size = level.size();
    if (std::max(size.x, size.z) < 2 * cell_size_for(agent, settings)) {
        return fmt::format("the level is only {}. If its unit is not the metre, give --scale.", size_in_words(level));
    }
    return fmt::format(
        "no face{} has a slope of {:g} degrees or less. If the level has Z up, give --up z; or raise "
        "--max-slope.",
        settings.bounds ? " within the bounds" : "", agent.max_slope_degrees);
}

std::string why_empty(const Box& level, const AgentType& agent, const BakeSettings& settings, const BakeTally& tally) {
    if (settings.as_navmesh) return "no face covers any ground seen from above. If the mesh has Z up, give --up z.";
    if (tally.flat_enough > 0 && faces_point_down(tally))
        return "most of the flat ground faces down. Try --flip-faces.";
    if (tally.flat_enough == 0) return why_nothing_is_flat(level, agent, settings, tally);
    const std::string scale_hint =
        fmt::format("The level is {}; if that is wrong, give --scale or --up.", size_in_words(level));
    if (tally.with_headroom == 0) {
        return fmt::format("{:.4g} m² is flat enough, but none of it has {:g} m of headroom. Lower --height. {}",
                           tally.flat_enough, agent.height, scale_hint);
    }
    if (tally.clear_of_edges == 0) {
        return fmt::format("{:.4g} m² has headroom, but none of it is {:g} m from a wall or a drop. Lower --radius. {}",
                           tally.with_headroom, agent.radius, scale_hint);
    }
    return fmt::format(
        "{:.4g} m² is clear of walls and drops, but no piece of it reaches {:g} m². Lower "
        "--min-region-area or --radius. {}",
        tally.clear_of_edges, settings.min_region_area, scale_hint);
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

void add_loose_links(const NavMesh& mesh, std::vector<Finding>& findings) {
    for (std::size_t index = 0; index < mesh.links().size() && mesh.polygon_count() > 0; ++index) {
        const PlacedLink& placed = mesh.links()[index];
        if (placed.usable()) continue;
        const bool at_start = !placed.from.attached;
        findings.push_back(
            {"link_off_mesh", Severity::warning,
             fmt::format("Link {} is not used: its {} is {:.2f} m from the mesh, and must be within {:g} m.", index + 1,
                         at_start ? "start" : "end", (at_start ? placed.from : placed.to).gap, Link::reach),
             at_start ? placed.link.from : placed.link.to});
    }
}

}  // namespace

std::string_view name_of(Severity severity) {
    switch (severity) {
        case Severity::note:
            return "note";
        case Severity::warning:
            return "warning";
        case Severity::error:
            return "error";
    }
    return "";
}

std::vector<Finding> bake_findings(const Scene& scene, const AgentType& agent, const BakeSettings& settings,
                                   const Baked& baked) {
    std::vector<Finding> findings;
    const BakeTally& tally = baked.tally;
    if (baked.mesh->polygon_count() == 0) {
        const Box level = scene.bounds();
        findings.push_back({"empty_mesh", Severity::error,
                            "The mesh is empty: " + why_empty(level, agent, settings, tally),
                            level.empty() ? Vec3{0} : level.centre()});
    }
    if (faces_point_down(tally)) {
        findings.push_back({"faces_point_down", Severity::warning,
                            fmt::format("{:.0f} m² of flat ground faces down and only {:.0f} m² faces up. If the level "
                                        "is inside out, give --flip-faces.",
                                        tally.facing_down, tally.flat_enough),
                            largest_underside(scene)});
    }
    if (tally.tangled_faces > 0) {
        findings.push_back({"tangled_faces", Severity::warning,
                            fmt::format("Faces whose edges cross each other seen from above are left out: {} in all. "
                                        "Triangulate the mesh before exporting it.",
                                        tally.tangled_faces),
                            tally.first_tangled_at});
    }
    add_loose_links(*baked.mesh, findings);
    return findings;
}

}  // namespace navscope
