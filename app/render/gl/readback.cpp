#include "render/gl/readback.hpp"

namespace raypick::render {

Readback::Readback(const PixelRect& rect) : count_{rect.size().area()} {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels_.get());
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(count_ * sizeof(IdTexel)), nullptr,
                 GL_STREAM_READ);
    glReadPixels(rect.left, rect.bottom, rect.size().width, rect.size().height, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

std::optional<std::vector<IdTexel>> Readback::poll() const {
    // Without the flush, a fence may stay in the driver's queue and never be signalled.
    if (glClientWaitSync(fence_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        return std::nullopt;
    std::vector<IdTexel> texels(count_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels_.get());
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(count_ * sizeof(IdTexel)),
                       texels.data());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return texels;
}

} // namespace raypick::render
