#include "app/viewer/model/jobs/live_why.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "app/viewer/model/jobs/bake_context.h"
#include "app/viewer/model/jobs/reach.h"
#include "core/mesh/snap.h"
#include "core/search/queries/reachability.h"

namespace navscope::viewer {
/// Carving takes time, so the context is made by whichever job first needs it.
class LiveWhy::SharedContext {
public:
    SharedContext(const Document& document, const FinishedBake& bake, const AreaCosts& costs)
        : revision_(document.revisions().world),
          project_(document.world()),
          input_(bake.input),
          baked_(bake.baked),
          costs_(costs) {}

    [[nodiscard]] bool is_of(const Document& document, const FinishedBake& bake, const AreaCosts& costs) const {
        return revision_ == document.revisions().world && baked_.mesh == bake.baked.mesh && costs_ == costs;
    }

    const DiagnosisContext& get() {
        const std::scoped_lock lock(mutex_);
        if (!context_) context_ = context_of(*project_, input_, baked_, costs_);
        return *context_;
    }

private:
    Revision revision_;
    std::shared_ptr<const Project> project_;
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

bool LiveWhy::update(const Document& document, const LiveMeshes& meshes, ViewState& view) {
    follow_project(document, meshes, view);
    const bool probes_came = update_probes(document.project(), view);
    const bool remedy_came = update_probe_remedy(document.project(), view);
    return update_route(view) || probes_came || remedy_came;
}

void LiveWhy::follow_project(const Document& document, const LiveMeshes& meshes, const ViewState& view) {
    // The context of a mesh that is compared holds a second bake, which the next patch under the mouse needs again.
    const bool is_wanted =
        view.compares_mesh || view.why.is_open || view.why.hovered || !document.project().probes.empty();
    // Answers name parts of the level by number.
    if (std::exchange(level_, meshes.level()) != meshes.level() || !is_wanted) context_.reset();
    is_fresh_ = is_wanted && meshes.up_to_date();
    if (!is_fresh_) return;

    const AreaCosts costs = meshes.costs(view.excluded_areas);
    if (!context_ || !context_->is_of(document, *meshes.bake(), costs))
        context_ = std::make_shared<SharedContext>(document, *meshes.bake(), costs);
}

bool LiveWhy::update_probes(const Project& project, const ViewState& view) {
    ProbeQuestion question{context_, {}, starts_of_play(project, view), view.ends.snap};
    for (const Probe& probe : project.probes) question.places.emplace_back(probe.id, probe.at);
    if (view.why.hovered) question.places.emplace_back(0, *view.why.hovered);
    if (!context_ || question.places.empty()) {
        probe_job_.cancel();
        probe_question_ = {};
        return !std::exchange(probes_, {}).empty();
    }
    std::chrono::milliseconds wait{};
    if (question != probe_question_) {
        if (!probe_job_.busy()) wait = wait_within_frame;
        probe_question_ = std::move(question);
        const auto answer_all = [asked = probe_question_, executor = executor_](Progress& progress) {
            const DiagnosisContext& context = asked.context->get();
            // Every later probe needs these bakes too, so they are not cancelled.
            context.prepare_comparison(*executor, nullptr);
            const std::optional<Reach> reach = reach_from(asked.starts, *context.mesh, context.costs, context.agent());
            std::vector<ProbeAnswer> answers;
            for (const auto& [id, place] : asked.places) {
                if (progress.cancelled) break;
                ProbeAnswer& answer = answers.emplace_back(ProbeAnswer{explain_point(context, place, asked.snap), id});
                if (reach && answer.polygon.valid()) answer.is_reached = reach->polygons.includes(answer.polygon);
            }
            return answers;
        };
        probe_job_.request(answer_all, 1);
    }
    std::optional<Result<std::vector<ProbeAnswer>>> result = probe_job_.poll(wait);
    if (result) probes_ = std::move(*result).value_or(std::vector<ProbeAnswer>());
    return result.has_value();
}

bool LiveWhy::update_probe_remedy(const Project& project, const ViewState& view) {
    ProbeQuestion question;
    for (const Probe& probe : project.probes) {
        const bool is_selected = view.selection.entities.size() == 1 && view.selection.has(Entity::item(probe.id));
        if (is_selected && is_fresh_) question = {context_, {{probe.id, probe.at}}, {}, view.ends.snap};
    }
    // A trial bake waits for the drag to end. A press that changes nothing, as on Apply, keeps the remedy.
    if (view.why.is_dragging && question != fix_question_) question = {};
    if (question != fix_question_) {
        fix_question_ = question;
        probe_remedy_.reset();
        fix_finder_.cancel();
        if (question.context) {
            fix_finder_.request([question, &executor = *executor_](Progress& progress) {
                return remedy_for_point(question.context->get(), question.places.front().second, question.snap,
                                        executor, &progress);
            });
        }
    }
    std::optional<Result<std::optional<Remedy>>> result = fix_finder_.poll();
    if (result && *result) probe_remedy_ = std::move(**result);
    return result.has_value();
}

bool LiveWhy::update_route(ViewState& view) {
    const PathEnds& ends = view.ends;
    WhyView& why = view.why;
    RouteQuestion question;
    if (why.is_open && context_ && ends.start && ends.goal)
        question = {context_, {*ends.start, *ends.goal, ends.snap, view.search.options}};
    const bool is_new = std::exchange(route_question_, question) != question;
    if (is_new) why.is_stopped = false;
    if (!question.context || why.is_stopped) {
        route_job_.cancel();
        static_cast<void>(route_job_.poll());
        failure_.clear();
        return std::exchange(route_, std::nullopt).has_value();
    }
    if (is_new || (!route_ && failure_.empty() && !route_job_.busy())) {
        failure_.clear();
        route_job_.request([question, &executor = *executor_](Progress& progress) {
            return explain_route(question.context->get(), question.query, executor, &progress);
        });
    }
    std::optional<Result<RouteAnswer>> result = route_job_.poll();
    if (!result) return false;
    route_ = *result ? std::optional(std::move(**result)) : std::nullopt;
    if (!*result) failure_ = result->error().message;
    const bool goes_round_walls = route_ && route_->detour && !route_->detour->shares.empty() &&
                                  route_->detour->shares.front().kind == DetourShare::Kind::hole;
    why.chosen = goes_round_walls ? std::nullopt : std::optional<std::size_t>(0);
    return true;
}

}  // namespace navscope::viewer
