#include "core/diagnose/fix.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <set>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/bake/engine_presets.h"
#include "core/diagnose/cause.h"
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

/// By `ChangeMovement::How`.
constexpr std::array<std::string_view, 9> movement_orders{"reduce the collider of {} to the bake's radius",
                                                          "set the avoidance radius of {} to the bake's radius",
                                                          "make {} turn before moving",
                                                          "turn on auto-braking for {}",
                                                          "make {} follow the ground",
                                                          "give {} different priorities",
                                                          "raise the avoidance quality of {} to high",
                                                          "unpin {}",
                                                          "make {} take turns at narrow passages"};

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

/// Each begins in lower case.
struct ChangeWords {
    const Project& project;
    std::size_t agent_type;

    std::string operator()(const ChangeSetting& change) const {
        const SettingInfo& info = info_of(change.setting);
        std::string noun = info.label;
        noun.front() = static_cast<char>(std::tolower(noun.front()));
        const double now = value_of(change.setting, project, agent_type);
        AgentType agent = project.agent_types[agent_type].agent;
        BakeSettings bake = bake_of(project, agent_type);
        if (change.setting == Setting(&BakeSettings::cell_size) && project.agent_types.size() > 1)
            noun += " of " + project.agent_types[agent_type].name;
        set_value(change.setting, change.value, agent, bake);
        const std::string typed = as_typed_in_engine(change.setting, agent, bake);
        return fmt::format("{0} the {1} from {2:.3g}{4} to {3:g}{4}{5}", change.value > now ? "raise" : "lower", noun,
                           now, change.value, info.unit.suffix,
                           typed.empty() ? "" : fmt::format(" ({} in {})", typed, label_of(bake.engine)));
    }

    std::string operator()(const EditLevel& change) const {
        const bool is_slope = change.reason == Reason::slope;
        const auto amount = [&](double value) {
            return is_slope ? fmt::format("{:.0f}°", std::ceil(value - 0.05)) : in_metres(value);
        };
        using Words = std::array<std::string_view, 2>;
        const auto [action, fault] = is_slope                            ? Words{"flatten the slope", "steep"}
                                     : change.reason == Reason::narrow   ? Words{"widen the opening", "narrow"}
                                     : change.reason == Reason::headroom ? Words{"raise the ceiling", "low"}
                                                                         : Words{"lower the step", "high"};
        const double whole = std::abs(change.safe_size - change.size);
        std::string excess = " from " + amount(change.size);
        if (change.excess > 0) {
            const bool cells_need_more = whole - change.excess > (is_slope ? 2 : 0.055);
            excess =
                fmt::format(", which is {} too {}{},", amount(change.excess), fault,
                            cells_need_more ? fmt::format(" for the agent and {} for the cells", amount(whole)) : "");
        }
        return fmt::format("{}{}{} to {}{}", action, Culprit{change.object}.after(is_slope ? "on" : "at"), excess,
                           amount(change.safe_size),
                           change.stretch > 0
                               ? fmt::format(" (and any other along the {:.1f} m that are blocked)", change.stretch)
                               : "");
    }

    std::string operator()(const BakeAgain& /*change*/) const { return "bake the game's mesh again"; }

    std::string operator()(const ClearBounds& /*change*/) const { return "bake the whole level, with no bounds"; }
    std::string operator()(const ChangeImport& change) const {
        const ImportTransform now = import_of(project);
        const ImportTransform& then = change.transform;
        std::vector<std::string> parts;
        if (then.scale != now.scale) parts.push_back(fmt::format("at a scale of {:g}", then.scale));
        if (then.up != now.up) parts.push_back(fmt::format("with {} up", then.up == UpAxis::y ? 'Y' : 'Z'));
        if (then.mirror != now.mirror)
            parts.emplace_back(then.mirror == Mirror::none ? "without mirroring" : "mirrored");
        if (then.flip_faces != now.flip_faces) {
            parts.emplace_back(then.flip_faces ? "with its faces flipped" : "without flipping its faces");
        }
        return fmt::format("import the level {}", fmt::join(parts, " and "));
    }
    std::string operator()(const PutRule& change) const {
        if (change.rule.role == Role::ignore) return fmt::format("leave {} out of the bake", change.rule.match);
        return fmt::format("mark {} as {}walkable", change.rule.match,
                           change.rule.role == Role::walkable ? "" : "not ");
    }
    std::string operator()(const AddLink& change) const {
        return fmt::format("add a {}link {:.2f} m long", change.link.two_way ? "" : "one-way ",
                           glm::distance(change.link.from, change.link.to));
    }
    std::string operator()(const MoveLinkEnd& change) const {
        return fmt::format("move the {} of {} onto the mesh", change.end == MoveLinkEnd::End::from ? "start" : "end",
                           item_label(project, change.link));
    }
    std::string operator()(const MakeLinkTwoWay& change) const {
        return fmt::format("make {} two-way", item_label(project, change.link));
    }
    std::string operator()(const OpenLink& change) const {
        const NamedLink* const item = find_item(project.links, change.link);
        const std::string name = item_label(project, change.link);
        if (item != nullptr && !item->enabled) return "switch on " + name;
        return fmt::format("let {} use {}", project.agent_types[agent_type].name, name);
    }

    std::string operator()(const RemoveIsland& /*change*/) const { return "remove this island"; }

    std::string operator()(const MakeWalkable& change) const {
        return fmt::format("mark {} as walkable", item_label(project, change.block));
    }
    std::string operator()(const StopCarving& change) const {
        return fmt::format("stop {} from carving", item_label(project, change.obstacle));
    }
    std::string operator()(const RemoveItem& change) const { return "remove " + item_label(project, change.item); }
    std::string operator()(const AllowArea& change) const { return "allow the area " + change.area; }
    std::string operator()(const RemoveRule& change) const { return "remove the rule " + change.match; }
    std::string operator()(const SetAreaCost& change) const {
        return fmt::format("set the cost of {} to {:g}", change.area, change.cost);
    }
    std::string operator()(const CarveOnlyStationary& change) const {
        return fmt::format("set {} to carve only when stationary", several(change.obstacles, "obstacles"));
    }
    std::string operator()(const EnablePlanningOptimisations& /*change*/) const {
        return "turn on all the optimisations of path requests";
    }
    std::string operator()(const MovePlace& change) const {
        const auto stander = std::ranges::find(project.agents, change.from, &NamedAgent::position);
        std::string what = stander != project.agents.end() ? item_label(project, stander->id) : "the goal";
        const auto spawn = std::ranges::find(project.spawns, change.from, &Spawn::position);
        if (spawn != project.spawns.end()) what = item_label(project, spawn->id);
        return fmt::format("move {} by {:.2f} m onto the mesh", what, glm::distance(change.from, change.to));
    }
    std::string operator()(const ChangeMovement& change) const {
        return fmt::format(fmt::runtime(movement_orders[static_cast<std::size_t>(change.how)]),
                           several(change.agents, "agents"));
    }

    [[nodiscard]] std::string several(const std::vector<ItemId>& items, std::string_view plural) const {
        return items.size() == 1 ? item_label(project, items.front()) : fmt::format("{} {}", items.size(), plural);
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

std::string describe(const Fix& fix, const Project& project, std::size_t agent_type) {
    std::vector<std::string> parts;
    std::vector<double> links;
    for (const Change& change : fix.changes) {
        const auto* added = std::get_if<AddLink>(&change);
        if (added != nullptr) links.push_back(glm::distance(added->link.from, added->link.to));
        std::string part = std::visit(ChangeWords{project, agent_type}, change);
        if ((added == nullptr || links.size() == 1) && std::ranges::count(parts, part) == 0)
            parts.push_back(std::move(part));
    }
    if (links.size() > 1) {
        *std::ranges::find_if(parts, [](const std::string& part) { return part.starts_with("add a "); }) =
            fmt::format("add {} links of up to {:.2f} m", links.size(), std::ranges::max(links));
    }
    return capitalised(joined_with_and(parts));
}

}  // namespace navscope
