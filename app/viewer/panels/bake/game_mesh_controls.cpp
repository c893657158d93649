#include "app/viewer/panels/bake/game_mesh_controls.h"

#include <fmt/format.h>

#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

void choose_game_mesh(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const std::filesystem::path& file = workspace.live.project().navmesh;
    const float remove_width = controls.scaled(26);
    const float gap = controls.scaled(2);
    controls.row("Game's mesh", file.empty() ? 0 : remove_width + gap);
    const float width = ImGui::CalcItemWidth();
    const std::string name =
        file.empty() ? "Choose…" : controls.fitted(file.filename().string(), width - controls.scaled(16));
    if (controls.button(
            (name + "###game mesh").c_str(),
            "The navmesh that your game really uses, from Detour, Godot or Unity. It is laid over the level, "
            "to be searched, carved, walked and compared with our bake.",
            false, width)) {
        workspace.requests.browse = {Browse::Purpose::set_game_mesh};
    }
    controls.describe("Game's mesh", {});
    if (file.empty()) return;
    ImGui::SameLine(0, gap);
    if (controls.button("×##game mesh", "Takes the game's mesh away, and goes back to our bake.", false, remove_width))
        request_edit(workspace, "Game's mesh", [](Project& project) { project.navmesh.clear(); });
    controls.describe("Remove the game's mesh", {});
}

std::string mesh_in_figures(const NavMesh& mesh) {
    return fmt::format("{} m², {}", with_commas(std::llround(mesh.area())), counted(mesh.island_count(), "island"));
}

}  // namespace

void edit_game_mesh(Workspace& workspace) {
    Controls& controls = workspace.controls;
    const LiveProject& live = workspace.live;
    const Level& level = *live.level();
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
    if (MeshShown shown = live.mesh_shown();
        controls.choice("Show",
                        "Which mesh paths, obstacles and crowds use. Both uses our bake, and draws the game's mesh "
                        "over it as an outline.",
                        {"Game's", "Ours", "Both"}, shown)) {
        workspace.requests.mesh_shown = shown;
    }
    controls.fact("Game's", mesh_in_figures(*level.finished->mesh));
    if (const FinishedBake* bake = live.bake(); bake != nullptr && !bake->input.given.mesh)
        controls.fact("Ours", mesh_in_figures(*bake->baked.mesh));
    if (const std::optional<AgentType>& agent = level.finished->agent) {
        controls.fact("Baked for",
                      fmt::format("{:.3g} / {:.3g} / {:.3g} m", agent->radius, agent->height, agent->step_height),
                      "The radius, height and step height that the game's mesh was baked for. Give the agent the same "
                      "for a fair comparison.");
    }
}

}  // namespace navscope::viewer
