#include "core/io/unity/unity_project.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// Most of a project's files are of these kinds, and none of them holds geometry.
bool is_never_geometry(const std::filesystem::path& asset) {
    constexpr auto extensions =
        std::to_array<std::string_view>({"", ".cs", ".png", ".jpg", ".tga", ".tif", ".psd", ".exr", ".mat", ".shader",
                                         ".anim", ".wav", ".ogg", ".mp3"});
    return std::ranges::find(extensions, lower_case(asset.extension().string())) != extensions.end();
}

std::string guid_in_meta(const std::filesystem::path& meta) {
    std::string head(128, '\0');
    std::ifstream(meta, std::ios::binary).read(head.data(), std::ssize(head));
    const std::size_t at = head.find("guid: ");
    return at != std::string::npos ? head.substr(at + 6, 32) : "";
}

/// Adds a number to a name that is taken.
std::string unused_unity_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    while (!taken.insert(name).second) name = fmt::format("{} {}", name, taken.size());
    return name;
}

UnityNavigationSettings navigation_settings_of(const YamlValue& fields) {
    constexpr std::size_t unity_area_count = 32;
    const std::array<Area, 3> built_in{{{"Walkable"}, {"Not Walkable"}, {"Jump", 2}}};
    UnityNavigationSettings settings;
    std::set<std::string> taken;
    const std::vector<YamlValue>& areas = fields["areas"].items;
    for (std::size_t i = 0; i < unity_area_count; ++i) {
        Area area = i < built_in.size() ? built_in[i] : Area{fmt::format("area_{}", i)};
        if (i < areas.size()) {
            if (areas[i]["name"].is_set()) area.name = areas[i]["name"].text;
            area.cost = std::clamp(areas[i]["cost"].number().value_or(area.cost), least_area_cost, most_cost);
        }
        area.name = unused_unity_name(area.name, taken);
        settings.areas.push_back(std::move(area));
    }
    taken.clear();
    const std::vector<YamlValue>& names = fields["m_SettingNames"].items;
    const std::vector<YamlValue>& types = fields["m_Settings"].items;
    for (std::size_t i = 0; i < types.size(); ++i) {
        const std::string name = i < names.size() && !names[i].text.empty() ? names[i].text : "Agent";
        settings.agent_types.push_back(
            {types[i]["agentTypeID"].integer().value_or(0), unused_unity_name(name, taken), types[i]});
    }
    if (types.empty()) settings.agent_types.push_back({0, "Humanoid"});
    return settings;
}

}  // namespace

UnityProject::UnityProject(const std::filesystem::path& file, const Progress* progress) : progress_(progress) {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::absolute(file, error).lexically_normal().parent_path();
    root_ = folder;
    for (std::filesystem::path at = folder; at.has_relative_path(); at = at.parent_path()) {
        if (at.filename() != "Assets" && at.filename() != "Packages") continue;
        // A project may have another folder called Assets inside its own.
        const bool has_settings = std::filesystem::is_directory(at.parent_path() / "ProjectSettings", error);
        if (has_settings || at.filename() == "Assets") {
            root_ = at.parent_path();
            is_project_ = true;
        }
        if (has_settings) break;
    }
    folders_ = {root_};
    if (is_project_) folders_ = {root_ / "Library" / "PackageCache", root_ / "Packages", root_ / "Assets"};
}

void UnityProject::index_folder(const std::filesystem::path& folder, int levels) {
    std::error_code error;
    std::vector<std::filesystem::directory_entry> entries;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        entries.push_back(*entry);
    // When two files claim one guid, the same one wins every time.
    std::ranges::sort(entries);
    for (const std::filesystem::directory_entry& entry : entries) {
        if (is_cancelled(progress_)) return;
        const std::string name = entry.path().filename().string();
        // Unity ignores these too.
        if (name.starts_with('.') || name.ends_with('~')) continue;
        if (entry.is_directory(error)) {
            const bool is_repeat = entry.is_symlink(error) &&
                                   !followed_links_.insert(std::filesystem::canonical(entry.path(), error)).second;
            if (levels > 0 && !is_repeat) index_folder(entry.path(), levels - 1);
        } else if (name.ends_with(".meta") && entry.is_regular_file(error)) {
            std::filesystem::path asset = entry.path();
            if (!is_never_geometry(asset.replace_extension())) by_guid_.emplace(guid_in_meta(entry.path()), asset);
        }
    }
}

Result<std::filesystem::path> UnityProject::find(const std::string& guid) {
    for (; !by_guid_.contains(guid) && !folders_.empty(); folders_.pop_back())
        index_folder(folders_.back(), is_project_ ? 64 : 2);
    if (is_cancelled(progress_)) return fail("cancelled");
    if (const auto found = by_guid_.find(guid); found != by_guid_.end()) return found->second;
    return fail(fmt::format("no file in the project has the guid {}; {}", excerpt(guid),
                            is_project_ ? "restore the asset and its .meta file, or open the project in Unity once if "
                                          "the asset is in a package"
                                        : "open the scene where it lies, under its project's Assets folder"));
}

std::string UnityProject::name_of(const std::filesystem::path& file) const {
    const std::filesystem::path relative = file.lexically_relative(root_);
    return (relative.empty() ? file.filename() : relative).generic_string();
}

Result<std::string> UnityProject::read(const std::filesystem::path& file) {
    if (is_cancelled(progress_)) return fail("cancelled");
    read_.insert(file);
    if (std::error_code absent; !std::filesystem::exists(file, absent)) return fail("the file is missing; restore it");
    const std::string name = fail_in(file, {}).value().message;
    return read_bytes(file).map_error([&](const Error& error) {
        return Error{error.message.substr(error.message.starts_with(name) ? name.size() : 0)};
    });
}

UnityNavigationSettings UnityProject::navigation_settings() {
    const Result<YamlValue> fields =
        read(root_ / "ProjectSettings" / "NavMeshAreas.asset").and_then([](const std::string& bytes) {
            return split_unity_documents(bytes).and_then([](const std::vector<UnityDocument>& documents) {
                return documents.empty() ? fail("it is empty") : parse_unity_document(documents.front());
            });
        });
    UnityNavigationSettings settings = navigation_settings_of(fields.value_or(YamlValue{}));
    if (!fields) settings.problem = fields.error().message;
    return settings;
}

}  // namespace navscope
