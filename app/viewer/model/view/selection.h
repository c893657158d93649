#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "core/project/project.h"

namespace navscope::viewer {

/// One of the level's objects by its place in the list, or one of the project's items by its id.
struct Thing {
    enum class Kind : std::uint8_t { item, object };

    Kind kind = Kind::item;
    std::uint32_t number = 0;

    [[nodiscard]] static Thing item(ItemId id) { return {Kind::item, id}; }
    [[nodiscard]] static Thing object(std::size_t index) { return {Kind::object, static_cast<std::uint32_t>(index)}; }
    auto operator<=>(const Thing&) const = default;
};

/// Any number of things, or else one polygon.
struct Selection {
    std::set<Thing> things;
    /// Whichever polygon is at this point, so that the selection outlives a bake.
    std::optional<Vec3> polygon;

    [[nodiscard]] bool has(Thing thing) const { return things.contains(thing); }
    [[nodiscard]] std::vector<ItemId> items() const { return numbers_of(Thing::Kind::item); }
    [[nodiscard]] std::vector<std::uint32_t> objects() const { return numbers_of(Thing::Kind::object); }
    [[nodiscard]] std::vector<std::uint32_t> numbers_of(Thing::Kind kind) const {
        std::vector<std::uint32_t> numbers;
        for (const Thing thing : things) {
            if (thing.kind == kind) numbers.push_back(thing.number);
        }
        return numbers;
    }

    void toggle(Thing thing) {
        polygon.reset();
        if (things.erase(thing) == 0) things.insert(thing);
    }

    bool operator==(const Selection&) const = default;
};

}  // namespace navscope::viewer
