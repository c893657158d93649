#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/viewer/model/jobs/latest_job.h"
#include "core/project/routes.h"

namespace navscope::viewer {

/// The verdicts on the project's routes, found again in the background when the mesh, the costs or the routes change.
class LiveRoutes {
public:
    explicit LiveRoutes(const std::function<void()>& wake) : job_(wake) {}

    /// `mesh` may be null. Returns whether the verdicts changed.
    bool update(const Project& project, std::size_t agent_type, const std::shared_ptr<const NavMesh>& mesh,
                const AreaCosts& costs);

    /// Of the routes that are for the agent type on show.
    [[nodiscard]] const std::vector<RouteVerdict>& verdicts() const { return verdicts_; }
    /// Null for a route that has none.
    [[nodiscard]] const RouteVerdict* verdict_on(ItemId route) const;
    [[nodiscard]] std::size_t failures() const;
    [[nodiscard]] bool busy() const { return job_.busy(); }

private:
    struct Question {
        /// Only the routes and the one agent type.
        Project project;
        std::shared_ptr<const NavMesh> mesh;
        AreaCosts costs;

        bool operator==(const Question&) const = default;
    };

    Question asked_;
    std::vector<RouteVerdict> verdicts_;
    LatestJob<std::vector<RouteVerdict>> job_;
};

}  // namespace navscope::viewer
