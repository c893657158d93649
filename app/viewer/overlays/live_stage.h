#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/overlays/stage_shapes.h"

namespace navscope::viewer {

/// The shapes of the bake's stage that is shown, made in the background for the tiles round the camera's pivot.
class LiveStage {
public:
    /// A column has one for each solid that it passes through.
    static constexpr std::size_t most_cells = 500'000;

    struct Request {
        std::shared_ptr<const NavMesh> mesh;
        /// The tile that the pivot is in.
        TileKey focus;
        ShownStage stage = ShownStage::mesh;
        bool back_faces = false;

        bool operator==(const Request&) const = default;
    };
    struct Shown {
        Request request;
        AgentType agent;
        std::shared_ptr<const Inspection> inspection;
        StageShapes shapes;
    };

    explicit LiveStage(const std::function<void()>& wake) : job_(wake) {}

    /// `bake` may be null. Returns whether there is something new to draw.
    bool update(const FinishedBake* bake, const ViewState& view);

    /// Null while the finished mesh is shown. The last shapes stay until there are new ones.
    [[nodiscard]] const Shown* shown() const { return shown_ ? &*shown_ : nullptr; }
    /// Why the stage that was chosen cannot be shown, or empty.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    [[nodiscard]] bool busy() const { return job_.busy(); }

private:
    /// Shared with the job, which alone calls it.
    std::shared_ptr<StageInspector> inspector_;
    Request requested_;
    std::optional<Shown> shown_;
    std::string refusal_;
    LatestJob<Shown> job_;
};

/// What the stage that is shown knows of the level's surface at a point; empty where it knows nothing.
[[nodiscard]] std::string stage_readout(const LiveStage::Shown& shown, const Vec3& point);

}  // namespace navscope::viewer
