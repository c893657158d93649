#include <cstdio>
#include <exception>
#include <new>
#include <vector>

#include "app/cli/command_line.h"

namespace navscope {
namespace {

/// The first is the default.
std::vector<Command> all_commands() {
    return {view_command(),  bake_command(), path_command(),    explain_command(),
            check_command(), diff_command(), simulate_command()};
}

/// Allocates nothing, so that it can report a lack of memory.
int refuse(const char* message) {
    static_cast<void>(std::fprintf(stderr, "navscope: %s\n", message));
    return 2;
}

}  // namespace
}  // namespace navscope

int main(int argc, char** argv) {
    try {
        const navscope::Result<navscope::Answer> answer =
            navscope::run_command_line({argv + 1, argv + argc}, navscope::all_commands());
        if (!answer) return navscope::refuse(answer.error().message.c_str());
        if (std::fflush(stdout) != 0) return navscope::refuse("standard output cannot be written");
        return *answer == navscope::Answer::yes ? 0 : 1;
    } catch (const std::bad_alloc&) {
        return navscope::refuse(
            "out of memory; raise --cell-size, bake a part of the level with --bounds, or check --scale");
    } catch (const std::exception& error) {
        return navscope::refuse(error.what());
    }
}
