#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/latest_job.h"
#include "app/viewer/model/level.h"
#include "app/viewer/model/requests.h"
#include "core/diagnose/finding.h"

namespace navscope::viewer {

struct BakeInput {
    std::shared_ptr<const Level> level;
    AgentType agent;
    BakeSettings settings;

    bool operator==(const BakeInput&) const = default;
};

struct FinishedBake {
    BakeInput input;
    Baked baked;
    std::vector<Finding> findings;
};

struct Failure {
    /// What was being tried, such as "Could not open level.obj".
    std::string heading;
    std::string message;
};

struct Work {
    std::string description;
    std::optional<double> fraction;
};

/// The project, and the level and mesh that follow from it. They are brought up to date in the background, and the
/// last good ones stay until then. What to redo is found by comparing values, so any change to the project will do.
class LiveProject {
public:
    /// What `update` brought.
    struct News {
        /// A file has opened, in place of the last one.
        bool opened = false;
        bool level = false;
        bool mesh = false;
    };

    /// `wake` is called on another thread when `update` has something to do.
    LiveProject(Executor& executor, const std::function<void()>& wake);

    /// Nothing changes unless the file loads. `project` is what the file opened as, if it has been read already.
    void open(const std::filesystem::path& file, const std::optional<Result<Project>>& project = {},
              std::size_t agent_type = 0);

    /// Carries out the requests, takes finished work and starts what is now needed.
    News update(const Requests& requests);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] std::size_t agent_type() const { return agent_type_; }
    [[nodiscard]] const AgentType& agent() const { return project_.agent_types[agent_type_].agent; }

    /// Null until a file has opened.
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    /// Of this level, though perhaps with earlier settings. Null until its first bake ends.
    [[nodiscard]] const FinishedBake* bake() const { return bake_ ? &*bake_ : nullptr; }
    [[nodiscard]] std::shared_ptr<const NavMesh> mesh() const { return bake_ ? bake_->baked.mesh : nullptr; }
    /// Whether the level and mesh are those of the project as it is now.
    [[nodiscard]] bool up_to_date() const;

    [[nodiscard]] std::optional<Work> work() const;
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }

private:
    struct Loaded {
        Project project;
        std::shared_ptr<const Level> level;
    };
    struct Opening {
        std::filesystem::path file;
        std::size_t agent_type = 0;
    };

    [[nodiscard]] BakeInput bake_input() const { return {level_, agent(), project_.bake}; }
    void load(std::function<Result<Project>()> read_project);
    void take_level(Result<Loaded> loaded, News& news);
    void take_bake(Result<FinishedBake> finished, News& news);
    void start_needed_work(bool in_gesture);

    Executor* executor_;
    std::filesystem::path file_;
    Project project_;
    std::size_t agent_type_ = 0;
    std::shared_ptr<const Level> level_;
    std::optional<FinishedBake> bake_;
    std::optional<Failure> failure_;

    /// Set while the loader reads another file rather than this project's scenes again.
    std::optional<Opening> opening_;
    /// What was last asked of each job, so that work that failed or was cancelled is not started over and over.
    std::vector<SceneSource> requested_sources_;
    BakeInput requested_bake_;
    LatestJob<Loaded> loader_;
    LatestJob<FinishedBake> baker_;
};

}  // namespace navscope::viewer
