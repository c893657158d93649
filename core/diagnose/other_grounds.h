#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/bake/bake.h"
#include "core/crowd/ground.h"
#include "core/project/blocks.h"
#include "core/project/finished_mesh.h"

namespace navscope {

/// The meshes of a project's agent types other than the one in use. Each is built when a run first needs it. Copies
/// share them, and may be used from any threads.
class OtherGrounds {
public:
    OtherGrounds() = default;
    /// It keeps those meshes of `earlier` that still hold.
    OtherGrounds(const Project& project, std::size_t type_in_use, const std::shared_ptr<const Scene>& level,
                 const GameMeshes& game_meshes, const OtherGrounds* earlier = nullptr,
                 BlockSceneCache* blocks = nullptr);

    /// `first`, and then the grounds of those types that have these names.
    [[nodiscard]] Result<Grounds> after(const Ground& first, const std::set<std::string>& names, Executor& executor,
                                        Progress* progress) const;

    /// Whether both would give the same grounds for these names.
    [[nodiscard]] bool agrees_with(const OtherGrounds& other, const std::set<std::string>& names) const;

private:
    struct OfType;

    [[nodiscard]] std::shared_ptr<OfType> find(const std::string& name) const;

    std::vector<std::shared_ptr<OfType>> types_;
};

}  // namespace navscope
