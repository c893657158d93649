#include "app/viewer/render/backdrop_renderer.h"

namespace navscope::viewer {

void BackdropRenderer::draw(const Picture& picture, const Program& line_program) {
    if (picture.shapes.backdrop != uploaded_) {
        uploaded_ = picture.shapes.backdrop;
        const Backdrop none;
        const Backdrop& backdrop = uploaded_ ? *uploaded_ : none;
        triangles_.upload(backdrop.origin, backdrop.triangles,
                          {{3}, {4, GL_UNSIGNED_BYTE, offsetof(Backdrop::Vertex, colour)}});
        lines_.upload_lines(backdrop.origin, backdrop.lines);
    }
    if (!uploaded_) return;
    const Vec3 origin = uploaded_->origin - picture.projection.eye();
    picture.use(program_);
    program_.set("origin", origin);
    program_.set("cell_size", uploaded_->cell_size);
    program_.set("opacity", picture.visibility.x_ray ? 0.5 : 1.0);
    glEnable(GL_CLIP_DISTANCE0);
    glDepthMask(picture.visibility.x_ray ? GL_FALSE : GL_TRUE);
    triangles_.draw(GL_TRIANGLES);
    glDepthMask(GL_FALSE);
    glDisable(GL_CLIP_DISTANCE0);

    picture.use(line_program);
    line_program.set("origin", origin);
    line_program.set("opacity", 1.0);
    line_program.set("ignore_cut", false);
    lines_.draw(GL_LINES);
}

}  // namespace navscope::viewer
