#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "app/viewer/model/camera.h"
#include "app/viewer/model/search_view.h"

namespace navscope::viewer {

enum class MeshColouring : std::uint8_t { walkable, polygon, island, tile };

/// Which parts of the level are drawn. Picking obeys the same rules.
struct Visibility {
    /// Everything above this height is cut away.
    double cut_height = infinity;
    bool x_ray = false;
    /// Without them, the ceilings and near walls of an enclosed level do not hide it.
    bool back_faces = false;
    /// By object.
    std::vector<bool> hidden;

    [[nodiscard]] bool hides(std::size_t object) const { return object < hidden.size() && hidden[object]; }
    bool operator==(const Visibility&) const = default;
};

struct SelectedObject {
    std::uint32_t index = 0;
};

/// Whichever polygon is at this point, so that the selection outlives a bake.
struct SelectedPolygon {
    Vec3 point{0};
};

using Selection = std::variant<std::monostate, SelectedObject, SelectedPolygon>;

struct PathEnds {
    std::optional<Vec3> start;
    std::optional<Vec3> goal;
    double snap = 1;
};

/// How the user is looking at the project. None of it is saved with the project, so it is changed in place.
struct ViewState {
    Camera camera;
    /// Where the 3D view is in the window.
    ScreenRectangle screen;
    Visibility visibility;
    MeshColouring colouring = MeshColouring::walkable;
    bool show_mesh = true;
    bool show_corridor = true;
    bool show_shadows = true;
    Selection selection;
    PathEnds ends;
    SearchView search;
    /// A place in the list of tools.
    std::size_t tool = 0;
    /// Points around the part of the level that matters, which the camera frames when nothing is selected.
    std::vector<Vec3> home;
    /// What a panel points at in the view. Lasts one frame.
    std::optional<Vec3> pointed_at;
};

}  // namespace navscope::viewer
