#pragma once

// Each struct that a project file holds has a `for_each_field(value, visit)`, which calls `visit(field, member)` for
// each of its keys, in the order of the file. Reading, writing, warnings and renaming are visitors, so the keys are
// listed nowhere else. A key's default is its member's initial value.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// A key of a project file that this release does not know. It is written back when the project is saved.
struct OtherKey {
    std::string name;
    std::string json;
    /// The known key that it may be a misspelling of.
    std::string nearest_known;

    bool operator==(const OtherKey&) const = default;
};

using OtherKeys = std::vector<OtherKey>;

/// Identifies an item among all items of its project, of any kind. It is not saved.
using ItemId = std::uint32_t;

/// Describes a list of a project file. The struct of its entries has one as `list`, and has `other_keys`.
struct ListInfo {
    const char* key;
    /// What messages call one entry.
    const char* noun;
    std::size_t most = std::numeric_limits<std::size_t>::max();
};

/// An item is an entry that the user places in the level. Its `name` is read and written without being a field.
template <class Entry>
concept IsItem = requires(Entry entry) {
    { entry.id } -> std::convertible_to<ItemId>;
    entry.name;
};

template <class Value, class Type>
concept MaybeConst = std::same_as<std::remove_const_t<Value>, Type>;

enum class Presence : std::uint8_t {
    /// Written only when it differs from the default.
    optional,
    /// Optional, but written even when it is the default.
    saved,
    required,
};

constexpr Presence saved_if(bool condition) {
    return condition ? Presence::saved : Presence::optional;
}

/// A switch, a text, a path, a number, a point or a list of points. The range applies to each number, and a point
/// must also be inside the world.
struct Field {
    const char* key;
    Presence presence = Presence::optional;
    double least = -infinity;
    double most = infinity;
};

/// An optional key with a range.
constexpr Field ranged(const char* key, double least, double most) {
    return {key, Presence::optional, least, most};
}

/// An enumeration, with `names` in the order of its values.
struct ChoiceField {
    const char* key;
    std::span<const std::string_view> names;
    Presence presence = Presence::optional;
};

/// The name of the area that something is marked with. An empty name means the default area.
struct AreaField : Field {};

/// The names of areas that an agent may not enter.
struct ExcludedAreasField : Field {};

/// The name of an agent type. An empty name means all types.
struct AgentTypeField : Field {};

/// The names of the agent types that something applies to. An empty list means all types.
struct AgentTypesField : Field {};

/// A list of entries, which is visited with its vector.
struct ListField {};

/// A nested object, which is visited with its struct and its `OtherKeys`.
struct ObjectField {
    const char* key;
};

/// A condition on the fields before it, which is visited with no member. A file that does not meet it is refused.
struct FieldCheck {
    bool holds;
    const char* key;
    /// Follows the key in the message.
    const char* complaint;
};

/// A visitor that calls `visit` with the members of one type of field, and ignores the other types.
template <class Wanted, class Visit>
auto only_fields(Visit visit) {
    return [visit]<class Given>(const Given& /*field*/, [[maybe_unused]] auto&... members) {
        if constexpr (std::is_same_v<Given, Wanted>) visit(members...);
    };
}

}  // namespace navscope
