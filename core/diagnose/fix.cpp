#include "core/diagnose/fix.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/bake/engine_presets.h"
#include "core/project/derive.h"
#include "core/project/edits.h"
#include "core/project/markup_space.h"

namespace navscope {
namespace {

/// `place` is from 0 for the first of the agents to below 1 for the last.
void change_movement(ChangeMovement::How how, double place, Movement& movement) {
    switch (how) {
        case ChangeMovement::How::fit_collider:
            return movement.collider_radius.reset();
        case ChangeMovement::How::fit_avoidance_radius:
            return movement.avoidance_radius.reset();
        case ChangeMovement::How::turn_before_moving:
            movement.turn_before_moving = true;
            break;
        case ChangeMovement::How::brake_in_time:
            movement.auto_braking = true;
            break;
        case ChangeMovement::How::follow_ground:
            movement.follow_ground = true;
            break;
        case ChangeMovement::How::rank_priorities:
            movement.priority = static_cast<int>(place * (last_priority + 1));
            break;
        case ChangeMovement::How::avoid_carefully:
            movement.avoidance = Avoidance::high;
            break;
        case ChangeMovement::How::unpin:
            movement.pinned = false;
            break;
        case ChangeMovement::How::take_turns:
            movement.take_turns = true;
            break;
    }
}

struct ChangeMaker {
    Project& project;
    NamedAgentType& type;

    void operator()(const ChangeSetting& change) const {
        // Cells that suit one size of agent may cost another its doors.
        const bool is_its_own = type.cell_size || project.agent_types.size() > 1;
        if (change.setting == Setting(&BakeSettings::cell_size) && is_its_own) {
            type.cell_size = change.value;
        } else {
            set_value(change.setting, change.value, type.agent, project.bake);
        }
    }
    void operator()(const EditLevel& /*change*/) const {}
    void operator()(const BakeAgain& /*change*/) const {}
    void operator()(const ClearBounds& /*change*/) const { project.bake.bounds.reset(); }
    void operator()(const ChangeImport& change) const {
        for (std::size_t scene = 0; scene < project.scenes.size(); ++scene)
            change_import(project, scene, change.transform);
    }
    void operator()(const PutRule& change) const { put_rule_last(project, change.rule); }
    void operator()(const AddLink& change) const {
        project.links.push_back(
            {.id = next_item_id(project), .name = next_item_name(project, "Link"), .link = change.link});
    }
    void operator()(const MoveLinkEnd& change) const {
        for (NamedLink& item : project.links) {
            if (item.id != change.link) continue;
            (change.end == MoveLinkEnd::End::from ? item.link.from : item.link.to) = change.place;
        }
    }
    void operator()(const MakeLinkTwoWay& change) const {
        for (NamedLink& item : project.links) item.link.two_way |= item.id == change.link;
    }
    void operator()(const OpenLink& change) const {
        NamedLink* const item = find_item(project.links, change.link);
        if (item == nullptr) return;
        item->enabled = true;
        if (!applies_to_type(item->agent_types, type.name)) item->agent_types.push_back(type.name);
    }

    void operator()(const RemoveIsland& change) const {
        Volume hole = change.hole;
        hole.id = next_item_id(project);
        hole.name = next_item_name(project, "Removed island");
        project.volumes.push_back(std::move(hole));
    }

    void operator()(const MakeWalkable& change) const {
        for (Block& block : project.blocks) {
            if (block.id == change.block) block.role = Role::walkable;
        }
    }
    void operator()(const StopCarving& change) const {
        if (NamedObstacle* const item = find_item(project.obstacles, change.obstacle)) item->obstacle.carve = false;
    }
    void operator()(const RemoveItem& change) const { remove_items(project, std::array{change.item}); }
    void operator()(const AllowArea& change) const { std::erase(type.excluded_areas, change.area); }
    void operator()(const RemoveRule& change) const {
        std::erase_if(project.rules, [&](const ObjectRule& rule) { return rule.match == change.match; });
    }
    void operator()(const SetAreaCost& change) const { listed_area(project, change.area).cost = change.cost; }
    void operator()(const CarveOnlyStationary& change) const {
        const std::set<ItemId> ids(change.obstacles.begin(), change.obstacles.end());
        for (NamedObstacle& item : project.obstacles) {
            if (ids.contains(item.id)) item.obstacle.carve = item.obstacle.only_when_stationary = true;
        }
    }
    void operator()(const EnablePlanningOptimisations& /*change*/) const { project.crowd.planning = {}; }
    void operator()(const MovePlace& change) const {
        for (NamedAgent& agent : project.agents) {
            if (agent.position == change.from) agent.position = change.to;
            if (agent.task.target == change.from) agent.task.target = change.to;
            std::ranges::replace(agent.task.patrol, change.from, change.to);
        }
        if (project.crowd.marker == change.from) project.crowd.marker = change.to;
        for (Spawn& spawn : project.spawns) {
            if (spawn.position == change.from) spawn.position = change.to;
        }
    }
    void operator()(const ChangeMovement& change) const {
        std::map<ItemId, double> places;
        for (const ItemId id : change.agents)
            places.emplace(id, static_cast<double>(places.size()) / static_cast<double>(change.agents.size()));
        for (NamedAgent& agent : project.agents) {
            if (const auto found = places.find(agent.id); found != places.end())
                change_movement(change.how, found->second, agent.movement);
        }
    }
};

}  // namespace

double value_of(Setting setting, const Project& project, std::size_t agent_type) {
    return value_of(setting, project.agent_types[agent_type].agent, bake_of(project, agent_type));
}

bool is_bake_setting(const Change& change) {
    const auto* set = std::get_if<ChangeSetting>(&change);
    return set != nullptr && !info_of(set->setting).is_of_agent();
}

bool Fix::changes_agent() const {
    return std::ranges::any_of(changes, [](const Change& change) {
        return std::holds_alternative<ChangeSetting>(change) && !is_bake_setting(change);
    });
}

void Fix::add(const Change& change) {
    if (const auto* added = std::get_if<ChangeSetting>(&change)) {
        std::erase_if(changes, [&](const Change& other) {
            const auto* old = std::get_if<ChangeSetting>(&other);
            return old != nullptr && old->setting == added->setting;
        });
    }
    if (std::ranges::count(changes, change) > 0) return;
    // Baking comes last.
    changes.insert(std::ranges::find(changes, Change{BakeAgain{}}), change);
}

void Fix::add(const Fix& more) {
    for (const Change& change : more.changes) add(change);
}

AgentType most_modest_change(const AgentType& agent) {
    const auto to_millimetres = [](double length) { return std::round(length * 1000) / 1000; };
    AgentType changed = agent;
    changed.radius = to_millimetres(0.7 * agent.radius);
    changed.height = to_millimetres(0.8 * agent.height);
    changed.step_height = std::max(agent.step_height, to_millimetres(0.45 * agent.height));
    changed.max_slope_degrees = std::max(agent.max_slope_degrees, 60.0);
    return changed;
}

bool is_modest(const Fix& fix, const AgentType& agent) {
    AgentType changed = agent;
    BakeSettings unread;
    for (const Change& change : fix.changes) {
        if (const auto* set = std::get_if<ChangeSetting>(&change)) set_value(set->setting, set->value, changed, unread);
    }
    const AgentType most = most_modest_change(agent);
    return changed.radius >= std::min(most.radius, agent.radius) &&
           changed.height >= std::min(most.height, agent.height) && changed.step_height <= most.step_height &&
           changed.max_slope_degrees <= most.max_slope_degrees;
}

ImportTransform import_of(const Project& project) {
    return project.scenes.empty() ? ImportTransform{} : project.scenes.front().transform;
}

void apply_fix(const Fix& fix, Project& project, std::size_t agent_type) {
    for (const Change& change : fix.changes) std::visit(ChangeMaker{project, project.agent_types[agent_type]}, change);
}

}  // namespace navscope
