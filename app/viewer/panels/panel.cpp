#include "app/viewer/panels/panel.h"

#include <utility>

namespace navscope::viewer {

std::vector<DockedPanel> make_panels() {
    std::vector<DockedPanel> panels;
    panels.push_back({Dock::left, make_scene_panel()});
    panels.push_back({Dock::right, make_inspector_panel()});
    panels.push_back({Dock::right, make_agent_panel()});
    panels.push_back({Dock::right, make_bake_panel()});
    panels.push_back({Dock::right, make_import_panel()});
    panels.push_back({Dock::bottom, make_path_panel()});
    panels.push_back({Dock::bottom, make_why_panel()});
    panels.push_back({Dock::bottom, make_search_panel()});
    panels.push_back({Dock::bottom, make_compare_panel()});
    panels.push_back({Dock::bottom, make_crowd_panel()});
    panels.push_back({Dock::bottom, make_areas_panel()});
    panels.push_back({Dock::bottom, make_rules_panel()});
    panels.push_back({Dock::bottom, make_routes_panel()});
    panels.push_back({Dock::bottom, make_findings_panel()});
    panels.push_back({Dock::bottom, make_profile_panel()});
    return panels;
}

void request_edit(Workspace& workspace, std::string label, std::function<void(Project&)> apply) {
    workspace.requests.edits.push_back({std::move(label), std::move(apply)});
}

}  // namespace navscope::viewer
