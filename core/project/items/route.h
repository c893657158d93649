#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/project/items/fields.h"

namespace navscope {

inline constexpr std::array<std::string_view, 4> expectation_names{"complete", "partial", "invalid", "blocked"};

/// A path query with its expected result, which is checked after every bake.
struct NamedRoute {
    /// The first three are a path's status. `blocked` accepts both `partial` and `invalid`.
    enum class Expect : std::uint8_t { complete, partial, invalid, blocked };

    static constexpr ListInfo list{"routes", "route"};

    ItemId id = 0;
    std::string name;
    Vec3 from{0};
    Vec3 to{0};
    Expect expect = Expect::complete;
    /// In metres. It limits only a complete path.
    std::optional<double> max_length;
    std::string agent_type;
    OtherKeys other_keys;

    [[nodiscard]] bool is_of_type(std::string_view name_of_type) const {
        return agent_type.empty() || agent_type == name_of_type;
    }

    bool operator==(const NamedRoute&) const = default;
};

void for_each_field(MaybeConst<NamedRoute> auto& route, auto&& visit) {
    visit(Field{"from", Presence::required}, route.from);
    visit(Field{"to", Presence::required}, route.to);
    visit(ChoiceField{"expect", expectation_names, Presence::saved}, route.expect);
    visit(ranged("max_length", 0, infinity), route.max_length);
    visit(AgentTypeField{{"agent_type"}}, route.agent_type);
}

}  // namespace navscope
