#include "app/viewer/panels/shell/file_browser.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/text_matching.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/shell/export_choices.h"
#include "app/viewer/platform/desktop.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "core/base/platform.h"
#include "core/io/export/export_file.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"
#include "core/io/recording/recording_file.h"
#include "core/io/recording/run_file.h"

namespace navscope::viewer {
namespace {

constexpr const char* dialogue_name = "File browser";

/// By purpose.
constexpr std::array dialogue_headings{
    "Open a level",    "Save the project as",    "Find the level's file",       "Choose the game's mesh", "Export as",
    "Save the run as", "Save the screenshot as", "Save the list of changes as", "Open a recording"};
constexpr std::array dialogue_verbs{"Open", "Save", "Use", "Use", "Export", "Save", "Save", "Save", "Open"};

std::optional<std::filesystem::path>& request_to_write(Requests& requests, Browse::Purpose purpose) {
    if (purpose == Browse::Purpose::export_mesh) return requests.export_mesh;
    if (purpose == Browse::Purpose::save_screenshot) return requests.screenshot;
    if (purpose == Browse::Purpose::save_changes) return requests.save_changes;
    return purpose == Browse::Purpose::save_run ? requests.crowd.save : requests.save;
}

}  // namespace

void FileBrowser::show(const Document& document, const Browse& browse) {
    browse_ = browse;
    shown_at_ = ImGui::GetTime();
    to_replace_.clear();
    std::error_code error;
    const std::filesystem::path folder = document.file().parent_path();
    enter(std::filesystem::is_directory(folder, error) ? folder : ".");
    const bool has_two_extensions = document.is_project_file() || has_extension(document.file(), run_extension);
    const std::string stem = (has_two_extensions ? document.file().stem() : document.file()).stem().string();
    if (browse.purpose == Browse::Purpose::save_as)
        typed_ = stem + (document.fault_sample() != nullptr ? "_fixed" : "") + std::string(project_extension);
    if (browse.purpose == Browse::Purpose::save_run) typed_ = stem + std::string(run_extension);
    if (browse.purpose == Browse::Purpose::save_screenshot) typed_ = (stem.empty() ? "navscope" : stem) + ".png";
    if (browse.purpose == Browse::Purpose::save_changes) typed_ = stem + "_changes.txt";
    if (browse.purpose == Browse::Purpose::export_mesh) {
        // An OBJ must not take the name of the level that it was baked from.
        const bool is_shared = browse.extension == ".obj" || has_extension(document.file(), browse.extension);
        const char* mesh_suffix = is_shared || browse.extension == ".tscn" ? "_navmesh" : "";
        typed_ = fmt::format("{}{}{}", stem, browse.extension == ".prefab" ? "_markup" : mesh_suffix, browse.extension);
    }
}

std::vector<std::string_view> FileBrowser::extensions() const {
    if (browse_.purpose == Browse::Purpose::save_as) return {project_extension};
    if (browse_.purpose == Browse::Purpose::open_recording)
        return {recording_extensions.begin(), recording_extensions.end()};
    if (browse_.purpose == Browse::Purpose::save_run) return {run_extension};
    if (browse_.purpose == Browse::Purpose::save_screenshot) return {".png"};
    if (browse_.purpose == Browse::Purpose::save_changes) return {".txt"};
    if (browse_.purpose == Browse::Purpose::export_mesh) return {browse_.extension};
    std::vector<std::string_view> wanted(openable_extensions().begin(), openable_extensions().end());
    if (browse_.purpose != Browse::Purpose::open) {
        std::erase_if(wanted, [](std::string_view extension) {
            return extension == project_extension || extension == run_extension || extension == ".gset";
        });
    }
    return wanted;
}

void FileBrowser::enter(const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path canonical = std::filesystem::canonical(folder, error);
    folder_ = error ? folder : canonical;
    entries_.clear();
    typed_.clear();
    const auto listed = [wanted = extensions()](const std::string& name) {
        return std::ranges::any_of(wanted, [&](std::string_view extension) { return has_extension(name, extension); });
    };
    for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;  // An entry that cannot be examined is left out.
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.')) continue;
        if (entry->is_directory(ignored)) {
            entries_.push_back({name, true});
        } else if (listed(name) && entry->is_regular_file(ignored)) {
            entries_.push_back({name, false, entry->file_size(ignored)});
        }
    }
    problem_ = error ? fmt::format("This folder cannot be read: {}.", error.message()) : "";
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : sorts_before(a.name, b.name);
    });
}

bool FileBrowser::choose(Workspace& workspace, const std::filesystem::path& path) {
    if (std::error_code error; std::filesystem::is_directory(path, error)) {
        enter(path);
        return false;
    }
    if (browse_.purpose == Browse::Purpose::open) {
        workspace.requests.open = path;
    } else if (browse_.purpose == Browse::Purpose::open_recording) {
        workspace.requests.recordings = {{path}};
    } else if (browse_.purpose == Browse::Purpose::replace_scene) {
        request_edit(workspace, "Level's file", [path, scene = browse_.scene](Project& project) {
            if (scene < project.scenes.size()) project.scenes[scene].file = path;
        });
    } else if (browse_.purpose == Browse::Purpose::set_game_mesh) {
        request_edit(workspace, "Game's mesh", [path](Project& project) { project.navmesh = path; });
    } else {
        const bool exports = browse_.purpose == Browse::Purpose::export_mesh;
        std::filesystem::path file = path;
        if (exports ? export_format_of(file) == nullptr : !has_extension(file, extensions().front()))
            file += extensions().front();
        std::error_code ignored;
        const bool anothers = std::filesystem::exists(file, ignored) &&
                              !std::filesystem::equivalent(file, workspace.document.file(), ignored);
        if (anothers && std::exchange(to_replace_, file) != file) return false;
        request_to_write(workspace.requests, browse_.purpose) = file;
        if (exports) {
            workspace.requests.export_choices = export_choices_;
            workspace.requests.agent_type = export_choices_.agent_type;
        }
    }
    return true;
}

std::string FileBrowser::draw_entries(Controls& controls) {
    if (!problem_.empty()) {
        controls.paragraph(problem_, theme::error);
    } else if (entries_.empty()) {
        controls.paragraph("There are no folders here, and no files of this kind.", theme::muted);
    }
    std::string chosen;
    const float size_column = ImGui::GetContentRegionAvail().x - controls.scaled(64);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            ImGui::PushID(index);
            if (ImGui::Selectable("##entry", entry.name == typed_, ImGuiSelectableFlags_AllowDoubleClick)) {
                typed_ = entry.name;
                if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) chosen = entry.name;
            }
            controls.describe("File/" + entry.name, "Double-click to choose it.");
            ImGui::SameLine(controls.scaled(12));
            controls.text(
                controls.fitted(entry.is_folder ? entry.name + "/" : entry.name, size_column - controls.scaled(20)),
                entry.is_folder ? theme::accent : theme::text);
            ImGui::SameLine(size_column);
            controls.text(entry.is_folder ? "folder" : in_bytes(entry.bytes), theme::muted);
            ImGui::PopID();
        }
    }
    return chosen;
}

bool FileBrowser::ask_desktop(Workspace& workspace) {
    const std::vector<std::string_view> wanted = extensions();
    const std::filesystem::path file = ask_for_file({dialogue_headings[static_cast<std::size_t>(browse_.purpose)],
                                                     folder_,
                                                     typed_,
                                                     {wanted.begin(), wanted.end()}});
    workspace.requests.another_frame = true;
    if (file.empty()) return true;
    enter(file.parent_path());
    typed_ = file.filename().string();
    to_replace_ = file;
    return choose(workspace, file);
}

void FileBrowser::draw(Workspace& workspace) {
    Controls& controls = workspace.controls;
    if (const std::optional<Browse> browse = std::exchange(workspace.requests.browse, {})) {
        show(workspace.document, *browse);
        export_choices_.agent_type = workspace.view.agent_type;
        // An export has choices that the desktop's dialogue has no room for.
        if (browse_.purpose == Browse::Purpose::export_mesh || !has_desktop_file_dialogue() || !ask_desktop(workspace))
            ImGui::OpenPopup(dialogue_name);
    }
    // ImGui fades the rest of the window, and would stop half way if it slept.
    workspace.requests.another_frame |= ImGui::GetTime() < shown_at_ + 0.2;
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(to_imgui(glm::min(Vec2{controls.scaled(640), controls.scaled(460)}, window * 0.94)));
    showing_ = ImGui::BeginPopupModal(dialogue_name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    if (!showing_) return;

    const auto purpose = static_cast<std::size_t>(browse_.purpose);
    controls.bold(dialogue_headings[purpose]);
    ImGui::SameLine();
    if (to_replace_.empty()) {
        controls.text(
            controls.fitted(fmt::format("{}", fmt::join(extensions(), "  ")), ImGui::GetContentRegionAvail().x),
            theme::muted);
    } else {
        controls.text(to_replace_.filename().string() + " exists. " + dialogue_verbs[purpose] + " again to replace it.",
                      theme::warning);
        controls.describe("File exists", {});
    }
    ImGui::Spacing();
    if (controls.button("Up", "Goes to the folder that holds this one.")) enter(folder_.parent_path());
    ImGui::SameLine();
    controls.text(controls.fitted(folder_.string(), ImGui::GetContentRegionAvail().x));

    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme::panel));
    const bool exports = browse_.purpose == Browse::Purpose::export_mesh;
    const float rows_below = exports ? 1 + export_choice_rows : 1;
    ImGui::BeginChild(folder_.string().c_str(),
                      {0, -rows_below * ImGui::GetFrameHeightWithSpacing() - controls.scaled(4)}, true);
    ImGui::PopStyleColor();
    std::string chosen = draw_entries(controls);
    ImGui::EndChild();
    if (exports) draw_export_choices(workspace, browse_.extension, export_choices_);

    ImGui::Spacing();
    const float button_width = controls.scaled(76);
    ImGui::SetNextItemWidth(-2 * (button_width + ImGui::GetStyle().ItemSpacing.x));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    controls.fonts().require(typed_);
    ImGui::InputTextWithHint("##name", "A name in this folder, or any path", &typed_,
                             ImGuiInputTextFlags_AutoSelectAll);
    controls.describe("File name", "Enter takes the file or goes to the folder.");
    ImGui::SameLine();
    if (controls.button("Cancel##browser", "Leaves everything as it is. (Esc)", false, button_width) ||
        key_pressed(Key::escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    if (controls.button(dialogue_verbs[purpose], "Takes the chosen file, or goes to the chosen folder. (Enter)",
                        !typed_.empty(), button_width) ||
        (key_pressed(Key::enter) && !ImGui::IsWindowAppearing())) {
        chosen = typed_;
    }
    if (!chosen.empty() && choose(workspace, folder_ / path_of(chosen))) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
