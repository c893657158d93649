#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/bake/bake.h"
#include "core/io/recording/recording_parser.h"

namespace navscope {

inline constexpr std::array<std::string_view, 4> recording_extensions{".csv", ".tsv", ".txt", ".log"};

[[nodiscard]] bool is_recording_file(const std::filesystem::path& file);

/// The error names the file and the line.
[[nodiscard]] Result<std::shared_ptr<const GameRecording>> read_recording(const std::filesystem::path& file,
                                                                          const RecordingSpace& space = {},
                                                                          Progress* progress = nullptr);

/// Reads a recording while a game writes it. The file need not exist yet, and may be emptied or replaced at any time.
/// It is open only during `poll`, so a game on Windows can still replace it.
class RecordingTail {
public:
    RecordingTail(std::filesystem::path file, const RecordingSpace& space)
        : file_(std::move(file)), space_(space), parser_(space, true) {}

    /// Null when nothing has changed since the last call. After an error it waits for the file to be written anew.
    [[nodiscard]] Result<std::shared_ptr<const GameRecording>> poll(Progress* progress = nullptr);

private:
    std::filesystem::path file_;
    RecordingSpace space_;
    RecordingParser parser_;
    /// How much has been read, and the last bytes of that. When those differ, the file is another.
    std::uintmax_t offset_ = 0;
    std::string last_bytes_;
    bool has_failed_ = false;
};

}  // namespace navscope
