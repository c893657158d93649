// Faults in the shape of the mesh: small holes, necks and overlaps.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/diagnose/findings/checks.h"
#include "core/diagnose/measure/local_ground.h"
#include "core/mesh/validate.h"
#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

/// Clutter is no higher than this share of the agent's height. The other two are shares of that height too: the widest
/// thing whose hole is pointed out, and the largest face that an object may have.
constexpr double highest_clutter = 0.5;
constexpr double widest_clutter = 0.4;
constexpr double largest_clutter_face = 0.8;

/// Of the radius: an opening barely passes when the mesh in it is narrower.
constexpr double narrowest_neck = 0.3;
/// In agents' heights: an opening matters when there is no other way around within this distance.
constexpr double way_round = 6;

struct WallRing {
    Box bounds;
    /// Negative for a hole.
    double area = 0;
};

/// Follows the wall from one of its edges, turning about each corner through the portals there.
WallRing trace_wall(const NavMesh& mesh, PolygonId polygon, std::size_t edge, std::vector<bool>& traced) {
    WallRing ring;
    const Vec2 origin = mesh.edges(polygon)[edge].from.plan();
    while (!traced[mesh.edge_number(polygon, edge)]) {
        traced[mesh.edge_number(polygon, edge)] = true;
        const Edge& here = mesh.edges(polygon)[edge];
        if (here.is_wall()) {
            ring.bounds.include(here.from.metres());
            ring.area += turn(here.from.plan() - origin, here.to.plan() - origin) / 2;
        } else {
            const std::span<const Edge> others = mesh.edges(here.neighbour);
            edge = std::ranges::find(others, polygon, &Edge::neighbour) - others.begin();
            polygon = here.neighbour;
        }
        edge = next_in_ring(edge, mesh.edges(polygon).size());
    }
    return ring;
}

std::optional<Finding> clutter_hole(const DiagnosisContext& context, const WallRing& hole) {
    const AgentType& agent = context.agent();
    const Vec2 size = plan(hole.bounds.size());
    if (std::max(size.x, size.y) > 2 * agent.radius + 1.5 * widest_clutter * agent.height + 6 * context.cell_size())
        return std::nullopt;
    const double ground = hole.bounds.centre().y;
    Box room = hole.bounds;
    room.min.y = ground + agent.step_height / 2;
    room.max.y = ground + agent.height;
    Box thing;
    std::optional<PartId> part;
    for (const LevelFace& face : context.faces.within(room)) {
        Box bounds;
        for (const Vec3& corner : face.corners) bounds.include(corner);
        if (glm::any(glm::lessThan(plan(bounds.min), plan(room.min))) ||
            glm::any(glm::greaterThan(plan(bounds.max), plan(room.max))))
            continue;
        if (face.is_not_walkable || face.part.scene > 0) return std::nullopt;
        if (bounds.max.y > thing.max.y) part = face.part;
        thing.include(bounds);
    }
    const double width = std::max(thing.size().x, thing.size().z);
    const double height = thing.max.y - ground;
    if (!part || width > widest_clutter * agent.height || height > highest_clutter * agent.height) return std::nullopt;
    const Culprit culprit = context.culprit(*part);
    return Finding{"clutter_hole",
                   Severity::note,
                   fmt::format("{} is only {} wide and {} high, but it makes a hole of {:.1f} m² in the mesh, which "
                               "agents must walk around.",
                               culprit.name.empty() ? "An object" : "A part of " + culprit.name, in_metres(width),
                               in_metres(height), -hole.area),
                   {hole.bounds.centre().x, ground, hole.bounds.centre().z},
                   culprit,
                   height,
                   agent.step_height,
                   -hole.area / std::max(width, 0.01)};
}

/// From an end of a portal that is a wall's corner, to the nearest wall on the other hand.
struct Neck {
    double width = infinity;
    Vec3 at{0};
};

Neck neck_at(const NavMesh& mesh, PolygonId polygon, const Edge& portal, const std::set<GridVertex>& wall_corners) {
    Neck neck;
    const auto consider = [&](const GridVertex& corner, Vec2 other) {
        const double width = glm::distance(corner.plan(), other);
        const Vec2 middle = (corner.plan() + other) / 2.0;
        if (width < neck.width) neck = {width, {middle.x, corner.metres().y, middle.y}};
    };
    if (!wall_corners.contains(portal.from) || !wall_corners.contains(portal.to)) return neck;
    consider(portal.from, portal.to.plan());
    for (const Edge& wall : mesh.edges(polygon)) {
        if (!wall.is_wall() || (wall.from != portal.to && wall.to != portal.from)) continue;
        const GridVertex& corner = wall.from == portal.to ? portal.from : portal.to;
        const double share = nearest_fraction(wall.from.plan(), wall.to.plan(), corner.plan());
        if (share > 0 && share < 1) consider(corner, glm::mix(wall.from.plan(), wall.to.plan(), share));
    }
    return neck;
}

/// The area that is reached nearby from `start` without passing to `other`; 0 when there is a way around to it.
double area_behind(const NavMesh& mesh, PolygonId start, PolygonId other, const Vec3& centre, double reach) {
    std::set<PolygonId> met{start};
    std::vector<PolygonId> waiting{start};
    double area = 0;
    while (!waiting.empty()) {
        const PolygonId polygon = waiting.back();
        waiting.pop_back();
        area += mesh.area(polygon);
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall() || !is_near_segment(edge.from.plan(), edge.to.plan(), plan(centre), reach)) continue;
            if (edge.neighbour == other && polygon != start) return 0;
            if (edge.neighbour != other && met.insert(edge.neighbour).second) waiting.push_back(edge.neighbour);
        }
    }
    return area;
}

Finding tight_opening(const DiagnosisContext& context, const Neck& neck, double area) {
    const AgentType& agent = context.agent();
    Finding finding{"tight_opening",
                    Severity::note,
                    fmt::format("The mesh is only {} wide here, and there is no other path nearby. A small change to "
                                "the level may close it.",
                                in_metres(neck.width)),
                    neck.at,
                    {},
                    neck.width,
                    narrowest_neck * agent.radius,
                    area};
    const double reach = 2 * agent.radius + 6 * context.cell_size();
    const Vec3 feet = context.feet_at(neck.at);
    const std::optional<Opening> opening = LocalGround(context.faces, feet, reach, agent).opening_at(feet, reach);
    if (!opening || opening->width() < 2 * agent.radius - context.cell_size()) return finding;
    finding.culprit = context.culprit(opening->left.face.part);
    finding.measured = opening->width();
    finding.limit = 2 * agent.radius;
    finding.message = fmt::format(
        "The opening{} is almost too narrow. It is {} wide and the agent is {} wide, so the mesh in it is only {} "
        "wide.",
        finding.culprit.after("beside"), in_metres(opening->width()), in_metres(2 * agent.radius),
        in_metres(neck.width));
    return finding;
}

}  // namespace

PutRule ignore_rule(const std::string& name) {
    return {{glob_for(name), Role::ignore}};
}

std::vector<std::string> clutter_in(const DiagnosisContext& context) {
    const MarkedScene& level = context.request.scenes.front();
    const double height = context.agent().height;
    struct Object {
        Box bounds;
        bool is_clutter = true;
    };
    // An object that any agent type has a rule for is there on purpose.
    std::vector<ObjectRule> for_some_types = context.project.rules;
    std::erase_if(for_some_types, [](const ObjectRule& rule) { return rule.agent_types.empty(); });
    std::map<std::string, Object> objects;
    std::vector<Object*> by_part;
    for (std::uint32_t part = 0; part < level.scene->parts.size(); ++part) {
        by_part.push_back(&objects[context.culprit(PartId{0, part}).name]);
        const auto marks_it = [&](const ObjectRule& rule) { return rule_matches(rule, level.scene->parts[part]); };
        by_part.back()->is_clutter &=
            level.surfaces[part] == Surface{} && std::ranges::none_of(for_some_types, marks_it);
    }
    for (const SceneTriangle& triangle : level.scene->triangles) {
        Object& object = *by_part[triangle.part];
        if (!object.is_clutter) continue;
        Box bounds;
        for (const Vec3& corner : level.scene->corners(triangle)) bounds.include(corner);
        object.bounds.include(bounds);
        object.is_clutter = object.bounds.size().y <= highest_clutter * height &&
                            std::max(bounds.size().x, bounds.size().z) <= largest_clutter_face * height &&
                            !context.polygon_at(*context.baked.mesh, bounds.centre());
    }
    std::vector<std::string> names;
    for (const auto& [name, object] : objects) {
        if (object.is_clutter && !name.empty() && object.bounds.size().y > context.agent().step_height)
            names.push_back(name);
    }
    return names;
}

void check_holes(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    if (!context.is_baked()) return;
    const NavMesh& mesh = *context.baked.mesh;
    const std::vector<std::string> clutter = clutter_in(context);
    std::vector<bool> traced(mesh.edge_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (std::size_t edge = 0; edge < mesh.edges(polygon).size(); ++edge) {
            if (!mesh.edges(polygon)[edge].is_wall()) continue;
            const WallRing ring = trace_wall(mesh, polygon, edge, traced);
            std::optional<Finding> finding = ring.area < 0 ? clutter_hole(context, ring) : std::nullopt;
            if (!finding) continue;
            if (std::ranges::binary_search(clutter, finding->culprit.name))
                finding->proposals = {{{ignore_rule(finding->culprit.name)}}};
            findings.push_back(std::move(*finding));
        }
    });
}

void check_openings(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    if (!context.is_baked()) return;
    const NavMesh& mesh = *context.baked.mesh;
    const AgentType& agent = context.agent();
    std::set<GridVertex> wall_corners;
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (edge.is_wall()) wall_corners.insert({edge.from, edge.to});
        }
    });
    std::vector<Vec3> known;
    mesh.for_each_polygon([&](PolygonId polygon) {
        for (const Edge& portal : mesh.edges(polygon)) {
            const Neck neck = portal.is_wall() ? Neck{} : neck_at(mesh, polygon, portal, wall_corners);
            const auto is_same = [&](const Vec3& other) { return glm::distance(other, neck.at) < agent.height; };
            if (neck.width >= narrowest_neck * agent.radius || std::ranges::any_of(known, is_same)) continue;
            const double reach = way_round * agent.height;
            const double area = std::min(area_behind(mesh, polygon, portal.neighbour, neck.at, reach),
                                         area_behind(mesh, portal.neighbour, polygon, neck.at, reach));
            if (area < 2 * agent.height * agent.height) continue;
            known.push_back(neck.at);
            findings.push_back(tight_opening(context, neck, area));
        }
    });
}

void check_overlaps(const CheckInput& input, Findings& findings) {
    if (input.context.is_baked()) return;
    for (const MeshFault& fault : validate(*input.context.baked.mesh)) {
        if (fault.kind != MeshFault::Kind::overlap) continue;
        findings.push_back(
            {"overlap", Severity::warning,
             fault.message + ". An agent here can be placed on either of them, and they may not be connected.",
             fault.at});
    }
}

}  // namespace navscope
