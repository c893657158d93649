#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/panels/diagnose/scale_advice.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/widgets/controls.h"
#include "core/bake/setting_table.h"
#include "core/project/markup_space.h"

namespace navscope::viewer {
namespace {

class ImportPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Import"; }

    void draw(Workspace& workspace) override {
        const std::vector<SceneSource>& scenes = workspace.project().scenes;
        for (std::size_t index = 0; index < scenes.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            choose_file(workspace, index);
            if (ImportTransform transform = scenes[index].transform; edit(workspace.controls, transform)) {
                request_edit(workspace, "Import", [=](Project& project) { change_import(project, index, transform); });
            }
            ImGui::PopID();
        }
        edit_contents(workspace);
        const Box& bounds = workspace.level->bounds;
        if (workspace.level->objects.empty()) return;
        workspace.controls.fact(
            "Size", fmt::format("{:.1f} × {:.1f} × {:.1f} m", bounds.size().x, bounds.size().y, bounds.size().z),
            "The size of the whole level along X, Y and Z, at this scale.");
        workspace.controls.row("");
        if (workspace.controls.toggle(
                "Agent beside a doorway",
                "Draws the agent at a doorway of the level and goes there, to judge the scale by.",
                workspace.view.show_scale) &&
            workspace.view.show_scale)
            look_at_doorway(workspace);
    }

private:
    static void choose_file(Workspace& workspace, std::size_t scene) {
        Controls& controls = workspace.controls;
        const std::filesystem::path& file = workspace.project().scenes[scene].file;
        controls.row("File");
        const float width = ImGui::CalcItemWidth();
        const std::string label = controls.fitted(file.filename().string(), width - controls.scaled(16)) + "###file";
        if (controls.button(label.c_str(), file.string() + "\n\nClick to use another file. All markup stays.", false,
                            width)) {
            workspace.requests.browse = {Browse::Purpose::replace_scene, scene};
        }
        controls.describe("Scene file", {});
    }

    static void edit_contents(Workspace& workspace) {
        const SettingInfo& info = info_of(&BakeSettings::as_navmesh);
        workspace.controls.row(info.label);
        if (bool is_mesh = workspace.project().bake.as_navmesh;
            workspace.controls.choice(info.label, info.tooltip().c_str(), {"Geometry", "Navmesh"}, is_mesh))
            request_edit(workspace, std::string(info.label),
                         [=](Project& project) { project.bake.as_navmesh = is_mesh; });
    }

    static bool edit(Controls& controls, ImportTransform& transform) {
        // Typed rather than dragged: each change reads the file again.
        controls.row("Scale");
        bool changed =
            controls.number("Scale",
                            "The length of one unit of the file, in metres: 0.01 for centimetres, 0.0254 "
                            "for inches. It must be above 0. Markup follows the level when this or an axis changes.",
                            transform.scale);
        controls.row("Up axis");
        changed |=
            controls.choice("Up axis", "The file's axis that points up. Choose Z if the level stands on its side.",
                            {"Y", "Z"}, transform.up);
        controls.row("Mirror");
        changed |= controls.choice("Mirror", "Reverses one axis, for a level from a left-handed tool such as Unity.",
                                   {"None", "X", "Z"}, transform.mirror);
        controls.row("Faces");
        changed |= controls.choice("Faces", "Flip them if the floors face down and so get no mesh.",
                                   {"As saved", "Flipped"}, transform.flip_faces);
        return changed && transform.scale > 0;
    }
};

}  // namespace

std::unique_ptr<Panel> make_import_panel() {
    return std::make_unique<ImportPanel>();
}

}  // namespace navscope::viewer
