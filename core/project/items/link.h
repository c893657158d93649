#pragma once

#include <string>
#include <vector>

#include "core/geometry/grid.h"
#include "core/mesh/link.h"
#include "core/project/items/fields.h"

namespace navscope {

/// The highest cost of an area or a link.
inline constexpr double most_cost = 1e9;

struct NamedLink {
    static constexpr ListInfo list{"links", "link"};

    ItemId id = 0;
    std::string name;
    Link link;
    /// Empty for all of them.
    std::vector<std::string> agent_types;
    bool enabled = true;
    OtherKeys other_keys;

    bool operator==(const NamedLink&) const = default;
};

void for_each_field(MaybeConst<NamedLink> auto& named, auto&& visit) {
    visit(Field{"from", Presence::required}, named.link.from);
    visit(Field{"to", Presence::required}, named.link.to);
    visit(Field{"two_way", Presence::saved}, named.link.two_way);
    visit(ranged("width", 0, world_limit), named.link.width);
    visit(ranged("cost", 0, most_cost), named.link.cost);
    visit(AgentTypesField{{"agent_types"}}, named.agent_types);
    visit(Field{"enabled"}, named.enabled);
}

}  // namespace navscope
