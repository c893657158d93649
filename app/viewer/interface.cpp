#include "app/viewer/interface.h"

#include <utility>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_why.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/panels/shell/bars.h"
#include "app/viewer/panels/shell/docks.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/panels/shell/shortcut_list.h"
#include "app/viewer/panels/shell/viewport.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

Picture picture_of(const Workspace& workspace, Shapes shapes, double density) {
    const ViewState& view = workspace.view;
    Picture picture{.projection = projection_of(workspace),
                    .pixels = glm::round(view.screen.size * density),
                    .pixel_scale = workspace.controls.scale() * density,
                    .level = workspace.level,
                    .blocks = workspace.meshes.blocks(),
                    .mesh = workspace.mesh() ? workspace.mesh() : workspace.meshes.unfinished(),
                    .visibility = view.visibility,
                    .shapes = std::move(shapes)};
    if (view.show_shadows && !view.home.empty()) {
        Box home;
        for (const Vec3& point : view.home) home.include(point);
        const double margin = glm::length(home.size()) / 10;
        picture.shadowed = {home.min - margin, home.max + margin};
    }
    if (picture.mesh) {
        const FinishedBake* bake = workspace.meshes.bake();
        const AgentType& agent = bake != nullptr ? bake->input.agent : workspace.agent();
        picture.sunk = sunk_depth(agent, bake != nullptr ? bake->input.settings : workspace.project().bake);
        picture.lift = picture.sunk / 5;
        picture.pull_limit = std::max(picture.sunk * 1.5, agent.radius * 1.1);
    }
    return picture;
}

}  // namespace

bool Interface::draw(Workspace& workspace, LivePath& path, LiveWhy& why, double density, bool renders_view) {
    ViewState& view = workspace.view;
    const Areas areas =
        arrange(from_imgui(ImGui::GetIO().DisplaySize), workspace.preferences.layout, workspace.controls.scale());
    view.screen = areas.view;
    view.begin_frame();

    take_view_input(workspace, *tools_[view.tool]);
    workspace.requests.another_frame |= path.update(workspace.meshes, workspace.crowd.carved(), view);
    view.why.is_dragging = ImGui::IsAnyMouseDown();
    workspace.requests.another_frame |= why.update(workspace.document, workspace.meshes, view);
    workspace.requests.another_frame |= animate_camera(view, ImGui::GetIO().DeltaTime);

    const Commands menus = make_menus(workspace, tools_, panels_);
    draw_menu_bar(workspace, areas.menu_bar, menus, tools_);
    draw_view_bar(workspace, areas.view_bar);
    draw_docks(workspace, areas, panels_);
    draw_status_bar(workspace, areas.status_bar);
    if (workspace.level) tools_[view.tool]->draw_options(workspace);

    context_menu_.draw(workspace);
    Drawing drawing = draw_overlays({static_cast<const Parts&>(workspace), view});
    draw_viewport(workspace, texture_id(renderer_.texture()), drawing, tools_[view.tool]->hint_for(view));
    const bool redrawn = renders_view && renderer_.draw(picture_of(workspace, std::move(drawing.shapes), density));
    palette_.draw(workspace, menus);
    draw_shortcut_list(workspace, menus);
    welcome_.draw(workspace);
    changes_.draw(workspace);
    prompts_.draw(workspace, browser_.showing());
    browser_.draw(workspace);
    workspace.requests.in_gesture = ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive();
    return redrawn;
}

}  // namespace navscope::viewer
