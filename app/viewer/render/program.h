#pragma once

#include <string_view>

#include <glad/gl.h>

#include <glm/mat4x4.hpp>

#include "app/viewer/colour.h"
#include "core/geometry/vector.h"

namespace navscope::viewer {

/// The files `name`.vert, `name`.frag and, if there is one, `name`.geom from shaders/, linked.
class Program {
public:
    /// Throws `std::runtime_error` with the driver's log when the driver refuses them.
    explicit Program(std::string_view name);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    /// Worth keeping for a uniform that is set thousands of times a frame.
    [[nodiscard]] GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    /// These set a uniform of the program in use.
    void set(const char* uniform, bool value) const { set(uniform, value ? 1 : 0); }
    void set(const char* uniform, int value) const;
    void set(const char* uniform, double value) const;
    void set(const char* uniform, const Vec2& value) const;
    void set(const char* uniform, const Vec3& value) const;
    void set(const char* uniform, Colour value) const;
    void set(const char* uniform, const glm::dmat4& value) const;

private:
    GLuint name_;
};

}  // namespace navscope::viewer
