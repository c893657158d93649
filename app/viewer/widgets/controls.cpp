#include "app/viewer/widgets/controls.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "core/geometry/grid.h"

namespace navscope::viewer {
namespace {

constexpr double tooltip_delay = 0.5;
constexpr float label_width = 114;

double filled_fraction(const Slider& slider, double value) {
    const double clamped = std::clamp(value, slider.low, slider.high);
    return slider.logarithmic ? std::log(clamped / slider.low) / std::log(slider.high / slider.low)
                              : (clamped - slider.low) / (slider.high - slider.low);
}

/// With line breaks in place of spaces. ImGui would also break a line after a point, which may be inside a number.
std::string broken_at_spaces(std::string_view words, float width) {
    std::string lines(words);
    std::size_t line = 0;
    for (std::size_t space = lines.find_first_of(" \n"); space < lines.size();) {
        const std::size_t next = std::min(lines.find_first_of(" \n", space + 1), lines.size());
        if (lines[space] == '\n' || ImGui::CalcTextSize(&lines[line], &lines[next]).x > width) {
            lines[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return lines;
}

}  // namespace

void Controls::begin_frame(float scale) {
    if (scale != scale_) theme::apply(scale);
    scale_ = scale;
    drawn_.clear();
    seconds_to_tooltip_ = infinity;
}

void Controls::describe(std::string_view name, std::string_view tooltip) {
    if (!name.empty() && ImGui::IsItemVisible()) {
        drawn_[std::string(name)] = {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectSize())};
    }
    if (tooltip.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    const bool busy = ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive();
    if (from_imgui(ImGui::GetMousePos()) != mouse_) mouse_moved_at_ = ImGui::GetTime();
    // After a click, a tooltip would only cover what the click did.
    if (busy) mouse_moved_at_ = infinity;
    mouse_ = from_imgui(ImGui::GetMousePos());
    if (busy) return;
    if (const double left = mouse_moved_at_ + tooltip_delay - ImGui::GetTime(); left > 0) {
        seconds_to_tooltip_ = left;
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(10), scaled(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(scaled(320));
    text(tooltip);
    ImGui::PopTextWrapPos();
    describe("Tooltip", {});
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void Controls::text(std::string_view words, Colour colour) {
    fonts_.require(words);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void Controls::bold(std::string_view words, Colour colour) {
    push_font(fonts_.bold());
    text(words, colour);
    ImGui::PopFont();
}

void Controls::paragraph(std::string_view words, Colour colour) {
    fonts_.require(words);
    ImGui::PushTextWrapPos();
    text(broken_at_spaces(words, ImGui::GetContentRegionAvail().x), colour);
    ImGui::PopTextWrapPos();
}

void Controls::fact(std::string_view label, std::string_view value, std::string_view tooltip) {
    ImGui::BeginGroup();
    text(label, theme::muted);
    ImGui::SameLine(scaled(label_width));
    paragraph(value);
    ImGui::EndGroup();
    describe({}, tooltip);
}

void Controls::row(std::string_view label, float reserved) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(label, theme::muted);
    // An engine's name for a setting may need a line of its own.
    if (ImGui::GetItemRectSize().x < scaled(label_width)) {
        ImGui::SameLine();
    } else {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 2 * ImGui::GetStyle().ItemSpacing.y);
    }
    ImGui::SetCursorPosX(start + scaled(label_width));
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - reserved, scaled(30)));
}

std::string Controls::fitted(std::string words, float width) {
    fonts_.require(words);
    if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
    // The last names of a path tell it from its siblings.
    for (std::size_t slash = 0;
         (slash = words.find('/', words.starts_with("…/") ? sizeof "…/" : 1)) < words.size() - 1;) {
        words.replace(0, slash, "…");
        if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
    }
    const char* end = words.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - ImGui::CalcTextSize("…").x, 0.0F), 0,
                                    words.c_str(), nullptr, &end);
    words.resize(end - words.data());
    return words + "…";
}

bool Controls::commit(const char* label, bool edited, double shown, double& value) {
    const ImGuiID id = ImGui::GetID(label);
    if (edited) uncommitted_ = {id, shown};
    const bool typing = ImGui::IsItemActive() && ImGui::GetIO().WantTextInput;
    if (typing || !uncommitted_ || uncommitted_->first != id) return false;
    const double entered = std::exchange(uncommitted_, std::nullopt)->second;
    if (std::isfinite(entered)) value = entered;
    return std::isfinite(entered);
}

bool Controls::number(const char* label, const char* tooltip, double& value) {
    double typed = value;
    const bool edited = ImGui::InputDouble(fmt::format("##{}", label).c_str(), &typed, 0, 0, "%g");
    describe(label, tooltip);
    return commit(label, edited, typed, value);
}

bool Controls::slider(const Slider& slider, double& value) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    // The bar goes under the slider's text, but is known only after the slider has moved.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImDrawListSplitter layers;
    layers.Split(&list, 2);
    layers.SetCurrentChannel(&list, 1);
    for (const ImGuiCol use : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
        ImGui::PushStyleColor(use, 0U);
    }
    double moved = value;
    const bool edited =
        ImGui::SliderScalar(fmt::format("##{}", slider.label).c_str(), ImGuiDataType_Double, &moved, &slider.low,
                            &slider.high, slider.format, slider.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    const bool changed = commit(slider.label, edited, moved, value);
    ImGui::PopStyleColor(3);

    layers.SetCurrentChannel(&list, 0);
    const float rounding = ImGui::GetStyle().FrameRounding;
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(lit ? theme::hovered : theme::field),
                       rounding);
    list.PushClipRect(to_imgui(corner), to_imgui(corner + size * Vec2{filled_fraction(slider, value), 1}), true);
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                       packed(slider.dormant ? theme::hovered : theme::accent_fill), rounding);
    list.PopClipRect();
    layers.Merge(&list);
    describe(slider.label, fmt::format("{}\n\nCtrl-click to type a value.", slider.tooltip));
    return changed;
}

bool Controls::drag_coordinates(const char* label, std::string_view tooltip, std::span<double> values) {
    std::vector<double> moved(values.begin(), values.end());
    const bool far_out = std::ranges::any_of(values, [](double value) { return std::abs(value) >= 1000; });
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {scaled(2), 0});
    const bool changed =
        ImGui::DragScalarN(fmt::format("##{}", label).c_str(), ImGuiDataType_Double, moved.data(),
                           static_cast<int>(moved.size()), 0.05F, nullptr, nullptr, far_out ? "%.1f" : "%.2f") &&
        std::ranges::all_of(moved, [](double value) { return std::isfinite(value); });
    ImGui::PopStyleVar();
    for (std::size_t index = 0; changed && index < values.size(); ++index) {
        values[index] = std::clamp(moved[index], -world_limit, world_limit);
    }
    describe(label, fmt::format("{} in metres. Drag a number, or click it to type.", tooltip));
    return changed;
}

bool Controls::point(const char* label, const char* tooltip, Vec3& value) {
    return drag_coordinates(label, fmt::format("{}\n\nX, Y and Z", tooltip), {&value.x, 3});
}

bool Controls::plan_point(const char* label, const char* tooltip, Vec2& value) {
    return drag_coordinates(label, fmt::format("{}\n\nX and Z", tooltip), {&value.x, 2});
}

bool Controls::text_field(std::string_view name, std::string_view tooltip, std::string& value) {
    const bool changed = ImGui::InputText("##text", &value, ImGuiInputTextFlags_AutoSelectAll);
    fonts_.require(value);
    describe(name, tooltip);
    return changed;
}

bool Controls::button(const char* label, std::string_view tooltip, bool lit, float width) {
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Button, packed(theme::accent_fill));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(theme::accent_fill));
    }
    const bool clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(lit ? 2 : 0);
    describe(label, tooltip);
    return clicked;
}

bool Controls::quiet_button(const char* label, std::string_view tooltip, bool lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(lit ? theme::text : theme::muted));
    const bool clicked = button(label, tooltip, lit);
    ImGui::PopStyleColor(2);
    return clicked;
}

bool Controls::menu_item(const char* label, const char* shortcut, const char* tooltip, bool ticked, bool enabled) {
    fonts_.require(label);
    const bool chosen = ImGui::MenuItem(label, shortcut, ticked, enabled);
    describe(fmt::format("Menu/{}", label), tooltip);
    return chosen;
}

std::optional<std::size_t> Controls::choose(const char* label, const char* tooltip, std::span<const char* const> names,
                                            std::size_t current) {
    const float gap = scaled(2);
    const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(names.size()) - gap;
    if (std::ranges::any_of(names, [&](const char* name) { return ImGui::CalcTextSize(name).x + 2 * gap > width; })) {
        return drop_down(label, tooltip, names, current);
    }
    std::optional<std::size_t> chosen;
    ImGui::PushID(label);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t index = 0; index < names.size(); ++index) {
        const char* name = names[index];
        if (index > 0) ImGui::SameLine(0, gap);
        if (button(name, tooltip, index == current, width) && index != current) chosen = index;
        describe(fmt::format("{}/{}", label, name), {});
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return chosen;
}

std::optional<std::size_t> Controls::drop_down(const char* label, const char* tooltip,
                                               std::span<const char* const> names, std::size_t current) {
    for (const char* name : names) fonts_.require(name);
    if (!ImGui::BeginCombo(fmt::format("##{}", label).c_str(), names[current], ImGuiComboFlags_HeightLarge)) {
        describe(label, tooltip);
        return std::nullopt;
    }
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < names.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable(names[index], index == current) && index != current) chosen = index;
        describe(fmt::format("{}/{}", label, names[index]), {});
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

std::string with_commas(std::size_t count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string coordinates(const Vec3& point) {
    // Adding zero turns -0.00 into 0.00.
    const Vec3 rounded = glm::round(point * 100.0) / 100.0 + 0.0;
    return fmt::format("{:.2f}, {:.2f}, {:.2f}", rounded.x, rounded.y, rounded.z);
}

}  // namespace navscope::viewer
