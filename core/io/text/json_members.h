#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/project/items.h"

namespace navscope {

/// A value as JSON. A number has the fewest digits that read back to the same bits. Text that is not UTF-8 throws
/// `nlohmann::json::exception`.
[[nodiscard]] std::string spelled(std::string_view text);
[[nodiscard]] std::string spelled(double number);
[[nodiscard]] std::string spelled(Vec2 point);
[[nodiscard]] std::string spelled(const Vec3& point);

template <class Value>
[[nodiscard]] std::string spelled(const std::vector<Value>& values) {
    std::string text;
    for (const Value& value : values) text += (text.empty() ? "" : ", ") + spelled(value);
    return "[" + text + "]";
}

/// The members of one JSON object, in the order in which they are added.
class JsonMembers {
public:
    void add_json(std::string_view key, std::string_view text);
    template <class Value>
    void add(std::string_view key, const Value& value) {
        add_json(key, spelled(value));
    }
    template <class Value>
    void add_unless(std::string_view key, const Value& value, const Value& usual = {}) {
        if (value != usual) add(key, value);
    }
    /// Left out when it is as usual.
    void add_switch(std::string_view key, bool value, bool usual);
    template <class Enumeration>
    void add_choice(std::string_view key, Enumeration value, std::span<const std::string_view> names) {
        add(key, names[static_cast<std::size_t>(value)]);
    }
    void add_others(const OtherKeys& keys);
    /// A list with a line for each entry, left out when it is empty.
    void add_lines(std::string_view key, const std::vector<std::string>& lines);

    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] std::string on_one_line() const;
    [[nodiscard]] std::string as_document() const;

private:
    std::vector<std::string> members_;
};

}  // namespace navscope
