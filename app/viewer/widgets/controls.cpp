#include "app/viewer/widgets/controls.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "app/viewer/model/text_matching.h"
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

/// As faint as ImGui's own controls are while they are disabled.
ImU32 faded(Colour colour) {
    return ImGui::GetColorU32(to_floats(colour));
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
    // ImGui would also break a line after a point, which may be inside a number.
    const float width = ImGui::GetContentRegionAvail().x;
    text(in_lines(words,
                  [&](std::string_view line) {
                      return ImGui::CalcTextSize(line.data(), line.data() + line.size()).x <= width;
                  }),
         colour);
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
    // The last names of a path tell it from its siblings, but a sentence needs its beginning.
    for (std::size_t slash = 0;
         !words.ends_with('.') &&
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
    double moved = value;
    const bool edited =
        ImGui::SliderScalar(fmt::format("##{}", slider.label).c_str(), ImGuiDataType_Double, &moved, &slider.low,
                            &slider.high, slider.format, slider.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    const bool changed = commit(slider.label, edited, moved, value);

    // The knob keeps to the foot of the field, clear of the number.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double inset = scaled(5);
    const Vec2 from{corner.x + inset, corner.y + size.y - scaled(2)};
    const Vec2 to{corner.x + size.x - inset, from.y};
    const Vec2 knob = glm::round(glm::mix(from, to, filled_fraction(slider, value)));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    list.AddLine(to_imgui(from), to_imgui(to), packed(theme::hovered), scaled(2));
    list.AddLine(to_imgui(from), to_imgui(knob), packed(slider.dormant ? theme::faint : theme::accent), scaled(2));
    list.AddCircleFilled(to_imgui(knob + 0.5), scale_ * (lit ? 4.5F : 3.5F),
                         packed(slider.dormant ? theme::faint : theme::text));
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

bool Controls::toggle(const char* label, std::string_view tooltip, bool& value, float width) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const double side = scaled(14);
    const double indent = side + scaled(6);
    const Vec2 size{width > 0 ? width : indent + ImGui::CalcTextSize(label).x + scaled(6), ImGui::GetFrameHeight()};
    const bool clicked = ImGui::InvisibleButton(label, to_imgui(size));
    value ^= clicked;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool lit = ImGui::IsItemHovered();
    const Vec2 box = glm::round(corner + Vec2{0, (size.y - side) / 2});
    list.AddRectFilled(to_imgui(box), to_imgui(box + side), faded(value ? theme::accent : theme::well), scaled(3));
    if (value) {
        for (const Vec2 point : {Vec2{0.22, 0.52}, Vec2{0.42, 0.72}, Vec2{0.78, 0.28}})
            list.PathLineTo(to_imgui(box + point * side));
        list.PathStroke(faded(theme::bar), 0, 2 * scale_);
    } else {
        list.AddRect(to_imgui(box), to_imgui(box + side), faded(lit ? theme::muted : theme::faint), scaled(3));
    }
    list.AddText(to_imgui(corner + Vec2{indent, ImGui::GetStyle().FramePadding.y}),
                 faded(lit || value ? theme::text : theme::muted), label);
    describe(label, tooltip);
    return clicked;
}

bool Controls::on_or_off(const char* label, std::string_view tooltip, bool& value) {
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    const bool clicked = ImGui::InvisibleButton(label, to_imgui(size));
    value ^= clicked;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 track{scaled(30), scaled(16)};
    const Vec2 start = glm::round(corner + Vec2{0, (size.y - track.y) / 2});
    const auto radius = static_cast<float>(track.y / 2);
    list.AddRectFilled(to_imgui(start), to_imgui(start + track), faded(value ? theme::accent : theme::chosen), radius);
    list.AddCircleFilled(to_imgui(start + Vec2{value ? track.x - radius : radius, radius}), radius - 2 * scale_,
                         faded(theme::text));
    list.AddText(to_imgui(corner + Vec2{track.x + scaled(8), ImGui::GetStyle().FramePadding.y}),
                 faded(value || ImGui::IsItemHovered() ? theme::text : theme::muted), value ? "On" : "Off");
    describe(label, tooltip);
    return clicked;
}

bool Controls::icon_button(const char* label, Icon icon, std::string_view tooltip, bool lit, bool shows_label) {
    if (!fonts_.has_icons()) return quiet_button(label, tooltip, lit);
    const float side = ImGui::GetFrameHeight() + scaled(4);
    const float width = side + (shows_label ? ImGui::CalcTextSize(label).x + scaled(6) : 0);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    const bool clicked = button(fmt::format("##{}", label).c_str(), {}, lit, width);
    ImGui::PopStyleColor();
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImU32 colour = faded(lit || ImGui::IsItemHovered() ? theme::text : theme::muted);
    fonts_.draw(icon, {corner.x + side / 2, corner.y + ImGui::GetFrameHeight() / 2}, colour);
    if (shows_label)
        ImGui::GetWindowDrawList()->AddText({corner.x + side - scaled(1), corner.y + ImGui::GetStyle().FramePadding.y},
                                            colour, label);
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
    const Vec2 size{ImGui::CalcItemWidth() / static_cast<float>(names.size()), ImGui::GetFrameHeight()};
    if (std::ranges::any_of(names, [&](const char* name) { return ImGui::CalcTextSize(name).x + scaled(6) > size.x; }))
        return drop_down(label, tooltip, names, current);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size * Vec2{names.size(), 1}), faded(theme::well), rounding);
    std::optional<std::size_t> chosen;
    ImGui::PushID(label);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const char* name = names[index];
        if (index > 0) ImGui::SameLine(0, 0);
        if (ImGui::InvisibleButton(name, to_imgui(size)) && index != current) chosen = index;
        const Vec2 start = from_imgui(ImGui::GetItemRectMin());
        const double inset = scaled(2);
        if (index == current)
            list.AddRectFilled(to_imgui(start + inset), to_imgui(start + size - inset), faded(theme::chosen),
                               rounding - 1);
        list.AddText(to_imgui(glm::round(start + (size - from_imgui(ImGui::CalcTextSize(name))) / 2.0)),
                     faded(index == current || ImGui::IsItemHovered() ? theme::text : theme::muted), name);
        describe(fmt::format("{}/{}", label, name), tooltip);
    }
    ImGui::PopID();
    return chosen;
}

std::optional<std::size_t> Controls::drop_down(const char* label, const char* tooltip,
                                               std::span<const char* const> names, std::size_t current) {
    for (const char* name : names) fonts_.require(name);
    if (!ImGui::BeginCombo(fmt::format("##{}", label).c_str(), current < names.size() ? names[current] : "",
                           ImGuiComboFlags_HeightLarge)) {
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

}  // namespace navscope::viewer
