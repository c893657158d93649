#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/items/agent_brush.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/tools/actor_drag.h"
#include "app/viewer/tools/placing.h"
#include "app/viewer/widgets/controls.h"
#include "app/viewer/widgets/tool_options.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

constexpr double widest_brush = 40;

/// Selects them too.
void add_agents(Workspace& workspace, std::vector<Vec3> places, const char* label) {
    const Project& project = workspace.project();
    places.resize(std::min(places.size(), most_agents - project.agents.size()));
    // A recording hides the project's agents.
    if (places.empty() || workspace.frame().is_recorded) return;
    std::vector<NamedAgent> agents;
    ItemId id = next_item_id(project);
    const std::string type = type_for_new_agents(workspace);
    for (const Vec3& place : places) {
        workspace.view.selection.entities.insert(Entity::item(id));
        agents.push_back({.id = id++, .position = place, .agent_type = type});
    }
    request_edit(workspace, label, [agents = std::move(agents)](Project& edited) {
        for (const NamedAgent& agent : agents) put_item(edited, agent);
    });
}

void erase_agents(Workspace& workspace, const Vec3& centre, double radius) {
    std::vector<ItemId> under;
    for (const NamedAgent& agent : workspace.crowd.shown_project().agents) {
        const Vec3 offset = agent.position - centre;
        if (glm::length(plan(offset)) <= radius && std::abs(offset.y) < workspace.agent().height &&
            is_shown(agent.id, agent.position.y, workspace.view.visibility)) {
            under.push_back(agent.id);
        }
    }
    if (!under.empty())
        request_edit(workspace, "Erase agents", [under](Project& project) { remove_items(project, under); });
}

/// Changes the tasks of the selected agents, or of all when none is selected. `change` is told where each is now.
void order_agents(Workspace& workspace, const char* label, const std::function<void(Task&, const Vec3&)>& change) {
    const bool all = selected_among(workspace.project().agents, workspace.view.selection).empty();
    std::vector<NamedAgent> ordered;
    for (const NamedAgent& agent : workspace.project().agents) {
        if (!all && !workspace.view.selection.has(Entity::item(agent.id))) continue;
        const NamedAgent* staged = find_item(workspace.crowd.shown_project().agents, agent.id);
        change(ordered.emplace_back(agent).task, rounded((staged != nullptr ? *staged : agent).position));
    }
    request_edit(workspace, label, [ordered = std::move(ordered)](Project& project) {
        for (const NamedAgent& agent : ordered) put_item(project, agent);
    });
}

/// From the pointer to the tip of the marker's pin, when the pointer is on it.
std::optional<Vec2> hold_on_marker(const Workspace& workspace, const Pointer& pointer) {
    const std::optional<Vec3>& marker = workspace.crowd.shown_project().crowd.marker;
    const std::optional<Vec2> tip = marker ? pointer.projection.to_screen(*marker) : std::nullopt;
    return tip && is_on_pin(*tip, pointer) ? std::optional(*tip - pointer.position) : std::nullopt;
}

class AgentTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Agent", Icon::directions_walk, '9',
                "Add agents, one by one or with a brush, and tell them where to go."};
    }

    [[nodiscard]] std::string_view hint() const override {
        constexpr std::array hints{
            "Click: add an agent  ·  Drag an agent: move it  ·  Drag a box: select",
            "Drag: paint agents  ·  Shift-drag: erase them",
            "Click: send the selected agents there (all, if none is selected)  ·  Click an agent or drag a box: select",
            "Click each place that the selected agents visit in turn  ·  Click an agent or drag a box: select",
            "Click: place a marker for the selected agents to chase  ·  Drag the marker to move it",
        };
        return hints[static_cast<std::size_t>(mode_)];
    }

    void draw_options(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        begin_tool_options(workspace, 310);
        const bool just_taken = ImGui::IsWindowAppearing() || ImGui::GetFrameCount() > last_frame_ + 1;
        if (just_taken) workspace.preferences.layout.show(crowd_tab);
        has_painted_ = has_painted_ && !just_taken && mode_ == Mode::paint;
        last_frame_ = ImGui::GetFrameCount();
        if (workspace.frame().is_recorded) {
            controls.text("Close the recording to add agents.", theme::muted);
            return ImGui::End();
        }
        controls.choice("Agent tool",
                        "Place and Paint add agents. Send, Patrol and Chase give a task to the selected agents, or to "
                        "all agents when none is selected.",
                        {"Place", "Paint", "Send", "Patrol", "Chase"}, mode_);
        if (mode_ == Mode::paint) {
            ImGui::SameLine();
            ImGui::SetNextItemWidth(controls.scaled(120));
            controls.slider({"Brush", "Brush %.1f m", 1, widest_brush,
                             "The brush's radius, in metres. Raise it to paint hundreds with one click.", true},
                            brush_radius_);
            brush_radius_ = std::clamp(brush_radius_, 0.1, widest_brush);
        }
        if (workspace.project().agents.size() >= most_agents) {
            ImGui::SameLine();
            controls.text(fmt::format("A project holds at most {}", counted(most_agents, "agent")), theme::warning);
        }
        ImGui::End();
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        const bool released = std::exchange(held_, pointer.held) && !pointer.held;
        const bool moved = std::exchange(last_position_, pointer.position) != pointer.position;
        if (mode_ == Mode::paint) {
            paint(workspace, pointer, pointer.pressed || (pointer.held && moved));
            return;
        }
        if (pointer.pressed) press(workspace, pointer);
        if (drag_ && !drag_->follow(workspace, pointer)) drag_.reset();
        if (to_marker_tip_ && pointer.held && moved) move_marker(workspace, pointer);
        if (on_ground_ && is_drag(pressed_at_, pointer)) boxing_ = true;
        if (boxing_ && pointer.held) select_in_box(workspace, pointer);
        if (released && on_ground_ && !boxing_) click_ground(workspace, pointer);
        if (pointer.held) return;

        to_marker_tip_.reset();
        on_ground_ = boxing_ = false;
        if (hold_on_marker(workspace, pointer) || agent_under(workspace, pointer)) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        } else {
            workspace.view.pointed_at = end_pointed_at(workspace, pointer.projection, pointer.position);
        }
    }

private:
    enum class Mode : std::uint8_t { place, paint, send, patrol, chase };

    static std::optional<ActorHit> agent_under(const Workspace& workspace, const Pointer& pointer) {
        const std::optional<ActorHit> hit = actor_under(workspace, pointer);
        return hit && hit->is_agent ? hit : std::nullopt;
    }

    void paint(Workspace& workspace, const Pointer& pointer, bool stroke) {
        const Pointed pointed = pointed_at(workspace, pointer.projection, pointer.position);
        // The strokes add up, so that the next order goes to all that were painted.
        if (pointer.pressed && !std::exchange(has_painted_, true)) workspace.view.selection = {};
        if (const std::optional<Vec3> point = pointed.point()) {
            workspace.view.crowd.brush = {*point, brush_radius_};
            if (stroke && pointer.shift) erase_agents(workspace, *point, brush_radius_);
        }
        if (!stroke || pointer.shift || !pointed.mesh) return;
        add_agents(workspace,
                   places_under_brush(*workspace.mesh(), workspace.agent(), *pointed.mesh, brush_radius_,
                                      workspace.crowd.shown_project().agents),
                   "Paint agents");
    }

    void press(Workspace& workspace, const Pointer& pointer) {
        Selection& selection = workspace.view.selection;
        pressed_at_ = pointer.position;
        drag_.reset();
        to_marker_tip_ = hold_on_marker(workspace, pointer);
        const std::optional<ActorHit> hit = to_marker_tip_ ? std::nullopt : agent_under(workspace, pointer);
        on_ground_ = !to_marker_tip_ && !hit;
        boxing_ = false;
        kept_ = pointer.control ? selection.entities : std::set<Entity>();
        if (!hit) return;
        const Entity entity = Entity::item(hit->id);
        if (pointer.control) {
            selection.toggle(entity);
            return;
        }
        if (mode_ != Mode::place || !selection.has(entity)) selection = {{entity}};
        if (mode_ == Mode::place) drag_.emplace(workspace, pointer, hit->point);
    }

    void move_marker(Workspace& workspace, const Pointer& pointer) const {
        if (const auto place = end_pointed_at(workspace, pointer.projection, pointer.position + *to_marker_tip_))
            request_edit(workspace, "Marker", [place](Project& project) { project.crowd.marker = place; });
    }

    void select_in_box(Workspace& workspace, const Pointer& pointer) const {
        ViewState& view = workspace.view;
        const ScreenRectangle area{glm::min(pressed_at_, pointer.position), glm::abs(pointer.position - pressed_at_)};
        view.selection_box = area;
        view.selection = {kept_};
        for (const NamedAgent& agent : workspace.crowd.shown_project().agents) {
            const auto seen = pointer.projection.to_screen(agent.position + Vec3{0, workspace.agent().height / 2, 0});
            if (seen && glm::clamp(*seen, area.min, area.max()) == *seen &&
                is_shown(agent.id, agent.position.y, view.visibility)) {
                view.selection.entities.insert(Entity::item(agent.id));
            }
        }
    }

    void click_ground(Workspace& workspace, const Pointer& pointer) const {
        const std::optional<Vec3> place = end_pointed_at(workspace, pointer.projection, pointer.position);
        if (!place) return;
        if (mode_ == Mode::place) {
            workspace.view.selection = {kept_};
            add_agents(workspace, {*place}, "Add agent");
        } else if (mode_ == Mode::send) {
            order_agents(workspace, "Send", [&](Task& task, const Vec3& /*now*/) { task = {.target = place}; });
        } else if (mode_ == Mode::patrol) {
            order_agents(workspace, "Patrol", [&](Task& task, const Vec3& now) {
                // The first click makes a walk there and back, and the others go before the way back.
                if (task.chase || task.patrol.empty()) task = {.patrol = {now}};
                task.patrol.insert(task.patrol.end() - 1, *place);
            });
        } else {
            order_agents(workspace, "Chase", [](Task& task, const Vec3& /*now*/) { task = {.chase = true}; });
            request_edit(workspace, "Chase", [place](Project& project) { project.crowd.marker = place; });
        }
    }

    Mode mode_ = Mode::place;
    double brush_radius_ = 4;
    bool has_painted_ = false;
    int last_frame_ = 0;

    Vec2 pressed_at_{0};
    Vec2 last_position_{0};
    bool held_ = false;
    /// What the press took hold of: agents, the marker, or else the ground, from which a drag draws a box.
    std::optional<ActorDrag> drag_;
    std::optional<Vec2> to_marker_tip_;
    bool on_ground_ = false;
    bool boxing_ = false;
    /// What stays selected whatever the box holds.
    std::set<Entity> kept_;
};

}  // namespace

std::unique_ptr<Tool> make_agent_tool() {
    return std::make_unique<AgentTool>();
}

}  // namespace navscope::viewer
