#include "core/io/text/json_fields.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/geometry/grid.h"
#include "core/io/text/text.h"
#include "core/project/names.h"

namespace navscope {

using nlohmann::json;

namespace {

/// Turning a value back into text takes stack for each level of it.
constexpr int deepest_kept_value = 100;

bool is_deeper_than(const json& value, int depth) {
    if (!value.is_structured()) return false;
    return depth == 0 || std::ranges::any_of(value, [&](const json& part) { return is_deeper_than(part, depth - 1); });
}

bool is_list_of_numbers(const json& list, std::size_t count) {
    return list.is_array() && list.size() == count && std::ranges::all_of(list, &json::is_number);
}

}  // namespace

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
    const json* value = find(key, fmt::format("a list of {} numbers", count),
                             [&](const json& list) { return is_list_of_numbers(list, count); });
    return value != nullptr ? std::optional(value->get<std::vector<double>>()) : std::nullopt;
}

std::vector<std::string> JsonFields::texts(const char* key) {
    const json* value = find(key, R"(a list of names, as in ["water"])", [](const json& list) {
        return list.is_array() && std::ranges::all_of(list, &json::is_string);
    });
    return value != nullptr ? value->get<std::vector<std::string>>() : std::vector<std::string>();
}

std::vector<Vec2> JsonFields::plan_points(const char* key) {
    const json* value = find(key, "a list of [x, z] pairs", [](const json& list) {
        return list.is_array() &&
               std::ranges::all_of(list, [](const json& pair) { return is_list_of_numbers(pair, 2); });
    });
    std::vector<Vec2> points;
    if (value == nullptr) return points;
    for (const json& pair : *value) points.emplace_back(pair[0].get<double>(), pair[1].get<double>());
    return points;
}

std::optional<double> JsonFields::number(const char* key, double least, double most) {
    const std::optional<double> value = number(key);
    if (value) check_range(key, *value, least, most);
    return value;
}

std::optional<int> JsonFields::whole_number(const char* key, int least, int most) {
    const std::optional<int> value = whole_number(key);
    if (value) check_range(key, *value, least, most);
    return value;
}

std::optional<Vec3> JsonFields::point(const char* key) {
    return triple(key, -world_limit, world_limit);
}

std::optional<Vec3> JsonFields::triple(const char* key, double least, double most) {
    const std::optional<std::vector<double>> values = numbers(key, 3);
    if (!values) return std::nullopt;
    for (const double value : *values) check_range(key, value, least, most);
    return Vec3{(*values)[0], (*values)[1], (*values)[2]};
}

std::vector<Vec3> JsonFields::points(const char* key) {
    const json* value = find(key, "a list of [x, y, z] points", [](const json& list) {
        return list.is_array() &&
               std::ranges::all_of(list, [](const json& entry) { return is_list_of_numbers(entry, 3); });
    });
    std::vector<Vec3> list;
    if (value == nullptr) return list;
    for (const json& entry : *value) {
        list.emplace_back(entry[0].get<double>(), entry[1].get<double>(), entry[2].get<double>());
        for (const json& part : entry) check_range(key, part.get<double>(), -world_limit, world_limit);
    }
    return list;
}

std::optional<std::size_t> JsonFields::choice(const char* key, std::span<const std::string_view> names) {
    const std::optional<std::string> name = text(key);
    if (!name) return std::nullopt;
    const auto found = std::ranges::find(names, lower_case(*name));
    if (found != names.end()) return found - names.begin();
    refuse(key, fmt::format(R"(must be "{}" or "{}", not {})", fmt::join(names.first(names.size() - 1), R"(", ")"),
                            names.back(), excerpt(*name)));
    return std::nullopt;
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

void JsonFields::check_range(const char* key, double value, double least, double most) {
    if (value < least || value > most)
        refuse(key, fmt::format("is {:g}, but must be from {:g} to {:g}", value, least, most));
}

void JsonFields::refuse(std::string_view key, std::string_view complaint) {
    if (!*error_) *error_ = Error{fmt::format("{} {}", excerpt(place_of(key)), complaint)};
}

OtherKeys JsonFields::other_keys() {
    OtherKeys others;
    for (auto entry = object_->begin(); entry != object_->end(); ++entry) {
        if (std::ranges::find(known_keys_, entry.key()) != known_keys_.end()) continue;
        if (is_deeper_than(entry.value(), deepest_kept_value)) {
            refuse(entry.key(), fmt::format("is nested more than {} deep", deepest_kept_value));
            break;
        }
        others.push_back({entry.key(), entry->dump(), std::string(nearest_name(entry.key(), known_keys_))});
    }
    return others;
}

std::string JsonFields::place_of(std::string_view key) const {
    return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

}  // namespace navscope
