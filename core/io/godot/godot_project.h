#pragma once

#include <filesystem>
#include <string_view>

namespace navscope {

/// The settings of Godot's default navigation map, with their defaults.
struct GodotMap {
    static constexpr double default_cell_size = 0.25;

    double cell_size = default_cell_size;
    double cell_height = default_cell_size;
    double merge_rasterizer_cell_scale = 1;
    bool use_edge_connections = true;
    double edge_connection_margin = 0.25;
    double link_connection_radius = 1;
};

/// Where a NavigationMesh that we write notes the `merge_rasterizer_cell_scale` that it needs. Godot does not apply it.
inline constexpr std::string_view merge_scale_key = "metadata/merge_rasterizer_cell_scale";

/// The project that a scene or a resource belongs to.
struct GodotProject {
    /// Holds project.godot. Empty when no folder above the file does.
    std::filesystem::path folder;
    GodotMap map;

    [[nodiscard]] static GodotProject of(const std::filesystem::path& file);
    /// The file that `written` names in the file `within`.
    [[nodiscard]] std::filesystem::path resolve(std::string_view written, const std::filesystem::path& within) const;
};

}  // namespace navscope
