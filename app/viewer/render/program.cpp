#include "app/viewer/render/program.h"

#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

namespace navscope::viewer {
namespace {

/// Null when there is no such file.
const char* shader_text(const std::string& file) {
    static const std::map<std::string_view, const char*> table{
#include <shader_table.inc>
    };
    const auto found = table.find(file);
    return found == table.end() ? nullptr : found->second;
}

void check(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log,
           std::string_view name) {
    GLint passed = 0;
    get(object, status, &passed);
    if (passed != 0) return;
    std::array<char, 2048> log{};
    get_log(object, log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("The graphics driver refused the shader {}: {}", name, log.data()));
}

}  // namespace

Program::Program(std::string_view name) : name_(glCreateProgram()) {
    for (const auto& [stage, extension] : {std::pair{GL_VERTEX_SHADER, "vert"}, std::pair{GL_GEOMETRY_SHADER, "geom"},
                                           std::pair{GL_FRAGMENT_SHADER, "frag"}}) {
        const std::string file = fmt::format("{}.{}", name, extension);
        const std::array<const char*, 3> texts{shader_text("common.glsl"), "#line 1\n", shader_text(file)};
        if (texts.back() == nullptr) continue;
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, texts.size(), texts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(name_, shader);
        glDeleteShader(shader);  // It lasts as long as the program that it is attached to.
        check(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
    }
    glLinkProgram(name_);
    check(name_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, name);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(location(uniform), value);
}

void Program::set(const char* uniform, double value) const {
    glUniform1f(location(uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, const Vec2& value) const {
    const glm::vec2 floats(value);
    glUniform2f(location(uniform), floats.x, floats.y);
}

void Program::set(const char* uniform, const Vec3& value) const {
    const glm::vec3 floats(value);
    glUniform3f(location(uniform), floats.x, floats.y, floats.z);
}

void Program::set(const char* uniform, Colour value) const {
    const glm::vec4 floats = glm::vec4(value.red, value.green, value.blue, value.alpha) / 255.0F;
    glUniform4f(location(uniform), floats.x, floats.y, floats.z, floats.w);
}

void Program::set(const char* uniform, const glm::dmat4& value) const {
    const glm::mat4 floats(value);
    glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &floats[0][0]);
}

}  // namespace navscope::viewer
