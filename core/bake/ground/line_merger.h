#pragma once

#include <cstdint>
#include <vector>

#include "core/bake/ground/ground_line.h"

namespace navscope {

/// Joins lines that lie on each other or carry each other on. The result does not depend on their order or direction.
class LineMerger {
public:
    /// No point moves by more than a face's fringe seen from above, or by more than `height_tolerance` in height.
    void merge(std::vector<GroundLine>& lines, double height_tolerance);

private:
    struct SortedLine {
        /// The same for most lines with the same direction and the same distance from the origin.
        std::int64_t key = 0;
        double from = 0;
        GroundLine line;
    };

    std::vector<SortedLine> sorted_;
};

}  // namespace navscope
