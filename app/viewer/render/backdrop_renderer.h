#pragma once

#include <memory>

#include "app/viewer/render/picture.h"
#include "app/viewer/render/program.h"
#include "app/viewer/render/vertex_buffer.h"

namespace navscope::viewer {

/// Draws a picture's backdrop, which it uploads only when that is another one.
class BackdropRenderer {
public:
    /// Expects blending on and depth writes off, and leaves them so.
    void draw(const Picture& picture, const Program& line_program);

private:
    std::shared_ptr<const Backdrop> uploaded_;
    Program program_{"backdrop"};
    VertexBuffer triangles_;
    VertexBuffer lines_;
};

}  // namespace navscope::viewer
