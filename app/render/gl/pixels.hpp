/// Sizes and regions of a framebuffer.
#pragma once

#include <raypick/camera/viewport.hpp>

#include <algorithm>
#include <cstddef>

namespace raypick::render {

struct PixelSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }

    friend bool operator==(const PixelSize&, const PixelSize&) = default;
};

/// Counted from the bottom left, as OpenGL does. `right` and `top` are just outside it.
struct PixelRect {
    int left = 0;
    int bottom = 0;
    int right = 0;
    int top = 0;

    [[nodiscard]] bool empty() const { return right <= left || top <= bottom; }
    [[nodiscard]] PixelSize size() const { return {right - left, top - bottom}; }

    friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

[[nodiscard]] inline PixelRect whole(PixelSize size) {
    return {0, 0, size.width, size.height};
}

[[nodiscard]] inline PixelRect intersection(const PixelRect& a, const PixelRect& b) {
    return {std::max(a.left, b.left), std::max(a.bottom, b.bottom), std::min(a.right, b.right),
            std::min(a.top, b.top)};
}

[[nodiscard]] inline PixelRect bounding_rect(const PixelRect& a, const PixelRect& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.bottom, b.bottom), std::max(a.right, b.right),
            std::max(a.top, b.top)};
}

/// The window, as far as drawing cares.
struct Surface {
    PixelSize pixels;
    WindowSize size;
    /// Window units per unit of interface size: 2 where a dense display counts window units in pixels.
    double interface_scale = 1;

    /// Framebuffer pixels per window unit.
    [[nodiscard]] double scale() const { return pixels.width / size.width; }

    friend bool operator==(const Surface&, const Surface&) = default;
};

} // namespace raypick::render
