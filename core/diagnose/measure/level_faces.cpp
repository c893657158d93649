#include "core/diagnose/measure/level_faces.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/trigonometric.hpp>

#include "core/geometry/ray_triangle.h"

namespace navscope {
namespace {

Vec3 nearest_on_face(const LevelFace& face, const Vec3& point) {
    const Vec3 in_plane = point - face.normal * glm::dot(point - face.corners[0], face.normal);
    bool is_inside = true;
    Vec3 best = face.corners[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = face.corners[i];
        const Vec3 edge = face.corners[next_in_ring(i, 3)] - from;
        is_inside = is_inside && glm::dot(glm::cross(edge, in_plane - from), face.normal) >= 0;
        const Vec3 on_edge = from + edge * std::clamp(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
        if (glm::distance(on_edge, point) < glm::distance(best, point)) best = on_edge;
    }
    return is_inside ? in_plane : best;
}

}  // namespace

double LevelFace::slope_degrees() const {
    return glm::degrees(std::acos(std::clamp(normal.y, -1.0, 1.0)));
}

LevelFaces::LevelFaces(std::vector<MarkedScene> scenes, std::shared_ptr<const ScenePicker> first_picker)
    : scenes_(std::move(scenes)) {
    if (first_picker) pickers_.push_back(std::move(first_picker));
    while (pickers_.size() < scenes_.size())
        pickers_.push_back(std::make_shared<const ScenePicker>(*scenes_[pickers_.size()].scene));
}

std::optional<LevelFace> LevelFaces::face(std::uint32_t scene, const SceneTriangle& triangle) const {
    const MarkedScene& marked = scenes_[scene];
    const Role role = marked.surface_of(triangle.part).role;
    const std::array<Vec3, 3> corners = marked.scene->corners(triangle);
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double length = glm::length(normal);
    if (role == Role::ignore || length == 0) return std::nullopt;
    return LevelFace{corners, normal / length, {scene, triangle.part}, role == Role::not_walkable};
}

std::vector<LevelFace> LevelFaces::within(const Box& box) const {
    std::vector<LevelFace> faces;
    for (std::uint32_t scene = 0; scene < scenes_.size(); ++scene) {
        const Scene& triangles = *scenes_[scene].scene;
        pickers_[scene]->tree().overlapping(box, [&](std::uint32_t index) {
            Box bounds;
            for (const Vec3& corner : triangles.corners(triangles.triangles[index])) bounds.include(corner);
            if (!bounds.overlaps(box)) return;
            if (const std::optional<LevelFace> found = face(scene, triangles.triangles[index])) faces.push_back(*found);
        });
    }
    return faces;
}

std::optional<FaceHit> LevelFaces::first_hit(const Ray& ray, double reach) const {
    std::optional<FaceHit> first;
    for (std::uint32_t scene = 0; scene < scenes_.size(); ++scene) {
        const auto counts = [&](const SceneTriangle& triangle) { return face(scene, triangle).has_value(); };
        const std::optional<SceneHit> hit = pickers_[scene]->pick(ray, {.to = reach, .accept = counts});
        if (!hit) continue;
        reach = hit->distance;
        first = {face(scene, scenes_[scene].scene->triangles[hit->triangle]).value_or(LevelFace{}), reach, hit->point};
    }
    return first;
}

std::optional<FaceHit> LevelFaces::between(const Vec3& from, const Vec3& to) const {
    const double length = glm::distance(from, to);
    return length > 0 ? first_hit({from, (to - from) / length}, length) : std::nullopt;
}

std::optional<FaceHit> LevelFaces::ground_near(const Vec3& point, double reach) const {
    const Vec3 rise{0, reach, 0};
    const Ray down{point + rise};
    std::optional<FaceHit> best;
    // Where two faces lie in one plane, the bake takes the one that is not walkable, and else the flatter.
    const auto rank = [](const FaceHit& hit) {
        return hit.distance - (hit.face.is_not_walkable ? 1e-3 : 0) - 1e-5 * hit.face.normal.y;
    };
    for (const LevelFace& near : within({point - rise, point + rise})) {
        if (near.normal.y <= 0) continue;
        const std::optional<double> depth = hit_distance(down, near.corners[0], near.corners[1], near.corners[2]);
        if (!depth || *depth > 2 * reach) continue;
        const FaceHit hit{near, std::abs(*depth - reach), down.at(*depth)};
        if (!best || rank(hit) < rank(*best)) best = hit;
    }
    return best;
}

std::optional<FaceHit> LevelFaces::nearest(const Vec3& point, double reach) const {
    std::optional<FaceHit> best;
    for (const LevelFace& near : within(Box::around(point, reach))) {
        const Vec3 place = nearest_on_face(near, point);
        const double distance = glm::distance(place, point);
        if (distance > reach) continue;
        reach = distance;
        best = {near, distance, place};
    }
    return best;
}

}  // namespace navscope
