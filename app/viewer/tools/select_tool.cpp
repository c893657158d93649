#include "app/viewer/tools/tool.h"

namespace navscope::viewer {
namespace {

class SelectTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Select", '2', "Click a polygon or an object to see it in the Inspector."};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click: polygon or object  ·  Shift-click: the object under the mesh  ·  F: frame it";
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        if (!pointer.pressed) return;
        const Level& level = *workspace.live.level();
        const Pointed pointed = pointed_at(workspace, pointer.projection, pointer.position);
        Selection& selection = workspace.view.selection;
        if (pointed.mesh && !pointer.shift) {
            selection = SelectedPolygon{pointed.mesh->point};
        } else if (pointed.level) {
            selection = SelectedObject{level.object_of(level.scene.triangles[pointed.level->triangle])};
        } else {
            selection = {};
        }
    }
};

}  // namespace

std::unique_ptr<Tool> make_select_tool() {
    return std::make_unique<SelectTool>();
}

}  // namespace navscope::viewer
