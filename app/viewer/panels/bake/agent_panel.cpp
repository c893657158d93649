#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/edits.h"
#include "core/project/presets.h"

namespace navscope::viewer {
namespace {

struct AgentSetting {
    double AgentType::* value;
    Slider slider;
};

constexpr std::array<AgentSetting, 6> agent_settings{{
    {&AgentType::radius,
     {"Radius", "%.2f m", 0, 2,
      "How far the agent's centre stays from walls and drops, in metres. Raise it and narrow doors close; lower it "
      "and the mesh reaches closer to the walls."}},
    {&AgentType::height,
     {"Height", "%.2f m", 0.2, 5,
      "The headroom that the agent needs, in metres. Raise it and the mesh leaves low passages; lower it and the "
      "agent fits under more."}},
    {&AgentType::max_slope_degrees,
     {"Max slope", "%.0f°", 0, 85,
      "The steepest ground that the agent walks on, in degrees. Raise it to take in steeper ramps and hills; lower "
      "it to keep to flat ground."}},
    {&AgentType::step_height,
     {"Step height", "%.2f m", 0, 1.5,
      "The tallest ledge that the agent steps up or down, in metres. Raise it to join kerbs and stairs to the floor; "
      "lower it and they become walls."}},
    {&AgentType::drop_height,
     {"Drop height", "%.1f m", 0, 10,
      "The tallest ledge that the agent drops from, in metres. Raise it for one-way links down from higher ledges; at "
      "0 there are none."}},
    {&AgentType::jump_distance,
     {"Jump", "%.1f m", 0, 10,
      "The widest gap that the agent jumps, in metres. Raise it for links across wider gaps; at 0 there are none."}},
}};

void add_agent_type(Workspace& workspace, NamedAgentType type) {
    const std::vector<NamedAgentType>& types = workspace.live.project().agent_types;
    std::vector<std::string> taken(types.size());
    std::ranges::transform(types, taken.begin(), &NamedAgentType::name);
    if (std::ranges::count(taken, type.name) > 0) type.name = numbered_name(type.name, taken);
    workspace.requests.agent_type = types.size();
    request_edit(workspace, "Add agent type", [type](Project& project) { project.agent_types.push_back(type); });
}

void agent_type_menu(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::vector<NamedAgentType>& types = workspace.live.project().agent_types;
    const std::size_t index = workspace.live.agent_type();
    const auto for_each_preset = [&](const char* verb, const auto& use) {
        for (const AgentPreset& preset : agent_presets) {
            const AgentType& agent = preset.agent;
            const std::string sizes = fmt::format("Radius {} m, height {} m, slope {}°, step {} m.", agent.radius,
                                                  agent.height, agent.max_slope_degrees, agent.step_height);
            if (controls.menu_item(fmt::format("{} {}'s default", verb, preset.name).c_str(), nullptr, sizes.c_str()))
                use(preset);
        }
    };
    if (controls.menu_item("Add a copy", nullptr, "Adds an agent type like this one, with a mesh of its own.")) {
        add_agent_type(workspace, types[index]);
    }
    for_each_preset(
        "Add", [&](const AgentPreset& preset) { add_agent_type(workspace, {std::string(preset.name), preset.agent}); });
    ImGui::Separator();
    for_each_preset("Set to", [&](const AgentPreset& preset) {
        request_edit(workspace, "Preset", [=](Project& project) { project.agent_types[index].agent = preset.agent; });
    });
    ImGui::Separator();
    if (controls.menu_item("Remove this type", nullptr, "A project always has at least one.", false,
                           types.size() > 1)) {
        request_edit(workspace, "Remove agent type", [=](Project& project) { remove_agent_type(project, index); });
    }
}

void edit_agent_type(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::size_t index = workspace.live.agent_type();
    const float button_width = controls.scaled(56);
    std::string name = workspace.live.project().agent_types[index].name;
    controls.row("Name", button_width + controls.scaled(2));
    ImGui::PushID(static_cast<int>(index));
    if (controls.text_field("Agent name", "The name of this agent type, as --agent-type takes it.", name)) {
        request_edit(workspace, "Agent type's name",
                     [=](Project& project) { rename_agent_type(project, index, name); });
    }
    ImGui::PopID();
    ImGui::SameLine(0, controls.scaled(2));
    if (controls.button("Types", "Adds and removes agent types, and has the default agents of other tools.", false,
                        button_width)) {
        ImGui::OpenPopup("types");
    }
    if (!ImGui::BeginPopup("types")) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
    agent_type_menu(workspace);
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

class AgentPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Agent"; }

    void draw(Workspace& workspace) override {
        edit_agent_type(workspace);
        for (const auto& [member, slider] : agent_settings) {
            // Carving and crowds need the agent's size even where nothing is baked.
            const bool is_size =
                member == &AgentType::radius || member == &AgentType::height || member == &AgentType::step_height;
            if (workspace.live.project().bake.as_navmesh && !is_size) continue;
            double value = workspace.live.agent().*member;
            workspace.controls.row(slider.label);
            if (!workspace.controls.slider(slider, value)) continue;
            request_edit(workspace, slider.label,
                         [value, field = member, type = workspace.live.agent_type()](Project& project) {
                             project.agent_types[type].agent.*field = value;
                         });
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_agent_panel() {
    return std::make_unique<AgentPanel>();
}

}  // namespace navscope::viewer
