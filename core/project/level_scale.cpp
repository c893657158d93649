#include "core/project/level_scale.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "core/project/derive.h"

namespace navscope {
namespace {

/// No more faces than this of each sort are tried with rays.
constexpr std::size_t most_faces_tried = 2000;

/// Levels are built for people, so a smaller agent does not make one seem too large. In metres.
constexpr double least_person = 1.6;

/// The value that this share of them is below.
template <class Value, class Measure = std::identity>
const Value& quantile(std::vector<Value>& values, double share, Measure measure = {}) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place, {}, measure);
    return *place;
}

std::string metres(double length) {
    return length >= 100 ? fmt::format("{:.0f}", length) : fmt::format("{:.3g}", length);
}

class ShapeFinder {
public:
    ShapeFinder(const MarkedScene& level, const ScenePicker* picker)
        : scene_(*level.scene), picker_(picker), counts_(scene_.parts.size(), true) {
        for (std::size_t part = 0; part < level.surfaces.size(); ++part)
            counts_[part] = level.surfaces[part].role != Role::ignore;
    }

    LevelShape find() {
        LevelShape shape{.sky_box = take_out_sky_box()};
        std::vector<double> heights;
        std::vector<const SceneTriangle*> walls;
        std::vector<const SceneTriangle*> undersides;
        for (const SceneTriangle& triangle : scene_.triangles) {
            if (!counts_[triangle.part]) continue;
            const auto [a, b, c] = scene_.corners(triangle);
            for (const Vec3& corner : {a, b, c}) shape.bounds.include(corner);
            ++shape.triangles;
            const Vec3 normal = glm::cross(b - a, c - a);
            const double area = glm::length(normal) / 2;
            if (normal.y > 1.4 * area) shape.upward += area;
            if (std::abs(normal.z) > 1.4 * area) (normal.z > 0 ? shape.towards_plus_z : shape.towards_minus_z) += area;
            if (normal.y < -1.8 * area) undersides.push_back(&triangle);
            if (std::abs(normal.y) >= 0.4 * area) continue;
            walls.push_back(&triangle);
            heights.push_back(std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
        }
        if (heights.empty()) return shape;
        shape.usual_wall = quantile(heights, 0.5);
        shape.low_wall = quantile(heights, 0.1);
        if (picker_ == nullptr) return shape;
        shape.has_thin_walls = are_thin(walls);
        shape.doorway = low_doorway(undersides);
        shape.stair_step = low_stair_step(walls);
        return shape;
    }

private:
    /// The largest object is one if it is high over all the others, and is not their ground.
    std::optional<SkyBox> take_out_sky_box() {
        std::vector<Box> boxes(scene_.parts.size());
        for (const SceneTriangle& triangle : scene_.triangles) {
            for (const Vec3& corner : scene_.corners(triangle)) boxes[triangle.part].include(corner);
        }
        std::map<std::string_view, SkyBox> objects;
        for (std::uint32_t part = 0; part < boxes.size(); ++part) {
            if (counts_[part] && !boxes[part].empty())
                objects.try_emplace(name_of_part(scene_.parts[part]), SkyBox{part})
                    .first->second.bounds.include(boxes[part]);
        }
        if (objects.size() < 2) return std::nullopt;
        const auto [name, sky] = *std::ranges::max_element(
            objects, {}, [](const auto& object) { return glm::length(object.second.bounds.size()); });
        Box rest;
        for (const auto& [other, object] : objects) {
            if (other != name) rest.include(object.bounds);
        }
        const double margin = glm::length(plan(rest.size())) / 3;
        const Box room{rest.min - margin, rest.max + margin};
        const bool surrounds = glm::all(glm::lessThan(plan(sky.bounds.min), plan(room.min))) &&
                               glm::all(glm::greaterThan(sky.bounds.max, room.max));
        if (!surrounds || !has_only_a_lid(name, room)) return std::nullopt;
        for (std::uint32_t part = 0; part < boxes.size(); ++part)
            counts_[part] = counts_[part] && name_of_part(scene_.parts[part]) != name;
        return sky;
    }

    /// Whether the object passes over the middle of `room`, and not through it.
    [[nodiscard]] bool has_only_a_lid(std::string_view name, const Box& room) const {
        bool has_lid = false;
        const Vec2 middle = plan(room.centre());
        for (const SceneTriangle& triangle : scene_.triangles) {
            const auto [a, b, c] = scene_.corners(triangle);
            const Vec3 weights{side(plan(b), plan(c), middle), side(plan(c), plan(a), middle),
                               side(plan(a), plan(b), middle)};
            const double total = weights.x + weights.y + weights.z;
            if (total == 0 || glm::any(glm::lessThan(weights / total, Vec3{0})) ||
                name_of_part(scene_.parts[triangle.part]) != name)
                continue;
            const double height = glm::dot(weights, Vec3{a.y, b.y, c.y}) / total;
            if (height > room.min.y && height < room.max.y) return false;
            has_lid |= height >= room.max.y;
        }
        return has_lid;
    }

    [[nodiscard]] std::optional<SceneHit> hit(const Vec3& from, const Vec3& direction, double reach) const {
        return picker_->pick({from, direction},
                             {.from = 1e-4, .to = reach, .accept = [this](const SceneTriangle& triangle) {
                                  return counts_[triangle.part];
                              }});
    }

    [[nodiscard]] bool are_thin(const std::vector<const SceneTriangle*>& walls) const {
        double thin = 0;
        double all = 0;
        for (std::size_t index = 0; index < walls.size(); index += 1 + walls.size() / most_faces_tried) {
            const auto [a, b, c] = scene_.corners(*walls[index]);
            const Vec3 normal = glm::cross(b - a, c - a);
            const double area = glm::length(normal);
            const double height = std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y});
            all += area;
            thin += hit((a + b + c) / 3.0, -normal / area, height / 5) ? area : 0;
        }
        return thin > 0.6 * all;
    }

    /// It has a jamb on each side, and is shallow: both ways through it, its ceiling soon ends.
    [[nodiscard]] std::optional<Doorway> doorway_under(const SceneTriangle& lintel) const {
        const std::array<Vec3, 3> corners = scene_.corners(lintel);
        const Vec3 top = (corners[0] + corners[1] + corners[2]) / 3.0;
        const std::optional<SceneHit> ground = hit(top, {0, -1, 0}, infinity);
        if (!ground || ground->normal.y < 0.9) return std::nullopt;
        const double height = ground->distance;
        const Vec3 waist = ground->point + Vec3{0, height / 2, 0};
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec2 along = plan(corners[(edge + 1) % 3] - corners[edge]);
            if (along == Vec2{0}) continue;
            const Vec3 across = glm::normalize(Vec3{along.x, 0, along.y});
            const std::optional<SceneHit> left = hit(waist, across, 1.5 * height);
            const std::optional<SceneHit> right = hit(waist, -across, 1.5 * height);
            if (!left || !right || glm::dot(left->normal, across) > -0.95 || glm::dot(right->normal, across) < 0.95)
                continue;
            const double width = left->distance + right->distance;
            const Vec3 middle = (left->point + right->point) / 2.0;
            const Vec3 through{-across.z, 0, across.x};
            const auto opens_out = [&](const Vec3& way) {
                const Vec3 beyond = middle + way * (0.6 * height);
                const std::optional<SceneHit> floor = hit(beyond, {0, -1, 0}, 0.7 * height);
                return !hit(middle, way, height) && floor && !hit(beyond, {0, 1, 0}, 0.52 * height);
            };
            if (width > 0.25 * height && width < 1.5 * height && opens_out(through) && opens_out(-through))
                return Doorway{{middle.x, ground->point.y, middle.z}, plan(through), width, height};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Doorway> low_doorway(const std::vector<const SceneTriangle*>& undersides) const {
        std::vector<Doorway> doorways;
        for (std::size_t index = 0; index < undersides.size(); index += 1 + undersides.size() / most_faces_tried) {
            if (const std::optional<Doorway> found = doorway_under(*undersides[index])) doorways.push_back(*found);
        }
        return doorways.empty() ? std::nullopt : std::optional(quantile(doorways, 0.4, &Doorway::height));
    }

    /// Whether more faces like it follow, each one as much higher and further back as the last.
    [[nodiscard]] bool starts_stairs(Vec3 middle, const Vec3& facing, double rise) const {
        double tread = 0;
        for (int step = 0; step < 4; ++step) {
            middle.y += rise;
            const std::optional<SceneHit> next = hit(middle, -facing, 4 * rise);
            if (!next || glm::dot(next->normal, facing) < 0.95) return false;
            if (step == 0) tread = next->distance;
            const std::optional<SceneHit> ground = hit((middle + next->point) / 2.0, {0, -1, 0}, 0.7 * rise);
            if (!ground || tread < 0.7 * rise || std::abs(next->distance - tread) > 0.2 * tread) return false;
            middle = next->point;
        }
        return true;
    }

    [[nodiscard]] double low_stair_step(const std::vector<const SceneTriangle*>& walls) const {
        std::vector<double> rises;
        for (std::size_t index = 0; index < walls.size(); index += 1 + walls.size() / most_faces_tried) {
            const auto [a, b, c] = scene_.corners(*walls[index]);
            const auto [low, high] = std::minmax({a.y, b.y, c.y});
            const Vec3 normal = glm::cross(b - a, c - a);
            const Vec3 middle{(a.x + b.x + c.x) / 3, (low + high) / 2, (a.z + b.z + c.z) / 3};
            if (starts_stairs(middle, glm::normalize(Vec3{normal.x, 0, normal.z}), high - low))
                rises.push_back(high - low);
        }
        return rises.empty() ? 0 : quantile(rises, 0.25);
    }

    const Scene& scene_;
    const ScenePicker* picker_;
    /// By part.
    std::vector<bool> counts_;
};

}  // namespace

LevelShape shape_of(const MarkedScene& level, const ScenePicker* picker) {
    return ShapeFinder(level, picker).find();
}

std::optional<ScaleAdvice> advice_if_too_large(const LevelShape& shape, double agent_height) {
    const double person = std::max(agent_height, least_person);
    const double wall = shape.usual_wall / person;
    const double door = shape.doorway ? shape.doorway->height / person : 0;
    // A town of plain blocks has tall walls too, but it has neither fine detail nor thin walls.
    const bool has_detail = shape.triangles >= 1000 && shape.low_wall < shape.usual_wall / 3;
    const bool is_wide = shape.width() > 150 * person && wall > (has_detail ? 3.5 : 25);
    const bool has_nothing_low = shape.has_thin_walls && wall > 8 && shape.low_wall > 0.75 * person;
    const bool has_tall_doors = door > 5 && wall > 1.5;
    // Terraces are not stairs in a level whose doors are of the usual size.
    const bool has_tall_steps = shape.stair_step > 0.7 * person && (door == 0 || door > 5);
    if (!is_wide && !has_nothing_low && !has_tall_doors && !has_tall_steps) return std::nullopt;

    const auto advice = [&](std::string_view thing, double height, double usual_in_persons) {
        const double excess = height / (usual_in_persons * person);
        return ScaleAdvice{
            1 / std::pow(10.0, std::max(1.0, std::round(std::log10(excess)))), height,
            fmt::format("The level is probably not in metres. It is {}. A typical {} is {} m high, and the agent is "
                        "{:g} m high.",
                        size_in_words(shape.bounds), thing, metres(height), agent_height)};
    };
    if (has_tall_doors) return advice("doorway", door * person, 1.4);
    if (has_tall_steps) return advice("stair step", shape.stair_step, 0.12);
    // Detail cuts walls into low triangles.
    return advice("wall", shape.usual_wall, has_detail ? 0.6 : 1.2);
}

std::optional<ScaleAdvice> advice_before_slow_bake(const MarkedScene& level, double agent_height) {
    const auto is_wide = [&](const Box& box) { return std::max(box.size().x, box.size().z) > 250 * agent_height; };
    if (level.scene->is_in_game_units || !is_wide(level.scene->bounds())) return std::nullopt;
    // Indexing the triangles takes time, and every sign of a large scale includes tall walls.
    const LevelShape rough = shape_of(level, nullptr);
    if (!is_wide(rough.bounds) || rough.usual_wall <= 1.5 * agent_height) return std::nullopt;
    const ScenePicker picker(*level.scene);
    return advice_if_too_large(shape_of(level, &picker), agent_height);
}

std::string size_in_words(const Box& box) {
    const Vec3 size = box.size();
    return fmt::format("{} by {} m and {} m high", metres(size.x), metres(size.z), metres(size.y));
}

}  // namespace navscope
