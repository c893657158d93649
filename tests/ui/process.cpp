#include "tests/ui/process.h"

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace navscope {

Process::Process(const std::vector<std::string>& words, const std::vector<std::string>& environment) {
    std::vector<std::string> command{"env", "-u", "WAYLAND_DISPLAY"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.insert(command.end(), words.begin(), words.end());
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + words.front());
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(arguments.front(), arguments.data());
    _exit(127);
}

Process::~Process() {
    if (exit_code()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<int> Process::exit_code() {
    if (int status = 0; !exit_code_ && waitpid(id_, &status, WNOHANG) == id_) {
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return exit_code_;
}

int Process::wait() {
    if (!eventually([&] { return exit_code().has_value(); })) throw std::runtime_error("a process did not end");
    return *exit_code_;
}

void Process::kill_outright() {
    kill(id_, SIGKILL);
    wait();
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace navscope
