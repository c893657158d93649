#include "core/bake/ground/tile_faces.h"

#include <cmath>

namespace navscope {
namespace {

constexpr std::uint32_t many_mates = no_index - 1;
/// A face that is no wider than this seen from above is vertical, give or take the rounding of its corners.
constexpr double widest_vertical_face = 2;

}  // namespace

void TileFaces::begin(const BakeGrid& grid, CellWindow cells) {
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

void TileFaces::add(const GridTriangle& triangle, Surface surface, std::uint32_t source) {
    if (surface.role == Role::ignore) return;
    const auto& [a, b, c] = triangle.vertices;
    const bool is_far = a.z > near_.high.z || c.z < near_.low.z || std::min({a.x, b.x, c.x}) > near_.high.x ||
                        std::max({a.x, b.x, c.x}) < near_.low.x;
    if (is_far && (triangle.faces_down || orientation(a.point(), b.point(), c.point()) == 0)) return;
    TileFace face{.facing = triangle.faces_down ? Facing::down : Facing::steep,
                  .is_marked = surface.role == Role::not_walkable,
                  .area = surface.area,
                  .source = source,
                  .corners = triangle.vertices};
    if (triangle.walkable) face.facing = Facing::walkable;
    for (GridVertex& corner : face.corners) {
        corner.x -= origin_.x;
        corner.z -= origin_.z;
    }
    has_areas_ |= surface.area != 0;
    has_marks_ |= face.is_marked;
    add_face(face);
}

void TileFaces::add_ground(const std::array<GridVertex, 4>& corners, std::uint32_t model) {
    const std::uint32_t first = size();
    for (const std::size_t second : {1U, 2U}) {
        add_face({.area = faces_[model].area,
                  .source = faces_[model].source,
                  .corners = {corners[0], corners[second], corners[second + 1]}});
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

inline void TileFaces::add_face(TileFace face) {
    auto& [a, b, c] = face.corners;
    face.box = {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
                {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})}};
    const Vec2 to_b = b.point().units() - a.point().units();
    const Vec2 to_c = c.point().units() - a.point().units();
    const double doubled_area = turn(to_b, to_c);
    const std::array lengths{glm::dot(to_b, to_b), glm::dot(to_c, to_c), distance_squared(to_b, to_c)};
    const double longest = std::max({lengths[0], lengths[1], lengths[2]});
    if (doubled_area * doubled_area <= widest_vertical_face * widest_vertical_face * longest) {
        face.facing = Facing::vertical;
        if (lengths[0] != longest) std::swap(lengths[1] == longest ? b : a, c);
    } else {
        const double rise_b = b.y - a.y;
        const double rise_c = c.y - a.y;
        face.gradient = Vec2{rise_c * to_b.y - rise_b * to_c.y, rise_b * to_c.x - rise_c * to_b.x} * (1 / doubled_area);
        if (doubled_area < 0) std::swap(b, c);
    }
    faces_.push_back(face);
}

void TileFaces::index() {
    constexpr std::uint32_t few = 24;
    if (indexed_ == 0) find_mates();
    if (indexed_ > 0 && size() - indexed_ <= few && size() <= 64 * (set_words_ - groups_)) {
        index_new();
    } else {
        index_all();
    }
    indexed_ = size();
}

void TileFaces::index_new() {
    for (std::uint32_t index = indexed_; index < size(); ++index) {
        const TileFace& face = faces_[index];
        const std::array<std::uint32_t, 6> numbers = set_numbers(face.box.low, face.box.high);
        for (std::uint32_t i = 0; i < 3; ++i) {
            for (std::uint32_t set = numbers[i]; set < (i + 1) * slabs; ++set) put_in(set, index);
            for (std::uint32_t set = (i + 3) * slabs; set <= numbers[i + 3]; ++set) put_in(set, index);
        }
        put_in_kinds(index);
    }
}

inline void TileFaces::put_in(std::size_t set, std::uint32_t face) {
    std::uint64_t* const words = sets_.data() + set * set_words_;
    words[groups_ + face / 64] |= std::uint64_t{1} << (face % 64);
    words[face / 4096] |= std::uint64_t{1} << (face / 64 % 64);
}

inline void TileFaces::put_in_kinds(std::uint32_t face) {
    const auto put_among = [&](Among among) { put_in(6 * slabs + static_cast<std::uint32_t>(among), face); };
    put_among(Among::all);
    if (faces_[face].facing != Facing::vertical) put_among(Among::not_vertical);
    if (faces_[face].faces_up()) put_among(Among::facing_up);
    if (faces_[face].is_plain_ground()) put_among(Among::plain_ground);
}

void TileFaces::index_all() {
    std::int32_t lowest = faces_.empty() ? 0 : faces_.front().box.low.y;
    std::int32_t highest = lowest;
    for (const TileFace& face : faces_) {
        lowest = std::min(lowest, face.box.low.y);
        highest = std::max(highest, face.box.high.y);
    }
    const auto axis_over = [](std::int32_t low, std::int32_t high) {
        return Axis{low, high - low, (std::int64_t{slabs} << 32) / (high - low + 1)};
    };
    axes_ = {axis_over(reach_.low.x, reach_.high.x), axis_over(lowest, highest),
             axis_over(reach_.low.z, reach_.high.z)};

    const std::uint32_t words = (size() + 80) / 64;
    groups_ = (words + 63) / 64;
    set_words_ = groups_ + words;
    const std::size_t stride = set_words_;
    sets_.assign((6 * slabs + 4) * stride, 0);
    for (std::uint32_t index = 0; index < size(); ++index) {
        const TileFace& face = faces_[index];
        for (const std::uint32_t set : set_numbers(face.box.low, face.box.high)) put_in(set, index);
        put_in_kinds(index);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::uint64_t* const begins = sets_.data() + axis * slabs * stride;
        std::uint64_t* const ends = begins + 3 * slabs * stride;
        for (std::size_t word = stride; word < slabs * stride; ++word) begins[word] |= begins[word - stride];
        for (std::size_t word = (slabs - 1) * stride; word-- > 0;) ends[word] |= ends[word + stride];
    }
}

void TileFaces::find_mates() {
    mates_.assign(size(), {no_index, no_index, no_index});
    sides_.assign(std::bit_ceil(std::size_t{6} * size() + 1), no_index);
    const std::size_t mask = sides_.size() - 1;
    bool has_many = false;
    const auto note = [&](std::uint32_t& mate, std::uint32_t face) {
        has_many |= mate != no_index;
        mate = mate == no_index ? face : many_mates;
    };
    for (std::uint32_t index = 0; index < size(); ++index) {
        const TileFace& face = faces_[index];
        if (face.facing == Facing::vertical) continue;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const GridVertex& from = face.corners[i];
            const GridVertex& to = face.corners[next_in_ring(i, 3)];
            const std::uint64_t hash = static_cast<std::uint64_t>(from.x + to.x) * 0x9e3779b97f4a7c15U +
                                       static_cast<std::uint64_t>(from.y + to.y) * 0xc2b2ae3d27d4eb4fU +
                                       static_cast<std::uint64_t>(from.z + to.z) * 0x165667b19e3779f9U;
            std::size_t slot = (hash >> 36U) & mask;
            for (; sides_[slot] != no_index; slot = (slot + 1) & mask) {
                const TileFace& other = faces_[sides_[slot] / 4];
                const std::uint32_t j = sides_[slot] % 4;
                const GridVertex& other_to = other.corners[next_in_ring(j, 3)];
                if (other.corners[j] != to || other_to != from || other.faces_up() != face.faces_up() ||
                    other.is_marked != face.is_marked)
                    continue;
                note(mates_[index][i], sides_[slot] / 4);
                note(mates_[sides_[slot] / 4][j], index);
            }
            sides_[slot] = 4 * index + i;
        }
    }
    for (std::size_t face = 0; face < size() && has_many; ++face)
        std::ranges::replace(mates_[face], many_mates, no_index);
}

}  // namespace navscope
