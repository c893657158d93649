#include "app/viewer/render/vertex_buffer.h"

#include <bit>

namespace navscope::viewer {

void VertexBuffer::upload_bytes(std::span<const std::byte> bytes, std::size_t stride,
                                std::initializer_list<Attribute> attributes) {
    count_ = bytes.size() / stride;
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, attribute.components, attribute.type, GL_TRUE, static_cast<GLsizei>(stride),
                              std::bit_cast<const void*>(attribute.offset));
    }
}

void VertexBuffer::upload_lines(const Vec3& origin, std::span<const Line> lines) {
    struct End {
        glm::vec3 position;
        Colour colour;
        float width;
    };
    std::vector<End> ends;
    ends.reserve(2 * lines.size());
    for (const Line& line : lines) {
        for (const Vec3& end : {line.from, line.to}) ends.push_back({end - origin, line.colour, line.width});
    }
    upload(origin, ends, {{3}, {4, GL_UNSIGNED_BYTE, offsetof(End, colour)}, {1, GL_FLOAT, offsetof(End, width)}});
}

void VertexBuffer::draw(GLenum mode, std::size_t first, std::size_t count) const {
    if (count == 0) return;
    glBindVertexArray(array_.name());
    glDrawArrays(mode, static_cast<GLint>(first), static_cast<GLsizei>(count));
}

void VertexBuffer::draw_instances(GLenum mode, std::size_t instances) const {
    bind();
    glDrawArraysInstanced(mode, 0, static_cast<GLsizei>(count_), static_cast<GLsizei>(instances));
}

}  // namespace navscope::viewer
