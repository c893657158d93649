#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/bake/bake_request.h"
#include "core/geometry/grid.h"
#include "core/project/items/fields.h"

namespace navscope {

inline constexpr std::array<std::string_view, 3> role_names{"walkable", "not_walkable", "ignore"};

/// Simple geometry that is added in navscope and baked with the level.
struct Block {
    /// A ramp is the box cut along its diagonal, rising along its own X.
    enum class Shape : std::uint8_t { box, ramp };

    static constexpr ListInfo list{"blocks", "block"};
    static constexpr std::array<std::string_view, 2> shape_names{"box", "ramp"};
    static constexpr double least_size = 0.001;

    ItemId id = 0;
    std::string name;
    Shape shape = Shape::box;
    Vec3 centre{0};
    Vec3 size{1};
    /// Right-handed about +Y.
    double yaw_degrees = 0;
    Role role = Role::walkable;
    std::string area;
    OtherKeys other_keys;

    bool operator==(const Block&) const = default;
};

void for_each_field(MaybeConst<Block> auto& block, auto&& visit) {
    visit(ChoiceField{"shape", Block::shape_names, Presence::saved}, block.shape);
    visit(Field{"center", Presence::required}, block.centre);
    visit(Field{"size", Presence::required, Block::least_size, world_limit}, block.size);
    visit(ranged("yaw", -3600, 3600), block.yaw_degrees);
    visit(ChoiceField{"role", role_names}, block.role);
    visit(AreaField{{"area"}}, block.area);
}

}  // namespace navscope
