#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/scene/import_transform.h"

namespace navscope {

struct SceneSource {
    /// Usable as it is: a reader has resolved it against the project's folder.
    std::filesystem::path file;
    ImportTransform transform;

    bool operator==(const SceneSource&) const = default;
};

struct NamedAgentType {
    std::string name = "human";
    AgentType agent;

    bool operator==(const NamedAgentType&) const = default;
};

/// The document: everything that the user chose, and nothing that can be derived from it. A bare scene file opens as
/// a project of that one scene.
struct Project {
    std::vector<SceneSource> scenes;
    /// Never empty.
    std::vector<NamedAgentType> agent_types{NamedAgentType{}};
    BakeSettings bake;

    bool operator==(const Project&) const = default;
};

}  // namespace navscope
