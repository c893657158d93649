#include <array>
#include <optional>

#include <fmt/format.h>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/bake/game_mesh_controls.h"
#include "app/viewer/panels/bake/setting_row.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/project/derive.h"

namespace navscope::viewer {
namespace {

class BakePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Bake"; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        BakeSettings settings = workspace.project().bake;
        const auto submit = [&](const char* label) {
            request_edit(workspace, label, [settings](Project& project) { project.bake = settings; });
        };

        edit_game_mesh(workspace);
        const SettingInfo& contents = info_of(&BakeSettings::as_navmesh);
        const SettingInfo& bounds = info_of(&BakeSettings::bounds);
        const SettingInfo& engine = info_of(&BakeSettings::engine);
        const bool shows_game_mesh =
            finished_mesh_for(*workspace.level, workspace.project().agent_types[workspace.view.agent_type]) !=
                nullptr &&
            workspace.view.mesh_shown == MeshShown::games;
        if (!settings.as_navmesh) {
            if (edit_engine(controls, engine, shows_game_mesh, settings.engine)) submit(engine.label);
            if (shows_game_mesh || settings.engine != Engine::none) draw_comparison(workspace, shows_game_mesh);
        }
        if (shows_game_mesh) return;

        AgentType agent = workspace.agent();
        for (const SettingInfo& info : setting_table()) {
            if (info.is_of_agent() || &info == &contents || &info == &bounds || &info == &engine) continue;
            // The Reach tab has it, beside the spawns.
            if (info.setting == Setting(&BakeSettings::prune_unreachable)) continue;
            if (settings.as_navmesh ? !info.used_without_bake : !is_offered(info, agent, settings)) continue;
            const bool is_cell_size = info.setting == Setting(&BakeSettings::cell_size);
            // An engine's other automatic values follow the cell size that this agent type is baked with.
            BakeSettings shown = is_cell_size ? settings : bake_of(workspace.project(), workspace.view.agent_type);
            if (edit_setting(controls, info, agent, shown)) {
                if (!is_cell_size) shown.cell_size = settings.cell_size;
                settings = shown;
                submit(info.label);
            }
            if (is_cell_size) note_own_cell_size(workspace);
        }
        if (settings.as_navmesh) return;
        if (edit_bounds(controls, bounds, workspace.level->bounds, settings.bounds)) submit(bounds.label);
    }

private:
    static void note_own_cell_size(Workspace& workspace) {
        const NamedAgentType& type = workspace.project().agent_types[workspace.view.agent_type];
        if (type.cell_size)
            workspace.controls.paragraph(type.name + " has its own cell size, in the Agent panel.", theme::muted);
    }

    /// An engine's own settings, and any other that the project has given a value.
    static bool is_offered(const SettingInfo& info, const AgentType& agent, const BakeSettings& settings) {
        if (settings.engine == Engine::none) return !info.needs_engine;
        return !info.engines.in(settings.engine).empty() || is_given(info.setting, agent, settings);
    }

    static bool edit_engine(Controls& controls, const SettingInfo& info, bool shows_game_mesh, Engine& engine) {
        const std::array names{shows_game_mesh ? "As its file says" : "navscope (exact)", "RecastDemo", "Unity",
                               "Godot", "Unreal"};
        const std::string tooltip =
            shows_game_mesh ? "The engine that made the game's mesh. Fixes are tried in it." : info.tooltip();
        controls.row(info.label);
        const std::optional<std::size_t> chosen =
            controls.drop_down(info.label, tooltip.c_str(), names, static_cast<std::size_t>(engine));
        if (chosen) engine = static_cast<Engine>(*chosen);
        if (is_approximate(engine))
            controls.paragraph(fmt::format("Close, but not exact: {} has changed Recast.", label_of(engine)),
                               theme::muted);
        return chosen.has_value();
    }

    static void draw_comparison(Workspace& workspace, bool shows_game_mesh) {
        Controls& controls = workspace.controls;
        if (shows_game_mesh && workspace.level->scene.unread_ground() != nullptr) {
            controls.paragraph(
                "The mesh is not compared with the level, because part of the level was not read. Findings lists it.",
                theme::muted);
            return;
        }
        controls.row("Compare");
        controls.on_or_off(
            "Compare",
            "Colours the ground that this mesh loses and the mesh where the agent does not fit, and pins the "
            "openings that it shuts. Point at a patch to see why.",
            workspace.view.compares_mesh);
        if (!workspace.view.compares_mesh) return;
        // The rows stay while a slider below them is dragged.
        const ShownComparison* comparison = workspace.findings.comparison(workspace.meshes, workspace.view);
        controls.fact(
            "Ground lost",
            comparison != nullptr
                ? fmt::format("{}, {} shut", in_square_metres(comparison->lost_area), comparison->shut.size())
                : "…",
            "Ground where the agent fits and this mesh is missing, and the number of openings that it shuts.");
        controls.fact("False mesh", comparison != nullptr ? in_square_metres(comparison->unfit_area) : "…",
                      "Mesh where the agent does not fit.");
    }

    static bool edit_bounds(Controls& controls, const SettingInfo& info, const Box& level, std::optional<Box>& bounds) {
        bool boxed = bounds.has_value();
        controls.row(info.label);
        bool changed = controls.choice(info.label, info.tooltip().c_str(), {"Level", "Box"}, boxed);
        if (changed)
            bounds = boxed ? std::optional(Box{glm::floor(level.min) - 1.0, glm::ceil(level.max) + 1.0}) : std::nullopt;
        if (!bounds) return changed;
        controls.row("From");
        changed |=
            controls.point("Bounds from", "The box's minimum corner, in metres. Raise it to bake less.", bounds->min);
        controls.row("To");
        changed |=
            controls.point("Bounds to", "The box's maximum corner, in metres. Lower it to bake less.", bounds->max);
        return changed;
    }
};

}  // namespace

std::unique_ptr<Panel> make_bake_panel() {
    return std::make_unique<BakePanel>();
}

}  // namespace navscope::viewer
