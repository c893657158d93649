#include "app/cli/output.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/diagnose/check_level.h"

namespace navscope {
namespace {

/// So many of a finding's repeats are printed for people.
constexpr std::size_t most_repeats_printed = 2;

/// " (--scale 3)"; empty for a fix that flags cannot make.
std::string flags_in_brackets(const Fix& fix, const ImportTransform& import) {
    const Json settings = settings_of(fix, import);
    std::string flags;
    for (const auto& [key, value] : settings.items()) {
        std::string flag = key;
        std::ranges::replace(flag, '_', '-');
        flags += fmt::format("{}--{}", flags.empty() ? " (" : " ", flag);
        if (value.is_number()) flags += fmt::format(" {:g}", value.get<double>());
        if (value.is_string()) flags += " " + value.get<std::string>();
    }
    return flags.empty() ? flags : flags + ")";
}

}  // namespace

Json json_of(const Vec3& point) {
    return Json::array({point.x, point.y, point.z});
}

Json json_of(std::span<const Vec3> points) {
    Json list = Json::array();
    for (const Vec3& point : points) list.push_back(json_of(point));
    return list;
}

Json json_of_ends(const Link& link) {
    return {{"from", json_of(link.from)}, {"to", json_of(link.to)}};
}

Json number_or_null(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json json_of(std::span<const Finding> findings, const ImportTransform& import) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"kind", finding.kind},
                        {"severity", name_of(finding.severity)},
                        {"message", message_with_flags(finding)},
                        {"at", json_of(finding.place())},
                        {"object", text_or_null(finding.blamed().name)},
                        {"measured", number_or_null(finding.measured)},
                        {"limit", number_or_null(finding.limit)},
                        {"fix", finding.fix ? settings_of(*finding.fix, import) : Json()},
                        {"remedy", finding.fix ? Json(finding.fix_words) : Json()},
                        {"agent_type", text_or_null(finding.agent_type)},
                        {"repeats", json_of(finding.repeats, import)}});
        if (!finding.agent) continue;
        list.back().update({{"agent", finding.agent->name},
                            {"time", finding.agent->time},
                            {"cause", finding.cause ? Json(name_of(*finding.cause)) : Json()},
                            {"recording", finding.is_recorded() ? Json(finding.agent->recording) : Json()}});
    }
    return list;
}

Json settings_of(const Fix& fix, const ImportTransform& import) {
    Json settings = Json::object();
    for (const Change& change : fix.changes) {
        if (const auto* setting = std::get_if<ChangeSetting>(&change)) {
            settings[info_of(setting->setting).key] = setting->value;
            continue;
        }
        if (std::holds_alternative<BakeAgain>(change)) continue;
        const auto* wanted = std::get_if<ChangeImport>(&change);
        // No flag turns flipping off.
        if (wanted == nullptr || (import.flip_faces && !wanted->transform.flip_faces)) return nullptr;
        if (wanted->transform.scale != import.scale) settings["scale"] = wanted->transform.scale;
        if (wanted->transform.up != import.up) settings["up"] = wanted->transform.up == UpAxis::y ? "y" : "z";
        if (wanted->transform.flip_faces != import.flip_faces) settings["flip_faces"] = true;
    }
    return settings.empty() ? Json() : settings;
}

std::string message_with_flags(const Finding& finding) {
    if (finding.settings.empty() || finding.fix) return finding.message;
    return fmt::format("{} See --{}.", finding.message, fmt::join(finding.settings, ", --"));
}

std::string finding_in_lines(const Finding& finding, const Project& project) {
    const auto place = [](const Finding& any) { return any.has_place ? " at " + point_in_words(any.place()) : ""; };
    const bool names_type =
        project.agent_types.size() > 1 && !finding.agent_type.empty() && depends_on_agent_type(finding);
    std::string lines =
        fmt::format("{}: {}{}{}: {}\n", name_of(finding.severity), finding.kind,
                    names_type ? " for " + finding.agent_type : "", place(finding), message_with_flags(finding));
    if (finding.fix)
        lines += fmt::format("  fix: {}{}\n{}", finding.fix_words, flags_in_brackets(*finding.fix, import_of(project)),
                             links_in_lines(*finding.fix));
    const std::size_t printed = std::min(finding.repeats.size(), most_repeats_printed);
    for (const Finding& repeat : std::span(finding.repeats).first(printed))
        lines += fmt::format("  also{}: {}\n", place(repeat), repeat.message);
    if (finding.repeats.size() > printed)
        lines += fmt::format("  and {} more; use --json to list them all\n", finding.repeats.size() - printed);
    return lines;
}

std::string links_in_lines(const Fix& fix) {
    std::string lines;
    for (const Change& change : fix.changes) {
        if (const auto* added = std::get_if<AddLink>(&change))
            lines +=
                fmt::format("  link from {} to {}\n", point_in_words(added->link.from), point_in_words(added->link.to));
    }
    return lines;
}

std::string point_in_words(const Vec3& point) {
    const Vec3 rounded = glm::round(point * 100.0) / 100.0 + 0.0;
    return fmt::format("{:.2f},{:.2f},{:.2f}", rounded.x, rounded.y, rounded.z);
}

void print_json(const Json& object) {
    // A file's name need not be UTF-8.
    fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_findings(std::FILE* stream, std::span<const Finding> findings) {
    for (const Finding& finding : findings)
        fmt::print(stream, "{}: {}\n", name_of(finding.severity), message_with_flags(finding));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace navscope
