#pragma once

#include <vector>

#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/shell/changes_dialogue.h"
#include "app/viewer/panels/shell/context_menu.h"
#include "app/viewer/panels/shell/file_browser.h"
#include "app/viewer/panels/shell/palette.h"
#include "app/viewer/panels/shell/prompts.h"
#include "app/viewer/panels/shell/welcome.h"
#include "app/viewer/render/view_renderer.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

/// What fills the window, and the order in which a frame goes through it. Needs the window's contexts.
class Interface {
public:
    /// Call within an ImGui frame. `path` is the workspace's own, which follows the mouse before the panels read it.
    /// `density` is pixels for each unit of the window. Returns whether the 3D view's texture has changed.
    bool draw(Workspace& workspace, LivePath& path, LiveWhy& why, double density, bool renders_view);

    [[nodiscard]] std::size_t tiles_uploaded() const { return renderer_.tiles_uploaded(); }

private:
    Tools tools_ = make_tools();
    std::vector<DockedPanel> panels_ = make_panels();
    ContextMenu context_menu_;
    Palette palette_;
    Welcome welcome_;
    ChangesDialogue changes_;
    FileBrowser browser_;
    Prompts prompts_;
    ViewRenderer renderer_;
};

}  // namespace navscope::viewer
