#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/line_merger.h"
#include "core/bake/ground/step_faces.h"

namespace navscope {

/// Finds the edges of the ground: the lines on the level's triangles that no part of the agent's body may cross. They
/// run along drops, the feet of walls and of steep slopes, the rims of low ceilings and of what is not walkable.
///
/// It spreads from face to face as an agent would. On each it tries the face's own open sides and the outlines of what
/// lies over it, by a section just to the left and just to the right of each.
class GroundEdgeFinder {
public:
    /// All three must outlast its use.
    void begin(const BakeGrid& grid, const TileFaces& faces, StepFaces& steps);

    /// Has the search take in a face of ground.
    void reach(std::uint32_t face) {
        if (is_reached_[face] != 0) return;
        is_reached_[face] = 1;
        waiting_.push_back(face);
    }
    [[nodiscard]] bool has_reached(std::uint32_t face) const { return is_reached_[face] != 0; }

    /// Those of the faces that have been reached, and of all ground that can be walked to from them. They are the same
    /// for any order of the faces.
    void find(std::vector<GroundLine>& edges);

private:
    /// A line with the ground on its left, which is an edge wherever there is no step to other ground on its right.
    struct Crossing {
        GroundLine line;
        bool may_have_steps = true;
    };

    void visit(std::uint32_t index);
    /// Returns whether the ground ends all along it.
    bool look_beyond_side(const GroundLine& side);
    void add_ends_of_steps();
    void look_at_cover(std::uint32_t index);
    void add_vertical_cover(const TileFace& cover, const std::array<Vec3, 3>& corners);
    /// The heights of the two points are above the ground's plane. The cover is on the right.
    void add_outline(const Vec3& from, const Vec3& to, const TileFace& cover);
    /// The part of a line that is on the face being visited.
    [[nodiscard]] Stretch on_ground(const GroundLine& line) const;
    [[nodiscard]] GroundLine laid_on_ground(Vec2 from, Vec2 to) const;

    /// For a line that cannot be crossed, which counts wherever the ground beside it can be stood on.
    void try_blocked_line(const GroundLine& line);
    void try_crossing(const Crossing& crossing);
    /// Sets `remaining_` to where the face being visited can be stood on, that far to the left of the line.
    void find_uncovered(const GroundLine& line, double aside);
    void remove_steps_across(const GroundLine& line);
    /// By how much the ground that a line is on rises for each unit to its left, if it is no step.
    [[nodiscard]] double tilt_of(const GroundLine& line) const;
    void remove_covered_parts(const FaceCut& tread);
    void find_blocked_parts();
    void remove_steep_parts(const FaceCut& tread, const GroundLine& line);
    void find_falls(const GroundLine& line);
    void keep(const GroundLine& line, const Stretches& stretches);

    const BakeGrid* grid_ = nullptr;
    const TileFaces* faces_ = nullptr;
    StepFaces* steps_ = nullptr;
    std::vector<std::uint8_t> is_reached_;
    std::vector<std::uint32_t> waiting_;

    /// The face being visited, its sides, and its box within the tile's reach.
    std::uint32_t ground_index_ = 0;
    const TileFace* ground_ = nullptr;
    std::array<GroundLine, 3> sides_;
    /// By side: how far beyond it a cover counts.
    std::array<double, 3> overhangs_{};
    GridBox ground_box_;
    /// Whether any face that is not vertical may cover some of it.
    bool is_covered_ = false;
    std::vector<Crossing> crossings_;
    std::vector<GroundLine> blocked_lines_;

    Section section_;
    Section ledge_section_;
    /// Of `section_`.
    std::span<const FaceCut> cuts_;
    std::vector<std::uint32_t> near_;
    std::vector<Stretch> blocked_;
    Stretches remaining_;
    Stretches tread_;
    Stretches falls_;
    std::vector<GroundLine> edges_;
    LineMerger merger_;
};

}  // namespace navscope
