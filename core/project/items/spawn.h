#pragma once

#include <string>

#include "core/geometry/vector.h"
#include "core/project/items/fields.h"

namespace navscope {

/// A place where play starts. Mesh that no spawn leads to is unreachable.
struct Spawn {
    static constexpr ListInfo list{"spawns", "spawn"};

    ItemId id = 0;
    std::string name;
    Vec3 position{0};
    OtherKeys other_keys;

    bool operator==(const Spawn&) const = default;
};

void for_each_field(MaybeConst<Spawn> auto& spawn, auto&& visit) {
    visit(Field{"position", Presence::required}, spawn.position);
}

}  // namespace navscope
