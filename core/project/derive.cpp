#include "core/project/derive.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/project/names.h"

namespace navscope {
namespace {

/// `rule_for` many parts. Marking objects one by one makes thousands of rules, so plain names are looked up.
class RuleIndex {
public:
    RuleIndex(const std::vector<ObjectRule>& rules, const std::string& agent_type) {
        for (const ObjectRule& rule : rules) {
            if (!applies_to_type(rule.agent_types, agent_type)) continue;
            std::string name = rule.match;
            std::erase(name, '\\');
            if (glob_for(name) == rule.match) {
                by_name_[name] = by_name_[rule.match] = &rule;
            } else {
                patterns_.push_back(&rule);
            }
        }
    }

    [[nodiscard]] const ObjectRule* rule_for(const ScenePart& part) const {
        const ObjectRule* last = nullptr;
        const auto consider = [&](const ObjectRule* rule) {
            if ((last == nullptr || rule > last) && rule_matches(*rule, part)) last = rule;
        };
        for (const std::string* name : {&part.object, &part.group, &part.material}) {
            if (const auto found = by_name_.find(*name); found != by_name_.end()) consider(found->second);
        }
        std::ranges::for_each(std::views::reverse(patterns_), consider);
        return last;
    }

private:
    std::map<std::string, const ObjectRule*> by_name_;
    std::vector<const ObjectRule*> patterns_;
};

/// A file spells -0 as 0, and a run must have the same bits before and after it is saved.
void drop_signs_of_zero(std::optional<Vec3>& point) {
    if (point) *point += 0.0;
}

Obstacle as_saved(Obstacle obstacle) {
    obstacle.centre += 0.0;
    obstacle.yaw_degrees += 0.0;
    for (Vec3& point : obstacle.patrol) point += 0.0;
    return obstacle;
}

}  // namespace

bool applies_to_type(const std::vector<std::string>& agent_types, const std::string& type) {
    return agent_types.empty() || std::ranges::count(agent_types, type) > 0;
}

BakeSettings bake_of(const Project& project, std::size_t agent_type) {
    BakeSettings settings = project.bake;
    if (const std::optional<double>& own = project.agent_types[agent_type].cell_size) settings.cell_size = own;
    return settings;
}

std::vector<Vec3> spawn_points(const Project& project) {
    std::vector<Vec3> points(project.spawns.size());
    std::ranges::transform(project.spawns, points.begin(), &Spawn::position);
    return points;
}

std::vector<std::string> area_names(const Project& project) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    const auto add = [&](std::string_view name) {
        if (seen.insert(name).second) names.emplace_back(name);
    };
    add("");
    for (const Area& area : project.areas) add(area.name);
    for_each_entry_field<AreaField>(project, add);
    return names;
}

AreaId area_id_of(std::span<const std::string> names, std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    return place < std::min(names.size(), area_count) ? static_cast<AreaId>(place) : AreaId{0};
}

std::uint64_t area_mask(std::span<const std::string> names, std::span<const std::string> chosen) {
    std::uint64_t mask = 0;
    for (const std::string& name : chosen) {
        if (const AreaId id = area_id_of(names, name); id != 0) mask |= std::uint64_t{1} << id;
    }
    return mask;
}

const std::string& name_of_part(const ScenePart& part) {
    if (!part.object.empty()) return part.object;
    return part.group.empty() ? part.material : part.group;
}

bool rule_matches(const ObjectRule& rule, const ScenePart& part) {
    if (part == ScenePart{}) return matches_glob(rule.match, "");
    const auto fits = [&](const std::string& name) { return !name.empty() && matches_glob(rule.match, name); };
    return fits(part.object) || fits(part.group) || fits(part.material);
}

const ObjectRule* rule_for(const Project& project, const ScenePart& part, const std::string& agent_type) {
    for (const ObjectRule& rule : std::views::reverse(project.rules)) {
        if (rule_matches(rule, part) && applies_to_type(rule.agent_types, agent_type)) return &rule;
    }
    return nullptr;
}

ObjectRule own_rule(const Project& project, const ScenePart& part, const std::string& agent_type, std::string match) {
    const ObjectRule* const marking = rule_for(project, part, agent_type);
    ObjectRule rule{std::move(match)};
    if (marking != nullptr) rule = {rule.match, marking->role, marking->area};
    for (const NamedAgentType& type : project.agent_types) {
        if (rule_for(project, part, type.name) == marking) rule.agent_types.push_back(type.name);
    }
    if (rule.agent_types.size() == project.agent_types.size()) rule.agent_types.clear();
    return rule;
}

BakeRequest bake_request(const Project& project, std::size_t agent_type, std::shared_ptr<const Scene> level,
                         BlockSceneCache* cache) {
    const std::vector<std::string> areas = area_names(project);
    BakeRequest request{.agent = project.agent_types[agent_type].agent, .settings = bake_of(project, agent_type)};
    if (project.bake.prune_unreachable) request.spawns = spawn_points(project);

    MarkedScene marked_level{.scene = std::move(level)};
    const std::string& type = project.agent_types[agent_type].name;
    const RuleIndex rules(project.rules, type);
    for (const ScenePart& part : marked_level.scene->parts) {
        const ObjectRule* rule = rules.rule_for(part);
        marked_level.surfaces.push_back(rule != nullptr ? Surface{rule->role, area_id_of(areas, rule->area)}
                                                        : Surface{});
    }
    request.scenes.push_back(std::move(marked_level));

    if (!project.blocks.empty()) {
        BlockSceneCache once;
        MarkedScene blocks{.scene = (cache != nullptr ? *cache : once).scene_of(project.blocks)};
        for (const Block& block : project.blocks)
            blocks.surfaces.push_back({block.role, area_id_of(areas, block.area)});
        request.scenes.push_back(std::move(blocks));
    }
    for (const Volume& volume : project.volumes) {
        if (!applies_to_type(volume.agent_types, type)) continue;
        request.volumes.push_back(
            {volume.hole ? null_area : area_id_of(areas, volume.area), volume.points, volume.y_min, volume.y_max});
    }
    for (const NamedLink& link : project.links) {
        request.links.push_back(link.link);
        // It stays in the list, so that a link has the same number for every agent type.
        if (!is_open_to(link, project.agent_types[agent_type]))
            request.links.back().rejection.cause = LinkRejection::Cause::filtered_out;
    }
    return request;
}

Result<AreaCosts> area_costs(const Project& project, std::size_t agent_type,
                             std::span<const std::string> also_excluded) {
    const std::vector<std::string> names = area_names(project);
    AreaCosts costs;
    for (const Area& area : project.areas) {
        if (const AreaId id = area_id_of(names, area.name); id != 0) costs.costs[id] = area.cost;
    }
    costs.excluded = area_mask(names, project.agent_types[agent_type].excluded_areas) | area_mask(names, also_excluded);
    for (const std::string& name : also_excluded) {
        if (area_id_of(names, name) != 0) continue;
        if (names.size() == 1) return fail(fmt::format(R"(there is no area "{}" to exclude: none is named)", name));
        return fail(fmt::format(R"(there is no area "{}" to exclude; the project has "{}")", name,
                                fmt::join(names.begin() + 1, names.end(), R"(", ")")));
    }
    return costs;
}

std::vector<Obstacle> obstacles_of(const Project& project) {
    std::vector<Obstacle> obstacles;
    obstacles.reserve(project.obstacles.size());
    for (const NamedObstacle& named : project.obstacles) obstacles.push_back(as_saved(named.obstacle));
    return obstacles;
}

const NamedAgentType& type_of(const NamedAgent& agent, const Project& project, std::size_t type_in_use) {
    const auto named = std::ranges::find(project.agent_types, agent.agent_type, &NamedAgentType::name);
    return named != project.agent_types.end() && !agent.agent_type.empty() ? *named : project.agent_types[type_in_use];
}

AgentPlan plan_of(const NamedAgent& agent, std::span<const std::string> areas) {
    AgentPlan plan{.position = agent.position + 0.0,
                   .task = agent.task,
                   .movement = agent.movement,
                   .agent_type = agent.agent_type};
    drop_signs_of_zero(plan.task.target);
    for (Vec3& point : plan.task.patrol) point += 0.0;
    plan.excluded_areas = area_mask(areas, agent.excluded_areas);
    return plan;
}

Scenario scenario_of(const Project& project) {
    Scenario scenario{.settings = project.crowd};
    drop_signs_of_zero(scenario.settings.marker);
    const std::vector<std::string> areas = area_names(project);
    for (const NamedAgent& agent : project.agents) {
        scenario.agents.emplace_hint(scenario.agents.end(), agent.id, plan_of(agent, areas));
    }
    for (const NamedObstacle& named : project.obstacles) scenario.obstacles.emplace(named.id, as_saved(named.obstacle));
    return scenario;
}

}  // namespace navscope
