#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/view/view_state.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"

namespace navscope::viewer {

struct ProbeAnswer : PointAnswer {
    /// 0 for the probe that follows the mouse.
    ItemId id = 0;
    /// Absent where the agent cannot stand, or there is no start on the mesh.
    std::optional<bool> is_reached;
};

/// The answers to the probes, a fix for the selected one, and the explanation of the path while the Why tab is in
/// front. Each is found again in the background when its question or the project changes, and the last stays till then.
class LiveWhy {
public:
    /// `wake` is called on another thread when `update` has something to do.
    LiveWhy(Executor& executor, const std::function<void()>& wake)
        : executor_(&executor), probe_job_(wake), fix_finder_(wake), route_job_(wake) {}

    /// Returns whether an answer came or went.
    bool update(const Document& document, const LiveMeshes& meshes, ViewState& view);

    [[nodiscard]] const std::vector<ProbeAnswer>& probes() const { return probes_; }
    /// These are null when there is none.
    [[nodiscard]] const ProbeAnswer* probe(ItemId id) const;
    [[nodiscard]] const Remedy* probe_remedy() const { return probe_remedy_ ? &*probe_remedy_ : nullptr; }
    [[nodiscard]] const RouteAnswer* route() const { return route_ ? &*route_ : nullptr; }
    /// Whether `route` is about the path and the project as they are now.
    [[nodiscard]] bool route_is_current() const { return route_ && is_fresh_ && !route_job_.busy(); }
    /// Why the last explanation of the path gave nothing, or empty.
    [[nodiscard]] const std::string& failure() const { return failure_; }

    [[nodiscard]] bool is_trying_fix() const { return fix_finder_.busy(); }
    [[nodiscard]] bool busy() const { return probe_job_.busy() || fix_finder_.busy() || route_job_.busy(); }

private:
    class SharedContext;
    struct ProbeQuestion {
        std::shared_ptr<SharedContext> context;
        std::vector<std::pair<ItemId, Vec3>> places;
        std::vector<Vec3> starts;
        double snap = 1;

        bool operator==(const ProbeQuestion&) const = default;
    };
    struct RouteQuestion {
        std::shared_ptr<SharedContext> context;
        PathQuery query;

        bool operator==(const RouteQuestion&) const = default;
    };

    void follow_project(const Document& document, const LiveMeshes& meshes, const ViewState& view);
    bool update_probes(const Project& project, const ViewState& view);
    bool update_probe_remedy(const Project& project, const ViewState& view);
    bool update_route(ViewState& view);

    Executor* executor_;
    std::shared_ptr<const Level> level_;
    /// Of the project as it was last baked in full.
    std::shared_ptr<SharedContext> context_;
    bool is_fresh_ = false;

    ProbeQuestion probe_question_;
    ProbeQuestion fix_question_;
    RouteQuestion route_question_;
    std::vector<ProbeAnswer> probes_;
    std::optional<Remedy> probe_remedy_;
    std::optional<RouteAnswer> route_;
    std::string failure_;
    LatestJob<std::vector<ProbeAnswer>> probe_job_;
    LatestJob<std::optional<Remedy>> fix_finder_;
    LatestJob<RouteAnswer> route_job_;
};

}  // namespace navscope::viewer
