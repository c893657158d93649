#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/jobs/shown_comparison.h"
#include "core/diagnose/context.h"

namespace navscope::viewer {

/// The meshes of all agent types, side by side.
struct AgentSizes {
    struct OfType {
        std::size_t number = 0;
        std::string name;
        /// Null when it cannot be baked.
        std::shared_ptr<const NavMesh> mesh;
        /// In square metres, before any pruning. The second is absent when no start is on its mesh.
        double area = 0;
        std::optional<double> reached;
        /// The middle of the largest island that is not reached, if there is one.
        std::optional<Vec3> largest_cut_off;
    };

    std::vector<OfType> types;
    /// The ground that some types have mesh on, and others do not.
    ShownComparison::Triangles only_some;

    /// Such as "Fits: human. Does not fit: ogre."
    [[nodiscard]] std::string who_fits(const Vec3& point, double height_reach) const;
};

/// Compares the agent types in the background, while that is wanted. The last result stays until there is a new one.
class LiveAgentSizes {
public:
    LiveAgentSizes(Executor& executor, const std::function<void()>& wake) : executor_(&executor), job_(wake) {}

    struct Inputs {
        /// Null when nothing is wanted.
        std::shared_ptr<const DiagnosisContext> context;
        std::vector<Vec3> starts;
        bool wants_ground = false;

        bool operator==(const Inputs&) const = default;
    };

    /// Returns whether there is something new to draw.
    bool update(const Inputs& inputs);
    /// Null until there is a result.
    [[nodiscard]] const AgentSizes* sizes() const { return sizes_ ? &*sizes_ : nullptr; }
    [[nodiscard]] bool busy() const { return job_.busy(); }

private:
    Executor* executor_;
    Inputs inputs_;
    std::optional<AgentSizes> sizes_;
    LatestJob<AgentSizes> job_;
};

}  // namespace navscope::viewer
