#include "app/viewer/panels/bake/game_mesh_controls.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void choose_game_mesh(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::filesystem::path& file = workspace.project().navmesh;
    const float remove_width = controls.scaled(26);
    const float gap = controls.scaled(2);
    controls.row("Game's mesh", file.empty() ? 0 : remove_width + gap);
    const float width = ImGui::CalcItemWidth();
    const std::string name =
        file.empty() ? "Choose…" : controls.fitted(file.filename().string(), width - controls.scaled(16));
    if (controls.button((name + "###game mesh").c_str(),
                        "The navmesh that your game uses, from Detour, Godot or Unity. It is shown on the level. "
                        "Paths, obstacles and agents use it, and you can compare it with navscope's bake.",
                        false, width)) {
        workspace.requests.browse = {Browse::Purpose::set_game_mesh};
    }
    controls.describe("Game's mesh", {});
    if (file.empty()) return;
    ImGui::SameLine(0, gap);
    if (controls.button("×##game mesh", "Removes the game's mesh from the project, and goes back to navscope's bake.",
                        false, remove_width))
        request_edit(workspace, "Game's mesh", [](Project& project) { project.navmesh.clear(); });
    controls.describe("Remove the game's mesh", {});
}

bool edit_own_transform(Controls& controls, GameMeshImport& mesh) {
    bool is_own = mesh.own_transform().has_value();
    controls.row("Mesh units");
    if (controls.choice("Mesh units",
                        "Level's: the game's mesh gets the level's scale, up axis and mirror if it then fits better. "
                        "Own: it has its own, such as Unreal's centimetres beside a level in metres.",
                        {"Level's", "Own"}, is_own)) {
        mesh = {.scale = is_own ? std::optional(1.0) : std::nullopt, .filter = mesh.filter};
        return true;
    }
    if (!is_own) return false;
    double scale = mesh.scale.value_or(1);
    controls.row("Mesh scale");
    bool changed = controls.number(
        "Mesh scale", "The length of one unit of the game's mesh, in metres: 0.01 for centimetres.", scale);
    controls.row("Mesh up axis");
    changed |= controls.choice("Mesh up axis", "The axis of the game's mesh that points up.", {"Y", "Z"}, mesh.up);
    controls.row("Mesh mirror");
    changed |= controls.choice("Mesh mirror", "Reverses one axis of the game's mesh, for a left-handed engine.",
                               {"None", "X", "Z"}, mesh.mirror);
    if (changed) mesh.scale = std::clamp(scale, GameMeshImport::least_scale, GameMeshImport::most_scale);
    return changed;
}

/// A row for each flag or layer that the mesh has.
bool edit_flag_filter(Controls& controls, const FinishedMesh& finished, FlagFilter& filter) {
    enum class Use : std::uint8_t { include, ignore, exclude };
    bool changed = false;
    for (unsigned number = 0; number < 32; ++number) {
        const std::uint32_t bit = 1U << number;
        if ((finished.flags_used & bit) == 0) continue;
        const std::string label = finished.format == FinishedMesh::Format::godot ? fmt::format("Layer {}", number + 1)
                                                                                 : fmt::format("Flag {:#04x}", bit);
        const std::uint32_t included = filter.include.value_or(finished.default_include_flags());
        Use use = (included & bit) != 0 ? Use::include : Use::ignore;
        if ((filter.exclude & bit) != 0) use = Use::exclude;
        controls.row(label);
        if (!controls.choice(label.c_str(),
                             "A polygon or link is used when it has a flag or layer that is included, and none that "
                             "is excluded. Other ground is shown as the area filtered_out.",
                             {"Include", "Ignore", "Exclude"}, use))
            continue;
        if (use != Use::exclude) filter.include = use == Use::include ? included | bit : included & ~bit;
        filter.exclude = use == Use::exclude ? filter.exclude | bit : filter.exclude & ~bit;
        changed = true;
    }
    return changed;
}

/// The transform is shown even when the mesh cannot be read, as a wrong scale or axis may be the cause.
void edit_mesh_import(Workspace& workspace) {
    const Level& level = *workspace.level;
    GameMeshImport mesh = workspace.project().game_mesh;
    const bool has_transform = !workspace.project().navmesh.empty() || (level.finished && mesh.own_transform());
    bool changed = has_transform && edit_own_transform(workspace.controls, mesh);
    if (level.finished) changed |= edit_flag_filter(workspace.controls, *level.finished, mesh.filter);
    if (changed) request_edit(workspace, "Game's mesh", [mesh](Project& project) { project.game_mesh = mesh; });
}

std::string mesh_in_figures(const NavMesh& mesh) {
    return fmt::format("{}, {}", in_square_metres(mesh.area()), counted(mesh.island_count(), "island"));
}

}  // namespace

void edit_game_mesh(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const Level& level = *workspace.level;
    if (!level.is_only_a_mesh()) choose_game_mesh(workspace);
    edit_mesh_import(workspace);
    if (!level.finished) return;
    if (level.is_only_a_mesh()) {
        controls.paragraph(
            "This file is a finished mesh, so there is nothing to bake. To compare it with a bake, open "
            "its level and choose it there as the game's mesh.",
            theme::muted);
        return;
    }
    const NamedAgentType& type = workspace.project().agent_types[workspace.view.agent_type];
    const FinishedMesh* finished = finished_mesh_for(level, type);
    if (finished == nullptr) {
        controls.paragraph("The scene has no baked mesh for this agent type, so a new bake is shown.", theme::muted);
        return;
    }
    controls.row("Show");
    if (MeshShown shown = workspace.view.mesh_shown;
        controls.choice("Show",
                        "The mesh that paths, obstacles and agents use. Game's: your game's mesh. Baked: a new bake of "
                        "the level, by the engine if one is set.",
                        {"Game's", "Baked"}, shown)) {
        workspace.requests.mesh_shown = shown;
    }
    controls.fact("Game's", mesh_in_figures(*finished->mesh));
    if (const FinishedBake* bake = workspace.meshes.bake(); bake != nullptr && backend_for(bake->input).bakes_level())
        controls.fact("Baked", mesh_in_figures(*bake->baked.mesh));
    if (const std::optional<AgentType>& agent = finished->agent) {
        controls.fact("Baked for",
                      fmt::format("{:.3g} / {:.3g} / {:.3g} m", agent->radius, agent->height, agent->step_height),
                      "The radius, height and step height that the game's mesh was baked for. Give the agent the same "
                      "for a fair comparison.");
    }
}

}  // namespace navscope::viewer
