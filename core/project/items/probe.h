#pragma once

#include <string>

#include "core/project/items/fields.h"

namespace navscope {

/// A point for which the window explains, after every bake, why it is walkable or not.
struct Probe {
    static constexpr ListInfo list{"probes", "probe"};

    ItemId id = 0;
    std::string name;
    Vec3 at{0};
    OtherKeys other_keys;

    bool operator==(const Probe&) const = default;
};

void for_each_field(MaybeConst<Probe> auto& probe, auto&& visit) {
    visit(Field{"at", Presence::required}, probe.at);
}

}  // namespace navscope
