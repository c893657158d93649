#include <algorithm>

#include <imgui.h>

#include "app/viewer/panels/bake/game_mesh_controls.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr Slider cell_size{"Cell size",
                           "%.3f m",
                           0.03,
                           1,
                           "The side of the cells that the level is sampled with, in metres. Lower it to follow walls "
                           "more closely and open tight gaps; halving it makes a bake about four times as long.",
                           true};
constexpr Slider tile_size{"Tile size",
                           "%.0f cells",
                           16,
                           256,
                           "The side of the squares that are baked one by one, in cells. Raise it for fewer, larger "
                           "polygons; lower it to share the work more evenly among threads.",
                           true};
constexpr Slider min_region{"Min region", "%.1f m²", 0, 50,
                            "Islands smaller than this are left out, in square metres. Raise it to clear the tops of "
                            "crates and walls; lower it to keep small platforms."};
constexpr Slider height_error{"Height error", "%.2f m", 0.01, 0.5,
                              "How far the mesh may be above or below smooth ground, in metres. Lower it to hug hills "
                              "more closely; raise it for fewer triangles."};

class BakePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Bake"; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        BakeSettings settings = workspace.live.project().bake;
        const auto submit = [&](const char* label) {
            request_edit(workspace, label, [settings](Project& project) { project.bake = settings; });
        };
        const auto slide = [&](const Slider& slider, double& value) {
            controls.row(slider.label);
            return controls.slider(slider, value);
        };

        edit_game_mesh(workspace);
        if (workspace.live.level()->finished && workspace.live.mesh_shown() == MeshShown::games) return;
        controls.row("The level is");
        if (controls.choice("The level is",
                            "Solid: the mesh is baked from it. A mesh: its faces are a finished navmesh, such as one "
                            "that an engine exported, and are taken as they are.",
                            {"Solid", "A mesh"}, settings.as_navmesh)) {
            submit("The level is");
        }
        if (settings.as_navmesh) return;
        if (edit_cell_size(controls, workspace.live.agent(), settings)) submit(cell_size.label);
        if (double cells = settings.tile_size; slide(tile_size, cells)) {
            settings.tile_size = static_cast<int>(std::clamp(cells, -1e9, 1e9));
            submit(tile_size.label);
        }
        if (slide(min_region, settings.min_region_area)) submit(min_region.label);
        if (slide(height_error, settings.height_error)) submit(height_error.label);
        if (edit_bounds(controls, workspace.live.level()->bounds, settings.bounds)) submit("Bounds");
    }

private:
    static bool edit_cell_size(Controls& controls, const AgentType& agent, BakeSettings& settings) {
        const float button_width = controls.scaled(48);
        const float gap = controls.scaled(2);
        double size = cell_size_for(agent, settings);
        controls.row(cell_size.label, button_width + gap);
        const bool moved = controls.slider(cell_size, size);
        ImGui::SameLine(0, gap);
        const bool toggled = controls.button("Auto", "Keeps the cell size at a third of the agent's radius.",
                                             !settings.cell_size, button_width);
        if (moved || toggled) settings.cell_size = toggled && settings.cell_size ? std::nullopt : std::optional(size);
        return moved || toggled;
    }

    static bool edit_bounds(Controls& controls, const Box& level, std::optional<Box>& bounds) {
        bool boxed = bounds.has_value();
        controls.row("Bounds");
        bool changed = controls.choice("Bounds", "Bake the whole level, or only what is inside a box, which is faster.",
                                       {"Level", "Box"}, boxed);
        if (changed)
            bounds = boxed ? std::optional(Box{glm::floor(level.min) - 1.0, glm::ceil(level.max) + 1.0}) : std::nullopt;
        if (!bounds) return changed;
        controls.row("From");
        changed |= controls.point("Bounds from", "The box's lowest corner. Raise it to bake less.", bounds->min);
        controls.row("To");
        changed |= controls.point("Bounds to", "The box's highest corner. Lower it to bake less.", bounds->max);
        return changed;
    }
};

}  // namespace

std::unique_ptr<Panel> make_bake_panel() {
    return std::make_unique<BakePanel>();
}

}  // namespace navscope::viewer
