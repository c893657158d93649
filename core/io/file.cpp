#include "core/io/file.h"

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "core/io/text.h"

namespace navscope {
namespace {

constexpr std::uintmax_t file_size_limit = std::uintmax_t{2} << 30U;

std::error_code last_stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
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
    std::filesystem::path draft = file;
    draft += ".partial";
    errno = 0;
    std::ofstream stream(draft, std::ios::binary);
    stream << bytes;
    stream.close();

    std::error_code error = stream ? std::error_code() : last_stream_error();
    if (!error) std::filesystem::rename(draft, file, error);
    if (!error) return {};
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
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
