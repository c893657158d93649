#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "core/project/routes.h"

namespace navscope::viewer {

class LiveMeshes;

/// The verdicts on the project's routes, found again in the background when the mesh, the costs or the routes change.
class LiveRoutes {
public:
    explicit LiveRoutes(const std::function<void()>& wake) : job_(wake) {}

    /// `mesh` may be null. Returns whether the verdicts changed.
    bool update(const Document& document, const LiveMeshes& meshes, const std::shared_ptr<const NavMesh>& mesh);

    /// Of the routes that are for the agent type that is shown.
    [[nodiscard]] const std::vector<RouteVerdict>& verdicts() const { return verdicts_; }
    /// Null for a route that has none.
    [[nodiscard]] const RouteVerdict* verdict_on(ItemId route) const;
    [[nodiscard]] std::size_t failures() const;
    [[nodiscard]] bool busy() const { return job_.busy(); }

private:
    struct Inputs {
        Revision world = 0;
        std::size_t agent_type = 0;
        std::shared_ptr<const NavMesh> mesh;

        bool operator==(const Inputs&) const = default;
    };

    Inputs inputs_;
    std::vector<RouteVerdict> verdicts_;
    LatestJob<std::vector<RouteVerdict>> job_;
};

}  // namespace navscope::viewer
