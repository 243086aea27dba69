/// Shader programs, made from the files of shaders/.
#pragma once

#include "editor/draw_list.hpp"
#include "render/gl.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::render {

/// The binding point of common.glsl's `Frame` block.
inline constexpr GLuint frame_binding = 0;

/// It is compiled when first used, so that the window does not wait for shaders it may never need.
class Program {
public:
    /// A stage's kind is its file's extension. Each stage starts with `defines`, then common.glsl.
    explicit Program(std::vector<std::string_view> files, std::string defines = {})
        : files_{std::move(files)}, defines_{std::move(defines)} {}

    /// Throws `Error` with the driver's log.
    Program& use();

    /// These set a uniform of the program in use.
    Program& set(const char* name, double value);
    Program& set(const char* name, int value);
    Program& set(const char* name, const Vec3& value);
    Program& set(const char* name, const Vec4& value);
    Program& set(const char* name, const editor::Color& value);

    /// For a program that starts with rect.vert: shades each pixel of the rectangle.
    void cover(const PixelRect& rect);

private:
    void link();
    [[nodiscard]] GLint location(const char* name) const;

    std::vector<std::string_view> files_;
    std::string defines_;
    std::optional<GlName<GlKind::program>> program_;
    VertexArray no_attributes_;
};

} // namespace raypick::render
