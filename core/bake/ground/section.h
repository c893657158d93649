#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bake/simd/cut_faces.h"

namespace navscope {

/// The faces along a line, and their cuts by vertical planes that are parallel to it.
class Section {
public:
    /// How far to the left of the line a section looks, which is negative to its right, and how far above it.
    struct Extent {
        double right = 0;
        double left = 0;
        double low = 0;
        double high = 0;
    };

    void take(const TileFaces& faces, const GroundLine& line, Extent extent, TileFaces::Among among);

    /// The cuts of the faces that are not vertical, `aside` to the left of the line. Heights are from a plane through
    /// the line that rises by `tilt` for each unit to the left. They are in no order, and last until the next call.
    [[nodiscard]] std::span<FaceCut> cut(double aside, double tilt);

    /// Takes out of `uncovered` where ground on that plane cannot be stood on, `aside` to the left of the line. It
    /// stops when nothing is left, and keeps no faces. Face `ground` is left out.
    void remove_covered(const TileFaces& faces, const BakeGrid& grid, const GroundLine& line, double aside, double tilt,
                        std::uint32_t ground, Stretches& uncovered);

    /// Where along the line the section's face of this number is within the extent.
    [[nodiscard]] Stretch where_within(std::size_t number, Extent extent) const;

    /// The heights that it covers within `half_width` of the line. They may be one and the same.
    [[nodiscard]] std::optional<Stretch> heights(std::size_t number, double half_width) const;

    [[nodiscard]] std::size_t size() const { return seen_.count; }
    [[nodiscard]] std::uint32_t face(std::size_t number) const { return seen_.faces[number]; }

private:
    double length_ = 0;
    std::vector<std::uint32_t> near_;
    SeenFaces seen_;
    std::vector<FaceCut> cuts_;
};

}  // namespace navscope
