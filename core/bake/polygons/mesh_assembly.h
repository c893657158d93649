#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/bake/bake.h"
#include "core/bake/profile.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

/// Makes a mesh of tiles: paints the volumes on them, stitches them and leaves out islands, however many
/// tiles those span. Tiles that come out as they did last time are shared with the last mesh.
class MeshAssembly {
public:
    struct Piece {
        const BaseTile* tile = nullptr;
        /// Differs whenever the tile does.
        std::uint64_t version = 0;
    };

    /// `pieces` are sorted by key. The result has no links, and stays valid until the next call.
    const NavMesh& assemble(std::span<const Piece> pieces, TileLayout layout, std::span<const AreaVolume> volumes,
                            StageClock& clock);
    /// The last mesh assembled, less the islands that are not kept.
    const NavMesh& filtered(std::span<const FilteredIsland> islands);

private:
    /// A mesh, and what each of its tiles was made from.
    struct Tracked {
        NavMesh mesh;
        std::map<TileKey, std::uint64_t> versions;
    };

    Tracked whole_;
    Tracked pruned_;
};

}  // namespace navscope
