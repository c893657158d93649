#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/viewer/model/view/camera.h"
#include "app/viewer/model/view/camera_animation.h"
#include "app/viewer/model/view/crowd_view.h"
#include "app/viewer/model/view/findings_view.h"
#include "app/viewer/model/view/mesh_shown.h"
#include "app/viewer/model/view/search_view.h"
#include "app/viewer/model/view/selection.h"
#include "app/viewer/model/view/stage_view.h"
#include "app/viewer/model/view/why_view.h"
#include "core/project/project.h"

namespace navscope::viewer {

enum class MeshColouring : std::uint8_t { walkable, reach, fit, polygon, island, tile };

inline constexpr auto mesh_colouring_names =
    std::to_array<const char*>({"Area", "Reachability", "Who fits", "Polygon", "Island", "Tile"});

/// Which parts of the level are drawn. Picking obeys the same rules.
struct Visibility {
    /// Everything above this height is cut away.
    double cut_height = infinity;
    /// Everything under this height is dimmed, or with `hides_below` cut away.
    double cut_below = -infinity;
    bool hides_below = false;
    bool x_ray = false;
    /// Without them, the ceilings and near walls of an enclosed level do not hide it.
    bool back_faces = false;
    /// By object.
    std::vector<bool> hidden;
    std::set<ItemId> hidden_items;

    [[nodiscard]] double lowest_shown() const { return hides_below ? cut_below : -infinity; }
    [[nodiscard]] bool cuts_away(double height) const { return height > cut_height || height < lowest_shown(); }
    void remove_cuts() {
        cut_height = infinity;
        cut_below = -infinity;
    }
    /// Moves the cuts just enough for a place between these two heights to be seen in full.
    void uncover(double low, double high) {
        cut_height = std::max(cut_height, high);
        cut_below = std::min(cut_below, low);
    }

    [[nodiscard]] bool hides(Entity entity) const {
        if (entity.kind == Entity::Kind::item) return hidden_items.contains(entity.number);
        return entity.number < hidden.size() && hidden[entity.number];
    }
    void set_hidden(Entity entity, bool hide) {
        if (entity.kind == Entity::Kind::object) {
            hidden[entity.number] = hide;
        } else if (hide) {
            hidden_items.insert(entity.number);
        } else {
            hidden_items.erase(entity.number);
        }
    }
    void show_all() {
        hidden.assign(hidden.size(), false);
        hidden_items.clear();
    }
    bool operator==(const Visibility&) const = default;
};

enum class HandleMode : std::uint8_t { move, turn, resize };

/// The Select tool's place in the list of tools.
inline constexpr std::size_t select_tool = 1;

struct PathEnds {
    std::optional<Vec3> start;
    std::optional<Vec3> goal;
    double snap = 1;
};

/// How the user is looking at the project. None of it is in the project's file, so it is changed in place.
struct ViewState {
    /// These two change through `Requests`, since derived results follow from them.
    std::size_t agent_type = 0;
    MeshShown mesh_shown = MeshShown::games;
    /// An engine's or the game's mesh is drawn beside where the body fits.
    bool compares_mesh = true;

    Camera camera;
    std::optional<CameraAnimation> animation;
    /// Where the 3D view is in the window.
    ScreenRectangle screen;
    Visibility visibility;
    MeshColouring colouring = MeshColouring::walkable;
    ShownStage stage = ShownStage::mesh;
    bool show_mesh = true;
    bool show_corridor = true;
    bool show_shadows = true;
    bool show_grid = true;
    /// The agent is drawn beside a doorway, to judge the scale by.
    bool show_scale = false;
    /// The ends of the last measurement.
    std::optional<std::array<Vec3, 2>> ruler;
    bool show_generated_links = true;
    Selection selection;
    HandleMode handle_mode = HandleMode::move;
    PathEnds ends;
    /// Closed to the path that is shown, besides those that its agent type excludes.
    std::vector<std::string> excluded_areas;
    SearchView search;
    CrowdView crowd;
    WhyView why;
    FindingsView findings;
    /// A place in the list of tools.
    std::size_t tool = 0;
    /// Points around the part of the level that matters, which the camera frames when nothing is selected.
    std::vector<Vec3> home;
    /// The points placed so far of the item that a tool is making.
    std::vector<Vec3> sketch;
    /// The area last chosen, which a new volume gets.
    std::string last_area;
    /// The title of a side panel that its dock has yet to scroll to.
    std::string wanted_panel;

    // These last one frame.
    /// What a panel or a tool points at in the view.
    std::optional<Vec3> pointed_at;
    /// The mouse is on the 3D view, and not on something that floats over it.
    bool has_mouse = false;
    /// The level's surface under the mouse, when something is to be read off it.
    std::optional<Vec3> hovered;
    /// Holds the item that the tool would add now.
    Project draft;
    std::string lit_handle;
    std::optional<ScreenRectangle> selection_box;

    void take_tool(std::size_t index) {
        tool = index;
        sketch.clear();
    }
    void begin_frame() {
        pointed_at.reset();
        has_mouse = false;
        hovered.reset();
        draft = {};
        lit_handle.clear();
        selection_box.reset();
        crowd.brush.reset();
        search.begin_frame();
        why.begin_frame();
        findings.begin_frame();
    }
};

}  // namespace navscope::viewer
