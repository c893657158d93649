#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/project/items/block.h"
#include "core/scene/scene.h"

namespace navscope {

/// Turns a vector right-handed about +Y.
[[nodiscard]] Vec3 yawed(const Vec3& vector, double degrees);

/// Closed solids that face outward. Part `i` is block `i`.
[[nodiscard]] Scene block_scene(std::span<const Block> blocks);

/// Gives the same pointer for as long as the blocks keep their shapes and places, so that a bake can reuse its work.
class BlockSceneCache {
public:
    [[nodiscard]] std::shared_ptr<const Scene> scene_of(const std::vector<Block>& blocks);

private:
    std::vector<Block> blocks_;
    std::shared_ptr<const Scene> scene_;
};

}  // namespace navscope
