#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bake/ground/section.h"

namespace navscope {

/// Fills cracks with faces of ground. A crack is a gap narrower than the grid's crack width, between two edges of
/// ground that face each other and are within a step in height. It is filled at the height of its lower side.
class CrackFiller {
public:
    /// `faces` are indexed before and after.
    void fill(const BakeGrid& grid, TileFaces& faces);

private:
    struct Filling {
        /// Two corners on the edge of `face`, and then the two across the crack from the second and the first.
        std::array<GridVertex, 4> corners;
        std::uint32_t face = 0;
    };

    /// An edge of ground across a crack, by distances along the near edge.
    struct FarSide {
        Stretch stretch;
        /// At the start of the near edge, and by how much it grows for each unit along it.
        double gap = 0;
        double spread = 0;
        /// The most that it is above the near edge, or 0.
        double rise = 0;

        [[nodiscard]] double gap_at(double along) const { return gap + spread * along; }
    };

    /// `edge` has its face on its left. `most_spread` is by how much the crack may widen for each unit along it.
    void look_across(const GroundLine& edge, std::uint32_t face, double most_spread);
    void find_far_sides(const GroundLine& edge, double most_spread);
    void find_open_parts(const GroundLine& edge, double lowest);
    void add_fillings();

    const BakeGrid* grid_ = nullptr;
    TileFaces* faces_ = nullptr;
    std::vector<Filling> fillings_;
    std::vector<Filling> first_fillings_;
    std::vector<FarSide> far_sides_;
    Section section_;
    Stretches open_;
    std::vector<Stretch> filled_;
};

}  // namespace navscope
