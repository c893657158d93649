#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "app/viewer/model/jobs/agent_sizes.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/recording_findings.h"
#include "app/viewer/model/jobs/shown_comparison.h"
#include "app/viewer/model/view/view_state.h"
#include "core/diagnose/check_level.h"
#include "core/diagnose/difference.h"

namespace navscope::viewer {

/// What the last edit changed, the findings and their fixes. They are found in that order in the background whenever
/// the project has come to rest, and the last ones stay until then.
class LiveFindings {
public:
    /// The next thing to find.
    enum class Step : std::uint8_t { changes, faults, fixes, done };

    /// `wake` is called on another thread when `update` has something to do.
    LiveFindings(Executor& executor, const std::function<void()>& wake)
        : executor_(&executor), job_(wake), recorded_(executor, wake), sizes_(executor, wake) {}

    /// Returns whether there is something new to draw.
    bool update(const Document& document, const LiveMeshes& meshes, const LiveRecording& recording, ViewState& view,
                bool in_gesture);

    /// These are null until there is one.
    [[nodiscard]] const DiagnosisContext* context() const { return results_.context.get(); }
    [[nodiscard]] const CheckReport* check_report() const { return shown_report_.get(); }
    [[nodiscard]] const RecordingFindings& recorded() const { return recorded_; }
    [[nodiscard]] const AgentSizes* agent_sizes() const { return sizes_.sizes(); }
    /// That the level's scale or its up axis seems wrong.
    [[nodiscard]] const Finding* import_finding() const;
    [[nodiscard]] const Difference* difference() const { return results_.difference.get(); }
    /// Null too when it is not of the mesh that is shown, or the view does not want it.
    [[nodiscard]] const ShownComparison* comparison(const LiveMeshes& meshes, const ViewState& view) const;
    [[nodiscard]] Step step() const { return results_.step; }
    [[nodiscard]] bool busy() const { return job_.busy() || recorded_.busy() || sizes_.busy(); }
    /// Why the last step gave nothing, or empty.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    struct Results {
        Step step = Step::changes;
        std::shared_ptr<const DiagnosisContext> context;
        /// What `difference` is measured from.
        std::shared_ptr<const DiagnosisContext> baseline;
        std::shared_ptr<const Difference> difference;
        std::shared_ptr<const CheckReport> check_report;
        std::shared_ptr<const ShownComparison> comparison;
    };

    void follow_level(const LiveMeshes& meshes, FindingsView& view);
    void find_changes(const std::shared_ptr<const Project>& project, const LiveMeshes& meshes, bool keeps_baseline);
    void find_next();

    Executor* executor_;
    /// What is being looked into. The mesh is null while the project is not at rest.
    std::shared_ptr<const Level> level_;
    std::size_t agent_type_ = 0;
    Revision revision_ = 0;
    std::shared_ptr<const NavMesh> mesh_;
    double snap_ = 1;

    Results results_;
    std::string failure_;
    LatestJob<Results> job_;
    RecordingFindings recorded_;
    LiveAgentSizes sizes_;
    /// The level's findings, with those of the recording while one is open.
    std::shared_ptr<const CheckReport> shown_report_;
};

}  // namespace navscope::viewer
