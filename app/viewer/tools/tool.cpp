#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

Tools make_tools() {
    Tools tools;
    tools.push_back(make_path_tool());
    tools.push_back(make_select_tool());
    return tools;
}

Pointed pointed_at(const Workspace& workspace, const Projection& projection, Vec2 position) {
    const FinishedBake* bake = workspace.view.show_mesh ? workspace.live.bake() : nullptr;
    return point_at(*workspace.live.level(), bake != nullptr ? bake->baked.mesh.get() : nullptr,
                    workspace.view.visibility, projection.ray_through(position),
                    bake != nullptr ? sunk_depth(bake->input.agent, bake->input.settings) : 0);
}

}  // namespace navscope::viewer
