#include "core/project/blocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

/// Bits 0, 1 and 2 of a corner's number say whether it is on the high side in X, Y and Z.
using BlockFace = std::vector<std::uint32_t>;

std::vector<BlockFace> faces_of(Block::Shape shape) {
    if (shape == Block::Shape::ramp) return {{0, 1, 5, 4}, {0, 4, 7, 3}, {1, 3, 7, 5}, {0, 3, 1}, {4, 5, 7}};
    return {{0, 1, 5, 4}, {2, 6, 7, 3}, {1, 3, 7, 5}, {0, 4, 6, 2}, {0, 2, 3, 1}, {4, 5, 7, 6}};
}

bool same_solid(const Block& first, const Block& second) {
    return first.shape == second.shape && first.centre == second.centre && first.size == second.size &&
           first.yaw_degrees == second.yaw_degrees;
}

}  // namespace

Vec3 yawed(const Vec3& vector, double degrees) {
    const double cosine = std::cos(glm::radians(degrees));
    const double sine = std::sin(glm::radians(degrees));
    return {cosine * vector.x + sine * vector.z, vector.y, cosine * vector.z - sine * vector.x};
}

Scene block_scene(std::span<const Block> blocks) {
    Scene scene;
    std::uint32_t face_count = 0;
    for (const Block& block : blocks) {
        const auto first = static_cast<std::uint32_t>(scene.vertices.size());
        const auto part = static_cast<std::uint32_t>(scene.parts.size());
        scene.parts.push_back({.object = block.name});
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            const Vec3 share = Vec3(corner & 1U, (corner >> 1U) & 1U, corner >> 2U) - 0.5;
            scene.vertices.push_back(block.centre + yawed(share * block.size, block.yaw_degrees));
        }
        for (const BlockFace& face : faces_of(block.shape)) {
            for (std::size_t last = 2; last < face.size(); ++last) {
                scene.triangles.push_back(
                    {{first + face[0], first + face[last - 1], first + face[last]}, part, face_count});
            }
            ++face_count;
        }
    }
    return scene;
}

std::shared_ptr<const Scene> BlockSceneCache::scene_of(const std::vector<Block>& blocks) {
    if (!scene_ || !std::ranges::equal(blocks, blocks_, same_solid)) {
        blocks_ = blocks;
        scene_ = std::make_shared<const Scene>(block_scene(blocks));
    }
    return scene_;
}

}  // namespace navscope
