#include "render/gl/program.hpp"

#include "embedded/embedded.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

namespace raypick::render {
namespace {

void attach_stage(GLuint program, GLenum stage, std::string_view file, std::string_view defines) {
    const std::string source =
        fmt::format("{}\n#define VARYING {}\n{}\n{}\n{}\n#line 1\n{}", glsl_version,
                    stage == GL_VERTEX_SHADER ? "out" : "in", defines, embedded::shader("common.glsl"),
                    embedded::shader("instance.glsl"), embedded::shader(file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = GL_FALSE;
    std::array<char, 2048> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
    glDeleteShader(shader); // It lasts as long as it is attached.
    if (compiled == GL_FALSE)
        throw Error{fmt::format("the graphics driver cannot compile {}: {}", file, log.data())};
}

} // namespace

void Program::link() {
    GlName<GlKind::program> program;
    const GLuint name = program.get();
    attach_stage(name, GL_VERTEX_SHADER, files_[0], defines_);
    attach_stage(name, GL_FRAGMENT_SHADER, files_[1], defines_);
    glLinkProgram(name);

    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(name, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Error{fmt::format("the graphics driver cannot link {}: {}", files_.back(), log.data())};
    }
    program_ = std::move(program);

    // GLSL 3.30 cannot state bindings itself.
    if (const GLuint block = glGetUniformBlockIndex(name, "Frame"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(name, block, frame_binding);
    glUseProgram(name);
    for (std::size_t unit = 0; unit < sampler_names.size(); ++unit)
        set(sampler_names[unit], static_cast<int>(unit));
}

Program& Program::use() {
    if (!program_)
        link();
    glUseProgram(program_->get());
    return *this;
}

GLint Program::location(const char* name) const {
    return glGetUniformLocation(program_->get(), name);
}

Program& Program::set(const char* name, double value) {
    glUniform1f(location(name), static_cast<float>(value));
    return *this;
}

Program& Program::set(const char* name, int value) {
    glUniform1i(location(name), value);
    return *this;
}

Program& Program::set(const char* name, const Vec3& value) {
    glUniform3fv(location(name), 1, glm::value_ptr(glm::vec3{value}));
    return *this;
}

Program& Program::set(const char* name, const Vec4& value) {
    glUniform4fv(location(name), 1, glm::value_ptr(glm::vec4{value}));
    return *this;
}

Program& Program::set(const char* name, const draw::Color& value) {
    return set(name, Vec4{value.red, value.green, value.blue, value.alpha});
}

void Program::cover(const PixelRect& rect) {
    if (rect.empty())
        return;
    set("rect", Vec4{rect.left, rect.bottom, rect.right, rect.top});
    glBindVertexArray(no_attributes_.get());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace raypick::render
