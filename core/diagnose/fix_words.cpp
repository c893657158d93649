#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/bake/engine_presets.h"
#include "core/diagnose/cause.h"
#include "core/diagnose/fix.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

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
