#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/diagnose/findings/checks.h"
#include "core/diagnose/measure/feature_causes.h"

namespace navscope {
namespace {

/// A trial at a larger scale is made only while the level stays within this many agents' heights across.
constexpr double widest_trial = 200;

/// Nothing when the scenes differ in theirs, since a fix gives one to all.
std::optional<ImportTransform> shared_import(const Project& project) {
    if (project.scenes.empty()) return std::nullopt;
    const ImportTransform& first = project.scenes.front().transform;
    const bool is_shared =
        std::ranges::count(project.scenes, first, &SceneSource::transform) == std::ssize(project.scenes);
    return is_shared ? std::optional(first) : std::nullopt;
}

LevelShape shape_of(const DiagnosisContext& context) {
    return shape_of(context.request.scenes.front(), context.faces.first_picker().get());
}

/// In square metres: what would face up with the other up axis.
double other_upward(const DiagnosisContext& context, const LevelShape& shape) {
    const ImportTransform import = import_of(context.project);
    return (import.up == UpAxis::y) == (import.mirror != Mirror::z) ? shape.towards_plus_z : shape.towards_minus_z;
}

/// A corridor is narrow and has more wall than floor too, but it is not tall.
bool has_wrong_up_axis(const DiagnosisContext& context, const LevelShape& shape) {
    const Vec3 size = shape.bounds.size();
    const bool is_tall = size.y > 5 * context.agent().height || context.baked.mesh->polygon_count() == 0;
    return is_tall && other_upward(context, shape) > shape.upward && size.z < 0.8 * std::min(size.x, size.y);
}

/// It is for the first agent type, as is the advice before the bake.
std::optional<ScaleAdvice> advice_for(const DiagnosisContext& context, const LevelShape& shape) {
    return advice_if_too_large(shape, context.project.agent_types.front().agent.height);
}

bool is_too_small(const DiagnosisContext& context, const LevelShape& shape) {
    const double height = context.agent().height;
    if (!context.is_baked() || context.request.settings.bounds || is_inside_out(context.baked.totals)) return false;
    const bool is_small = shape.width() < (shape.triangles >= 100 ? 10 * height : height / 2);
    return is_small && context.baked.mesh->area() < 0.05 * shape.upward;
}

/// The scale at which the most of the ground is one island. Too small, and nothing fits; too large, and stairs break.
std::optional<double> scale_that_connects(const CheckInput& input, ImportTransform import, double width) {
    const double now = import.scale;
    std::optional<double> best;
    double best_share = 0;
    for (const double factor : {2, 3, 5, 10, 100, 1000}) {
        import.scale = now * factor;
        if (width * factor > widest_trial * input.context.agent().height) break;
        const Result<DiagnosisContext> trial = input.trial({{ChangeImport{import}}});
        if (!trial || trial->baked.mesh->polygon_count() == 0) continue;
        // A power of ten is a change of units, and so the likelier.
        const double share = trial->baked.mesh->island_area(0) / (factor * factor) * (factor >= 10 ? 1.3 : 1);
        if (share <= (best && factor > 10 ? 1.5 : 1) * best_share) continue;
        best_share = share;
        best = import.scale;
    }
    return best;
}

/// The smallest changes of the agent and the bake that may leave something, by the stage that left nothing.
std::vector<Fix> settings_that_may_fill(const DiagnosisContext& context) {
    const StageTotals& totals = context.baked.totals;
    const AgentType& agent = context.agent();
    std::vector<Fix> fixes;
    const auto offer = [&](Setting setting, double value) { fixes.push_back({{ChangeSetting{setting, value}}}); };
    if (context.request.settings.bounds) fixes.push_back({{ClearBounds{}}});
    if (totals.flat_enough == 0) {
        for (const double slope : {50, 60, 70}) {
            if (slope > agent.max_slope_degrees) offer(&AgentType::max_slope_degrees, slope);
        }
    } else if (totals.with_headroom == 0) {
        for (const double share : {0.9, 0.7, 0.5}) offer(&AgentType::height, round_below(agent.height * share * 1.001));
    } else {
        if (totals.clear_of_edges > 0) offer(&BakeSettings::min_region_area, round_below(totals.clear_of_edges / 2));
        for (const double share : {0.7, 0.4, 0.2}) {
            if (agent.radius > 0) offer(&AgentType::radius, round_below(agent.radius * share * 1.001));
        }
    }
    return fixes;
}

}  // namespace

void check_import(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    add_stage_findings(context.request, context.baked, findings);
    const LevelShape shape = shape_of(context);
    if (shape.triangles == 0 || context.request.scenes.front().scene->is_in_game_units) return;
    const std::string size = size_in_words(shape.bounds);
    Finding finding{
        .kind = "wrong_scale", .severity = Severity::warning, .at = shape.bounds.centre(), .settings = {"scale"}};
    if (has_wrong_up_axis(context, shape)) {
        finding.kind = "wrong_up_axis";
        finding.settings = {"up"};
        finding.message = fmt::format(
            "The up axis is probably wrong. The level is {}. With the other up axis {:.0f} m² of its surface would "
            "face up, and now only {:.0f} m² does.",
            size, other_upward(context, shape), shape.upward);
    } else if (const std::optional<ScaleAdvice> advice = advice_for(context, shape)) {
        finding.measured = advice->measured;
        finding.message = advice->message;
    } else if (is_too_small(context, shape)) {
        finding.measured = shape.width();
        finding.message = fmt::format(
            "The level's scale is probably too small. It is {}, and the agent fits on only {:.0f}% of its ground.",
            size, 100 * context.baked.mesh->area() / shape.upward);
    } else {
        return;
    }
    findings.push_back(finding);
}

void check_sky_box(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    const LevelShape shape = shape_of(context.request.scenes.front(), nullptr);
    if (!shape.sky_box || !context.is_baked()) return;
    const Culprit culprit = context.culprit(PartId{0, shape.sky_box->part});
    Finding finding{
        "sky_box", Severity::warning,
        fmt::format("{} looks like a sky box: it is {}, and surrounds the rest of the level, which is {}. "
                    "It slows the bake, and may get mesh of its own.",
                    culprit.name_or("An object"), size_in_words(shape.sky_box->bounds), size_in_words(shape.bounds)),
        shape.bounds.centre(), culprit};
    if (!culprit.name.empty()) finding.proposals = {{{ignore_rule(culprit.name)}}};
    findings.push_back(finding);
}

std::vector<Fix> import_proposals(const CheckInput& input, const Finding& finding) {
    const DiagnosisContext& context = input.context;
    std::vector<Fix> fixes;
    if (const std::optional<ImportTransform> now = shared_import(context.project);
        now && finding.kind != "tangled_faces") {
        // One mistake hides the next, so each is judged with the earlier ones corrected.
        ImportTransform import = *now;
        std::optional<DiagnosisContext> fixed;
        const auto try_import = [&] {
            if (Result<DiagnosisContext> trial = input.trial({{ChangeImport{import}}})) fixed = std::move(*trial);
        };
        if (has_wrong_up_axis(context, shape_of(context))) {
            import.up = import.up == UpAxis::y ? UpAxis::z : UpAxis::y;
            try_import();
        }
        if (is_inside_out((fixed ? *fixed : context).baked.totals)) {
            import.flip_faces = !import.flip_faces;
            try_import();
        }
        const DiagnosisContext& upright = fixed ? *fixed : context;
        const LevelShape shape = shape_of(upright);
        if (const std::optional<ScaleAdvice> advice = advice_for(upright, shape)) {
            import.scale *= advice->factor;
        } else if (is_too_small(upright, shape)) {
            import.scale = scale_that_connects(input, import, shape.width()).value_or(import.scale);
        }
        if (import != *now) fixes.push_back({{ChangeImport{import}}});
    }
    if (finding.kind == "empty_mesh" && context.is_baked()) {
        Fix without_holes;
        for (const Volume* hole : context.holes()) without_holes.changes.emplace_back(RemoveItem{hole->id});
        if (context.baked.totals.clear_of_edges > 0) fixes.push_back(without_holes);
        for (Fix& fix : settings_that_may_fill(context)) fixes.push_back(std::move(fix));
    }
    return fixes;
}

}  // namespace navscope
