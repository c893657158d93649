#pragma once

#include <optional>

#include "app/viewer/render/backdrop_renderer.h"
#include "app/viewer/render/figure_renderer.h"
#include "app/viewer/render/level_renderer.h"
#include "app/viewer/render/mesh_renderer.h"
#include "app/viewer/render/render_target.h"

namespace navscope::viewer {

/// Draws the 3D view into a texture.
class ViewRenderer {
public:
    /// Does nothing, and returns false, when the picture is the same as last time.
    bool draw(Picture picture);

    /// The same for the renderer's whole life.
    [[nodiscard]] GLuint texture() const { return target_.texture(); }
    [[nodiscard]] std::size_t tiles_uploaded() const { return mesh_.tiles_uploaded(); }

private:
    void draw_sky() const;
    void draw_grid(const Picture& picture);
    void draw_faces(const Picture& picture);
    void draw_lines(const Picture& picture);

    std::optional<Picture> last_;
    RenderTarget target_{4};
    Program sky_program_{"sky"};
    Program line_program_{"line"};
    Program face_program_{"face"};
    VertexArray no_vertices_;
    VertexBuffer faces_;
    VertexBuffer lines_;
    LevelRenderer level_;
    MeshRenderer mesh_;
    FigureRenderer figures_;
    BackdropRenderer backdrop_;
};

}  // namespace navscope::viewer
