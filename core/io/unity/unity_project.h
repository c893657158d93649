#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/io/unity/unity_yaml.h"
#include "core/project/entries.h"

namespace navscope {

struct UnityAgentType {
    std::int64_t id = 0;
    std::string name;
    /// Its build settings, with Unity's keys.
    YamlValue settings;
};

/// From ProjectSettings/NavMeshAreas.asset.
struct UnityNavigationSettings {
    /// By Unity's index; there are always 32, with distinct names.
    std::vector<Area> areas;
    /// Never empty, and with distinct names.
    std::vector<UnityAgentType> agent_types;
    /// Why Unity's defaults stand in for the project's settings; empty when they do not.
    std::string problem;
};

/// The folder that holds Assets and ProjectSettings. It is only ever read.
class UnityProject {
public:
    /// A file that is in no project finds what lies in its own folder and the two levels under that. Once
    /// `progress` is cancelled, nothing more is found or read.
    explicit UnityProject(const std::filesystem::path& file, const Progress* progress = nullptr);

    /// The asset whose `.meta` file has this guid. The error says what to do.
    [[nodiscard]] Result<std::filesystem::path> find(const std::string& guid);
    /// From the project's folder, for messages.
    [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
    /// The error does not name the file.
    [[nodiscard]] Result<std::string> read(const std::filesystem::path& file);
    /// What `from_bytes` makes of the asset that has this guid. The error names the file, if there is one.
    [[nodiscard]] auto decode(const std::string& guid, auto from_bytes) {
        return find(guid).and_then([&](const std::filesystem::path& file) {
            return read(file).and_then(from_bytes).map_error([&](const Error& error) {
                return Error{name_of(file) + ": " + error.message};
            });
        });
    }
    [[nodiscard]] UnityNavigationSettings navigation_settings();
    /// Every file that has been asked for, even if it was missing.
    [[nodiscard]] const std::set<std::filesystem::path>& files_read() const { return read_; }
    [[nodiscard]] const Progress* progress() const { return progress_; }

private:
    void index_folder(const std::filesystem::path& folder, int levels);

    const Progress* progress_;
    std::filesystem::path root_;
    bool is_project_ = false;
    /// Those that have not been indexed yet, the next one last.
    std::vector<std::filesystem::path> folders_;
    std::set<std::filesystem::path> followed_links_;
    std::map<std::string, std::filesystem::path> by_guid_;
    std::set<std::filesystem::path> read_;
};

}  // namespace navscope
