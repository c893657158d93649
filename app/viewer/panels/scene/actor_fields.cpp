// The part of item_fields.h that is about obstacles and agents.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/field_rows.h"
#include "app/viewer/panels/scene/item_fields.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// Returns whether the user has taken it away.
bool removable_fact(Rows& rows, const char* label, const std::string& words, const char* tooltip) {
    rows.controls.row(label);
    rows.controls.text(rows.controls.fitted(words, ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight()));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
    if (!remove_button(rows.controls, fmt::format("Remove {}", label), tooltip)) return false;
    rows.changed = label;
    return true;
}

void edit_form(Rows& rows, Obstacle& obstacle) {
    constexpr double least = NamedObstacle::least_size;
    constexpr double most = NamedObstacle::most_size;
    rows.choice("Shape", "The obstacle's shape. All shapes stand upright.", {"Box", "Cylinder", "Capsule"},
                obstacle.shape);
    if (obstacle.shape == Obstacle::Shape::box) {
        rows.point("Size", "The size along the box's own axes. The centre stays in place.", obstacle.size);
        obstacle.size = glm::clamp(obstacle.size, least, most);
        rows.slider(
            {"Yaw", "%.0f°", -180, 180,
             "The rotation around the Y axis, in degrees. A higher value turns it anticlockwise, seen from above."},
            obstacle.yaw_degrees, -3600, 3600);
        return;
    }
    rows.slider({"Radius", "%.2f m", 0.1, 10, "In metres. The hole is wider by the agent's radius.", true},
                obstacle.radius, least, most);
    rows.slider(
        {"Height", "%.2f m", 0.1, 10,
         "The height in metres. The centre stays in place, so a tall obstacle also carves the floor above or below.",
         true},
        obstacle.height, least, most);
}

void edit_carving(Rows& rows, Obstacle& obstacle) {
    enum class Carving : std::uint8_t { never, always, when_still };
    Carving carving = obstacle.only_when_stationary ? Carving::when_still : Carving::always;
    if (!obstacle.carve) carving = Carving::never;
    rows.controls.row("Carve");
    if (rows.controls.choice("Carve",
                             "Never: the mesh is not changed, and agents only steer around the obstacle. Always: it "
                             "carves a hole that moves with it. At rest: in a run it carves only after it has stopped "
                             "moving, like Unity's Carve Only Stationary.",
                             {"Never", "Always", "At rest"}, carving)) {
        obstacle.carve = carving != Carving::never;
        obstacle.only_when_stationary = carving == Carving::when_still;
        rows.changed = "Carve";
    }
    if (obstacle.carve) {
        rows.slider({"Move threshold", "%.2f m", 0, 2,
                     "In a run, the hole is updated only when the obstacle has moved this far, in metres. Raise it to "
                     "carve less often."},
                    obstacle.move_threshold, 0, NamedObstacle::most_size);
    }
    if (carving == Carving::when_still) {
        rows.slider({"Time to rest", "%.2f s", 0, 5,
                     "How long the obstacle must stand still before it carves, in seconds. Raise it so that a short "
                     "stop carves nothing."},
                    obstacle.settling_time, 0, 3600);
    }
    if (obstacle.patrol.empty()) return;
    rows.slider({"Patrol speed", "%.1f m/s", 0, 10, "In metres a second. Raise it and it carves more often."},
                obstacle.patrol_speed, 0, most_speed);
    if (removable_fact(rows, "Patrol", counted(obstacle.patrol.size(), "waypoint"), "Makes it stand still."))
        obstacle.patrol.clear();
}

void edit_task(Rows& rows, Task& task) {
    std::string words = task.target ? "Go to " + coordinates(*task.target) : "";
    if (!task.patrol.empty()) words = "Patrol " + counted(task.patrol.size(), "place");
    if (task.chase) words = "Chase the marker";
    if (words.empty()) {
        rows.controls.fact("Task", "Stand", "Use the Agent tool to give it a destination.");
    } else if (removable_fact(rows, "Task", words, "Removes the task, so that the agent stands still.")) {
        task = {};
    }
}

void edit_motion(Rows& rows, Movement& movement) {
    rows.slider(
        {"Top speed", "%.1f m/s", 0, 12, "In metres per second. A faster agent needs more room to turn and to stop."},
        movement.speed, 0, most_speed);
    rows.slider(
        {"Acceleration", "%.1f m/s²", 0.5, 100,
         "In metres per second squared. With a low value the agent starts, stops and avoids others late.", true},
        movement.acceleration, 0, most_acceleration);
    rows.slider({"Turn rate", "%.0f°/s", 10, 1440,
                 "In degrees per second. With a low value the agent must stop to turn, or it makes wide turns and may "
                 "circle its destination.",
                 true},
                movement.turn_rate, 0, most_turn_rate);
    rows.slider(
        {"Stop distance", "%.2f m", 0, 5,
         "The agent has arrived when it is this near to its destination, in metres. Raise it if the agent circles."},
        movement.stopping_distance, 0, 1000);
    rows.on_or_off("Auto-brake", "On: the agent slows down to stop at its destination. Off: it arrives at full speed.",
                   movement.auto_braking);
    rows.on_or_off("Turn first",
                   "On: the agent slows down or stops while it turns. Off: it always moves in the direction that it "
                   "faces, like a car.",
                   movement.turn_before_moving);
    rows.on_or_off("Follow ground", "On: it follows the ground. Off: it keeps the height at which it was placed.",
                   movement.follow_ground);
}

void edit_avoidance(Rows& rows, Movement& movement, double baked_radius) {
    rows.choice("Avoidance",
                "A higher quality avoids more neighbours and looks further ahead, but takes more time. With Off, the "
                "agent walks through others.",
                {"Off", "Low", "Mid", "High"}, movement.avoidance);
    double priority = movement.priority;
    rows.slider({"Priority", "%.0f", 0, last_priority, "An agent with a lower number has right of way, as in Unity."},
                priority, 0, last_priority);
    movement.priority = static_cast<int>(std::lround(priority));
    const auto radius = [&](const char* label, const char* tooltip, std::optional<double>& own) {
        double shown = own.value_or(baked_radius);
        rows.slider({label, "%.2f m", 0, 2, tooltip, false, !own}, shown, 0, most_agent_radius);
        if (rows.changed == label) own = shown == baked_radius ? std::nullopt : std::optional(shown);
    };
    radius("Avoidance radius",
           "The distance that other agents keep from this agent's centre, in metres. When it is grey, it is the agent "
           "type's radius.",
           movement.avoidance_radius);
    radius("Collider",
           "The radius of the agent's body, in metres. If it is larger than the agent type's radius, the agent scrapes "
           "along walls.",
           movement.collider_radius);
    rows.on_or_off("Pinned", "On: while the agent stands, it never moves aside for others.", movement.pinned);
    rows.on_or_off(
        "Takes turns",
        "On: the agent waits for its turn at narrow passages and links. Off: it does not, as in most engines, so "
        "agents of equal priority can jam.",
        movement.take_turns);
}

void edit_agent_type(Rows& rows, std::string& chosen, const std::vector<NamedAgentType>& types) {
    if (types.size() == 1 && chosen.empty()) return;
    constexpr const char* label = "Agent type";
    constexpr const char* in_use = "The type in use";
    Controls& controls = rows.controls;
    controls.row(label);
    controls.fonts().require(chosen);
    if (!ImGui::BeginCombo("##agent type", chosen.empty() ? in_use : chosen.c_str())) {
        controls.describe("Agent's type",
                          "Its size, and the mesh that it walks on. Agents of all types can be in one run.");
        return;
    }
    const auto offer = [&](const char* words, const std::string& name) {
        if (!controls.menu_item(words, nullptr, "Gives the agent this type.", chosen == name)) return;
        chosen = name;
        rows.changed = label;
    };
    offer(in_use, "");
    for (const NamedAgentType& type : types) offer(type.name.c_str(), type.name);
    ImGui::EndCombo();
}

void edit_exclusions(Rows& rows, std::vector<std::string>& excluded, const std::vector<std::string>& areas) {
    if (areas.size() == 1) return;
    Controls& controls = rows.controls;
    controls.row("Excluded areas");
    const std::string shown = excluded.empty() ? "None" : fmt::format("{}", fmt::join(excluded, ", "));
    controls.fonts().require(shown);
    if (!ImGui::BeginCombo("##excluded", shown.c_str())) {
        controls.describe("Excluded areas", "Areas that it never enters, besides those that its agent type excludes.");
        return;
    }
    for (const std::string& area : std::span(areas).subspan(1)) {
        const bool off = std::ranges::count(excluded, area) > 0;
        if (!controls.menu_item(area.c_str(), nullptr, "Excludes or allows this area for the agent.", off)) continue;
        if (std::erase(excluded, area) == 0) excluded.push_back(area);
        rows.changed = "Excluded areas";
    }
    ImGui::EndCombo();
}

void edit_shared_fields(Rows& rows, const Workspace& /*workspace*/, NamedObstacle& named) {
    edit_form(rows, named.obstacle);
    edit_carving(rows, named.obstacle);
}

void edit_shared_fields(Rows& rows, const Workspace& workspace, NamedAgent& agent) {
    edit_agent_type(rows, agent.agent_type, workspace.project().agent_types);
    edit_task(rows, agent.task);
    edit_motion(rows, agent.movement);
    edit_avoidance(rows, agent.movement, type_of(agent, workspace.project(), workspace.view.agent_type).agent.radius);
    edit_exclusions(rows, agent.excluded_areas, workspace.meshes.area_names());
}

template <class Value, class... Members>
void copy_changed(const Value& before, const Value& after, Value& other, Members... members) {
    ((before.*members != after.*members ? void(other.*members = after.*members) : void()), ...);
}

void copy_changes(const NamedObstacle& before, const NamedObstacle& after, NamedObstacle& other) {
    copy_changed(before.obstacle, after.obstacle, other.obstacle, &Obstacle::shape, &Obstacle::size,
                 &Obstacle::yaw_degrees, &Obstacle::radius, &Obstacle::height, &Obstacle::carve,
                 &Obstacle::only_when_stationary, &Obstacle::move_threshold, &Obstacle::settling_time,
                 &Obstacle::patrol, &Obstacle::patrol_speed);
}

void copy_changes(const NamedAgent& before, const NamedAgent& after, NamedAgent& other) {
    copy_changed(before, after, other, &NamedAgent::task, &NamedAgent::excluded_areas, &NamedAgent::agent_type);
    copy_changed(before.movement, after.movement, other.movement, &Movement::speed, &Movement::acceleration,
                 &Movement::turn_rate, &Movement::stopping_distance, &Movement::auto_braking,
                 &Movement::turn_before_moving, &Movement::follow_ground, &Movement::avoidance, &Movement::priority,
                 &Movement::avoidance_radius, &Movement::collider_radius, &Movement::pinned, &Movement::take_turns);
}

template <class Item>
void edit_as_one(Workspace& workspace, std::vector<Item> Project::* list, const char* noun) {
    const std::vector<Item>& items = workspace.project().*list;
    const std::vector<ItemId> ids = selected_among(items, workspace.view.selection);
    if (ids.empty()) return;
    const Item& before = *find_item(items, ids.front());
    Item after = before;
    ImGui::PushID(noun);
    workspace.controls.bold(counted(ids.size(), noun), theme::muted);
    workspace.controls.describe({},
                                "The values are those of the first selected item. A change applies to all of them.");
    Rows rows{workspace.controls};
    edit_shared_fields(rows, workspace, after);
    ImGui::PopID();
    if (rows.changed == nullptr) return;
    request_edit(workspace, rows.changed, [=](Project& project) {
        for (const ItemId id : ids) {
            if (Item* other = find_item(project.*list, id)) copy_changes(before, after, *other);
        }
    });
}

}  // namespace

const char* edit_fields(Workspace& workspace, NamedObstacle& named) {
    Rows rows{workspace.controls};
    rows.point("Centre", "The middle of the obstacle, where a run starts it.", named.obstacle.centre);
    edit_shared_fields(rows, workspace, named);
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, NamedAgent& agent) {
    Rows rows{workspace.controls};
    rows.point("Starts at", "Where a run starts the agent. Changing it during a run takes the agent there.",
               agent.position);
    edit_shared_fields(rows, workspace, agent);
    return rows.changed;
}

void edit_selected_actors(Workspace& workspace) {
    edit_as_one(workspace, &Project::agents, "agent");
    edit_as_one(workspace, &Project::obstacles, "obstacle");
}

}  // namespace navscope::viewer
