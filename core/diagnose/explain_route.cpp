#include "core/diagnose/explain_route.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/diagnose/explain_point.h"
#include "core/diagnose/markup_blockages.h"
#include "core/diagnose/settings_ladder.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"

namespace navscope {
namespace {

constexpr int most_searches = 4;
constexpr int most_trial_bakes = 3;
/// Beyond this it is no longer the same agent, and only links are offered.
constexpr double most_upheaval = 1.5;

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

/// How far the changes of settings remake the agent: 1 for no radius, no height, walls for ground or a step of its
/// height.
double upheaval(const Fix& fix, const AgentType& agent) {
    double sum = 0;
    for (const Change& change : fix.changes) {
        const auto* set = std::get_if<ChangeSetting>(&change);
        if (set == nullptr) continue;
        if (set->setting == Setting::radius) sum += 1 - set->value / agent.radius;
        if (set->setting == Setting::height) sum += 1 - set->value / agent.height;
        if (set->setting == Setting::step_height) sum += (set->value - agent.step_height) / agent.height;
        if (set->setting == Setting::max_slope)
            sum += (set->value - agent.max_slope_degrees) / (90 - agent.max_slope_degrees);
    }
    return sum;
}

/// Follows one suggestion after another, since a cause may hide the next, until `is_solved(trial)`.
template <class IsSolved>
std::optional<std::pair<Fix, Subject>> follow_suggestions(const Subject& subject, std::span<const Vec3> points,
                                                          double snap, Executor& executor, Progress* progress,
                                                          IsSolved is_solved) {
    Fix fix;
    std::optional<Subject> trial;
    for (int round = 0; round < most_trial_bakes; ++round) {
        const Fix before = fix;
        for (const Vec3& point : points) {
            const PointAnswer answer = explain_point(trial ? *trial : subject, point, snap);
            if (answer.suggestion) add_change(fix, *answer.suggestion);
        }
        if (fix == before) break;
        Result<Subject> fixed = with_fix(subject, fix, executor, progress);
        if (!fixed) break;
        if (is_solved(*fixed)) return std::pair(fix, std::move(*fixed));
        trial = std::move(*fixed);
    }
    return std::nullopt;
}

class RouteExplainer {
public:
    RouteExplainer(const Subject& subject, const PathQuery& query, Executor& executor, Progress* progress)
        : subject_(subject),
          query_{query.start, query.goal, query.snap},
          start_(nearest_point(*subject.mesh, query.start, query.snap)),
          goal_(nearest_point(*subject.mesh, query.goal, query.snap)),
          executor_(executor),
          progress_(progress) {}

    [[nodiscard]] bool is_open(const Subject& subject) {
        query_.areas = subject.costs;
        const Path& path = finder_.find(*subject.mesh, query_);
        if (path.status == PathStatus::complete) line_ = surface_line(*subject.mesh, path);
        return path.status == PathStatus::complete;
    }

    RouteAnswer explain() {
        if (start_ && goal_) {
            explain_chain(*start_, *goal_);
        } else {
            explain_stray_ends();
        }
        return std::move(answer_);
    }

private:
    void explain_stray_ends() {
        std::vector<Vec3> strays;
        for (const bool is_start : {true, false}) {
            if (is_start ? start_ : goal_) continue;
            const Vec3& end = strays.emplace_back(is_start ? query_.start : query_.goal);
            Cause cause = explain_point(subject_, end, query_.snap).cause;
            const std::optional<MeshPoint> nearest = nearest_point(*subject_.mesh, end, infinity);
            const double distance = nearest ? glm::distance(nearest->point, end) : 0;
            const std::string why = cause.reason == Reason::walkable ? "" : " " + cause.message;
            cause.reason = is_start ? Reason::start_off_mesh : Reason::goal_off_mesh;
            cause.message =
                (nearest ? fmt::format("The {} is {} from the mesh, and may be {} from it.",
                                       is_start ? "start" : "goal", in_metres(distance), in_metres(query_.snap))
                         : fmt::format("There is no mesh at the {}, nor anywhere.", is_start ? "start" : "goal")) +
                why;
            cause.at = end;
            cause.measured = nearest ? std::optional(distance) : std::nullopt;
            cause.limit = query_.snap;
            cause.measure = nearest ? std::vector{end, nearest->point} : std::vector<Vec3>{};
            answer_.blockages.push_back(cause);
        }
        const auto solved = follow_suggestions(subject_, strays, query_.snap, executor_, progress_,
                                               [&](const Subject& trial) { return is_open(trial); });
        if (solved) add_remedy(solved->first, solved->second);
    }

    void add_remedy(const Fix& fix, const Subject& trial) {
        answer_.remedies.push_back(remedy_of(subject_, fix, trial, start_, goal_));
        answer_.remedies.back().line = line_;
    }

    /// A leap may pass through an opening that was too fine for the search's cells. It is then a way over the ground.
    void examine_slit(Crossing& crossing, double cell_size) {
        const Cause cause = cause_of(subject_, crossing.ends);
        if (cause.reason != Reason::narrow || cause.measured < subject_.agent().radius / 2) return;
        const Crossing slit{Crossing::Kind::ground, crossing.ends, {cause.at}, {.width = 1}};
        if (std::optional<GroundBlockage> blockage = GroundBlockage::examine(subject_, slit, cell_size)) {
            on_ground_.push_back(std::move(*blockage));
            crossing = slit;
        }
    }

    /// A way that looked possible to the search may not be, and is then shunned in the next.
    void find_chain(const MeshPoint& start, const MeshPoint& goal) {
        const NavMesh& mesh = *subject_.baked.mesh;
        CrossingFinder finder(subject_);
        std::vector<Box> shunned;
        for (int round = 1; round <= most_searches; ++round) {
            if (round == most_searches) shunned = {Box::around(Vec3{0}, infinity)};
            chain_ = finder
                         .find(nearest_point(mesh, start.point, infinity).value_or(start),
                               nearest_point(mesh, goal.point, infinity).value_or(goal), shunned, progress_)
                         .value_or(std::vector<Crossing>{});
            const std::size_t known = shunned.size();
            on_ground_.clear();
            for (Crossing& crossing : chain_) {
                const Crossing::Kind kind = crossing.kind;
                if (kind == Crossing::Kind::leap) examine_slit(crossing, finder.cell_size() / 3);
                if (kind != Crossing::Kind::ground || is_cancelled(progress_)) continue;
                if (std::optional<GroundBlockage> blockage =
                        GroundBlockage::examine(subject_, crossing, finder.cell_size())) {
                    on_ground_.push_back(std::move(*blockage));
                } else {
                    shunned.push_back(Box::around(crossing.way[crossing.way.size() / 2], subject_.agent().height));
                }
            }
            if (shunned.size() == known) return;
        }
    }

    [[nodiscard]] AddLink link_over(const Crossing& crossing) const {
        const auto end = [&](const MeshPoint& place) {
            return glm::round(drawn_in(*subject_.baked.mesh, place, subject_.agent().radius / 4) * 1000.0) / 1000.0;
        };
        return {{end(crossing.ends.from), end(crossing.ends.to)}};
    }

    /// Tries the fix, and with it whatever else the trial shows to be in the way.
    bool prove(Fix fix) {
        Result<Subject> trial = with_fix(subject_, fix, executor_, progress_);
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
        find_chain(start, goal);
        if (is_cancelled(progress_)) return;
        Blockages found;
        Fix links_instead;
        auto ground = on_ground_.begin();
        for (const Crossing& crossing : chain_) {
            if (crossing.kind == Crossing::Kind::ground) {
                found.add({ground++->causes()});
                links_instead.changes.emplace_back(link_over(crossing));
            } else if (crossing.kind == Crossing::Kind::leap) {
                found.add({{cause_of(subject_, crossing.ends)}, {{link_over(crossing)}}});
            } else {
                found.add(link_blockages(subject_, crossing));
            }
        }
        answer_.blockages = found.causes;
        const auto with_the_rest = [&](Fix fix) {
            fix.changes.insert(fix.changes.end(), found.fix.changes.begin(), found.fix.changes.end());
            return fix;
        };
        if (!on_ground_.empty()) {
            SettingsLadder ladder(subject_, on_ground_);
            for (int round = 0; round < most_trial_bakes; ++round) {
                const std::optional<Fix> settings = ladder.next(progress_);
                if (!settings || upheaval(*settings, subject_.agent()) > most_upheaval ||
                    prove(with_the_rest(*settings)))
                    break;
            }
        }
        prove(with_the_rest(links_instead));
        if (answer_.blockages.empty()) answer_.blockages.push_back(cause_of(subject_, Leap{start, goal}));
    }

    const Subject& subject_;
    PathQuery query_;
    std::optional<MeshPoint> start_;
    std::optional<MeshPoint> goal_;
    Executor& executor_;
    Progress* progress_;
    PathFinder finder_;
    /// Of the last subject that was open.
    std::vector<Vec3> line_;
    std::vector<Crossing> chain_;
    /// One for each crossing of the chain that is over the ground.
    std::vector<GroundBlockage> on_ground_;
    RouteAnswer answer_;
};

}  // namespace

Result<RouteAnswer> explain_route(const Subject& subject, PathQuery query, Executor& executor, Progress* progress) {
    query.areas = subject.costs;
    RouteExplainer explainer(subject, query, executor, progress);
    RouteAnswer answer = explainer.is_open(subject)
                             ? RouteAnswer{.detour = explain_detour(subject, query, executor, progress)}
                             : explainer.explain();
    if (is_cancelled(progress)) return fail("the explanation was cancelled");
    return answer;
}

std::optional<Remedy> remedy_for_point(const Subject& subject, const Vec3& point, double snap, Executor& executor,
                                       Progress* progress) {
    const auto solved = follow_suggestions(subject, {&point, 1}, snap, executor, progress, [&](const Subject& trial) {
        return explain_point(trial, point, snap).cause.reason == Reason::walkable;
    });
    return solved ? std::optional(remedy_of(subject, solved->first, solved->second)) : std::nullopt;
}

}  // namespace navscope
