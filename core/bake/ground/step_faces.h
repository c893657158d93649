#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/section.h"

namespace navscope {

/// Says which faces may be stood on: those that are flat enough, and steep ones where they are only a step.
///
/// A steep face is a step where, along its fall line, the ground rises by no more than the step height from one tread
/// to the next. So a kerb that leans back is a step, and the foot of a hill is not. Faces are judged when first asked
/// for.
class StepFaces {
public:
    enum class Ground : std::uint8_t { unknown, none, in_part, whole };

    /// Both must outlast its use.
    void begin(const BakeGrid& grid, const TileFaces& faces);

    /// Never `unknown`.
    [[nodiscard]] Ground ground_on(std::uint32_t face) {
        if (verdicts_[face] == Ground::unknown) verdicts_[face] = judge(face);
        return verdicts_[face];
    }

    [[nodiscard]] bool is_ground(std::uint32_t face, Vec2 point) {
        const Ground ground = ground_on(face);
        return ground == Ground::whole || (ground == Ground::in_part && is_in_a_step(face, point));
    }

    /// The level direction across a steep face.
    [[nodiscard]] static Vec2 strike_of(const TileFace& face) {
        return glm::normalize(Vec2{face.gradient.y, -face.gradient.x});
    }
    /// Of a face that is ground in part: where it is not, by distances from the origin along its strike.
    [[nodiscard]] std::span<const Stretch> steep_parts(std::uint32_t face) const {
        return std::span(steep_parts_).subspan(parts_of_[face].first, parts_of_[face].second);
    }

private:
    /// Where the steep ground ends on one side of a point.
    struct SlopeEnd {
        double rise = 0;
        double run = 0;
        bool is_tread = false;
        bool is_drop = false;
        /// It goes on past the section's end, or past the height of a step.
        bool is_beyond = false;
    };

    enum class FallLine : std::uint8_t { step, slope, buried, too_short };

    [[nodiscard]] bool is_in_a_step(std::uint32_t face, Vec2 point) const;
    [[nodiscard]] Ground judge(std::uint32_t index);
    /// Whether any plain ground may lie over a fall line of the face.
    [[nodiscard]] bool may_be_buried(const TileFace& face, Vec2 foot, Vec2 top) const;
    /// Of the fall line at this distance along the strike.
    [[nodiscard]] bool is_step_at(const TileFace& face, double across);
    /// By a section that reaches `half` to either side of a point of the face.
    [[nodiscard]] FallLine judge_fall_line(const TileFace& face, Vec2 point, double half);
    /// From a point `middle` along the section: uphill when `sign` is 1, and downhill when it is −1.
    [[nodiscard]] SlopeEnd follow(double middle, double sign) const;
    /// The highest at `along` that is no higher than `ceiling`; null when there is none.
    [[nodiscard]] const FaceCut* top_cut(double along, double sign, double ceiling) const;
    /// How far on from `along` a cut is still the top one, at most.
    [[nodiscard]] double distance_on_top(const FaceCut& top, double along, double sign) const;

    const BakeGrid* grid_ = nullptr;
    const TileFaces* faces_ = nullptr;
    std::vector<Ground> verdicts_;
    /// By face: the first of its `steep_parts_`, and how many.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> parts_of_;
    std::vector<Stretch> steep_parts_;
    /// Of the face being judged, as far as the tile sees it.
    std::vector<Vec2> outline_;
    std::vector<Vec2> clipped_;
    Section section_;
    /// Of `section_`.
    std::span<FaceCut> cuts_;
};

}  // namespace navscope
