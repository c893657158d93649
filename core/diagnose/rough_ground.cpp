#include "core/diagnose/rough_ground.h"

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

constexpr std::int32_t rough_tile_cells = 48;
/// About 300 MB with the search's own records. Tiles beyond it are taken to be empty.
constexpr std::uint32_t most_spots = 4'000'000;
constexpr float slight = 0.01F;
/// A face that rises more cells than this in one cell is a wall.
constexpr std::int32_t steepest_rise = 5;

BakeSettings rough_settings(const DiagnosisContext& context) {
    BakeSettings settings = context.request.settings;
    const double usual = cell_size_for(context.agent(), {});
    settings.cell_size = std::clamp(usual, context.cell_size() / 8, context.cell_size());
    settings.tile_size = rough_tile_cells;
    return settings;
}

float share_short(double have, double need) {
    return std::max(static_cast<float>(1 - have / need), slight);
}

}  // namespace

void Shortfall::include(const Shortfall& other) {
    *this = {std::max(width, other.width), std::max(headroom, other.headroom), std::max(step, other.step),
             std::max(slope, other.slope), std::max(mark, other.mark)};
}

double Shortfall::weight() const {
    const auto of = [](float share) { return share > 0 ? 0.5F + 2 * share : 0; };
    return of(width) + of(headroom) + of(step) + of(slope) + of(mark);
}

AgentType most_able(const AgentType& agent) {
    return {0, std::max(agent.height / 4, 0.05), std::max(agent.max_slope_degrees, 80.0),
            std::max(agent.height, agent.step_height)};
}

RoughGround::RoughGround(const DiagnosisContext& context)
    : agent_(context.agent()),
      settings_(rough_settings(context)),
      grid_(agent_, settings_),
      able_(most_able(agent_), settings_) {
    SerialExecutor executor;
    BakeProfile unread;
    has_solids_ = solids_.prepare(context.request, grid_, executor, nullptr, unread).has_value();
}

Vec3 RoughGround::place(std::uint32_t index) const {
    const Spot& spot = spots_[index];
    return GridVertex{spot.x * grid_.cell, spot.low + (spot.top - spot.low) / 2, spot.z * grid_.cell}.metres();
}

void RoughGround::add_spots(std::int32_t x, std::int32_t z) {
    const std::uint32_t column = solid_.window.column(x, z);
    const std::span<const SolidSpan> spans = solid_.column(column);
    std::uint32_t floor = walkable_.first_floor[column];
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const SolidSpan& span = spans[i];
        const std::int32_t ceiling =
            i + 1 < spans.size() ? spans[i + 1].bottom : std::numeric_limits<std::int32_t>::max() / 2;
        Spot spot{x, z, span.top, span.top, span.top, ceiling};
        if (floor < walkable_.first_floor[column + 1] && walkable_.floors[floor].top == span.top) {
            spot.low = walkable_.floors[floor].low;
            spot.high = walkable_.floors[floor].high;
            spot.width_shortfall = eroded_.keeps(floor) ? 0
                                                        : share_short((eroded_.clearance(floor) + 0.5) * cell_size(),
                                                                      std::max(agent_.radius, cell_size()));
            ++floor;
        } else if (span.ground_high == span.top) {
            spot.low = span.ground_low;
            spot.is_barred = span.area == SolidSpan::barred;
        } else if (span.ground_high == SolidSpan::no_ground ||
                   span.top - span.ground_high <= steepest_rise * grid_.cell) {
            spot.low = std::max(span.bottom, span.top - steepest_rise * grid_.cell);
            spot.is_barred = span.area == SolidSpan::barred;
            spot.is_steep = !spot.is_barred;
        }
        if (ceiling - span.top >= able_.agent_height && span.top >= grid_.first_cell.y && span.top <= grid_.last_cell.y)
            spots_.push_back(spot);
    }
}

std::vector<std::uint32_t> RoughGround::load(TileKey key) {
    std::vector<std::uint32_t> first_spot;
    if (!has_solids_ || spot_count() > most_spots) return first_spot;
    solids_.fill(key, grid_, rasteriser_, solid_);
    filter_walkable(solid_, grid_, walkable_);
    erode(walkable_, grid_, eroded_);
    const CellWindow cells = grid_.cells_of(key);
    for (std::int32_t z = cells.z; z < cells.z + rough_tile_cells; ++z) {
        for (std::int32_t x = cells.x; x < cells.x + rough_tile_cells; ++x) {
            first_spot.push_back(spot_count());
            if (x >= grid_.first_cell.x && x <= grid_.last_cell.x && z >= grid_.first_cell.z && z <= grid_.last_cell.z)
                add_spots(x, z);
        }
    }
    first_spot.push_back(spot_count());
    return first_spot;
}

RoughGround::SpotRange RoughGround::column(std::int32_t x, std::int32_t z) {
    const TileKey key{floor_divide(x, rough_tile_cells), floor_divide(z, rough_tile_cells)};
    if (last_tile_ == nullptr || key != last_key_) {
        const auto [tile, is_new] = tiles_.try_emplace(key);
        if (is_new) tile->second = load(key);
        last_key_ = key;
        last_tile_ = &tile->second;
    }
    if (last_tile_->empty()) return {};
    const std::int32_t index = (z - key.z * rough_tile_cells) * rough_tile_cells + x - key.x * rough_tile_cells;
    return {(*last_tile_)[index], (*last_tile_)[index + 1]};
}

std::uint32_t RoughGround::spot_at(const Vec3& point) {
    const SpotRange range = column(round_to_int(point.x / cell_size()), round_to_int(point.z / cell_size()));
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

RoughGround::SpotRange RoughGround::beside(std::uint32_t index, Direction direction) {
    return column(spots_[index].x + step_x[direction], spots_[index].z + step_z[direction]);
}

std::optional<Shortfall> RoughGround::between(std::uint32_t from, std::uint32_t to) const {
    const Spot& here = spots_[from];
    const Spot& there = spots_[to];
    const std::int32_t step = std::max(here.low - there.high, there.low - here.high);
    const std::int32_t headroom = std::min(here.ceiling, there.ceiling) - std::max(here.top, there.top);
    if (step > able_.step_height || headroom < able_.agent_height) return std::nullopt;
    Shortfall shortfall;
    if (step > grid_.step_height)
        shortfall.step = 1.5F * share_short(grid_.agent_height - step + grid_.step_height, grid_.agent_height);
    if (headroom < grid_.agent_height) shortfall.headroom = share_short(headroom, grid_.agent_height);
    if (there.is_barred) shortfall.mark = 0.2F;
    if (there.is_steep) {
        // On a plane, the tops of neighbours differ by its gradient. Forty-five degrees more is a whole shortfall.
        const auto rise = static_cast<float>(std::abs(there.top - here.top)) / static_cast<float>(grid_.cell);
        shortfall.slope =
            std::max((glm::degrees(std::atan(rise)) - static_cast<float>(agent_.max_slope_degrees)) / 45, slight);
    }
    return shortfall;
}

std::uint32_t RoughGround::easiest(std::uint32_t index, Direction direction) {
    if (spots_[index].easiest[direction] != unknown) return spots_[index].easiest[direction];
    const SpotRange range = beside(index, direction);
    std::uint32_t best = no_index;
    double least = infinity;
    for (std::uint32_t next = range.first; next < range.end; ++next) {
        const std::optional<Shortfall> shortfall = between(index, next);
        if (!shortfall || shortfall->weight() >= least) continue;
        least = shortfall->weight();
        best = next;
    }
    return spots_[index].easiest[direction] = best;
}

/// A diagonal arm takes its two directions in turn.
void RoughGround::reach_out(std::uint32_t index, Direction first, Direction second, Shortfall& shortfall) {
    const double stride = first == second ? 1 : std::numbers::sqrt2 / 2;
    const auto strides = static_cast<int>((grid_.margin + 0.5) / stride);
    for (int taken = 0; taken < strides; ++taken) {
        const std::uint32_t next = easiest(index, taken % 2 == 0 ? first : second);
        if (next == no_index) {
            const double room = (taken * stride + 0.5) * cell_size();
            if (room < agent_.radius) shortfall.include({.width = share_short(room, agent_.radius)});
            return;
        }
        if (spots_[index].width_shortfall != 0 || spots_[next].width_shortfall != 0)
            shortfall.include(between(index, next).value_or(Shortfall{}));
        index = next;
    }
}

Shortfall RoughGround::round(std::uint32_t index) {
    Shortfall shortfall;
    if (spots_[index].width_shortfall == 0) return shortfall;
    for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
        reach_out(index, direction, direction, shortfall);
        reach_out(index, direction, turned(direction, 1), shortfall);
    }
    return shortfall;
}

}  // namespace navscope
