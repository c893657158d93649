#pragma once

#include <memory>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/overlays/shapes.h"
#include "core/mesh/nav_mesh.h"

namespace navscope::viewer {

class Program;

/// All that decides what the 3D view looks like. While it stays equal, nothing is drawn again.
struct Picture {
    Projection projection;
    glm::ivec2 pixels{1};
    /// Pixels for each unit of a line's width.
    double pixel_scale = 1;

    /// Any may be null.
    std::shared_ptr<const Level> level;
    std::shared_ptr<const Level> blocks;
    std::shared_ptr<const NavMesh> mesh;
    Visibility visibility;
    /// The part of the level that gets shadows; empty for none.
    Box shadowed;
    Shapes shapes;

    /// In metres, as shaders/common.glsl describes them.
    double lift = 0;
    double sunk = 0;
    double pull_limit = 0;

    /// Puts the program in use with the uniforms of shaders/common.glsl, all but `origin`.
    void use(const Program& program) const;

    bool operator==(const Picture&) const = default;
};

}  // namespace navscope::viewer
