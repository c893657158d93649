#include "app/viewer/panels/shell/palette.h"

#include <algorithm>

#include <imgui_stdlib.h>

#include "app/viewer/model/text_matching.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr float palette_rows = 11;

struct PaletteEntry {
    const Command* command;
    /// The menu that holds it.
    std::string place;
    int rank;
};

void gather_entries(const Command& menu, std::string_view typed, std::vector<PaletteEntry>& entries) {
    for (const Command& command : menu.items) {
        if (!command.enabled) continue;
        gather_entries(command, typed, entries);
        if (!command.run) continue;
        if (const std::optional<int> rank = rank_of_match(typed, command.label, menu.label, command.tooltip)) {
            entries.push_back({&command, menu.label, *rank});
        }
    }
}

/// Returns whether it was clicked.
bool draw_palette_row(Controls& controls, const PaletteEntry& entry, bool chosen, float height) {
    const bool clicked = ImGui::Selectable("##row", chosen, 0, {0, height});
    controls.describe("Palette/" + entry.command->label, {});
    const Vec2 size = from_imgui(ImGui::GetItemRectSize());
    const Vec2 inset{controls.scaled(8), std::floor((height - ImGui::GetFontSize()) / 2)};
    const Vec2 corner = from_imgui(ImGui::GetItemRectMin()) + inset;
    const auto write = [&](double x, const std::string& words, Colour colour) {
        ImGui::GetWindowDrawList()->AddText(to_imgui(corner + Vec2{x, 0}), packed(colour), words.c_str());
    };
    const std::string label = controls.fitted(entry.command->label, static_cast<float>(size.x) * 0.6F);
    const std::string keys = words_for(entry.command->shortcut);
    write(0, label, theme::text);
    write(ImGui::CalcTextSize(label.c_str()).x + controls.scaled(10), entry.place,
          chosen ? theme::muted : theme::faint);
    write(size.x - 2 * inset.x - ImGui::CalcTextSize(keys.c_str()).x, keys, theme::muted);
    return clicked;
}

}  // namespace

void Palette::draw(Workspace& workspace, const Commands& menus) {
    constexpr const char* name = "Palette";
    Controls& controls = workspace.controls;
    if (workspace.requests.dialogue == Requests::Dialogue::palette) {
        *this = {};
        ImGui::OpenPopup(name);
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, controls.scaled(80)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(controls.scaled(560), window.x), 0});
    if (!ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) return;

    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, packed(theme::bar));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {controls.scaled(8), controls.scaled(7)});
    const bool retyped = ImGui::InputTextWithHint("##typed", "Type a command, a tool or a panel", &typed_);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    controls.fonts().require(typed_);
    controls.describe(name, {});

    std::vector<PaletteEntry> entries;
    for (const Command& menu : menus) gather_entries(menu, typed_, entries);
    std::ranges::stable_sort(entries, {}, &PaletteEntry::rank);
    const int count = static_cast<int>(entries.size());
    const int step = static_cast<int>(key_pressed(Key::down, true)) - static_cast<int>(key_pressed(Key::up, true));
    chosen_ = retyped || count == 0 ? 0 : (chosen_ + step + count) % count;
    bool runs = count > 0 && key_pressed(Key::enter) && !ImGui::IsWindowAppearing();

    const float height = controls.scaled(26);
    ImGui::BeginChild("rows", {0, height * std::clamp(static_cast<float>(count), 1.0F, palette_rows)});
    if (retyped || step != 0 || ImGui::IsWindowAppearing()) {
        const float top = static_cast<float>(chosen_) * height;
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (int index = 0; index < count; ++index) {
        ImGui::PushID(index);
        if (draw_palette_row(controls, entries[index], index == chosen_, height)) {
            chosen_ = index;
            runs = true;
        }
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    if (count == 0) controls.text("No command matches.", theme::muted);
    ImGui::EndChild();
    if (count > 0) {
        ImGui::Separator();
        controls.paragraph(entries[chosen_].command->tooltip, theme::muted);
    }

    if (runs) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (runs) entries[chosen_].command->run();
}

}  // namespace navscope::viewer
