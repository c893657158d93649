#include "core/mesh/link_table.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "core/mesh/approach.h"
#include "core/mesh/locate.h"
#include "core/mesh/snap.h"

namespace navscope {
namespace {

/// Unlike a goal, an end does not leave an obstacle that stands on it.
std::optional<MeshPoint> snap_link_end(const NavMesh& mesh, const Vec3& end) {
    Approach approach(mesh.barriers(), end);
    return approach.starts_in_obstacle() ? std::nullopt : snap_point(mesh, approach, Link::reach);
}

LinkEnd attach(const NavMesh& mesh, const Vec3& end) {
    const std::optional<MeshPoint> snapped = snap_link_end(mesh, end);
    const std::optional<MeshPoint> nearest = snapped ? snapped : nearest_point(mesh, end, infinity);
    if (!nearest) return {.point = end};
    return {snapped.has_value(), nearest->point, glm::distance(nearest->point, end)};
}

/// Around all places where its lanes can be.
Box bounds_of_lanes(const Link& link) {
    const Vec3 reach = Vec3{link.width / 2, 0, link.width / 2} + (Link::reach + grid_unit);
    return {glm::min(link.from, link.to) - reach, glm::max(link.from, link.to) + reach};
}

/// Whether the body of an agent that takes the link between these two places would meet the hole's obstacle. It goes
/// across at the height of the higher end, and straight up or down at the lower. A placed link may be a rope as well as
/// a ladder, so its straight line counts too.
bool stops_link(const Hull& hole, const Link& link, const Vec3& from, const Vec3& to) {
    // An end may lie on the hole's outline.
    constexpr double depth = 0.01;
    const auto is_inside = [&](const Vec3& end) {
        return enters_prism(hole.outline, hole.y_min, hole.y_max, end, end, depth);
    };
    // Mesh is left inside a hole only where the ground covers the obstacle, which has no margin there.
    const std::vector<Vec2>& outline = is_inside(from) || is_inside(to) ? hole.footprint : hole.outline;
    const auto enters = [&](const Vec3& first, const Vec3& second) {
        return enters_prism(outline, hole.y_min, hole.y_max, first, second, std::min(depth, hole.margin / 2 + 0.001));
    };
    const Vec3 corner = corner_between(from, to);
    return enters(from, corner) || enters(corner, to) || (link.origin == Link::Origin::placed && enters(from, to));
}

/// Where a link meets the mesh at some distance from its middle line. An end that does not has no polygon, and
/// neither has one where an obstacle is in the way.
struct Crossing {
    double offset = 0;
    MeshPoint from;
    MeshPoint to;

    [[nodiscard]] bool shares_lane(const Crossing& other) const {
        return from.polygon == other.from.polygon && to.polygon == other.to.polygon;
    }
};

void add_lanes(const NavMesh& mesh, const Link& link, std::uint32_t number, std::vector<Lane>& lanes) {
    const Vec2 heading = plan(link.to - link.from);
    const Vec3 across = heading == Vec2{0} ? Vec3{1, 0, 0} : glm::normalize(Vec3{heading.y, 0, -heading.x});
    const Box bounds = bounds_of_lanes(link);
    std::vector<const Hull*> holes;
    double stride = 0.5;
    for (const CarvedHole& hole : mesh.barriers().holes()) {
        if (!hole.bounds.overlaps(bounds)) continue;
        holes.push_back(&hole.hull);
        stride = std::min(stride, std::max(2 * hole.hull.margin, 0.02));
    }
    const auto cross_at = [&](double offset) {
        const auto end = [&](const Vec3& middle) {
            return snap_link_end(mesh, middle + across * offset).value_or(MeshPoint{});
        };
        const Crossing crossing{offset, end(link.from), end(link.to)};
        const auto stops = [&](const Hull* hole) {
            return stops_link(*hole, link, crossing.from.point, crossing.to.point);
        };
        return std::ranges::any_of(holes, stops) ? Crossing{offset} : crossing;
    };
    const auto add = [&](const Crossing& first, const Crossing& last) {
        if (!first.from.polygon.valid() || !first.to.polygon.valid()) return;
        const Lane lane{number,
                        first.from.polygon,
                        first.to.polygon,
                        {first.from.point, last.from.point},
                        {first.to.point, last.to.point},
                        link.cost,
                        link.enter_cost};
        lanes.push_back(lane);
        if (link.two_way)
            lanes.push_back({number, lane.to, lane.from, lane.landing, lane.take_off, link.cost, link.enter_cost});
    };

    // Steps along the width, and halves each step that leaves a lane to find the lane's end to a millimetre. No hole
    // fits between two steps.
    const int steps = 2 * static_cast<int>(std::min(std::ceil(link.width / (2 * stride)), 2048.0));
    Crossing first = cross_at(-link.width / 2);
    Crossing last = first;
    for (int step = 1; step <= steps; ++step) {
        const Crossing next = cross_at(link.width * (static_cast<double>(step) / steps - 0.5));
        while (!first.shares_lane(next)) {
            Crossing beyond = next;
            while (beyond.offset - last.offset > std::max(0.001, link.width * 1e-7)) {
                const Crossing middle = cross_at((last.offset + beyond.offset) / 2);
                (first.shares_lane(middle) ? last : beyond) = middle;
            }
            add(first, last);
            first = last = beyond;
        }
        last = next;
    }
    add(first, last);
}

PlacedLink place(const NavMesh& mesh, const Link& link, std::uint32_t number, std::vector<Lane>& lanes) {
    PlacedLink placed{link, attach(mesh, link.from), attach(mesh, link.to)};
    if (link.rejection) {
        (link.rejection.at_start ? placed.from : placed.to).attached = false;
        return placed;
    }
    const std::size_t first = lanes.size();
    if (placed.usable() || link.width > 0) add_lanes(mesh, link, number, lanes);
    if (lanes.size() == first) {
        placed.is_blocked = placed.usable();
    } else if (!placed.usable()) {
        // Only its middle has no mesh.
        const auto end_at = [](const Vec3& point, const Vec3& end) {
            return LinkEnd{true, point, glm::distance(point, end)};
        };
        placed.from = end_at(lanes[first].take_off_at(0.5), link.from);
        placed.to = end_at(lanes[first].landing_at(0.5), link.to);
    }
    return placed;
}

/// By link.
std::vector<std::vector<Lane>> lanes_of_links(const LinkTable& table) {
    std::vector<std::vector<Lane>> lanes(table.links.size());
    for (const Lane& lane : table.lanes) lanes[lane.link].push_back(lane);
    return lanes;
}

/// Keeps the order of each link's own lanes. Those after the first `unsorted` are in order already.
void put_in_order(LinkTable& table, std::ptrdiff_t unsorted) {
    const auto place_of = [](const Lane& lane) { return std::pair(lane.from, lane.link); };
    std::ranges::stable_sort(table.lanes.begin(), table.lanes.begin() + unsorted, {}, place_of);
    std::ranges::inplace_merge(table.lanes, table.lanes.begin() + unsorted, {}, place_of);
    for (const Lane& lane : table.lanes) {
        const double span = glm::distance(plan(lane.take_off_at(0.5)), plan(lane.landing_at(0.5)));
        if (span > 0) table.cheapest_metre = std::min(table.cheapest_metre, lane.cost_at(0.5) / span);
    }
}

}  // namespace

LinkTable place_links(const NavMesh& mesh, std::span<const Link> links) {
    LinkTable table;
    for (const Link& link : links) table.links.push_back(place(mesh, link, count_of(table.links), table.lanes));
    put_in_order(table, std::ssize(table.lanes));
    return table;
}

LinkTable place_links_again(const NavMesh& mesh, const LinkTable& earlier, std::span<const Box> touched,
                            std::span<const Box> moved_holes) {
    LinkTable table{.links = earlier.links};
    std::vector<bool> is_kept(table.links.size(), true);
    for (std::uint32_t number = 0; number < table.links.size(); ++number) {
        PlacedLink& placed = table.links[number];
        const double reach =
            placed.link.width / 2 + std::max({Link::reach, placed.from.gap, placed.to.gap}) + grid_unit;
        is_kept[number] = std::ranges::none_of(touched, [&](const Box& box) {
            return std::min(box.distance_squared(placed.link.from), box.distance_squared(placed.link.to)) <=
                   reach * reach;
        });
        const Box bounds = bounds_of_lanes(placed.link);
        if (std::ranges::any_of(moved_holes, [&](const Box& box) { return box.overlaps(bounds); }))
            is_kept[number] = false;
        if (!is_kept[number]) placed = place(mesh, earlier.links[number].link, number, table.lanes);
    }
    const std::ptrdiff_t placed_again = std::ssize(table.lanes);
    table.lanes.reserve(table.lanes.size() + earlier.lanes.size());
    std::ranges::copy_if(earlier.lanes, std::back_inserter(table.lanes),
                         [&](const Lane& lane) { return is_kept[lane.link]; });
    put_in_order(table, placed_again);
    return table;
}

std::vector<Link> links_without_barriers(const NavMesh& mesh) {
    std::vector<Link> links;
    for (const PlacedLink& placed : mesh.links()) links.push_back(placed.link);
    if (links.empty() || mesh.barriers().empty()) {
        std::erase_if(links, [](const Link& link) { return static_cast<bool>(link.rejection); });
        return links;
    }
    const std::vector<std::vector<Lane>> lanes = lanes_of_links(mesh.link_table());
    const std::vector<std::vector<Lane>> free_lanes = lanes_of_links(mesh.with_links(links, {}).link_table());
    std::vector<Link> kept;
    for (std::size_t number = 0; number < links.size(); ++number) {
        const Link& link = links[number];
        if (!link.rejection && lanes[number] == free_lanes[number]) {
            kept.push_back(link);
            continue;
        }
        for (const Lane& lane : lanes[number]) {
            const double width = std::min(glm::distance(plan(lane.take_off[0]), plan(lane.take_off[1])),
                                          glm::distance(plan(lane.landing[0]), plan(lane.landing[1])));
            const Link part{lane.take_off_at(0.5), lane.landing_at(0.5), link.two_way, width, link.cost,
                            link.origin,           link.enter_cost};
            if (!link.two_way || glm::dot(part.to - part.from, link.to - link.from) > 0) kept.push_back(part);
        }
    }
    return kept;
}

}  // namespace navscope
