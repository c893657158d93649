#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/project/items/fields.h"

namespace navscope {

/// Turns whatever has a `for_each_field` into JSON. Keys keep their order, and most defaults are left out.
class FieldWriter {
public:
    using Json = nlohmann::ordered_json;

    /// Paths are written relative to `folder`.
    explicit FieldWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Adds the keys of `entry` to `object`, and then `others`.
    template <class Entry>
    void write(const Entry& entry, const OtherKeys& others, Json& object) const {
        static const std::vector<Json> defaults = default_values<Entry>();
        std::size_t index = 0;
        for_each_field(entry, [&]<class Kind>(const Kind& field, const auto&... members) {
            if constexpr (sizeof...(members) > 0) {
                Json value = json_of(field, members...);
                const bool is_default = value == defaults[index++];
                if constexpr (requires { field.presence; }) {
                    if (!is_default || field.presence != Presence::optional) object[field.key] = std::move(value);
                } else if (!value.empty()) {
                    object[key_of(field, members...)] = std::move(value);
                }
            }
        });
        write_others(others, object);
    }

private:
    template <class Entry>
    [[nodiscard]] std::vector<Json> default_values() const {
        const Entry usual{};
        std::vector<Json> values;
        for_each_field(usual, [&]([[maybe_unused]] const auto& field, const auto&... members) {
            if constexpr (sizeof...(members) > 0) values.push_back(json_of(field, members...));
        });
        return values;
    }

    template <class Entry>
    static const char* key_of(const ListField& /*field*/, const std::vector<Entry>& /*entries*/) {
        return Entry::list.key;
    }
    static const char* key_of(const ObjectField& field, const auto& /*value*/, const OtherKeys& /*others*/) {
        return field.key;
    }

    template <class Value>
    [[nodiscard]] Json json_of(const Field& /*field*/, const Value& value) const {
        return value_json(value);
    }
    template <class Enumeration>
    [[nodiscard]] Json json_of(const ChoiceField& field, Enumeration value) const {
        return field.names[static_cast<std::size_t>(value)];
    }
    template <class Value>
    [[nodiscard]] Json json_of(const ObjectField& /*field*/, const Value& value, const OtherKeys& others) const {
        Json object = Json::object();
        write(value, others, object);
        return object;
    }
    template <class Entry>
    [[nodiscard]] Json json_of(const ListField& /*field*/, const std::vector<Entry>& entries) const {
        Json list = Json::array();
        for (const Entry& entry : entries) {
            Json& object = list.emplace_back(Json::object());
            if constexpr (IsItem<Entry>) {
                if (!entry.name.empty()) object["name"] = entry.name;
            }
            write(entry, entry.other_keys, object);
        }
        return list;
    }

    static Json value_json(bool value) { return value; }
    static Json value_json(int value) { return value; }
    static Json value_json(std::uint32_t value) { return value; }
    static Json value_json(const std::string& value) { return value; }
    static Json value_json(double value);
    static Json value_json(Vec2 point);
    static Json value_json(const Vec3& point);
    static Json value_json(const Box& box);
    [[nodiscard]] Json value_json(const std::filesystem::path& file) const;
    template <class Value>
    static Json value_json(const std::optional<Value>& value) {
        return value ? value_json(*value) : Json();
    }
    template <class Value>
    static Json value_json(const std::vector<Value>& values) {
        Json list = Json::array();
        for (const Value& value : values) list.push_back(value_json(value));
        return list;
    }

    static void write_others(const OtherKeys& others, Json& object);

    std::filesystem::path folder_;
};

}  // namespace navscope
