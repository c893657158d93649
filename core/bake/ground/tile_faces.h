#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/voxels/bin_triangles.h"

namespace navscope {

enum class Facing : std::uint8_t { walkable, steep, down, vertical };

/// A triangle of the level, in grid units from the corner of a tile.
struct TileFace {
    GridBox box;
    Facing facing = Facing::walkable;
    /// As not walkable.
    bool is_marked = false;
    /// See `mark_low_clutter`.
    bool is_clutter = false;
    AreaId area = 0;
    /// The number that it was added with.
    std::uint32_t source = 0;
    /// Counter-clockwise seen from above. Those of a vertical face start with the two that are furthest apart.
    std::array<GridVertex, 3> corners;
    /// Zero for a vertical face.
    Vec2 gradient{0};

    [[nodiscard]] bool faces_up() const { return facing <= Facing::steep; }
    [[nodiscard]] bool is_plain_ground() const { return facing == Facing::walkable && !is_marked; }
    [[nodiscard]] double plane_at(Vec2 point) const {
        return corners[0].y + glm::dot(gradient, point - corners[0].point().units());
    }
    /// Ground that it is more than this above, and less than the agent's height, cannot be stood on. What faces up
    /// takes the ground's place, and the rest is stepped over if it is low enough.
    [[nodiscard]] std::int32_t covers_from(const BakeGrid& grid) const {
        if (is_marked) return faces_up() ? -BakeGrid::height_allowance : BakeGrid::height_allowance;
        return faces_up() ? BakeGrid::height_allowance : grid.step_height;
    }
};

/// The faces around one tile, found by place.
///
/// Each axis is cut into slabs, and each slab has two bit sets: the faces that begin in or before it, and those that
/// end in or after it. A box's faces are what six of those sets have in common.
class TileFaces {
public:
    enum class Among : std::uint8_t { all, not_vertical, facing_up, plain_ground };

    /// Every face counts as this many grid units larger, which closes the hairline gaps that rounding leaves.
    static constexpr double fringe = 1.5;

    /// Places are from the centre of the first of `cells`.
    void begin(const BakeGrid& grid, CellWindow cells);
    void add(const GridTriangle& triangle, Surface surface, std::uint32_t source);
    /// Two faces of plain ground, with the area and the source of another face. The corners are from the tile's. Call
    /// it once the level's own faces have been indexed.
    void add_ground(const std::array<GridVertex, 4>& corners, std::uint32_t model);
    void set_clutter(std::uint32_t face) { faces_[face].is_clutter = true; }
    /// Makes the faces that have been added findable.
    void index();

    [[nodiscard]] std::uint32_t size() const { return count_of(faces_); }
    [[nodiscard]] const TileFace& operator[](std::uint32_t face) const { return faces_[face]; }
    [[nodiscard]] GridPoint origin() const { return origin_; }
    /// Seen from above, what is outside this cannot move the tile's outlines.
    [[nodiscard]] const GridBox& reach() const { return reach_; }
    [[nodiscard]] bool has_areas() const { return has_areas_; }
    [[nodiscard]] bool has_marks() const { return has_marks_; }

    /// Calls `visit(face)` for each face whose box overlaps `box`.
    template <class Visit>
    void for_each_in(const GridBox& box, Among among, Visit visit) const {
        static_cast<void>(any_in(box, among, [&](std::uint32_t face) {
            visit(face);
            return false;
        }));
    }

    /// The same, until `test(face)` is true.
    template <class Test>
    [[nodiscard]] bool any_in(const GridBox& box, Among among, Test test) const {
        const std::array<const std::uint64_t*, 7> sets = sets_for(box, among);
        const auto common = [&](std::uint32_t word) {
            return sets[0][word] & sets[1][word] & sets[2][word] & sets[3][word] & sets[4][word] & sets[5][word] &
                   sets[6][word];
        };
        for (std::uint32_t group = 0; group < groups_; ++group) {
            for (std::uint64_t words = common(group); words != 0; words &= words - 1) {
                const std::uint32_t word = 64 * group + std::countr_zero(words);
                for (std::uint64_t bits = common(groups_ + word); bits != 0; bits &= bits - 1) {
                    const std::uint32_t face = 64 * word + std::countr_zero(bits);
                    if (faces_[face].box.overlaps(box) && test(face)) return true;
                }
            }
        }
        return false;
    }

    /// The face on the far side of the edge from a corner to the next, if there is just one that covers ground as this
    /// one does; else `no_index`.
    [[nodiscard]] const std::array<std::uint32_t, 3>& mates(std::uint32_t face) const { return mates_[face]; }

private:
    static constexpr std::uint32_t slabs = 128;

    struct Axis {
        std::int32_t start = 0;
        std::int32_t length = 0;
        /// Slabs for each unit, times 2 to the 32.
        std::int64_t scale = 0;

        [[nodiscard]] std::uint32_t slab(std::int32_t place) const {
            return static_cast<std::uint32_t>((std::min(std::max(place - start, 0), length) * scale) >> 32);
        }
    };

    void add_face(TileFace face);
    void find_mates();
    void index_all();
    void index_new();
    void put_in(std::size_t set, std::uint32_t face);
    void put_in_kinds(std::uint32_t face);

    /// The sets by slab come first: those of where faces begin along x, y and z, then those of where they end.
    [[nodiscard]] std::array<std::uint32_t, 6> set_numbers(const GridVertex& begins, const GridVertex& ends) const {
        return {
            axes_[0].slab(begins.x),           slabs + axes_[1].slab(begins.y),   2 * slabs + axes_[2].slab(begins.z),
            3 * slabs + axes_[0].slab(ends.x), 4 * slabs + axes_[1].slab(ends.y), 5 * slabs + axes_[2].slab(ends.z)};
    }
    [[nodiscard]] std::array<const std::uint64_t*, 7> sets_for(const GridBox& box, Among among) const {
        const std::array<std::uint32_t, 6> numbers = set_numbers(box.high, box.low);
        const auto set = [&](std::size_t number) { return sets_.data() + number * set_words_; };
        return {set(numbers[0]),
                set(numbers[1]),
                set(numbers[2]),
                set(numbers[3]),
                set(numbers[4]),
                set(numbers[5]),
                set(6 * slabs + static_cast<std::uint32_t>(among))};
    }

    GridPoint origin_;
    GridBox reach_;
    /// Beyond this, only faces that point up have a bearing on the tile.
    GridBox near_;
    bool has_areas_ = false;
    bool has_marks_ = false;
    std::vector<TileFace> faces_;
    std::array<Axis, 3> axes_{};
    /// A set is `groups_` words with a bit for each later word that is not 0, and then a bit for each face.
    std::vector<std::uint64_t> sets_;
    std::uint32_t indexed_ = 0;
    std::uint32_t groups_ = 0;
    std::uint32_t set_words_ = 0;
    /// By face.
    std::vector<std::array<std::uint32_t, 3>> mates_;
    /// A hash table of sides, each as four times its face and its first corner.
    std::vector<std::uint32_t> sides_;
};

}  // namespace navscope
