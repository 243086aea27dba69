#include "drawing.hpp"

#include <glad/gl.h>

#include <cstddef>
#include <span>

namespace {

constexpr const char* vertex_shader = R"(#version 330 core
uniform mat4 to_clip;
layout(location = 0) in vec2 vertex_uv;
layout(location = 1) in vec3 position;
out vec2 uv;
void main() {
    uv = vertex_uv;
    gl_Position = to_clip * vec4(position, 1);
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform vec2 spot;
in vec2 uv;
out vec4 color;
void main() {
    float square = mod(floor(uv.x * 8) + floor(uv.y * 8), 2);
    vec3 surface = vec3(uv, 0.9) * 0.4 + 0.3 + 0.15 * square;
    color = vec4(distance(uv, spot) < 0.03 ? vec3(0.9, 0.1, 0.1) : surface, 1);
})";

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

void upload(GLenum target, std::span<const std::byte> bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

void attribute(GLuint location, GLint floats, std::size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), start);
}

GLint uniform(const char* name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation(program, name);
}

} // namespace

void prepare_drawing(const Geometry& geometry) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_shader);
    attach(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{geometry.vertices}));
    upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{geometry.indices}));
    attribute(0, 2, offsetof(Vertex, uv));
    attribute(1, 3, offsetof(Vertex, position));
    glEnable(GL_DEPTH_TEST);
}

void draw(const Geometry& geometry, const glm::mat4& to_clip, std::optional<glm::vec2> spot) {
    const glm::vec2 at = spot.value_or(glm::vec2{-1, -1});
    glUniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, &to_clip[0][0]);
    glUniform2f(uniform("spot"), at.x, at.y);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(geometry.indices.size()), GL_UNSIGNED_SHORT, nullptr);
}
