#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "core/bake/engine_presets.h"
#include "core/bake/settings.h"

namespace navscope {

/// A setting is identified by its member, such as `&AgentType::radius`.
using Setting = std::variant<double AgentType::*, bool BakeSettings::*, std::optional<double> BakeSettings::*,
                             std::optional<int> BakeSettings::*, std::optional<Box> BakeSettings::*,
                             Engine BakeSettings::*, Partitioning BakeSettings::*, SpanFilter BakeSettings::*>;

/// One row of the table from which every flag, project key, slider, range check and fix of a setting is made. The
/// default is the member's initial value.
struct SettingInfo {
    struct Unit {
        /// Follows a number, with its space: " m".
        const char* suffix = "";
        /// Stands for the value in `--help`: "METRES".
        const char* placeholder = "";
    };
    struct SliderRange {
        double low = 0;
        double high = 0;
        int decimals = 2;
        bool logarithmic = false;
    };
    /// Empty where the engine has no such setting.
    struct EngineNames {
        const char* unity = "";
        const char* godot = "";
        const char* unreal = "";
        const char* recast = "";

        [[nodiscard]] std::string_view in(Engine engine) const;
    };

    Setting setting;
    /// The key in a project file and in a fix. The flag is the same with dashes.
    const char* key = "";
    const char* label = "";
    Unit unit;
    /// A bake refuses a number outside this range.
    double least = 0;
    double most = 0;
    /// Absent for a setting that is not a number.
    std::optional<SliderRange> slider;
    /// For an enumeration: the names of its values, in their order.
    std::span<const std::string_view> choices;
    /// What the setting is, with no full stop.
    const char* help = "";
    /// Sentences on what raising and lowering it does.
    const char* effect = "";
    EngineNames engines;
    /// For an optional number: its value when it is absent, and the rule for our own bake in words.
    std::variant<std::monostate, double EffectiveSettings::*, int EffectiveSettings::*> automatic;
    const char* automatic_help = "";
    /// A project file has the key even when the value is the default.
    bool always_saved = false;
    /// It also has an effect when the level is a finished mesh, so that nothing is baked.
    bool used_without_bake = false;
    /// Our own bake does not read it.
    bool needs_engine = false;

    [[nodiscard]] bool is_of_agent() const { return std::holds_alternative<double AgentType::*>(setting); }
    /// Without the two leading dashes: "step-height".
    [[nodiscard]] std::string flag() const;
    /// The help, the effect and the engines' names.
    [[nodiscard]] std::string tooltip() const;
};

/// In the order of project files and panels.
[[nodiscard]] std::span<const SettingInfo> setting_table();

[[nodiscard]] const SettingInfo& info_of(Setting setting);

/// The number in effect, which may be the automatic one. A switch gives 0 or 1, an enumeration the
/// number of its value, and a box 0.
[[nodiscard]] double value_of(Setting setting, const AgentType& agent, const BakeSettings& bake);

/// A switch is turned on by any number but 0. A box is left as it is.
void set_value(Setting setting, double value, AgentType& agent, BakeSettings& bake);

/// Whether the member differs from its initial value, so that an optional one is present.
[[nodiscard]] bool is_given(Setting setting, const AgentType& agent, const BakeSettings& bake);

/// Gives the member its initial value.
void reset_value(Setting setting, AgentType& agent, BakeSettings& bake);

/// The number in effect as it is typed into the engine, such as "CellSize = 19". Empty when there is no engine, or it
/// has no such number.
[[nodiscard]] std::string as_typed_in_engine(Setting setting, const AgentType& agent, const BakeSettings& bake);

/// Calls `visit(info, member)` for each setting of `owner`, which is an `AgentType` or a `BakeSettings`.
template <class Owner, class Visit>
void for_each_setting(Owner& owner, Visit visit) {
    for (const SettingInfo& info : setting_table()) {
        std::visit(
            [&](auto member) {
                if constexpr (requires { owner.*member; }) visit(info, owner.*member);
            },
            info.setting);
    }
}

}  // namespace navscope
