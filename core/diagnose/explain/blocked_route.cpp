#include "core/diagnose/explain/blocked_route.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <glm/trigonometric.hpp>

#include "core/diagnose/blockages/chain.h"
#include "core/diagnose/blockages/markup_blockages.h"
#include "core/diagnose/blockages/settings_candidates.h"
#include "core/diagnose/engine/cell_causes.h"
#include "core/diagnose/explain/blocked_by_items.h"
#include "core/diagnose/measure/feature_causes.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

constexpr int most_candidates_tried = 3;

/// A place on the route that the agent cannot pass, and what might be done about it.
struct Hurdle {
    enum class Kind : std::uint8_t { ground, jump, shut_opening };

    Kind kind = Kind::ground;
    /// Trials also put it in the place of an edit of the level, which they cannot make.
    AddLink link;
    bool can_be_linked = false;
    /// Empty unless edits remove all of its causes.
    std::vector<EditLevel> edits;
};

/// The limit of the agent that something tight comes close to, moved so far that cells make no difference to it.
ChangeSetting eased(const DiagnosisContext& context, Reason tight) {
    const AgentType& agent = context.agent();
    const EffectiveSettings cells = context.effective();
    if (tight == Reason::narrow) return {&AgentType::radius, 0};
    if (tight == Reason::headroom)
        return {&AgentType::height, std::max(agent.height - 3 * cells.cell_height, agent.height / 2)};
    const double more =
        tight == Reason::step ? 0 : 2 * cells.cell_size * std::tan(glm::radians(agent.max_slope_degrees));
    return {&AgentType::step_height, agent.step_height + 2 * cells.cell_height + more};
}

/// The same limit moved by a hair, which tells `with_margin` that it may change it.
ChangeSetting barely(ChangeSetting change, const AgentType& agent) {
    change.value = std::lerp(value_of(change.setting, agent, {}), change.value, 0.001);
    return change;
}

class BlockedRoute {
public:
    BlockedRoute(const DiagnosisContext& context, const PathQuery& query, const Jump& ends, Executor& executor,
                 Progress* progress)
        : context_(context),
          level_(level_of(context, executor, progress)),
          query_{.start = query.start, .goal = query.goal, .snap = query.snap, .areas = context.costs},
          ends_(ends),
          executor_(executor),
          progress_(progress),
          trials_(context, query, executor, progress),
          finder_(level_),
          writer_(context, trials_, ends, answer_, executor, progress) {}

    RouteAnswer explain() && {
        if (explain_by_items(context_, trials_, writer_, executor_, progress_)) return std::move(answer_);
        const NavMesh& mesh = *level_.baked.mesh;
        const std::optional<MeshPoint> from = nearest_point(mesh, ends_.from.point, infinity);
        const std::optional<MeshPoint> to = nearest_point(mesh, ends_.to.point, infinity);
        if (from && to) chain_ = find_chain(level_, finder_, *from, *to, progress_);
        take_chain();
        find_hidden_blockages();
        if (!is_cancelled(progress_)) add_remedies();
        if (from && to && !has_link_remedy_) add_other_links(*from, *to);
        add_agent_remedy();
        if (answer_.remedies.empty()) add_stepping_stones();
        if (answer_.blockages.empty()) answer_.blockages = causes_of(context_, ends_);
        answer_.is_sealed_off = answer_.remedies.empty();
        return std::move(answer_);
    }

private:
    /// Blockages are looked for where the body fits, and not on the mesh under test.
    static const DiagnosisContext& level_of(const DiagnosisContext& context, Executor& executor, Progress* progress) {
        const DiagnosisContext* exact = context.exact(executor, progress);
        return exact != nullptr ? *exact : context;
    }

    /// The link's ends are far enough inside the mesh under test to stay on it when the cells fall elsewhere, unless
    /// that makes it too long.
    [[nodiscard]] Hurdle hurdle_at(const DiagnosisContext& on, Hurdle::Kind kind, const Vec3& from,
                                   const Vec3& to) const {
        const NavMesh& mesh = *on.baked.mesh;
        const double inset = on.is_judged() ? on.cell_size() : on.agent().radius / 4;
        const auto end = [&](const Vec3& point, double share) {
            const std::optional<MeshPoint> place =
                share > 0 ? snap_point(mesh, point, on.agent().height) : std::nullopt;
            return glm::round((place ? moved_inward(mesh, *place, share * inset) : point) * 1000.0) / 1000.0;
        };
        for (const double share : {1.0, 0.05, 0.0}) {
            const Link link{end(from, share), end(to, share)};
            if (can_travel(on, link.from, link.to)) return {kind, {link}, true};
        }
        return {kind, {{end(from, 1), end(to, 1)}}};
    }

    /// One cause stands for all of its kind on a crossing, such as for every riser of a stair.
    [[nodiscard]] std::optional<EditLevel> edit_along(const Cause& cause, Reason broken, const Jump& ends) const {
        std::optional<EditLevel> edit = edit_for(context_, cause, broken);
        const AgentType& agent = context_.agent();
        const double stretch = glm::distance(plan(ends.from.point), plan(ends.to.point)) - 2 * agent.radius;
        const bool is_stair = edit && broken == Reason::step &&
                              std::abs(ends.to.point.y - ends.from.point.y) > edit->size + agent.step_height;
        if (edit && (is_stair || stretch > 1.5 * agent.height)) edit->stretch = std::max(stretch, agent.radius);
        return edit;
    }

    void take_chain() {
        auto ground = chain_.on_ground.begin();
        for (const Crossing& crossing : chain_.crossings) {
            Blockages found;
            if (crossing.kind == Crossing::Kind::jump) {
                found.causes = causes_of(level_, crossing.ends);
                hurdles_.push_back(
                    hurdle_at(context_, Hurdle::Kind::jump, crossing.ends.from.point, crossing.ends.to.point));
            } else if (crossing.kind == Crossing::Kind::ground) {
                found = take_ground(crossing, *ground++);
            } else {
                found = take_link(crossing);
            }
            markup_.add(found.fix);
            answer_.blockages.insert(answer_.blockages.end(), found.causes.begin(), found.causes.end());
        }
    }

    /// The ground was measured with no regard to holes, so where only a hole is in the way it blames the cells.
    Blockages take_ground(const Crossing& crossing, const GroundBlockage& ground) {
        Blockages found = hole_blockages(level_, crossing.way);
        const std::vector<Cause>& causes = ground.causes();
        const auto blames_cells = [](const Cause& cause) { return cause.reason == Reason::resolution; };
        if (!found.causes.empty() && std::ranges::all_of(causes, blames_cells)) return found;
        found.add({causes});
        ways_.push_back(ground.way());
        Hurdle& hurdle = hurdles_.emplace_back(
            hurdle_at(context_, Hurdle::Kind::ground, crossing.ends.from.point, crossing.ends.to.point));
        for (const Cause& cause : causes) {
            const Reason broken = blames_cells(cause) ? Reason::narrow : cause.reason;
            if (const std::optional<EditLevel> edit = edit_along(cause, broken, crossing.ends))
                hurdle.edits.push_back(*edit);
        }
        if (hurdle.edits.size() < causes.size()) hurdle.edits.clear();
        return found;
    }

    /// A link of the game's mesh is an item only on the level, and cannot be changed. A new link takes its place.
    Blockages take_link(const Crossing& crossing) {
        Blockages found = link_blockages(level_, crossing);
        if (crossing.link < context_.project.links.size()) return found;
        for (Cause& cause : found.causes) cause.culprit.item.reset();
        hurdles_.push_back(hurdle_at(context_, Hurdle::Kind::jump, crossing.ends.from.point, crossing.ends.to.point));
        return {found.causes};
    }

    /// The markup's changes, and a link over each hurdle that is chosen.
    template <class Choose>
    [[nodiscard]] Fix with_links(Choose choose) const {
        Fix fix = markup_;
        for (const Hurdle& hurdle : hurdles_) {
            if (choose(hurdle)) fix.add(hurdle.link);
        }
        return fix;
    }

    [[nodiscard]] static bool any_hurdle(const Hurdle& /*hurdle*/) { return true; }
    [[nodiscard]] static bool is_jump(const Hurdle& hurdle) { return hurdle.kind == Hurdle::Kind::jump; }

    /// With links over all that is known, what still blocks the route shows: shut openings, obstacles and areas.
    void find_hidden_blockages() {
        Result<DiagnosisContext> trial = with_fix(context_, with_links(any_hurdle), executor_, progress_);
        if (!trial) return;
        std::vector<Cause> causes;
        const std::vector<ShutOpening> openings = trials_.openings_left(with_links(any_hurdle), *trial);
        opening_ways_ = ways_through(*trial, openings);
        causes.reserve(causes.size() + openings.size());
        for (const ShutOpening& opening : openings)
            causes.push_back(take_opening(opening, ways_through(*trial, {&opening, 1}).front()));
        if (!openings.empty()) trial = with_fix(context_, with_links(any_hurdle), executor_, progress_);
        if (trial && !trials_.is_open(*trial)) {
            const Blockages markup = markup_blockages(*trial, query_);
            causes.insert(causes.end(), markup.causes.begin(), markup.causes.end());
            trial = with_fix(*trial, markup.fix, executor_, progress_);
            if (trial) static_cast<void>(trials_.is_open(*trial));
        }
        writer_.add_in_order(causes);
    }

    /// Of all that is tight there, the cause is what the engine passes without. Only that gets an edit.
    Cause take_opening(const ShutOpening& opening, const TrialWay& way) {
        Hurdle& hurdle = hurdles_.emplace_back(
            hurdle_at(context_, Hurdle::Kind::shut_opening, opening.from.point, opening.to.point));
        const std::vector<LostGround> causes = why_shut(context_, opening);
        for (const auto& [cause, tight] : causes) {
            if (!tight) continue;
            const ChangeSetting change = eased(context_, *tight);
            AgentType agent = context_.agent();
            BakeSettings unread;
            set_value(change.setting, change.value, agent, unread);
            if (!holds_for(context_, agent, way)) continue;
            if (const std::optional<EditLevel> edit = edit_along(cause, *tight, {opening.from, opening.to}))
                hurdle.edits = {*edit};
            eased_.add(barely(change, context_.agent()));
            return cause;
        }
        return causes.front().cause;
    }

    [[nodiscard]] bool has(Hurdle::Kind kind) const { return std::ranges::count(hurdles_, kind, &Hurdle::kind) > 0; }

    [[nodiscard]] bool jumps_can_be_linked() const {
        return std::ranges::all_of(hurdles_,
                                   [](const Hurdle& hurdle) { return !is_jump(hurdle) || hurdle.can_be_linked; });
    }

    void add_remedies() {
        if (!jumps_can_be_linked()) return;
        if (has(Hurdle::Kind::ground)) {
            settings_ = settings_that_open();
            if (settings_ && !settings_->fix.changes_agent())
                writer_.add_remedy(*std::exchange(settings_, std::nullopt));
        } else if (has(Hurdle::Kind::shut_opening) && add_cell_remedy()) {
            return;
        }
        add_edit_remedy();
        if (!std::ranges::all_of(hurdles_, &Hurdle::can_be_linked)) return;
        const std::optional<TriedFix> tried = trials_.prove(with_links(any_hurdle), {});
        if (tried) writer_.add_remedy(*tried);
        has_link_remedy_ = tried || hurdles_.empty();
    }

    /// For a route that the body fits. Returns whether baking again is all that it takes.
    bool add_cell_remedy() {
        const std::optional<TriedFix> tried = trials_.prove(with_links(is_jump), opening_ways_);
        if (!tried) {
            Fix fix = with_links(is_jump);
            fix.add(eased_);
            if (!eased_.changes.empty()) settings_ = trials_.prove(fix, opening_ways_);
            return false;
        }
        writer_.add_remedy(*tried);
        // The trial knows better than the sizes do whether the cells are at fault.
        const bool is_stale = !tried->fix.has<ChangeSetting>();
        for (Cause& cause : answer_.blockages) {
            if (cause.reason == Reason::resolution && is_stale && context_.knows_engine()) {
                cause.reason = Reason::stale_mesh;
                cause.message +=
                    " A new bake keeps it open, so the game's mesh looks stale." + baked_for_other_agent(context_);
            } else if (cause.reason == Reason::stale_mesh && !is_stale) {
                cause.reason = Reason::resolution;
                cause.message = "The agent fits here, but the ground is too uneven for the cells of the game's mesh.";
            }
        }
        return has_link_remedy_ = is_stale;
    }

    std::optional<TriedFix> settings_that_open() {
        std::vector<TrialWay> ways = opening_ways_;
        ways.insert(ways.end(), ways_.begin(), ways_.end());
        SettingsCandidates candidates(level_, chain_.on_ground);
        for (int round = 0; round < (context_.is_judged() ? 1 : most_candidates_tried); ++round) {
            std::optional<Fix> fix = candidates.next(progress_);
            if (!fix) break;
            // The cells of our own bake say nothing about the engine's.
            if (context_.is_judged()) std::erase_if(fix->changes, is_bake_setting);
            fix->add(with_links(is_jump));
            if (std::optional<TriedFix> tried = trials_.prove(*fix, ways)) return tried;
        }
        return std::nullopt;
    }

    void add_edit_remedy() {
        const auto has_edits = [](const Hurdle& hurdle) { return !hurdle.edits.empty(); };
        const auto is_passed = [&](const Hurdle& hurdle) { return has_edits(hurdle) || hurdle.can_be_linked; };
        if (std::ranges::none_of(hurdles_, has_edits) || !std::ranges::all_of(hurdles_, is_passed)) return;
        std::optional<TriedFix> tried = trials_.prove(with_links(any_hurdle), {});
        if (!tried) return;
        Fix fix;
        for (const Hurdle& hurdle : hurdles_) {
            for (const EditLevel& edit : hurdle.edits) fix.add(edit);
            if (has_edits(hurdle)) std::erase(tried->fix.changes, Change{hurdle.link});
        }
        // A way that is wide enough for the body may still be too narrow for the cells.
        const auto widens = [](const Change& change) { return std::get<EditLevel>(change).reason == Reason::narrow; };
        if (settings_ && context_.is_judged() && std::ranges::none_of(fix.changes, widens))
            std::ranges::copy_if(settings_->fix.changes, std::back_inserter(fix.changes), is_bake_setting);
        fix.add(tried->fix);
        if (!context_.is_baked()) fix.add(BakeAgain{});
        writer_.add_remedy({fix, std::move(tried->trial)});
    }

    /// The causes of a chain of links on `level`, and the changes that make it on `tested`. Nothing when it cannot be
    /// made.
    [[nodiscard]] std::optional<Blockages> linked(const DiagnosisContext& level, const DiagnosisContext& tested,
                                                  std::span<const Crossing> crossings) const {
        Blockages found;
        for (const Crossing& crossing : crossings) {
            if (crossing.kind != Crossing::Kind::jump) {
                found.add(link_blockages(level, crossing));
                continue;
            }
            const Hurdle hurdle =
                hurdle_at(tested, Hurdle::Kind::jump, crossing.ends.from.point, crossing.ends.to.point);
            if (!hurdle.can_be_linked) return std::nullopt;
            found.add({causes_of(level, crossing.ends), {{hurdle.link}}});
        }
        return crossings.empty() ? std::nullopt : std::optional(found);
    }

    /// The easiest chain cannot be linked, but one of about as many jumps may.
    void add_other_links(const MeshPoint& from, const MeshPoint& to) {
        const std::optional<Blockages> found =
            linked(level_, context_, finder_.find_links(from, to, chain_.crossings.size() + 1, progress_));
        const std::optional<TriedFix> tried = found ? trials_.prove(found->fix, {}) : std::nullopt;
        if (!found || !tried) return;
        if (answer_.remedies.empty() && !settings_ && !jumps_can_be_linked()) answer_.blockages = found->causes;
        writer_.add_remedy(*tried);
    }

    /// A wide gap may have platforms in it that are smaller than the least region.
    void add_stepping_stones() {
        constexpr std::size_t most_stones = 24;
        const auto is_gap = [](const Cause& cause) { return cause.reason == Reason::gap; };
        if (level_.effective().min_region_area == 0 || !context_.has_scene() ||
            std::ranges::none_of(answer_.blockages, is_gap))
            return;
        const Fix keep_all{{ChangeSetting{&BakeSettings::min_region_area, 0}}};
        const Result<DiagnosisContext> level = with_fix(level_, keep_all, executor_, progress_);
        const std::optional<MeshPoint> from =
            level ? nearest_point(*level->baked.mesh, ends_.from.point, infinity) : std::nullopt;
        const std::optional<MeshPoint> to =
            level ? nearest_point(*level->baked.mesh, ends_.to.point, infinity) : std::nullopt;
        if (!from || !to) return;
        const std::vector<Crossing> crossings = CrossingFinder(*level).find_links(*from, *to, most_stones, progress_);
        std::optional<Blockages> found = linked(*level, *level, crossings);
        if (!found) return;
        answer_.blockages = found->causes;
        // An engine erodes the platforms further, so they need cells that keep each link's end.
        double smallest = level_.effective().min_region_area;
        std::vector<TrialWay> landings;
        for (const Crossing& crossing : std::span(crossings).first(crossings.size() - 1)) {
            smallest =
                std::min(smallest, level->baked.mesh->island_area(level->baked.mesh->island(crossing.ends.to.polygon)));
            landings.push_back({level->baked.mesh->centre(crossing.ends.to.polygon)});
        }
        if (smallest < level_.effective().min_region_area || context_.is_judged())
            found->fix.add(ChangeSetting{&BakeSettings::min_region_area,
                                         context_.is_judged() ? 0 : std::max(round_below(0.9 * smallest), 0.0)});
        if (const std::optional<TriedFix> tried = trials_.prove(found->fix, landings)) writer_.add_remedy(*tried);
    }

    void add_agent_remedy() {
        if (settings_ && trials_.is_open(settings_->trial)) writer_.add_remedy(*settings_);
    }

    const DiagnosisContext& context_;
    const DiagnosisContext& level_;
    PathQuery query_;
    Jump ends_;
    Executor& executor_;
    Progress* progress_;
    RouteTrials trials_;
    CrossingFinder finder_;
    Chain chain_;
    std::vector<Hurdle> hurdles_;
    /// Over the hurdles on the ground, and through the shut openings.
    std::vector<TrialWay> ways_;
    std::vector<TrialWay> opening_ways_;
    /// What the links that are in the project need.
    Fix markup_;
    /// The limits of the agent that the shut openings come close to.
    Fix eased_;
    /// The change of the agent, which is offered last.
    std::optional<TriedFix> settings_;
    bool has_link_remedy_ = false;
    RouteAnswer answer_;
    AnswerWriter writer_;
};

}  // namespace

RouteAnswer explain_blocked_route(const DiagnosisContext& context, const PathQuery& query, const Jump& ends,
                                  Executor& executor, Progress* progress) {
    return BlockedRoute(context, query, ends, executor, progress).explain();
}

}  // namespace navscope
