#include "core/diagnose/explain/fix_trials.h"

#include <algorithm>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/blockages/markup_blockages.h"
#include "core/diagnose/explain/explain_point.h"

namespace navscope {
namespace {

constexpr int most_trial_rounds = 3;

bool needs_bake(const Fix& fix) {
    return fix.has<ChangeSetting>() || fix.has<PutRule>() || fix.has<MakeWalkable>() || fix.has<ClearBounds>() ||
           fix.has<ChangeImport>();
}

/// Of several islands, the smallest decides the least region.
bool is_met_already(const Fix& fix, const Change& suggestion) {
    const auto* wanted = std::get_if<ChangeSetting>(&suggestion);
    if (wanted == nullptr || wanted->setting != Setting(&BakeSettings::min_region_area)) return false;
    return std::ranges::any_of(fix.changes, [&](const Change& change) {
        const auto* set = std::get_if<ChangeSetting>(&change);
        return set != nullptr && set->setting == wanted->setting && set->value <= wanted->value;
    });
}

/// The fix as the mesh under test needs it.
std::optional<Fix> for_tested_mesh(const DiagnosisContext& context, const Fix& fix, std::span<const TrialWay> ways,
                                   const Progress* progress, double largest_cell = infinity) {
    if (!context.is_judged() || (ways.empty() && !needs_bake(fix))) return fix;
    std::optional<Fix> safe = with_margin(context, fix, ways, progress, largest_cell);
    if (safe && !context.is_baked()) safe->add(BakeAgain{});
    return safe;
}

}  // namespace

std::optional<TriedFix> follow_suggestions(const DiagnosisContext& context, std::span<const Vec3> points, double snap,
                                           Executor& executor, Progress* progress,
                                           const std::function<bool(const DiagnosisContext&)>& is_solved) {
    Fix fix;
    std::vector<TrialWay> ways;
    std::optional<DiagnosisContext> trial;
    for (int round = 0; round < most_trial_rounds; ++round) {
        const auto before = std::pair(fix, ways.size());
        for (const Vec3& point : points) {
            const PointAnswer answer = explain_point(trial ? *trial : context, point, snap);
            if (answer.suggestion && !is_met_already(fix, *answer.suggestion)) fix.add(*answer.suggestion);
            const bool is_lost = answer.cause.reason == Reason::resolution || answer.cause.reason == Reason::stale_mesh;
            const bool moves_border = answer.suggestion && std::holds_alternative<ChangeSetting>(*answer.suggestion) &&
                                      answer.cause.reason != Reason::small_region;
            if ((is_lost || moves_border) && std::ranges::count(ways, TrialWay{answer.feet}) == 0)
                ways.push_back({answer.feet});
        }
        if (std::pair(fix, ways.size()) == before || !is_modest(fix, context.agent())) break;
        // Without a margin the trial can still show the next cause.
        const std::optional<Fix> safe = for_tested_mesh(context, fix, ways, progress);
        const Fix tried = safe.value_or(for_tested_mesh(context, fix, {}, progress).value_or(fix));
        Result<DiagnosisContext> fixed = with_fix(context, tried, executor, progress);
        if (!fixed) break;
        if (safe && is_solved(*fixed)) return TriedFix{tried, std::move(*fixed)};
        trial = std::move(*fixed);
    }
    return std::nullopt;
}

std::vector<TrialWay> ways_through(const DiagnosisContext& tested, std::span<const ShutOpening> openings) {
    const NavMesh& mesh = *tested.baked.mesh;
    const double height = tested.agent().height;
    const auto inside = [&](const MeshPoint& end) {
        const Vec3 point = moved_inward(mesh, end, tested.agent().radius + 2 * tested.cell_size());
        const std::optional<FaceHit> ground = tested.faces.ground_near(point, tested.height_tolerance());
        return ground ? ground->point : point;
    };
    std::vector<TrialWay> ways;
    for (const ShutOpening& opening : openings) {
        const bool goes_on = !ways.empty() && mesh.island_area(mesh.island(opening.from.polygon)) < height * height &&
                             glm::distance(ways.back().back(), opening.from.point) < 3 * height;
        if (!goes_on) ways.push_back({inside(opening.from)});
        ways.back().insert(ways.back().end(), opening.way.begin(), opening.way.end());
        ways.back().push_back(inside(opening.to));
    }
    return ways;
}

RouteTrials::RouteTrials(const DiagnosisContext& context, const PathQuery& query, Executor& executor,
                         Progress* progress, double longest)
    : context_(context),
      query_{query.start, query.goal, query.snap},
      executor_(executor),
      progress_(progress),
      longest_(longest) {}

bool RouteTrials::is_open(const DiagnosisContext& context) {
    query_.areas = context.costs;
    const std::unique_ptr<PathSearch> search = context.backend().make_search();
    const Path& path = *search->find(*context.mesh, query_);
    if (path.status != PathStatus::complete || plan_length_of(path.corners) > longest_) return false;
    line_ = surface_line(*context.mesh, path);
    return true;
}

bool RouteTrials::opens(const Fix& fix) {
    const Result<DiagnosisContext> trial = with_fix(context_, fix, executor_, progress_);
    return trial && is_open(*trial);
}

std::vector<ShutOpening> RouteTrials::openings_left(const Fix& fix, const DiagnosisContext& trial) const {
    const DiagnosisContext* exact = context_.exact(executor_, progress_);
    if (exact == nullptr) return {};
    const Result<DiagnosisContext> fixed = with_fix(*exact, fix, executor_, progress_);
    return fixed ? openings_on_route(trial, *fixed, query_.start, query_.goal) : std::vector<ShutOpening>();
}

std::optional<TriedFix> RouteTrials::prove(const Fix& fix, std::vector<TrialWay> ways) {
    std::optional<Fix> last;
    double last_cell = infinity;
    for (int round = 0; round < most_trial_rounds; ++round) {
        std::optional<Fix> tried = for_tested_mesh(context_, fix, ways, progress_);
        // The shifted grids miss the case in which both sides of a way lie exactly on the borders of cells.
        if (tried && tried == last) tried = for_tested_mesh(context_, fix, ways, progress_, 0.99 * last_cell);
        if (!tried || std::exchange(last, tried) == tried) break;
        Result<DiagnosisContext> trial = with_fix(context_, *tried, executor_, progress_);
        if (trial && !is_open(*trial)) {
            const Fix markup = markup_blockages(*trial, query_).fix;
            if (!markup.changes.empty()) trial = with_fix(*trial, markup, executor_, progress_);
            tried->add(markup);
        }
        if (!trial) break;
        if (is_open(*trial)) return TriedFix{*tried, std::move(*trial)};
        const std::vector<TrialWay> left = ways_through(*trial, openings_left(fix, *trial));
        // A path that is only too long is complete, so no opening is found on it. Finer cells may still shorten it.
        if (left.empty() && longest_ == infinity) break;
        ways.insert(ways.end(), left.begin(), left.end());
        last_cell = trial->cell_size();
    }
    return std::nullopt;
}

}  // namespace navscope
