#include "core/bake/prune_islands.h"

#include <algorithm>
#include <utility>

namespace navscope {

NavMesh prune_islands(NavMesh mesh, double least_area) {
    std::vector<BaseTile> changed;
    std::vector<bool> keep;
    for (std::uint32_t slot = 0; slot < mesh.tiles().size(); ++slot) {
        const Tile& tile = *mesh.tiles()[slot];
        keep.clear();
        for (std::uint32_t index = 0; index < tile.polygon_count(); ++index) {
            keep.push_back(mesh.island_area(mesh.island({slot, index})) >= least_area);
        }
        if (std::find(keep.begin(), keep.end(), false) != keep.end()) changed.push_back(tile.base().filtered(keep));
    }
    return changed.empty() ? std::move(mesh) : mesh.with_tiles(std::move(changed));
}

}  // namespace navscope
