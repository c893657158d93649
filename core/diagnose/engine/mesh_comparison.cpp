#include "core/diagnose/engine/mesh_comparison.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/diagnose/blockages/jumps.h"
#include "core/geometry/clip.h"
#include "core/geometry/disjoint_sets.h"

namespace navscope {
namespace {

constexpr double most_mesh_samples = 2e5;

std::vector<MeshComparison::Piece> whole_polygons(const NavMesh& mesh) {
    std::vector<MeshComparison::Piece> pieces;
    mesh.for_each_polygon([&](PolygonId polygon) { pieces.push_back({polygon, ring_of(mesh, polygon)}); });
    return pieces;
}

/// Calls `visit(strip)` for the parts of a ring between the lattice's lines across one axis.
template <class Visit>
void for_each_strip(PlanRing ring, int axis, double spacing, Visit visit) {
    const auto [low, high] = std::ranges::minmax(ring, {}, [&](Vec2 corner) { return corner[axis]; });
    // What lies beyond a line is to the left of this direction.
    const Vec2 along = axis == 0 ? Vec2{0, 1} : Vec2{-1, 0};
    PlanRing part;
    for (auto line = static_cast<std::int64_t>(std::floor(low[axis] / spacing)) + 1;
         static_cast<double>(line) * spacing < high[axis]; ++line) {
        Vec2 on_line = low;
        on_line[axis] = static_cast<double>(line) * spacing;
        clip_to_left(ring, on_line, on_line - along, part);
        if (part.size() >= 3) visit(part);
        clip_to_left(ring, on_line, on_line + along, part);
        std::swap(ring, part);
    }
    if (ring.size() >= 3) visit(ring);
}

}  // namespace

double add_pieces_not_in(const NavMesh& own, const NavMesh& other, double reach,
                         std::vector<MeshComparison::Piece>& pieces) {
    double area = 0;
    own.for_each_polygon([&](PolygonId polygon) {
        for (PlanRing& ring : ground_not_in(own, polygon, other, reach, [](PolygonId, const PlanRing&) {})) {
            area += ring_area(ring);
            pieces.push_back({polygon, std::move(ring)});
        }
    });
    return area;
}

Result<MeshComparison> compare_with_level(const DiagnosisContext& context, Executor& executor, Progress* progress) {
    if (context.baked.unpruned) return compare_with_level(context.without_pruning(), executor, progress);
    if (context.request.given.coverage.is_tilted)
        return fail("its NavMeshSurface is tilted, and navscope measures a level only for upright agents");
    context.prepare_comparison(executor, progress);
    const DiagnosisContext* exact = context.exact(executor, progress);
    if (exact == nullptr) return fail("navscope's own bake of the level failed: " + context.exact_failure());
    const NavMesh& mesh = *context.baked.mesh;
    MeshComparison comparison{context.baked.mesh, exact->baked.mesh};
    // Mesh that is farther from the ground than Recast puts it is of another floor.
    const EffectiveSettings cells = context.effective();
    const double reach =
        std::min(std::max(context.agent().step_height, 2 * cells.cell_height) + 0.75 * cells.height_error,
                 context.height_tolerance());
    comparison.height_reach = reach;
    comparison.lost_area = add_pieces_not_in(*comparison.exact, mesh, reach, comparison.lost);
    comparison.unfit_area = add_pieces_not_in(mesh, *comparison.exact, reach, comparison.unfit);

    std::set<std::pair<std::uint32_t, std::uint32_t>> linked;
    for (const Lane& lane : mesh.link_table().lanes) linked.emplace(mesh.island(lane.from), mesh.island(lane.to));
    DisjointSets joined(mesh.island_count());
    for (const auto& [from, to] : linked) {
        if (linked.contains({to, from})) joined.join(from, to);
    }
    const auto area_cut_off = [&](const ShutOpening& opening) {
        const std::uint32_t first = mesh.island(opening.from.polygon);
        const std::uint32_t second = mesh.island(opening.to.polygon);
        return joined.find(first) == joined.find(second) ? 0 : mesh.island_area(std::max(first, second));
    };
    std::vector<ShutOpening> openings = shut_openings(context, *exact);
    std::ranges::stable_sort(openings, std::greater(), area_cut_off);
    std::vector<Vec3> places;
    for (const ShutOpening& opening : openings) {
        const auto is_same = [&](const Vec3& at) { return glm::distance(at, opening.at) < context.agent().height / 2; };
        if (places.size() == MeshComparison::most_openings || std::ranges::any_of(places, is_same)) continue;
        places.push_back(opening.at);
        if (is_cancelled(progress)) return fail("the comparison was cancelled");
        const double inset = context.agent().radius;
        comparison.shut.push_back({why_shut(context, opening).front().cause,
                                   area_cut_off(opening),
                                   {moved_inward(mesh, opening.from, inset), moved_inward(mesh, opening.to, inset)},
                                   opening});
    }
    return comparison;
}

MeshSamples::MeshSamples(const NavMesh& mesh, std::span<const MeshComparison::Piece> pieces, const AgentType& agent)
    : floor_gap(agent.height / 2) {
    double area = 0;
    for (const MeshComparison::Piece& piece : pieces) area += ring_area(piece.ring);
    spacing = std::max({agent.radius / 2, agent.height / 16, std::sqrt(area / most_mesh_samples)});
    for (const MeshComparison::Piece& piece : pieces) {
        for_each_strip(piece.ring, 0, spacing, [&](const PlanRing& strip) {
            for_each_strip(strip, 1, spacing, [&](const PlanRing& square) {
                all.push_back(
                    {piece.polygon, square, mesh.on_ground(piece.polygon, ring_middle(square)), ring_area(square)});
            });
        });
    }
}

MeshSamples::MeshSamples(const NavMesh& mesh, const AgentType& agent)
    : MeshSamples(mesh, whole_polygons(mesh), agent) {}

std::vector<std::vector<std::uint32_t>> MeshSamples::patches(std::span<const std::uint32_t> chosen) const {
    const auto square_of = [&](std::uint32_t sample) {
        const Vec2 place = glm::floor(plan(all[sample].at) / spacing);
        return TileKey{static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)};
    };
    std::multimap<TileKey, std::uint32_t> by_square;
    for (std::uint32_t i = 0; i < chosen.size(); ++i) by_square.emplace(square_of(chosen[i]), i);
    DisjointSets sets(chosen.size());
    for (const auto& [square, i] : by_square) {
        for (const TileKey step : {TileKey{0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
            for (auto [other, end] = by_square.equal_range({square.x + step.x, square.z + step.z}); other != end;
                 ++other) {
                if (std::abs(all[chosen[i]].at.y - all[chosen[other->second]].at.y) < floor_gap + spacing)
                    sets.join(i, other->second);
            }
        }
    }
    std::vector<std::uint32_t> patch_of;
    std::vector<std::vector<std::uint32_t>> groups(sets.number_sets(patch_of));
    for (std::size_t i = 0; i < chosen.size(); ++i) groups[patch_of[i]].push_back(chosen[i]);
    return groups;
}

double share_on_level(const DiagnosisContext& context) {
    const double step =
        std::max(context.agent().step_height, context.request.given.baked_for.value_or(context.agent()).step_height);
    double whole = 0;
    double on_level = 0;
    for (const MeshSample& sample : MeshSamples(*context.baked.mesh, context.agent()).all) {
        whole += sample.area;
        if (context.faces.ground_near(sample.at, step + 0.005)) on_level += sample.area;
    }
    return whole > 0 ? on_level / whole : 0;
}

}  // namespace navscope
