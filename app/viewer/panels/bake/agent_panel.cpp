#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/panels/bake/setting_row.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/finished_mesh.h"
#include "core/project/presets.h"

namespace navscope::viewer {
namespace {

void add_agent_type(Workspace& workspace, NamedAgentType type) {
    const std::vector<NamedAgentType>& types = workspace.project().agent_types;
    std::vector<std::string> taken(types.size());
    std::ranges::transform(types, taken.begin(), &NamedAgentType::name);
    if (std::ranges::count(taken, type.name) > 0) type.name = numbered_name(type.name, taken);
    // The game's flags and layers apply to every agent type.
    if (std::ranges::count(workspace.project().areas, filtered_area_name, &Area::name) > 0 &&
        std::ranges::count(type.excluded_areas, filtered_area_name) == 0)
        type.excluded_areas.emplace_back(filtered_area_name);
    workspace.requests.agent_type = types.size();
    request_edit(workspace, "Add agent type", [type](Project& project) { project.agent_types.push_back(type); });
}

void set_own_cell_size(Workspace& workspace, std::optional<double> size) {
    request_edit(workspace, "Own cell size", [type = workspace.view.agent_type, size](Project& project) {
        project.agent_types[type].cell_size = size;
    });
}

void agent_type_menu(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::vector<NamedAgentType>& types = workspace.project().agent_types;
    const std::size_t index = workspace.view.agent_type;
    const auto for_each_preset = [&](const char* verb, const auto& use) {
        for (const AgentPreset& preset : agent_presets) {
            const AgentType& agent = preset.agent;
            const std::string sizes = fmt::format("Radius {} m, height {} m, slope {}°, step {} m.", agent.radius,
                                                  agent.height, agent.max_slope_degrees, agent.step_height);
            if (controls.menu_item(fmt::format("{} {}'s default", verb, preset.name).c_str(), nullptr, sizes.c_str()))
                use(preset);
        }
    };
    if (controls.menu_item("Add a copy", nullptr, "Adds a copy of this agent type. Each type has its own mesh.")) {
        add_agent_type(workspace, types[index]);
    }
    for_each_preset(
        "Add", [&](const AgentPreset& preset) { add_agent_type(workspace, {std::string(preset.name), preset.agent}); });
    ImGui::Separator();
    for_each_preset("Set to", [&](const AgentPreset& preset) {
        request_edit(workspace, "Preset", [=](Project& project) { project.agent_types[index].agent = preset.agent; });
    });
    ImGui::Separator();
    const bool has_own = types[index].cell_size.has_value();
    if (controls.menu_item("Own cell size", nullptr, "Gives this type a cell size of its own. The others keep theirs.",
                           has_own)) {
        const double size = cell_size_for(workspace.agent(), bake_of(workspace.project(), index));
        set_own_cell_size(workspace, has_own ? std::nullopt : std::optional(size));
    }
    if (controls.menu_item("Remove this type", nullptr,
                           "Removes this agent type. The only type of a project cannot be removed.", false,
                           types.size() > 1)) {
        request_edit(workspace, "Remove agent type", [=](Project& project) { remove_agent_type(project, index); });
    }
}

void edit_agent_type(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::size_t index = workspace.view.agent_type;
    const float button_width = controls.scaled(56);
    std::string name = workspace.project().agent_types[index].name;
    controls.row("Name", button_width + controls.scaled(2));
    ImGui::PushID(static_cast<int>(index));
    if (controls.text_field("Agent name", "The name of this agent type. The flag --agent-type uses it.", name)) {
        request_edit(workspace, "Agent type's name",
                     [=](Project& project) { rename_agent_type(project, index, name); });
    }
    ImGui::PopID();
    ImGui::SameLine(0, controls.scaled(2));
    if (controls.button("Types",
                        "Adds or removes an agent type, or copies the default agent of Unity, Godot or RecastDemo.",
                        false, button_width)) {
        ImGui::OpenPopup("types");
    }
    if (!ImGui::BeginPopup("types")) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
    agent_type_menu(workspace);
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void edit_own_cell_size(Workspace& workspace) {
    const std::size_t type = workspace.view.agent_type;
    std::optional<double> own = workspace.project().agent_types[type].cell_size;
    if (!own) return;
    workspace.controls.row(info_of(&BakeSettings::cell_size).label);
    if (workspace.controls.slider(
            {"Own cell size", "%.3f m", 0.03, 1,
             "The cell size of this agent type alone, in metres. The Types button removes it.", true},
            *own))
        set_own_cell_size(workspace, own);
}

class AgentPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Agent"; }

    void draw(Workspace& workspace) override {
        edit_agent_type(workspace);
        AgentType agent = workspace.agent();
        BakeSettings bake = bake_of(workspace.project(), workspace.view.agent_type);
        for (const SettingInfo& info : setting_table()) {
            if (!info.is_of_agent() || (bake.as_navmesh && !info.used_without_bake)) continue;
            if (!edit_setting(workspace.controls, info, agent, bake)) continue;
            request_edit(workspace, info.label, [agent, type = workspace.view.agent_type](Project& project) {
                project.agent_types[type].agent = agent;
            });
        }
        edit_own_cell_size(workspace);
    }
};

}  // namespace

std::unique_ptr<Panel> make_agent_panel() {
    return std::make_unique<AgentPanel>();
}

}  // namespace navscope::viewer
