#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

class FieldReader;

inline constexpr std::string_view project_extension = ".navscope.json";

/// An unknown key is kept in the project, so that `project_warnings` reports it and a save writes it back. The range of
/// a bake setting is checked by the bake and not here, because a flag may still override it.
[[nodiscard]] Result<Project> read_project_file(const std::filesystem::path& file);

/// The same for a project within another document.
[[nodiscard]] Project read_project(FieldReader& reader);

/// A failure leaves the file as it was. Comments cannot be written back, so a file that has any is first copied to
/// its own name followed by ".with-comments".
[[nodiscard]] Result<void> write_project_file(const std::filesystem::path& file, const Project& project);

}  // namespace navscope
