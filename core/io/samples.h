#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace navscope {

/// The folder of sample levels that came with the running program, built or installed. It may be missing.
[[nodiscard]] std::filesystem::path samples_folder();

/// Those of its files that can be opened, by name.
[[nodiscard]] std::vector<std::filesystem::path> sample_files();

/// A small project that shows one classic fault.
struct FaultSample {
    std::string_view name;
    /// What a player would report.
    std::string_view symptom;
    /// The cause in this sample, in a few words.
    std::string_view cause;
    /// Whole sentences.
    std::string_view what_to_look_at;

    [[nodiscard]] std::filesystem::path file() const;
};

[[nodiscard]] std::span<const FaultSample> fault_samples();

/// The sample that is this very file, or null.
[[nodiscard]] const FaultSample* fault_sample_at(const std::filesystem::path& file);

}  // namespace navscope
