#include "core/diagnose/blockages/relaxed_heightfield.h"

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

constexpr std::int32_t relaxed_tile_cells = 48;
/// About 300 MB with the search's own records. Tiles beyond it are taken to be empty.
constexpr std::uint32_t most_voxels = 4'000'000;
constexpr float smallest_violation = 0.01F;
/// A face with a steeper gradient, which is 80 degrees, is a wall.
constexpr double wall_gradient = 5.7;

BakeSettings relaxed_settings(const DiagnosisContext& context) {
    BakeSettings settings = context.request.settings;
    const double usual = cell_size_for(context.agent(), {});
    settings.cell_size = std::clamp(usual, context.cell_size() / 8, context.cell_size());
    settings.tile_size = relaxed_tile_cells;
    return settings;
}

float missing_fraction(double have, double need) {
    return std::max(static_cast<float>(1 - have / need), smallest_violation);
}

}  // namespace

void Violation::include(const Violation& other) {
    *this = {std::max(width, other.width), std::max(headroom, other.headroom), std::max(step, other.step),
             std::max(slope, other.slope), std::max(mark, other.mark)};
}

double Violation::weight() const {
    const auto of = [](float share) { return share > 0 ? 0.5F + 2 * share : 0; };
    return of(width) + of(headroom) + of(step) + of(slope) + of(mark);
}

AgentType most_capable(const AgentType& agent) {
    return {0, std::max(agent.height / 4, 0.05), std::max(agent.max_slope_degrees, 80.0),
            std::max(agent.height, agent.step_height)};
}

RelaxedHeightfield::RelaxedHeightfield(const DiagnosisContext& context)
    : agent_(context.agent()),
      settings_(relaxed_settings(context)),
      grid_(agent_, settings_),
      least_height_(to_grid(most_capable(agent_).height) - BakeGrid::height_allowance),
      highest_step_(to_grid(most_capable(agent_).step_height) + BakeGrid::height_allowance) {
    survey_.samples_all = true;
    SerialExecutor executor;
    has_solids_ = solids_.prepare(context.request, grid_, executor).has_value();
}

Vec3 RelaxedHeightfield::place(std::uint32_t index) const {
    const Voxel& voxel = voxels_[index];
    return GridVertex{voxel.x * grid_.cell, voxel.top, voxel.z * grid_.cell}.metres();
}

void RelaxedHeightfield::add_voxels(std::int32_t x, std::int32_t z) {
    const WalkableField& field = survey_.field();
    std::uint32_t floor = field.lowest_floor(x, z);
    for (const SampledSurface& surface : surfaces_in(survey_.samples().column(x, z), survey_.faces)) {
        const TileFace& face = survey_.faces[surface.face];
        Voxel voxel{.x = x, .z = z, .top = surface.height, .ceiling = surface.ceiling};
        voxel.gradient = static_cast<float>(glm::length(face.gradient));
        if (floor != no_index && field.heights[floor] == surface.height) {
            voxel.clearance = std::sqrt(survey_.eroded().clearance_squared[floor]);
            floor = field.floor_above(floor);
            voxel.width_violation =
                voxel.clearance > grid_.margin ? 0 : missing_fraction(voxel.clearance + 0.5 * grid_.cell, grid_.margin);
        } else {
            const GridVertex centre{x * grid_.cell, voxel.top, z * grid_.cell};
            const bool has_room = voxel.ceiling - voxel.top >= least_height_ && grid_.bounds.overlaps({centre, centre});
            if (!face.faces_up() || voxel.gradient > wall_gradient || !has_room) continue;
            voxel.is_not_walkable = face.is_marked;
            voxel.is_steep = !face.is_marked &&
                             !survey_.is_ground(surface.face, centre.point().units() - survey_.faces.origin().units());
        }
        voxels_.push_back(voxel);
    }
}

RelaxedHeightfield::LoadedTile RelaxedHeightfield::load(TileKey key) {
    LoadedTile tile;
    if (!has_solids_ || voxel_count() > most_voxels) return tile;
    solids_.fill(key, grid_, survey_);
    survey_.finish();
    const CellWindow cells = grid_.cells_of(key);
    for (std::int32_t z = cells.z; z < cells.z + relaxed_tile_cells; ++z) {
        for (std::int32_t x = cells.x; x < cells.x + relaxed_tile_cells; ++x) {
            tile.first_voxel.push_back(voxel_count());
            if (grid_.bounds.overlaps(grid_.box_of({x, z, 1, 1}))) add_voxels(x, z);
        }
    }
    tile.first_voxel.push_back(voxel_count());
    tile.faces = survey_.faces;
    return tile;
}

const RelaxedHeightfield::LoadedTile& RelaxedHeightfield::tile_at(std::int32_t x, std::int32_t z) {
    const TileKey key{floor_divide(x, relaxed_tile_cells), floor_divide(z, relaxed_tile_cells)};
    if (last_tile_ == nullptr || key != last_key_) {
        const auto [tile, is_new] = tiles_.try_emplace(key);
        if (is_new) tile->second = load(key);
        last_key_ = key;
        last_tile_ = &tile->second;
    }
    return *last_tile_;
}

RelaxedHeightfield::VoxelRange RelaxedHeightfield::column(std::int32_t x, std::int32_t z) {
    const std::vector<std::uint32_t>& first_voxel = tile_at(x, z).first_voxel;
    if (first_voxel.empty()) return {};
    const std::int32_t index =
        (z - last_key_.z * relaxed_tile_cells) * relaxed_tile_cells + x - last_key_.x * relaxed_tile_cells;
    return {first_voxel[index], first_voxel[index + 1]};
}

std::uint32_t RelaxedHeightfield::voxel_at(const Vec3& point) {
    const VoxelRange range = column(round_to_int(point.x / cell_size()), round_to_int(point.z / cell_size()));
    std::uint32_t best = no_index;
    double least = agent_.height / 4 + cell_size();
    for (std::uint32_t index = range.first; index < range.end; ++index) {
        const double off = std::abs(place(index).y - point.y);
        if (off >= least) continue;
        least = off;
        best = index;
    }
    return best;
}

RelaxedHeightfield::VoxelRange RelaxedHeightfield::beside(std::uint32_t index, Direction direction) {
    return column(voxels_[index].x + step_x[direction], voxels_[index].z + step_z[direction]);
}

bool RelaxedHeightfield::is_within_climb(std::uint32_t from, std::uint32_t to) const {
    return std::abs(voxels_[to].top - voxels_[from].top) <= highest_step_ + wall_gradient * grid_.cell;
}

std::optional<Violation> RelaxedHeightfield::between(std::uint32_t from, std::uint32_t to) {
    const Voxel& here = voxels_[from];
    const Voxel& there = voxels_[to];
    const double rise = std::abs(there.top - here.top);
    const bool has_no_edge =
        std::min(here.clearance, there.clearance) > 0 && here.clearance + there.clearance > 1.02 * grid_.cell;
    if (has_no_edge && rise < same_ground_height(grid_)) return Violation{};
    if (!is_within_climb(from, to) ||
        std::min(here.ceiling, there.ceiling) - std::max(here.top, there.top) < least_height_)
        return std::nullopt;
    const auto [known, is_new] = measured_.try_emplace(std::uint64_t{from} << 32U | to);
    if (is_new) known->second = measure(here, there);
    return known->second;
}

std::optional<Violation> RelaxedHeightfield::measure(const Voxel& here, const Voxel& there) {
    const TileFaces& faces = tile_at(here.x, here.z).faces;
    const double higher = std::max(here.top, there.top);
    const Vec2 start = Vec2{here.x, here.z} * static_cast<double>(grid_.cell) - faces.origin().units();
    section_.take(faces, {start, {there.x - here.x, there.z - here.z}, 1.0 * grid_.cell, higher},
                  {0, 0, 0, 1.0 * highest_step_ + grid_.agent_height}, TileFaces::Among::all);
    spans_.clear();
    for (std::size_t i = 0; i < section_.size(); ++i) {
        if (const std::optional<Stretch> heights = section_.heights(i, TileFaces::fringe)) spans_.push_back(*heights);
    }
    std::ranges::sort(spans_, {}, &Stretch::from);
    // What must be climbed over on the way, and the room above that.
    double bump = 0;
    double ceiling = std::min(here.ceiling, there.ceiling) - higher;
    for (const Stretch span : spans_) {
        if (span.from < bump + least_height_) {
            bump = std::max(bump, span.to);
        } else {
            ceiling = std::min(ceiling, span.from);
        }
    }
    const double own_rise = static_cast<double>(std::max(here.gradient, there.gradient)) * grid_.cell;
    const double step = bump + std::max(std::abs(there.top - here.top) - own_rise, 0.0);
    const double headroom = ceiling - bump;
    if (step > highest_step_ || headroom < least_height_) return std::nullopt;

    Violation violation;
    if (step > grid_.step_height)
        violation.step = 1.5F * missing_fraction(grid_.agent_height - step + grid_.step_height, grid_.agent_height);
    if (headroom < grid_.agent_height) violation.headroom = missing_fraction(headroom, grid_.agent_height);
    if (there.is_not_walkable) violation.mark = 0.2F;
    if (there.is_steep) {
        // Forty-five degrees more is a whole violation.
        const float more = glm::degrees(std::atan(there.gradient)) - static_cast<float>(agent_.max_slope_degrees);
        violation.slope = std::max(more / 45, smallest_violation);
    }
    return violation;
}

std::uint32_t RelaxedHeightfield::easiest(std::uint32_t index, Direction direction) {
    if (voxels_[index].easiest[direction] != unknown) return voxels_[index].easiest[direction];
    const VoxelRange range = beside(index, direction);
    std::uint32_t best = no_index;
    double least = infinity;
    for (std::uint32_t next = range.first; next < range.end; ++next) {
        const std::optional<Violation> violation = between(index, next);
        if (!violation || violation->weight() >= least) continue;
        least = violation->weight();
        best = next;
    }
    return voxels_[index].easiest[direction] = best;
}

/// A diagonal arm takes its two directions in turn.
void RelaxedHeightfield::check_footprint_ray(std::uint32_t index, Direction first, Direction second,
                                             Violation& violation) {
    const double stride = first == second ? 1 : std::numbers::sqrt2 / 2;
    const auto strides = static_cast<int>((grid_.margin / grid_.cell + 0.15) / stride);
    for (int taken = 0; taken < strides; ++taken) {
        const std::uint32_t next = easiest(index, taken % 2 == 0 ? first : second);
        if (next == no_index) {
            const double room = (taken * stride + 0.5) * cell_size();
            if (room < agent_.radius) violation.include({.width = missing_fraction(room, agent_.radius)});
            return;
        }
        if (voxels_[index].width_violation != 0 || voxels_[next].width_violation != 0)
            violation.include(between(index, next).value_or(Violation{}));
        index = next;
    }
}

Violation RelaxedHeightfield::footprint(std::uint32_t index) {
    Violation violation;
    if (voxels_[index].width_violation == 0) return violation;
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        check_footprint_ray(index, direction, direction, violation);
        check_footprint_ray(index, direction, turned(direction, 1), violation);
    }
    return violation;
}

}  // namespace navscope
