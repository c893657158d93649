#include <algorithm>
#include <ranges>

#include <imgui.h>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/view/box_corners.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/tools/actor_drag.h"
#include "app/viewer/tools/handle_drag.h"

namespace navscope::viewer {
namespace {

/// How near to an item's lines a click must be, in pixels at an interface scale of 1.
constexpr double wire_reach = 7;

struct Hit {
    std::optional<Entity> entity;
    std::optional<Vec3> polygon;
    /// Where an item was hit.
    Vec3 point{0};
};

/// The nearest item whose lines pass under the pointer. Blocks and actors are found by their faces instead.
Hit wire_under(const Workspace& workspace, const Pointer& pointer) {
    Hit hit;
    double least = wire_reach * pointer.scale;
    for_each_item(workspace.project(), [&]<class Item>(const Item& item) {
        constexpr bool solid =
            std::is_same_v<Item, Block> || std::is_same_v<Item, NamedObstacle> || std::is_same_v<Item, NamedAgent>;
        if (solid || workspace.view.visibility.hides(Entity::item(item.id))) return;
        for (const Strip& strip : wireframe_of(item)) {
            for (std::size_t end = 0; end < strip.size(); ++end) {
                const Vec3& start = strip[end > 0 ? end - 1 : 0];
                const auto from = pointer.projection.to_screen(start);
                const auto to = pointer.projection.to_screen(strip[end]);
                if (!from || !to || distance_to_line({*from, *to}, pointer.position) >= least) continue;
                const Vec3 point = glm::mix(start, strip[end], nearest_fraction(*from, *to, pointer.position));
                if (workspace.view.visibility.cuts_away(point.y)) continue;
                least = distance_to_line({*from, *to}, pointer.position);
                hit = {.entity = Entity::item(item.id), .point = point};
            }
        }
    });
    return hit;
}

Hit hit_under(const Workspace& workspace, const Pointer& pointer) {
    const Level& level = *workspace.level;
    const Pointed pointed = pointed_at(workspace, pointer.projection, pointer.position);
    if (const std::optional<ActorHit> actor = actor_under(workspace, pointer); actor && !pointer.shift)
        return {.entity = Entity::item(actor->id), .point = actor->point};
    if (const Hit wire = wire_under(workspace, pointer); wire.entity && !pointer.shift) return wire;
    if (pointed.block) return {.entity = Entity::item(*pointed.block), .point = pointed.level->point};
    if (pointed.mesh && !pointer.shift) {
        for (const Volume& volume : std::views::reverse(workspace.project().volumes)) {
            const Entity entity = Entity::item(volume.id);
            if (workspace.view.visibility.hides(entity) || !contains(volume, pointed.mesh->point)) continue;
            return {.entity = entity, .point = pointed.mesh->point};
        }
        if (!pointer.control) return {.polygon = pointed.mesh->point};
    }
    if (!pointed.level) return {};
    return {.entity = Entity::object(level.object_of(level.scene.triangles[pointed.level->triangle]))};
}

/// Whatever is shown and lies wholly within a rectangle of the screen.
std::set<Entity> entities_within(const Workspace& workspace, const Projection& projection,
                                 const ScreenRectangle& area) {
    const auto within = [&](const Vec3& point) {
        const std::optional<Vec2> seen = projection.to_screen(point);
        return seen && glm::clamp(*seen, area.min, area.max()) == *seen;
    };
    std::set<Entity> entities;
    const Visibility& visibility = workspace.view.visibility;
    for (const Entity entity : all_entities(workspace.project(), *workspace.level)) {
        const Box box = bounds_of_entity(workspace.crowd.shown_project(), *workspace.level, entity);
        if (box.empty() || visibility.hides(entity) || box.min.y > visibility.cut_height ||
            box.max.y < visibility.lowest_shown())
            continue;
        if (std::ranges::all_of(corners_of(box), within)) entities.insert(entity);
    }
    return entities;
}

class SelectTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Select", Icon::near_me, '2',
                "Choose objects, items and polygons, and move, turn and resize the items."};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click or drag a box  ·  Ctrl-click: add  ·  Shift-click: the object under the mesh  ·  F: frame";
    }

    [[nodiscard]] std::string_view hint_for(const ViewState& view) const override {
        if (view.selection.items().empty()) return hint();
        return "W: move  ·  E: turn  ·  R: resize  ·  Ctrl-drag: snap to a grid  ·  Ctrl+D: duplicate  ·  Del: delete";
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        const std::vector<Handle> handles =
            handles_of(workspace.crowd.shown_project(), workspace.view, pointer.projection, pointer.scale);
        const Handle* handle = handle_at(handles, pointer.position, pointer.scale);
        if (pointer.pressed) press(workspace, pointer, handle);
        if (!pointer.held || key_pressed(Key::escape)) {
            if (pointer.held && drag_) workspace.requests.step = Requests::Step::abandon_gesture;
            drag_.reset();
            boxing_ = false;
        }
        if (drag_) {
            workspace.view.lit_handle = drag_->handle();
            drag_->follow(workspace, pointer);
        } else if (boxing_ && is_drag(pressed_at_, pointer)) {
            const ScreenRectangle area{glm::min(pressed_at_, pointer.position),
                                       glm::abs(pointer.position - pressed_at_)};
            workspace.view.selection_box = area;
            workspace.view.selection = {entities_within(workspace, pointer.projection, area)};
            workspace.view.selection.entities.insert(kept_.begin(), kept_.end());
        } else if (handle != nullptr) {
            workspace.view.lit_handle = handle->name();
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        }
    }

private:
    void press(Workspace& workspace, const Pointer& pointer, const Handle* handle) {
        Selection& selection = workspace.view.selection;
        pressed_at_ = pointer.position;
        boxing_ = false;
        drag_.reset();
        if (handle != nullptr) {
            drag_.emplace(workspace, pointer, *handle);
            return;
        }
        const Hit hit = hit_under(workspace, pointer);
        const bool on_selected_item =
            hit.entity && hit.entity->kind == Entity::Kind::item && selection.has(*hit.entity);
        kept_ = pointer.control ? selection.entities : std::set<Entity>();
        if (pointer.control) {
            if (hit.entity) selection.toggle(*hit.entity);
        } else if (on_selected_item) {
            // Only what was selected already slides, so that a careless click moves nothing.
            drag_.emplace(workspace, pointer, Handle{Handle::Kind::disc, {"Slide", hit.point, Grip::Way::level}});
            return;
        } else {
            selection = {.polygon = hit.polygon};
            if (hit.entity) selection.entities.insert(*hit.entity);
        }
        boxing_ = true;
    }

    std::optional<HandleDrag> drag_;
    bool boxing_ = false;
    Vec2 pressed_at_{0};
    /// What stays selected whatever the box holds.
    std::set<Entity> kept_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool() {
    return std::make_unique<SelectTool>();
}

}  // namespace navscope::viewer
