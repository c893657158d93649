#include "core/diagnose/blockages/ground_blockage.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/measure/feature_causes.h"
#include "core/diagnose/measure/local_ground.h"

namespace navscope {

struct GroundBlockage::Limit {
    double AgentType::* value;
    float Violation::* violation;
    /// What breaks it; a wall for the radius.
    Feature::Kind feature;
    /// Whether a greater value lets more through.
    bool rises;

    /// In the order in which they are taken back: a steep ramp can be climbed as steps too, but is better called a
    /// slope.
    static const std::array<Limit, 4> all;
};

const std::array<GroundBlockage::Limit, 4> GroundBlockage::Limit::all{{
    {&AgentType::step_height, &Violation::step, Feature::Kind::step, true},
    {&AgentType::height, &Violation::headroom, Feature::Kind::ceiling, false},
    {&AgentType::max_slope_degrees, &Violation::slope, Feature::Kind::slope, true},
    {&AgentType::radius, &Violation::width, Feature::Kind::wall, false},
}};

GroundBlockage::GroundBlockage(const DiagnosisContext& context, std::span<const Vec3> way, double cell_size)
    : context_(&context), way_(way.begin(), way.end()), bake_(context, way), needs_{context.agent(), cell_size} {}

std::optional<GroundBlockage> GroundBlockage::examine(const DiagnosisContext& context, const Crossing& crossing,
                                                      double cell_size) {
    // The very boundary of an island may be gone in a trial with other cells, or be nearer to the other side.
    const double inset = 2 * context.agent().radius + context.cell_size();
    std::vector<Vec3> way{moved_inward(*context.baked.mesh, crossing.ends.from, inset)};
    way.insert(way.end(), crossing.way.begin(), crossing.way.end());
    way.push_back(moved_inward(*context.baked.mesh, crossing.ends.to, inset));
    GroundBlockage blockage(context, way, cell_size);
    if (!blockage.relax_until_open(crossing.violation)) return std::nullopt;
    blockage.undo_needless_relaxation(crossing.violation);

    std::array<double, 4> failing{};
    for (std::size_t i = 0; i < failing.size(); ++i) failing[i] = blockage.tighten(Limit::all[i]);
    if (!blockage.passes(blockage.needs_)) return std::nullopt;
    blockage.passage_ = blockage.bake_.passage();
    for (const PartId part : blockage.needs_.unmarked) blockage.measure_mark(part);
    for (std::size_t i = 0; i < failing.size(); ++i) blockage.measure(Limit::all[i], failing[i]);
    // Finer cells than the bake's were all that it took.
    if (blockage.causes_.empty()) blockage.measure_width(crossing.way[crossing.way.size() / 2]);
    return blockage;
}

bool GroundBlockage::relax_until_open(const Violation& guess) {
    const AgentType capable = most_capable(context_->agent());
    for (const Limit& limit : Limit::all) {
        if (guess.*limit.violation > 0) needs_.agent.*limit.value = capable.*limit.value;
    }
    if (guess.mark > 0) needs_.unmarked = bake_.not_walkable_parts();
    if (passes_at_some_height()) return true;
    needs_.agent.radius = capable.radius;
    if (passes_at_some_height()) return true;
    needs_ = {capable, needs_.cell_size, bake_.not_walkable_parts()};
    return passes_at_some_height();
}

/// A step cannot be higher than the agent, so the shortest agent is not always the most capable.
bool GroundBlockage::passes_at_some_height() {
    const AgentType& own = context_->agent();
    for (const double share : {0.0, 0.2, 0.45, 0.7, 1.0}) {
        TrialSettings trial = needs_;
        trial.agent.height = std::lerp(needs_.agent.height, own.height, share);
        const double highest_step = highest_step_share * trial.agent.height;
        trial.agent.step_height = std::max(std::min(needs_.agent.step_height, highest_step), own.step_height);
        if (passes(trial)) {
            needs_ = trial;
            return true;
        }
        if (trial.agent.height == own.height || needs_.agent.step_height <= highest_step) break;
    }
    return false;
}

void GroundBlockage::undo_needless_relaxation(const Violation& guess) {
    const auto attempt = [&](const TrialSettings& stricter) {
        if (passes(stricter)) needs_ = stricter;
    };
    for (const bool guessed : {false, true}) {
        for (const Limit& limit : Limit::all) {
            TrialSettings stricter = needs_;
            stricter.agent.*limit.value = context_->agent().*limit.value;
            if ((guess.*limit.violation > 0) == guessed && stricter.agent != needs_.agent) attempt(stricter);
        }
        if ((guess.mark > 0) != guessed) continue;
        for (const PartId part : std::set(needs_.unmarked)) {
            TrialSettings stricter = needs_;
            stricter.unmarked.erase(part);
            attempt(stricter);
        }
    }
}

double GroundBlockage::tighten(const Limit& limit) {
    double failing = context_->agent().*limit.value;
    double& working = needs_.agent.*limit.value;
    for (int halving = 0; halving < 8 && std::abs(working - failing) > 0.02 * working; ++halving) {
        TrialSettings between = needs_;
        const double middle = between.agent.*limit.value = (working + failing) / 2;
        (passes(between) ? working : failing) = middle;
    }
    return failing;
}

Vec3 GroundBlockage::place_that_stops(const TrialSettings& failing) {
    static_cast<void>(passes(failing));
    const Vec3 place = bake_.first_unreached(passage_);
    const std::optional<FaceHit> ground =
        context_->faces.ground_near(place, needs_.agent.step_height + 3 * needs_.cell_size);
    return ground ? ground->point : place;
}

void GroundBlockage::measure(const Limit& limit, double failing) {
    const double own = context_->agent().*limit.value;
    const double working = needs_.agent.*limit.value;
    if (working == own) return;
    TrialSettings stricter = needs_;
    stricter.agent.*limit.value = failing;
    const Vec3 place = place_that_stops(stricter);
    if (limit.feature == Feature::Kind::wall) return measure_width(place);

    // Of all that breaks the limit here, the one to blame is near the place and near the value that opens the way.
    const double reach = needs_.agent.radius + 4 * needs_.cell_size;
    std::optional<Feature> blamed;
    const auto mismatch = [&](const Feature& feature) {
        const double off =
            std::max({std::min(working, failing) - feature.value, feature.value - std::max(working, failing), 0.0});
        return off / working + 0.02 * glm::distance(feature.at, place) / reach;
    };
    LocalGround around(context_->faces, place, reach, stricter.agent, needs_.unmarked);
    for (Feature feature : around.edges_near(place, reach)) {
        if (feature.kind == Feature::Kind::drop) feature.at.y -= feature.value;
        if (feature.kind == Feature::Kind::drop || feature.kind == Feature::Kind::wall)
            feature.kind = Feature::Kind::step;
        const bool breaks = feature.kind == limit.feature && (limit.rises ? feature.value > own : feature.value < own);
        if (breaks && (!blamed || mismatch(feature) < mismatch(*blamed))) blamed = feature;
    }
    if (!blamed || mismatch(*blamed) > 0.25) {
        // No one face breaks it: several do together, such as the faces of a rock.
        const std::optional<FaceHit> face = context_->faces.nearest(place, reach);
        Cause cause = cause_of(*context_, Feature{limit.feature, place, working, face ? face->face : LevelFace{}});
        cause.message += " The ground is uneven here, so this was measured by trial bakes.";
        causes_.push_back(cause);
        return;
    }
    causes_.push_back(cause_of(*context_, *blamed));
    const bool is_the_threshold = mismatch(*blamed) < 0.05;
    if (is_the_threshold) needs_.agent.*limit.value = blamed->value;
}

void GroundBlockage::measure_width(const Vec3& place) {
    const double radius = context_->agent().radius;
    const double length = 2 * radius + 4 * context_->cell_size();
    // Cracks are those of the project's own agent.
    AgentType agent = needs_.agent;
    agent.radius = radius;
    LocalGround around(context_->faces, place, 2 * length, agent, needs_.unmarked);
    std::optional<Opening> narrowest;
    // The cells are cut off at the mouth of the opening, so its neck may be a little farther on.
    const auto nearest =
        std::ranges::min_element(passage_, {}, [&](const Vec3& point) { return glm::distance(point, place); });
    const auto stride = static_cast<std::ptrdiff_t>(std::ceil(radius / needs_.cell_size));
    for (const std::ptrdiff_t ahead : {std::ptrdiff_t{0}, stride}) {
        const Vec3 point = nearest[std::min(ahead, passage_.end() - nearest - 1)];
        const std::optional<FaceHit> ground =
            context_->faces.ground_near(point, needs_.agent.step_height + 3 * needs_.cell_size);
        const std::optional<Opening> opening = around.opening_at(ground ? ground->point : point, length);
        if (opening && (!narrowest || opening->width() < narrowest->width() - 1e-3)) narrowest = opening;
    }
    if (narrowest) return causes_.push_back(cause_of(*context_, *narrowest));
    causes_.push_back(
        {.reason = Reason::resolution,
         .message = fmt::format("The agent fits, but the ground here is too uneven for a cell size of {}.",
                                in_metres(context_->cell_size())),
         .at = place});
}

void GroundBlockage::measure_mark(PartId part) {
    TrialSettings stricter = needs_;
    stricter.unmarked.erase(part);
    const Vec3 place = place_that_stops(stricter);
    const double reach = needs_.agent.radius + 4 * needs_.cell_size;
    Feature nearest{Feature::Kind::mark, place, infinity, {.normal = {0, 1, 0}, .part = part}};
    LocalGround around(context_->faces, place, reach, stricter.agent, stricter.unmarked);
    for (const Feature& feature : around.edges_near(place, reach)) {
        const double distance = glm::distance(feature.at, place);
        if (feature.face.part == part && distance < nearest.value)
            nearest = {Feature::Kind::mark, feature.at, distance, feature.face};
    }
    causes_.push_back(cause_of(*context_, nearest));
}

}  // namespace navscope
