#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

bool edit_colour(Controls& controls, const std::string& name, Colour& colour) {
    ImVec4 shown = to_floats(colour);
    if (ImGui::ColorButton("colour", shown, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        ImGui::OpenPopup("picker");
    }
    controls.describe("Colour/" + name, "The colour of this area's mesh. Click to change it.");
    if (!ImGui::BeginPopup("picker")) return false;
    const Colour before = colour;
    for (const Colour offered : theme::areas) {
        const std::string text = colour_text(offered);
        if (offered != theme::areas.front()) ImGui::SameLine(0, controls.scaled(4));
        if (ImGui::ColorButton(text.c_str(), to_floats(offered), ImGuiColorEditFlags_NoTooltip)) colour = offered;
        controls.describe("Swatch/" + text, "These stay apart for colour-blind eyes.");
    }
    ImGui::SetNextItemWidth(controls.scaled(192));
    std::array<float, 3> channels{shown.x, shown.y, shown.z};
    if (ImGui::ColorPicker3("##any", channels.data(),
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions)) {
        const auto byte = [&](std::size_t channel) {
            return static_cast<std::uint8_t>(std::lround(channels[channel] * 255));
        };
        colour = {byte(0), byte(1), byte(2), 255};
    }
    ImGui::EndPopup();
    return colour != before;
}

/// Draws whether `name` is in a list of closed areas, and returns the list as it should be if that was clicked.
std::optional<std::vector<std::string>> edit_access(Controls& controls, const std::string& widget, const char* tooltip,
                                                    std::vector<std::string> excluded, const std::string& name) {
    bool closed = std::ranges::count(excluded, name) > 0;
    if (!controls.choice(widget.c_str(), tooltip, {"Allowed", "Excluded"}, closed)) return std::nullopt;
    std::erase(excluded, name);
    if (closed) excluded.push_back(name);
    return excluded;
}

std::string uses_of_area(const Project& project, const std::string& name) {
    std::string uses;
    const auto add = [&](std::size_t count, const char* noun) {
        if (count > 0) uses += (uses.empty() ? "" : ", ") + counted(count, noun);
    };
    add(std::ranges::count(project.volumes, name, &Volume::area), "volume");
    add(std::ranges::count(project.rules, name, &ObjectRule::area), "rule");
    add(std::ranges::count(project.blocks, name, &Block::area), "block");
    return uses.empty() ? "Nothing yet" : uses;
}

/// The game's mesh finds its areas in the project by their names.
bool is_in_game_mesh(const Level& level, const std::string& name) {
    const auto has_it = [&](const FinishedMesh& mesh) { return std::ranges::count(mesh.areas, name, &Area::name) > 0; };
    return (level.finished && has_it(*level.finished)) ||
           std::ranges::any_of(level.finished_by_type, [&](const auto& entry) { return has_it(*entry.second); });
}

void draw_area_row(Workspace& workspace, AreaId id, Colour colour, double cost) {
    Controls& controls = workspace.controls;
    const std::string& name = workspace.meshes.area_names()[id];
    // Listing one area that was only named would move it past the others, from under the user's hand.
    const auto change = [&](const char* label, std::function<void(Project&)> apply) {
        request_edit(workspace, label, [edit = std::move(apply)](Project& project) {
            for (const std::string& other : area_names(project)) {
                if (!other.empty()) listed_area(project, other);
            }
            edit(project);
        });
    };
    next_cell();
    if (edit_colour(controls, name, colour)) {
        change("Area colour", [=](Project& project) { listed_area(project, name).colour = colour_text(colour); });
    }
    next_cell();
    const bool is_games = is_in_game_mesh(*workspace.level, name);
    if (is_games) {
        controls.text(controls.fitted(name, ImGui::GetContentRegionAvail().x));
        controls.describe("Area name/" + name,
                          "The game's mesh has this area, so it cannot be renamed or removed here.");
    } else if (std::string typed = name;
               controls.text_field("Area name/" + name, "Renames the area everywhere that it is used.", typed)) {
        change("Area name", [=](Project& project) { rename_area(project, name, typed); });
    }
    next_cell();
    const Slider slider{"Area cost",
                        "× %.2f",
                        0.1,
                        20,
                        "Multiplies the length of a path in this area. Above 1, paths avoid the area. Below 1, they "
                        "prefer it. A change needs no bake.",
                        true};
    if (controls.slider(slider, cost)) {
        change("Area cost", [=](Project& project) {
            listed_area(project, name).cost = std::clamp(cost, least_area_cost, most_cost);
        });
    }
    controls.describe("Area cost/" + name, {});
    next_cell();
    const std::size_t type = workspace.view.agent_type;
    if (const auto excluded = edit_access(controls, "Agent access/" + name,
                                          "Whether this agent type may ever walk here. Saved with the project.",
                                          workspace.project().agent_types[type].excluded_areas, name)) {
        request_edit(workspace, "Excluded areas",
                     [=](Project& project) { project.agent_types[type].excluded_areas = *excluded; });
    }
    next_cell();
    if (const auto excluded = edit_access(
            controls, "Path access/" + name,
            "Excludes the area only for the path that is shown, to see where it goes then. This is not saved.",
            workspace.view.excluded_areas, name)) {
        workspace.view.excluded_areas = *excluded;
    }
    next_cell();
    controls.text(is_games ? "The game's mesh" : uses_of_area(workspace.project(), name), theme::muted);
    next_cell();
    if (!is_games && remove_button(controls, "Remove area/" + name,
                                   "Removes the area. Everything that had it gets the default area.")) {
        request_edit(workspace, "Remove area", [=](Project& project) { remove_area(project, name); });
    }
}

class AreasPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Areas"; }
    [[nodiscard]] float least_height() const override { return table_tab_height; }

    void draw_beside_tabs(Workspace& workspace) override {
        const std::optional<Area> area = new_area(workspace.project());
        ImGui::BeginDisabled(!area);
        const std::string tooltip = fmt::format("Adds an area type. A project can have {}.", most_named_areas);
        if (workspace.controls.button("Add area", tooltip)) {
            workspace.view.last_area = area->name;
            request_edit(workspace, "Add area", [area](Project& project) { project.areas.push_back(*area); });
        }
        ImGui::EndDisabled();
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        if (workspace.meshes.area_names().size() == 1) {
            controls.paragraph(
                "An area is a type of ground with a cost, such as mud or road. Mark ground with the Volume tool, or "
                "give an area to an object in the Inspector.",
                theme::muted);
            return;
        }
        const std::string agent = "For " + workspace.project().agent_types[workspace.view.agent_type].name;
        if (!begin_list(controls, "areas",
                        {{"", 24},
                         {"Name", 170},
                         {"Cost", 170},
                         {agent.c_str(), 160},
                         {"For the shown path", 160},
                         {"Used by", 0},
                         {"", 24}})) {
            return;
        }
        const std::vector<Colour> colours = area_colours(workspace.project());
        const AreaCosts costs = workspace.meshes.costs();
        for (std::size_t id = 1; id < colours.size(); ++id) {
            ImGui::PushID(static_cast<int>(id));
            draw_area_row(workspace, static_cast<AreaId>(id), colours[id], costs.costs[id]);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
};

}  // namespace

std::unique_ptr<Panel> make_areas_panel() {
    return std::make_unique<AreasPanel>();
}

}  // namespace navscope::viewer
