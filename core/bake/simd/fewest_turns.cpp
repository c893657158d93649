#include "core/bake/simd/fewest_turns.h"

#include <cmath>
#include <cstddef>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/fewest_turns.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/face_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

constexpr double turn_cost = 1 << 12;
/// A turn is not gone on from when as few turns lead to a gate this many further.
constexpr std::size_t most_gates_behind = 4;

/// The directions that pass through all the gates so far form a wedge, which each gate narrows.
HWY_INLINE void try_edges_from(std::span<const Gate> gates, GateTurns* turns, std::size_t start, std::size_t place) {
    const RealTag tag;
    const Vec2 from{turns[start].x[place], turns[start].z[place]};
    const Reals cost = all(turns[start].cost[place] + turn_cost);
    const Reals before = all(static_cast<double>(start * GateTurns::lanes + place));
    Vec2 right{0};
    Vec2 left{0};
    // The wall must not turn back before the last gate that it passed.
    Vec2 passed_centre{0};
    Vec2 passed_away{0};
    for (std::size_t index = start + 1; index < gates.size(); ++index) {
        GateTurns& next = turns[index];
        for (std::size_t lane = 0; lane < GateTurns::places; lane += real_lanes) {
            const Reals x = hn::Load(tag, &next.x[lane]);
            const Reals z = hn::Load(tag, &next.z[lane]);
            const Reals edge_x = x - all(from.x);
            const Reals edge_z = z - all(from.y);
            const RealMask is_outside = hn::Or(
                hn::Or(all(right.y) * edge_x < all(right.x) * edge_z, edge_z * all(left.x) < edge_x * all(left.y)),
                (z - all(passed_centre.y)) * all(passed_away.x) < (x - all(passed_centre.x)) * all(passed_away.y));
            const Reals old_cost = hn::Load(tag, &next.cost[lane]);
            const Reals new_cost = cost + hn::Load(tag, &next.own_cost[lane]);
            const RealMask is_better = hn::AndNot(is_outside, new_cost < old_cost);
            hn::Store(hn::IfThenElse(is_better, new_cost, old_cost), tag, &next.cost[lane]);
            hn::Store(hn::IfThenElse(is_better, before, hn::Load(tag, &next.before[lane])), tag, &next.before[lane]);
        }
        const Gate& gate = gates[index];
        const Vec2 to_right = gate.centre + gate.towards - from;
        const Vec2 to_left = gate.centre + gate.away - from;
        if (turn(to_right, to_left) <= 0) return;
        if (turn(right, to_right) >= 0) right = to_right;
        if (turn(to_left, left) >= 0) left = to_left;
        if (turn(right, left) < 0) return;
        passed_centre = gate.centre;
        passed_away = gate.away;
    }
}

void try_each_turn(std::span<const Gate> gates, GateTurns* turns) {
    turns[0].cost[0] = 0;
    const std::size_t last = gates.size() - 1;
    for (std::size_t gate = 0; gate < last; ++gate) {
        for (std::size_t place = 0; place < GateTurns::places; ++place) {
            const double cost = turns[gate].cost[place];
            const std::size_t ahead = gate + most_gates_behind;
            const bool has_ahead = ahead < last || (ahead == last && place == 0);
            const double cost_ahead = has_ahead ? turns[ahead].cost[place] : infinity;
            if (cost < infinity && cost_ahead >= (std::floor(cost / turn_cost) + 1) * turn_cost)
                try_edges_from(gates, turns, gate, place);
        }
    }
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(try_each_turn);

void find_ways(std::span<const Gate> gates, std::span<GateTurns> turns) {
    HWY_DYNAMIC_DISPATCH(try_each_turn)(gates, turns.data());
}

}  // namespace navscope
#endif
