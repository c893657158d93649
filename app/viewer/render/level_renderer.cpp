#include "app/viewer/render/level_renderer.h"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/ext/vector_int4_sized.hpp>

#include "app/viewer/model/view/box_corners.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

constexpr int shadow_map_size = 2048;

/// High, and to the left of the opening camera.
Vec3 to_sun(const Picture& picture) {
    return glm::normalize(Vec3{-0.62, 1, picture.projection.left_handed() ? -0.22 : 0.22});
}

bool has_shadows(const Picture& picture) {
    return !picture.shadowed.empty() && !picture.visibility.x_ray;
}

}  // namespace

LevelRenderer::LevelRenderer() {
    glBindTexture(GL_TEXTURE_2D, shadow_map_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_map_size, shadow_map_size, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void LevelRenderer::prepare(const Picture& picture) {
    const bool new_level = picture.level != level_.level;
    if (new_level) {
        if (picture.level) origin_ = picture.level->bounds.centre();
        level_.upload(picture.level, origin_);
    }
    if (new_level || picture.blocks != blocks_.level) {
        blocks_.upload(picture.blocks, origin_);
        casters_.reset();
    }
    if (!picture.level || !has_shadows(picture)) return;
    const Visibility& visibility = picture.visibility;
    const ShadowCasters casters{picture.shadowed, visibility.cut_height, visibility.hidden, visibility.hidden_items};
    if (casters == casters_) return;
    casters_ = casters;
    draw_shadow_map(picture);
}

void LevelRenderer::Solids::upload(const std::shared_ptr<const Level>& from, const Vec3& origin) {
    struct Vertex {
        glm::vec3 position;
        glm::i8vec4 normal_and_creases;
    };
    level = from;
    if (!level) return;
    std::vector<Vertex> filled;
    filled.reserve(3 * level->scene.triangles.size());
    first_vertex = {0};
    for (const LevelObject& object : level->objects) {
        for (const std::uint32_t triangle : object.triangles) {
            const auto corners = level->scene.corners(level->scene.triangles[triangle]);
            const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            if (glm::dot(across, across) == 0) continue;
            const glm::i8vec4 face(glm::round(glm::normalize(across) * 127.0), level->creases[triangle]);
            for (const Vec3& corner : corners) filled.push_back({corner - origin, face});
        }
        first_vertex.push_back(filled.size());
    }
    vertices.upload(origin, filled, {{3}, {4, GL_BYTE, offsetof(Vertex, normal_and_creases)}});
}

void LevelRenderer::Solids::draw(const std::vector<Colour>& colours, const Program* program) const {
    // Each run of one colour is one call.
    for (std::size_t first = 0, end = 0; first < colours.size(); first = end) {
        while (end < colours.size() && colours[end] == colours[first]) ++end;
        if (colours[first].alpha == 0) continue;
        if (program != nullptr) program->set("front_colour", colours[first]);
        vertices.draw(GL_TRIANGLES, first_vertex[first], first_vertex[end] - first_vertex[first]);
    }
}

void LevelRenderer::draw_shadow_map(const Picture& picture) {
    const glm::dmat4 sun_from_level = glm::lookAt(Vec3{0}, -to_sun(picture), Vec3{0, 1, 0});
    const auto seen_from_sun = [&](const Box& box) {
        Box seen;
        for (const Vec3& corner : corners_of(box)) {
            seen.include(Box::around(sun_from_level * glm::dvec4(corner - origin_, 1), 0.1));
        }
        return seen;
    };
    const Box area = seen_from_sun(picture.shadowed);
    Box depth = seen_from_sun(picture.level->bounds);
    if (picture.blocks) depth.include(seen_from_sun(picture.blocks->bounds));
    shadow_from_level_ =
        glm::ortho(area.min.x, area.max.x, area.min.y, area.max.y, -depth.max.z, -depth.min.z) * sun_from_level;
    shadow_texel_ = std::max(area.size().x, area.size().y) / shadow_map_size;

    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_.name());
    glViewport(0, 0, shadow_map_size, shadow_map_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    // Faces turned from the sun cast nothing, so it shines through the ceiling of an enclosed level.
    glEnable(GL_CULL_FACE);
    picture.use(shadow_program_);
    shadow_program_.set("origin", origin_ - picture.projection.eye());
    shadow_program_.set("shadow_from_level", shadow_from_level_);
    level_.draw(picture.shapes.object_colours, nullptr);
    blocks_.draw(picture.shapes.block_colours, nullptr);
    glDisable(GL_CULL_FACE);
}

void LevelRenderer::draw(const Picture& picture) const {
    if (!picture.level) return;
    const Visibility& visibility = picture.visibility;
    picture.use(program_);
    program_.set("origin", origin_ - picture.projection.eye());
    program_.set("to_sun", to_sun(picture));
    program_.set("shadows", has_shadows(picture));
    program_.set("shadow_from_level", shadow_from_level_);
    program_.set("shadow_offset", 2 * shadow_texel_);
    program_.set("x_ray", visibility.x_ray);
    program_.set("back_colour", theme::level_back);
    program_.set("dim_colour", theme::sky_bottom);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.name());

    if (!visibility.back_faces) glEnable(GL_CULL_FACE);
    std::vector<Colour> seen = picture.shapes.object_colours;
    for (std::size_t object = 0; object < seen.size(); ++object) {
        if (!picture.projection.may_see(picture.level->objects[object].bounds)) seen[object] = {};
    }
    level_.draw(seen, &program_);
    blocks_.draw(picture.shapes.block_colours, &program_);
    glDisable(GL_CULL_FACE);
}

}  // namespace navscope::viewer
