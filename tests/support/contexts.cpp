#include "tests/support/contexts.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/backend/backend.h"
#include "core/project/derive.h"

namespace navscope {

namespace {

DiagnosisContext built_context(const Project& project, const BakeRequest& request) {
    SerialExecutor executor;
    const Result<Baked> baked = build_mesh(request, executor);
    if (!baked) throw std::runtime_error(baked.error().message);
    return {project, 0, request, *baked, area_costs(project, 0).value()};
}

}  // namespace

DiagnosisContext context_of(const Project& project, const Scene& level) {
    return built_context(project, bake_request(project, 0, std::make_shared<const Scene>(level)));
}

DiagnosisContext context_of(const Project& project, const Scene& level, const FinishedMesh& game_mesh) {
    BakeRequest request = bake_request(project, 0, std::make_shared<const Scene>(level));
    use_finished_mesh(game_mesh, project, request);
    return built_context(project, request);
}

LevelBuilder& named(LevelBuilder& level, std::string name) {
    level.marked({}).scene.parts.back().object = std::move(name);
    return level;
}

SurfaceSampler::SurfaceSampler(const Scene& scene, bool only_ground) : scene_(scene) {
    double total = 0;
    for (const SceneTriangle& triangle : scene.triangles) {
        const auto [a, b, c] = scene.corners(triangle);
        const Vec3 normal = glm::cross(b - a, c - a);
        if (!only_ground || normal.y > 0.7 * glm::length(normal)) total += glm::length(normal);
        area_so_far_.push_back(total);
    }
}

Vec3 SurfaceSampler::point(Random& random) const {
    const auto chosen = std::ranges::upper_bound(area_so_far_, random.between(0, area_so_far_.back()));
    const auto [a, b, c] = scene_.corners(scene_.triangles[chosen - area_so_far_.begin()]);
    const double u = random.between(0, 1);
    const double v = random.between(0, 1);
    return u + v <= 1 ? a + (b - a) * u + (c - a) * v : a + (b - a) * (1 - u) + (c - a) * (1 - v);
}

std::vector<PathQuery> blocked_queries(const NavMesh& mesh, Random& random, std::size_t count) {
    std::vector<PathQuery> queries;
    const auto any_polygon = [&] { return mesh.polygon(random.below(static_cast<int>(mesh.polygon_count()))); };
    while (mesh.island_count() > 1 && queries.size() < count) {
        const PolygonId start = any_polygon();
        const PolygonId goal = any_polygon();
        if (mesh.island(start) == 0 && mesh.island(goal) != 0)
            queries.push_back({mesh.centre(start), mesh.centre(goal)});
    }
    return queries;
}

}  // namespace navscope
