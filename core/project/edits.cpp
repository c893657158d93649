#include "core/project/edits.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/project/derive.h"

namespace navscope {
namespace {

void replace_uses_of_area(Project& project, const std::string& from, const std::string& to) {
    for_each_entry_field<AreaField>(project, [&](std::string& area) {
        if (area == from) area = to;
    });
    for_each_entry_field<ExcludedAreasField>(project, [&](std::vector<std::string>& areas) {
        std::ranges::replace(areas, from, to);
        std::erase(areas, "");
    });
}

void replace_uses_of_agent_type(Project& project, const std::string& from, const std::string& to) {
    for_each_entry_field<AgentTypeField>(project, [&](std::string& type) {
        if (type == from) type = to;
    });
    // A list keeps the name of a type that is removed, because an empty list would mean all types.
    for_each_entry_field<AgentTypesField>(project, [&](std::vector<std::string>& types) {
        if (!to.empty()) std::ranges::replace(types, from, to);
    });
}

}  // namespace

ItemId next_item_id(const Project& project) {
    ItemId highest = 0;
    for_each_item_list(project, [&](const auto& items) {
        if (!items.empty()) highest = std::max(highest, items.back().id);
    });
    return highest + 1;
}

std::string item_label(const Project& project, ItemId id) {
    std::string label;
    for_each_item_list(project, [&]<class Item>(const std::vector<Item>& items) {
        const Item* item = find_item(items, id);
        if (item == nullptr) return;
        // Runs know agents by their ids, which in a file are their places in the list.
        const std::ptrdiff_t number = std::is_same_v<Item, NamedAgent> ? std::ptrdiff_t{id} : item - items.data() + 1;
        label = item->name.empty() ? fmt::format("{} {}", Item::list.noun, number) : item->name;
    });
    return label;
}

std::string numbered_name(std::string_view stem, std::span<const std::string> taken) {
    const std::size_t last = stem.find_last_not_of("0123456789");
    if (last != std::string_view::npos && stem[last] == ' ') stem = stem.substr(0, last);
    const std::set<std::string_view> names(taken.begin(), taken.end());
    for (std::size_t number = 1;; ++number) {
        std::string name = fmt::format("{} {}", stem, number);
        if (!names.contains(name)) return name;
    }
}

std::string next_item_name(const Project& project, std::string_view stem) {
    std::vector<std::string> taken;
    for_each_item(project, [&](const auto& item) {
        if (!item.name.empty()) taken.push_back(item.name);
    });
    return numbered_name(stem, taken);
}

void remove_items(Project& project, std::span<const ItemId> ids) {
    const std::set<ItemId> unwanted(ids.begin(), ids.end());
    for_each_item_list(project, [&](auto& items) {
        std::erase_if(items, [&](const auto& item) { return unwanted.contains(item.id); });
    });
}

std::vector<ItemId> duplicate_items(Project& project, std::span<const ItemId> ids) {
    std::vector<ItemId> copies;
    const Project originals = project;
    const std::set<ItemId> wanted(ids.begin(), ids.end());
    for_each_item_list(originals, [&]<class Item>(const std::vector<Item>& items) {
        std::size_t count = items.size();
        for (const Item& original : items) {
            if (!wanted.contains(original.id) || count++ >= Item::list.most) continue;
            Item item = original;
            item.id = next_item_id(project);
            if (!item.name.empty()) item.name = next_item_name(project, item.name);
            copies.push_back(item.id);
            put_item(project, item);
        }
    });
    return copies;
}

void number_items(Project& project) {
    ItemId last_id = 0;
    for (NamedAgent& agent : project.agents) agent.id = ++last_id;
    for_each_item(project, [&](auto& item) {
        if (item.id == 0) item.id = ++last_id;
    });
}

void put_rule_last(Project& project, ObjectRule rule) {
    const auto is_replaced = [&](const ObjectRule& other) {
        return other.match == rule.match && std::ranges::all_of(project.agent_types, [&](const NamedAgentType& type) {
                   return applies_to_type(rule.agent_types, type.name) ||
                          !applies_to_type(other.agent_types, type.name);
               });
    };
    if (const auto old = std::ranges::find_if(project.rules, is_replaced); old != project.rules.end())
        rule.other_keys = old->other_keys;
    std::erase_if(project.rules, is_replaced);
    project.rules.push_back(std::move(rule));
}

Area& listed_area(Project& project, const std::string& name) {
    const auto area = std::ranges::find(project.areas, name, &Area::name);
    return area != project.areas.end() ? *area : project.areas.emplace_back(Area{.name = name});
}

void rename_area(Project& project, const std::string& from, const std::string& to) {
    if (to.empty() || area_id_of(area_names(project), to) != 0) return;
    Area& area = listed_area(project, from);
    replace_uses_of_area(project, std::exchange(area.name, to), to);
}

void remove_area(Project& project, const std::string& name) {
    const auto area = std::ranges::find(project.areas, name, &Area::name);
    // `name` may be one of the strings that are about to change.
    replace_uses_of_area(project, std::string(name), "");
    if (area != project.areas.end()) project.areas.erase(area);
}

void rename_agent_type(Project& project, std::size_t agent_type, const std::string& to) {
    if (to.empty() || std::ranges::count(project.agent_types, to, &NamedAgentType::name) > 0) return;
    replace_uses_of_agent_type(project, std::exchange(project.agent_types[agent_type].name, to), to);
}

void set_bake_of(Project& project, std::size_t agent_type, const BakeSettings& settings) {
    project.bake = settings;
    project.agent_types[agent_type].cell_size.reset();
}

void remove_agent_type(Project& project, std::size_t agent_type) {
    if (project.agent_types.size() == 1) return;
    const std::string& name = project.agent_types[agent_type].name;
    std::erase_if(project.dismissed, [&](const DismissedFinding& entry) { return entry.agent_type == name; });
    replace_uses_of_agent_type(project, name, "");
    project.agent_types.erase(project.agent_types.begin() + static_cast<std::ptrdiff_t>(agent_type));
}

}  // namespace navscope
