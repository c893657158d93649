#include "app/viewer/panels/shell/export_choices.h"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "core/io/export/engine_project.h"
#include "core/io/export/export_file.h"

namespace navscope::viewer {

void draw_export_choices(Workspace& workspace, std::string_view extension, ExportChoices& choices) {
    Controls& controls = workspace.controls;
    const Project& project = workspace.project();
    const ExportFormat& format = *export_format_of(fmt::format("a{}", extension));

    std::vector<const char*> types;
    types.reserve(project.agent_types.size());
    for (const NamedAgentType& type : project.agent_types) types.push_back(type.name.c_str());
    choices.agent_type = std::min(choices.agent_type, types.size() - 1);
    controls.row("Agent type");
    choices.agent_type =
        controls
            .drop_down("Export for", "Whose mesh or links are written. The window then shows that type.", types,
                       choices.agent_type)
            .value_or(choices.agent_type);

    ImGui::BeginDisabled(!format.holds_mesh || project.obstacles.empty());
    controls.row("Obstacles");
    controls.choice("Export obstacles",
                    "Whether the holes that obstacles carve are in the file. Leave them out when they are only tests, "
                    "or the game carves them itself.",
                    {"Left out", "Carved"}, choices.with_obstacles);
    ImGui::EndDisabled();

    const ImportTransform source = source_transform(project);
    const bool has_choice = source != ImportTransform{.flip_faces = source.flip_faces} && extension != ".navmesh";
    choices.in_source_units &= has_choice;
    ImGui::BeginDisabled(!has_choice);
    controls.row("Units");
    controls.choice("Export units",
                    "Metres with Y up, as navscope shows them, or the units and axes of the level's file.",
                    {"Metres", "Source file's"}, choices.in_source_units);
    ImGui::EndDisabled();

    const bool is_rescaled = source.scale != 1 && !choices.in_source_units;
    const std::string words =
        is_rescaled
            ? fmt::format("The level was opened at scale {0:g}, so in metres it is {0:g} times the size of its file.",
                          source.scale)
            : std::string(format.summary);
    controls.text(controls.fitted(words, ImGui::GetContentRegionAvail().x),
                  is_rescaled ? theme::warning : theme::muted);
    controls.describe(is_rescaled ? "Export scale warning" : "Export format", words);
}

}  // namespace navscope::viewer
