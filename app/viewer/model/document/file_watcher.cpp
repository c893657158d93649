#include "app/viewer/model/document/file_watcher.h"

#include <chrono>
#include <system_error>
#include <utility>

namespace navscope::viewer {
namespace {

/// Between looks, and so also the time for which a file must stay the same.
constexpr std::chrono::milliseconds time_between_looks{300};

}  // namespace

FileStamp FileStamp::of(const std::filesystem::path& file) {
    std::error_code ignored;
    return {file, std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
}

FileWatcher::FileWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FileWatcher::watch(std::vector<FileStamp> stamps) {
    const std::scoped_lock lock(mutex_);
    known_ = std::move(stamps);
    changed_ = false;
}

bool FileWatcher::take_change() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(changed_, false);
}

void FileWatcher::run(const std::stop_token& stop) {
    std::vector<FileStamp> last_seen;
    std::unique_lock lock(mutex_);
    while (!sleeper_.wait_for(lock, stop, time_between_looks, [&] { return stop.stop_requested(); })) {
        const std::vector<FileStamp> known = known_;
        lock.unlock();
        std::vector<FileStamp> seen = known;
        for (FileStamp& stamp : seen) stamp = FileStamp::of(stamp.file);
        lock.lock();
        if (known == known_ && seen != known && seen == last_seen) {
            known_ = seen;
            changed_ = true;
            wake_();
        }
        last_seen = std::move(seen);
    }
}

}  // namespace navscope::viewer
