#pragma once

#include <filesystem>

#include <glm/vec2.hpp>

#include "app/viewer/render/gl_object.h"
#include "core/base/result.h"

namespace navscope::viewer {

/// An off-screen image with depth, smoothed by multisampling.
class RenderTarget {
public:
    explicit RenderTarget(int samples) : samples_(samples) {}

    /// Directs drawing here, at this size.
    void begin(glm::ivec2 pixels);
    /// Fills `texture()` with what was drawn, and directs drawing to the window again.
    void end() const;

    /// Its first row is the bottom one.
    [[nodiscard]] GLuint texture() const { return texture_.name(); }
    [[nodiscard]] Result<void> save_png(const std::filesystem::path& file) const;

private:
    int samples_;
    glm::ivec2 pixels_{0};
    Renderbuffer colour_;
    Renderbuffer depth_;
    Framebuffer drawn_;
    Texture texture_;
    Framebuffer resolved_;
};

}  // namespace navscope::viewer
