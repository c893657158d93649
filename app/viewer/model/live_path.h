#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/view_state.h"
#include "core/search/path_finder.h"

namespace navscope::viewer {

struct ShownPath {
    /// The snapshot that the path's polygons belong to.
    std::shared_ptr<const NavMesh> mesh;
    PathQuery query;
    Path path;
    std::vector<Vec3> surface;
    double length = 0;
    std::string description;
};

/// The path between the user's two ends, searched again whenever they or the mesh change.
class LivePath {
public:
    void update(const std::shared_ptr<const NavMesh>& mesh, const PathEnds& ends);

    /// Null without a mesh or without both ends.
    [[nodiscard]] const ShownPath* shown() const { return shown_ ? &*shown_ : nullptr; }

private:
    PathFinder finder_;
    std::optional<ShownPath> shown_;
};

}  // namespace navscope::viewer
