#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/bake/settings.h"
#include "core/mesh/area.h"
#include "core/mesh/link.h"
#include "core/scene/scene.h"

namespace navscope {

class NavMesh;

enum class Role : std::uint8_t {
    walkable,
    /// Blocks, and has no mesh on top.
    not_walkable,
    ignore,
};

struct Surface {
    Role role = Role::walkable;
    AreaId area = 0;

    bool operator==(const Surface&) const = default;
};

struct MarkedScene {
    /// Work is reused for as long as this pointer stays the same, so keep what changes often in a small scene apart.
    std::shared_ptr<const Scene> scene;
    /// By scene part. Parts beyond its end are plain ground.
    std::vector<Surface> surfaces;

    [[nodiscard]] Surface surface_of(std::uint32_t part) const {
        return part < surfaces.size() ? surfaces[part] : Surface{};
    }
    bool operator==(const MarkedScene&) const = default;
};

/// Gives an area to the mesh that is within an outline, which may be concave and run either way, and between two
/// heights. A later volume wins over an earlier one, and any volume over an object's area.
struct AreaVolume {
    /// `null_area` cuts a hole, with no margin for the radius. A hole wins over every other volume.
    AreaId area = 0;
    std::vector<Vec2> points;
    double y_min = 0;
    double y_max = 0;

    bool operator==(const AreaVolume&) const = default;
};

/// What part of the level a game's mesh stands for.
struct BakeCoverage {
    struct Volume {
        Vec3 centre{0};
        Vec3 size{0};
        /// Its own X, seen from above.
        Vec2 direction{1, 0};

        bool operator==(const Volume&) const = default;
    };

    /// The game bakes only what is in these. With none, it bakes the whole level.
    std::vector<Volume> volumes;
    /// Its agents do not stand along the level's Y, so our measures of the level do not hold for them.
    bool is_tilted = false;

    [[nodiscard]] bool includes(const Vec3& point) const;
    bool operator==(const BakeCoverage&) const = default;
};

/// A finished mesh from a file.
struct GivenMesh {
    std::shared_ptr<const NavMesh> mesh;
    /// By its own areas: what they are in the request.
    std::array<AreaId, area_count> areas{};
    /// The engine and the cells that it was baked with, and the agent, as far as its file tells.
    BakeSettings baked_with;
    std::optional<AgentType> baked_for;
    /// By its links: their costs in the request. Links beyond its end keep their own.
    std::vector<double> link_costs;
    BakeCoverage coverage;

    bool operator==(const GivenMesh&) const = default;
};

/// Everything that one agent type's mesh follows from.
struct BakeRequest {
    std::vector<MarkedScene> scenes;
    std::vector<AreaVolume> volumes;
    std::vector<Link> links;
    AgentType agent;
    BakeSettings settings;
    /// With `settings.as_navmesh`, a mesh here is taken in place of the scenes' faces. Its links follow the request's.
    GivenMesh given;
    /// With `settings.prune_unreachable`, only what these lead to is kept.
    std::vector<Vec3> spawns;

    bool operator==(const BakeRequest&) const = default;
};

/// Refuses settings, volumes and links that are out of range.
[[nodiscard]] Result<void> check_request(const BakeRequest& request);

}  // namespace navscope
