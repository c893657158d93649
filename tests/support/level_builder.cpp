#include "tests/support/level_builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include <fmt/format.h>

#include "core/backend/backend.h"
#include "core/bake/engine_presets.h"
#include "core/geometry/triangulate_face.h"
#include "core/mesh/validate.h"
#include "core/search/path_finder.h"

namespace navscope {

Vec3 Placement::to_world(const Vec3& point) const {
    const double cosine = std::cos(yaw_degrees * std::numbers::pi / 180);
    const double sine = std::sin(yaw_degrees * std::numbers::pi / 180);
    return offset + Vec3{cosine * point.x + sine * point.z, point.y, cosine * point.z - sine * point.x};
}

Vec3 Placement::to_local(const Vec3& point) const {
    return Placement{-yaw_degrees}.to_world(point - offset);
}

std::span<const Placement> placements() {
    static const std::array<Placement, 3> all{{{}, {20, {5000, 300, 5000}}, {45, {-123.4, -56.7, -890.1}}}};
    return all;
}

LevelBuilder& LevelBuilder::face(std::span<const Vec3> ring) {
    const std::uint32_t first = count_of(scene.vertices);
    const std::uint32_t number = scene.triangles.empty() ? 0 : scene.triangles.back().face + 1;
    for (const Vec3& corner : ring) scene.vertices.push_back(placement.to_world(corner));
    for (const auto& [a, b, c] : triangulate_face(ring)) {
        scene.triangles.push_back({{first + a, first + b, first + c}, count_of(scene.parts) - 1, number});
    }
    return *this;
}

LevelBuilder& LevelBuilder::ramp(Vec2 low, Vec2 high, double from_y, double to_y) {
    return face({{low.x, from_y, low.y}, {low.x, from_y, high.y}, {high.x, to_y, high.y}, {high.x, to_y, low.y}});
}

LevelBuilder& LevelBuilder::box(const Vec3& low, const Vec3& high, double yaw_degrees) {
    const Placement turned{yaw_degrees, (low + high) * 0.5};
    const std::array<Vec2, 4> signs{{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}};
    const auto corner = [&](std::size_t i, double up) {
        return turned.to_world((high - low) * 0.5 * Vec3{signs[i % 4].x, up, signs[i % 4].y});
    };
    face({corner(0, 1), corner(1, 1), corner(2, 1), corner(3, 1)});
    face({corner(3, -1), corner(2, -1), corner(1, -1), corner(0, -1)});
    for (std::size_t i = 0; i < 4; ++i) face({corner(i, 1), corner(i, -1), corner(i + 1, -1), corner(i + 1, 1)});
    return *this;
}

LevelBuilder& LevelBuilder::spiral(Vec2 centre, double inner_radius, double outer_radius, double rise, double turns) {
    constexpr int pieces_a_turn = 48;
    const auto at = [&](int piece, double radius) {
        const double share = static_cast<double>(piece) / pieces_a_turn;
        const double angle = 2 * std::numbers::pi * share;
        return Vec3{centre.x + radius * std::cos(angle), rise * share, centre.y + radius * std::sin(angle)};
    };
    for (int piece = 0; piece < turns * pieces_a_turn; ++piece) {
        face({at(piece, inner_radius), at(piece + 1, inner_radius), at(piece + 1, outer_radius),
              at(piece, outer_radius)});
    }
    return *this;
}

LevelBuilder& LevelBuilder::marked(Surface surface) {
    scene.parts.emplace_back();
    surfaces.push_back(surface);
    return *this;
}

LevelBuilder& LevelBuilder::volume(AreaId area, Vec2 low, Vec2 high) {
    volumes.push_back({area, {}, placement.offset.y - 1, placement.offset.y + 1});
    for (const Vec2 corner : {low, {low.x, high.y}, high, {high.x, low.y}}) {
        volumes.back().points.push_back(plan(placement.to_world({corner.x, 0, corner.y})));
    }
    return *this;
}

LevelBuilder& LevelBuilder::link(Link added) {
    added.from = placement.to_world(added.from);
    added.to = placement.to_world(added.to);
    links.push_back(added);
    return *this;
}

BakeRequest LevelBuilder::request(const AgentType& agent, const BakeSettings& settings) const {
    return {{{std::make_shared<const Scene>(scene), surfaces}}, volumes, links, agent, settings};
}

std::shared_ptr<const NavMesh> LevelBuilder::baked(const AgentType& agent, const BakeSettings& settings) const {
    SerialExecutor executor;
    const Result<Baked> result = build_mesh(request(agent, settings), executor);
    if (!result) throw std::runtime_error(result.error().message);
    require_valid(*result->mesh);
    return result->mesh;
}

Path LevelBuilder::path(const NavMesh& mesh, PathQuery query) const {
    query.start = placement.to_world(query.start);
    query.goal = placement.to_world(query.goal);
    Path found = PathFinder().find(mesh, query);
    for (Vec3& corner : found.corners) corner = placement.to_local(corner);
    return found;
}

void require_valid(const NavMesh& mesh) {
    const std::vector<MeshFault> faults = validate(mesh);
    if (faults.empty()) return;
    const MeshFault& first = faults.front();
    throw std::runtime_error(fmt::format("{} at {:.3f}, {:.3f}, {:.3f}, and {} faults in all", first.message,
                                         first.at.x, first.at.y, first.at.z, faults.size()));
}

bool is_on_mesh(const NavMesh& mesh, const Vec3& point) {
    const double height_error = effective_settings({}, {}).height_error;
    bool found = false;
    mesh.for_each_polygon_in(Box::around(point, height_error), [&](PolygonId polygon) {
        const auto is_near = [&](const Edge& edge) {
            return is_near_segment(edge.from.plan(), edge.to.plan(), plan(point), 0.001);
        };
        if (!mesh.contains(polygon, plan(point)) && std::ranges::none_of(mesh.edges(polygon), is_near)) return;
        found |= std::abs(mesh.on_ground(polygon, plan(point)).y - point.y) <= height_error;
    });
    return found;
}

void add_random_markup(LevelBuilder& level, Random& random) {
    // Whole numbers now and then, so that outlines run along each other and along seams.
    const auto place = [&] {
        return random.below(3) == 0 ? Vec2{random.below(20), random.below(20)}
                                    : Vec2{random.between(0, 20), random.between(0, 20)};
    };
    const auto area = static_cast<AreaId>(random.below(4));
    const Vec2 low = place();
    const Vec2 other = place();
    const Vec2 high = low + 0.1 + other * 0.4;
    const int kind = random.below(5);
    if (kind == 0) level.marked({Role::walkable, area}).ramp(low, high, 0, random.below(2) * random.between(0, 1));
    if (kind == 1)
        level.marked({static_cast<Role>(random.below(3)), area})
            .box({low.x, 0, low.y}, {high.x, random.between(0, 1), high.y}, random.between(0, 90));
    if (kind == 2 || kind == 3) level.volume(area, low, high);
    if (kind == 3) level.volumes.back().points.push_back(plan(level.placement.to_world({other.x, 0, other.y})));
    if (kind == 4) {
        level.link({{low.x, 0, low.y},
                    {other.x, 0, other.y},
                    random.below(2) == 0,
                    random.below(2) * random.between(0, 9),
                    random.between(0, 2)});
    }
}

LevelBuilder cluttered_level(Random& random) {
    LevelBuilder level(random.below(2) == 0 ? Placement{}
                                            : Placement{random.between(0, 360), Vec3{random.between(-99, 99)}});
    level.floor({0, 0}, {20, 20});
    for (int count = random.below(30); count > 0; --count) {
        const Vec3 low{random.between(0, 18), random.below(2) * random.between(0, 5), random.between(0, 18)};
        const Vec3 high = low + Vec3{random.between(0.05, 6), random.between(0.05, 3), random.between(0.05, 6)};
        const int kind = random.below(12);
        if (kind < 5) {
            level.box(low, high, random.below(2) * random.between(0, 90));
        } else if (kind < 7) {
            level.floor(plan(low), plan(high), low.y);
        } else if (kind < 9) {
            level.ramp(plan(low), plan(high), low.y, high.y);
        } else if (kind < 11) {
            level.face({low, {low.x + 0.3, high.y, high.z}, {high.x, low.y + 0.2, low.z + 1}});
        } else {
            level.spiral(plan(low), random.between(0, 1), 4, 2.5, 2.2);
        }
    }
    return level;
}

}  // namespace navscope
