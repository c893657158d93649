#include "core/io/file.h"

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "core/base/platform.h"
#include "core/io/limits.h"
#include "core/io/text/text.h"

namespace navscope {

Result<std::string> read_bytes(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) return fail_in(file, {"there is no such file"});
    if (std::filesystem::is_directory(status)) return fail_in(file, {"this is a folder; name a file in it"});
    if (!error && !std::filesystem::is_regular_file(status)) return fail_in(file, {"this is not an ordinary file"});

    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return fail_in(file, {"cannot be read: " + error.message()});
    if (size > file_size_limit) {
        return fail_in(file, {fmt::format("is {} MiB, over the limit of {} MiB; export only the collision geometry",
                                          size >> 20U, file_size_limit >> 20U)});
    }
    errno = 0;
    std::ifstream stream(file, std::ios::binary);
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return fail_in(file, {"cannot be read: " + last_stream_error().message()});
    }
    if (bytes.starts_with("version https://git-lfs"))
        return fail_in(file, {"this is only Git LFS's pointer to the file; fetch the file with: git lfs pull"});
    return bytes;
}

FileReplacement::~FileReplacement() {
    stream_.close();
    std::error_code ignored;
    if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

Result<void> FileReplacement::open(const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status old = fs::status(file, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return fail_in(file, {"cannot be written: this is not an ordinary file"});
    }
    // A rename would replace it all the same, and version control uses the mark for files that are not checked out.
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return fail_in(file, {"cannot be written: the file is read-only"});
    }
    file_ = file;
    draft_ = target_ = fs::exists(old) ? fs::canonical(file, ignored) : file;
    draft_ += fmt::format(".{}.partial", process_number());
    errno = 0;
    stream_.open(draft_, std::ios::binary);
    return outcome();
}

Result<void> FileReplacement::append(std::string_view bytes) {
    errno = 0;
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return outcome();
}

Result<void> FileReplacement::commit() {
    namespace fs = std::filesystem;
    errno = 0;
    stream_.close();
    std::error_code error = stream_ ? flush_to_disk(draft_) : last_stream_error();
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target_, ignored); !error && fs::exists(old))
        fs::permissions(draft_, old.permissions(), ignored);
    if (!error) error = replace_file(draft_, target_);
    if (error == std::errc::device_or_resource_busy)
        return fail_in(file_, {"cannot be written: another program has it open; close it there, and try again"});
    if (!error) draft_.clear();
    return outcome(error);
}

Result<void> FileReplacement::outcome(std::error_code error) const {
    if (!error && stream_) return {};
    return fail_in(file_, {"cannot be written: " + (error ? error : last_stream_error()).message()});
}

Result<void> write_bytes(const std::filesystem::path& file, std::string_view bytes) {
    FileReplacement output;
    return output.open(file).and_then([&] { return output.append(bytes); }).and_then([&] { return output.commit(); });
}

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
    return lower_case(file.filename().string()).ends_with(extension);
}

tl::unexpected<Error> fail_in(const std::filesystem::path& file, const Error& error) {
    return fail(fmt::format("{}: {}", file.string(), error.message));
}

tl::unexpected<Error> fail_in(const std::filesystem::path& file, std::size_t line, const Error& error) {
    return fail(fmt::format("{}, line {}: {}", file.string(), line, error.message));
}

}  // namespace navscope
