#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/io/detour/detour_layout.h"
#include "core/mesh/link.h"

namespace navscope {

/// Attaches off-mesh connections by the rules that Detour applies when it loads tiles.
class DetourLinker {
public:
    /// The tiles' polygons have been checked. The tiles must outlast this.
    explicit DetourLinker(std::span<const detour::TileRecords> tiles);

    /// The link with each end that attaches moved onto the mesh, and a rejection for the first that does not.
    [[nodiscard]] Link attach(const detour::TileRecords& tile, const detour::Connection& connection) const;

private:
    /// The layers at each place.
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<const detour::TileRecords*>> places_;
};

}  // namespace navscope
