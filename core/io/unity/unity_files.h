#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/io/unity/unity_objects.h"
#include "core/io/unity/unity_project.h"

namespace navscope {

/// Reads each scene, prefab, asset and model of a project once, however often it is used. What it hands out lasts as
/// long as it does.
class UnityFiles {
public:
    UnityFiles(const std::filesystem::path& file, const Progress* progress) : project(file, progress) {}

    /// Refuses a file that is broken itself, a cycle of prefabs, and a scene over the limits. An instance of a prefab
    /// that cannot be read becomes an `unread_prefab`.
    [[nodiscard]] Result<const UnityObjects*> open(const std::filesystem::path& file);
    /// The error names the file, if there is one.
    [[nodiscard]] Result<const UnityObjects*> load(const std::string& guid);

    UnityProject project;

private:
    struct Text {
        std::string bytes;
        std::vector<UnityDocument> documents;
    };

    Result<UnityObjects> read(const std::filesystem::path& file);
    Result<UnityObjects> read_text_file(const std::filesystem::path& file);

    std::deque<Text> texts_;
    std::deque<Result<UnityObjects>> files_;
    std::map<std::string, Result<const UnityObjects*>> by_guid_;
    /// The files that are being read, the outermost first.
    std::vector<std::string> nesting_;
    std::size_t object_count_ = 0;
    /// What refuses the scene, in whichever of its files it is found.
    std::optional<Error> refusal_;
};

}  // namespace navscope
