#include "app/viewer/model/jobs/live_why.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "core/mesh/locate.h"
#include "core/search/queries/reachability.h"

namespace navscope::viewer {
namespace {

/// How long a frame waits for the probes that it has just moved.
constexpr std::chrono::milliseconds wait_for_probes{6};

/// All that bears on an explanation, so that dragging a probe or an agent keeps the context.
Project what_is_explained(const Project& project) {
    return {.scenes = project.scenes,
            .rules = project.rules,
            .agent_types = project.agent_types,
            .bake = project.bake,
            .areas = project.areas,
            .blocks = project.blocks,
            .volumes = project.volumes,
            .links = project.links,
            .routes = project.routes,
            .obstacles = project.obstacles};
}

}  // namespace

/// Carving takes time, so the context is made by whichever job first needs it.
class LiveWhy::SharedContext {
public:
    SharedContext(Project project, const FinishedBake& bake, const AreaCosts& costs)
        : project_(std::move(project)), input_(bake.input), baked_(bake.baked), costs_(costs) {}

    [[nodiscard]] bool is_of(const Project& project, const FinishedBake& bake, const AreaCosts& costs) const {
        return baked_.mesh == bake.baked.mesh && costs_ == costs && project_ == project;
    }

    const DiagnosisContext& get() {
        const std::scoped_lock lock(mutex_);
        if (context_) return *context_;
        return context_.emplace(project_, input_.agent_type, input_, baked_, costs_,
                                std::shared_ptr<const ScenePicker>(input_.level, &input_.level->picker));
    }

private:
    Project project_;
    BakeInput input_;
    Baked baked_;
    AreaCosts costs_;
    std::mutex mutex_;
    std::optional<DiagnosisContext> context_;
};

const ProbeAnswer* LiveWhy::probe(ItemId id) const {
    const auto found = std::ranges::find(probes_, id, &ProbeAnswer::id);
    return found != probes_.end() ? &*found : nullptr;
}

bool LiveWhy::update(const LiveProject& live, ViewState& view) {
    follow_project(live, view);
    const bool probes_came = update_probes(live, view);
    const bool remedy_came = update_probe_remedy(live, view);
    return update_route(view) || probes_came || remedy_came;
}

void LiveWhy::follow_project(const LiveProject& live, const ViewState& view) {
    const bool is_wanted = view.why.is_open || view.why.hovered || !live.project().probes.empty();
    // Answers name parts of the level by number.
    if (std::exchange(level_, live.level()) != live.level() || !is_wanted) context_.reset();
    is_fresh_ = is_wanted && live.up_to_date();
    if (!is_fresh_) return;
    Project project = what_is_explained(live.project());
    const AreaCosts costs = live.costs(view.excluded_areas);
    if (!context_ || !context_->is_of(project, *live.bake(), costs))
        context_ = std::make_shared<SharedContext>(std::move(project), *live.bake(), costs);
}

bool LiveWhy::update_probes(const LiveProject& live, const ViewState& view) {
    ProbeQuestion question{context_, {}, view.ends.start ? view.ends.start : live.project().start, view.ends.snap};
    for (const Probe& probe : live.project().probes) question.places.emplace_back(probe.id, probe.at);
    if (view.why.hovered) question.places.emplace_back(0, *view.why.hovered);
    if (!context_ || question.places.empty()) {
        prober_.cancel();
        probed_ = {};
        return !std::exchange(probes_, {}).empty();
    }
    std::chrono::milliseconds wait{};
    if (question != probed_) {
        if (!prober_.busy()) wait = wait_for_probes;
        probed_ = std::move(question);
        const auto answer_all = [asked = probed_](Progress& progress) {
            const DiagnosisContext& context = asked.context->get();
            const std::optional<MeshPoint> start =
                asked.start ? nearest_point(*context.mesh, *asked.start, asked.snap) : std::nullopt;
            Reachability reach;
            if (start) reach.spread_over_polygons({*context.mesh, context.costs}, start->polygon, true);
            std::vector<ProbeAnswer> answers;
            for (const auto& [id, place] : asked.places) {
                if (progress.cancelled) break;
                ProbeAnswer& answer = answers.emplace_back(ProbeAnswer{explain_point(context, place, asked.snap), id});
                if (start && answer.polygon.valid()) answer.is_reached = reach.includes(answer.polygon);
            }
            return answers;
        };
        prober_.request(answer_all, 1);
    }
    std::optional<Result<std::vector<ProbeAnswer>>> result = prober_.poll(wait);
    if (result) probes_ = std::move(*result).value_or(std::vector<ProbeAnswer>());
    return result.has_value();
}

bool LiveWhy::update_probe_remedy(const LiveProject& live, const ViewState& view) {
    ProbeQuestion question;
    for (const Probe& probe : live.project().probes) {
        const bool is_selected = view.selection.things.size() == 1 && view.selection.has(Thing::item(probe.id));
        if (is_selected && is_fresh_) question = {context_, {{probe.id, probe.at}}, {}, view.ends.snap};
    }
    // A trial bake waits for the drag to end. A press that changes nothing, as on Apply, keeps the remedy.
    if (view.why.is_dragging && question != mended_) question = {};
    if (question != mended_) {
        mended_ = question;
        probe_remedy_.reset();
        mender_.cancel();
        if (question.context) {
            mender_.request([question, &executor = *executor_](Progress& progress) {
                return remedy_for_point(question.context->get(), question.places.front().second, question.snap,
                                        executor, &progress);
            });
        }
    }
    std::optional<Result<std::optional<Remedy>>> result = mender_.poll();
    if (result && *result) probe_remedy_ = std::move(**result);
    return result.has_value();
}

bool LiveWhy::update_route(ViewState& view) {
    const PathEnds& ends = view.ends;
    WhyView& why = view.why;
    RouteQuestion question;
    if (why.is_open && context_ && ends.start && ends.goal)
        question = {context_, {*ends.start, *ends.goal, ends.snap, view.search.options}};
    const bool is_new = std::exchange(routed_, question) != question;
    if (is_new) why.is_stopped = false;
    if (!question.context || why.is_stopped) {
        router_.cancel();
        static_cast<void>(router_.poll());
        failure_.clear();
        return std::exchange(route_, std::nullopt).has_value();
    }
    if (is_new || (!route_ && failure_.empty() && !router_.busy())) {
        failure_.clear();
        router_.request([question, &executor = *executor_](Progress& progress) {
            return explain_route(question.context->get(), question.query, executor, &progress);
        });
    }
    std::optional<Result<RouteAnswer>> result = router_.poll();
    if (!result) return false;
    route_ = *result ? std::optional(std::move(**result)) : std::nullopt;
    if (!*result) failure_ = result->error().message;
    why.chosen = 0;
    return true;
}

}  // namespace navscope::viewer
