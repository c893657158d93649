#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/simd/box_index.h"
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

/// What the vector loops need of a face, as three rows that each load as one vector.
struct alignas(16) PackedFace {
    GridVertex a;
    std::int32_t covers_from = 0;
    GridVertex b;
    /// 1 or 0.
    std::int32_t is_vertical = 0;
    GridVertex c;
    std::int32_t unused = 0;
};

/// The faces around one tile, found by place.
class TileFaces {
public:
    /// Each takes in those before it.
    enum class Among : std::uint8_t { plain_ground, facing_up, not_vertical, all };

    /// Every face counts as this many grid units larger, which closes the hairline gaps that rounding leaves.
    static constexpr double fringe = 1.5;

    /// Places are from the centre of the first of `cells`. `grid` must outlast the faces' use.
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

    /// By face.
    [[nodiscard]] const PackedFace* packed() const { return packed_.data(); }

    /// The faces whose boxes overlap `box`. See `BoxIndex::find`.
    [[nodiscard]] std::span<std::uint32_t> find(const GridBox& box, Among among,
                                                std::vector<std::uint32_t>& memory) const {
        return index_.find(box, static_cast<std::int32_t>(among), memory);
    }
    [[nodiscard]] bool has_any(const GridBox& box, Among among) const {
        return index_.has_any(box, static_cast<std::int32_t>(among));
    }

    /// The face on the far side of the edge from a corner to the next, if there is just one that covers ground as this
    /// one does; else `no_index`.
    [[nodiscard]] const std::array<std::uint32_t, 3>& mates(std::uint32_t face) const { return mates_[face]; }

private:
    /// `facing` does not count if the face is vertical.
    TileFace& add_face(const std::array<GridVertex, 3>& corners, Facing facing);
    void find_mates();

    const BakeGrid* grid_ = nullptr;
    GridPoint origin_;
    GridBox reach_;
    /// Beyond this, only faces that point up have a bearing on the tile.
    GridBox near_;
    bool has_areas_ = false;
    bool has_marks_ = false;
    std::vector<TileFace> faces_;
    std::vector<PackedFace> packed_;
    BoxIndex index_;
    std::uint32_t indexed_ = 0;
    /// By face.
    std::vector<std::array<std::uint32_t, 3>> mates_;
    /// The faces that are not vertical.
    std::vector<std::uint32_t> sloping_;
    /// A side is four times its face, and its first corner. By hash: the last side with it. By side: the one before.
    std::vector<std::uint32_t> last_sides_;
    std::vector<std::uint32_t> earlier_sides_;
    /// The sides that have one before them.
    std::vector<std::uint32_t> later_sides_;
};

}  // namespace navscope
