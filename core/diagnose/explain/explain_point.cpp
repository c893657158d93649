#include "core/diagnose/explain/explain_point.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/bake/markup/paint_volumes.h"
#include "core/carve/hull.h"
#include "core/diagnose/blockages/local_bake.h"
#include "core/diagnose/engine/cell_causes.h"
#include "core/diagnose/explain/unread_ground.h"
#include "core/diagnose/measure/feature_causes.h"
#include "core/diagnose/measure/local_ground.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

/// A point this near to a face is on it.
constexpr double on_face = 0.002;
/// The border of the mesh is within this many metres of the radius.
constexpr double border_tolerance = 0.02;

PointAnswer on_the_mesh(const DiagnosisContext& context, const MeshPoint& place, const Vec3& feet,
                        const Culprit& ground) {
    const AreaId area = context.mesh->area_id(place.polygon);
    if (context.costs.allows(area)) {
        return {{Reason::walkable, fmt::format("The agent can stand here{}.", ground.after("on")), feet, ground},
                feet,
                place.polygon};
    }
    const std::string name = area_names(context.project)[area];
    return {
        .cause = {Reason::excluded_area, fmt::format("The area {} is excluded for this agent.", name), feet, {name}},
        .feet = feet,
        .suggestion = AllowArea{name}};
}

/// Of a place that has mesh until the obstacles are carved.
std::optional<PointAnswer> under_an_obstacle(const DiagnosisContext& context, const Vec3& on_mesh, const Vec3& feet) {
    const NamedObstacle* blamed = nullptr;
    Vec2 nearest{infinity};
    for (const NamedObstacle& item : context.project.obstacles) {
        if (!item.obstacle.carve) continue;
        const Box hole = hole_of(item.obstacle, context.agent()).bounds();
        if (!hole.overlaps(Box::around(on_mesh, context.agent().step_height + context.cell_size()))) continue;
        const Hull hull = hull_of(item.obstacle);
        const bool is_inside = hull.contains({feet.x, hull.y_min, feet.z});
        for (std::size_t i = 0; i < hull.outline.size(); ++i) {
            const Vec2 next = hull.outline[next_in_ring(i, hull.outline.size())];
            const Vec2 place = is_inside ? plan(feet) : nearest_on_segment(hull.outline[i], next, plan(feet));
            if (distance_squared(place, plan(feet)) >= distance_squared(nearest, plan(feet))) continue;
            nearest = place;
            blamed = &item;
        }
    }
    if (blamed == nullptr) return std::nullopt;
    const Culprit culprit = context.culprit(blamed->id);
    const double distance = glm::distance(nearest, plan(feet));
    const double radius = context.agent().radius;
    Cause cause{Reason::obstacle, fmt::format("The mesh here is carved away by {}.", culprit.name), feet, culprit};
    if (distance > 0 && distance < radius) {
        cause = {Reason::obstacle,
                 fmt::format("This point is {} from {}, which carves the mesh. The agent's radius is {}.",
                             in_metres(distance), culprit.name, in_metres(radius)),
                 feet,
                 culprit,
                 distance,
                 radius,
                 {feet, {nearest.x, feet.y, nearest.y}}};
    }
    return PointAnswer{.cause = cause, .feet = feet, .suggestion = StopCarving{blamed->id}};
}

/// All that the meshes alone can tell.
std::optional<PointAnswer> by_the_mesh(const DiagnosisContext& context, const Vec3& feet, const Culprit& ground) {
    if (const std::optional<MeshPoint> place = context.polygon_at(*context.mesh, feet))
        return on_the_mesh(context, *place, feet, ground);
    const std::optional<MeshPoint> uncarved = context.polygon_at(*context.baked.mesh, feet);
    return uncarved ? under_an_obstacle(context, uncarved->point, feet) : std::nullopt;
}

/// An engine's polygon is flat between its corners, which can be metres from the heights that it stores for the
/// ground. Positions that are copied from the engine may be on either.
std::optional<Vec3> ground_of_flat_polygon(const NavMesh& mesh, const Vec3& point, double snap) {
    std::optional<Vec3> ground;
    const Vec3 rise{0, snap, 0};
    mesh.for_each_polygon_in({point - rise, point + rise}, [&](PolygonId polygon) {
        const std::span<const Edge> edges = mesh.edges(polygon);
        for (const Edge& edge : edges.subspan(1, edges.size() - 2)) {
            const auto [a, b, c] = std::array{edges[0].from.metres(), edge.from.metres(), edge.to.metres()};
            const Vec3 weights{side(plan(b), plan(c), plan(point)), side(plan(c), plan(a), plan(point)),
                               side(plan(a), plan(b), plan(point))};
            const double total = weights.x + weights.y + weights.z;
            const bool is_inside = total > 0 && std::min({weights.x, weights.y, weights.z}) >= 0;
            if (is_inside && std::abs(glm::dot(weights, Vec3{a.y, b.y, c.y}) / total - point.y) <= snap)
                ground = mesh.on_ground(polygon, plan(point));
        }
    });
    return ground;
}

PointAnswer on_a_finished_mesh(const DiagnosisContext& context, const Vec3& point, double snap) {
    const std::optional<FaceHit> ground = context.faces.ground_near(point, snap);
    const std::optional<MeshPoint> nearest = nearest_point(*context.baked.mesh, point, infinity);
    const bool is_over = nearest && distance_squared(plan(nearest->point), plan(point)) < 1e-6 &&
                         std::abs(nearest->point.y - point.y) <= snap;
    const Vec3 feet = ground ? ground->point : point;
    if (std::optional<PointAnswer> answer = by_the_mesh(context, is_over ? nearest->point : feet, {})) return *answer;
    if (const std::optional<Vec3> under = ground_of_flat_polygon(*context.baked.mesh, point, snap)) {
        if (std::optional<PointAnswer> answer = by_the_mesh(context, *under, {})) return *answer;
    }
    if (!nearest) return {{Reason::no_ground, "The mesh is empty.", point}, point};
    const double distance = glm::distance(nearest->point, point);
    return {{.reason = Reason::no_ground,
             .message = fmt::format("There is no mesh here. The nearest mesh is {} away. The cause cannot be measured, "
                                    "because the mesh was loaded from a file and not baked.",
                                    in_metres(distance)),
             .at = point,
             .measured = distance,
             .measure = {point, nearest->point}},
            point};
}

PointAnswer inside(const DiagnosisContext& context, const Vec3& feet, PartId solid) {
    Culprit culprit = context.culprit(solid);
    culprit.is_in_the_way = true;
    return {{Reason::inside_solid, fmt::format("This point is inside {}.", culprit.name_or("a solid object")), feet,
             culprit},
            feet};
}

PointAnswer too_steep(const DiagnosisContext& context, const FaceHit& ground) {
    const double slope = ground.face.slope_degrees();
    PointAnswer answer{cause_of(context, Feature{Feature::Kind::slope, ground.point, slope, ground.face}),
                       ground.point};
    if (const double most = most_modest_change(context.agent()).max_slope_degrees; slope < most + 0.05)
        answer.suggestion = ChangeSetting{&AgentType::max_slope_degrees, std::min(round_above(slope), most)};
    return answer;
}

/// Of a point on a wall, on an underside or in the air.
PointAnswer without_ground(const DiagnosisContext& context, const Vec3& point, const std::optional<FaceHit>& face,
                           double snap) {
    if (face && face->face.normal.y > -0.5) return too_steep(context, *face);
    if (face) {
        const Culprit culprit = context.culprit(face->face.part);
        PointAnswer answer{{Reason::no_ground,
                            fmt::format("The face here{} points down, and only faces that point up can be walkable.",
                                        culprit.after("on")),
                            face->point, culprit},
                           face->point};
        const StageTotals& totals = context.baked.totals;
        if (totals.facing_down > 2 * totals.flat_enough && !context.project.scenes.empty()) {
            ImportTransform flipped = context.project.scenes.front().transform;
            flipped.flip_faces = !flipped.flip_faces;
            answer.suggestion = ChangeImport{flipped};
        }
        return answer;
    }
    if (const std::optional<PartId> solid = enclosing_solid(context, point)) return inside(context, point, *solid);
    const std::optional<FaceHit> below = context.faces.first_hit({point});
    if (!below) return {{Reason::no_ground, "There is no ground at this point or below it.", point}, point};
    if (below->distance <= snap) return without_ground(context, below->point, below, snap);
    const Culprit culprit = context.culprit(below->face.part);
    return {{Reason::no_ground,
             fmt::format("There is no ground within {} of this point; {} is {} below it.", in_metres(snap),
                         culprit.name_or("the level"), in_metres(below->distance)),
             point,
             culprit,
             below->distance,
             snap,
             {point, below->point}},
            point};
}

PointAnswer small_island(const DiagnosisContext& context, const Vec3& feet, const Culprit& ground, double area) {
    const double least = context.effective().min_region_area;
    return {
        .cause =
            {Reason::small_region,
             fmt::format(
                 "The agent fits, but this island{} is only {:.2f} m². The bake removes islands smaller than {:g} m².",
                 ground.after("on"), area, least),
             feet, ground, area, least},
        .feet = feet,
        .suggestion = ChangeSetting{&BakeSettings::min_region_area, std::max(round_below(area), 0.0)}};
}

/// Of a place that had mesh until the bake left its island out.
std::optional<PointAnswer> on_a_removed_island(const DiagnosisContext& context, const Vec3& feet,
                                               const Culprit& ground) {
    const NavMesh* whole = context.baked.unfiltered.get();
    const std::optional<MeshPoint> place = whole != nullptr ? context.polygon_at(*whole, feet) : std::nullopt;
    if (!place) return std::nullopt;
    const std::uint32_t island = whole->island(place->polygon);
    if (const auto& solid = context.baked.islands[island].solid)
        return inside(context, feet, {solid->scene, solid->part});
    return small_island(context, feet, ground, whole->island_area(island));
}

/// The bake forgets an island that is too small and lies within one tile, so that tile is baked again with no limit.
std::optional<PointAnswer> on_a_forgotten_island(const DiagnosisContext& context, const Vec3& feet,
                                                 const Culprit& ground) {
    const double least = context.effective().min_region_area;
    if (least == 0 || nearest_point(*context.baked.mesh, feet, context.agent().radius)) return std::nullopt;
    const NavMesh tile = bake_tile_at(context, feet);
    const std::optional<MeshPoint> place = context.polygon_at(tile, feet);
    if (!place) return std::nullopt;
    const double area = tile.island_area(tile.island(place->polygon));
    return small_island(context, feet, ground, std::min(area, least));
}

PointAnswer near_an_edge(const DiagnosisContext& context, const Vec3& feet, const std::optional<Feature>& edge) {
    const double radius = context.agent().radius;
    const double cell = context.cell_size();
    if (!edge) {
        return {{.reason = Reason::near_edge,
                 .message = fmt::format("The agent fits, but the ground here is too uneven for a cell size of {}.",
                                        in_metres(cell)),
                 .at = feet},
                feet,
                {},
                ChangeSetting{&BakeSettings::cell_size, round_below(cell / 2)}};
    }
    const double distance = glm::distance(plan(edge->at), plan(feet));
    const std::string what =
        fmt::format("This point is {} from {}", in_metres(distance), feature_in_words(context, *edge));
    PointAnswer answer{{Reason::near_edge,
                        fmt::format("{}, but the agent's radius is {}.", what, in_metres(radius)),
                        feet,
                        culprit_of(context, *edge),
                        distance,
                        radius,
                        {feet, {edge->at.x, feet.y, edge->at.z}}},
                       feet};
    const double margin = margin_for(context.agent(), context.request.settings);
    if (distance >= radius && margin > radius) {
        answer.cause.message = fmt::format(
            "{}. The agent's radius is {}, so it fits, but with a cell size of {} the mesh ends {} from every edge.",
            what, in_metres(radius), in_metres(cell), in_metres(margin));
        answer.suggestion = ChangeSetting{&BakeSettings::cell_size, round_below(cell * 0.9 * distance / margin)};
        return answer;
    }
    if (distance >= radius) {
        answer.cause.message =
            fmt::format("{}, and the agent's radius is {}. The mesh may end up to {} farther away than that.", what,
                        in_metres(radius), in_metres(border_tolerance));
    }
    if (distance > most_modest_change(context.agent()).radius) {
        answer.suggestion =
            ChangeSetting{&AgentType::radius, round_below(distance - std::min(border_tolerance, distance / 4))};
    }
    return answer;
}

std::optional<PointAnswer> under_a_ceiling(const DiagnosisContext& context, const FaceHit& ground) {
    const double height = context.agent().height;
    const std::optional<FaceHit> ceiling =
        context.faces.first_hit({ground.point + Vec3{0, on_face, 0}, {0, 1, 0}}, height - 2 * on_face);
    if (!ceiling) return std::nullopt;
    const double headroom = ceiling->point.y - ground.point.y;
    PointAnswer answer{cause_of(context, Feature{Feature::Kind::ceiling, ground.point, headroom, ceiling->face}),
                       ground.point};
    if (const double least = most_modest_change(context.agent()).height; headroom > least - on_face)
        answer.suggestion = ChangeSetting{&AgentType::height, std::max(round_below(headroom), least)};
    return answer;
}

/// Of a place in a volume that cuts a hole.
std::optional<PointAnswer> in_a_hole(const DiagnosisContext& context, const Vec3& feet) {
    for (const Volume* volume : context.holes()) {
        if (!holds(hole_in(*volume), feet)) continue;
        const Culprit culprit = context.culprit(volume->id);
        return PointAnswer{
            .cause = {Reason::not_walkable,
                      fmt::format("The mesh here is removed by {}, which is a hole.", culprit.name), feet, culprit},
            .feet = feet,
            .suggestion = RemoveItem{volume->id}};
    }
    return std::nullopt;
}

bool is_out_of_bounds(const DiagnosisContext& context, const Vec3& feet) {
    const std::optional<Box>& bounds = context.request.settings.bounds;
    if (!bounds) return false;
    const Vec3 boundary{border_tolerance, -on_face, border_tolerance};
    return !Box{bounds->min + boundary, bounds->max - boundary}.overlaps({feet, feet});
}

PointAnswer on_the_ground(const DiagnosisContext& context, const FaceHit& ground) {
    const Vec3& feet = ground.point;
    const AgentType& agent = context.agent();
    const Culprit culprit = context.culprit(ground.face.part);
    if (std::optional<PointAnswer> answer = by_the_mesh(context, feet, culprit)) return *answer;
    if (std::optional<PointAnswer> answer = in_a_hole(context, feet)) return *answer;
    if (ground.face.is_not_walkable) {
        return {cause_of(context, Feature{Feature::Kind::mark, feet, 0, ground.face}),
                feet,
                {},
                context.unmarking(ground.face.part)};
    }
    if (const std::optional<PartId> solid = enclosing_solid(context, feet + Vec3{0, 2 * on_face, 0}))
        return inside(context, feet, *solid);
    const double margin = margin_for(agent, context.request.settings);
    const double reach = margin + 2 * context.cell_size();
    LocalGround around(context.faces, feet, reach, agent);
    if (ground.face.slope_degrees() > agent.max_slope_degrees + 0.05 && !around.is_ground(ground))
        return too_steep(context, ground);
    if (std::optional<PointAnswer> answer = under_a_ceiling(context, ground)) return *answer;
    if (is_out_of_bounds(context, feet))
        return {{Reason::no_ground, "This point is outside the bounds of the bake.", feet}, feet, {}, ClearBounds{}};
    if (std::optional<PointAnswer> answer = on_a_removed_island(context, feet, culprit)) return *answer;

    const std::optional<Feature> edge = around.nearest_edge(feet, reach);
    if (!edge || glm::distance(plan(edge->at), plan(feet)) >= margin) {
        if (std::optional<PointAnswer> answer = on_a_forgotten_island(context, feet, culprit)) return *answer;
    }
    return near_an_edge(context, feet, edge);
}

/// Our own bake says whether the body fits, and the mesh under test whether the agent may go there.
PointAnswer on_a_judged_mesh(const DiagnosisContext& context, const DiagnosisContext& exact, const Vec3& point,
                             double snap) {
    PointAnswer answer = explain_point(exact, point, snap);
    const Reason reason = answer.cause.reason;
    const bool fits = reason == Reason::walkable || reason == Reason::obstacle || reason == Reason::excluded_area;
    if (fits || reason == Reason::small_region) {
        const Culprit ground = reason == Reason::walkable ? answer.cause.culprit : Culprit{};
        if (std::optional<PointAnswer> meshed = by_the_mesh(context, answer.feet, ground)) return *meshed;
        return reason == Reason::walkable ? PointAnswer{why_lost(context, answer.feet).cause, answer.feet} : answer;
    }
    if (context.mesh_has_more_than_level() && reason != Reason::inside_solid) {
        const PointAnswer meshed = on_a_finished_mesh(context, point, snap);
        if (meshed.cause.reason != Reason::no_ground) return meshed;
    }
    if (context.polygon_at(*context.baked.mesh, answer.feet) || context.polygon_at(*context.baked.mesh, point)) {
        answer.cause.message +=
            fmt::format(" {} mesh covers this point all the same.", context.is_baked() ? "The engine's" : "The game's");
        answer.suggestion.reset();
    }
    return answer;
}

PointAnswer on_our_mesh(const DiagnosisContext& context, const Vec3& point, double snap) {
    const std::optional<FaceHit> ground = context.faces.ground_near(point, std::max(snap, on_face));
    if (ground && ground->distance <= on_face) return on_the_ground(context, *ground);
    // A point on a wall or an underside means that face, unless the mesh passes over it, as it does over a stair.
    const std::optional<FaceHit> touched = context.faces.nearest(point, on_face);
    if (ground && !touched) {
        // The mesh passes over cracks.
        const bool is_far = ground->distance > context.agent().step_height;
        if (std::optional<PointAnswer> answer = is_far ? by_the_mesh(context, point, {}) : std::nullopt) return *answer;
        // The lid of a solid is not the ground of a point that is deep within it.
        const bool is_buried = ground->point.y > point.y + context.agent().step_height;
        const std::optional<PartId> solid = is_buried ? enclosing_solid(context, point) : std::nullopt;
        return solid ? inside(context, point, *solid) : on_the_ground(context, *ground);
    }
    if (std::optional<PointAnswer> answer = by_the_mesh(context, point, {})) return *answer;
    if (touched && touched->face.normal.y > 0.17) return on_the_ground(context, *touched);
    return without_ground(context, point, touched, snap);
}

}  // namespace

std::optional<PartId> enclosing_solid(const DiagnosisContext& context, const Vec3& point) {
    const auto back_face = [&](const Vec3& direction) {
        const std::optional<FaceHit> hit = context.faces.first_hit({point, glm::normalize(direction)});
        return hit && glm::dot(hit->face.normal, direction) > 0 ? std::optional(hit->face.part) : std::nullopt;
    };
    const std::optional<PartId> lid = back_face({0, 1, 0});
    if (!lid) return std::nullopt;
    // One ray may meet something else that pokes into the solid.
    int backs = 0;
    for (const Vec3& direction : {Vec3{3, 0, 1}, Vec3{-1, 0, 3}, Vec3{-3, 0, -1}, Vec3{1, 0, -3}})
        backs += back_face(direction) ? 1 : 0;
    return backs >= 3 ? lid : std::nullopt;
}

PointAnswer explain_point(const DiagnosisContext& context, const Vec3& point, double snap) {
    if (context.baked.unpruned) {
        PointAnswer whole = explain_point(context.without_pruning(), point, snap);
        if (whole.cause.reason != Reason::walkable) return whole;
        if (std::optional<PointAnswer> kept = by_the_mesh(context, whole.feet, whole.cause.culprit)) return *kept;
        whole.cause.reason = Reason::unreachable;
        whole.cause.message = "The agent fits here, but no spawn leads to this island, so the bake prunes it.";
        return {whole.cause, whole.feet};
    }
    PointAnswer answer = [&] {
        if (context.backend().is_exact()) return on_our_mesh(context, point, snap);
        SerialExecutor executor;
        const DiagnosisContext* exact = context.exact(executor, nullptr);
        return exact != nullptr ? on_a_judged_mesh(context, *exact, point, snap)
                                : on_a_finished_mesh(context, point, snap);
    }();
    allow_for_unread_ground(context, Reason::no_ground, answer.cause);
    return answer;
}

}  // namespace navscope
