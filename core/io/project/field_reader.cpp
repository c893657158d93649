#include "core/io/project/field_reader.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/geometry/grid.h"
#include "core/io/file.h"
#include "core/io/text/json_file.h"
#include "core/io/text/json_text.h"
#include "core/io/text/text.h"
#include "core/io/text/written_path.h"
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

/// The predicate of a list whose entries all pass `accepts`.
template <class Accepts>
auto list_of(Accepts accepts) {
    return [accepts](const json& list) { return list.is_array() && std::ranges::all_of(list, accepts); };
}

auto list_of_numbers(std::size_t count) {
    return [count](const json& list) { return list.size() == count && list_of(&json::is_number)(list); };
}

}  // namespace

struct FieldReader::File {
    std::filesystem::path folder;
    /// Of the first refusal.
    std::string place;
    std::string complaint;
};

Result<void> FieldReader::read_file(const std::filesystem::path& file, const std::function<void(FieldReader&)>& read) {
    const Result<std::string> text = read_typed_json(file);
    if (!text) return tl::unexpected(text.error());
    const Result<json> document = parse_json_object(*text);
    if (!document) return fail_in(file, document.error());

    File outcome{file.parent_path()};
    FieldReader reader(*document, "", outcome);
    read(reader);
    if (outcome.complaint.empty()) return {};
    const Error error{fmt::format("{} {}", excerpt(outcome.place), outcome.complaint)};
    const std::size_t line = line_of_key(*text, outcome.place);
    return line > 0 ? fail_in(file, line, error) : fail_in(file, error);
}

FieldReader::FieldReader(const json& object, std::string place, File& file)
    : object_(&object), place_(std::move(place)), file_(&file) {}

template <class Accepts>
const json* FieldReader::find(const Field& field, std::string_view expected, Accepts accepts) {
    known_keys_.emplace_back(field.key);
    const auto value = object_->find(field.key);
    if (value == object_->end()) {
        if (field.presence == Presence::required) refuse(field.key, "is missing");
        return nullptr;
    }
    if (std::invoke(accepts, *value)) return &*value;
    std::string found;
    if (value->is_string()) {
        found = ", not the text " + excerpt(value->template get_ref<const std::string&>());
    } else if (value->is_primitive()) {
        found = ", not " + value->dump();
    }
    refuse(field.key, fmt::format("must be {}{}", expected, found));
    return nullptr;
}

bool FieldReader::operator()(const Field& field, bool& value) {
    const json* found = find(field, "true or false", &json::is_boolean);
    if (found != nullptr) found->get_to(value);
    return found != nullptr;
}

bool FieldReader::operator()(const Field& field, int& value) {
    const json* found = find(field, "a whole number", [](const json& candidate) {
        if (!candidate.is_number()) return false;
        const double size = std::abs(candidate.get<double>());
        return size == std::floor(size) && size <= std::numeric_limits<int>::max();
    });
    if (found != nullptr) value = static_cast<int>(checked(field, *found));
    return found != nullptr;
}

bool FieldReader::operator()(const Field& field, std::uint32_t& value) {
    const json* found = find(field, "a whole number from 0 to 4294967295", [](const json& candidate) {
        const double number = candidate.is_number() ? candidate.get<double>() : -1;
        return number >= 0 && number == std::floor(number) && number <= std::numeric_limits<std::uint32_t>::max();
    });
    if (found != nullptr) value = static_cast<std::uint32_t>(found->get<double>());
    return found != nullptr;
}

bool FieldReader::operator()(const Field& field, double& value) {
    const json* found = find(field, "a number", &json::is_number);
    if (found != nullptr) value = checked(field, *found);
    return found != nullptr;
}

bool FieldReader::operator()(const Field& field, std::string& value) {
    const json* found = find(field, "text in quotes", &json::is_string);
    if (found != nullptr) found->get_to(value);
    return found != nullptr;
}

bool FieldReader::operator()(const Field& field, std::filesystem::path& value) {
    std::string written;
    if ((*this)(field, written) && !written.empty()) value = find_written_path(file_->folder, written);
    return !written.empty();
}

bool FieldReader::operator()(const Field& field, Vec3& value) {
    const json* found = find(field, "a list of 3 numbers", list_of_numbers(3));
    if (found == nullptr) return false;
    value = {coordinate(field, (*found)[0]), coordinate(field, (*found)[1]), coordinate(field, (*found)[2])};
    return true;
}

bool FieldReader::operator()(const Field& field, Box& value) {
    const std::vector<double> n = numbers(field, 6);
    if (!n.empty()) value = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    return !n.empty();
}

bool FieldReader::operator()(const Field& field, std::vector<Vec2>& value) {
    const json* found = find(field, "a list of [x, z] pairs", list_of(list_of_numbers(2)));
    if (found == nullptr) return false;
    for (const json& pair : *found) value.emplace_back(coordinate(field, pair[0]), coordinate(field, pair[1]));
    return true;
}

bool FieldReader::operator()(const Field& field, std::vector<Vec3>& value) {
    const json* found = find(field, "a list of [x, y, z] points", list_of(list_of_numbers(3)));
    if (found == nullptr) return false;
    for (const json& point : *found)
        value.emplace_back(coordinate(field, point[0]), coordinate(field, point[1]), coordinate(field, point[2]));
    return true;
}

bool FieldReader::operator()(const Field& field, std::vector<std::string>& value) {
    const json* found = find(field, R"(a list of names, as in ["water"])", list_of(&json::is_string));
    if (found != nullptr) found->get_to(value);
    return found != nullptr;
}

std::vector<double> FieldReader::numbers(const Field& field, std::size_t count) {
    const json* found = find(field, fmt::format("a list of {} numbers", count), list_of_numbers(count));
    return found != nullptr ? found->get<std::vector<double>>() : std::vector<double>();
}

std::optional<std::size_t> FieldReader::choice(const ChoiceField& field) {
    std::string name;
    if (!(*this)(Field{field.key, field.presence}, name)) return std::nullopt;
    const auto names = field.names;
    const auto found = std::ranges::find(names, lower_case(name));
    if (found != names.end()) return found - names.begin();
    refuse(field.key, fmt::format(R"(must be "{}" or "{}", not {})",
                                  fmt::join(names.first(names.size() - 1), R"(", ")"), names.back(), excerpt(name)));
    return std::nullopt;
}

std::optional<FieldReader> FieldReader::object(const char* key) {
    const json* found = find({key}, "an object, between { and }", &json::is_object);
    return found != nullptr ? std::optional(FieldReader(*found, place_of(key), *file_)) : std::nullopt;
}

std::vector<FieldReader> FieldReader::objects(const char* key, std::size_t most) {
    const json* found = find({key}, "a list of objects, as in [{...}]", list_of(&json::is_object));
    std::vector<FieldReader> readers;
    if (found == nullptr) return readers;
    if (found->size() > most) {
        refuse(key, fmt::format("has {} entries, but the limit is {}", found->size(), most));
        return readers;
    }
    for (const json& entry : *found)
        readers.push_back({entry, fmt::format("{}[{}]", place_of(key), readers.size()), *file_});
    return readers;
}

double FieldReader::checked(const Field& field, const json& number) {
    const auto value = number.get<double>();
    if (value >= field.least && value <= field.most) return value;
    refuse(field.key, field.most == infinity
                          ? fmt::format("is {:g}, but must be at least {:g}", value, field.least)
                          : fmt::format("is {:g}, but must be from {:g} to {:g}", value, field.least, field.most));
    return std::clamp(value, field.least, field.most);
}

double FieldReader::coordinate(const Field& field, const json& number) {
    return checked(ranged(field.key, std::max(field.least, -world_limit), std::min(field.most, world_limit)), number);
}

void FieldReader::refuse(std::string_view key, std::string_view complaint) {
    if (!file_->complaint.empty()) return;
    file_->place = place_of(key);
    file_->complaint = complaint;
}

OtherKeys FieldReader::other_keys() {
    OtherKeys others;
    for (auto entry = object_->begin(); entry != object_->end(); ++entry) {
        if (std::ranges::find(known_keys_, entry.key()) != known_keys_.end()) continue;
        if (is_deeper_than(entry.value(), deepest_kept_value)) {
            refuse(entry.key(), fmt::format("is nested more than {} levels deep", deepest_kept_value));
            break;
        }
        others.push_back({entry.key(), entry->dump(), std::string(nearest_name(entry.key(), known_keys_))});
    }
    return others;
}

std::string FieldReader::place_of(std::string_view key) const {
    return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

}  // namespace navscope
