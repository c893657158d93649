#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/mesh/nav_mesh.h"
#include "core/project/project.h"

namespace navscope {

enum class ExportUnits : std::uint8_t {
    /// The numbers that navscope shows.
    metres,
    /// The units and axes of the level's file, before its import transform.
    source,
};

struct ExportFormat {
    std::string_view extension;
    std::string_view name;
    /// Who it is for, and what it keeps.
    std::string_view summary;
    /// Otherwise it holds markup alone.
    bool holds_mesh = true;
};

[[nodiscard]] std::span<const ExportFormat> export_formats();

/// By the file's extension; null when it is none of them.
[[nodiscard]] const ExportFormat* export_format_of(const std::filesystem::path& file);

struct ExportRequest {
    std::size_t agent_type = 0;
    /// That agent type's, with or without its obstacles carved.
    std::shared_ptr<const NavMesh> mesh;
    ExportUnits units = ExportUnits::metres;
    /// As `LevelFiles` has it.
    bool left_handed = false;
};

/// Writes the mesh, or the project's markup, in the format that the extension names. Returns what the user should know
/// of the file, as sentences. A failure leaves the file as it was.
[[nodiscard]] Result<std::vector<std::string>> export_file(const Project& project, const ExportRequest& request,
                                                           const std::filesystem::path& file);

}  // namespace navscope
