#pragma once

#include <optional>
#include <vector>

#include "core/bake/bake.h"
#include "core/bake/voxels/shell_finder.h"
#include "core/bake/voxels/solid_source.h"

namespace navscope {

/// Decides which islands a bake leaves out: the small ones, and those inside a closed solid that faces outward.
///
/// A solid's faces part the ground within it from the ground outside, so one ray up from one point settles a whole
/// island. Whether a solid is closed is worked out only when such a ray leaves through a back face, and is then kept.
class IslandFilter {
public:
    /// By island of `mesh`, which was baked from `request` by way of `solids`.
    [[nodiscard]] std::vector<FilteredIsland> classify(const NavMesh& mesh, const BakeRequest& request,
                                                       const SolidSource& solids, const BakeGrid& grid);

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Crossing {
        double height = 0;
        /// 1 where the ray passes from the back of a face to its front, and otherwise -1.
        int way = 0;
        std::uint32_t scene = 0;
        std::uint32_t triangle = 0;
    };

    void follow(const BakeRequest& request);
    [[nodiscard]] std::vector<Crossing> crossings_above(const Vec3& point, const SolidSource& solids,
                                                        const BakeGrid& grid) const;
    /// Where the ray leaves the closed solid that it starts in.
    [[nodiscard]] std::optional<Crossing> way_out(const std::vector<Crossing>& crossings, const SolidSource& solids,
                                                  const BakeGrid& grid);

    /// By scene of the request.
    std::vector<ShellFinder> known_;
};

}  // namespace navscope
