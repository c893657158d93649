#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/project/project.h"

// Changes that must keep the parts of a project in step with each other.

namespace navscope {

/// The item of a list that has this id, or null.
template <class Items>
[[nodiscard]] auto* find_item(Items& items, ItemId id) {
    const auto place = std::ranges::lower_bound(items, id, {}, [](const auto& item) { return item.id; });
    return place != items.end() && place->id == id ? &*place : nullptr;
}

/// Calls `visit` with the item, as its own type, if the project has it.
template <class AnyProject, class Visit>
void visit_item(AnyProject& project, ItemId id, Visit visit) {
    for_each_item_list(project, [&](auto& items) {
        if (auto* item = find_item(items, id)) visit(*item);
    });
}

/// Puts the item in place of the one with its id, or else adds it to its list.
template <class Item>
void put_item(Project& project, const Item& item) {
    for_each_item_list(project, [&]<class Kind>(std::vector<Kind>& items) {
        if constexpr (std::is_same_v<Kind, Item>) {
            if (Item* old = find_item(items, item.id)) {
                *old = item;
            } else {
                items.insert(std::ranges::lower_bound(items, item.id, {}, &Item::id), item);
            }
        }
    });
}

/// The item's name or, when it has none, its kind and its position in its list: "link 2".
[[nodiscard]] std::string item_label(const Project& project, ItemId id);

/// For a project that was just read. Agents come first, so that the id of an agent is its position in the list.
void number_items(Project& project);

/// Higher than the id of every item in the project.
[[nodiscard]] ItemId next_item_id(const Project& project);

/// `stem` with the lowest number after it that makes a name not in `taken`. A number that it ends in is dropped.
[[nodiscard]] std::string numbered_name(std::string_view stem, std::span<const std::string> taken);
[[nodiscard]] std::string next_item_name(const Project& project, std::string_view stem);

void remove_items(Project& project, std::span<const ItemId> ids);

/// Returns the ids of the copies, which are at the same places as their originals. A list that is full gets no copies.
std::vector<ItemId> duplicate_items(Project& project, std::span<const ItemId> ids);

/// Makes this the last rule, so that it wins. It replaces those with its pattern that it leaves no agent type.
void put_rule_last(Project& project, ObjectRule rule);

/// The listed area of this name, which is added to the list if it is not there.
Area& listed_area(Project& project, const std::string& name);
/// Renames it wherever it is used. Does nothing if `to` is empty or taken.
void rename_area(Project& project, const std::string& from, const std::string& to);
/// Whatever had the area gets the default area.
void remove_area(Project& project, const std::string& name);

/// Renames it wherever it is used. Does nothing if `to` is empty or taken.
void rename_agent_type(Project& project, std::size_t agent_type, const std::string& to);
/// Makes these the settings that the agent type is baked with.
void set_bake_of(Project& project, std::size_t agent_type, const BakeSettings& settings);

/// Its routes become routes for every type, and its dismissed findings are forgotten. The only type is not removed.
void remove_agent_type(Project& project, std::size_t agent_type);

}  // namespace navscope
