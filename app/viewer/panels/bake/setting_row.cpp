#include "app/viewer/panels/bake/setting_row.h"

#include <optional>
#include <string>
#include <variant>

#include <fmt/core.h>
#include <imgui.h>

namespace navscope::viewer {

bool edit_setting(Controls& controls, const SettingInfo& info, AgentType& agent, BakeSettings& bake) {
    const std::string tooltip = info.tooltip();
    const float gap = controls.scaled(2);
    const float button_width = controls.scaled(48);
    const auto* optional = std::get_if<std::optional<double> BakeSettings::*>(&info.setting);
    controls.row(info.label, optional != nullptr ? button_width + gap : 0);
    if (const auto* member = std::get_if<bool BakeSettings::*>(&info.setting))
        return controls.choice(info.label, tooltip.c_str(), {"Off", "On"}, bake.**member);
    if (!info.slider) return false;

    const auto [low, high, decimals, logarithmic] = *info.slider;
    const std::string format = fmt::format("%.{}f{}", decimals, info.unit.suffix);
    double value = value_of(info.setting, agent, bake);
    const bool moved = controls.slider({info.label, format.c_str(), low, high, tooltip.c_str(), logarithmic}, value);
    if (moved) set_value(info.setting, value, agent, bake);
    if (optional == nullptr) return moved;

    std::optional<double>& given = bake.**optional;
    const std::string rule = fmt::format("Chooses the value automatically: {}.", info.automatic_help);
    ImGui::SameLine(0, gap);
    ImGui::PushID(info.key);
    const bool toggled = controls.button("Auto", rule, !given, button_width);
    ImGui::PopID();
    if (toggled) given = given ? std::nullopt : std::optional(value);
    return moved || toggled;
}

}  // namespace navscope::viewer
