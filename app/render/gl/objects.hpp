/// RAII owners of OpenGL objects. They need a current context for as long as they live, and use only what
/// OpenGL 3.3 and WebGL2 share.
#pragma once

#include "render/gl/api.hpp"
#include "render/gl/pixels.hpp"

#include <array>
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

/// The divisor of an attribute. A `per_draw` one has the same value for all instances.
enum class Rate : GLuint { per_vertex = 0, per_instance = 1, per_draw = 1U << 30U };

/// One input of a vertex shader. Bytes and packed numbers are normalised; `GL_UNSIGNED_INT` stays whole.
struct Attribute {
    GLuint location = 0;
    GLint components = 4;
    GLenum type = GL_FLOAT;
    std::size_t offset = 0;
};

/// Feeds an attribute from the buffer bound to `GL_ARRAY_BUFFER`.
void set_attribute(const Attribute& attribute, std::size_t stride, Rate rate);

enum class Blend { off, premultiplied, brightest, multiplied, screen };
enum class DepthUse { ignore, test, test_and_write };

void set_state(Blend blend, DepthUse depth);
void set_scissor(const PixelRect& rect);

/// The texture units, and the shaders' samplers that read them.
enum class TextureUnit {
    picture,
    scene_depth,
    mask,
    shadow,
    base_image,
    opacity_image,
    rig,
    pose,
    splats,
    splat_order
};
inline constexpr std::array sampler_names{"picture",       "scene_depth", "mask", "shadow", "base_image",
                                          "opacity_image", "rig",         "pose", "splats", "splat_order"};

[[nodiscard]] std::size_t largest_texture_side();

void bind_texture(TextureUnit unit, const Texture& texture);

struct TexelFormat {
    GLenum stored;
    GLenum layout;
    GLenum type;
    GLint filter;
};

inline constexpr TexelFormat color_texels{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR};

/// Replaces the texture's image, clamped at its edges, and leaves it bound. `texels` may be null.
void set_texels(TextureUnit unit, const Texture& texture, const TexelFormat& format, PixelSize size,
                const void* texels);

struct TargetFormat {
    TexelFormat color = color_texels;
    bool depth = false;
    /// Over 1, the target can only be drawn to and copied from.
    int samples = 1;
};

/// A framebuffer with its attachments. It takes no memory until it is first begun.
class RenderTarget {
public:
    explicit RenderTarget(TargetFormat format) : format_{format} {}

    /// Makes it the target of drawing and reading, at this size. A new size loses the picture. Throws
    /// `Error` if the driver cannot make it.
    void begin(PixelSize size);

    /// Copies a rectangle to a target of the same size, averaging the samples of each pixel's color.
    void copy_into(const RenderTarget& target, const PixelRect& rect) const;
    [[nodiscard]] const Texture& color() const { return color_.texture; }
    [[nodiscard]] const Texture& depth() const { return depth_.texture; }

private:
    /// The number of samples says which of the two is used.
    struct Attachment {
        Texture texture;
        GlName<GlKind::renderbuffer> samples;
    };

    void attach(GLenum point, const TexelFormat& format, const Attachment& attachment) const;

    TargetFormat format_;
    PixelSize size_;
    GlName<GlKind::framebuffer> framebuffer_;
    Attachment color_;
    Attachment depth_;
};

enum class Antialiasing { off, msaa };

/// A render target that can be drawn to with or without MSAA.
class MsaaTarget {
public:
    explicit MsaaTarget(TargetFormat format) : result_{format}, sampled_{{format.color, format.depth, 4}} {}

    /// Makes a cleared rectangle the target. With MSAA, the result stays as it was until `end`.
    void start(PixelSize size, const PixelRect& rect, Antialiasing antialiasing);
    /// Makes that rectangle the target again.
    void resume();
    void end();

    [[nodiscard]] const PixelRect& rect() const { return rect_; }
    [[nodiscard]] Antialiasing antialiasing() const { return antialiasing_; }
    [[nodiscard]] RenderTarget& result() { return result_; }

private:
    RenderTarget result_;
    RenderTarget sampled_;
    PixelSize size_;
    PixelRect rect_;
    Antialiasing antialiasing_ = Antialiasing::off;
};

/// Clears the target's color to nothing and its depth to the farthest, within the scissor.
void clear_target();

} // namespace raypick::render
