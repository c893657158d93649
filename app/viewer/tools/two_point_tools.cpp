// The tools that take two points: by a drag from one to the other, or by a click on each.
#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "app/viewer/tools/placing.h"

namespace navscope::viewer {
namespace {

class TwoPointTool : public Tool {
public:
    void update(Workspace& workspace, const Pointer& pointer) final {
        std::vector<Vec3>& sketch = workspace.view.sketch;
        const std::optional<Vec3> point = point_under(workspace, pointer);
        const bool released = std::exchange(held_, pointer.held) && !pointer.held;
        if (!point) return;
        if (sketch.empty()) {
            workspace.view.pointed_at = point;
            if (pointer.pressed) sketch = {*point};
            pressed_at_ = pointer.position;
            return;
        }
        if (!is_drag(pressed_at_, pointer)) return;
        stretch(workspace, sketch.front(), *point, released);
    }

private:
    [[nodiscard]] virtual std::optional<Vec3> point_under(const Workspace& workspace, const Pointer& pointer) const {
        return end_pointed_at(workspace, pointer.projection, pointer.position);
    }
    virtual void stretch(Workspace& workspace, Vec3 from, const Vec3& to, bool is_done) const = 0;

    Vec2 pressed_at_{0};
    bool held_ = false;
};

class RulerTool final : public TwoPointTool {
public:
    [[nodiscard]] Description description() const override {
        return {"Ruler", Icon::straighten, 'M',
                "Measure between two points of the level: a door's width, a step's height or a slope."};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click two points, or drag between them  ·  Esc: remove the ruler";
    }

private:
    [[nodiscard]] std::optional<Vec3> point_under(const Workspace& workspace, const Pointer& pointer) const override {
        return surface_pointed_at(workspace, pointer.projection, pointer.position);
    }

    void stretch(Workspace& workspace, Vec3 from, const Vec3& to, bool is_done) const override {
        workspace.view.ruler = {{from, to}};
        if (is_done) workspace.view.sketch.clear();
    }
};

class TwoPointItemTool : public TwoPointTool {
    void stretch(Workspace& workspace, Vec3 from, const Vec3& to, bool is_done) const final {
        workspace.view.draft = draft(from, to);
        if (is_done) place_draft(workspace, workspace.view.draft);
    }

    [[nodiscard]] virtual Project draft(const Vec3& from, const Vec3& to) const = 0;
};

constexpr double least_side = 0.1;

class BlockTool final : public TwoPointItemTool {
public:
    [[nodiscard]] Description description() const override {
        return {"Block", Icon::view_in_ar, '3', "Add a box to the level, to test a wall, a step or a platform.", true};
    }
    [[nodiscard]] std::string_view hint() const override {
        return "Drag the block's footprint on the ground  ·  Ctrl: snap to a grid  ·  Esc: cancel";
    }

private:
    [[nodiscard]] std::optional<Vec3> point_under(const Workspace& workspace, const Pointer& pointer) const override {
        return ground_pointed_at(workspace, pointer, /*keep_level=*/true);
    }
    [[nodiscard]] Project draft(const Vec3& from, const Vec3& to) const override {
        const Vec3 size = glm::max(glm::abs(Vec3{to.x - from.x, 1, to.z - from.z}), least_side);
        return {.blocks = {{.centre = rounded((from + to) / 2.0 + Vec3{0, size.y / 2, 0}), .size = rounded(size)}}};
    }
};

class RampTool final : public TwoPointItemTool {
public:
    [[nodiscard]] Description description() const override {
        return {"Ramp", Icon::signal_cellular_4_bar, '4',
                "Add a ramp to the level, to test a route to a higher floor."};
    }
    [[nodiscard]] std::string_view hint() const override {
        return "Drag from the foot of the ramp to the ledge that it reaches  ·  Ctrl: snap to a grid  ·  Esc: cancel";
    }

private:
    [[nodiscard]] std::optional<Vec3> point_under(const Workspace& workspace, const Pointer& pointer) const override {
        return ground_pointed_at(workspace, pointer, /*keep_level=*/false);
    }
    [[nodiscard]] Project draft(const Vec3& from, const Vec3& to) const override {
        constexpr double width = 2.5;
        const bool downhill = to.y < from.y - least_side;
        const Vec3& foot = downhill ? to : from;
        Vec3 rise = (downhill ? from : to) - foot;
        const double length = std::max(glm::length(plan(rise)), least_side);
        // Drawn on flat ground, it gets a slope that any agent walks.
        if (rise.y < least_side) rise.y = length / 3;
        return {.blocks = {{.shape = Block::Shape::ramp,
                            .centre = rounded(foot + rise / 2.0),
                            .size = rounded(Vec3{length, rise.y, width}),
                            .yaw_degrees = rounded(glm::degrees(std::atan2(-rise.z, rise.x)))}}};
    }
};

class LinkTool final : public TwoPointItemTool {
public:
    [[nodiscard]] Description description() const override {
        return {"Link", Icon::link, '6',
                "Connect two places with an off-mesh link, such as a ladder, a jump or a teleporter."};
    }
    [[nodiscard]] std::string_view hint() const override {
        return "Click the link's two ends, or drag between them  ·  Esc: cancel";
    }

private:
    [[nodiscard]] Project draft(const Vec3& from, const Vec3& to) const override {
        return {.links = {{.link = {from, to}}}};
    }
};

class RouteTool final : public TwoPointItemTool {
public:
    [[nodiscard]] Description description() const override {
        return {"Route", Icon::alt_route, '7',
                "Add a start and a destination that must stay connected. The route is saved, and checked after every "
                "bake."};
    }
    [[nodiscard]] std::string_view hint() const override {
        return "Click the route's start and its destination, or drag between them  ·  Esc: cancel";
    }

private:
    [[nodiscard]] Project draft(const Vec3& from, const Vec3& to) const override {
        return {.routes = {{.from = from, .to = to}}};
    }
};

}  // namespace

std::unique_ptr<Tool> make_ruler_tool() {
    return std::make_unique<RulerTool>();
}

std::unique_ptr<Tool> make_block_tool() {
    return std::make_unique<BlockTool>();
}

std::unique_ptr<Tool> make_ramp_tool() {
    return std::make_unique<RampTool>();
}

std::unique_ptr<Tool> make_link_tool() {
    return std::make_unique<LinkTool>();
}

std::unique_ptr<Tool> make_route_tool() {
    return std::make_unique<RouteTool>();
}

}  // namespace navscope::viewer
