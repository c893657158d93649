#include "core/bake/borders/simplify.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace navscope {
namespace {

constexpr std::uint32_t block_size = 8;

/// The ground that one change may cost in each round, in cells. The last keeps a long wall from leaning to save a
/// corner.
constexpr std::array allowances{0.03, 0.12, 0.5, 2.0, 6.0, 16.0, 16.0};

/// Sliding a seam's end leaves a small jog in the wall, so it waits for the rounds in which little else is left to do.
constexpr double least_cells_for_a_slide = 5;

int sign_of(std::int64_t value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// Edges count as inside.
bool in_triangle(GridPoint a, GridPoint b, GridPoint c, GridPoint point) {
    return orientation(a, b, point) >= 0 && orientation(b, c, point) >= 0 && orientation(c, a, point) >= 0;
}

bool segments_touch(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
    const int side_c = sign_of(orientation(a, b, c));
    const int side_d = sign_of(orientation(a, b, d));
    if (side_c == 0 && side_d == 0)
        return std::max(std::min(a, b), std::min(c, d)) <= std::min(std::max(a, b), std::max(c, d));
    return side_c != side_d && sign_of(orientation(c, d, a)) != sign_of(orientation(c, d, b));
}

double gap_squared(GridPoint from, GridPoint to, GridPoint point) {
    return distance_squared(nearest_on_segment(from.units(), to.units(), point.units()), point.units());
}

}  // namespace

void OutlineSimplifier::Extent::include(GridPoint point) {
    low = {std::min(low.x, point.x), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.z, point.z)};
}

bool OutlineSimplifier::Extent::overlaps(const Extent& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z;
}

void OutlineSimplifier::simplify(const Outline& raw, std::int32_t cell, Outline& simple) {
    raw_ = &raw;
    tolerance_squared_ = tolerance * cell * tolerance * cell;
    cell_ = cell;
    link_nodes(raw);
    for (const double cells : allowances) {
        const double allowance = 2 * cells * cell * cell;
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            if (nodes_[index].cheapest <= allowance) try_changes(index, allowance);
        }
    }

    simple.corners.clear();
    simple.first_corner.assign(1, 0);
    for (std::uint32_t ring = 0; ring < raw.ring_count(); ++ring) {
        for (std::uint32_t index = raw.first_corner[ring]; index < raw.first_corner[ring + 1]; ++index) {
            if (nodes_[index].alive) simple.corners.push_back({nodes_[index].point, raw.corners[index].across});
        }
        simple.first_corner.push_back(count_of(simple.corners));
    }
}

void OutlineSimplifier::link_nodes(const Outline& raw) {
    nodes_.clear();
    blocks_.clear();
    ring_sizes_.clear();
    for (std::uint32_t ring = 0; ring < raw.ring_count(); ++ring) {
        const std::uint32_t first = raw.first_corner[ring];
        const std::uint32_t last = raw.first_corner[ring + 1] - 1;
        ring_sizes_.push_back(last - first + 1);
        for (std::uint32_t index = first; index <= last; ++index) {
            const std::uint32_t previous = index == first ? last : index - 1;
            const std::uint32_t next = index == last ? first : index + 1;
            const GridPoint point = raw.corners[index].point;
            const bool fixed =
                raw.corners[index].across != BaseTile::wall || raw.corners[previous].across != BaseTile::wall;
            nodes_.push_back({point, previous, next, ring, next - first, 1, true, fixed});
            if (index % block_size == 0) blocks_.push_back({point, point});
            blocks_.back().include(point);
            blocks_.back().include(raw.corners[next].point);
        }
    }
}

/// Costs are twice the area given up, in grid units.
void OutlineSimplifier::try_changes(std::uint32_t index, double allowance) {
    Node& node = nodes_[index];
    node.cheapest = infinity;
    if (!node.alive || raw_->corners[index].across != BaseTile::wall || ring_sizes_[node.ring] <= 3) return;
    const GridPoint next = nodes_[node.next].point;

    const double cut_cost =
        node.fixed ? infinity : static_cast<double>(orientation(nodes_[node.previous].point, node.point, next));
    if (cut_cost > allowance) {
        node.cheapest = cut_cost;
    } else if (cut_cost >= 0 && cut_corner(index)) {
        return;
    }

    const std::optional<GridPoint> meeting = meeting_point(index);
    if (!meeting) return;
    const double collapse_cost =
        std::max(static_cast<double>(orientation(node.point, next, *meeting)),
                 node.fixed || nodes_[node.next].fixed ? 2 * least_cells_for_a_slide * cell_ * cell_ : 0);
    if (collapse_cost > allowance) {
        node.cheapest = std::min(node.cheapest, collapse_cost);
    } else if (collapse_edge(index, *meeting)) {
        node.cheapest = 0;
    }
}

/// Where the edges before and after the node's own meet, when that is on the ground's side of it.
std::optional<GridPoint> OutlineSimplifier::meeting_point(std::uint32_t index) const {
    const Node& b = nodes_[index];
    const Node& c = nodes_[b.next];
    if (b.fixed && c.fixed) return std::nullopt;
    const Vec2 a = nodes_[b.previous].point.units();
    const Vec2 d = nodes_[c.next].point.units();
    const Vec2 from_a = b.point.units() - a;
    const Vec2 from_d = c.point.units() - d;
    const double crossing = turn(from_a, from_d);
    if (crossing == 0) return std::nullopt;
    const double share_a = turn(d - a, from_d) / crossing;
    const double share_d = turn(d - a, from_a) / crossing;
    const Vec2 meeting = a + from_a * share_a;
    const bool is_wild = glm::any(glm::greaterThan(glm::abs(meeting), Vec2{1 << 28}));
    if (share_a <= 0 || share_d <= 0 || is_wild) return std::nullopt;
    std::optional point = GridPoint{round_to_int(meeting.x), round_to_int(meeting.y)};
    if (b.fixed) point = slide_along_seam(b.previous, raw_->corners[index].point, *point);
    if (c.fixed) point = slide_along_seam(b.next, raw_->corners[b.next].point, *point);
    return point && orientation(b.point, c.point, *point) >= 0 ? point : std::nullopt;
}

/// Where the `end` of the raw edge from corner `first` may go to pass `wanted`, if that edge is a seam. The places are
/// few, so that the two tiles either agree or leave a jog that an engine can tell from a point.
std::optional<GridPoint> OutlineSimplifier::slide_along_seam(std::uint32_t first, GridPoint end,
                                                             GridPoint wanted) const {
    if (raw_->corners[first].across != BaseTile::seam) return std::nullopt;
    const GridPoint from = raw_->corners[first].point;
    const GridPoint other = end == from ? raw_->corners[nodes_[first].next].point : from;
    if (orientation(end, other, wanted) != 0) return std::nullopt;
    std::int32_t GridPoint::* const axis = end.x == other.x ? &GridPoint::z : &GridPoint::x;
    const double inwards = other.*axis > end.*axis ? 1 : -1;
    const double pace = std::max(cell_ / 8, 1);
    wanted.*axis = round_to_int(inwards * pace * std::ceil(inwards * wanted.*axis / pace));
    const double slide = inwards * (wanted.*axis - end.*axis);
    return slide >= 0 && 3 * slide < std::abs(other.*axis - end.*axis) ? std::optional(wanted) : std::nullopt;
}

/// Whether `count` raw corners, from `skip` past the first that `from` covers, are near the edge from `start` to `end`.
bool OutlineSimplifier::stays_close(const Node& from, std::uint32_t skip, std::uint32_t count, GridPoint start,
                                    GridPoint end) const {
    const std::span<const Outline::Corner> ring = raw_->ring(from.ring);
    std::size_t corner = (from.first_covered + skip) % ring.size();
    for (std::uint32_t i = 0; i < count; ++i, corner = next_in_ring(corner, ring.size())) {
        if (gap_squared(start, end, ring[corner].point) > tolerance_squared_) return false;
    }
    return true;
}

template <class Test>
bool OutlineSimplifier::any_node_near(const Extent& extent, Test test) const {
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
        if (!blocks_[block].overlaps(extent)) continue;
        const std::uint32_t end = std::min((block + 1) * block_size, count_of(nodes_));
        for (std::uint32_t index = block * block_size; index < end; ++index) {
            if (nodes_[index].alive && test(index)) return true;
        }
    }
    return false;
}

bool OutlineSimplifier::cut_corner(std::uint32_t index) {
    const Node& b = nodes_[index];
    Node& a = nodes_[b.previous];
    const Node& c = nodes_[b.next];
    if (!stays_close(a, 0, a.covered + b.covered, a.point, c.point)) return false;
    Extent extent{a.point, a.point};
    extent.include(b.point);
    extent.include(c.point);
    const bool blocked = any_node_near(extent, [&](std::uint32_t other) {
        const GridPoint point = nodes_[other].point;
        return extent.overlaps({point, point}) && other != index && other != b.previous && other != b.next &&
               in_triangle(a.point, b.point, c.point, point);
    });
    if (blocked) return false;
    a.covered += b.covered;
    remove(index);
    return true;
}

bool OutlineSimplifier::collapse_edge(std::uint32_t index, GridPoint meeting) {
    const Node& b = nodes_[index];
    Node& a = nodes_[b.previous];
    const Node& c = nodes_[b.next];
    const Node& d = nodes_[c.next];
    if (meeting == a.point || meeting == d.point) return false;

    // The raw edge nearest to the new corner divides the raw corners between the two new edges.
    const std::span<const Outline::Corner> ring = raw_->ring(a.ring);
    const std::uint32_t covered = a.covered + b.covered + c.covered;
    std::uint32_t before = 0;
    double nearest = infinity;
    std::size_t corner = (a.first_covered + ring.size() - 1) % ring.size();
    for (std::uint32_t i = 0; i <= covered; ++i) {
        const GridPoint from = ring[corner].point;
        corner = next_in_ring(corner, ring.size());
        const double gap = gap_squared(from, ring[corner].point, meeting);
        if (gap >= nearest) continue;
        nearest = gap;
        before = i;
    }
    if (nearest > tolerance_squared_ || !stays_close(a, 0, before, a.point, meeting) ||
        !stays_close(a, before, covered - before, meeting, d.point)) {
        return false;
    }

    if (ring_sizes_[b.ring] == 4) {
        const std::int64_t area = orientation(a.point, b.point, c.point) + orientation(a.point, c.point, d.point);
        if (sign_of(orientation(a.point, meeting, d.point)) != sign_of(area)) return false;
    }
    Extent extent{meeting, meeting};
    for (const GridPoint point : {a.point, b.point, c.point, d.point}) extent.include(point);
    Extent gained{meeting, meeting};
    for (const GridPoint point : {b.point, c.point}) gained.include(point);
    const bool blocked = any_node_near(extent, [&](std::uint32_t other) {
        if (other == b.previous || other == index || other == b.next) return false;
        const GridPoint from = nodes_[other].point;
        const GridPoint to = nodes_[nodes_[other].next].point;
        Extent edge{from, from};
        edge.include(to);
        if (!edge.overlaps(extent)) return false;
        return (gained.overlaps({from, from}) && in_triangle(b.point, c.point, meeting, from)) ||
               (nodes_[other].next != b.previous && segments_touch(a.point, meeting, from, to)) ||
               (other != c.next && segments_touch(meeting, d.point, from, to));
    });
    if (blocked) return false;

    // A seam's end stays the node that it was.
    const std::uint32_t kept = c.fixed ? b.next : index;
    Node& corner_node = nodes_[kept];
    corner_node.point = meeting;
    a.covered = before;
    corner_node.first_covered = (a.first_covered + before) % count_of(ring);
    corner_node.covered = covered - before;
    blocks_[b.previous / block_size].include(meeting);
    blocks_[kept / block_size].include(meeting);
    nodes_[a.previous].cheapest = nodes_[c.next].cheapest = 0;
    remove(c.fixed ? index : b.next);
    return true;
}

void OutlineSimplifier::remove(std::uint32_t index) {
    Node& node = nodes_[index];
    Node& before = nodes_[node.previous];
    Node& after = nodes_[node.next];
    node.alive = false;
    node.cheapest = infinity;
    before.next = node.next;
    after.previous = node.previous;
    --ring_sizes_[node.ring];
    blocks_[node.previous / block_size].include(after.point);
    nodes_[before.previous].cheapest = before.cheapest = after.cheapest = 0;
}

}  // namespace navscope
