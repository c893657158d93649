#include "core/diagnose/measure/feature_causes.h"

#include <cmath>

#include <fmt/format.h>

namespace navscope {
namespace {

double round_values_per_unit(double value) {
    if (value >= 10) return 1;
    return value >= 0.1 ? 100 : 1000;
}

std::vector<Vec3> slope_angle(const Feature& feature, double length) {
    const Vec3& normal = feature.face.normal;
    if (plan(normal) == Vec2{0}) return {};
    const Vec3 level = -glm::normalize(Vec3{normal.x, 0, normal.z});
    const Vec3 uphill = level * normal.y + Vec3{0, glm::length(plan(normal)), 0};
    return {feature.at + level * length, feature.at, feature.at + uphill * length};
}

}  // namespace

Culprit culprit_of(const DiagnosisContext& context, const Feature& feature) {
    if (feature.face.normal == Vec3{0}) return {};
    Culprit culprit = context.culprit(feature.face.part);
    culprit.is_in_the_way = feature.kind != Feature::Kind::drop;
    culprit.face = feature.face.corners;
    return culprit;
}

Cause cause_of(const DiagnosisContext& context, const Feature& feature) {
    const AgentType& agent = context.agent();
    Cause cause{.at = feature.at, .culprit = culprit_of(context, feature)};
    const Culprit& culprit = cause.culprit;
    const auto measure_upwards = [&](Reason reason, double limit) {
        cause.reason = reason;
        cause.measured = feature.value;
        cause.limit = limit;
        cause.measure = {feature.at, feature.at + Vec3{0, feature.value, 0}};
    };
    switch (feature.kind) {
        case Feature::Kind::wall:
            measure_upwards(Reason::step, agent.step_height);
            cause.message =
                fmt::format("{} is in the way. It is {} high, but the agent's step height is {}.",
                            culprit.name_or("A wall"), in_metres(feature.value), in_metres(agent.step_height));
            break;
        case Feature::Kind::step:
            measure_upwards(Reason::step, agent.step_height);
            cause.message = fmt::format("The step{} is {} high, but the agent's step height is {}.",
                                        culprit.after("at"), in_metres(feature.value), in_metres(agent.step_height));
            break;
        case Feature::Kind::ceiling:
            measure_upwards(Reason::headroom, agent.height);
            cause.message = fmt::format("The headroom{} is {}, but the agent's height is {}.", culprit.after("under"),
                                        in_metres(feature.value), in_metres(agent.height));
            break;
        case Feature::Kind::slope:
            cause.reason = Reason::slope;
            cause.measured = feature.value;
            cause.limit = agent.max_slope_degrees;
            cause.measure = slope_angle(feature, agent.height / 2);
            cause.message = fmt::format("The slope{} is {:.1f}°, but the agent's maximum slope is {:g}°.",
                                        culprit.after("on"), feature.value, agent.max_slope_degrees);
            break;
        case Feature::Kind::mark:
            cause.reason = Reason::not_walkable;
            cause.message = culprit.name_or("The ground") + " is marked as not walkable.";
            break;
        case Feature::Kind::drop:
            cause.reason = Reason::gap;
            cause.message = fmt::format("The ground ends{}.", culprit.after("at the edge of"));
            break;
    }
    return cause;
}

std::string opening_in_words(const DiagnosisContext& context, const Opening& opening) {
    const std::string left = feature_in_words(context, opening.left);
    const std::string right = feature_in_words(context, opening.right);
    const bool is_ledge = opening.left.kind == Feature::Kind::drop && opening.right.kind == Feature::Kind::drop;
    const bool has_two_objects = culprit_of(context, opening.left).name != culprit_of(context, opening.right).name;
    const std::string sides = left != right && has_two_objects
                                  ? fmt::format(" between {} and {}", left, right)
                                  : culprit_of(context, opening.left).after(is_ledge ? "on" : "in");
    return fmt::format("The {}{} is {} wide", is_ledge ? "walkway" : "opening", sides, in_metres(opening.width()));
}

Cause cause_of(const DiagnosisContext& context, const Opening& opening) {
    const double needed = 2 * context.agent().radius;
    const bool fits = opening.width() >= needed - 1e-3;
    const Culprit culprit =
        culprit_of(context, opening.left.kind == Feature::Kind::drop ? opening.right : opening.left);
    const std::string what = opening_in_words(context, opening);
    const std::string lack = opening.width() < needed + 0.04
                                 ? "a mesh needs 4 cm to spare"
                                 : fmt::format("a cell size of {} is too large to keep the mesh connected here",
                                               in_metres(context.cell_size()));
    return {fits ? Reason::resolution : Reason::narrow,
            fits ? fmt::format("{}. The agent is {} wide, so it fits, but {}.", what, in_metres(needed), lack)
                 : fmt::format("{}, but the agent is {} wide (twice its radius).", what, in_metres(needed)),
            (opening.left.at + opening.right.at) / 2.0,
            culprit,
            opening.width(),
            needed,
            {opening.left.at, opening.right.at}};
}

std::string feature_in_words(const DiagnosisContext& context, const Feature& feature) {
    const Culprit culprit = culprit_of(context, feature);
    switch (feature.kind) {
        case Feature::Kind::drop:
            return "the edge of " + culprit.name_or("the ground");
        case Feature::Kind::slope:
            return fmt::format("a slope of {:.0f}°{}", feature.value, culprit.after("on"));
        case Feature::Kind::ceiling:
            return fmt::format("a low ceiling ({} of headroom{})", in_metres(feature.value), culprit.after("under"));
        case Feature::Kind::mark:
            return culprit.name_or("ground") + " (not walkable)";
        default:
            return culprit.name_or("a wall");
    }
}

double round_above(double value) {
    const double per_unit = round_values_per_unit(value);
    return (std::floor(value * per_unit + 0.05) + 1) / per_unit;
}

double round_below(double value) {
    const double per_unit = round_values_per_unit(value);
    return (std::ceil(value * per_unit - 0.05) - 1) / per_unit;
}

}  // namespace navscope
