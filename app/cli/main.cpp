#include <cstdio>
#include <exception>
#include <new>

#include "app/cli/command_line.h"

namespace {

/// Allocates nothing, so that it can report a lack of memory.
int refuse(const char* message) {
    static_cast<void>(std::fprintf(stderr, "navscope: %s\n", message));
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace navscope;
    try {
        const Result<Answer> answer =
            run_command_line({argv + 1, argv + argc}, {view_command(), bake_command(), path_command()});
        if (!answer) return refuse(answer.error().message.c_str());
        if (std::fflush(stdout) != 0) return refuse("standard output cannot be written");
        return *answer == Answer::yes ? 0 : 1;
    } catch (const std::bad_alloc&) {
        return refuse("out of memory; raise --cell-size, bake a part of the level with --bounds, or check --scale");
    } catch (const std::exception& error) {
        return refuse(error.what());
    }
}
