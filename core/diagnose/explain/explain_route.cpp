#include "core/diagnose/explain/explain_route.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/diagnose/blockages/markup_blockages.h"
#include "core/diagnose/blockages/settings_candidates.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

constexpr int most_searches = 4;
constexpr int most_alternatives = 2;
constexpr int most_trial_bakes = 3;
/// A fix that changes the agent by more than this is not offered. Links still are.
constexpr double most_agent_change = 1.5;

bool is_cancelled(const Progress* progress) {
    return progress != nullptr && progress->cancelled;
}

/// A later value of a setting takes the place of an earlier one.
void add_change(Fix& fix, const Change& change) {
    if (const auto* added = std::get_if<ChangeSetting>(&change)) {
        std::erase_if(fix.changes, [&](const Change& other) {
            const auto* old = std::get_if<ChangeSetting>(&other);
            return old != nullptr && old->setting == added->setting;
        });
    }
    if (std::ranges::count(fix.changes, change) == 0) fix.changes.push_back(change);
}

/// How much the fix changes the agent. Each of these counts as 1: a radius of 0, a height of 0, a maximum slope of 90°,
/// and a step height that is raised by the agent's height.
double agent_change(const Fix& fix, const AgentType& agent) {
    double sum = 0;
    for (const Change& change : fix.changes) {
        const auto* set = std::get_if<ChangeSetting>(&change);
        if (set == nullptr) continue;
        if (set->setting == Setting(&AgentType::radius)) sum += 1 - set->value / agent.radius;
        if (set->setting == Setting(&AgentType::height)) sum += 1 - set->value / agent.height;
        if (set->setting == Setting(&AgentType::step_height)) sum += (set->value - agent.step_height) / agent.height;
        if (set->setting == Setting(&AgentType::max_slope_degrees))
            sum += (set->value - agent.max_slope_degrees) / (90 - agent.max_slope_degrees);
    }
    return sum;
}

/// Follows one suggestion after another, since a cause may hide the next, until `is_solved(trial)`.
template <class IsSolved>
std::optional<std::pair<Fix, DiagnosisContext>> follow_suggestions(const DiagnosisContext& context,
                                                                   std::span<const Vec3> points, double snap,
                                                                   Executor& executor, Progress* progress,
                                                                   IsSolved is_solved) {
    Fix fix;
    std::optional<DiagnosisContext> trial;
    for (int round = 0; round < most_trial_bakes; ++round) {
        const Fix before = fix;
        for (const Vec3& point : points) {
            const PointAnswer answer = explain_point(trial ? *trial : context, point, snap);
            if (answer.suggestion) add_change(fix, *answer.suggestion);
        }
        if (fix == before) break;
        Result<DiagnosisContext> fixed = with_fix(context, fix, executor, progress);
        if (!fixed) break;
        if (is_solved(*fixed)) return std::pair(fix, std::move(*fixed));
        trial = std::move(*fixed);
    }
    return std::nullopt;
}

struct Chain {
    std::vector<Crossing> crossings;
    /// One for each crossing that is over the ground.
    std::vector<GroundBlockage> on_ground;

    /// Nothing unless openings are all that is wrong.
    [[nodiscard]] std::optional<Cause> narrowest_opening() const {
        std::optional<Cause> narrowest;
        for (const GroundBlockage& blockage : on_ground) {
            for (const Cause& cause : blockage.causes()) {
                if (cause.reason != Reason::narrow && cause.reason != Reason::resolution) return std::nullopt;
                if (!narrowest || cause.measured < narrowest->measured) narrowest = cause;
            }
        }
        return on_ground.size() == crossings.size() ? narrowest : std::nullopt;
    }

    [[nodiscard]] bool is_wider_than(const Chain& other) const {
        const auto width = [](const Chain& chain) {
            return chain.narrowest_opening().value_or(Cause{}).measured.value_or(0);
        };
        return crossings.size() <= other.crossings.size() && width(*this) > 1.02 * width(other);
    }
};

class RouteExplainer {
public:
    RouteExplainer(const DiagnosisContext& context, const PathQuery& query, Executor& executor, Progress* progress)
        : context_(context),
          query_{query.start, query.goal, query.snap},
          start_(snap_point(*context.mesh, query.start, query.snap)),
          goal_(snap_point(*context.mesh, query.goal, query.snap)),
          executor_(executor),
          progress_(progress) {}

    [[nodiscard]] bool is_open(const DiagnosisContext& context) {
        query_.areas = context.costs;
        const Path& path = *search_->find(*context.mesh, query_);
        if (path.status == PathStatus::complete) line_ = surface_line(*context.mesh, path);
        return path.status == PathStatus::complete;
    }

    RouteAnswer explain() {
        if (start_ && goal_) {
            explain_chain(*start_, *goal_);
        } else {
            explain_off_mesh_ends();
        }
        return std::move(answer_);
    }

private:
    void explain_off_mesh_ends() {
        std::vector<Vec3> off_mesh_ends;
        for (const bool is_start : {true, false}) {
            if (is_start ? start_ : goal_) continue;
            const Vec3& end = off_mesh_ends.emplace_back(is_start ? query_.start : query_.goal);
            Cause cause = explain_point(context_, end, query_.snap).cause;
            const std::optional<MeshPoint> nearest = nearest_point(*context_.mesh, end, infinity);
            const double distance = nearest ? glm::distance(nearest->point, end) : 0;
            const std::string why = cause.reason == Reason::walkable ? "" : " " + cause.message;
            cause.reason = is_start ? Reason::start_off_mesh : Reason::goal_off_mesh;
            cause.message = (nearest ? fmt::format("The {} is {} from the mesh, but {}.", is_start ? "start" : "goal",
                                                   in_metres(distance),
                                                   why_not_snapped(distance, query_.snap, in_metres(query_.snap)))
                                     : fmt::format("The {} is not on the mesh, because the mesh is empty.",
                                                   is_start ? "start" : "goal")) +
                            why;
            cause.at = end;
            cause.measured = nearest ? std::optional(distance) : std::nullopt;
            cause.limit = query_.snap;
            cause.measure = nearest ? std::vector{end, nearest->point} : std::vector<Vec3>{};
            answer_.blockages.push_back(cause);
        }
        const auto solved = follow_suggestions(context_, off_mesh_ends, query_.snap, executor_, progress_,
                                               [&](const DiagnosisContext& trial) { return is_open(trial); });
        if (solved) add_remedy(solved->first, solved->second);
    }

    void add_remedy(const Fix& fix, const DiagnosisContext& trial) {
        answer_.remedies.push_back(remedy_of(context_, fix, trial, start_, goal_));
        answer_.remedies.back().line = line_;
    }

    /// The wall that a jump crosses may have an opening that was too fine for the search's cells. The crossing is then
    /// a way over the ground.
    std::optional<GroundBlockage> examine_slit(Crossing& crossing, double cell_size) const {
        const std::optional<Slit> slit = slit_near(context_, crossing.ends);
        if (!slit) return std::nullopt;
        const Crossing through{Crossing::Kind::ground, slit->ends, {slit->at}, {.width = 1}};
        std::optional<GroundBlockage> blockage = GroundBlockage::examine(context_, through, cell_size);
        if (blockage) crossing = through;
        return blockage;
    }

    /// A way that looked possible to the search may not be. It is then added to `avoided`, and there is no chain.
    std::optional<Chain> examined(std::vector<Crossing> crossings, double cell_size, std::vector<Box>& avoided) const {
        Chain chain{std::move(crossings)};
        const std::size_t known = avoided.size();
        for (Crossing& crossing : chain.crossings) {
            if (is_cancelled(progress_)) return std::nullopt;
            std::optional<GroundBlockage> blockage;
            if (crossing.kind == Crossing::Kind::jump) {
                blockage = examine_slit(crossing, cell_size / 3);
            } else if (crossing.kind == Crossing::Kind::ground) {
                blockage = GroundBlockage::examine(context_, crossing, cell_size);
                if (!blockage)
                    avoided.push_back(Box::around(crossing.way[crossing.way.size() / 2], context_.agent().height));
            }
            if (blockage) chain.on_ground.push_back(std::move(*blockage));
        }
        return avoided.size() == known ? std::optional(std::move(chain)) : std::nullopt;
    }

    Chain find_chain(const MeshPoint& start, const MeshPoint& goal) const {
        const NavMesh& mesh = *context_.baked.mesh;
        const MeshPoint from = nearest_point(mesh, start.point, infinity).value_or(start);
        const MeshPoint to = nearest_point(mesh, goal.point, infinity).value_or(goal);
        CrossingFinder finder(context_);
        std::vector<Box> avoided;
        std::optional<Chain> chain;
        for (int round = 1; round <= most_searches && !chain; ++round) {
            if (round == most_searches) avoided = {Box::around(Vec3{0}, infinity)};
            std::vector<Crossing> crossings =
                finder.find(from, to, avoided, progress_).value_or(std::vector<Crossing>{});
            chain = examined(std::move(crossings), finder.cell_size(), avoided);
        }
        if (!chain) return {};

        // Openings that differ by two cells may look alike to the search, so its next choices are measured too.
        std::optional<Cause> last = chain->narrowest_opening();
        for (int round = 0; round < most_alternatives && last; ++round) {
            avoided.push_back(Box::around(last->at, std::max(last->measured.value_or(0), context_.agent().radius)));
            std::optional<Chain> alternative =
                examined(finder.find_alternative(from, to, avoided, progress_), finder.cell_size(), avoided);
            last = alternative ? alternative->narrowest_opening() : std::nullopt;
            if (alternative && alternative->is_wider_than(*chain)) chain = std::move(alternative);
        }
        return std::move(*chain);
    }

    [[nodiscard]] AddLink link_over(const Crossing& crossing) const {
        const auto end = [&](const MeshPoint& place) {
            return glm::round(moved_inward(*context_.baked.mesh, place, context_.agent().radius / 4) * 1000.0) / 1000.0;
        };
        return {{end(crossing.ends.from), end(crossing.ends.to)}};
    }

    /// Tries the fix, and with it whatever else the trial shows to be in the way.
    bool prove(Fix fix) {
        Result<DiagnosisContext> trial = with_fix(context_, fix, executor_, progress_);
        if (!trial) return false;
        if (!is_open(*trial)) {
            const Blockages markup = markup_blockages(*trial, query_);
            trial = with_fix(*trial, markup.fix, executor_, progress_);
            if (!trial || !is_open(*trial)) return false;
            for (const Change& change : markup.fix.changes) fix.changes.push_back(change);
            if (answer_.remedies.empty()) add_in_order(markup.causes);
        }
        add_remedy(fix, *trial);
        return true;
    }

    /// Among the blockages that are known, by their places along the path that has been opened.
    void add_in_order(const std::vector<Cause>& causes) {
        answer_.blockages.insert(answer_.blockages.end(), causes.begin(), causes.end());
        std::ranges::stable_sort(answer_.blockages, {}, [&](const Cause& cause) {
            std::pair<double, double> nearest{infinity, 0};
            for (std::size_t i = 1; i < line_.size(); ++i) {
                const double share = nearest_fraction(plan(line_[i - 1]), plan(line_[i]), plan(cause.at));
                nearest = std::min(nearest, {glm::distance(glm::mix(line_[i - 1], line_[i], share), cause.at),
                                             static_cast<double>(i) + share});
            }
            return nearest.second;
        });
    }

    void explain_chain(const MeshPoint& start, const MeshPoint& goal) {
        Chain chain = find_chain(start, goal);
        if (is_cancelled(progress_)) return;
        Blockages found;
        Fix links_instead;
        auto ground = chain.on_ground.begin();
        for (const Crossing& crossing : chain.crossings) {
            if (crossing.kind == Crossing::Kind::ground) {
                found.add({ground++->causes()});
                links_instead.changes.emplace_back(link_over(crossing));
            } else if (crossing.kind == Crossing::Kind::jump) {
                found.add({{cause_of(context_, crossing.ends)}, {{link_over(crossing)}}});
            } else {
                found.add(link_blockages(context_, crossing));
            }
        }
        answer_.blockages = found.causes;
        const auto with_the_rest = [&](Fix fix) {
            fix.changes.insert(fix.changes.end(), found.fix.changes.begin(), found.fix.changes.end());
            return fix;
        };
        if (!chain.on_ground.empty()) {
            SettingsCandidates candidates(context_, chain.on_ground);
            for (int round = 0; round < most_trial_bakes; ++round) {
                const std::optional<Fix> settings = candidates.next(progress_);
                if (!settings || agent_change(*settings, context_.agent()) > most_agent_change ||
                    prove(with_the_rest(*settings)))
                    break;
            }
        }
        prove(with_the_rest(links_instead));
        if (answer_.blockages.empty()) answer_.blockages.push_back(cause_of(context_, Jump{start, goal}));
    }

    const DiagnosisContext& context_;
    PathQuery query_;
    std::optional<MeshPoint> start_;
    std::optional<MeshPoint> goal_;
    Executor& executor_;
    Progress* progress_;
    std::unique_ptr<PathSearch> search_ = context_.backend().make_search();
    /// Of the last context that was open.
    std::vector<Vec3> line_;
    RouteAnswer answer_;
};

}  // namespace

Result<RouteAnswer> explain_route(const DiagnosisContext& context, PathQuery query, Executor& executor,
                                  Progress* progress) {
    query.areas = context.costs;
    RouteExplainer explainer(context, query, executor, progress);
    RouteAnswer answer = explainer.is_open(context)
                             ? RouteAnswer{.detour = explain_detour(context, query, executor, progress)}
                             : explainer.explain();
    if (is_cancelled(progress)) return fail("the explanation was cancelled");
    return answer;
}

std::optional<Remedy> remedy_for_point(const DiagnosisContext& context, const Vec3& point, double snap,
                                       Executor& executor, Progress* progress) {
    const auto solved =
        follow_suggestions(context, {&point, 1}, snap, executor, progress, [&](const DiagnosisContext& trial) {
            return explain_point(trial, point, snap).cause.reason == Reason::walkable;
        });
    return solved ? std::optional(remedy_of(context, solved->first, solved->second)) : std::nullopt;
}

}  // namespace navscope
