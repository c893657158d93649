#include "core/io/godot/godot_project.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "core/io/text/encoding.h"
#include "core/io/text/text.h"
#include "core/io/text/written_path.h"

namespace navscope {
namespace {

GodotMap read_map_settings(std::string_view text) {
    constexpr auto numbers = std::to_array<std::pair<std::string_view, double GodotMap::*>>({
        {"3d/default_cell_size", &GodotMap::cell_size},
        {"3d/default_cell_height", &GodotMap::cell_height},
        {"3d/merge_rasterizer_cell_scale", &GodotMap::merge_rasterizer_cell_scale},
        {"3d/default_edge_connection_margin", &GodotMap::edge_connection_margin},
        {"3d/default_link_connection_radius", &GodotMap::link_connection_radius},
    });
    GodotMap map;
    LineReader lines(text);
    std::string_view section;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (line->starts_with('[')) section = *line;
        if (section != "[navigation]") continue;
        std::string_view rest = *line;
        const std::string_view key = take_word(rest, "= \t");
        const std::string_view value = take_word(rest, "= \t");
        if (key == "3d/use_edge_connections") map.use_edge_connections = value != "false";
        for (const auto& [name, member] : numbers) {
            if (key == name) map.*member = std::max(parse_number(value).value_or(map.*member), 0.0);
        }
    }
    return map;
}

}  // namespace

GodotProject GodotProject::of(const std::filesystem::path& file) {
    std::error_code error;
    for (auto above = std::filesystem::absolute(file, error).lexically_normal(); above.has_relative_path();) {
        above = above.parent_path();
        if (std::filesystem::exists(above / "project.godot", error))
            return {above, read_map_settings(read_text(above / "project.godot").value_or(std::string()))};
    }
    return {};
}

std::filesystem::path GodotProject::resolve(std::string_view written, const std::filesystem::path& within) const {
    constexpr std::string_view scheme = "res://";
    if (!written.starts_with(scheme)) return find_written_path(within.parent_path(), written);
    written.remove_prefix(scheme.size());
    return folder.empty() ? find_written_path(within.parent_path(), written, PathRoot::unknown)
                          : find_written_path(folder, written);
}

}  // namespace navscope
