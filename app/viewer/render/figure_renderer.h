#pragma once

#include <array>

#include "app/viewer/render/picture.h"
#include "app/viewer/render/program.h"
#include "app/viewer/render/vertex_buffer.h"

namespace navscope::viewer {

/// Draws all figures of a kind with one instanced call. An agent that is small on screen gets a coarser model.
class FigureRenderer {
public:
    FigureRenderer();

    void draw(const Picture& picture);

private:
    struct Model {
        VertexBuffer vertices;
        Buffer instances;
    };

    Program program_{"figure"};
    /// By `Figure::Kind`, and then the coarse agent.
    std::array<Model, 5> models_;
};

}  // namespace navscope::viewer
