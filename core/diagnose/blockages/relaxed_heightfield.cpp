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
/// A face that rises more cells than this in one cell is a wall.
constexpr std::int32_t steepest_rise = 5;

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
      capable_(most_capable(agent_), settings_) {
    SerialExecutor executor;
    BakeProfile unread;
    has_solids_ = solids_.prepare(context.request, grid_, executor, nullptr, unread).has_value();
}

Vec3 RelaxedHeightfield::place(std::uint32_t index) const {
    const Voxel& voxel = voxels_[index];
    return GridVertex{voxel.x * grid_.cell, voxel.low + (voxel.top - voxel.low) / 2, voxel.z * grid_.cell}.metres();
}

void RelaxedHeightfield::add_voxels(std::int32_t x, std::int32_t z) {
    const std::uint32_t column = solid_.window.column(x, z);
    const std::span<const SolidSpan> spans = solid_.column(column);
    std::uint32_t floor = walkable_.first_floor[column];
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const SolidSpan& span = spans[i];
        const std::int32_t ceiling =
            i + 1 < spans.size() ? spans[i + 1].bottom : std::numeric_limits<std::int32_t>::max() / 2;
        Voxel voxel{x, z, span.top, span.top, span.top, ceiling};
        if (floor < walkable_.first_floor[column + 1] && walkable_.floors[floor].top == span.top) {
            voxel.low = walkable_.floors[floor].low;
            voxel.high = walkable_.floors[floor].high;
            voxel.width_violation = eroded_.keeps(floor)
                                        ? 0
                                        : missing_fraction((eroded_.clearance(floor) + 0.5) * cell_size(),
                                                           std::max(agent_.radius, cell_size()));
            ++floor;
        } else if (span.ground_high == span.top) {
            voxel.low = span.ground_low;
            voxel.is_not_walkable = span.area == SolidSpan::not_walkable;
        } else if (span.ground_high == SolidSpan::no_ground ||
                   span.top - span.ground_high <= steepest_rise * grid_.cell) {
            voxel.low = std::max(span.bottom, span.top - steepest_rise * grid_.cell);
            voxel.is_not_walkable = span.area == SolidSpan::not_walkable;
            voxel.is_steep = !voxel.is_not_walkable;
        }
        if (ceiling - span.top >= capable_.agent_height && span.top >= grid_.first_cell.y &&
            span.top <= grid_.last_cell.y)
            voxels_.push_back(voxel);
    }
}

std::vector<std::uint32_t> RelaxedHeightfield::load(TileKey key) {
    std::vector<std::uint32_t> first_voxel;
    if (!has_solids_ || voxel_count() > most_voxels) return first_voxel;
    solids_.fill(key, grid_, rasteriser_, solid_);
    filter_walkable(solid_, grid_, walkable_);
    erode(walkable_, grid_, eroded_);
    const CellWindow cells = grid_.cells_of(key);
    for (std::int32_t z = cells.z; z < cells.z + relaxed_tile_cells; ++z) {
        for (std::int32_t x = cells.x; x < cells.x + relaxed_tile_cells; ++x) {
            first_voxel.push_back(voxel_count());
            if (x >= grid_.first_cell.x && x <= grid_.last_cell.x && z >= grid_.first_cell.z && z <= grid_.last_cell.z)
                add_voxels(x, z);
        }
    }
    first_voxel.push_back(voxel_count());
    return first_voxel;
}

RelaxedHeightfield::VoxelRange RelaxedHeightfield::column(std::int32_t x, std::int32_t z) {
    const TileKey key{floor_divide(x, relaxed_tile_cells), floor_divide(z, relaxed_tile_cells)};
    if (last_tile_ == nullptr || key != last_key_) {
        const auto [tile, is_new] = tiles_.try_emplace(key);
        if (is_new) tile->second = load(key);
        last_key_ = key;
        last_tile_ = &tile->second;
    }
    if (last_tile_->empty()) return {};
    const std::int32_t index = (z - key.z * relaxed_tile_cells) * relaxed_tile_cells + x - key.x * relaxed_tile_cells;
    return {(*last_tile_)[index], (*last_tile_)[index + 1]};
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

std::optional<Violation> RelaxedHeightfield::between(std::uint32_t from, std::uint32_t to) const {
    const Voxel& here = voxels_[from];
    const Voxel& there = voxels_[to];
    const std::int32_t step = std::max(here.low - there.high, there.low - here.high);
    const std::int32_t headroom = std::min(here.ceiling, there.ceiling) - std::max(here.top, there.top);
    if (step > capable_.step_height || headroom < capable_.agent_height) return std::nullopt;
    Violation violation;
    if (step > grid_.step_height)
        violation.step = 1.5F * missing_fraction(grid_.agent_height - step + grid_.step_height, grid_.agent_height);
    if (headroom < grid_.agent_height) violation.headroom = missing_fraction(headroom, grid_.agent_height);
    if (there.is_not_walkable) violation.mark = 0.2F;
    if (there.is_steep) {
        // On a plane, the tops of neighbours differ by its gradient. Forty-five degrees more is a whole violation.
        const auto rise = static_cast<float>(std::abs(there.top - here.top)) / static_cast<float>(grid_.cell);
        violation.slope = std::max((glm::degrees(std::atan(rise)) - static_cast<float>(agent_.max_slope_degrees)) / 45,
                                   smallest_violation);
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
    const auto strides = static_cast<int>((grid_.margin + 0.5) / stride);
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
