#include <optional>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/panels/bake/game_mesh_controls.h"
#include "app/viewer/panels/bake/setting_row.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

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
        if (workspace.level->finished && workspace.view.mesh_shown == MeshShown::games) return;
        const SettingInfo& contents = info_of(&BakeSettings::as_navmesh);
        const SettingInfo& bounds = info_of(&BakeSettings::bounds);
        controls.row(contents.label);
        if (controls.choice(contents.label, contents.tooltip().c_str(), {"Geometry", "Navmesh"}, settings.as_navmesh))
            submit(contents.label);
        AgentType agent = workspace.agent();
        for (const SettingInfo& info : setting_table()) {
            if (info.is_of_agent() || &info == &contents || &info == &bounds) continue;
            if (settings.as_navmesh && !info.used_without_bake) continue;
            if (edit_setting(controls, info, agent, settings)) submit(info.label);
        }
        if (settings.as_navmesh) return;
        if (edit_bounds(controls, bounds, workspace.level->bounds, settings.bounds)) submit(bounds.label);
    }

private:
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
