#include "core/io/json_fields.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/io/text.h"

namespace navscope {

using nlohmann::json;

JsonFields::JsonFields(const json& object, std::string place, std::optional<Error>& error)
    : object_(&object), place_(std::move(place)), error_(&error) {}

template <class Accepts>
const json* JsonFields::find(const char* key, std::string_view expected, Accepts accepts) {
    known_keys_.emplace_back(key);
    const auto value = object_->find(key);
    if (value == object_->end()) return nullptr;
    if (std::invoke(accepts, *value)) return &*value;
    std::string found;
    if (value->is_string()) {
        found = ", not the text " + excerpt(value->template get_ref<const std::string&>());
    } else if (value->is_primitive()) {
        found = ", not " + value->dump();
    }
    refuse(key, fmt::format("must be {}{}", expected, found));
    return nullptr;
}

std::optional<double> JsonFields::number(const char* key) {
    const json* value = find(key, "a number", &json::is_number);
    return value != nullptr ? std::optional(value->get<double>()) : std::nullopt;
}

std::optional<int> JsonFields::whole_number(const char* key) {
    const json* value = find(key, "a whole number", [](const json& candidate) {
        if (!candidate.is_number()) return false;
        const double size = std::abs(candidate.get<double>());
        return size == std::floor(size) && size <= std::numeric_limits<int>::max();
    });
    return value != nullptr ? std::optional(value->get<int>()) : std::nullopt;
}

std::optional<bool> JsonFields::boolean(const char* key) {
    const json* value = find(key, "true or false", &json::is_boolean);
    return value != nullptr ? std::optional(value->get<bool>()) : std::nullopt;
}

std::optional<std::string> JsonFields::text(const char* key) {
    const json* value = find(key, "text in quotes", &json::is_string);
    return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
}

std::optional<std::vector<double>> JsonFields::numbers(const char* key, std::size_t count) {
    const json* value = find(key, fmt::format("a list of {} numbers", count), [&](const json& list) {
        return list.is_array() && list.size() == count && std::ranges::all_of(list, &json::is_number);
    });
    return value != nullptr ? std::optional(value->get<std::vector<double>>()) : std::nullopt;
}

std::optional<JsonFields> JsonFields::object(const char* key) {
    const json* value = find(key, "an object, between { and }", &json::is_object);
    return value != nullptr ? std::optional(JsonFields(*value, place_of(key), *error_)) : std::nullopt;
}

std::vector<JsonFields> JsonFields::objects(const char* key) {
    const json* value = find(key, "a list of objects, as in [{...}]", [](const json& list) {
        return list.is_array() && std::ranges::all_of(list, &json::is_object);
    });
    std::vector<JsonFields> items;
    if (value == nullptr) return items;
    for (const json& item : *value)
        items.emplace_back(item, fmt::format("{}[{}]", place_of(key), items.size()), *error_);
    return items;
}

void JsonFields::refuse(std::string_view key, std::string_view complaint) {
    if (!*error_) *error_ = Error{fmt::format("{} {}", excerpt(place_of(key)), complaint)};
}

void JsonFields::refuse_other_keys() {
    for (auto entry = object_->begin(); entry != object_->end(); ++entry) {
        // Editors and people use these for a schema and for notes.
        if (entry.key().starts_with('$') || entry.key().starts_with('_')) continue;
        if (std::ranges::find(known_keys_, entry.key()) != known_keys_.end()) continue;
        refuse(entry.key(), fmt::format("is not a known key; the keys here are {}", fmt::join(known_keys_, ", ")));
    }
}

std::string JsonFields::place_of(std::string_view key) const {
    return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

}  // namespace navscope
