#ifdef _WIN32

#include <array>

#include <windows.h>
// After windows.h.
#include <commdlg.h>

#include "app/viewer/platform/desktop.h"
#include "core/base/platform.h"

namespace navscope::viewer {
namespace {

std::wstring wide(const std::string& utf8) {
    return path_of(utf8).wstring();
}

}  // namespace

bool has_desktop_file_dialogue() {
    return true;
}

std::filesystem::path ask_for_file(const FileQuestion& question) {
    std::wstring patterns;
    for (const std::string& extension : question.extensions)
        patterns += (patterns.empty() ? L"*" : L";*") + wide(extension);
    const std::wstring filter = patterns + L'\0' + patterns + L'\0' + L"All files" + L'\0' + L"*" + L'\0';
    const std::wstring title = wide(question.title);
    const std::wstring folder = std::filesystem::path(question.folder).make_preferred();
    std::wstring name = wide(question.name);
    name.resize(32768);

    OPENFILENAMEW dialogue{};
    dialogue.lStructSize = sizeof dialogue;
    dialogue.hwndOwner = GetActiveWindow();
    dialogue.lpstrFilter = filter.c_str();
    dialogue.lpstrFile = name.data();
    dialogue.nMaxFile = static_cast<DWORD>(name.size());
    dialogue.lpstrInitialDir = folder.c_str();
    dialogue.lpstrTitle = title.c_str();
    dialogue.Flags = OFN_NOCHANGEDIR | OFN_HIDEREADONLY | OFN_PATHMUSTEXIST |
                     (question.name.empty() ? OFN_FILEMUSTEXIST : OFN_OVERWRITEPROMPT);
    const BOOL chose = question.name.empty() ? GetOpenFileNameW(&dialogue) : GetSaveFileNameW(&dialogue);
    return chose != 0 ? name.c_str() : L"";
}

void close_own_console() {
    std::array<DWORD, 2> processes{};
    if (GetConsoleProcessList(processes.data(), static_cast<DWORD>(processes.size())) == 1) FreeConsole();
}

void show_last_error(const std::string& message) {
    if (GetConsoleWindow() == nullptr) MessageBoxW(nullptr, wide(message).c_str(), L"navscope", MB_ICONERROR);
}

}  // namespace navscope::viewer

#endif
