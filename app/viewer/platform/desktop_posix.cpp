#ifndef _WIN32

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/viewer/platform/desktop.h"

namespace navscope::viewer {
namespace {

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return word + "'";
}

/// Without the last line break.
std::string output_of(const std::string& command) {
    std::string output;
    std::FILE* const pipe = ::popen(command.c_str(), "r");  // NOLINT(cert-env33-c): the user's words are quoted.
    if (pipe == nullptr) return output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) output += static_cast<char>(letter);
    ::pclose(pipe);
    if (output.ends_with('\n')) output.pop_back();
    return output;
}

/// KDE's or GNOME's program for dialogues. Empty outside a desktop, and when neither is installed.
std::string dialogue_program() {
    const char* const desktop = std::getenv("XDG_CURRENT_DESKTOP");
    if (desktop == nullptr || *desktop == 0) return {};
    return output_of(std::string_view(desktop).find("KDE") != std::string_view::npos
                         ? "command -v kdialog || command -v zenity"
                         : "command -v zenity || command -v kdialog");
}

}  // namespace

bool has_desktop_file_dialogue() {
    return !dialogue_program().empty();
}

std::filesystem::path ask_for_file(const FileQuestion& question) {
    const std::string program = dialogue_program();
    const std::string start = shell_word((question.folder / question.name).string());
    const std::string patterns = shell_word(fmt::format("*{}", fmt::join(question.extensions, " *")));
    const bool saves = !question.name.empty();
    const std::string flags = program.ends_with("kdialog")
                                  ? fmt::format("--get{}filename {} {}", saves ? "save" : "open", start, patterns)
                                  : fmt::format("--file-selection {} --filename={} --file-filter={}",
                                                saves ? "--save --confirm-overwrite" : "", start, patterns);
    return output_of(
        fmt::format("{} --title {} {} 2>/dev/null", shell_word(program), shell_word(question.title), flags));
}

void close_own_console() {}

void show_last_error(const std::string& /*message*/) {}

}  // namespace navscope::viewer

#endif
