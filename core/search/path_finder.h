#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/mesh/cell_grid.h"
#include "core/search/path.h"

namespace navscope {

struct Hop;

/// Snaps the ends, searches and pulls the corridor taut. It keeps its memory from one query to the next and
/// allocates nothing once warm. Use one for each thread; it serves any mesh.
///
/// Only the `grid` search needs `cells`, which must come from the same scene and settings as the mesh.
class PathFinder {
public:
    PathFinder();
    PathFinder(PathFinder&&) noexcept;
    PathFinder& operator=(PathFinder&&) noexcept;
    ~PathFinder();

    /// The result stays valid until the next query.
    const Path& find(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells = nullptr);

    /// Starts a query to be spread over frames. The mesh and the cells must outlast it.
    void begin(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells = nullptr);

    /// Starts with a corridor that is known, and only pulls it taut. The first hop holds `start` and the last `goal`.
    void begin_along(const NavMesh& mesh, const PathQuery& query, const MeshPoint& start, const MeshPoint& goal,
                     std::span<const Hop> hops);
    /// Does at most `steps` more steps, each one node or one portal. Gives the path once it is finished, else null.
    const Path* advance(std::uint64_t steps);
    /// The f of the last node that was expanded. No path that is still to be found costs much less.
    [[nodiscard]] double cost_searched_to() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace navscope
