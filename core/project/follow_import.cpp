#include "core/project/follow_import.h"

#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/project/edits.h"

namespace navscope {
namespace {

/// A name, and how many earlier entries have it too.
using EntryKey = std::pair<std::string, int>;

template <class Entry>
std::vector<EntryKey> keys_of_entries(const std::vector<Entry>& entries) {
    std::vector<EntryKey> keys;
    std::map<std::string, int> counts;
    for (const Entry& entry : entries) {
        if constexpr (std::is_same_v<Entry, ObjectRule>) {
            keys.emplace_back(entry.match, counts[entry.match]++);
        } else {
            keys.emplace_back(entry.name, counts[entry.name]++);
        }
    }
    return keys;
}

template <class Entry>
Entry with_item_id(Entry entry, [[maybe_unused]] ItemId id) {
    if constexpr (IsItem<Entry>) entry.id = id;
    return entry;
}

template <class Entry>
std::map<EntryKey, Entry> entries_by_key(const std::vector<Entry>& entries) {
    std::map<EntryKey, Entry> by_key;
    const std::vector<EntryKey> keys = keys_of_entries(entries);
    for (std::size_t i = 0; i < entries.size(); ++i) by_key.emplace(keys[i], with_item_id(entries[i], 0));
    return by_key;
}

template <class Owner>
void follow_settings(const Owner& before, const Owner& after, Owner& own) {
    for (const SettingInfo& info : setting_table()) {
        std::visit(
            [&]<class Value, class Of>(Value Of::* member) {
                if constexpr (std::is_same_v<Of, Owner>) {
                    if (before.*member != after.*member) own.*member = after.*member;
                }
            },
            info.setting);
    }
}

template <class Entry>
void follow_entry(const Entry& before, const Entry& after, Entry& own) {
    if constexpr (std::is_same_v<Entry, NamedAgentType>) {
        follow_settings(before.agent, after.agent, own.agent);
        if (before.cell_size != after.cell_size) own.cell_size = after.cell_size;
    } else if constexpr (std::is_same_v<Entry, NamedAgent>) {
        // A scene gives its agents no task.
        if (before.position != after.position) own.position = after.position;
        if (before.agent_type != after.agent_type) own.agent_type = after.agent_type;
        if (before.movement != after.movement) own.movement = after.movement;
        if (before.excluded_areas != after.excluded_areas) own.excluded_areas = after.excluded_areas;
    } else if constexpr (IsItem<Entry>) {
        if (before != after) own = with_item_id(after, own.id);
    } else if (before != after) {
        own = after;
    }
}

template <class Entry>
void follow_entries(const std::vector<Entry>& before, const std::vector<Entry>& after, std::vector<Entry>& own,
                    ItemId& next_id) {
    const std::map<EntryKey, Entry> old = entries_by_key(before);
    std::map<EntryKey, Entry> unplaced = entries_by_key(after);
    const std::vector<EntryKey> own_keys = keys_of_entries(own);
    std::vector<Entry> merged;
    for (std::size_t i = 0; i < own.size(); ++i) {
        const auto was = old.find(own_keys[i]);
        if (const auto now = unplaced.extract(own_keys[i])) {
            follow_entry(was != old.end() ? was->second : Entry{}, now.mapped(), own[i]);
        } else if (was != old.end()) {
            continue;
        }
        merged.push_back(std::move(own[i]));
    }
    std::vector<Entry> added;
    for (const EntryKey& key : keys_of_entries(after)) {
        if (unplaced.contains(key) && !old.contains(key)) added.push_back(with_item_id(unplaced.at(key), next_id++));
    }
    // The last rule wins, and that should be the user's.
    merged.insert(std::is_same_v<Entry, ObjectRule> ? merged.begin() : merged.end(), added.begin(), added.end());
    own = std::move(merged);
}

}  // namespace

void follow_import(const Project& before, const Project& after, Project& project) {
    ItemId next_id = next_item_id(project);
    const auto follow = [&](auto... lists) {
        (follow_entries(before.*lists, after.*lists, project.*lists, next_id), ...);
    };
    follow(&Project::rules, &Project::agent_types, &Project::areas, &Project::blocks, &Project::volumes,
           &Project::links, &Project::obstacles, &Project::agents);
    if (project.agent_types.empty()) project.agent_types = after.agent_types;
    follow_settings(before.bake, after.bake, project.bake);
    if (before.navmesh.empty() != after.navmesh.empty() &&
        (project.navmesh.empty() || project.navmesh == before.navmesh))
        project.navmesh = after.navmesh;
}

}  // namespace navscope
