#include "app/viewer/panels/shell/welcome.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/viewer/model/document/document.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "core/io/samples.h"

namespace navscope::viewer {
namespace {

/// A button with the symptom over its cause.
bool draw_symptom(Controls& controls, const FaultSample& sample, float width) {
    const Vec2 padding{controls.scaled(12), controls.scaled(8)};
    const double line = ImGui::GetTextLineHeight() + controls.scaled(2);
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{width, 2 * (line + padding.y)};
    const std::string name = fmt::format("Symptom/{}", sample.name);
    const bool clicked = ImGui::InvisibleButton(name.c_str(), to_imgui(size));
    const bool lit = ImGui::IsItemHovered();
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    controls.describe(name, {});

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(lit ? theme::accent_fill : theme::field),
                       controls.scaled(6));
    const auto write = [&](std::string_view words, double down, Colour colour) {
        const std::string shown = controls.fitted(std::string(words), static_cast<float>(size.x - 2 * padding.x));
        list.AddText(to_imgui(corner + padding + Vec2{0, down}), packed(colour), shown.c_str());
    };
    push_font(controls.fonts().bold());
    write(sample.symptom, 0, theme::text);
    ImGui::PopFont();
    write(sample.cause, line, lit ? theme::text : theme::muted);
    return clicked;
}

void draw_symptoms(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const float gap = controls.scaled(8);
    const float room = ImGui::GetContentRegionAvail().x;
    const bool in_pairs = room > controls.scaled(560);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    bool is_second = false;
    for (const FaultSample& sample : fault_samples()) {
        // With an odd number of them, the first has a row to itself.
        const bool is_paired = in_pairs && (&sample != fault_samples().data() || fault_samples().size() % 2 == 0);
        if (std::exchange(is_second, is_paired && !is_second)) ImGui::SameLine();
        if (draw_symptom(controls, sample, is_paired ? std::floor((room - gap) / 2) : room))
            workspace.requests.open = sample.file();
    }
    ImGui::PopStyleVar();
}

}  // namespace

Commands fault_sample_commands(Workspace& workspace) {
    Commands commands;
    for (const FaultSample& sample : fault_samples()) {
        commands.push_back({std::string(sample.symptom), fmt::format("{}. Opens a sample that shows it.", sample.cause),
                            [&workspace, &sample] { workspace.requests.open = sample.file(); }});
    }
    return commands;
}

void Welcome::draw(Workspace& workspace) {
    constexpr const char* name = "Welcome";
    Controls& controls = workspace.controls;
    Requests& requests = workspace.requests;
    if (requests.dialogue == Requests::Dialogue::welcome) ImGui::OpenPopup(name);
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window * Vec2{0.5, 0.46}), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(controls.scaled(700), static_cast<float>(window.x)), 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, to_imgui(window * Vec2{1, 0.9}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {controls.scaled(24), controls.scaled(20)});
    const bool open = ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return;
    const std::filesystem::path& file = workspace.document.file();
    if (ImGui::IsWindowAppearing() || shown_over_.empty()) shown_over_ = file;

    controls.bold("What goes wrong in your game?", theme::accent);
    controls.paragraph(
        "Each of these opens a small level that has the fault, explains it, and fixes it with one click.",
        theme::muted);
    ImGui::Dummy({0, controls.scaled(4)});
    draw_symptoms(workspace);
    ImGui::Dummy({0, controls.scaled(8)});

    // The menus take no keys while this is up.
    const auto with_control = [](char letter) {
        return ImGui::GetIO().KeyCtrl && key_pressed(static_cast<Key>(letter));
    };
    if (controls.button("Open your level…", "Browses for a level, a project or a mesh. (Ctrl+O)", true) ||
        with_control('O'))
        requests.browse = {Browse::Purpose::open};
    ImGui::SameLine();
    const bool leaves = controls.button("Look around", "Closes this screen. The Help menu brings it back. (Esc)");
    requests.quit |= with_control('Q');
    ImGui::SameLine(0, controls.scaled(20));
    controls.toggle("Show at start", "Shows this screen when navscope starts without a file.",
                    workspace.preferences.welcome);
    if (leaves || requests.open || requests.browse || requests.quit || shown_over_ != file) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace navscope::viewer
