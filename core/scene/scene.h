#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// The names that a file gives to a run of faces, in UTF-8. Any may be empty.
struct ScenePart {
    std::string object;
    std::string group;
    std::string material;

    bool operator==(const ScenePart&) const = default;
};

struct SceneTriangle {
    /// Counter-clockwise seen from the front.
    std::array<std::uint32_t, 3> vertices{};
    std::uint32_t part = 0;
    /// Shared by the triangles that one many-sided face was cut into; they follow each other.
    std::uint32_t face = 0;
};

/// Something that a level's file refers to, and that is not among its triangles or items.
struct UnreadPart {
    std::string name;
    /// Whole sentences, which name it and say what to do.
    std::string message;
    /// The engine may have baked it, so the level may lack ground or walls that the game's mesh has.
    bool affects_ground = false;
};

/// A level's triangles. Readers guarantee finite coordinates and indexes in range.
struct Scene {
    std::vector<Vec3> vertices;
    std::vector<SceneTriangle> triangles;
    std::vector<ScenePart> parts;
    std::vector<UnreadPart> unread;
    /// It is the game's own scene, so its scale and its up axis are right for the game's agents.
    bool is_in_game_units = false;
    /// Where the cells start, in an engine that does not start them at the level's corner.
    Vec2 cell_origin{0};

    /// The first that affects the ground; null when there is none.
    [[nodiscard]] const UnreadPart* unread_ground() const {
        for (const UnreadPart& part : unread) {
            if (part.affects_ground) return &part;
        }
        return nullptr;
    }

    [[nodiscard]] std::array<Vec3, 3> corners(const SceneTriangle& triangle) const {
        return {vertices[triangle.vertices[0]], vertices[triangle.vertices[1]], vertices[triangle.vertices[2]]};
    }

    /// Around the triangles; a vertex that no face uses does not count.
    [[nodiscard]] Box bounds() const {
        Box box;
        for (const SceneTriangle& triangle : triangles) {
            for (const std::uint32_t vertex : triangle.vertices) box.include(vertices[vertex]);
        }
        return box;
    }
};

}  // namespace navscope
