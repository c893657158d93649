#include "app/cli/trajectory_file.h"

#include <cerrno>
#include <iterator>
#include <string>
#include <system_error>

#include <fmt/format.h>

#include "core/base/platform.h"

namespace navscope {

Result<void> TrajectoryFile::open(const std::filesystem::path& file) {
    file_ = file;
    if (std::error_code absent; std::filesystem::is_other(file, absent)) {
        device_.emplace(file, std::ios::binary);
    } else if (Result<void> opened = replacement_.open(file); !opened) {
        return opened;
    }
    return append("time,agent,x,y,z\n");
}

Result<void> TrajectoryFile::add(const Frame& frame) {
    const std::string time = fmt::format("{:.4f}", frame.seconds());
    fmt::memory_buffer rows;
    for (const FrameAgent& agent : frame.agents) {
        fmt::format_to(std::back_inserter(rows), "{},{},{:.4f},{:.4f},{:.4f}\n", time, agent.id, agent.position.x,
                       agent.position.y, agent.position.z);
    }
    return append({rows.data(), rows.size()});
}

Result<void> TrajectoryFile::append(std::string_view text) {
    if (!device_) return replacement_.append(text);
    errno = 0;
    if (*device_ << text << std::flush) return {};
    return fail_in(file_, {"cannot be written: " + last_stream_error().message()});
}

Result<void> TrajectoryFile::commit() {
    return device_ ? Result<void>() : replacement_.commit();
}

}  // namespace navscope
