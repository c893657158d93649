#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/bake/profile.h"
#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/mesh/nav_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

/// How much ground is left after each test in turn, in square metres seen from above. The first figure that is 0
/// names the stage that emptied a bake.
struct StageTotals {
    /// Within the bounds, and flat enough to stand on if it faced up.
    double facing_down = 0;
    /// Within the bounds, facing up and flat enough.
    double flat_enough = 0;
    double with_headroom = 0;
    double clear_of_edges = 0;
    /// Of a finished mesh: faces that were left out because they cross themselves, and where the first is.
    std::uint32_t tangled_faces = 0;
    Vec3 first_tangled_at{0};
};

enum class IslandStatus : std::uint8_t { kept, too_small, inside_solid };

struct FilteredIsland {
    /// A scene of the request, and one of its parts.
    struct Solid {
        std::uint32_t scene = 0;
        std::uint32_t part = 0;
    };

    /// A point on it.
    Vec3 at{0};
    IslandStatus status = IslandStatus::kept;
    /// The closed solid that it is inside. It is kept all the same when that solid holds nearly all of the level.
    std::optional<Solid> solid;
};

struct Baked {
    std::shared_ptr<const NavMesh> mesh;
    /// The mesh before any island was left out, with no links, and what became of each of its islands. Null for a
    /// finished mesh.
    std::shared_ptr<const NavMesh> unfiltered;
    std::vector<FilteredIsland> islands;
    /// The mesh with its links, before its unreachable islands were left out. Null when none was.
    std::shared_ptr<const NavMesh> unpruned;
    StageTotals totals;
    /// From triangles in memory to a mesh ready for queries.
    double milliseconds = 0;
    BakeProfile profile;
};

/// Is shown each tile as it is made, on the thread that made it: before volumes are painted and islands left out.
using TileWatcher = std::function<void(const BaseTile& tile, TileLayout layout)>;

/// Builds the mesh for one request after another, and may keep caches between them. Use one for each agent type, from
/// one thread at a time. An empty mesh is no error. A build fails for settings that are out of range, for a level
/// beyond the limits, and when it is cancelled. That leaves the builder usable.
class MeshBuilder {
public:
    virtual ~MeshBuilder() = default;

    [[nodiscard]] Result<Baked> build(const BakeRequest& request, Executor& executor, Progress* progress = nullptr,
                                      const TileWatcher& watcher = {});

protected:
    [[nodiscard]] static std::size_t tile_bytes(const BaseTile& tile);

private:
    /// The request has been checked. `build` adds the total time and memory.
    virtual Result<void> make_mesh(const BakeRequest& request, Executor& executor, Progress* progress,
                                   const TileWatcher& watcher, Baked& baked) = 0;
};

}  // namespace navscope
