#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/base/result.h"
#include "core/project/items.h"

namespace navscope {

/// Typed access to the keys of one JSON object. An absent key gives nothing. So does a value of the wrong
/// type, which is also noted in `error` with its place in the document; the first error is the one that is kept.
class JsonFields {
public:
    /// `place` leads to the object, such as "scenes[0]", and is empty for the whole document.
    JsonFields(const nlohmann::json& object, std::string place, std::optional<Error>& error);

    [[nodiscard]] std::optional<double> number(const char* key);
    [[nodiscard]] std::optional<int> whole_number(const char* key);
    [[nodiscard]] std::optional<bool> boolean(const char* key);
    [[nodiscard]] std::optional<std::string> text(const char* key);
    [[nodiscard]] std::optional<std::vector<double>> numbers(const char* key, std::size_t count);
    [[nodiscard]] std::vector<std::string> texts(const char* key);
    [[nodiscard]] std::vector<Vec2> plan_points(const char* key);
    /// These refuse a value that is out of range, and a point that is outside the world.
    [[nodiscard]] std::optional<double> number(const char* key, double least, double most);
    [[nodiscard]] std::optional<int> whole_number(const char* key, int least, int most);
    [[nodiscard]] std::optional<Vec3> point(const char* key);
    [[nodiscard]] std::optional<Vec3> triple(const char* key, double least, double most);
    [[nodiscard]] std::vector<Vec3> points(const char* key);
    /// The place of the text among `names`, whatever its case.
    [[nodiscard]] std::optional<std::size_t> choice(const char* key, std::span<const std::string_view> names);
    [[nodiscard]] std::optional<JsonFields> object(const char* key);
    [[nodiscard]] std::vector<JsonFields> objects(const char* key);

    /// Refuses a key that gave no value.
    template <class Value>
    [[nodiscard]] Value required(const char* key, const std::optional<Value>& value) {
        if (!value) refuse(key, "is missing");
        return value.value_or(Value{});
    }
    void check_range(const char* key, double value, double least, double most);
    /// Notes the key's place followed by `complaint`.
    void refuse(std::string_view key, std::string_view complaint);
    /// The keys that nothing has asked for, in the order of their names.
    [[nodiscard]] OtherKeys other_keys();

private:
    template <class Accepts>
    const nlohmann::json* find(const char* key, std::string_view expected, Accepts accepts);
    [[nodiscard]] std::string place_of(std::string_view key) const;

    const nlohmann::json* object_;
    std::string place_;
    std::optional<Error>* error_;
    std::vector<std::string_view> known_keys_;
};

}  // namespace navscope
