#include "app/viewer/panels/panel.h"

#include "app/viewer/panels/shell/sample_card.h"

namespace navscope::viewer {

std::vector<DockedPanel> make_panels() {
    std::vector<DockedPanel> panels;
    panels.push_back({Dock::left, make_sample_card(), "What to look at in the fault sample that is open."});
    panels.push_back(
        {Dock::left, make_bookmarks_panel(), "Views of the level that are saved in the project. Ctrl+B adds one."});
    panels.push_back({Dock::left, make_scene_panel(), "Lists the objects and items, to select, hide or find them."});
    panels.push_back({Dock::right, make_inspector_panel(), "Shows and changes what is selected."});
    panels.push_back({Dock::right, make_import_panel(),
                      "How the level's file is read: its scale and units, up axis, mirror and flipped faces."});
    panels.push_back(
        {Dock::right, make_agent_panel(), "The size of the agent type: radius, height, slope, step, drop and jump."});
    panels.push_back(
        {Dock::right, make_bake_panel(), "How the mesh is made: cell size, tile size, min region area and bounds."});

    const auto add_tab = [&](const char* layer, std::unique_ptr<Panel> panel, const char* summary) {
        panels.push_back({Dock::bottom, std::move(panel), summary, layer});
    };
    add_tab("Findings", make_findings_panel(),
            "Problems that were found, their fixes, and what the last edit changed.");
    add_tab("Mesh", make_reach_panel(), "What each agent type can reach from the spawns, and who fits where.");
    add_tab("Mesh", make_areas_panel(), "Area types, such as mud or road, with their costs and colours.");
    add_tab("Mesh", make_rules_panel(), "Sets the role and the area of all objects whose names match a pattern.");
    add_tab("Mesh", make_profile_panel(), "The bake's time by stage, and its memory.");
    add_tab("Paths", make_path_panel(),
            "The path between the pins, and other queries: a raycast, the nearest wall and random points.");
    add_tab("Paths", make_why_panel(), "What blocks the path or makes it long, and how to fix it.");
    add_tab("Paths", make_routes_panel(), "Saved pairs of start and destination, which are checked after every bake.");
    add_tab("Paths", make_search_panel(), "Steps through A* and the funnel, forwards and backwards.");
    add_tab("Paths", make_compare_panel(), "Runs two searches side by side.");
    add_tab("Crowd", make_crowd_panel(),
            "Plays and rewinds the agents and obstacles, and tells why each moves as it does.");
    return panels;
}

}  // namespace navscope::viewer
