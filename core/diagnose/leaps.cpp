#include "core/diagnose/leaps.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/diagnose/wording.h"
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
void leap_from(const Subject& subject, const MeshPoint& from, Vec2 outward, std::span<const PolygonId> near,
               double reach, std::vector<Leap>& leaps) {
    const NavMesh& mesh = *subject.baked.mesh;
    const double width = subject.has_scene() ? 2 * subject.agent().radius : 0;
    leaps.clear();
    for (const PolygonId polygon : near) {
        if (mesh.bounds(polygon).distance_squared(from.point) > reach * reach) continue;
        Leap leap{from, {polygon, nearest_in_polygon(mesh, polygon, plan(from.point))}};
        // Ground straight below is reached over the edge, not through the floor.
        if (glm::distance(plan(leap.to.point), plan(from.point)) < width / 2)
            leap.to.point =
                nearest_in_polygon(mesh, polygon, plan(from.point) + outward * (width + 2 * subject.cell_size()));
        const auto known = std::ranges::find(leaps, mesh.island(polygon),
                                             [&](const Leap& other) { return mesh.island(other.to.polygon); });
        if (known == leaps.end()) {
            leaps.push_back(leap);
        } else if (leap.length() < known->length()) {
            *known = leap;
        }
    }
}

/// What stops a walk from one end towards the other, within the margin that a bake leaves.
std::optional<Feature> first_stop(const Subject& subject, const Vec3& from, const Vec3& to) {
    const double apart = glm::distance(plan(from), plan(to));
    if (apart < 1e-6) return std::nullopt;
    const AgentType& agent = subject.agent();
    const double length = std::min(apart, 3 * agent.radius + 6 * subject.cell_size());
    const std::optional<FaceHit> ground = subject.faces.ground_near(from, agent.height / 4);
    return SectionWalker(subject.faces, from, length, agent, subject.cell_size())
        .walk(ground ? ground->point : from, plan(to - from) / apart, length);
}

std::optional<Opening> opening_on(const Subject& subject, const Leap& leap) {
    const AgentType& agent = subject.agent();
    const std::optional<FaceHit> ground =
        subject.faces.ground_near((leap.from.point + leap.to.point) / 2.0, agent.height / 2);
    if (!ground) return std::nullopt;
    const double length = 2 * agent.radius + 4 * subject.cell_size();
    return SectionWalker(subject.faces, ground->point, 2 * length, agent, subject.cell_size())
        .opening_at(ground->point, length);
}

Cause gap_between(const Subject& subject, const Leap& leap, const std::optional<Feature>& near,
                  const std::optional<Feature>& far) {
    const Vec3 from = near ? near->at : leap.from.point;
    const Vec3 to = far ? far->at : leap.to.point;
    const Culprit own = near ? culprit_of(subject, *near) : Culprit{};
    const Culprit other = far ? culprit_of(subject, *far) : Culprit{};
    const double width = glm::distance(plan(from), plan(to));
    const double rise = std::abs(to.y - from.y);
    const std::optional<FaceHit> barrier = obstruction(subject, leap);
    if (barrier) {
        const Culprit culprit = culprit_of(subject, {.face = barrier->face});
        const double distance = glm::distance(from, to);
        return {Reason::gap,
                fmt::format("No ground leads there. At its nearest the other side is {} {}, beyond {}.",
                            in_metres(distance), rise < 2 * width ? "away" : (to.y > from.y ? "above" : "below"),
                            culprit.name_or("solid faces")),
                barrier->point,
                culprit,
                distance,
                std::nullopt,
                {from, to}};
    }
    std::string message = "A gap of " + in_metres(width);
    const bool names_both = !own.name.empty() && !other.name.empty() && own.name != other.name;
    message += names_both ? fmt::format(" between {} and {}", own.name, other.name) : own.after("at");
    if (rise > subject.agent().step_height)
        message += fmt::format(", and {} {}", in_metres(rise), to.y > from.y ? "up" : "down");
    const double jump = subject.agent().jump_distance;
    message += jump > 0 ? fmt::format("; the agent jumps {}.", in_metres(jump)) : "; no link crosses it.";
    return {Reason::gap, message, (from + to) / 2.0, near ? own : other, width, jump, {from, to}};
}

/// Level leaps from the smaller of the leap's islands to the other that hit nothing, every half radius along its rim.
std::vector<Leap> clear_leaps_beside(const Subject& subject, const Leap& leap) {
    constexpr std::size_t most_leaps = 16;
    int tries_left = 4000;
    const NavMesh& mesh = *subject.baked.mesh;
    const std::uint32_t own = std::max(mesh.island(leap.from.polygon), mesh.island(leap.to.polygon));
    const std::uint32_t other = std::min(mesh.island(leap.from.polygon), mesh.island(leap.to.polygon));
    const double spacing = std::max(subject.agent().radius / 2, subject.cell_size());
    const double reach = 4 * subject.agent().radius + 4 * subject.cell_size();
    std::vector<Leap> leaps;
    const auto try_from = [&](const MeshPoint& from) {
        const std::optional<MeshPoint> to =
            nearest_point(mesh, from.point, reach, [&](PolygonId polygon) { return mesh.island(polygon) == other; });
        if (to && std::abs(to->point.y - from.point.y) <= subject.agent().step_height &&
            !obstruction(subject, {from, *to}))
            leaps.push_back(own == mesh.island(leap.from.polygon) ? Leap{from, *to} : Leap{*to, from});
    };
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (mesh.island(polygon) != own) return;
        for (const Edge& edge : mesh.edges(polygon)) {
            const double places =
                edge.is_wall() ? std::ceil(glm::distance(edge.from.plan(), edge.to.plan()) / spacing) : 0;
            for (int i = 0; i < places && tries_left > 0 && leaps.size() < most_leaps; ++i, --tries_left)
                try_from({polygon, glm::mix(edge.from.metres(), edge.to.metres(), i / places)});
        }
    });
    return leaps;
}

}  // namespace

std::vector<std::vector<PolygonId>> island_rims(const NavMesh& mesh) {
    std::vector<std::vector<PolygonId>> rims(mesh.island_count());
    mesh.for_each_polygon([&](PolygonId polygon) {
        if (std::ranges::any_of(mesh.edges(polygon), &Edge::is_wall)) rims[mesh.island(polygon)].push_back(polygon);
    });
    return rims;
}

std::vector<std::vector<Leap>> short_leaps(const Subject& subject) {
    const NavMesh& mesh = *subject.baked.mesh;
    const double reach = 2 * subject.agent().height + 4 * subject.agent().radius;
    const double spacing = std::max(subject.agent().height, 8 * subject.cell_size());
    std::vector<std::vector<Leap>> by_island(mesh.island_count());
    std::vector<PolygonId> near;
    std::vector<Leap> leaps;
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
                leap_from(subject, from, glm::normalize(Vec2{-along.z, along.x}), near, reach, leaps);
                for (const Leap& leap : leaps) {
                    by_island[mesh.island(polygon)].push_back(leap);
                    by_island[mesh.island(leap.to.polygon)].push_back({leap.to, leap.from});
                }
            }
        }
    });
    return by_island;
}

std::optional<Leap> shortest_leap(const NavMesh& mesh, std::span<const PolygonId> rim,
                                  const std::function<bool(PolygonId)>& accept) {
    std::optional<Leap> best;
    for (const PolygonId polygon : rim) {
        for (const Edge& edge : mesh.edges(polygon)) {
            if (!edge.is_wall()) continue;
            const MeshPoint from{polygon, edge.from.metres()};
            const std::optional<MeshPoint> to =
                nearest_point(mesh, from.point, best ? best->length() : infinity, accept);
            if (to) best = {from, *to};
            if (!best) return best;
        }
    }
    if (!best) return best;
    // The nearest place on this side need not be a corner.
    const auto is_own = [&](PolygonId polygon) { return mesh.island(polygon) == mesh.island(rim.front()); };
    best->from = nearest_point(mesh, best->to.point, infinity, is_own).value_or(best->from);
    return best;
}

std::optional<FaceHit> obstruction(const Subject& subject, const Leap& leap) {
    if (!subject.has_scene()) return std::nullopt;
    const bool climbs = leap.from.point.y < leap.to.point.y;
    const Vec3 waist{0, subject.agent().height / 2, 0};
    const Vec3 lower = (climbs ? leap.from : leap.to).point + waist;
    const Vec3 upper = (climbs ? leap.to : leap.from).point + waist;
    const Vec3 corner{lower.x, upper.y, lower.z};
    const std::optional<FaceHit> hit = subject.faces.between(upper, corner);
    return hit ? hit : subject.faces.between(lower, corner);
}

Cause cause_of(const Subject& subject, const Leap& leap) {
    const Vec3& from = leap.from.point;
    const Vec3& to = leap.to.point;
    if (!subject.has_scene()) {
        return {.reason = Reason::gap,
                .message = fmt::format("A gap of {} between two islands. A finished mesh has no level to say why.",
                                       in_metres(leap.length())),
                .at = (from + to) / 2.0,
                .measured = leap.length(),
                .measure = {from, to}};
    }
    const std::optional<Feature> near = first_stop(subject, from, to);
    const std::optional<Feature> far = first_stop(subject, to, from);
    const auto is_drop = [](const std::optional<Feature>& stop) { return stop && stop->kind == Feature::Kind::drop; };
    const std::optional<Feature>& upper = from.y > to.y ? near : far;
    const std::optional<Feature>& lower = from.y > to.y ? far : near;
    const Vec3 foot = lower ? lower->at : (from.y > to.y ? to : from);
    if (upper && is_drop(upper) && upper->at.y - foot.y > subject.agent().step_height &&
        (!lower || glm::dot(plan(upper->at - foot), glm::normalize(plan(from.y > to.y ? from - to : to - from))) <
                       subject.cell_size())) {
        return cause_of(
            subject,
            Feature{Feature::Kind::step, {upper->at.x, foot.y, upper->at.z}, upper->at.y - foot.y, upper->face});
    }
    if (std::optional<Opening> opening = near || far ? std::nullopt : opening_on(subject, leap))
        return cause_of(subject, *opening);
    const bool is_far = leap.length() > 3 * subject.agent().height + 4 * subject.agent().radius;
    if (is_drop(near) || is_drop(far) || (!near && !far) || is_far) return gap_between(subject, leap, near, far);
    Feature stop = near ? *near : far.value_or(Feature{});
    if (stop.face.is_barred) stop.kind = Feature::Kind::mark;
    return cause_of(subject, stop);
}

std::optional<Slit> slit_near(const Subject& subject, const Leap& leap) {
    std::optional<Slit> widest;
    double width = subject.agent().radius / 2;
    for (const Leap& way : obstruction(subject, leap) ? clear_leaps_beside(subject, leap) : std::vector{leap}) {
        const Cause cause = cause_of(subject, way);
        if (cause.reason != Reason::narrow || cause.measured < width) continue;
        width = cause.measured.value_or(0);
        widest = {way, cause.at};
    }
    return widest;
}

Vec3 drawn_in(const NavMesh& mesh, const MeshPoint& place, double distance) {
    const Vec2 inward = plan(mesh.centre(place.polygon) - place.point);
    const double length = glm::length(inward);
    return mesh.on_ground(place.polygon,
                          plan(place.point) + (length > distance ? inward * (distance / length) : inward));
}

}  // namespace navscope
