/// Asynchronous readback of the ID buffer, through a pixel buffer object and a fence.
#pragma once

#include "render/gl/objects.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

namespace raypick::render {

/// One pixel of the ID buffer. WebGL2 is sure to read it only as four integers, hence the padding.
struct IdTexel {
    /// A place in the list of instances, plus 1; or 0 for nothing.
    std::uint32_t instance = 0;
    /// On splats, the splat.
    std::uint32_t triangle = 0;
    /// Only splats give it.
    float depth = 0;
    std::uint32_t padding = 0;
};

/// A copy into a pixel buffer, and the fence that tells when it is done.
class Readback {
public:
    /// Starts to copy from the current target, which holds `IdTexel`s.
    explicit Readback(const PixelRect& rect);

    /// Nothing while the GPU is still at work. Rows run from the bottom up.
    [[nodiscard]] std::optional<std::vector<IdTexel>> poll() const;

private:
    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };

    std::size_t count_;
    Buffer pixels_;
    std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> fence_;
};

} // namespace raypick::render
