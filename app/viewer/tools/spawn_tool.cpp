#include "app/viewer/model/view/preferences.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {
namespace {

class SpawnTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Spawn", Icon::flag, '0', "Mark where play starts, and see what can be reached from there.", true};
    }

    [[nodiscard]] std::string_view hint() const override { return "Click: add a spawn"; }

    void update(Workspace& workspace, const Pointer& pointer) override {
        const std::optional<Vec3> place = end_pointed_at(workspace, pointer.projection, pointer.position);
        workspace.view.pointed_at = place;
        if (place && pointer.pressed) place_spawn(workspace, *place);
    }
};

}  // namespace

std::unique_ptr<Tool> make_spawn_tool() {
    return std::make_unique<SpawnTool>();
}

}  // namespace navscope::viewer
