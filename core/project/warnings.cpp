#include "core/project/warnings.h"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

void warn_of_keys(const OtherKeys& keys, std::string_view place, std::vector<std::string>& warnings) {
    for (const OtherKey& key : keys) {
        // Editors and people use these for a schema and for notes.
        if (key.name.starts_with('$') || key.name.starts_with('_')) continue;
        std::string warning = fmt::format(R"("{}{}" is not a known key and has no effect.)", place, key.name);
        if (!key.nearest_known.empty()) warning += fmt::format(R"( Did you mean "{}"?)", key.nearest_known);
        warnings.push_back(std::move(warning));
    }
}

std::vector<std::string> newly_unknown(const std::vector<std::string>& names, auto is_known,
                                       std::set<std::string_view>& reported) {
    std::vector<std::string> unknown;
    for (const std::string& name : names) {
        if (!is_known(name) && reported.insert(name).second) unknown.push_back(name);
    }
    return unknown;
}

/// A list may have thousands of entries, so each unknown key or area is reported only for the first that has it.
template <class Entry>
void warn_of_entries(const Project& project, const std::vector<Entry>& entries, std::span<const std::string> areas,
                     std::vector<std::string>& warnings) {
    std::set<std::string_view> reported_keys;
    std::set<std::string_view> reported_areas;
    std::set<std::string_view> reported_types;
    const auto is_area = [&](const std::string& area) { return area_id_of(areas, area) != 0; };
    const auto is_type = [&](const std::string& type) {
        return std::ranges::count(project.agent_types, type, &NamedAgentType::name) > 0;
    };
    for (const Entry& entry : entries) {
        const auto place = [&] { return fmt::format("{}[{}]", Entry::list.key, &entry - entries.data()); };
        const auto subject = [&] {
            if constexpr (requires { entry.name; }) {
                if (!entry.name.empty()) return fmt::format(R"(The {} "{}")", Entry::list.noun, entry.name);
            }
            return fmt::format(R"("{}")", place());
        };
        for (const OtherKey& key : entry.other_keys) {
            if (reported_keys.insert(key.name).second) warn_of_keys({key}, place() + '.', warnings);
        }
        const auto warn_of_areas = [&](const std::vector<std::string>& excluded) {
            for (const std::string& area : newly_unknown(excluded, is_area, reported_areas))
                warnings.push_back(fmt::format(R"({} excludes "{}", but there is no such area.)", subject(), area));
        };
        const auto warn_of_types = [&](const std::vector<std::string>& types) {
            for (const std::string& type : newly_unknown(types, is_type, reported_types))
                warnings.push_back(fmt::format(R"({} is for "{}", but there is no such agent type.)", subject(), type));
        };
        const auto warn_of_type = [&](const std::string& type) {
            if (type.empty() || is_type(type)) return;
            warnings.push_back(
                fmt::format(R"({} {}, because there is no agent type "{}".)", subject(),
                            std::is_same_v<Entry, NamedAgent> ? "has the agent type in use" : "is ignored", type));
        };
        for_each_field(entry, only_fields<ExcludedAreasField>(warn_of_areas));
        for_each_field(entry, only_fields<AgentTypesField>(warn_of_types));
        for_each_field(entry, only_fields<AgentTypeField>(warn_of_type));
    }
}

/// An area that is used but not listed costs 1, which can hide a misspelt name.
void warn_of_misspelt_areas(const Project& project, std::vector<std::string>& warnings) {
    std::set<std::string_view> used;
    for_each_entry_field<AreaField>(project, [&](const std::string& area) { used.insert(area); });
    std::vector<std::string_view> unused;
    for (const Area& area : project.areas) {
        if (!used.contains(area.name)) unused.emplace_back(area.name);
    }
    for (const std::string_view name : used) {
        if (name.empty() || std::ranges::count(project.areas, name, &Area::name) > 0) continue;
        if (const std::string_view meant = nearest_name(name, unused); !meant.empty())
            warnings.push_back(
                fmt::format(R"(The area "{}" is not listed, so it costs 1. Did you mean "{}"?)", name, meant));
    }
}

}  // namespace

std::vector<std::string> project_warnings(const Project& project) {
    std::vector<std::string> warnings;
    const std::vector<std::string> areas = area_names(project);
    warn_of_keys(project.other_keys, "", warnings);
    for_each_field(project, [&]<class Kind>([[maybe_unused]] const Kind& field, const auto&... members) {
        if constexpr (std::is_same_v<Kind, ListField>) warn_of_entries(project, members..., areas, warnings);
        if constexpr (std::is_same_v<Kind, ObjectField>)
            warn_of_keys(std::get<1>(std::tie(members...)), fmt::format("{}.", field.key), warnings);
    });
    const auto chases = [](const NamedAgent& agent) { return agent.task.chase; };
    if (!project.crowd.marker && std::ranges::any_of(project.agents, chases))
        warnings.emplace_back(R"(Some agents chase the marker, but "crowd" has no "marker".)");
    if (project.bake.prune_unreachable && project.spawns.empty())
        warnings.emplace_back("Nothing is pruned, because the project has no spawn.");
    warn_of_misspelt_areas(project, warnings);
    return warnings;
}

}  // namespace navscope
