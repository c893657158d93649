#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// Panels at the sides are stacked, and those at the bottom are tabs.
enum class Dock : std::uint8_t { left, right, bottom };

class Panel {
public:
    virtual ~Panel() = default;
    /// Unique: the layout is saved under it.
    [[nodiscard]] virtual const char* title() const = 0;
    /// Shown after the title when it is not 0, to draw the eye to a tab that is not in front.
    [[nodiscard]] virtual std::size_t badge(const Workspace& /*workspace*/) const { return 0; }
    /// For a side panel: without anything to show, it leaves its room to the others.
    [[nodiscard]] virtual bool is_empty(const Workspace& /*workspace*/) const { return false; }
    /// For a tab: choosing it raises the dock to this height, before the interface scale.
    [[nodiscard]] virtual float least_height() const { return 0; }
    /// For the tab in front: fills the rest of the row of tabs. Called just before `draw`.
    virtual void draw_beside_tabs(Workspace& /*workspace*/) {}
    /// Fills the current ImGui window. Called only while a level is open.
    virtual void draw(Workspace& workspace) = 0;
};

struct DockedPanel {
    Dock dock = Dock::left;
    std::unique_ptr<Panel> panel;
    /// What it is for, as its tooltip.
    const char* summary = "";
    /// For a tab: the layer that it is about. The tabs of one layer follow each other.
    const char* layer = "";
};

/// In the order in which they appear.
[[nodiscard]] std::vector<DockedPanel> make_panels();

[[nodiscard]] std::unique_ptr<Panel> make_scene_panel();
[[nodiscard]] std::unique_ptr<Panel> make_bookmarks_panel();
[[nodiscard]] std::unique_ptr<Panel> make_reach_panel();
[[nodiscard]] std::unique_ptr<Panel> make_agent_panel();
[[nodiscard]] std::unique_ptr<Panel> make_bake_panel();
[[nodiscard]] std::unique_ptr<Panel> make_import_panel();
[[nodiscard]] std::unique_ptr<Panel> make_inspector_panel();
[[nodiscard]] std::unique_ptr<Panel> make_path_panel();
[[nodiscard]] std::unique_ptr<Panel> make_why_panel();
[[nodiscard]] std::unique_ptr<Panel> make_search_panel();
[[nodiscard]] std::unique_ptr<Panel> make_compare_panel();
[[nodiscard]] std::unique_ptr<Panel> make_crowd_panel();
[[nodiscard]] std::unique_ptr<Panel> make_areas_panel();
[[nodiscard]] std::unique_ptr<Panel> make_rules_panel();
[[nodiscard]] std::unique_ptr<Panel> make_routes_panel();
[[nodiscard]] std::unique_ptr<Panel> make_findings_panel();
[[nodiscard]] std::unique_ptr<Panel> make_profile_panel();

}  // namespace navscope::viewer
