#pragma once

#include <memory>

#include "core/search/path.h"

namespace navscope {

/// Snaps the ends, searches and pulls the corridor taut. It keeps its memory from one query to the next and
/// allocates nothing once warm. Use one for each thread; it serves any mesh.
class PathFinder {
public:
    PathFinder();
    PathFinder(PathFinder&&) noexcept;
    PathFinder& operator=(PathFinder&&) noexcept;
    ~PathFinder();

    /// The result stays valid until the next query.
    const Path& find(const NavMesh& mesh, const PathQuery& query);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace navscope
