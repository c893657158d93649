// What the window asks of the desktop. desktop_windows.cpp and desktop_posix.cpp implement it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navscope::viewer {

struct FileQuestion {
    std::string title;
    std::filesystem::path folder;
    /// To save under. Empty to open a file.
    std::string name;
    /// Such as ".obj".
    std::vector<std::string> extensions;
};

[[nodiscard]] bool has_desktop_file_dialogue();

/// Shows that dialogue until the user answers. It asks before a file is replaced. Empty when it is cancelled.
[[nodiscard]] std::filesystem::path ask_for_file(const FileQuestion& question);

/// Closes the console that Windows opens for a program that was not started from a terminal.
void close_own_console();

/// For a failure that ends the program. It is shown in a box when there is no terminal to print it in.
void show_last_error(const std::string& message);

}  // namespace navscope::viewer
