#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/base/result.h"
#include "core/project/items/fields.h"

namespace navscope {

/// The visitor of `for_each_field` that reads one JSON object. An absent key leaves its member as it is. A missing
/// required key, a wrong type and a number out of range are refused, and the file's first refusal is reported.
class FieldReader {
public:
    /// Reads a JSON file that a person may have typed. An error gives the file, the line and the key.
    [[nodiscard]] static Result<void> read_file(const std::filesystem::path& file,
                                                const std::function<void(FieldReader&)>& read);

    // Each returns whether the key gave a value.
    bool operator()(const Field& field, bool& value);
    bool operator()(const Field& field, int& value);
    bool operator()(const Field& field, std::uint32_t& value);
    bool operator()(const Field& field, double& value);
    bool operator()(const Field& field, std::string& value);
    /// The path is resolved against the file's folder.
    bool operator()(const Field& field, std::filesystem::path& value);
    bool operator()(const Field& field, Vec3& value);
    bool operator()(const Field& field, Box& value);
    bool operator()(const Field& field, std::vector<Vec2>& value);
    bool operator()(const Field& field, std::vector<Vec3>& value);
    bool operator()(const Field& field, std::vector<std::string>& value);

    template <class Value>
    void operator()(const Field& field, std::optional<Value>& value) {
        if (Value found{}; (*this)(field, found)) value = found;
    }
    template <class Enumeration>
    void operator()(const ChoiceField& field, Enumeration& value) {
        if (const std::optional<std::size_t> index = choice(field)) value = static_cast<Enumeration>(*index);
    }
    void operator()(const FieldCheck& check) {
        if (!check.holds) refuse(check.key, check.complaint);
    }
    template <class Value>
    void operator()(const ObjectField& field, Value& value, OtherKeys& others) {
        std::optional<FieldReader> reader = object(field.key);
        if (!reader) return;
        for_each_field(value, *reader);
        others = reader->other_keys();
    }
    template <class Entry>
    void operator()(const ListField& /*field*/, std::vector<Entry>& entries) {
        std::vector<FieldReader> readers = objects(Entry::list.key, Entry::list.most);
        if (!readers.empty()) entries.assign(readers.size(), Entry{});
        for (std::size_t index = 0; index < readers.size(); ++index) {
            FieldReader reader = std::move(readers[index]);
            if constexpr (IsItem<Entry>) reader(Field{"name"}, entries[index].name);
            for_each_field(entries[index], reader);
            entries[index].other_keys = reader.other_keys();
        }
    }

    /// Empty unless the key holds exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(const Field& field, std::size_t count);
    [[nodiscard]] std::optional<FieldReader> object(const char* key);
    [[nodiscard]] std::vector<FieldReader> objects(const char* key, std::size_t most = SIZE_MAX);
    /// The keys that have not been read, sorted by name.
    [[nodiscard]] OtherKeys other_keys();
    /// The message is the key's place in the file, followed by `complaint`.
    void refuse(std::string_view key, std::string_view complaint);

private:
    struct File;

    /// `place` leads to the object, such as "scenes[0]", and is empty for the whole document.
    FieldReader(const nlohmann::json& object, std::string place, File& file);

    template <class Accepts>
    const nlohmann::json* find(const Field& field, std::string_view expected, Accepts accepts);
    [[nodiscard]] std::optional<std::size_t> choice(const ChoiceField& field);
    double checked(const Field& field, const nlohmann::json& number);
    double coordinate(const Field& field, const nlohmann::json& number);
    [[nodiscard]] std::string place_of(std::string_view key) const;

    const nlohmann::json* object_;
    std::string place_;
    File* file_;
    std::vector<std::string_view> known_keys_;
};

}  // namespace navscope
