#include "app/viewer/render/view_renderer.h"

#include <utility>

#include "app/viewer/theme.h"

namespace navscope::viewer {

bool ViewRenderer::draw(Picture picture) {
    if (picture == last_) return false;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CLIP_DISTANCE0);
    // The sun's view, for the shadows, is never mirrored.
    glFrontFace(GL_CCW);
    level_.prepare(picture);
    if (picture.projection.left_handed()) glFrontFace(GL_CW);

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
    draw_grid(picture);
    mesh_.draw(picture, line_program_);
    backdrop_.draw(picture, line_program_);
    draw_faces(picture);
    figures_.draw(picture);
    draw_lines(picture);

    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    target_.end();
    last_ = std::move(picture);
    return true;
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

void ViewRenderer::draw_grid(const Picture& picture) {
    picture.use(line_program_);
    line_program_.set("origin", Vec3{0});
    line_program_.set("opacity", 1.0);
    line_program_.set("ignore_cut", true);
    // Unlike the lines that lie on the mesh, it must not show through the ground.
    line_program_.set("lift", 0.0);
    line_program_.set("sunk", 0.0);
    lines_.upload_lines(picture.projection.eye(), picture.shapes.grid);
    glDisable(GL_CLIP_DISTANCE0);
    lines_.draw(GL_LINES);
    glEnable(GL_CLIP_DISTANCE0);
}

void ViewRenderer::draw_faces(const Picture& picture) {
    struct Vertex {
        glm::vec3 position;
        Colour colour;
    };
    const Vec3& eye = picture.projection.eye();
    std::vector<Vertex> vertices;
    vertices.reserve(3 * picture.shapes.faces.size());
    for (const Face& face : picture.shapes.faces) {
        for (const Vec3& corner : face.corners) vertices.push_back({corner - eye, face.colour});
    }
    faces_.upload(eye, vertices, {{3}, {4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)}});
    picture.use(face_program_);
    glEnable(GL_CLIP_DISTANCE0);
    faces_.draw(GL_TRIANGLES);
    glDisable(GL_CLIP_DISTANCE0);
}

void ViewRenderer::draw_lines(const Picture& picture) {
    line_program_.use();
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
