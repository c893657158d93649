#include "core/diagnose/engine/cell_causes.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "core/bake/bake_grid.h"
#include "core/diagnose/engine/cell_trials.h"
#include "core/diagnose/measure/feature_causes.h"
#include "core/diagnose/measure/local_ground.h"

namespace navscope {
namespace {

/// The sizes that the mesh under test keeps open wherever its cells fall.
struct SafeSizes {
    /// The radius and the step height, rounded to whole cells.
    double radius = 0;
    double climb = 0;
    double width = 0;
    double headroom = 0;
    double step = 0;
    double slope_degrees = 0;
};

/// `across` is the direction in which an opening is measured.
SafeSizes safe_sizes(const DiagnosisContext& context, Vec2 across = {1, 1}) {
    const AgentType& agent = context.agent();
    if (!context.is_judged()) {
        return {agent.radius,        agent.step_height,        2 * margin_for(agent, context.request.settings) + 0.04,
                agent.height + 0.01, agent.step_height - 0.01, agent.max_slope_degrees - 1};
    }
    const EffectiveSettings cells = context.effective();
    const AgentInCells rounded = agent_in_cells(agent, cells);
    SafeSizes safe{.radius = rounded.radius * cells.cell_size, .climb = rounded.step_height * cells.cell_height};
    // Each side may take a whole cell, and one row of cells must be left.
    const Vec2 way = across == Vec2{0} ? Vec2{1} : glm::abs(glm::normalize(across));
    safe.width = 2 * safe.radius + 3 * (way.x + way.y) * cells.cell_size;
    // The floor is rounded up and the ceiling down, and the ledge filter wants a cell more than the agent's height.
    const double more_cells = cells.filters_ledges ? 2 : 1;
    safe.headroom = (rounded.height + more_cells) * cells.cell_height + 0.01;
    safe.step = std::min(safe.climb, agent.step_height) - 0.01;
    // The ledge filter removes a cell whose two neighbours differ by more than the step height.
    const double run = (cells.filters_ledges ? 2 : 1) * cells.cell_size;
    safe.slope_degrees = std::min(agent.max_slope_degrees - 1, glm::degrees(std::atan(safe.climb / run)));
    return safe;
}

/// Such as "Unity's cell size of 0.17 m".
std::string cells_in_words(const DiagnosisContext& context, bool is_height) {
    const char* what = is_height ? "cell height" : "cell size";
    if (!context.knows_engine()) return fmt::format("a usual {}", what);
    const EffectiveSettings cells = context.effective();
    const BakeSettings settings = context.bake_settings();
    const bool follows_size = is_height && !has_own_cell_height(settings);
    return fmt::format("{}'s {} of {:.3g} m{}", label_of(settings.engine), what,
                       is_height ? cells.cell_height : cells.cell_size,
                       follows_size ? ", which follows from its cell size" : "");
}

LostGround tight_opening_cause(const DiagnosisContext& context, const Opening& opening) {
    Cause cause = cause_of(context, opening);
    cause.reason = Reason::resolution;
    cause.message = fmt::format(
        "{}, and the agent is {} wide, so it fits. With {}, an opening may be shut unless it is {} wide.",
        opening_in_words(context, opening), in_metres(2 * context.agent().radius), cells_in_words(context, false),
        in_metres(safe_sizes(context, plan(opening.left.at - opening.right.at)).width));
    return {cause, Reason::narrow};
}

LostGround tight_feature_cause(const DiagnosisContext& context, const Feature& feature) {
    const AgentType& agent = context.agent();
    const SafeSizes safe = safe_sizes(context);
    Cause cause = cause_of(context, feature);
    const Reason tight = std::exchange(cause.reason, Reason::resolution);
    if (tight == Reason::headroom) {
        cause.message = fmt::format(
            "The headroom{} is {}, and the agent is {} high, so it fits. With {}, the mesh may be lost unless the "
            "headroom is {}.",
            cause.culprit.after("under"), in_metres(feature.value), in_metres(agent.height),
            cells_in_words(context, true), in_metres(safe.headroom));
    } else if (tight == Reason::step) {
        cause.message = fmt::format(
            "The step{} is {} high, and the agent's step height is {}, so it can climb it. With {}, a step may be lost "
            "unless it is under {}.",
            cause.culprit.after("at"), in_metres(feature.value), in_metres(agent.step_height),
            cells_in_words(context, true), in_metres(std::max(safe.step, 0.0)));
    } else {
        cause.message = fmt::format(
            "The slope{} is {:.1f}°, and the agent's maximum slope is {:g}°, so it can walk here. With {}, ground that "
            "is steeper than {:.0f}° may be taken for a ledge.",
            cause.culprit.after("on"), feature.value, agent.max_slope_degrees, cells_in_words(context, false),
            safe.slope_degrees);
        // A reason of resolution has lengths.
        cause.measured = cause.limit = std::nullopt;
    }
    return {cause, tight};
}

/// The ceiling, step or slope nearest to the point that the agent passes and the cells may not.
std::optional<Feature> tight_feature_near(const DiagnosisContext& context, const Vec3& feet, double reach) {
    const AgentType& agent = context.agent();
    const SafeSizes safe = safe_sizes(context);
    AgentType cautious = agent;
    cautious.height = safe.headroom;
    cautious.step_height = std::max(safe.step, 0.02);
    std::optional<Feature> nearest;
    for (Feature feature : LocalGround(context.faces, feet, reach, cautious).edges_near(feet, reach)) {
        if (feature.kind == Feature::Kind::wall) feature.kind = Feature::Kind::step;
        const bool is_passed = (feature.kind == Feature::Kind::ceiling && feature.value >= agent.height - 0.005) ||
                               (feature.kind == Feature::Kind::step && feature.value <= agent.step_height + 0.005 &&
                                feature.value > safe.step);
        if (is_passed && (!nearest || glm::distance(feature.at, feet) < glm::distance(nearest->at, feet)))
            nearest = feature;
    }
    if (nearest) return nearest;
    const Vec3 above = feet + Vec3{0, agent.height / 2, 0};
    if (const std::optional<FaceHit> ceiling =
            context.faces.first_hit({above, {0, 1, 0}}, safe.headroom - agent.height / 2))
        return Feature{Feature::Kind::ceiling, feet, ceiling->point.y - feet.y, ceiling->face};
    // Erosion spreads the loss of steep ground by the radius.
    std::optional<Feature> steepest;
    for (int i = 0; i < 9; ++i) {
        const Vec3 place = feet + Vec3{i % 3 - 1, 0, i / 3 - 1} * safe.radius;
        const std::optional<FaceHit> ground = context.faces.ground_near(place, agent.height / 4 + safe.radius);
        const double slope = ground ? ground->face.slope_degrees() : 0;
        if (ground && slope > std::max(safe.slope_degrees, steepest ? steepest->value : 1) &&
            slope < agent.max_slope_degrees + 0.1)
            steepest = {Feature::Kind::slope, ground->point, slope, ground->face};
    }
    return steepest;
}

LostGround nothing_is_tight(const DiagnosisContext& context, const Vec3& feet) {
    const std::optional<FaceHit> ground = context.faces.ground_near(feet, context.agent().height / 4);
    const Culprit culprit = ground ? context.culprit(ground->face.part) : Culprit{};
    SerialExecutor executor;
    const DiagnosisContext* fresh = context.fresh(executor, nullptr);
    if (context.is_baked() || (fresh != nullptr && !fresh->polygon_at(*fresh->baked.mesh, feet))) {
        const char* why = holds_for(context, context.agent(), {feet})
                              ? "what is left of the ground is smaller than the minimum region"
                              : "the ground is too uneven";
        return {{Reason::resolution,
                 fmt::format("The agent fits here{}, but with {} {}.", culprit.after("on"),
                             cells_in_words(context, false), why),
                 feet, culprit}};
    }
    return {
        {Reason::stale_mesh,
         fmt::format("The agent fits here{} with room to spare, but the game's mesh leaves this ground out. The bake "
                     "looks stale, or the game does not bake this object.{}",
                     culprit.after("on"), baked_for_other_agent(context)),
         feet, culprit}};
}

}  // namespace

double lost_border_width(const DiagnosisContext& context) {
    const EffectiveSettings cells = context.effective();
    return safe_sizes(context).radius - context.agent().radius + (1.5 + cells.max_edge_error) * cells.cell_size;
}

std::vector<LostGround> why_shut(const DiagnosisContext& context, const ShutOpening& opening) {
    const Vec3 feet = context.feet_at(opening.at);
    if (!context.is_baked() && glm::distance(opening.from.point, opening.to.point) < context.cell_size() / 4)
        return {LostGround{
            {Reason::gap, "Two polygons of the game's mesh touch or nearly touch, but they share no edge.", feet}}};
    const SafeSizes safe = safe_sizes(context);
    std::optional<Opening> sides =
        LocalGround(context.faces, feet, safe.width, context.agent()).opening_at(feet, safe.width);
    if (sides && sides->width() >= safe_sizes(context, plan(sides->left.at - sides->right.at)).width) sides.reset();
    std::vector<LostGround> causes;
    const double reach =
        std::min(glm::distance(opening.from.point, opening.to.point), 2 * context.agent().height) + safe.radius;
    if (const std::optional<Feature> feature = tight_feature_near(context, feet, reach))
        causes.push_back(tight_feature_cause(context, *feature));
    if (sides) {
        const bool is_surely_shut = sides->width() < 2 * safe.radius + context.cell_size();
        causes.insert(is_surely_shut ? causes.begin() : causes.end(), tight_opening_cause(context, *sides));
    }
    if (causes.empty()) causes.push_back(nothing_is_tight(context, feet));
    return causes;
}

LostGround why_lost(const DiagnosisContext& context, const Vec3& feet) {
    const AgentType& agent = context.agent();
    const double reach = agent.radius + lost_border_width(context);
    LocalGround around(context.faces, feet, reach, agent);
    if (const std::optional<Opening> sides = around.opening_at(feet, reach);
        sides && sides->width() < safe_sizes(context, plan(sides->left.at - sides->right.at)).width)
        return tight_opening_cause(context, *sides);
    const std::optional<Feature> edge = around.nearest_edge(feet, reach);
    const double distance = edge ? glm::distance(plan(edge->at), plan(feet)) : infinity;
    const std::optional<Feature> feature = distance < safe_sizes(context).radius
                                               ? std::nullopt
                                               : tight_feature_near(context, feet, std::min(reach, distance));
    LostGround lost = feature ? tight_feature_cause(context, *feature) : nothing_is_tight(context, feet);
    if (edge && !feature) {
        lost = {{Reason::resolution,
                 fmt::format("This point is {} from {}, and the agent's radius is {}, so it fits. With {}, the mesh "
                             "may end up to {} from an edge.",
                             in_metres(distance), feature_in_words(context, *edge), in_metres(agent.radius),
                             cells_in_words(context, false), in_metres(reach)),
                 feet,
                 culprit_of(context, *edge),
                 distance,
                 agent.radius,
                 {feet, {edge->at.x, feet.y, edge->at.z}}},
                Reason::near_edge};
    }
    lost.cause.at = feet;
    return lost;
}

std::optional<EditLevel> edit_for(const DiagnosisContext& context, const Cause& cause, Reason broken) {
    if (!cause.measured || !cause.limit) return std::nullopt;
    const double size = *cause.measured;
    const SafeSizes safe =
        safe_sizes(context, cause.measure.empty() ? Vec2{1} : plan(cause.measure.back() - cause.measure.front()));
    const auto up = [](double length) { return std::ceil(length * 100 - 1e-6) / 100; };
    const auto edit = [&](double excess, double safe_size) {
        return EditLevel{broken,   cause.culprit.name, cause.at, size, cause.reason == Reason::resolution ? 0 : excess,
                         safe_size};
    };
    const double height = context.agent().height;
    if (broken == Reason::narrow && size >= *cause.limit / 2) return edit(*cause.limit - size, up(safe.width));
    if (broken == Reason::headroom && size >= 0.6 * height) return edit(*cause.limit - size, up(safe.headroom));
    if (broken == Reason::step && size <= height / 2 && safe.step > 0)
        return edit(size - *cause.limit, -up(-safe.step));
    if (broken == Reason::slope && size <= 65 && safe.slope_degrees >= 1)
        return edit(size - *cause.limit, std::floor(safe.slope_degrees));
    return std::nullopt;
}

std::string baked_for_other_agent(const DiagnosisContext& context) {
    const std::optional<AgentType>& other = context.request.given.baked_for;
    const AgentType& agent = context.agent();
    if (!other) return "";
    // Some engines save the sizes after they have rounded them to cells.
    const EffectiveSettings cells = context.effective();
    const AgentInCells rounded = agent_in_cells(agent, cells);
    const auto is_same = [](double saved, double own, double own_rounded) {
        return std::min(std::abs(saved - own), std::abs(saved - own_rounded)) < 0.011;
    };
    if (is_same(other->radius, agent.radius, rounded.radius * cells.cell_size) &&
        is_same(other->height, agent.height, rounded.height * cells.cell_height) &&
        is_same(other->step_height, agent.step_height, rounded.step_height * cells.cell_height))
        return "";
    return fmt::format(" It was baked for another agent, with a radius of {}, a height of {} and a step height of {}.",
                       in_metres(other->radius), in_metres(other->height), in_metres(other->step_height));
}

}  // namespace navscope
