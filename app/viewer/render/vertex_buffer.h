#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

#include "app/viewer/overlays/shapes.h"
#include "app/viewer/render/gl_object.h"

namespace navscope::viewer {

/// Vertices on the GPU, in floats relative to an origin near them.
class VertexBuffer {
public:
    /// In the order of the shader's locations. Integer types arrive there normalised.
    struct Attribute {
        GLint components = 0;
        GLenum type = GL_FLOAT;
        std::size_t offset = 0;
    };

    template <class Vertex>
    void upload(const Vec3& origin, const std::vector<Vertex>& vertices, std::initializer_list<Attribute> attributes) {
        origin_ = origin;
        upload_bytes(std::as_bytes(std::span(vertices)), sizeof(Vertex), attributes);
    }

    /// For the line shaders.
    void upload_lines(const Vec3& origin, std::span<const Line> lines);

    [[nodiscard]] const Vec3& origin() const { return origin_; }
    void draw(GLenum mode) const { draw(mode, 0, count_); }
    void draw(GLenum mode, std::size_t first, std::size_t count) const;
    /// For adding the attributes of instances, before `draw_instances`.
    void bind() const { glBindVertexArray(array_.name()); }
    void draw_instances(GLenum mode, std::size_t instances) const;

private:
    void upload_bytes(std::span<const std::byte> bytes, std::size_t stride,
                      std::initializer_list<Attribute> attributes);

    VertexArray array_;
    Buffer buffer_;
    Vec3 origin_{0};
    std::size_t count_ = 0;
};

}  // namespace navscope::viewer
