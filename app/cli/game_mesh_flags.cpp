#include "app/cli/game_mesh_flags.h"

#include "app/cli/flag_values.h"
#include "core/io/open.h"

namespace navscope {

std::vector<Flag> game_mesh_flags(GameMeshFlags& flags) {
    return {
        {"--navmesh-scale", "FACTOR",
         "The length of one unit of the game's mesh in metres, if it differs from the level's",
         into(flags.scale, as_scale)},
        {"--navmesh-up", "y|z", "The up axis of the game's mesh, if it differs from the level's",
         into(flags.up, as_up_axis)},
        {"--navmesh-mirror", "x|z", "Mirror the game's mesh alone along this axis", into(flags.mirror, as_mirror)},
        {"--include-flags", "MASK",
         "Use only polygons and links with one of these Detour flags (default 0xffff) or Godot layers (default 1)",
         into(flags.include_flags, as_mask)},
        {"--exclude-flags", "MASK", "Use no polygon or link with one of these flags or layers (default 0)",
         into(flags.exclude_flags, as_mask)},
    };
}

void apply_game_mesh_flags(const GameMeshFlags& flags, Project& project) {
    GameMeshImport& mesh = project.game_mesh;
    // Any of the three gives the mesh a transform of its own, even one that changes nothing.
    if (flags.scale || flags.up || flags.mirror) mesh.scale = flags.scale.value_or(mesh.scale.value_or(1));
    mesh.up = flags.up.value_or(mesh.up);
    mesh.mirror = flags.mirror.value_or(mesh.mirror);
    if (flags.include_flags) mesh.filter.include = flags.include_flags;
    mesh.filter.exclude = flags.exclude_flags.value_or(mesh.filter.exclude);
    if (flags.include_flags || flags.exclude_flags) list_game_mesh_areas(project);
}

}  // namespace navscope
