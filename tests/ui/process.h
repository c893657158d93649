#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace navscope {

/// A child process that does not outlive this object, nor the test program.
class Process {
public:
    /// `environment` holds NAME=VALUE, on top of the test program's own.
    explicit Process(const std::vector<std::string>& words, const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Nothing while it runs; 128 and the signal's number if a signal ended it.
    [[nodiscard]] std::optional<int> exit_code();
    int wait();
    /// Ends it as a crash would, with no chance to tidy up.
    void kill_outright();

private:
    pid_t id_;
    std::optional<int> exit_code_;
};

/// Returns false only after long enough for the busiest machine.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

}  // namespace navscope
