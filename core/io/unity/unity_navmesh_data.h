#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake/settings.h"
#include "core/base/result.h"
#include "core/io/unity/unity_navmesh.h"
#include "core/mesh/link.h"

namespace navscope {

/// The fields of a NavMeshData object, whichever version of Unity saved it and in whichever form. No number has been
/// checked.
struct UnityNavMeshData {
    struct GeneratedLink {
        Vec3 from{0};
        Vec3 to{0};
        double radius = 0;
        double area = 0;
        bool two_way = false;
        Link::Origin origin = Link::Origin::jump;
    };

    std::vector<std::string> tiles;
    std::vector<GeneratedLink> links;
    AgentType agent;
    double cell_size = 0;
    /// In cells.
    double tile_size = 0;
    /// Older files do not have it.
    std::optional<double> min_region_area;
    UnityPlacement placement;
    /// A height mesh or a terrain's heightmap, on which Unity places its agents.
    bool has_separate_heights = false;
    /// Of all NavMeshData objects in the file.
    std::size_t count_in_file = 1;
};

/// With no `file_id`, the first in the file.
[[nodiscard]] Result<UnityNavMeshData> read_unity_navmesh_data(std::string_view bytes,
                                                               std::optional<std::int64_t> file_id);

}  // namespace navscope
