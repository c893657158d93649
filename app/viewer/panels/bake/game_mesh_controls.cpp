#include "app/viewer/panels/bake/game_mesh_controls.h"

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_meshes.h"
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

std::string mesh_in_figures(const NavMesh& mesh) {
    return fmt::format("{} m², {}", with_commas(std::llround(mesh.area())), counted(mesh.island_count(), "island"));
}

}  // namespace

void edit_game_mesh(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const Level& level = *workspace.level;
    if (!level.is_only_a_mesh()) choose_game_mesh(workspace);
    if (!level.finished) return;
    if (level.is_only_a_mesh()) {
        controls.paragraph(
            "This file is a finished mesh, so there is nothing to bake. To compare it with a bake, open "
            "its level and choose it there as the game's mesh.",
            theme::muted);
        return;
    }
    controls.row("Show");
    if (MeshShown shown = workspace.view.mesh_shown;
        controls.choice("Show",
                        "The mesh that paths, obstacles and agents use. Game's: your game's mesh. Ours: navscope's "
                        "bake. Both: navscope's bake, with the outline of the game's mesh drawn over it.",
                        {"Game's", "Ours", "Both"}, shown)) {
        workspace.requests.mesh_shown = shown;
    }
    controls.fact("Game's", mesh_in_figures(*level.finished->mesh));
    if (const FinishedBake* bake = workspace.meshes.bake(); bake != nullptr && backend_for(bake->input).bakes_level())
        controls.fact("Ours", mesh_in_figures(*bake->baked.mesh));
    if (const std::optional<AgentType>& agent = level.finished->agent) {
        controls.fact("Baked for",
                      fmt::format("{:.3g} / {:.3g} / {:.3g} m", agent->radius, agent->height, agent->step_height),
                      "The radius, height and step height that the game's mesh was baked for. Give the agent the same "
                      "for a fair comparison.");
    }
}

}  // namespace navscope::viewer
