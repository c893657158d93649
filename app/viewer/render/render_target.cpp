#include "app/viewer/render/render_target.h"

#include <string>
#include <vector>

#include <stb_image_write.h>

#include "core/io/file.h"

namespace navscope::viewer {

void RenderTarget::begin(glm::ivec2 pixels) {
    if (pixels != pixels_) {
        pixels_ = pixels;
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.x, pixels.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);

        glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
        const auto attach = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_, format, pixels.x, pixels.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
        };
        attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
    glViewport(0, 0, pixels.x, pixels.y);
}

void RenderTarget::end() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
    glBlitFramebuffer(0, 0, pixels_.x, pixels_.y, 0, 0, pixels_.x, pixels_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Result<void> RenderTarget::save_png(const std::filesystem::path& file) const {
    constexpr int channels = 3;
    const int row = pixels_.x * channels;
    std::vector<unsigned char> rows(static_cast<std::size_t>(row) * pixels_.y);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, rows.data());
    if (glGetError() != GL_NO_ERROR) return fail("The graphics driver could not draw a picture of this size.");

    std::string png;
    const auto append = [](void* bytes, void* more, int count) {
        static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), count);
    };
    // From the last row backwards, since OpenGL stores the bottom row first.
    if (stbi_write_png_to_func(append, &png, pixels_.x, pixels_.y, channels, &rows[rows.size() - row], -row) == 0) {
        return fail("There is not enough memory to encode the screenshot.");
    }
    return write_bytes(file, png);
}

}  // namespace navscope::viewer
