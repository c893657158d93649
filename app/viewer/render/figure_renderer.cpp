#include "app/viewer/render/figure_renderer.h"

#include <bit>
#include <cmath>
#include <numbers>

#include <glm/vec4.hpp>

namespace navscope::viewer {
namespace {

constexpr std::size_t coarse_agent = 4;
/// An agent that is fewer pixels high than this is drawn coarsely, and so is one of a multitude at twice the height.
constexpr double coarse_below_pixels = 16;
constexpr std::size_t multitude = 2000;

/// What shaders/figure.frag paints a surface as.
enum class Skin : std::uint8_t { plain, base, head };

struct ModelVertex {
    glm::vec3 position;
    glm::vec3 normal;
    float skin;
};

struct Instance {
    glm::vec3 foot;
    glm::vec2 facing;
    glm::vec3 size;
    Colour colour;
    Colour trim;
};

/// Radius and height, from the bottom up.
using Profile = std::vector<glm::vec2>;

/// Turns a profile about the upright. `beak` draws the side that faces +X out to a point.
void add_lathed(const Profile& profile, int sides, Skin skin, std::vector<ModelVertex>& model, float beak = 1) {
    const auto vertex = [&](std::size_t ring, int side) {
        const glm::vec2 along = profile[std::min(ring + 1, profile.size() - 1)] - profile[ring > 0 ? ring - 1 : 0];
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
        const glm::vec3 outward{std::cos(angle), 0, std::sin(angle)};
        const float radius = profile[ring].x * (side % sides == 0 ? beak : 1);
        return ModelVertex{outward * radius + glm::vec3{0, profile[ring].y, 0},
                           outward * along.y + glm::vec3{0, -along.x, 0}, static_cast<float>(skin)};
    };
    for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            if (profile[ring].x > 0)
                model.insert(model.end(), {vertex(ring, side), vertex(ring + 1, side), vertex(ring, side + 1)});
            if (profile[ring + 1].x > 0)
                model.insert(model.end(), {vertex(ring, side + 1), vertex(ring + 1, side), vertex(ring + 1, side + 1)});
        }
    }
}

Profile oval(float radius, float bottom, float top, int pieces) {
    Profile profile;
    for (int piece = 0; piece <= pieces; ++piece) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(piece) / static_cast<float>(pieces);
        profile.emplace_back(piece == pieces ? 0 : radius * std::sin(angle),
                             bottom + (top - bottom) * (1 - std::cos(angle)) / 2);
    }
    return profile;
}

/// A pawn on a base that points ahead.
std::vector<ModelVertex> agent_model() {
    std::vector<ModelVertex> model;
    add_lathed({{1, 0.02}, {0, 0.02}}, 16, Skin::base, model, 1.6F);
    add_lathed({{0.74, 0.02}, {0.72, 0.14}, {0.62, 0.48}, {0.52, 0.61}, {0.2, 0.69}}, 12, Skin::plain, model);
    add_lathed(oval(0.56F, 0.68F, 0.96F, 6), 12, Skin::head, model);
    return model;
}

std::vector<ModelVertex> coarse_agent_model() {
    std::vector<ModelVertex> model;
    add_lathed({{0.95, 0.02}, {0.55, 0.84}}, 5, Skin::plain, model, 1.3F);
    add_lathed({{0.55, 0.84}, {0, 0.96}}, 5, Skin::plain, model, 1.3F);
    return model;
}

std::vector<ModelVertex> box_model() {
    std::vector<ModelVertex> model;
    for (int face = 0; face < 6; ++face) {
        const float sign = face % 2 == 0 ? 1 : -1;
        glm::vec3 normal{0};
        glm::vec3 across{0};
        normal[face / 2] = sign;
        across[(face / 2 + 1) % 3] = 1;
        const glm::vec3 along = glm::cross(normal, across);
        for (const glm::vec2 corner : {glm::vec2{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            const glm::vec3 point = normal + across * corner.x + along * corner.y;
            model.push_back({{point.x, (point.y + 1) / 2, point.z}, normal, 0});
        }
    }
    return model;
}

std::vector<ModelVertex> round_model(const std::vector<Profile>& profiles) {
    std::vector<ModelVertex> model;
    for (const Profile& profile : profiles) add_lathed(profile, 32, Skin::plain, model);
    return model;
}

void upload_instances(GLuint buffer, const std::vector<Instance>& instances) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(instances).size_bytes()), instances.data(),
                 GL_STREAM_DRAW);
    GLuint location = 3;
    for (const VertexBuffer::Attribute attribute : {VertexBuffer::Attribute{3},
                                                    {2, GL_FLOAT, offsetof(Instance, facing)},
                                                    {3, GL_FLOAT, offsetof(Instance, size)},
                                                    {4, GL_UNSIGNED_BYTE, offsetof(Instance, colour)},
                                                    {4, GL_UNSIGNED_BYTE, offsetof(Instance, trim)}}) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, attribute.components, attribute.type, GL_TRUE, sizeof(Instance),
                              std::bit_cast<const void*>(attribute.offset));
        glVertexAttribDivisor(location++, 1);
    }
}

double pixels_high(const Picture& picture, const Figure& figure) {
    const Projection& projection = picture.projection;
    const glm::dmat4& matrix = projection.clip_from_eye();
    const double magnification = glm::length(Vec3{matrix[0][1], matrix[1][1], matrix[2][1]});
    const double depth = projection.parallel() ? 1 : glm::dot(figure.foot - projection.eye(), projection.forward());
    return figure.size.y * magnification * picture.pixels.y / 2 / depth;
}

}  // namespace

FigureRenderer::FigureRenderer() {
    const std::array models{agent_model(), box_model(),
                            round_model({{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{1, 1}, {0, 1}}}),
                            round_model({oval(1, 0, 1, 16)}), coarse_agent_model()};
    for (std::size_t index = 0; index < models.size(); ++index) {
        models_[index].vertices.upload(
            Vec3{0}, models[index],
            {{3}, {3, GL_FLOAT, offsetof(ModelVertex, normal)}, {1, GL_FLOAT, offsetof(ModelVertex, skin)}});
    }
}

void FigureRenderer::draw(const Picture& picture) {
    const std::vector<Figure>& figures = picture.shapes.figures;
    if (figures.empty()) return;
    const double least_pixels = coarse_below_pixels * (figures.size() > multitude ? 2 : 1);
    std::array<std::vector<Instance>, coarse_agent + 1> instances;
    for (const Figure& figure : figures) {
        const bool coarse = figure.kind == Figure::Kind::agent && pixels_high(picture, figure) < least_pixels;
        // The coarse model has no base to show a selection on.
        const Colour colour = coarse && figure.lit ? figure.trim : figure.colour;
        instances[coarse ? coarse_agent : static_cast<std::size_t>(figure.kind)].push_back(
            {figure.foot - picture.projection.eye(), figure.facing, figure.size, colour, figure.trim});
    }

    picture.use(program_);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    for (std::size_t index = 0; index < models_.size(); ++index) {
        if (instances[index].empty()) continue;
        const Model& model = models_[index];
        model.vertices.bind();
        upload_instances(model.instances.name(), instances[index]);
        model.vertices.draw_instances(GL_TRIANGLES, instances[index].size());
    }
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
}

}  // namespace navscope::viewer
