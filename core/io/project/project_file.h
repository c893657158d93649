#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/result.h"
#include "core/project/project.h"

namespace navscope {

class JsonFields;

inline constexpr std::string_view project_extension = ".navscope.json";

/// A key that it does not know is kept in the project, for `project_warnings` to tell of and a save to write back.
/// Settings are checked for their type here, and for their range by the bake, since a flag may yet override them.
[[nodiscard]] Result<Project> read_project_file(const std::filesystem::path& file);

/// The same for a project within another document. Its paths are relative to `folder`.
[[nodiscard]] Project read_project(JsonFields& fields, const std::filesystem::path& folder);

/// A failure leaves the file as it was. Comments cannot be written back, so a file that has any is first copied to
/// its own name followed by ".with-comments".
[[nodiscard]] Result<void> write_project_file(const std::filesystem::path& file, const Project& project);

}  // namespace navscope
