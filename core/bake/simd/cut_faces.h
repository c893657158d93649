#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/ground/ground_line.h"
#include "core/bake/ground/tile_faces.h"

namespace navscope {

/// Where a vertical plane meets a face. Heights are from those of the section's line.
struct FaceCut {
    Stretch stretch;
    /// At the start of the line, and the rise for each unit along it.
    double height = 0;
    double slope = 0;
    std::uint32_t face = 0;

    [[nodiscard]] double height_at(double along) const { return height + slope * along; }
    [[nodiscard]] Stretch where_between(double low, double high) const {
        return stretch.empty() ? stretch : stretch.where_between(height, slope, low, high);
    }
    /// Where it is between `low` and `high` above another cut.
    [[nodiscard]] Stretch where_above(const FaceCut& other, double low, double high) const {
        const Stretch shared = stretch.within(other.stretch);
        return shared.empty() ? shared : shared.where_between(height - other.height, slope - other.slope, low, high);
    }
};

/// The ground beside a line, seen from above.
struct Strip {
    GroundLine line;
    /// How far its two sides are to the left of the line.
    double right = 0;
    double left = 0;
    /// It leaves out this much at each end.
    double inset = 0;
};

/// Faces with their corners measured from a line, in a column for each number.
struct SeenFaces {
    /// The first three are for the first corner, and the other two corners follow.
    enum Column : std::uint8_t { along, above, aside, is_vertical = 9, column_count };

    std::size_t count = 0;
    /// Its size is that of each column.
    std::vector<std::uint32_t> faces;
    std::vector<double> columns;

    /// Along the line, above it, and to its left.
    [[nodiscard]] Vec3 corner(std::size_t number, std::size_t corner) const {
        const double* const first = &columns[3 * corner * faces.size() + number];
        return {first[along * faces.size()], first[above * faces.size()], first[aside * faces.size()]};
    }
};

/// A vertical plane that is `aside` to the left of a line. Heights on it are taken from a plane through the line that
/// rises by `tilt` for each unit to the left.
struct CuttingPlane {
    double aside = 0;
    double tilt = 0;
    /// Of the line.
    double length = 0;
};

/// Keeps those of `near` that may reach the strip. `near` is a result of `TileFaces::find`.
void see_faces(const TileFaces& faces, std::span<const std::uint32_t> near, const Strip& strip, SeenFaces& seen);

/// Leaves out the vertical faces. The cuts are kept in `memory`.
[[nodiscard]] std::span<FaceCut> cut_faces(const SeenFaces& seen, const CuttingPlane& plane,
                                           std::vector<FaceCut>& memory);

/// Takes out of `uncovered` where one of `near`, other than `ground`, covers the plane's ground lower than `height`.
void remove_covered_stretches(const TileFaces& faces, std::span<const std::uint32_t> near, std::uint32_t ground,
                              const Strip& strip, const CuttingPlane& plane, double height, Stretches& uncovered);

}  // namespace navscope
