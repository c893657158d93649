#include "app/viewer/render/view_renderer.h"

#include <utility>

#include "app/viewer/theme.h"

namespace navscope::viewer {

void ViewRenderer::draw(Picture picture) {
    if (picture == last_) return;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CLIP_DISTANCE0);
    level_.prepare(picture);

    target_.begin(picture.pixels);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_sky();
    // Keeps the image opaque, whatever is blended into it.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (picture.visibility.x_ray) {
        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
    }
    level_.draw(picture);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    mesh_.draw(picture, line_program_);
    draw_lines(picture);

    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    target_.end();
    last_ = std::move(picture);
}

void ViewRenderer::draw_sky() const {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CLIP_DISTANCE0);
    sky_program_.use();
    sky_program_.set("top_colour", theme::sky_top);
    sky_program_.set("bottom_colour", theme::sky_bottom);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_DEPTH_TEST);
}

void ViewRenderer::draw_lines(const Picture& picture) {
    lines_.upload_lines(picture.projection.eye(), picture.shapes.lines);
    line_program_.set("origin", Vec3{0});
    for (const bool ghost : {true, false}) {
        glDepthFunc(ghost ? GL_ALWAYS : GL_LESS);
        line_program_.set("opacity", ghost ? 0.3 : 1.0);
        line_program_.set("ignore_cut", ghost);
        lines_.draw(GL_LINES);
    }
}

}  // namespace navscope::viewer
