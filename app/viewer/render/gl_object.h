#pragma once

#include <utility>

#include <glad/gl.h>

namespace navscope::viewer {

/// Owns one OpenGL name. The context must outlive it.
template <PFNGLGENBUFFERSPROC& Generate, PFNGLDELETEBUFFERSPROC& Delete>
class GlObject {
public:
    GlObject() { Generate(1, &name_); }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() { Delete(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = GlObject<glGenBuffers, glDeleteBuffers>;
using VertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = GlObject<glGenTextures, glDeleteTextures>;
using Framebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

}  // namespace navscope::viewer
