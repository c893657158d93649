#include "app/cli/output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace navscope {

Json json_of(const Vec3& point) {
    return Json::array({point.x, point.y, point.z});
}

Json json_of(std::span<const Vec3> points) {
    Json list = Json::array();
    for (const Vec3& point : points) list.push_back(json_of(point));
    return list;
}

Json json_of(std::span<const Finding> findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"kind", finding.kind},
                        {"severity", name_of(finding.severity)},
                        {"message", finding.message},
                        {"at", json_of(finding.at)}});
    }
    return list;
}

void print_json(const Json& object) {
    // A file's name need not be UTF-8.
    fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_findings(std::FILE* stream, std::span<const Finding> findings) {
    for (const Finding& finding : findings) fmt::print(stream, "{}: {}\n", name_of(finding.severity), finding.message);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace navscope
