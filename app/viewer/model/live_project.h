#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/level_loading.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/jobs/mesh_export.h"
#include "core/carve/carver.h"
#include "core/project/blocks.h"

namespace navscope::viewer {

struct Failure {
    /// What was being tried, such as "Could not open level.obj".
    std::string heading;
    std::string message;
    /// The project's scene whose file is not there, when that is the cause.
    std::optional<std::size_t> missing_scene;
};

struct Work {
    std::string description;
    std::optional<double> fraction;
};

/// The project, and the level and meshes that follow from it. They are brought up to date in the background, and the
/// last good ones stay until then. What to redo is found by comparing values, so any change to the project will do.
class LiveProject {
public:
    /// What `update` brought.
    struct News {
        /// A file has opened, in place of the last one.
        bool opened = false;
        bool saved = false;
        bool level = false;
        bool mesh = false;
        bool routes = false;
        bool crowd = false;
    };

    /// `wake` is called on another thread when `update` has something to do.
    LiveProject(Executor& executor, const std::function<void()>& wake,
                std::optional<std::filesystem::path> autosave_folder = {});

    /// Nothing changes unless the file loads, or is a project that lacks only a scene file: that opens with an empty
    /// level, to be pointed at the file. `project` is what the file opened as, if it has been read already.
    void open(const std::filesystem::path& file, const std::optional<Result<Project>>& project = {},
              std::size_t agent_type = 0);

    /// How far an agent's place or goal may be from the mesh, in metres.
    void set_snap(double snap) { snap_ = snap; }

    /// Puts up the outcome of writing a file, in place of any other message.
    void tell(const Result<Notice>& outcome, std::string failure_heading);

    /// Carries out the requests, takes finished work and starts what is now needed.
    News update(const Requests& requests);

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const std::filesystem::path& file() const { return document_.file(); }
    [[nodiscard]] const Project& project() const { return document_.project(); }
    [[nodiscard]] std::size_t agent_type() const { return agent_type_; }
    [[nodiscard]] const AgentType& agent() const { return project().agent_types[agent_type_].agent; }
    /// The user wants to quit or to open another file, and must first say what becomes of the unsaved changes.
    [[nodiscard]] bool asks_to_leave() const { return leaving_.has_value(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    /// Null until a file has opened.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    /// Null when the project has no blocks. Object `i` is block `i`.
    [[nodiscard]] const std::shared_ptr<const Level>& blocks() const { return blocks_; }
    /// By part of the level's scene.
    [[nodiscard]] const std::vector<Surface>& surfaces() const { return input_.scenes.front().surfaces; }
    /// By `AreaId`.
    [[nodiscard]] const std::vector<std::string>& area_names() const { return area_names_; }
    /// For the agent type on show, with these areas closed too. A name that the project lacks is passed over.
    [[nodiscard]] AreaCosts costs(std::vector<std::string> also_excluded = {}) const;

    /// Of the agent type on show, though perhaps from before the last edit. Null until its first bake ends. Its mesh
    /// has no obstacles carved.
    [[nodiscard]] const FinishedBake* bake() const { return meshes_.of(agent_type_); }
    /// That mesh with the holes of the obstacles as they are now. Both are null while `bake` is.
    [[nodiscard]] const Carved* carved() const;
    [[nodiscard]] std::shared_ptr<const NavMesh> mesh() const { return carved() != nullptr ? carved()->mesh : nullptr; }
    /// That mesh, or until there is one the tiles that are done. It is only for drawing.
    [[nodiscard]] std::shared_ptr<const NavMesh> drawn_mesh() const {
        return bake() != nullptr ? mesh() : meshes_.unfinished();
    }
    [[nodiscard]] const LiveCrowd& crowd() const { return crowd_; }
    /// The project with its actors where they are now. This is what is seen and picked.
    [[nodiscard]] const Project& staged() const { return crowd_.run() != nullptr ? crowd_.staged() : project(); }
    [[nodiscard]] const LiveRoutes& routes() const { return routes_; }
    /// Whether the level and mesh are those of the project as it is now.
    [[nodiscard]] bool up_to_date() const;

    [[nodiscard]] std::optional<Work> work() const;
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
    [[nodiscard]] const std::optional<Notice>& notice() const { return notice_; }
    [[nodiscard]] MeshShown mesh_shown() const { return mesh_shown_; }

private:
    struct Loaded {
        Project project;
        LoadedLevel scenes;
        std::optional<SavedRun> run;
    };
    struct Opening {
        std::filesystem::path file;
        std::size_t agent_type = 0;
    };
    struct Leaving {
        /// To quit, when absent.
        std::optional<std::filesystem::path> to_open;
    };

    /// `file` is what is being opened, if anything is.
    void load(std::function<Result<Project>()> read_project, std::filesystem::path file = {});
    void take_opened(Result<Loaded> loaded, News& news);
    void take_reloaded(Result<Loaded> loaded, News& news);
    void adopt_level(LoadedLevel loaded, News& news);
    void save_and_leave(const Requests& requests, News& news);
    /// Returns whether there was anything to do.
    bool derive();
    void move_actors(const CrowdRequests& requests, bool edited, News& news);
    void save_run(const std::filesystem::path& file);
    void export_mesh(const Requests& requests);
    void start_needed_work(bool in_gesture);

    std::optional<std::filesystem::path> autosave_folder_;
    Document document_;
    std::size_t agent_type_ = 0;
    std::optional<Leaving> leaving_;
    bool has_quit_ = false;
    std::optional<Failure> failure_;
    std::optional<Notice> notice_;
    MeshShown mesh_shown_ = MeshShown::games;

    std::shared_ptr<const Level> level_;
    /// How `level_` was read.
    LoadedLevel last_good_;
    /// Set while the loader reads another file rather than this project's scenes again.
    std::optional<Opening> opening_;
    /// What the loader was last asked for, so that a load that failed or was cancelled is not started over and over.
    std::vector<SceneSource> requested_sources_;
    std::filesystem::path requested_navmesh_;
    /// Nobody asked for the load that is running: a file changed.
    bool loading_unasked_ = false;

    /// These follow from `derived_from_`, the level and the agent type.
    Project derived_from_;
    BakeInput input_;
    std::vector<std::string> area_names_;
    std::shared_ptr<const Level> blocks_;
    BlockSceneCache block_scenes_;

    FileWatcher watcher_;
    LatestJob<Loaded> loader_;
    LatestJob<Notice> exporter_;
    LiveMeshes meshes_;
    /// A run carves for itself.
    std::optional<Carver> carver_;
    double snap_ = 1;
    LiveCrowd crowd_;
    LiveRoutes routes_;
};

}  // namespace navscope::viewer
