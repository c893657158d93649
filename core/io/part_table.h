#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "core/scene/scene.h"

namespace navscope {

/// Keeps a scene that is being read to one part for each combination of names.
class PartTable {
public:
    /// Adds the part to the scene when it is new.
    [[nodiscard]] std::uint32_t index_of(const ScenePart& part, Scene& scene) {
        const auto [entry, added] = indexes_.try_emplace({part.object, part.group, part.material},
                                                         static_cast<std::uint32_t>(scene.parts.size()));
        if (added) scene.parts.push_back(part);
        return entry->second;
    }

private:
    std::map<std::tuple<std::string, std::string, std::string>, std::uint32_t> indexes_;
};

}  // namespace navscope
