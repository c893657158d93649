#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.h"
#include "core/project/project.h"

namespace navscope {

/// The flags of every command. One that is absent leaves the project's value.
struct LevelFlags {
    std::filesystem::path file;

    std::optional<std::string> agent_type;
    std::optional<double> radius;
    std::optional<double> height;
    std::optional<double> max_slope;
    std::optional<double> step_height;
    std::optional<double> drop_height;
    std::optional<double> jump_distance;
    std::vector<std::string> excluded_areas;

    std::optional<double> cell_size;
    std::optional<int> tile_size;
    std::optional<double> min_region_area;
    std::optional<double> height_error;
    std::optional<Box> bounds;
    bool as_navmesh = false;
    std::optional<std::filesystem::path> navmesh;

    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::optional<Mirror> mirror;
    bool flip_faces = false;

    double snap = 1;
    std::optional<int> threads;
    bool json = false;
};

/// `own`, followed by the flags that fill in `flags`, all but its file.
[[nodiscard]] std::vector<Flag> with_level_flags(std::vector<Flag> own, LevelFlags& flags);

/// The argument that fills in the file, for a command that cannot do without.
[[nodiscard]] Flag file_argument(LevelFlags& flags);

/// Overrides the project with the flags, and returns the index of the agent type that they choose. Refuses settings
/// out of range, and an area to exclude that the project does not have.
[[nodiscard]] Result<std::size_t> apply_flags(const LevelFlags& flags, Project& project);

}  // namespace navscope
