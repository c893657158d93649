#include "core/crowd/bodies.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace navscope {
namespace {

Body body_for(const Agent& agent, std::uint32_t index) {
    const Traffic& traffic = agent.traffic;
    const bool is_yielding = traffic.yield_ticks > 0;
    const bool is_under_way = agent.is_under_way() && !agent.crossing;
    const double speed = glm::length(agent.desired_velocity);
    return {.position = agent.position(),
            .height = agent.place.point.y,
            .velocity = agent.crossing ? Vec2{0} : agent.velocity,
            .heading = is_yielding ? traffic.yield_heading : (speed > 0 ? agent.desired_velocity / speed : Vec2{0}),
            .right_of_way = traffic.right_of_way,
            .avoidance_radius = agent.avoidance_radius,
            .collider_radius = agent.collider_radius,
            .agent = index,
            .priority = static_cast<std::uint8_t>(agent.movement.priority),
            .is_pressing = traffic.right_of_way_ticks > 0,
            .is_yielding = is_yielding,
            .is_resting = !is_under_way && !is_yielding,
            .is_settled = agent.trip.settled,
            .is_fixed = agent.crossing || agent.movement.speed == 0 || (agent.movement.pinned && !is_under_way),
            .is_ghost = agent.movement.avoidance == Avoidance::off};
}

}  // namespace

void Bodies::begin(std::size_t agents) {
    side_ = std::max(16U, std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(3.0 * static_cast<double>(agents)))));
    body_of_.resize(agents);
    unsorted_.resize(agents);
    order_.resize(agents);
    // The size of a cell changes no result, so the last tick's radius will do for it.
    cells_per_metre_ = 1 / std::max(2.0, 4 * largest_radius_);
}

void Bodies::describe(const Agent& agent, std::uint32_t index) {
    // One that is about to land holds its landing place.
    const bool has_body = agent.place.polygon.valid() && (!agent.crossing || agent.crossing->share > 0.5);
    const Vec2 position = agent.position();
    body_of_[index] =
        has_body ? (line_of(position.y) & (side_ - 1)) * side_ + (line_of(position.x) & (side_ - 1)) : no_index;
    unsorted_[index] = body_for(agent, index);
}

void Bodies::sort() {
    first_body_.assign(std::size_t{side_} * side_ + 2, 0);
    for (const std::uint32_t cell : body_of_) {
        if (cell != no_index) ++first_body_[cell + 2];
    }
    std::partial_sum(first_body_.begin(), first_body_.end(), first_body_.begin());
    bodies_.resize(first_body_.back());
    spots_.resize(first_body_.back());
    std::size_t next_bodiless = bodies_.size();
    largest_radius_ = 0;
    for (const Body& body : unsorted_) {
        largest_radius_ = std::max(largest_radius_, std::max(body.avoidance_radius, body.collider_radius));
        std::uint32_t& place = body_of_[body.agent];
        if (place == no_index) {
            order_[next_bodiless++] = body.agent;
            continue;
        }
        place = first_body_[place + 1]++;
        order_[place] = body.agent;
        bodies_[place] = body;
        spots_[place] = {body.position, body.height};
    }
}

std::size_t Bodies::find_nearest(std::uint32_t body, double reach, double headroom,
                                 std::span<Neighbour> nearest) const {
    const Spot centre = spots_[body];
    auto limit = static_cast<float>(reach * reach);
    std::size_t count = 0;
    const auto comes_before = [&](const Neighbour& first, const Neighbour& second) {
        if (first.distance_squared != second.distance_squared) return first.distance_squared < second.distance_squared;
        return bodies_[first.body].agent < bodies_[second.body].agent;
    };
    const auto search = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
        for (std::uint32_t other = first_body_[first_cell]; other < first_body_[end_cell]; ++other) {
            const Neighbour found{static_cast<float>(distance_squared(spots_[other].position, centre.position)), other};
            if (found.distance_squared > limit || other == body ||
                std::abs(spots_[other].height - centre.height) >= headroom)
                continue;
            if (count == nearest.size() && !comes_before(found, nearest.back())) continue;
            std::size_t place = std::min(count, nearest.size() - 1);
            count = place + 1;
            for (; place > 0 && comes_before(found, nearest[place - 1]); --place) nearest[place] = nearest[place - 1];
            nearest[place] = found;
            if (count == nearest.size()) limit = nearest.back().distance_squared;
        }
    };
    const double span = std::min(reach * 1.001, side_ / cells_per_metre_);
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
    return count;
}

}  // namespace navscope
