#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/mesh/nav_mesh.h"
#include "core/project/project.h"

namespace navscope {

/// The area of the ground that a game's flags or layers exclude. It is closed to every agent type.
inline constexpr std::string_view filtered_area_name = "filtered_out";

/// A mesh as it goes to or comes from a file, with what gives it meaning outside its project.
struct FinishedMesh {
    enum class Format : std::uint8_t { other, detour, godot, unity };

    std::shared_ptr<const NavMesh> mesh;
    /// Entry `i` is the mesh's area `i + 1`, and every area that it uses is here. The names are distinct.
    std::vector<Area> areas;
    /// What it was baked for, when the file tells.
    std::optional<AgentType> agent;
    /// What a user should know of how the file was read.
    std::vector<std::string> warnings;
    Format format = Format::other;
    /// What it was baked with, when the file tells.
    Engine baked_as = Engine::none;
    std::optional<double> cell_size;
    std::optional<double> cell_height;
    std::optional<int> tile_size;
    std::optional<double> min_region_area;
    /// Its numbers are those of a left-handed world, as Unity's are.
    bool left_handed = false;
    /// By link, in a format where a link costs what its area does. Otherwise empty.
    std::vector<AreaId> link_areas;
    /// A bit for each flag or layer that some polygon or link has.
    std::uint32_t flags_used = 0;
    BakeCoverage coverage;

    /// Whose rules it follows; `none` when the format does not tell.
    [[nodiscard]] Engine engine() const;
    /// The flags or layers that its engine's queries include unless they are told otherwise.
    [[nodiscard]] std::uint32_t default_include_flags() const { return format == Format::godot ? 1 : 0xffff; }
};

using FinishedMeshes = std::map<std::string, std::shared_ptr<const FinishedMesh>>;

/// The part of a `LevelFiles` that `finished_mesh_for` reads.
struct GameMeshes {
    std::shared_ptr<const FinishedMesh> finished;
    FinishedMeshes finished_by_type;

    bool operator==(const GameMeshes&) const = default;
};

/// The game's mesh for one agent type, from a `LevelFiles` or the like. Null when that type is to be baked.
[[nodiscard]] const FinishedMesh* finished_mesh_for(const auto& files, const NamedAgentType& type) {
    if (files.finished_by_type.empty()) return files.finished.get();
    const auto found = files.finished_by_type.find(type.name);
    return found != files.finished_by_type.end() ? found->second.get() : nullptr;
}

/// One of the project's meshes, ready to be written.
[[nodiscard]] FinishedMesh finished_mesh_of(std::shared_ptr<const NavMesh> mesh, const Project& project,
                                            std::size_t agent_type);

/// Lists in the project those of the mesh's areas that it does not name yet, as far as it has room. When that
/// adds the filtered area, every agent type excludes it.
void adopt_areas(const FinishedMesh& finished, Project& project);

/// Has the request take this mesh in place of a bake. Areas are matched by name.
void use_finished_mesh(const FinishedMesh& finished, const Project& project, BakeRequest& request);

/// The same with the game's mesh for one agent type, if `files` has one.
void use_game_mesh(const auto& files, const Project& project, std::size_t agent_type, BakeRequest& request) {
    if (const FinishedMesh* finished = finished_mesh_for(files, project.agent_types[agent_type]))
        use_finished_mesh(*finished, project, request);
}

}  // namespace navscope
