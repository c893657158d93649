#include "app/viewer/panels/bake/setting_row.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <imgui.h>

#include "core/diagnose/cause.h"

namespace navscope::viewer {

namespace {

bool edit_choice(Controls& controls, const SettingInfo& info, const std::string& tooltip, AgentType& agent,
                 BakeSettings& bake) {
    if (info.choices.empty()) {
        bool is_on = value_of(info.setting, agent, bake) != 0;
        const bool changed = controls.on_or_off(info.label, tooltip, is_on);
        set_value(info.setting, is_on ? 1 : 0, agent, bake);
        return changed;
    }
    std::vector<std::string> labels(info.choices.begin(), info.choices.end());
    std::vector<const char*> names;
    for (std::string& label : labels) {
        label = capitalised(label);
        names.push_back(label.c_str());
    }
    auto chosen = static_cast<std::size_t>(value_of(info.setting, agent, bake));
    const bool changed = controls.choice(info.label, tooltip.c_str(), names, chosen);
    if (changed) set_value(info.setting, static_cast<double>(chosen), agent, bake);
    return changed;
}

}  // namespace

bool edit_setting(Controls& controls, const SettingInfo& info, AgentType& agent, BakeSettings& bake) {
    std::string tooltip = info.tooltip();
    if (const std::string typed = as_typed_in_engine(info.setting, agent, bake); !typed.empty())
        tooltip += fmt::format("\n\nThis value in {}'s units: {}", label_of(bake.engine), typed);
    const float gap = controls.scaled(6);
    const float button_width = controls.scaled(52);
    const bool is_optional = !std::holds_alternative<std::monostate>(info.automatic);
    const std::string_view name = info.engines.in(bake.engine);
    controls.row(name.empty() ? info.label : name, is_optional ? button_width + gap : 0);
    if (!info.slider) return edit_choice(controls, info, tooltip, agent, bake);

    const auto [low, high, decimals, logarithmic] = *info.slider;
    const std::string format = fmt::format("%.{}f{}", decimals, info.unit.suffix);
    double value = value_of(info.setting, agent, bake);
    const bool moved = controls.slider({info.label, format.c_str(), low, high, tooltip.c_str(), logarithmic}, value);
    if (moved) set_value(info.setting, value, agent, bake);
    if (!is_optional) return moved;

    const bool given = is_given(info.setting, agent, bake);
    const std::string rule = bake.engine == Engine::none
                                 ? fmt::format("Chooses the value automatically: {}.", info.automatic_help)
                                 : fmt::format("Uses {}'s default.", label_of(bake.engine));
    ImGui::SameLine(0, gap);
    ImGui::PushID(info.key);
    bool is_automatic = !given;
    const bool toggled = controls.toggle("Auto", {}, is_automatic, button_width);
    controls.describe(fmt::format("Auto/{}", info.label), rule);
    ImGui::PopID();
    if (toggled && given) reset_value(info.setting, agent, bake);
    if (toggled && !given) set_value(info.setting, value, agent, bake);
    return moved || toggled;
}

}  // namespace navscope::viewer
