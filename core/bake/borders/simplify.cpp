#include "core/bake/borders/simplify.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// The band's share of its full width after each narrowing. With none, every traced point is kept.
constexpr std::array band_shares{1.0, 0.5, 0.15, 0.0};
constexpr std::uint8_t no_band = band_shares.size() - 1;
/// Gates on a curve are so close that it bulges by this many grid units between them.
constexpr double most_bulge = 2;

int sign_of(std::int64_t value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

bool segments_touch(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
    const int side_c = sign_of(orientation(a, b, c));
    const int side_d = sign_of(orientation(a, b, d));
    if (side_c == 0 && side_d == 0)
        return std::max(std::min(a, b), std::min(c, d)) <= std::min(std::max(a, b), std::max(c, d));
    return side_c != side_d && sign_of(orientation(c, d, a)) != sign_of(orientation(c, d, b));
}

bool doubles_back(GridPoint a, GridPoint b, GridPoint c) {
    return orientation(a, b, c) == 0 && glm::dot(b.units() - a.units(), c.units() - b.units()) <= 0;
}

float squared_change(const Outline::Corner& from, const Outline::Corner& to) {
    return glm::dot(to.inward - from.inward, to.inward - from.inward);
}

bool is_corner(const Outline::Corner& corner) {
    return glm::dot(corner.inward, corner.inward) > 1.02F;
}

}  // namespace

void OutlineSimplifier::simplify(const Outline& raw, const BakeGrid& grid, Outline& simple) {
    raw_ = &raw;
    grid_ = &grid;
    narrowings_.assign(raw.corners.size(), 0);
    round_ = 0;
    do {
        simple.corners.clear();
        simple.first_corner.assign(1, 0);
        kept_.clear();
        raw_rings_.clear();
        for (std::uint32_t ring = 0; ring < raw.ring_count(); ++ring) simplify_ring(ring, simple);
    } while (narrow_where_touching(simple));
}

void OutlineSimplifier::simplify_ring(std::uint32_t ring, Outline& simple) {
    const std::span<const Outline::Corner> corners = raw_->ring(ring);
    const std::uint32_t first = raw_->first_corner[ring];
    const std::uint32_t size = count_of(corners);
    const auto is_wall = [&](std::uint32_t i) { return corners[i % size].across == BaseTile::wall; };
    std::uint32_t start = 0;
    while (start < size && is_wall(start)) ++start;
    if (start == size) simplify_closed_wall(first, size);
    bool has_cut = false;
    for (std::uint32_t i = start; i < start + size && start < size;) {
        if (!is_wall(i)) {
            has_cut |= corners[i % size].across != BaseTile::seam;
            kept_.push_back({corners[i % size].point, first + i % size});
            ++i;
            continue;
        }
        const std::uint32_t from = i;
        for (std::uint32_t at = i % size; corners[at].across == BaseTile::wall; at = at + 1 == size ? 0 : at + 1) ++i;
        place_gates(first, size, from % size, i - from + 1);
        find_fewest_turns(corners[from % size].point, corners[i % size].point);
    }
    // Ground along a seam that is thinner than the band is left to the next tile.
    if (kept_.size() < simple.corners.size() + 3 && !has_cut) return kept_.resize(simple.corners.size());
    for (std::size_t i = simple.corners.size(); i < kept_.size(); ++i)
        simple.corners.push_back({kept_[i].point, raw_->corners[kept_[i].corner].across});
    simple.first_corner.push_back(count_of(simple.corners));
    raw_rings_.push_back(ring);
}

/// It starts at a tip if there is one. Otherwise any start may cost a turn, so it starts again from one that it chose.
void OutlineSimplifier::simplify_closed_wall(std::uint32_t first, std::uint32_t count) {
    std::uint32_t start = 0;
    float sharpest = 1.2F;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Outline::Corner& corner = raw_->corners[first + i];
        if (narrowings_[first + i] == no_band || glm::length(corner.inward) <= sharpest) continue;
        sharpest = glm::length(corner.inward);
        start = i;
    }
    while (raw_->corners[first + start].is_tip && narrowings_[first + start] == no_band) ++start;
    const std::size_t before = kept_.size();
    const auto go_round = [&](std::uint32_t from, GridPoint point) {
        kept_.resize(before);
        place_gates(first, count, from, count + 1);
        find_fewest_turns(point, point);
    };
    go_round(start, raw_->corners[first + start].point);
    if (is_corner(raw_->corners[first + start])) return;
    const KeptCorner chosen = kept_[(before + kept_.size()) / 2];
    go_round(chosen.corner - first, chosen.point);
}

void OutlineSimplifier::place_gates(std::uint32_t first, std::uint32_t size, std::uint32_t start, std::uint32_t count) {
    constexpr float straight = 1e-6F;
    const auto most_change = static_cast<float>(8 * most_bulge / grid_->margin);
    const Outline::Corner* const corners = &raw_->corners[first];
    const std::uint8_t* const narrowings = &narrowings_[first];
    gates_.clear();
    std::uint32_t last = start;
    bool was_straight = false;
    for (std::uint32_t i = 0, at = start; i < count; ++i) {
        const std::uint32_t next = at + 1 == size ? 0 : at + 1;
        const Outline::Corner& corner = corners[at];
        const bool is_straight = squared_change(corner, corners[next]) < straight;
        const bool is_needed =
            narrowings[at] == no_band
                ? !corner.is_tip
                : is_straight != was_straight || squared_change(corners[last], corners[next]) > most_change;
        if (is_needed || i == 0 || i + 1 == count) {
            gates_.push_back({corner.point.units(), Vec2{0}, corner.inward, Vec2{0}, first + at});
            last = at;
        }
        was_straight = is_straight;
        at = next;
    }
    widen_gates();
}

void OutlineSimplifier::widen_gates() {
    const double margin = grid_->margin;
    // A small agent's band is narrow in proportion.
    const double units = std::min(grid_units_per_metre, 0.25 * margin / away_when_curved);
    const auto is_far = [&](std::size_t i, std::size_t j) {
        return j < gates_.size() && distance_squared(gates_[i].centre, gates_[j].centre) > 0.16 * margin * margin;
    };
    for (std::size_t i = 0; i < gates_.size(); ++i) {
        Gate& gate = gates_[i];
        const Vec2 inward = gate.away * (units * band_shares[narrowings_[gate.corner]]);
        gate.towards = inward * -towards_edge;
        gate.away = inward * (raw_->corners[gate.corner].is_straight || is_far(i, i - 1) || is_far(i, i + 1)
                                  ? away_when_straight
                                  : away_when_curved);
    }
    for (std::size_t i = 1; i < gates_.size(); ++i) {
        if (!is_far(i, i - 1)) continue;
        line_up_gates(i, 1);
        line_up_gates(i - 1, -1);
    }
}

/// A curve that starts from a straight wall has its first turn on that wall's line if it can. One diagonal then cuts
/// off a niche in the wall, and leaves the rest convex.
void OutlineSimplifier::line_up_gates(std::size_t end, int way) {
    const Vec2 start = gates_[end].centre;
    const Vec2 along = start - gates_[end - way].centre;
    for (std::size_t i = end + way; i < gates_.size(); i += way) {
        Gate& gate = gates_[i];
        const double across = turn(along, gate.away);
        const double share = across != 0 ? turn(along, start - gate.centre) / across : -1;
        if (share < 0 || share > 0.99 || is_corner(raw_->corners[gate.corner])) return;
        gate.best = gate.away * share;
    }
}

void OutlineSimplifier::find_fewest_turns(GridPoint from, GridPoint to) {
    const auto span = static_cast<std::uint32_t>(grid_->tile_span());
    const auto put = [](GateTurns& turns, std::size_t place, GridPoint point) {
        turns.x[place] = point.x;
        turns.z[place] = point.z;
    };
    turns_.assign(gates_.size(), {});
    for (std::size_t index = 0; index < gates_.size(); ++index) {
        const Gate& gate = gates_[index];
        const std::array offsets{gate.best, gate.away * 0.99, gate.towards * 0.95};
        const double least_cost = is_corner(raw_->corners[gate.corner]) ? 0 : 1;
        for (std::uint32_t place = 0; place < GateTurns::places; ++place) {
            const GridPoint point = nearest_grid_point(gate.centre + offsets[place]);
            const bool is_in_tile = std::max<std::uint32_t>(point.x - 1, point.z - 1) < span - 1;
            put(turns_[index], place, is_in_tile ? point : nearest_grid_point(gate.centre));
            turns_[index].own_cost[place] = least_cost + place;
        }
    }
    put(turns_.front(), 0, from);
    put(turns_.back(), 0, to);
    find_ways(gates_, turns_);

    const std::size_t before = kept_.size();
    for (double turn = turns_.back().before[0]; turn >= 0;) {
        const std::size_t gate = static_cast<std::size_t>(turn) / GateTurns::lanes;
        const std::size_t place = static_cast<std::size_t>(turn) % GateTurns::lanes;
        kept_.push_back({nearest_grid_point({turns_[gate].x[place], turns_[gate].z[place]}), gates_[gate].corner});
        turn = turns_[gate].before[place];
    }
    std::reverse(kept_.begin() + static_cast<std::ptrdiff_t>(before), kept_.end());
}

bool OutlineSimplifier::narrow_where_touching(const Outline& simple) {
    swept_.clear();
    to_narrow_.clear();
    for (std::uint32_t ring = 0; ring < simple.ring_count(); ++ring) {
        const std::span<const Outline::Corner> corners = simple.ring(ring);
        const bool is_inverted = (area_of(corners) > 0) != (area_of(raw_->ring(raw_rings_[ring])) > 0);
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            const std::size_t next = next_in_ring(i, corners.size());
            const GridPoint from = corners[i].point;
            const GridPoint to = corners[next].point;
            swept_.push_back({from, to, std::min(from.x, to.x), ring, i});
            const GridPoint after = corners[next_in_ring(next, corners.size())].point;
            // A wall in line with a seam or a cut could leave two portals between the same two polygons.
            const bool is_in_line = corners[i].across == BaseTile::wall && corners[next].across != BaseTile::wall &&
                                    orientation(from, to, after) == 0;
            if (is_in_line) narrow(simple, ring, i);
            if (!is_inverted && !doubles_back(from, to, after)) continue;
            narrow(simple, ring, i);
            narrow(simple, ring, static_cast<std::uint32_t>(next));
        }
    }
    std::ranges::sort(swept_, {}, &SweptEdge::left);
    for (auto a = swept_.begin(); a != swept_.end(); ++a) {
        const auto [low, high] = std::minmax(a->from.z, a->to.z);
        for (auto b = a + 1; b != swept_.end() && b->left <= std::max(a->from.x, a->to.x); ++b) {
            if (std::max(b->from.z, b->to.z) < low || std::min(b->from.z, b->to.z) > high) continue;
            const std::size_t size = simple.ring(a->ring).size();
            const bool are_neighbours = a->ring == b->ring && (next_in_ring(a->corner, size) == b->corner ||
                                                               next_in_ring(b->corner, size) == a->corner);
            if (are_neighbours || !segments_touch(a->from, a->to, b->from, b->to)) continue;
            narrow(simple, a->ring, a->corner);
            narrow(simple, b->ring, b->corner);
        }
    }
    // After a few rounds every band is closed, and the traced outline does not touch itself.
    constexpr std::uint8_t most_rounds = 12;
    if (to_narrow_.empty() || round_ > most_rounds) return false;
    std::ranges::sort(to_narrow_);
    to_narrow_.erase(std::ranges::unique(to_narrow_).begin(), to_narrow_.end());
    for (const std::uint32_t corner : to_narrow_)
        narrowings_[corner] = std::min<std::uint8_t>(narrowings_[corner] + 1, no_band);
    if (++round_ > most_rounds) std::ranges::fill(narrowings_, no_band);
    return true;
}

/// Notes the raw corners that the edge from a simple corner stands for.
void OutlineSimplifier::narrow(const Outline& simple, std::uint32_t ring, std::uint32_t corner) {
    const std::uint32_t first = simple.first_corner[ring];
    const std::uint32_t last = kept_[first + next_in_ring(corner, simple.ring(ring).size())].corner;
    const std::uint32_t raw_first = raw_->first_corner[raw_rings_[ring]];
    const std::uint32_t raw_end = raw_->first_corner[raw_rings_[ring] + 1];
    std::uint32_t at = kept_[first + corner].corner;
    for (; at != last; at = at + 1 == raw_end ? raw_first : at + 1) to_narrow_.push_back(at);
    to_narrow_.push_back(at);
}

}  // namespace navscope
