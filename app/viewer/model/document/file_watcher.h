#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace navscope::viewer {

/// Enough about a file to tell that it has been written again. All that is known of a missing one is its name.
struct FileStamp {
    std::filesystem::path file;
    std::filesystem::file_time_type written;
    std::uintmax_t bytes = 0;

    [[nodiscard]] static FileStamp of(const std::filesystem::path& file);
    bool operator==(const FileStamp&) const = default;
};

/// Notices when files have changed and then been left alone for a moment. It looks at them a few times a second on a
/// thread of its own, which works on network shares and with programs that save by renaming.
class FileWatcher {
public:
    /// `wake` is called on that thread when there is a change to take.
    explicit FileWatcher(std::function<void()> wake);

    /// In place of what was watched before. The stamps should be from before the files were read.
    void watch(std::vector<FileStamp> stamps);
    [[nodiscard]] bool take_change();

private:
    void run(const std::stop_token& stop);

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable_any sleeper_;
    std::vector<FileStamp> known_;
    bool changed_ = false;
    /// Last, so that it is joined before the rest goes.
    std::jthread thread_;
};

}  // namespace navscope::viewer
