#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// A triangle with x and z in cells, and its corners in the order of z.
struct CellTriangle {
    std::array<Vec3, 3> corners;
    /// The rise for each cell.
    Vec2 slope{0};

    /// At the first cell of the row.
    [[nodiscard]] double row_height(std::int32_t z) const {
        return corners[0].y + slope.y * (z - corners[0].z) - slope.x * corners[0].x;
    }
};

/// The cells of one row whose centres are in a triangle.
struct RowError {
    std::int32_t z = 0;
    std::int32_t first = 0;
    std::int32_t last = 0;
    /// None of them is further than this from the triangle in height.
    float most = 0;
};

/// Lists the rows in which a cell may be further than `allowed` from the triangle. `heights` has rows of `width` cells,
/// and eight more values at its end.
void find_rows_in_error(const CellTriangle& triangle, const std::int32_t* heights, std::int32_t width, double allowed,
                        std::vector<RowError>& rows);

}  // namespace navscope
