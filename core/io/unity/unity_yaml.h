#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// A scalar, a list or a map. Asking for what is absent gives an empty value, so look-ups can be chained.
struct YamlValue {
    /// Its key in the map that holds it. Empty in a list.
    std::string key;
    /// Of a scalar.
    std::string text;
    /// The elements of a list, or the fields of a map in the file's order.
    std::vector<YamlValue> items;

    [[nodiscard]] const YamlValue& operator[](std::string_view field) const;
    [[nodiscard]] bool is_set() const { return !text.empty() || !items.empty(); }
    /// Nothing unless the text is a finite number.
    [[nodiscard]] std::optional<double> number() const;
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    /// The bytes that the text spells in hexadecimal. Nothing when it has another character or an odd length.
    [[nodiscard]] std::optional<std::string> hex_bytes() const;
};

/// One `--- !u!CLASS &ID` document of a Unity text file, not parsed yet.
struct UnityDocument {
    int class_id = 0;
    std::int64_t file_id = 0;
    /// It only stands for an object of a prefab instance, so that others can point at that object.
    bool stripped = false;
    /// What follows the header line. It points into the file's text.
    std::string_view body;
    /// Of the header, from 1.
    std::size_t line = 0;
};

inline constexpr std::size_t yaml_nesting_limit = 64;

/// Whether the bytes begin with `%YAML`, after any byte order mark.
[[nodiscard]] bool is_unity_text(std::string_view bytes);

/// Refuses a binary file and an unresolved merge conflict, each with what to do. Errors do not name
/// the file.
[[nodiscard]] Result<std::vector<UnityDocument>> split_unity_documents(std::string_view bytes,
                                                                       const Progress* progress = nullptr);

/// The object's fields, with its class name as the key. With `wanted`, all other fields are skipped unparsed, which is
/// several times faster. An error begins with the line in the file.
[[nodiscard]] Result<YamlValue> parse_unity_document(const UnityDocument& document,
                                                     std::span<const std::string_view> wanted = {});

/// A plain YAML file, such as a `.meta`.
[[nodiscard]] Result<YamlValue> parse_yaml(std::string_view text, std::size_t first_line = 1);

}  // namespace navscope
