#include "core/io/text/json_members.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace navscope {

std::string spelled(std::string_view text) {
    return nlohmann::json(text).dump();
}

std::string spelled(double number) {
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string spelled(Vec2 point) {
    return fmt::format("[{}, {}]", spelled(point.x), spelled(point.y));
}

std::string spelled(const Vec3& point) {
    return fmt::format("[{}, {}, {}]", spelled(point.x), spelled(point.y), spelled(point.z));
}

void JsonMembers::add_json(std::string_view key, std::string_view text) {
    members_.push_back(fmt::format("{}: {}", spelled(key), text));
}

void JsonMembers::add_switch(std::string_view key, bool value, bool usual) {
    if (value != usual) add_json(key, value ? "true" : "false");
}

void JsonMembers::add_others(const OtherKeys& keys) {
    for (const OtherKey& key : keys) add_json(key.name, key.json);
}

void JsonMembers::add_lines(std::string_view key, const std::vector<std::string>& lines) {
    if (!lines.empty()) add_json(key, fmt::format("[\n    {}\n  ]", fmt::join(lines, ",\n    ")));
}

std::string JsonMembers::on_one_line() const {
    return fmt::format("{{{}}}", fmt::join(members_, ", "));
}

std::string JsonMembers::as_document() const {
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members_, ",\n  "));
}

}  // namespace navscope
