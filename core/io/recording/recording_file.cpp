#include "core/io/recording/recording_file.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/text/encoding.h"

namespace navscope {
namespace {

/// Up to this size a file is read whole, in any encoding. A larger one must be UTF-8, and its text is not kept.
constexpr std::uintmax_t largest_read_whole = std::uintmax_t{128} << 20U;
constexpr std::size_t piece_size = 1U << 20U;
constexpr std::size_t bytes_compared = 1024;

std::string next_piece(std::ifstream& stream, std::size_t most) {
    std::string piece(most, '\0');
    stream.read(piece.data(), static_cast<std::streamsize>(most));
    piece.resize(static_cast<std::size_t>(stream.gcount()));
    return piece;
}

/// "game.csv, line 6: " or "game.csv: ".
tl::unexpected<Error> fail_in_recording(const std::filesystem::path& file, const Error& error) {
    return error.message.starts_with("line ") ? fail(file.string() + ", " + error.message) : fail_in(file, error);
}

}  // namespace

bool is_recording_file(const std::filesystem::path& file) {
    return std::ranges::any_of(recording_extensions,
                               [&](std::string_view extension) { return has_extension(file, extension); });
}

Result<std::shared_ptr<const GameRecording>> read_recording(const std::filesystem::path& file,
                                                            const RecordingSpace& space, Progress* progress) {
    RecordingParser parser(space, false);
    Result<void> read;
    std::error_code error;
    if (const std::uintmax_t size = std::filesystem::file_size(file, error);
        error || size <= largest_read_whole || size > file_size_limit) {
        const Result<std::string> text = read_text(file);
        if (!text) return tl::unexpected(text.error());
        for (std::size_t at = 0; read && at < text->size(); at += piece_size)
            read = parser.add(std::string_view(*text).substr(at, piece_size));
    } else {
        std::ifstream stream(file, std::ios::binary);
        if (progress != nullptr) progress->total = size / piece_size + 1;
        while (read && stream) {
            if (progress != nullptr && progress->cancelled) return fail("reading was cancelled");
            if (progress != nullptr) ++progress->done;
            read = parser.add(next_piece(stream, piece_size));
        }
        if (read && !stream.eof()) return fail_in(file, {"cannot be read"});
    }
    return read.and_then([&] { return parser.finish(); })
        .and_then([&] { return parser.recording(); })
        .map_error([&](const Error& it) { return fail_in_recording(file, it).value(); });
}

Result<std::shared_ptr<const GameRecording>> RecordingTail::poll(Progress* progress) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file_, error)) return nullptr;
    std::ifstream stream(file_, std::ios::binary);
    if (!stream) return nullptr;
    stream.seekg(static_cast<std::streamoff>(offset_ - last_bytes_.size()));
    const bool is_another = next_piece(stream, last_bytes_.size()) != last_bytes_;
    if (is_another) {
        *this = RecordingTail(file_, space_);
        stream.clear();
        stream.seekg(0);
    }
    const std::size_t lines = parser_.lines();
    while (stream && !has_failed_ && (progress == nullptr || !progress->cancelled)) {
        const std::string piece = next_piece(stream, piece_size);
        offset_ += piece.size();
        last_bytes_ += piece.substr(piece.size() - std::min(piece.size(), bytes_compared));
        last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), bytes_compared));
        if (const Result<void> added = parser_.add(piece); !added) {
            has_failed_ = true;
            return fail_in_recording(file_, added.error());
        }
    }
    if (!is_another && parser_.lines() == lines) return nullptr;
    return parser_.recording();
}

}  // namespace navscope
