#include "core/mesh/link_table.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

LinkEnd attach(const NavMesh& mesh, const Vec3& end) {
    const std::optional<MeshPoint> nearest = nearest_point(mesh, end, infinity);
    if (!nearest) return {.point = end};
    const double gap = glm::distance(nearest->point, end);
    return {gap <= Link::reach, nearest->point, gap};
}

/// Where a link meets the mesh at some distance from its middle line. An end that does not has no polygon.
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
    const auto cross_at = [&](double offset) {
        const auto end = [&](const Vec3& middle) {
            return nearest_point(mesh, middle + across * offset, Link::reach).value_or(MeshPoint{});
        };
        return Crossing{offset, end(link.from), end(link.to)};
    };
    const auto add = [&](const Crossing& first, const Crossing& last) {
        if (!first.from.polygon.valid() || !first.to.polygon.valid()) return;
        const Lane lane{number,
                        first.from.polygon,
                        first.to.polygon,
                        {first.from.point, last.from.point},
                        {first.to.point, last.to.point},
                        link.cost};
        lanes.push_back(lane);
        if (link.two_way) lanes.push_back({number, lane.to, lane.from, lane.landing, lane.take_off, link.cost});
    };

    // Steps along the width, and halves each step that leaves a lane to find the lane's end to a millimetre.
    const int steps = 2 * static_cast<int>(std::min(std::ceil(link.width), 2048.0));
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
    const PlacedLink placed{link, attach(mesh, link.from), attach(mesh, link.to)};
    if (placed.usable()) add_lanes(mesh, link, number, lanes);
    return placed;
}

/// Keeps the order of each link's own lanes.
void put_in_order(LinkTable& table) {
    std::ranges::stable_sort(table.lanes, {}, [](const Lane& lane) { return std::pair(lane.from, lane.link); });
    for (const Lane& lane : table.lanes) {
        const double span = glm::distance(plan(lane.take_off_at(0.5)), plan(lane.landing_at(0.5)));
        if (span > 0) table.cheapest_metre = std::min(table.cheapest_metre, lane.cost_at(0.5) / span);
    }
}

}  // namespace

LinkTable place_links(const NavMesh& mesh, std::span<const Link> links) {
    LinkTable table;
    for (const Link& link : links) table.links.push_back(place(mesh, link, count_of(table.links), table.lanes));
    put_in_order(table);
    return table;
}

LinkTable place_links_again(const NavMesh& mesh, const LinkTable& earlier, std::span<const Box> touched) {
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
        if (!is_kept[number]) placed = place(mesh, earlier.links[number].link, number, table.lanes);
    }
    std::ranges::copy_if(earlier.lanes, std::back_inserter(table.lanes),
                         [&](const Lane& lane) { return is_kept[lane.link]; });
    put_in_order(table);
    return table;
}

}  // namespace navscope
