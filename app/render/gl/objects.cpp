#include "render/gl/objects.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

namespace raypick::render {
namespace {

constexpr TexelFormat depth_texels{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_NEAREST};

} // namespace

GLuint create_name(GlKind kind) {
    if (kind == GlKind::program)
        return glCreateProgram();
    GLuint name = 0;
    const std::array by_kind{glGenBuffers, glGenVertexArrays, glGenTextures, glGenFramebuffers,
                             glGenRenderbuffers};
    by_kind.at(static_cast<std::size_t>(kind))(1, &name);
    return name;
}

void delete_name(GlKind kind, GLuint name) {
    if (kind == GlKind::program)
        return glDeleteProgram(name);
    const std::array by_kind{glDeleteBuffers, glDeleteVertexArrays, glDeleteTextures, glDeleteFramebuffers,
                             glDeleteRenderbuffers};
    by_kind.at(static_cast<std::size_t>(kind))(1, &name);
}

void stream_into(const Buffer& buffer, std::span<const std::byte> bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.get());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
}

const std::byte* as_pointer(std::size_t offset) {
    return reinterpret_cast<const std::byte*>(offset); // NOLINT(performance-no-int-to-ptr)
}

void set_attribute(const Attribute& attribute, std::size_t stride, Rate rate) {
    const std::byte* offset = as_pointer(attribute.offset);
    const auto step = static_cast<GLsizei>(stride);
    glEnableVertexAttribArray(attribute.location);
    if (attribute.type == GL_UNSIGNED_INT)
        glVertexAttribIPointer(attribute.location, attribute.components, attribute.type, step, offset);
    else
        glVertexAttribPointer(attribute.location, attribute.components, attribute.type,
                              attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, step, offset);
    glVertexAttribDivisor(attribute.location, static_cast<GLuint>(rate));
}

void set_state(Blend blend, DepthUse depth) {
    (blend == Blend::off ? glDisable : glEnable)(GL_BLEND);
    glBlendEquation(blend == Blend::brightest ? GL_MAX : GL_FUNC_ADD);
    if (blend == Blend::multiplied)
        glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    else
        glBlendFunc(GL_ONE, blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    (depth == DepthUse::ignore ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthMask(depth == DepthUse::test_and_write ? GL_TRUE : GL_FALSE);
}

void set_scissor(const PixelRect& rect) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.left, rect.bottom, std::max(rect.right - rect.left, 0),
              std::max(rect.top - rect.bottom, 0));
}

std::size_t largest_texture_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return static_cast<std::size_t>(side);
}

void bind_texture(TextureUnit unit, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture.get());
}

void set_texels(TextureUnit unit, const Texture& texture, const TexelFormat& format, PixelSize size,
                const void* texels) {
    bind_texture(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.stored), size.width, size.height, 0,
                 format.layout, format.type, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, format.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void RenderTarget::begin(PixelSize size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    if (size != size_) {
        size_ = size;
        attach(GL_COLOR_ATTACHMENT0, format_.color, color_);
        if (format_.depth)
            attach(GL_DEPTH_ATTACHMENT, depth_texels, depth_);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            size_ = {};
            throw Error{fmt::format("the graphics driver cannot make a picture of {} x {} pixels", size.width,
                                    size.height)};
        }
    }
    glViewport(0, 0, size.width, size.height);
    glDisable(GL_SCISSOR_TEST);
}

void RenderTarget::copy_into(const RenderTarget& target, const PixelRect& rect) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer_.get());
    glBlitFramebuffer(rect.left, rect.bottom, rect.right, rect.top, rect.left, rect.bottom, rect.right,
                      rect.top, GL_COLOR_BUFFER_BIT | (format_.depth ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
}

void RenderTarget::attach(GLenum point, const TexelFormat& format, const Attachment& attachment) const {
    if (format_.samples > 1) {
        glBindRenderbuffer(GL_RENDERBUFFER, attachment.samples.get());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, format_.samples, format.stored, size_.width,
                                         size_.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, attachment.samples.get());
    } else {
        set_texels(TextureUnit::picture, attachment.texture, format, size_, nullptr);
        glBindTexture(GL_TEXTURE_2D, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, attachment.texture.get(), 0);
    }
}

void MsaaTarget::start(PixelSize size, const PixelRect& rect, Antialiasing antialiasing) {
    size_ = size;
    rect_ = rect;
    antialiasing_ = rect.empty() ? Antialiasing::off : antialiasing;
    resume();
    if (antialiasing_ == Antialiasing::off)
        glDisable(GL_SCISSOR_TEST);
    clear_target();
    set_scissor(rect_);
}

void MsaaTarget::resume() {
    (antialiasing_ == Antialiasing::msaa ? sampled_ : result_).begin(size_);
    set_scissor(rect_);
}

void MsaaTarget::end() {
    if (antialiasing_ == Antialiasing::off)
        return;
    result_.begin(size_);
    clear_target();
    sampled_.copy_into(result_, rect_);
}

void clear_target() {
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace raypick::render
