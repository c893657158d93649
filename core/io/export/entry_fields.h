#pragma once

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/format.h>

#include "core/project/project.h"

namespace navscope {

/// One key of a project file, with its value as a person reads it.
struct ShownField {
    std::string key;
    std::string value;
    /// It must be given, or it is not the default.
    bool is_notable = false;
};

/// An entry of one of a project's lists, or one of its objects.
struct ShownEntry {
    std::string name;
    /// 0 unless it is an item.
    ItemId id = 0;
    std::vector<ShownField> fields;

    /// Equal for two entries that read the same.
    [[nodiscard]] std::string contents() const {
        std::string text = name;
        for (const ShownField& field : fields) text += '\n' + field.value;
        return text;
    }
};

/// Numbers have three decimals, or three digits when they are smaller than that.
template <class Value>
[[nodiscard]] std::string shown_value(const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        return value ? "on" : "off";
    } else if constexpr (std::is_arithmetic_v<Value>) {
        const auto number = static_cast<double>(value);
        if (std::abs(number) > 1e-5 && std::abs(number) < 0.1) return fmt::format("{:.3g}", number);
        return fmt::format("{:.12g}", std::round(number * 1000) / 1000 + 0.0);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        return fmt::format("({}, {})", shown_value(value.x), shown_value(value.y));
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        return fmt::format("({}, {}, {})", shown_value(value.x), shown_value(value.y), shown_value(value.z));
    } else if constexpr (std::is_same_v<Value, Box>) {
        return shown_value(value.min) + " - " + shown_value(value.max);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return value.empty() ? "none" : value;
    } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
        return shown_value(value.filename().string());
    } else if constexpr (requires { value.has_value(); }) {
        return value ? shown_value(*value) : "none";
    } else {
        std::string list;
        for (const auto& element : value) list += (list.empty() ? "" : ", ") + shown_value(element);
        return shown_value(list);
    }
}

/// Lists and nested objects are left out.
template <class Entry>
[[nodiscard]] std::vector<ShownField> shown_fields(const Entry& entry) {
    std::vector<ShownField> fields;
    for_each_field(entry, [&]<class Kind>([[maybe_unused]] const Kind& field, [[maybe_unused]] const auto&... member) {
        if constexpr (std::is_same_v<Kind, ChoiceField>) {
            fields.push_back({field.key, std::string(field.names[(static_cast<std::size_t>(member), ...)]),
                              field.presence != Presence::optional});
        } else if constexpr (std::is_base_of_v<Field, Kind>) {
            fields.push_back({field.key, shown_value(member...), field.presence != Presence::optional});
        }
    });
    return fields;
}

template <class Entry>
[[nodiscard]] ShownEntry shown_entry(const Entry& entry) {
    static const std::vector<ShownField> defaults = shown_fields(Entry{});
    ShownEntry shown{.fields = shown_fields(entry)};
    for (std::size_t i = 0; i < defaults.size(); ++i)
        shown.fields[i].is_notable |= shown.fields[i].value != defaults[i].value;
    if constexpr (IsItem<Entry>) {
        shown.name = entry.name;
        shown.id = entry.id;
    } else if constexpr (requires { Entry::list; }) {
        // Its first key tells it from the others.
        shown.name = shown.fields.front().value;
        shown.fields.erase(shown.fields.begin());
    }
    return shown;
}

}  // namespace navscope
