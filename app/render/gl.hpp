/// Owners of OpenGL objects. All of them need a current 3.3 context, from construction to destruction.
#pragma once

#include "render/pixels.hpp"

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <utility>

namespace raypick::render {

enum class GlKind { buffer, vertex_array, texture, framebuffer, renderbuffer, program };

[[nodiscard]] GLuint create_name(GlKind kind);
void delete_name(GlKind kind, GLuint name);

template <GlKind Kind>
class GlName {
public:
    GlName() : name_{create_name(Kind)} {}
    GlName(GlName&& other) noexcept : name_{std::exchange(other.name_, 0)} {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlName() { delete_name(Kind, name_); }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_;
};

using Buffer = GlName<GlKind::buffer>;
using VertexArray = GlName<GlKind::vertex_array>;
using Texture = GlName<GlKind::texture>;

/// Replaces the buffer's contents, and leaves it bound to `GL_ARRAY_BUFFER`.
void stream_into(const Buffer& buffer, std::span<const std::byte> bytes);

/// OpenGL takes an offset into a buffer in the place of a pointer.
[[nodiscard]] const std::byte* as_pointer(std::size_t offset);

enum class Rate { per_vertex, per_instance };

/// One input of a vertex shader. Bytes and packed numbers are normalised; `GL_UNSIGNED_INT` stays whole.
struct Attribute {
    GLuint location = 0;
    GLint components = 4;
    GLenum type = GL_FLOAT;
    std::size_t offset = 0;
};

/// Feeds an attribute from the buffer bound to `GL_ARRAY_BUFFER`.
void feed(const Attribute& attribute, std::size_t stride, Rate rate);

enum class Blend { off, premultiplied, brightest, multiplied };
enum class DepthUse { ignore, test, test_and_write };

void set_blend(Blend blend);
void set_depth(DepthUse use);
void set_scissor(const PixelRect& rect);

/// The texture units that the shaders' samplers of the same names read.
enum class Unit { picture, scene_depth, mask, shadow };

void bind_texture(Unit unit, const Texture& texture);

struct CanvasFormat {
    /// `GL_RGBA8` or `GL_RG32UI`.
    GLenum color = GL_RGBA8;
    bool depth = false;
    /// Over 1, the canvas can only be drawn to and copied from.
    int samples = 1;
};

/// A framebuffer with its attachments. It takes no memory until it is first begun.
class Canvas {
public:
    explicit Canvas(CanvasFormat format) : format_{format} {}

    /// Makes it the target of drawing and reading, at this size. A new size loses the picture. Throws
    /// `Error` if the driver cannot make it.
    void begin(PixelSize size);

    /// Copies a rectangle to a canvas of the same size, averaging the samples of each pixel's color.
    void copy_into(const Canvas& target, const PixelRect& rect) const;
    [[nodiscard]] const Texture& color() const { return color_; }
    [[nodiscard]] const Texture& depth() const { return depth_; }

private:
    void allocate();

    CanvasFormat format_;
    PixelSize size_;
    GlName<GlKind::framebuffer> framebuffer_;
    Texture color_;
    Texture depth_;
    GlName<GlKind::renderbuffer> sampled_color_;
    GlName<GlKind::renderbuffer> sampled_depth_;
};

enum class Finish { rough, smooth };

/// A canvas that can be painted with or without multisampling.
class SmoothCanvas {
public:
    explicit SmoothCanvas(CanvasFormat format) : result_{format}, sampled_{{format.color, format.depth, 4}} {}

    /// Makes a cleared rectangle the target. With a smooth finish, the result stays as it was until `end`.
    void start(PixelSize size, const PixelRect& rect, Finish finish);
    /// Makes that rectangle the target again.
    void resume();
    void end();

    [[nodiscard]] const Canvas& result() const { return result_; }
    [[nodiscard]] Canvas& result() { return result_; }

private:
    Canvas result_;
    Canvas sampled_;
    PixelSize size_;
    PixelRect rect_;
    Finish finish_ = Finish::rough;
};

/// Clears the target's color to nothing and its depth to the farthest, within the scissor.
void clear_target();

} // namespace raypick::render
