#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/growing_mesh.h"
#include "app/viewer/model/jobs/latest_job.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/messages.h"
#include "core/backend/backend.h"
#include "core/carve/carver.h"
#include "core/diagnose/finding.h"
#include "core/diagnose/other_grounds.h"
#include "core/mesh/storeys.h"
#include "core/project/blocks.h"

namespace navscope::viewer {

struct BakeInput : BakeRequest {
    /// Its scene is the request's first.
    std::shared_ptr<const Level> level;
    std::size_t agent_type = 0;
    /// Those of the level, unless the user has chosen to see a bake in their place.
    GameMeshes game_meshes;

    bool operator==(const BakeInput&) const = default;
};

struct FinishedBake {
    BakeInput input;
    /// Its mesh has no obstacles carved.
    Baked baked;
    std::vector<Finding> findings;
    std::vector<Storey> storeys;
};

/// The mesh of the agent type that is shown, with the holes of the project's obstacles. Each type keeps its last mesh,
/// and the caches that make its next bake quick.
class LiveMeshes {
public:
    /// All that the mesh follows from.
    struct Inputs {
        Revision world = 0;
        std::shared_ptr<const Level> level;
        /// While the level is not the document's, nothing is baked.
        bool level_is_current = false;
        std::size_t agent_type = 0;
        bool uses_game_mesh = false;

        bool operator==(const Inputs&) const = default;
    };

    /// `wake` is called on another thread when `update` has something to do.
    LiveMeshes(Messages& messages, Executor& executor, const std::function<void()>& wake)
        : messages_(&messages), executor_(&executor), baker_(wake), carver_(wake) {}

    /// `world` is the document's at the revision in `inputs`. Returns whether a mesh has come.
    bool update(const std::shared_ptr<const Project>& world, const Inputs& inputs, const Requests& requests);
    void forget_all();

    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return inputs_.level; }
    [[nodiscard]] std::size_t agent_type() const { return inputs_.agent_type; }
    /// Null when the project has no blocks. Object `i` is block `i`.
    [[nodiscard]] const std::shared_ptr<const Level>& blocks() const { return blocks_; }
    /// By part of the level's scene.
    [[nodiscard]] const std::vector<Surface>& surfaces() const { return input_.scenes.front().surfaces; }
    /// By `AreaId`.
    [[nodiscard]] const std::vector<std::string>& area_names() const { return area_names_; }
    /// With these areas excluded too. A name that the project does not have is ignored.
    [[nodiscard]] AreaCosts costs(const std::vector<std::string>& also_excluded = {}) const;

    /// For agents of the types that are not shown. They are of the project as it is now.
    [[nodiscard]] const OtherGrounds& other_grounds() const { return other_grounds_; }

    /// It may be from before the last edit. Both are null until the type's first bake ends.
    [[nodiscard]] const FinishedBake* bake() const;
    [[nodiscard]] const Carved* carved() const;
    /// The finished tiles of a first bake that is taking long, or null. They are only for drawing.
    [[nodiscard]] const std::shared_ptr<const NavMesh>& unfinished() const { return unfinished_; }
    /// Whether the bake is that of the project as it is now.
    [[nodiscard]] bool up_to_date() const { return up_to_date_; }
    [[nodiscard]] bool is_carving() const { return carver_.busy(); }
    [[nodiscard]] std::optional<Work> work() const;

private:
    /// A carver, and the revision whose obstacles it has carved.
    struct Carving {
        Carver carver;
        Revision world = 0;
    };
    struct Built {
        FinishedBake bake;
        Carving carving;
    };
    struct OfAgentType {
        /// Shared with the job, which alone calls them.
        std::map<const Backend*, std::shared_ptr<MeshBuilder>> builders;
        std::optional<Built> built;
    };

    void derive(const Project& world);
    void start_bake(const std::shared_ptr<const Project>& world, bool in_gesture);
    bool take_bake();
    bool carve(const std::shared_ptr<const Project>& world);

    Messages* messages_;
    Executor* executor_;

    Inputs inputs_;
    BakeInput input_;
    std::vector<std::string> area_names_;
    AreaCosts costs_;
    std::shared_ptr<const Level> blocks_;
    BlockSceneCache block_scenes_;
    OtherGrounds other_grounds_;

    std::vector<OfAgentType> types_;
    /// Kept after a failure or a cancel, so that the same bake is not started again and again.
    BakeInput requested_;
    bool up_to_date_ = false;
    std::shared_ptr<GrowingMesh> growing_;
    std::shared_ptr<const NavMesh> unfinished_;
    LatestJob<Built> baker_;
    LatestJob<Carving> carver_;
};

}  // namespace navscope::viewer
