#include "core/diagnose/blockages/local_bake.h"

#include <algorithm>
#include <cmath>

#include "core/bake/tile_baker.h"

namespace navscope {
namespace {

/// A trial that would take more is taken to fail.
constexpr double most_trial_cells = 2e6;

void rasterise_faces(std::span<const LevelFace> faces, const std::set<PartId>& unmarked, const BakeGrid& grid,
                     CellWindow window, Rasteriser& rasteriser, SolidField& solid) {
    rasteriser.begin(window);
    for (const LevelFace& face : faces) {
        const bool is_not_walkable = face.is_not_walkable && !unmarked.contains(face.part);
        rasteriser.add(snap_triangle(face.corners, face.normal, face.normal.y >= grid.least_normal_y, grid),
                       {is_not_walkable ? Role::not_walkable : Role::walkable}, grid);
    }
    rasteriser.finish(solid);
}

}  // namespace

LocalBake::LocalBake(const DiagnosisContext& context, std::span<const Vec3> way)
    : from_(way.front()),
      to_(way.back()),
      end_reach_(2 * context.cell_size()),
      height_reach_(context.agent().height / 4 + context.request.settings.height_error),
      settings_(context.request.settings) {
    for (const Vec3& point : way) bounds_.include(point);
    const AgentType& agent = context.agent();
    // Room to go around, and beyond that the margin that the window's own boundary takes.
    const double room = 3 * agent.radius + 4 * context.cell_size();
    bounds_ = {bounds_.min - Vec3{room, 2 * agent.height, room}, bounds_.max + Vec3{room, 3 * agent.height, room}};
    faces_ = context.faces.within(bounds_);
}

std::set<PartId> LocalBake::not_walkable_parts() const {
    std::set<PartId> parts;
    for (const LevelFace& face : faces_) {
        if (face.is_not_walkable) parts.insert(face.part);
    }
    return parts;
}

void LocalBake::rasterise(const TrialSettings& trial_settings, const BakeGrid& grid) {
    if (trial_settings.cell_size == rasterised_.cell_size && trial_settings.unmarked == rasterised_.unmarked &&
        trial_settings.agent.max_slope_degrees == rasterised_.agent.max_slope_degrees)
        return;
    rasterised_ = trial_settings;
    cell_ = grid.cell;
    const auto cell_of = [&](double metres) { return floor_divide(to_grid(metres), cell_); };
    const std::int32_t x = cell_of(bounds_.min.x) + 2;
    const std::int32_t z = cell_of(bounds_.min.z) + 2;
    rasterise_faces(faces_, trial_settings.unmarked, grid,
                    {x, z, cell_of(bounds_.max.x) - x, cell_of(bounds_.max.z) - z}, rasteriser_, solid_);
}

std::uint32_t LocalBake::floor_near(const Vec3& point, double reach) const {
    const CellWindow window = walkable_.window;
    const double cell = cell_ * grid_unit;
    const auto cell_of = [&](double metres) { return round_to_int(metres / cell); };
    std::uint32_t best = no_index;
    double least = infinity;
    for (std::int32_t z = std::max(cell_of(point.z - reach), window.z);
         z <= std::min(cell_of(point.z + reach), window.z + window.depth - 1); ++z) {
        for (std::int32_t x = std::max(cell_of(point.x - reach), window.x);
             x <= std::min(cell_of(point.x + reach), window.x + window.width - 1); ++x) {
            const std::uint32_t column = window.column(x, z);
            for (std::uint32_t floor = walkable_.first_floor[column]; floor < walkable_.first_floor[column + 1];
                 ++floor) {
                const Vec3 offset = GridVertex{x * cell_, walkable_.floors[floor].height(), z * cell_}.metres() - point;
                if (!eroded_.keeps(floor) || std::abs(offset.y) > height_reach_ || glm::length(offset) >= least)
                    continue;
                least = glm::length(offset);
                best = floor;
            }
        }
    }
    return best;
}

bool LocalBake::passes(const TrialSettings& trial_settings) {
    settings_.cell_size = trial_settings.cell_size;
    const Vec2 cells = plan(bounds_.size()) / trial_settings.cell_size;
    if (cells.x * cells.y > most_trial_cells || !check_settings(trial_settings.agent, settings_)) return false;
    const BakeGrid grid(trial_settings.agent, settings_);
    rasterise(trial_settings, grid);
    filter_walkable(solid_, grid, walkable_);
    erode(walkable_, grid, eroded_);

    came_from_.assign(walkable_.floor_count(), no_index);
    const std::uint32_t start = floor_near(from_, end_reach_);
    arrived_at_ = floor_near(to_, end_reach_);
    if (start == no_index) return false;
    came_from_[start] = start;
    std::vector<std::uint32_t> waiting{start};
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        if (waiting[i] == arrived_at_) return true;
        for (const std::uint32_t next : walkable_.floors[waiting[i]].links) {
            if (!eroded_.keeps(next) || came_from_[next] != no_index) continue;
            came_from_[next] = waiting[i];
            waiting.push_back(next);
        }
    }
    return false;
}

std::vector<Vec3> LocalBake::passage() const {
    const CellWindow window = walkable_.window;
    std::vector<Vec3> points;
    for (std::uint32_t floor = arrived_at_;; floor = came_from_[floor]) {
        const auto column = static_cast<std::int32_t>(std::ranges::upper_bound(walkable_.first_floor, floor) -
                                                      walkable_.first_floor.begin() - 1);
        points.push_back(GridVertex{(window.x + column % window.width) * cell_, walkable_.floors[floor].height(),
                                    (window.z + column / window.width) * cell_}
                             .metres());
        if (came_from_[floor] == floor) break;
    }
    std::ranges::reverse(points);
    return points;
}

Vec3 LocalBake::first_unreached(std::span<const Vec3> points) const {
    // A way may cut a corner that the trial had to go around, so the search is from the far end.
    for (std::size_t i = points.size() - 1; i > 0 && !came_from_.empty(); --i) {
        const std::uint32_t floor = floor_near(points[i - 1], 0);
        if (floor != no_index && came_from_[floor] != no_index) return points[i];
    }
    return points[points.size() / 2];
}

NavMesh bake_tile_at(const DiagnosisContext& context, const Vec3& point) {
    BakeSettings settings = context.request.settings;
    settings.min_region_area = 0;
    const BakeGrid grid(context.agent(), settings);
    const TileKey key{floor_divide(to_grid(point.x), grid.tile_span()),
                      floor_divide(to_grid(point.z), grid.tile_span())};
    const CellWindow window = grid.window_of(key);
    const double cell = grid.cell * grid_unit;
    const double height = context.agent().height;
    const Box box{{(window.x - 1) * cell, point.y - height, (window.z - 1) * cell},
                  {(window.x + window.width) * cell, point.y + 2 * height, (window.z + window.depth) * cell}};
    Rasteriser rasteriser;
    SolidField solid;
    rasterise_faces(context.faces.within(box), {}, grid, window, rasteriser, solid);
    StageClock::Times unread{};
    StageClock clock(unread);
    BaseTile tile = TileBaker().bake(key, solid, grid, clock).base;
    return tile.polygons.empty() ? NavMesh() : NavMesh(context.baked.mesh->layout(), {std::move(tile)});
}

}  // namespace navscope
