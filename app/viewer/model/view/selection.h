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
struct Entity {
    enum class Kind : std::uint8_t { item, object };

    Kind kind = Kind::item;
    std::uint32_t number = 0;

    [[nodiscard]] static Entity item(ItemId id) { return {Kind::item, id}; }
    [[nodiscard]] static Entity object(std::size_t index) { return {Kind::object, static_cast<std::uint32_t>(index)}; }
    auto operator<=>(const Entity&) const = default;
};

/// Any number of entities, or else one polygon.
struct Selection {
    std::set<Entity> entities;
    /// Whichever polygon is at this point, so that the selection outlives a bake.
    std::optional<Vec3> polygon;

    [[nodiscard]] bool has(Entity entity) const { return entities.contains(entity); }
    [[nodiscard]] std::vector<ItemId> items() const { return numbers_of(Entity::Kind::item); }
    [[nodiscard]] std::vector<std::uint32_t> objects() const { return numbers_of(Entity::Kind::object); }
    [[nodiscard]] std::vector<std::uint32_t> numbers_of(Entity::Kind kind) const {
        std::vector<std::uint32_t> numbers;
        for (const Entity entity : entities) {
            if (entity.kind == kind) numbers.push_back(entity.number);
        }
        return numbers;
    }

    void toggle(Entity entity) {
        polygon.reset();
        if (entities.erase(entity) == 0) entities.insert(entity);
    }

    bool operator==(const Selection&) const = default;
};

}  // namespace navscope::viewer
