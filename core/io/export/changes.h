#pragma once

#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/project/finished_mesh.h"
#include "core/project/project.h"

namespace navscope {

/// All that differs between two states of a project, a line for each difference.
struct Changes {
    /// Whose words `for_engine` has. With `none`, they are navscope's.
    Engine engine = Engine::none;
    std::vector<std::string> for_engine;
    /// What that engine has no counterpart for.
    std::vector<std::string> only_here;
    /// How to read the positions, when they are not the engine's or not those that navscope shows.
    std::string note;

    [[nodiscard]] bool empty() const { return for_engine.empty() && only_here.empty(); }
    /// "Changes to make in Unity".
    [[nodiscard]] std::string heading() const;
    /// For the clipboard or a file.
    [[nodiscard]] std::string text() const;
};

/// `game_mesh` may be null. It tells the engine, and the settings that the project leaves open.
[[nodiscard]] Changes changes_between(Project before, Project after, const FinishedMesh* game_mesh, bool left_handed);

/// For a Unity scene, the changes from what the scene has now. For any other level, those from `opened`.
[[nodiscard]] Result<Changes> changes_since(const Project& opened, const Project& now, const FinishedMesh* game_mesh,
                                            bool left_handed);

}  // namespace navscope
