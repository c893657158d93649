#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/result.h"
#include "core/project/saved_run.h"

namespace navscope {

inline constexpr std::string_view run_extension = ".navrun.json";

[[nodiscard]] Result<SavedRun> read_run_file(const std::filesystem::path& file);

/// The project of a run file, with the edits that were made during the run.
[[nodiscard]] Result<Project> read_project_of_run(const std::filesystem::path& file);

/// Every number reads back to the same bits. A failure leaves the file as it was.
[[nodiscard]] Result<void> write_run_file(const std::filesystem::path& file, const SavedRun& run);

}  // namespace navscope
