#include "core/io/export/changes.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/bake/setting_table.h"
#include "core/io/export/engine_project.h"
#include "core/io/export/engine_words.h"
#include "core/io/export/entry_fields.h"
#include "core/io/export/export_file.h"
#include "core/io/export/volume_boxes.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

constexpr std::size_t unmatched_entry = SIZE_MAX;

/// For each entry of `after`, the one of `before` that it was. Names may repeat or change, and ids are not saved, so
/// the surest signs are tried first.
std::vector<std::size_t> match_entries(const std::vector<ShownEntry>& before, const std::vector<ShownEntry>& after) {
    std::vector<std::size_t> matches(after.size(), unmatched_entry);
    std::vector<bool> taken(before.size());
    const auto match_by = [&](auto sign) {
        std::multimap<std::string, std::size_t> open;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!taken[i]) open.emplace(sign(before[i]), i);
        }
        for (std::size_t i = 0; i < after.size(); ++i) {
            const std::string wanted = matches[i] == unmatched_entry ? sign(after[i]) : "";
            const auto found = open.lower_bound(wanted);
            if (wanted.empty() || found == open.end() || found->first != wanted) continue;
            taken[matches[i] = found->second] = true;
            open.erase(found);
        }
    };
    match_by([](const ShownEntry& entry) { return entry.contents(); });
    match_by([](const ShownEntry& entry) { return fmt::format("{} {}", entry.id, entry.name); });
    match_by([](const ShownEntry& entry) { return entry.name; });
    match_by([](const ShownEntry& entry) { return entry.id == 0 ? "" : std::to_string(entry.id); });
    return matches;
}

const ShownField* shown_field(const ShownEntry& entry, std::string_view key) {
    const auto found = std::ranges::find(entry.fields, key, &ShownField::key);
    return found != entry.fields.end() ? &*found : nullptr;
}

/// Unity's volume is a box, and its hole is an area.
ShownEntry shown_as_unity_volume(const Volume& volume) {
    ShownEntry shown = shown_entry(volume);
    const std::string area = volume.hole ? "Not Walkable" : shown_value(volume.area);
    const VolumeBoxes cover = boxes_of(volume);
    std::erase_if(shown.fields, [](const ShownField& field) { return field.key == "area" || field.key == "hole"; });
    if (cover.boxes.size() == 1) {
        const TurnedBox& box = cover.boxes.front();
        std::erase_if(shown.fields, [](const ShownField& field) { return field.key != "agent_types"; });
        shown.fields.insert(shown.fields.begin(),
                            {{"center", shown_value(box.centre), true},
                             {"size", shown_value(box.size), true},
                             {"yaw", shown_value(box.yaw_degrees), shown_value(box.yaw_degrees) != "0"}});
    }
    shown.fields.push_back({"area", area, true});
    return shown;
}

/// Unity's names for the values of choices.
void use_unity_values(ShownEntry& entry) {
    constexpr auto names = std::to_array<std::array<std::string_view, 3>>({
        {"role", "walkable", "Add or Modify Object"},
        {"role", "not_walkable", "Add or Modify Object (Area Type Not Walkable)"},
        {"role", "ignore", "Remove Object"},
        {"area", "none", "Walkable"},
        {"shape", "cylinder", "capsule"},
        {"avoidance", "off", "None"},
        {"avoidance", "low", "Low Quality"},
        {"avoidance", "medium", "Medium Quality"},
        {"avoidance", "high", "High Quality"},
    });
    for (ShownField& field : entry.fields) {
        for (const auto& [key, ours, theirs] : names) {
            if (field.key == key && field.value == ours) field.value = theirs;
        }
    }
}

class ChangeLister {
public:
    ChangeLister(const Project& before, const Project& after, Engine engine)
        : before_(before), after_(after), changes_{.engine = engine} {}

    Changes list() && {
        compare_settings("bake", "", before_.agent_types.front().agent, after_.agent_types.front().agent);
        for_each_field(after_, only_fields<ListField>([&]<class Entries>(const Entries& now) {
                           for_each_field(before_, only_fields<ListField>([&]<class Old>(const Old& old) {
                                              if constexpr (std::is_same_v<Old, Entries>) compare_lists(old, now);
                                          }));
                       }));
        compare_entries("project", shown_entry(before_), shown_entry(after_));
        compare_entries("game mesh", shown_entry(before_.game_mesh), shown_entry(after_.game_mesh));
        compare_entries("crowd", shown_entry(before_.crowd), shown_entry(after_.crowd));
        return std::move(changes_);
    }

private:
    [[nodiscard]] Engine engine() const { return changes_.engine; }

    void add(bool is_engines, std::string line) {
        std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
        (is_engines || engine() == Engine::none ? changes_.for_engine : changes_.only_here).push_back(std::move(line));
    }

    static std::string subject(std::string_view noun, const std::string& name) {
        return name.empty() ? std::string(noun) : fmt::format("{} \"{}\"", noun, name);
    }

    /// In the engine's units, where it has the setting.
    [[nodiscard]] std::string setting_value(const SettingInfo& info, const AgentType& agent, BakeSettings bake) const {
        if (info.setting == Setting(&BakeSettings::bounds)) return shown_value(bake.bounds);
        if (info.setting != Setting(&BakeSettings::engine)) bake.engine = engine();
        const double value = value_of(info.setting, agent, bake);
        if (!info.choices.empty()) return std::string(info.choices[static_cast<std::size_t>(value)]);
        if (!info.slider) return shown_value(value != 0);
        const std::string typed = engine() == Engine::unity ? "" : as_typed_in_engine(info.setting, agent, bake);
        return typed.empty() ? shown_value(value) : typed.substr(typed.rfind(' ') + 1);
    }

    /// With no `type_name` the bake's settings, and otherwise that agent type's.
    void compare_settings(std::string_view noun, const std::string& type_name, const AgentType& old,
                          const AgentType& now) {
        for (const SettingInfo& info : setting_table()) {
            if (info.is_of_agent() != (noun != "bake")) continue;
            // A setting that was not touched may still have another automatic value, which the engine works out too.
            const auto differs = [&](auto member) {
                if constexpr (requires { old.*member; }) {
                    return old.*member != now.*member;
                } else {
                    return before_.bake.*member != after_.bake.*member;
                }
            };
            const std::string from = setting_value(info, old, before_.bake);
            const std::string to = setting_value(info, now, after_.bake);
            if (std::visit(differs, info.setting)) report_setting(info, noun, type_name, from, to);
        }
    }

    void report_setting(const SettingInfo& info, std::string_view noun, const std::string& type_name,
                        const std::string& from, const std::string& to) {
        if (from == to) return;
        const std::string_view label = info.engines.in(engine());
        const bool is_engines = !label.empty();
        const bool is_overridden = engine() == Engine::unity && info.setting == Setting(&BakeSettings::cell_size);
        add(is_engines, fmt::format("{}{} > {}: {} to {}{}", is_engines ? engine_noun(engine(), noun) : noun,
                                    type_name.empty() ? "" : " > " + type_name, is_engines ? label : info.label, from,
                                    to, is_overridden ? ", with Override Voxel Size on" : ""));
    }

    void compare_entries(std::string_view noun, const ShownEntry& old, const ShownEntry& now) {
        const auto report = [&](const std::string& key, const std::string& from, const std::string& to) {
            const std::string_view label = engine_field(engine(), noun, key);
            const bool is_engines = !label.empty();
            add(is_engines,
                fmt::format("{} > {}: {} to {}", subject(is_engines ? engine_noun(engine(), noun) : noun, old.name),
                            is_engines ? label : key, from, to));
        };
        for (const ShownField& field : now.fields) {
            const ShownField* was = shown_field(old, field.key);
            const std::string from = was != nullptr ? was->value : "none";
            if (from != field.value) report(field.key, from, field.value);
        }
        if (old.name != now.name) report("name", shown_value(old.name), shown_value(now.name));
    }

    /// `verb` is "add" or "remove". What is removed is only described as far as is needed to find it.
    void list_entry(std::string_view verb, std::string_view noun, const ShownEntry& entry) {
        const bool is_engines = !engine_noun(engine(), noun).empty();
        std::string place;
        std::vector<std::string> details;
        std::vector<std::string> ours;
        for (const ShownField& field : entry.fields) {
            const std::string_view label = is_engines ? engine_field(engine(), noun, field.key) : field.key;
            if (field.key == "from" || field.key == "to") {
                place += fmt::format(" {} {}", field.key, field.value);
            } else if (field.key == "center" || field.key == "position" || field.key == "at") {
                place += " at " + field.value;
            } else if (field.is_notable && (verb == "add" || field.key == "points")) {
                (label.empty() ? ours : details)
                    .push_back(fmt::format("{} {}", label.empty() ? field.key : label, field.value));
            }
        }
        const bool is_in_a_window = noun == "area" || noun == "agent type";
        std::string what = subject(is_engines ? engine_noun(engine(), noun) : noun, entry.name);
        if (is_in_a_window && engine() == Engine::unity)
            what = fmt::format("{} in {}", subject(noun, entry.name), engine_noun(engine(), noun));
        const std::string_view article =
            std::string_view("aeiou").find(what.front()) != std::string_view::npos ? "an" : "a";
        add(is_engines, fmt::format("{} {} {}{}{}{}", verb, verb == "add" ? article : "the", what, place,
                                    details.empty() ? "" : " with ", fmt::join(details, ", ")));
        if (!ours.empty())
            add(false, fmt::format("{}{} has {}", subject(noun, entry.name), place, fmt::join(ours, ", ")));
    }

    template <class Entry>
    [[nodiscard]] std::vector<ShownEntry> shown_entries(const std::vector<Entry>& entries) const {
        std::vector<ShownEntry> shown;
        for (const Entry& entry : entries) {
            shown.push_back(shown_entry(entry));
            if (engine() != Engine::unity) continue;
            if constexpr (std::is_same_v<Entry, Volume>) shown.back() = shown_as_unity_volume(entry);
            if constexpr (std::is_same_v<Entry, NamedLink>) {
                // A NavMeshLink is for one agent type.
                if (entry.agent_types.empty() && after_.agent_types.size() > 1) {
                    *std::ranges::find(shown.back().fields, "agent_types", &ShownField::key) = {
                        "agent_types", "any (one link for each type)", true};
                }
            }
            use_unity_values(shown.back());
        }
        return shown;
    }

    /// Returns the matches.
    std::vector<std::size_t> compare_shown_lists(std::string_view noun, const std::vector<ShownEntry>& old,
                                                 const std::vector<ShownEntry>& now) {
        std::vector<std::size_t> matches = match_entries(old, now);
        std::vector<bool> kept(old.size());
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (matches[i] == unmatched_entry) {
                list_entry("add", noun, now[i]);
            } else {
                kept[matches[i]] = true;
                compare_entries(noun, old[matches[i]], now[i]);
            }
        }
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (!kept[i]) list_entry("remove", noun, old[i]);
        }
        return matches;
    }

    template <class Entry>
    void compare_lists(const std::vector<Entry>& old, const std::vector<Entry>& now) {
        if (old != now) compare_shown_lists(Entry::list.noun, shown_entries(old), shown_entries(now));
    }

    /// Their sizes are settings, which engines have their own units for. Their places stand in for ids.
    void compare_lists(const std::vector<NamedAgentType>& old, const std::vector<NamedAgentType>& now) {
        const auto without_settings = [](const std::vector<NamedAgentType>& types) {
            std::vector<ShownEntry> shown;
            shown.reserve(types.size());
            for (const NamedAgentType& type : types) {
                shown.push_back({type.name,
                                 count_of(shown) + 1,
                                 {{"excluded_areas", shown_value(type.excluded_areas), !type.excluded_areas.empty()}}});
            }
            return shown;
        };
        constexpr std::string_view noun = NamedAgentType::list.noun;
        const std::vector<std::size_t> matches =
            compare_shown_lists(noun, without_settings(old), without_settings(now));
        for (std::size_t i = 0; i < now.size(); ++i) {
            const bool is_new = matches[i] == unmatched_entry;
            compare_settings(noun, now[i].name, is_new ? AgentType{} : old[matches[i]].agent, now[i].agent);
            if (now[i].cell_size == (is_new ? std::nullopt : old[matches[i]].cell_size)) continue;
            const SettingInfo& info = info_of(&BakeSettings::cell_size);
            report_setting(info, "bake", now[i].name,
                           setting_value(info, now[i].agent, is_new ? before_.bake : bake_of(before_, matches[i])),
                           setting_value(info, now[i].agent, bake_of(after_, i)));
        }
    }

    const Project& before_;
    const Project& after_;
    Changes changes_;
};

/// The game's mesh tells what the engine has for the settings that the project does not give.
void take_bake_of(const FinishedMesh& game_mesh, Project& before, const Project& after) {
    const auto take = [&](auto member, const auto& baked_with) {
        if (before.bake.*member || !(after.bake.*member)) return;
        before.bake.*member = baked_with;
    };
    take(&BakeSettings::cell_size, game_mesh.cell_size);
    if (after.agent_types.front().cell_size && !bake_of(before, 0).cell_size)
        before.agent_types.front().cell_size = game_mesh.cell_size;
    take(&BakeSettings::cell_height, game_mesh.cell_height);
    take(&BakeSettings::tile_size, game_mesh.tile_size);
    take(&BakeSettings::min_region_area, game_mesh.min_region_area);
    adopt_areas(game_mesh, before);
}

}  // namespace

std::string Changes::heading() const {
    constexpr std::array names{"", "Recast", "Unity", "Godot", "Unreal"};
    return engine == Engine::none ? "Changes"
                                  : fmt::format("Changes to make in {}", names[static_cast<std::size_t>(engine)]);
}

std::string Changes::text() const {
    std::string all = heading() + '\n';
    if (!note.empty()) all += note + '\n';
    for (const std::string& line : for_engine) all += "- " + line + '\n';
    if (for_engine.empty()) all += "None.\n";
    if (!only_here.empty()) all += "\nOnly in navscope\n";
    for (const std::string& line : only_here) all += "- " + line + '\n';
    return all;
}

Changes changes_between(Project before, Project after, const FinishedMesh* game_mesh, bool left_handed) {
    Engine engine = left_handed ? Engine::unity : after.bake.engine;
    if (game_mesh != nullptr) {
        if (game_mesh->engine() != Engine::none) engine = game_mesh->engine();
        take_bake_of(*game_mesh, before, after);
        adopt_areas(*game_mesh, after);
    }
    FileSpace space;
    std::vector<std::string> notes;
    if (engine == Engine::unity && !left_handed) {
        space.mirror = handedness_mirror(after);
        notes.push_back(fmt::format("Unity is left-handed, so its positions have {} negated.",
                                    space.mirror == Mirror::x ? "X" : "Z"));
    }
    if (engine == Engine::unreal) notes.emplace_back("Positions are navscope's: metres, with Y up.");
    if (const double scale = source_transform(after).scale; scale != 1)
        notes.push_back(fmt::format("Positions are in metres, after the level's scale of {:g}.", scale));
    before.bookmarks = after.bookmarks;
    Changes changes =
        ChangeLister(in_file_space(std::move(before), space), in_file_space(std::move(after), space), engine).list();
    changes.note = fmt::to_string(fmt::join(notes, " "));
    return changes;
}

Result<Changes> changes_since(const Project& opened, const Project& now, const FinishedMesh* game_mesh,
                              bool left_handed) {
    return project_in_unity(now).map([&](const std::optional<Project>& in_unity) {
        return changes_between(in_unity.value_or(opened), now, game_mesh, left_handed);
    });
}

}  // namespace navscope
