#include "core/crowd/motion/bodies.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/flatten.h"
#include "core/crowd/headings.h"
#include "core/crowd/motion/conditions.h"
#include "core/crowd/right_of_way.h"

namespace navscope {
namespace {

/// Sorts by counting how many have a smaller gap than each, which compiles to vector instructions with no branch.
/// False, and nothing is changed, when two gaps are equal.
template <std::size_t most>
bool sort_distinct_gaps(std::span<Neighbour> neighbours) {
    std::array<float, most> gaps{};
    std::array<Neighbour, most> unsorted;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
        unsorted[i] = neighbours[i];
        gaps[i] = neighbours[i].gap;
    }
    std::array<std::uint32_t, most> places{};
    for (const Neighbour& neighbour : neighbours) {
        const float gap = neighbour.gap;
        NAVSCOPE_KEEP_LOOP
        for (std::size_t i = 0; i < most; ++i) places[i] += static_cast<std::uint32_t>(gap < gaps[i]);
    }
    std::size_t sum = 0;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
        neighbours[places[i]] = unsorted[i];
        sum += places[i];
    }
    if (2 * sum + neighbours.size() == neighbours.size() * neighbours.size()) return true;
    std::ranges::copy(std::span(unsorted).first(neighbours.size()), neighbours.begin());
    return false;
}

}  // namespace

void Bodies::begin(std::size_t agents) {
    side_ = std::max(16U, std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(3.0 * static_cast<double>(agents)))));
    body_of_.resize(agents);
    unsorted_.resize(agents);
    order_.resize(agents);
    // The size of a cell changes no result, so the last tick's radius will do for it.
    cells_per_metre_ = 1 / std::max(2.0, 4 * smallest_radius_);
}

std::uint32_t Bodies::cell_of(Vec2 position) const {
    return (line_of(position.y) & (side_ - 1)) * side_ + (line_of(position.x) & (side_ - 1));
}

void Bodies::describe(const Agent& agent, std::uint32_t index, const TickView& view) {
    const Traffic& traffic = agent.traffic;
    body_of_[index] = agent.is_on_foot() ? cell_of(agent.position()) : no_index;
    unsorted_[index] = {.location = agent.location,
                        .velocity = agent.velocity,
                        .heading = unit_or_zero(agent.desired_velocity),
                        .claim = traffic.claim,
                        .place = plan(agent.trip.place.value_or(Vec3{0})),
                        .right_of_way = std::min(traffic.inherited, right_of_way_of(agent, index, view.tick)),
                        .avoidance_radius = agent.avoidance_radius,
                        .collider_radius = agent.collider_radius,
                        .mesh_radius = view.ground_of(agent).agent.radius,
                        .group = agent.sees_its_place() ? agent.trip.group : no_index,
                        .height = static_cast<float>(view.ground_of(agent).agent.height),
                        .agent = index,
                        .id = agent.id,
                        .type = agent.type,
                        .priority = static_cast<std::uint8_t>(agent.movement.priority),
                        .phase = agent.phase,
                        .is_claiming = traffic.claim_ticks > 0 || traffic.inherited != no_right_of_way,
                        .is_impatient = traffic.stall > crowd_parameters.high_cost_patience,
                        .is_fixed = agent.is_fixed(),
                        .is_ghost = agent.is_ghost()};
}

void Bodies::add_flight(const Agent& agent, std::uint32_t index) {
    Body body = unsorted_[index];
    body.velocity = body.heading = Vec2{0};
    body.group = no_index;
    body.is_claiming = false;
    body.is_fixed = true;
    agent.flight().for_each_point(agent.crossed, std::max(agent.collider_radius, 0.1), [&](const Vec3& point) {
        body.location = {{}, point};
        unsorted_.push_back(body);
        body_of_.push_back(cell_of(plan(point)));
    });
}

void Bodies::sort(std::span<const Agent> agents) {
    std::size_t next_last = order_.size();
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        if (body_of_[index] != no_index) continue;
        order_[--next_last] = index;
        if (agents[index].phase == Phase::crossing) add_flight(agents[index], index);
    }
    first_body_.assign(std::size_t{side_} * side_ + 2, 0);
    for (const std::uint32_t cell : body_of_) {
        if (cell != no_index) ++first_body_[cell + 2];
    }
    std::partial_sum(first_body_.begin(), first_body_.end(), first_body_.begin());
    bodies_.resize(first_body_.back());
    outlines_.resize(first_body_.back());
    smallest_radius_ = bodies_.empty() ? 0 : infinity;
    largest_radius_ = 0;
    for (std::uint32_t index = 0; index < unsorted_.size(); ++index) {
        std::uint32_t& place = body_of_[index];
        if (place == no_index) continue;
        const Body& body = unsorted_[index];
        smallest_radius_ = std::min(smallest_radius_, body.radius());
        largest_radius_ = std::max(largest_radius_, body.radius());
        place = first_body_[place + 1]++;
        bodies_[place] = body;
        outlines_[place] = {body.position(), static_cast<float>(body.radius()),
                            static_cast<float>(body.location.point.y) + body.height / 2, body.height, index};
    }
    std::size_t next = 0;
    for (const Outline& outline : outlines_) {
        if (outline.order < agents.size()) order_[next++] = outline.order;
    }
}

std::size_t Bodies::find_within(std::uint32_t body, double gap, std::vector<Neighbour>& found) const {
    const Outline centre = outlines_[body];
    const double reach = gap + (centre.radius + largest_radius_ + 1e-3);
    std::size_t count = 0;
    const auto search = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
        const std::uint32_t first = first_body_[first_cell];
        const std::uint32_t end = first_body_[end_cell];
        if (found.size() < count + end - first) found.resize(2 * (count + end - first));
        Neighbour* const kept = found.data();
        for (std::uint32_t other = first; other < end; ++other) {
            kept[count].body = other;
            count += one_if_all(distance_squared(outlines_[other].position, centre.position) <= reach * reach);
        }
    };
    const double span = std::min(reach, side_ / cells_per_metre_);
    const auto lines = [&](double middle) {
        const std::int32_t first = line_of(middle - span);
        return std::pair(static_cast<std::uint32_t>(first) & (side_ - 1),
                         std::min(side_, static_cast<std::uint32_t>(line_of(middle + span) - first + 1)));
    };
    const auto [first_column, columns] = lines(centre.position.x);
    const auto [first_row, rows] = lines(centre.position.y);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const std::uint32_t start = ((first_row + row) & (side_ - 1)) * side_;
        search(start + first_column, start + std::min(first_column + columns, side_));
        if (first_column + columns > side_) search(start, start + first_column + columns - side_);
    }
    const std::span<Neighbour> in_reach(found.data(), std::exchange(count, 0));
    for (const Neighbour& candidate : in_reach) {
        const std::uint32_t other = candidate.body;
        const Outline& it = outlines_[other];
        const float distance = std::sqrt(static_cast<float>(distance_squared(it.position, centre.position)));
        const float between = distance - (it.radius + centre.radius);
        in_reach[count] = {between, distance, other};
        count += one_if_all(between <= gap, other != body,
                            std::abs(it.level - centre.level) < 0.45F * (it.height + centre.height));
    }
    return count;
}

std::span<Neighbour> Bodies::find_nearest(std::uint32_t body, double gap, std::size_t most,
                                          std::vector<Neighbour>& found) const {
    const std::size_t count = find_within(body, gap, found);
    const std::span<Neighbour> all(found.data(), count);
    const std::span<Neighbour> nearest = all.first(std::min(most, count));
    if (count <= 16 ? sort_distinct_gaps<16>(all) : count <= 32 && sort_distinct_gaps<32>(all)) return nearest;
    std::ranges::partial_sort(all, nearest.end(), {},
                              [&](const Neighbour& it) { return std::pair(it.gap, outlines_[it.body].order); });
    return nearest;
}

}  // namespace navscope
