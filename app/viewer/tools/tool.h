#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "app/viewer/model/view/pointing.h"
#include "app/viewer/platform/icon.h"
#include "app/viewer/workspace.h"

namespace navscope::viewer {

/// The mouse in the 3D view, when the camera is not using it.
struct Pointer {
    Projection projection;
    Vec2 position{0};
    /// The interface scale, for sizes on screen.
    double scale = 1;
    /// The left button went down this frame, or is down since a press in the view.
    bool pressed = false;
    bool held = false;
    bool shift = false;
    bool control = false;
};

/// Whether the pointer is on the pin whose tip is at this place of the screen.
[[nodiscard]] bool is_on_pin(Vec2 tip, const Pointer& pointer);

/// Whether the pointer is too far from where it was pressed for that to have been a click.
[[nodiscard]] bool is_drag(Vec2 pressed_at, const Pointer& pointer);

/// To the centimetre, or to a quarter of a metre while Ctrl is down.
[[nodiscard]] Vec3 in_steps(const Vec3& metres, const Pointer& pointer);

/// What the mouse does in the 3D view.
class Tool {
public:
    struct Description {
        const char* name;
        Icon icon;
        /// A digit or a capital letter.
        char shortcut;
        const char* tooltip;
        /// There is a gap before it in the menu bar.
        bool starts_group = false;
    };

    virtual ~Tool() = default;
    [[nodiscard]] virtual Description description() const = 0;
    /// What a click or drag would do now, shown at the foot of the view.
    [[nodiscard]] virtual std::string_view hint() const = 0;
    /// The same, for a tool whose hint depends on its mode.
    [[nodiscard]] virtual std::string_view hint_for(const ViewState& /*view*/) const { return hint(); }
    /// For a tool that has modes. Called on each frame in which it is in hand and a level is open.
    virtual void draw_options(Workspace& /*workspace*/) {}
    /// Called on each frame in which the mouse is over the view or dragging from it, and a level is open.
    virtual void update(Workspace& workspace, const Pointer& pointer) = 0;
};

using Tools = std::vector<std::unique_ptr<Tool>>;

/// In the order of the menu bar. The first is in hand when the window opens.
[[nodiscard]] Tools make_tools();

[[nodiscard]] std::unique_ptr<Tool> make_path_tool();
[[nodiscard]] std::unique_ptr<Tool> make_select_tool();
[[nodiscard]] std::unique_ptr<Tool> make_block_tool();
[[nodiscard]] std::unique_ptr<Tool> make_ramp_tool();
[[nodiscard]] std::unique_ptr<Tool> make_volume_tool();
[[nodiscard]] std::unique_ptr<Tool> make_link_tool();
[[nodiscard]] std::unique_ptr<Tool> make_route_tool();
[[nodiscard]] std::unique_ptr<Tool> make_obstacle_tool();
[[nodiscard]] std::unique_ptr<Tool> make_agent_tool();
[[nodiscard]] std::unique_ptr<Tool> make_probe_tool();
[[nodiscard]] std::unique_ptr<Tool> make_ruler_tool();
[[nodiscard]] std::unique_ptr<Tool> make_spawn_tool();

/// What is drawn at a place on screen. A level must be open.
[[nodiscard]] Pointed pointed_at(const Workspace& workspace, const Projection& projection, Vec2 position);

/// The level's own surface there, or in x-ray the mesh.
[[nodiscard]] std::optional<Vec3> surface_pointed_at(const Workspace& workspace, const Projection& projection,
                                                     Vec2 position);

/// The same as a place for the end of a link or a route: on the mesh, if that is within reach.
[[nodiscard]] std::optional<Vec3> end_pointed_at(const Workspace& workspace, const Projection& projection,
                                                 Vec2 position);

/// The surface under the pointer, in steps. With `keep_level`, a sketch goes on at the height of its last point.
[[nodiscard]] std::optional<Vec3> ground_pointed_at(const Workspace& workspace, const Pointer& pointer,
                                                    bool keep_level);

}  // namespace navscope::viewer
