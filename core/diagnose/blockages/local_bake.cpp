#include "core/diagnose/blockages/local_bake.h"

#include <algorithm>

#include "core/bake/tile_baker.h"
#include "core/diagnose/measure/local_ground.h"

namespace navscope {
namespace {

/// A trial that would take more is taken to fail.
constexpr double most_trial_cells = 2e6;

}  // namespace

LocalBake::LocalBake(const DiagnosisContext& context, std::span<const Vec3> way)
    : from_(way.front()),
      to_(way.back()),
      end_reach_(2 * context.cell_size()),
      height_reach_(context.agent().height / 4 + context.effective().height_error),
      settings_(context.request.settings) {
    for (const Vec3& point : way) bounds_.include(point);
    const AgentType& agent = context.agent();
    const double room = 2 * agent.radius + 2 * context.cell_size();
    bounds_ = {bounds_.min - Vec3{room, 2 * agent.height, room}, bounds_.max + Vec3{room, 3 * agent.height, room}};
    // A trial's step may be as high as the agent, and may lean back as far.
    const double border = margin_for(agent, settings_) + 3 * context.cell_size() + agent.height;
    faces_ = context.faces.within({bounds_.min - Vec3{border, 0, border}, bounds_.max + Vec3{border, 0, border}});
}

std::set<PartId> LocalBake::not_walkable_parts() const {
    std::set<PartId> parts;
    for (const LevelFace& face : faces_) {
        if (face.is_not_walkable) parts.insert(face.part);
    }
    return parts;
}

std::uint32_t LocalBake::floor_near(const Vec3& point, double reach) const {
    const WalkableField& field = survey_.field();
    const CellWindow cells = survey_.cells();
    const std::int32_t cell = grid_->cell;
    const auto cell_at = [&](double metres) { return round_to_int(metres * grid_units_per_metre / cell); };
    const double margin = grid_->margin;
    std::uint32_t best = no_index;
    std::pair<bool, double> least{true, infinity};
    for (std::int32_t z = std::max(cell_at(point.z - reach), cells.z);
         z <= std::min(cell_at(point.z + reach), cells.z + cells.depth - 1); ++z) {
        for (std::int32_t x = std::max(cell_at(point.x - reach), cells.x);
             x <= std::min(cell_at(point.x + reach), cells.x + cells.width - 1); ++x) {
            for (std::uint32_t floor = field.lowest_floor(x, z); floor != no_index; floor = field.floor_above(floor)) {
                const Vec3 offset = GridVertex{x * cell, field.heights[floor], z * cell}.metres() - point;
                if (!survey_.eroded().keeps(floor) || std::abs(offset.y) > height_reach_) continue;
                const std::pair rank(survey_.eroded().clearance_squared[floor] <= margin * margin, glm::length(offset));
                if (rank >= least) continue;
                least = rank;
                best = floor;
            }
        }
    }
    return best;
}

bool LocalBake::passes(const TrialSettings& trial_settings) {
    settings_.cell_size = trial_settings.cell_size;
    const Vec2 size = plan(bounds_.size()) / trial_settings.cell_size;
    if (size.x * size.y > most_trial_cells || !check_settings(trial_settings.agent, settings_)) return false;
    grid_ = std::make_unique<BakeGrid>(trial_settings.agent, settings_);
    const auto cell_at = [&](double metres) { return floor_divide(to_grid(metres), grid_->cell); };
    const GridPoint first{cell_at(bounds_.min.x), cell_at(bounds_.min.z)};
    const CellWindow cells{first.x, first.z, cell_at(bounds_.max.x) - first.x + 1,
                           cell_at(bounds_.max.z) - first.z + 1};
    fill_survey(survey_, *grid_, cells, faces_, trial_settings.unmarked);
    survey_.finish();

    came_from_.assign(survey_.field().index_count(), no_index);
    const std::uint32_t start = floor_near(from_, end_reach_);
    arrived_at_ = floor_near(to_, end_reach_);
    if (start == no_index) return false;
    came_from_[start] = start;
    std::vector waiting{std::pair(start, survey_.open_sides(start))};
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const auto [here, is_open] = waiting[i];
        if (here == arrived_at_) return true;
        for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
            const std::uint32_t next = survey_.field().link(here, direction);
            if (!is_open[direction] || came_from_[next] != no_index) continue;
            const GridPoint place = survey_.field().place(next);
            if (std::min(place.x, place.z) < 0 || place.x >= cells.width * grid_->cell ||
                place.z >= cells.depth * grid_->cell)
                continue;
            const std::array<bool, 4> next_is_open = survey_.open_sides(next);
            if (!next_is_open[turned(direction, 2)]) continue;
            came_from_[next] = here;
            waiting.emplace_back(next, next_is_open);
        }
    }
    return false;
}

std::vector<Vec3> LocalBake::passage() const {
    std::vector<Vec3> points;
    for (std::uint32_t floor = arrived_at_;; floor = came_from_[floor]) {
        const GridPoint place = survey_.field().place(floor);
        const GridPoint origin = survey_.faces.origin();
        points.push_back(GridVertex{origin.x + place.x, survey_.field().heights[floor], origin.z + place.z}.metres());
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
    const TileKey key = grid.tile_at(to_grid(point).point());
    const GridBox around = grid.box_of(grid.cells_of(key).widened(grid.face_border / grid.cell + 1));
    Box box{around.low.metres(), around.high.metres()};
    box.min.y = point.y - context.agent().height;
    box.max.y = point.y + 2 * context.agent().height;
    TileSurvey survey;
    fill_survey(survey, grid, grid.cells_of(key), context.faces.within(box));
    StageClock::Times unread{};
    StageClock clock(unread);
    survey.finish(clock);
    BaseTile tile = TileBaker().bake(key, survey, clock).base;
    return tile.polygons.empty() ? NavMesh() : NavMesh(context.baked.mesh->layout(), {std::move(tile)});
}

}  // namespace navscope
