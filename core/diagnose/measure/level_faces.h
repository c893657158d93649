#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/scene/picking.h"

namespace navscope {

/// A scene of a bake request, and one of its parts.
struct PartId {
    std::uint32_t scene = 0;
    std::uint32_t part = 0;

    auto operator<=>(const PartId&) const = default;
};

struct LevelFace {
    std::array<Vec3, 3> corners{};
    /// Of length 1.
    Vec3 normal{0};
    PartId part;
    bool is_not_walkable = false;

    /// Above 90 when it faces down.
    [[nodiscard]] double slope_degrees() const;
};

struct FaceHit {
    LevelFace face;
    double distance = 0;
    Vec3 point{0};
};

/// The triangles that a bake sees, found by place. Cheap to copy, and safe to use from any number of threads.
class LevelFaces {
public:
    LevelFaces() = default;
    /// `first_picker`, when given, is that of the first scene, which is then not indexed again.
    explicit LevelFaces(std::vector<MarkedScene> scenes, std::shared_ptr<const ScenePicker> first_picker = nullptr);

    /// Those whose bounds overlap the box.
    [[nodiscard]] std::vector<LevelFace> within(const Box& box) const;
    [[nodiscard]] std::optional<FaceHit> first_hit(const Ray& ray, double reach = infinity) const;
    /// The first face on the straight line between two points.
    [[nodiscard]] std::optional<FaceHit> between(const Vec3& from, const Vec3& to) const;
    /// The face that is nearest to `point` straight above or below it within `reach`, among those that face up.
    [[nodiscard]] std::optional<FaceHit> ground_near(const Vec3& point, double reach) const;
    /// The nearest face in any direction.
    [[nodiscard]] std::optional<FaceHit> nearest(const Vec3& point, double reach) const;

    [[nodiscard]] const std::shared_ptr<const ScenePicker>& first_picker() const { return pickers_.front(); }

private:
    /// Nothing for a triangle that is ignored or has no area.
    [[nodiscard]] std::optional<LevelFace> face(std::uint32_t scene, const SceneTriangle& triangle) const;

    std::vector<MarkedScene> scenes_;
    std::vector<std::shared_ptr<const ScenePicker>> pickers_;
};

}  // namespace navscope
