#include "core/bake/ground/tile_faces.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace navscope {
namespace {

constexpr std::uint32_t many_mates = no_index - 1;
/// A face that is no wider than this seen from above is vertical, give or take the rounding of its corners.
constexpr double widest_vertical_face = 2;

/// Each side runs from a corner to the next.
bool are_mates(const TileFace& face, std::size_t corner, const TileFace& other, std::size_t other_corner) {
    static constexpr std::array<std::uint8_t, 3> next{1, 2, 0};
    const auto difference = [](const GridVertex& a, const GridVertex& b) {
        return (a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z);
    };
    return (difference(face.corners[corner], other.corners[next[other_corner]]) |
            difference(face.corners[next[corner]], other.corners[other_corner]) |
            static_cast<int>(face.faces_up() != other.faces_up()) |
            static_cast<int>(face.is_marked != other.is_marked)) == 0;
}

}  // namespace

void TileFaces::begin(const BakeGrid& grid, CellWindow cells) {
    grid_ = &grid;
    origin_ = {cells.x * grid.cell, cells.z * grid.cell};
    reach_ = grid.box_of({0, 0, cells.width, cells.depth});
    const auto beyond = static_cast<std::int32_t>(grid.margin + 0.75 * grid.cell);
    reach_.low = {-beyond, reach_.low.y, -beyond};
    reach_.high = {reach_.high.x + beyond, reach_.high.y, reach_.high.z + beyond};
    const GridBox floors = grid.box_of(cells.widened(grid.floor_border));
    const auto more = static_cast<std::int32_t>(grid.least_tread + 8 * fringe);
    const std::int32_t further = std::max(beyond + more - grid.floor_border * grid.cell, 2);
    near_ = {{floors.low.x - further, 0, floors.low.z - further},
             {floors.high.x + further, 0, floors.high.z + further}};
    has_areas_ = has_marks_ = false;
    faces_.clear();
    indexed_ = 0;
}

/// Kinds of face come in a random order, so it works out every case and chooses without a branch.
inline TileFace& TileFaces::add_face(const std::array<GridVertex, 3>& corners, Facing facing) {
    const auto& [a, b, c] = corners;
    const Vec2 to_b{b.x - a.x, b.z - a.z};
    const Vec2 to_c{c.x - a.x, c.z - a.z};
    const double doubled_area = turn(to_b, to_c);
    const std::array lengths{glm::dot(to_b, to_b), glm::dot(to_c, to_c), distance_squared(to_b, to_c)};
    const double longest = std::max(std::max(lengths[0], lengths[1]), lengths[2]);
    const auto is_vertical = static_cast<std::uint32_t>(doubled_area * doubled_area <=
                                                        widest_vertical_face * widest_vertical_face * longest);
    const auto longest_side = static_cast<std::uint32_t>(lengths[0] < longest)
                              << static_cast<std::uint32_t>(lengths[1] < longest);
    const std::uint32_t order =
        is_vertical * longest_side + (1 - is_vertical) * static_cast<std::uint32_t>(doubled_area < 0);
    static constexpr std::array<std::array<std::uint8_t, 3>, 3> orders{{{0, 1, 2}, {0, 2, 1}, {2, 1, 0}}};

    TileFace& face = faces_.emplace_back();
    face.box = {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
                {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})}};
    face.facing = std::max(facing, static_cast<Facing>(is_vertical * static_cast<std::uint32_t>(Facing::vertical)));
    for (std::size_t i = 0; i < 3; ++i) face.corners[orders[order][i]] = corners[i];
    const double rise_b = b.y - a.y;
    const double rise_c = c.y - a.y;
    const std::array per_area{1 / (doubled_area + 0.5 * is_vertical), 0.0};
    face.gradient = Vec2{rise_c * to_b.y - rise_b * to_c.y, rise_b * to_c.x - rise_c * to_b.x} * per_area[is_vertical];
    return face;
}

void TileFaces::add(const GridTriangle& triangle, Surface surface, std::uint32_t source) {
    if (surface.role == Role::ignore) return;
    const auto& [a, b, c] = triangle.vertices;
    // A difference that is negative sets the sign of them all.
    const bool is_far =
        ((near_.high.z - a.z) | (c.z - near_.low.z) | (near_.high.x - std::min(std::min(a.x, b.x), c.x)) |
         (std::max(std::max(a.x, b.x), c.x) - near_.low.x)) < 0;
    if (is_far && (triangle.faces_down || orientation(a.point(), b.point(), c.point()) == 0)) return;
    constexpr std::array facings{Facing::steep, Facing::walkable, Facing::down};
    const auto from_origin = [&](const GridVertex& vertex) {
        return GridVertex{vertex.x - origin_.x, vertex.y, vertex.z - origin_.z};
    };
    TileFace& face = add_face({from_origin(a), from_origin(b), from_origin(c)},
                              facings[static_cast<int>(triangle.walkable) + 2 * static_cast<int>(triangle.faces_down)]);
    face.is_marked = surface.role == Role::not_walkable;
    face.area = surface.area;
    face.source = source;
    has_areas_ |= surface.area != 0;
    has_marks_ |= face.is_marked;
}

void TileFaces::add_ground(const std::array<GridVertex, 4>& corners, std::uint32_t model) {
    const std::uint32_t first = size();
    for (const std::size_t second : {1U, 2U}) {
        TileFace& face = add_face({corners[0], corners[second], corners[second + 1]}, Facing::walkable);
        face.area = faces_[model].area;
        face.source = faces_[model].source;
        mates_.push_back({no_index, no_index, no_index});
    }
    if (faces_[first].facing == Facing::vertical || faces_[first + 1].facing == Facing::vertical) return;
    for (const std::uint32_t face : {first, first + 1}) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto ends = std::minmax(faces_[face].corners[i], faces_[face].corners[next_in_ring(i, 3)]);
            if (ends == std::minmax(corners[0], corners[2])) mates_[face][i] = 2 * first + 1 - face;
        }
    }
}

void TileFaces::index() {
    const std::uint32_t first = std::exchange(indexed_, size());
    // A vector loop fills its spare lanes with face 0, so there has to be one.
    packed_.resize(std::max<std::size_t>(packed_.size(), size() + 1));
    if (first == 0) {
        GridBox space{{reach_.low.x, 0, reach_.low.z}, {reach_.high.x, 0, reach_.high.z}};
        if (!faces_.empty()) space.low.y = space.high.y = faces_.back().box.low.y;
        for (const TileFace& face : faces_) {
            space.low.y = std::min(space.low.y, face.box.low.y);
            space.high.y = std::max(space.high.y, face.box.high.y);
        }
        index_.reset(space);
        find_mates();
    }
    for (std::uint32_t index = first; index < size(); ++index) {
        const TileFace& face = faces_[index];
        const auto is_vertical = static_cast<std::int32_t>(face.facing == Facing::vertical);
        packed_[index] = {face.corners[0], face.covers_from(*grid_), face.corners[1], is_vertical, face.corners[2]};
        index_.add(face.box, static_cast<std::int32_t>(!face.is_plain_ground()) +
                                 static_cast<std::int32_t>(!face.faces_up()) + is_vertical);
    }
    index_.update();
}

void TileFaces::find_mates() {
    mates_.assign(size(), {no_index, no_index, no_index});
    // Sides with one hash are chained. Those with a side before them are listed, which takes no branch.
    sloping_.resize(size() + 1);
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < size(); ++index) {
        sloping_[count] = index;
        count += static_cast<std::size_t>(faces_[index].facing != Facing::vertical);
    }
    const int bits = static_cast<int>(std::bit_width(6 * count + 1));
    last_sides_.assign(std::size_t{1} << bits, no_index);
    earlier_sides_.resize(std::max(earlier_sides_.size(), std::size_t{4} * size()));
    later_sides_.resize(std::max(later_sides_.size(), 3 * count + 1));
    std::size_t later_count = 0;
    for (const std::uint32_t index : std::span(sloping_).first(count)) {
        std::array<std::uint64_t, 3> hashes{};
        for (std::size_t i = 0; i < 3; ++i) {
            const GridVertex& corner = faces_[index].corners[i];
            hashes[i] = static_cast<std::uint64_t>(corner.x) * 0x9e3779b97f4a7c15U +
                        static_cast<std::uint64_t>(corner.y) * 0xc2b2ae3d27d4eb4fU +
                        static_cast<std::uint64_t>(corner.z) * 0x165667b19e3779f9U;
            hashes[i] ^= hashes[i] << 21U;
        }
        for (std::uint32_t i = 0; i < 3; ++i) {
            const std::uint32_t side = 4 * index + i;
            const std::uint32_t earlier =
                std::exchange(last_sides_[(hashes[i] + hashes[next_in_ring(i, 3)]) >> (64 - bits)], side);
            earlier_sides_[side] = earlier;
            later_sides_[later_count] = side;
            later_count += static_cast<std::size_t>(earlier != no_index);
        }
    }

    bool has_many = false;
    const auto note = [&](std::uint32_t side, std::uint32_t other) {
        std::uint32_t& mate = mates_[side / 4][side % 4];
        has_many |= mate != no_index;
        mate = mate == no_index ? other / 4 : many_mates;
    };
    for (const std::uint32_t side : std::span(later_sides_).first(later_count)) {
        for (std::uint32_t other = earlier_sides_[side]; other != no_index; other = earlier_sides_[other]) {
            if (!are_mates(faces_[side / 4], side % 4, faces_[other / 4], other % 4)) continue;
            note(side, other);
            note(other, side);
        }
    }
    for (std::size_t face = 0; face < size() && has_many; ++face)
        std::ranges::replace(mates_[face], many_mates, no_index);
}

}  // namespace navscope
