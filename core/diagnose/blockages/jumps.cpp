#include "core/diagnose/blockages/jumps.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/measure/body_sweep.h"
#include "core/diagnose/measure/feature_causes.h"
#include "core/diagnose/measure/local_ground.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

Vec3 nearest_in_polygon(const NavMesh& mesh, PolygonId polygon, Vec2 point) {
    if (mesh.contains(polygon, point)) return mesh.on_ground(polygon, point);
    Vec2 best{infinity};
    for (const Edge& edge : mesh.edges(polygon)) {
        const Vec2 place = nearest_on_segment(edge.from.plan(), edge.to.plan(), point);
        if (distance_squared(place, point) < distance_squared(best, point)) best = place;
    }
    return mesh.on_ground(polygon, best);
}

/// From a point on a wall to the nearest of each island that `near` has a polygon of.
void jump_from(const DiagnosisContext& context, const MeshPoint& from, Vec2 outward, std::span<const PolygonId> near,
               double reach, std::vector<Jump>& jumps) {
    const NavMesh& mesh = *context.baked.mesh;
    const double width = context.has_scene() ? 2 * context.agent().radius : 0;
    jumps.clear();
    for (const PolygonId polygon : near) {
        if (mesh.bounds(polygon).distance_squared(from.point) > reach * reach) continue;
        Jump jump{from, {polygon, nearest_in_polygon(mesh, polygon, plan(from.point))}};
        // Ground straight below is reached over the edge, not through the floor.
        if (glm::distance(plan(jump.to.point), plan(from.point)) < width / 2)
            jump.to.point =
                nearest_in_polygon(mesh, polygon, plan(from.point) + outward * (width + 2 * context.cell_size()));
        const auto known = std::ranges::find(jumps, mesh.island(polygon),
                                             [&](const Jump& other) { return mesh.island(other.to.polygon); });
        if (known == jumps.end()) {
            jumps.push_back(jump);
        } else if (jump.length() < known->length()) {
            *known = jump;
        }
    }
}

/// What stops a walk from one end towards the other, within the margin that a bake leaves.
std::optional<Feature> first_stop(const DiagnosisContext& context, const Vec3& from, const Vec3& to) {
    const double apart = glm::distance(plan(from), plan(to));
    if (apart < 1e-6) return std::nullopt;
    const AgentType& agent = context.agent();
    const double length = std::min(apart, 3 * agent.radius + 6 * context.cell_size());
    const std::optional<FaceHit> ground = context.faces.ground_near(from, agent.height / 4);
    return LocalGround(context.faces, from, length, agent)
        .first_edge(ground ? ground->point : from, plan(to - from) / apart, length);
}

std::optional<Opening> opening_on(const DiagnosisContext& context, const Jump& jump) {
    const AgentType& agent = context.agent();
    const std::optional<FaceHit> ground =
        context.faces.ground_near((jump.from.point + jump.to.point) / 2.0, agent.height / 2);
    if (!ground) return std::nullopt;
    const double length = 2 * agent.radius + 4 * context.cell_size();
    return LocalGround(context.faces, ground->point, length, agent).opening_at(ground->point, length);
}

Cause open_gap(const DiagnosisContext& context, const Vec3& from, const Vec3& to, const Culprit& own,
               const Culprit& other) {
    const double width = glm::distance(plan(from), plan(to));
    const double rise = std::abs(to.y - from.y);
    std::string message = "There is a gap of " + in_metres(width);
    const bool names_both = !own.name.empty() && !other.name.empty() && own.name != other.name;
    message += names_both ? fmt::format(" between {} and {}", own.name, other.name) : own.after("at");
    if (rise > context.agent().step_height)
        message += fmt::format(", and the other side is {} {}", in_metres(rise), to.y > from.y ? "higher" : "lower");
    const double reach = context.agent().jump_distance;
    message +=
        reach > 0 ? fmt::format(". The agent's jump distance is {}.", in_metres(reach)) : ". No link crosses the gap.";
    return {Reason::gap, message, (from + to) / 2.0, own.name.empty() ? other : own, width, reach, {from, to}};
}

Cause gap_between(const DiagnosisContext& context, const Jump& jump, const std::optional<Feature>& near,
                  const std::optional<Feature>& far) {
    const Vec3 from = near ? near->at : jump.from.point;
    const Vec3 to = far ? far->at : jump.to.point;
    const Culprit own = near ? culprit_of(context, *near) : Culprit{};
    const Culprit other = far ? culprit_of(context, *far) : Culprit{};
    const double width = glm::distance(plan(from), plan(to));
    const double rise = std::abs(to.y - from.y);
    const std::optional<FaceHit> barrier = obstruction(context, jump);
    if (barrier) {
        const Culprit culprit = culprit_of(context, {.face = barrier->face});
        const double distance = glm::distance(from, to);
        return {
            Reason::gap,
            fmt::format(
                "No ground connects the two sides. The nearest point of the other side is {} {}, and is blocked by {}.",
                in_metres(distance), rise < 2 * width ? "away" : (to.y > from.y ? "above" : "below"),
                culprit.name_or("the level's geometry")),
            barrier->point,
            culprit,
            distance,
            std::nullopt,
            {from, to}};
    }
    return open_gap(context, from, to, own, other);
}

/// Level jumps from the smaller of the jump's islands to the other that hit nothing, every half radius along its
/// boundary.
std::vector<Jump> clear_jumps_beside(const DiagnosisContext& context, const Jump& jump) {
    constexpr std::size_t most_jumps = 16;
    int tries_left = 4000;
    const NavMesh& mesh = *context.baked.mesh;
    const std::uint32_t own = std::max(mesh.island(jump.from.polygon), mesh.island(jump.to.polygon));
    const std::uint32_t other = std::min(mesh.island(jump.from.polygon), mesh.island(jump.to.polygon));
    const double spacing = std::max(context.agent().radius / 2, context.cell_size());
    const double reach = 4 * context.agent().radius + 4 * context.cell_size();
    std::vector<Jump> jumps;
    const auto try_from = [&](const MeshPoint& from) {
        const std::optional<MeshPoint> to =
            nearest_point(mesh, from.point, reach, [&](PolygonId polygon) { return mesh.island(polygon) == other; });
        if (to && std::abs(to->point.y - from.point.y) <= context.agent().step_height &&
            !obstruction(context, {from, *to}))
            jumps.push_back(own == mesh.island(jump.from.polygon) ? Jump{from, *to} : Jump{*to, from});
    };
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (mesh.island(polygon) != own) return;
        for (const Edge& edge : mesh.edges(polygon)) {
            const double places =
                edge.is_wall() ? std::ceil(glm::distance(edge.from.plan(), edge.to.plan()) / spacing) : 0;
            for (int i = 0; i < places && tries_left > 0 && jumps.size() < most_jumps; ++i, --tries_left)
                try_from({polygon, glm::mix(edge.from.metres(), edge.to.metres(), i / places)});
        }
    });
    return jumps;
}

}  // namespace

std::vector<std::vector<PolygonId>> island_boundaries(const NavMesh& mesh) {
    std::vector<std::vector<PolygonId>> boundaries(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (std::ranges::any_of(mesh.edges(polygon), &Edge::is_wall))
            boundaries[mesh.island(polygon)].push_back(polygon);
    });
    return boundaries;
}

std::vector<std::vector<Jump>> short_jumps(const DiagnosisContext& context) {
    const NavMesh& mesh = *context.baked.mesh;
    const double reach = 2 * context.agent().height + 4 * context.agent().radius;
    const double spacing = std::max(context.agent().height, 8 * context.cell_size());
    std::vector<std::vector<Jump>> by_island(mesh.island_count());
    std::vector<PolygonId> near;
    std::vector<Jump> jumps;
    mesh.for_each_polygon([&](PolygonId polygon) {
        near.clear();
        mesh.for_each_polygon_in({mesh.bounds(polygon).min - reach, mesh.bounds(polygon).max + reach},
                                 [&](PolygonId other) {
                                     if (mesh.island(other) != mesh.island(polygon)) near.push_back(other);
                                 });
        for (const Edge& edge : mesh.edges(polygon)) {
            const Vec3 along = edge.to.metres() - edge.from.metres();
            if (!edge.is_wall() || near.empty() || plan(along) == Vec2{0}) continue;
            const int places = static_cast<int>(std::min(std::ceil(glm::length(along) / spacing), 64.0));
            for (int i = 0; i < places; ++i) {
                const MeshPoint from{polygon, edge.from.metres() + along * (static_cast<double>(i) / places)};
                jump_from(context, from, glm::normalize(Vec2{-along.z, along.x}), near, reach, jumps);
                for (const Jump& jump : jumps) {
                    by_island[mesh.island(polygon)].push_back(jump);
                    by_island[mesh.island(jump.to.polygon)].push_back({jump.to, jump.from});
                }
            }
        }
    });
    return by_island;
}

FindLanding landings_on(const NavMesh& mesh, const std::function<bool(PolygonId)>& accept) {
    std::vector<Box> boxes;
    mesh.for_each_polygon([&](PolygonId polygon) { boxes.push_back(accept(polygon) ? mesh.bounds(polygon) : Box{}); });
    return [&mesh, tree = BoxTree(boxes)](const Vec3& from, double reach) {
        std::optional<MeshPoint> nearest;
        double limit = reach * reach;
        tree.nearest_first([&](const Box& box) { return box.distance_squared(from); }, limit,
                           [&](std::uint32_t number) {
                               const Vec3 place = nearest_in_polygon(mesh, mesh.polygon(number), plan(from));
                               if (glm::dot(place - from, place - from) > limit) return;
                               limit = glm::dot(place - from, place - from);
                               nearest = {mesh.polygon(number), place};
                           });
        return nearest;
    };
}

std::optional<Jump> shortest_jump(const NavMesh& mesh, std::span<const PolygonId> boundary,
                                  const FindLanding& find_landing, double longest) {
    std::optional<Jump> best;
    for (const PolygonId polygon : boundary) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (!edge.is_wall()) continue;
            const MeshPoint from{polygon, edge.from.metres()};
            const std::optional<MeshPoint> to = find_landing(from.point, best ? best->length() : longest);
            if (to) best = {from, *to};
            if (!best && longest == infinity) return best;
        }
    }
    if (!best) return best;
    // The nearest place on this side need not be a corner.
    for (const PolygonId polygon : boundary) {
        const Jump jump{{polygon, nearest_in_polygon(mesh, polygon, plan(best->to.point))}, best->to};
        if (jump.length() < best->length()) best = jump;
    }
    return best;
}

std::optional<FaceHit> obstruction(const DiagnosisContext& context, const Jump& jump) {
    if (!context.has_scene()) return std::nullopt;
    const bool climbs = jump.from.point.y < jump.to.point.y;
    const Vec3 waist{0, context.agent().height / 2, 0};
    const Vec3 lower = (climbs ? jump.from : jump.to).point + waist;
    const Vec3 upper = (climbs ? jump.to : jump.from).point + waist;
    const Vec3 corner{lower.x, upper.y, lower.z};
    const std::optional<FaceHit> hit = context.faces.between(upper, corner);
    return hit ? hit : context.faces.between(lower, corner);
}

Cause cause_of(const DiagnosisContext& context, const Jump& jump) {
    const Vec3& from = jump.from.point;
    const Vec3& to = jump.to.point;
    if (!context.has_scene()) {
        return {.reason = Reason::gap,
                .message = fmt::format("There is a gap of {} between two islands. The cause cannot be measured, "
                                       "because the mesh was loaded from a file and not baked.",
                                       in_metres(jump.length())),
                .at = (from + to) / 2.0,
                .measured = jump.length(),
                .measure = {from, to}};
    }
    const std::optional<Feature> near = first_stop(context, from, to);
    const std::optional<Feature> far = first_stop(context, to, from);
    const auto is_drop = [](const std::optional<Feature>& stop) { return stop && stop->kind == Feature::Kind::drop; };
    const std::optional<Feature>& upper = from.y > to.y ? near : far;
    const std::optional<Feature>& lower = from.y > to.y ? far : near;
    const Vec3 foot = lower ? lower->at : (from.y > to.y ? to : from);
    if (upper && is_drop(upper) && upper->at.y - foot.y > context.agent().step_height &&
        (!lower || glm::dot(plan(upper->at - foot), glm::normalize(plan(from.y > to.y ? from - to : to - from))) <
                       context.cell_size())) {
        return cause_of(
            context,
            Feature{Feature::Kind::step, {upper->at.x, foot.y, upper->at.z}, upper->at.y - foot.y, upper->face});
    }
    if (std::optional<Opening> opening = near || far ? std::nullopt : opening_on(context, jump))
        return cause_of(context, *opening);
    const bool is_far = jump.length() > 3 * context.agent().height + 4 * context.agent().radius;
    if (is_drop(near) || is_drop(far) || (!near && !far) || is_far) return gap_between(context, jump, near, far);
    Feature stop = near ? *near : far.value_or(Feature{});
    if (stop.face.is_not_walkable) stop.kind = Feature::Kind::mark;
    return cause_of(context, stop);
}

std::vector<Cause> causes_of(const DiagnosisContext& context, const Jump& jump) {
    const Cause whole = cause_of(context, jump);
    if (whole.reason != Reason::gap || !whole.limit || whole.measure.size() != 2) return {whole};
    const AgentType& agent = context.agent();
    const Vec3 far = whole.measure.back();
    // The ground a little before and after each edge names the platforms.
    const Vec3 ahead = (far - whole.measure.front()) / std::max(whole.measured.value_or(0), 0.01);
    const auto ground_at = [&](double along) {
        const std::optional<FaceHit> ground =
            context.faces.ground_near(whole.measure.front() + ahead * along, agent.step_height + 0.01);
        return ground && ground->face.slope_degrees() <= agent.max_slope_degrees && !ground->face.is_not_walkable
                   ? ground
                   : std::nullopt;
    };
    const double length = whole.measured.value_or(0);
    const double stride = std::max(agent.height / 200, length / 2000);
    std::vector<Cause> gaps;
    Vec3 edge = whole.measure.front();
    Culprit behind = whole.culprit;
    std::optional<FaceHit> first;
    std::optional<FaceHit> last;
    for (int i = 2; (i + 2) * stride < length; ++i) {
        if (const std::optional<FaceHit> ground = ground_at(i * stride)) {
            first = first.value_or(*ground);
            last = ground;
            continue;
        }
        if (first && last && glm::distance(first->point, last->point) >= agent.radius &&
            glm::distance(edge, first->point) > 4 * stride) {
            gaps.push_back(open_gap(context, edge, first->point, behind, context.culprit(first->face.part)));
            edge = last->point;
            behind = context.culprit(last->face.part);
        }
        first.reset();
    }
    if (gaps.empty()) return {whole};
    const std::optional<FaceHit> landing = ground_at(length + 2 * stride);
    gaps.push_back(open_gap(context, edge, far, behind, landing ? context.culprit(landing->face.part) : Culprit{}));
    return gaps;
}

bool can_travel(const DiagnosisContext& context, const Vec3& from, const Vec3& to) {
    if (!context.has_scene()) return can_travel(LevelFaces(), context.agent(), from, to);
    const auto feet = [&](const Vec3& point) {
        const std::optional<FaceHit> ground = context.faces.ground_near(point, context.height_tolerance());
        return ground ? ground->point : point;
    };
    return can_travel(context.faces, context.agent(), feet(from), feet(to));
}

std::optional<Slit> slit_near(const DiagnosisContext& context, const Jump& jump) {
    std::optional<Slit> widest;
    double width = context.agent().radius / 2;
    for (const Jump& way : obstruction(context, jump) ? clear_jumps_beside(context, jump) : std::vector{jump}) {
        const Cause cause = cause_of(context, way);
        if (cause.reason != Reason::narrow || cause.measured < width) continue;
        width = cause.measured.value_or(0);
        widest = {way, cause.at};
    }
    return widest;
}

Vec3 moved_inward(const NavMesh& mesh, const MeshPoint& place, double distance) {
    const Vec2 inward = plan(mesh.centre(place.polygon) - place.point);
    const double length = glm::length(inward);
    return mesh.on_ground(place.polygon,
                          plan(place.point) + (length > distance ? inward * (distance / length) : inward));
}

}  // namespace navscope
