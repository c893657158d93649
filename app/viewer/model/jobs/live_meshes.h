#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/model/jobs/growing_mesh.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/jobs/level.h"
#include "core/bake/incremental/live_baker.h"
#include "core/diagnose/finding.h"

namespace navscope::viewer {

struct BakeInput : BakeRequest {
    /// Its scene is the request's first.
    std::shared_ptr<const Level> level;
    std::size_t agent_type = 0;

    bool operator==(const BakeInput&) const = default;
};

struct FinishedBake {
    BakeInput input;
    Baked baked;
    std::vector<Finding> findings;
};

/// The latest mesh of each agent type that has been shown, with the caches that make its next bake quick.
class LiveMeshes {
public:
    LiveMeshes(Executor& executor, const std::function<void()>& wake) : executor_(&executor), job_(wake) {}

    /// Null until the type's first bake ends.
    [[nodiscard]] const FinishedBake* of(std::size_t agent_type) const;
    /// The tiles so far of a first bake that is taking long, as of the last `poll`; else null.
    [[nodiscard]] const std::shared_ptr<const NavMesh>& unfinished() const { return unfinished_; }
    [[nodiscard]] const LatestJob<FinishedBake>& job() const { return job_; }

    /// Returns whether this is a new wish. One that failed or was cancelled is not tried again until `retry`.
    bool want(const BakeInput& input, bool in_gesture);
    void retry() { wanted_ = {}; }
    void cancel() { job_.cancel(); }
    void forget_all();

    /// Takes a finished bake, and tells whether there was one. Fails when the latest wish has.
    [[nodiscard]] Result<bool> poll();

private:
    struct OfAgentType {
        /// Shared with the job, which alone calls it.
        std::shared_ptr<LiveBaker> baker = std::make_shared<LiveBaker>();
        std::optional<FinishedBake> finished;
    };

    Executor* executor_;
    std::vector<OfAgentType> types_;
    BakeInput wanted_;
    std::shared_ptr<GrowingMesh> growing_;
    std::shared_ptr<const NavMesh> unfinished_;
    LatestJob<FinishedBake> job_;
};

}  // namespace navscope::viewer
