#pragma once

#include <filesystem>
#include <vector>

namespace navscope {

/// The folder of sample levels that came with the running program, built or installed. It may be missing.
[[nodiscard]] std::filesystem::path samples_folder();

/// Those of its files that can be opened, by name.
[[nodiscard]] std::vector<std::filesystem::path> sample_files();

}  // namespace navscope
