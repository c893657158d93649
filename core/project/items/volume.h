#pragma once

#include <string>
#include <vector>

#include "core/geometry/grid.h"
#include "core/project/items/fields.h"

namespace navscope {

/// Marks the mesh inside an outline, and between two heights, with an area, or removes it.
struct Volume {
    static constexpr ListInfo list{"volumes", "volume"};

    ItemId id = 0;
    std::string name;
    std::string area;
    std::vector<Vec2> points;
    double y_min = 0;
    double y_max = 0;
    /// It removes the mesh, and its area has no effect.
    bool hole = false;
    /// Empty for all of them.
    std::vector<std::string> agent_types;
    OtherKeys other_keys;

    bool operator==(const Volume&) const = default;
};

void for_each_field(MaybeConst<Volume> auto& volume, auto&& visit) {
    visit(AreaField{{"area", Presence::saved}}, volume.area);
    visit(Field{"points", Presence::saved}, volume.points);
    visit(FieldCheck{volume.points.size() >= 3, "points", "must list three or more [x, z] pairs"});
    visit(Field{"y_min", Presence::required, -world_limit, world_limit}, volume.y_min);
    visit(Field{"y_max", Presence::required, volume.y_min, world_limit}, volume.y_max);
    visit(Field{"hole"}, volume.hole);
    visit(AgentTypesField{{"agent_types"}}, volume.agent_types);
}

}  // namespace navscope
