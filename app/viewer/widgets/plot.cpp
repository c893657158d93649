#include "app/viewer/widgets/plot.h"

#include <algorithm>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {

Plot::Plot(Controls& controls, const char* name, std::string_view tooltip, Vec2 size)
    : controls_(controls), area_{from_imgui(ImGui::GetCursorScreenPos()), glm::max(glm::floor(size), 8.0)} {
    ImGui::Dummy(to_imgui(area_.size));
    controls.describe(name, tooltip);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(area_.min), to_imgui(area_.max()), packed(theme::bar), controls.scaled(4));
    list.PushClipRect(to_imgui(area_.min), to_imgui(area_.max()), true);
}

Plot::~Plot() {
    ImGui::GetWindowDrawList()->PopClipRect();
}

ImVec2 Plot::at(Vec2 share) const {
    return to_imgui(area_.min + area_.size * Vec2{share.x, 1 - share.y});
}

void Plot::curve(std::span<const float> values, std::size_t slots, double top, Colour colour, float width) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto last = static_cast<double>(std::max({slots, values.size(), std::size_t{2}}) - 1);
    const auto point = [&](std::size_t index) {
        return at({1 - static_cast<double>(values.size() - 1 - index) / last, 0.02 + 0.96 * values[index] / top});
    };
    // Piece by piece, since ImGui draws a sharp bend as a long spike.
    for (std::size_t end = 1; end < values.size(); ++end)
        list.AddLine(point(end - 1), point(end), packed(colour), width * controls_.scale());
}

void Plot::write(Vec2 share, std::string_view words, Colour colour) const {
    controls_.fonts().require(words);
    const std::string text(words);
    const Vec2 margin{controls_.scaled(5), controls_.scaled(2)};
    const Vec2 room = area_.size - from_imgui(ImGui::CalcTextSize(text.c_str())) - 2.0 * margin;
    const Vec2 corner = glm::round(area_.min + margin + room * Vec2{share.x, 1 - share.y});
    ImGui::GetWindowDrawList()->AddText(to_imgui(corner), packed(colour), text.c_str());
}

void draw_key(Controls& controls, std::initializer_list<std::pair<std::string_view, Colour>> entries) {
    const float gap = controls.scaled(10);
    const float line = ImGui::GetContentRegionAvail().x;
    float room = 0;
    for (const auto& [words, colour] : entries) {
        const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
        if (gap + width <= room) {
            ImGui::SameLine(0, gap);
            room -= gap + width;
        } else {
            room = line - width;
        }
        controls.text(words, colour);
    }
}

}  // namespace navscope::viewer
