#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "core/project/project.h"

namespace navscope {

/// A mesh as it goes to or comes from a file, with what gives it meaning outside its project.
struct FinishedMesh {
    std::shared_ptr<const NavMesh> mesh;
    /// Entry `i` is the mesh's area `i + 1`, and every area that it uses is here. The names are distinct.
    std::vector<Area> areas;
    /// What it was baked for, when the file tells.
    std::optional<AgentType> agent;
    /// What a user should know of how the file was read.
    std::vector<std::string> warnings;
};

/// One of the project's meshes, ready to be written.
[[nodiscard]] FinishedMesh finished_mesh_of(std::shared_ptr<const NavMesh> mesh, const Project& project,
                                            const AgentType& agent);

/// Lists in the project those of the mesh's areas that it does not name yet, as far as it has room.
void adopt_areas(const FinishedMesh& finished, Project& project);

/// Has the request take this mesh in place of a bake. Areas are matched by name.
void use_finished_mesh(const FinishedMesh& finished, const Project& project, BakeRequest& request);

}  // namespace navscope
