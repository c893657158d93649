#include "core/io/file.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "core/io/text.h"

namespace navscope {
namespace {

constexpr std::uintmax_t file_size_limit = std::uintmax_t{2} << 30U;

std::error_code last_stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Returns once the bytes would outlast a power cut.
std::error_code write_to_disk(const std::filesystem::path& file, std::string_view bytes) {
    errno = 0;
    std::FILE* stream = std::fopen(file.c_str(), "wb");
    if (stream == nullptr) return last_stream_error();
    const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1) &&
                         std::fflush(stream) == 0 && ::fsync(::fileno(stream)) == 0;
    const std::error_code error = written ? std::error_code() : last_stream_error();
    return std::fclose(stream) == 0 || error ? error : last_stream_error();
}

}  // namespace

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
    return bytes;
}

Result<void> write_bytes(const std::filesystem::path& file, std::string_view bytes) {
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
    const fs::path target = fs::exists(old) ? fs::canonical(file, ignored) : file;
    fs::path draft = target;
    draft += fmt::format(".{}.partial", ::getpid());

    std::error_code error = write_to_disk(draft, bytes);
    if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!error) fs::rename(draft, target, error);
    if (!error) return {};
    fs::remove(draft, ignored);
    return fail_in(file, {"cannot be written: " + error.message()});
}

bool has_ending(const std::filesystem::path& file, std::string_view ending) {
    return lower_case(file.filename().string()).ends_with(ending);
}

tl::unexpected<Error> fail_in(const std::filesystem::path& file, const Error& error) {
    return fail(fmt::format("{}: {}", file.string(), error.message));
}

tl::unexpected<Error> fail_in(const std::filesystem::path& file, std::size_t line, const Error& error) {
    return fail(fmt::format("{}, line {}: {}", file.string(), line, error.message));
}

}  // namespace navscope
