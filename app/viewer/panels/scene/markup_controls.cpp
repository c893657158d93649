#include "app/viewer/panels/scene/markup_controls.h"

#include <vector>

#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/derive.h"

namespace navscope::viewer {

std::optional<Role> choose_role(Controls& controls, const char* label, std::optional<Role> current) {
    std::vector<const char*> names{"Walkable", "Not walkable", "Ignored"};
    if (!current) names.push_back("Mixed");
    const std::optional<std::size_t> chosen =
        controls.drop_down(label,
                           "Walkable: it gets mesh where it is flat enough. Not walkable: it blocks agents, and gets "
                           "no mesh on top. Ignored: the bake does not see it, which suits grass.",
                           names, current ? static_cast<std::size_t>(*current) : names.size() - 1);
    return chosen ? std::optional(static_cast<Role>(*chosen)) : std::nullopt;
}

std::optional<std::string> choose_area(Workspace& workspace, const char* label,
                                       const std::optional<std::string>& current, const char* edit_label) {
    const std::vector<std::string>& areas = workspace.meshes.area_names();
    std::vector<const char*> names;
    names.reserve(areas.size() + 2);
    for (const std::string& name : areas) names.push_back(name.empty() ? "Default area" : name.c_str());
    if (areas.size() <= most_named_areas) names.push_back("New area");
    if (!current) names.push_back("Mixed");
    const std::optional<std::size_t> chosen = workspace.controls.drop_down(
        label, "The area type of this surface, such as mud or road. Its cost and colour are in the Areas tab.", names,
        current ? area_id_of(areas, *current) : names.size() - 1);
    if (!chosen) return std::nullopt;
    if (*chosen < areas.size()) return workspace.view.last_area = areas[*chosen];
    const Area area = *new_area(workspace.project());
    request_edit(workspace, edit_label, [area](Project& project) { project.areas.push_back(area); });
    return workspace.view.last_area = area.name;
}

bool remove_button(Controls& controls, const std::string& name, const char* tooltip) {
    const Vec2 size{ImGui::GetFrameHeight()};
    const Vec2 centre = glm::round(from_imgui(ImGui::GetCursorScreenPos()) + size / 2.0);
    const bool clicked = ImGui::InvisibleButton("remove", to_imgui(size));
    const ImU32 colour = packed(ImGui::IsItemHovered() ? theme::text : theme::faint);
    for (const Vec2 arm : {Vec2{4, 4}, Vec2{4, -4}}) {
        const Vec2 reach = arm * double{controls.scale()};
        ImGui::GetWindowDrawList()->AddLine(to_imgui(centre - reach), to_imgui(centre + reach), colour,
                                            1.4F * controls.scale());
    }
    controls.describe(name, tooltip);
    return clicked;
}

bool begin_list(Controls& controls, const char* name, std::initializer_list<Column> columns) {
    if (!ImGui::BeginTable(name, static_cast<int>(columns.size()), ImGuiTableFlags_ScrollY)) return false;
    for (const Column& column : columns) {
        ImGui::TableSetupColumn(
            column.heading, column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
            controls.scaled(column.width));
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const Column& column : columns) {
        ImGui::TableNextColumn();
        controls.text(column.heading, theme::muted);
    }
    return true;
}

void next_cell() {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

}  // namespace navscope::viewer
