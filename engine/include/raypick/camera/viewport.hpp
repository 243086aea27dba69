/// Window units, which cursors come in, and framebuffer pixels, which pictures come in.
#pragma once

#include <raypick/geometry/vectors.hpp>

namespace raypick {

/// A continuous position in window units from the top left, as GLFW reports the cursor.
struct WindowPoint {
    double x = 0;
    double y = 0;

    WindowPoint() = default;

    template <typename X, typename Y>
    WindowPoint(X across, Y down) : x{static_cast<double>(across)}, y{static_cast<double>(down)} {}

    template <typename T, glm::qualifier Q>
    WindowPoint(const glm::vec<2, T, Q>& v) : WindowPoint{v.x, v.y} {}

    friend bool operator==(const WindowPoint&, const WindowPoint&) = default;
};

/// A size in window units.
struct WindowSize {
    double width = 0;
    double height = 0;

    WindowSize() = default;

    template <typename W, typename H>
    WindowSize(W across, H down) : width{static_cast<double>(across)}, height{static_cast<double>(down)} {}

    template <typename T, glm::qualifier Q>
    WindowSize(const glm::vec<2, T, Q>& v) : WindowSize{v.x, v.y} {}

    friend bool operator==(const WindowSize&, const WindowSize&) = default;
};

/// One pixel of the framebuffer, counted from its top left.
struct Pixel {
    int column = 0;
    int row = 0;

    friend bool operator==(const Pixel&, const Pixel&) = default;
};

/// The part of the window that shows the scene.
struct Viewport {
    WindowSize size{1280, 720};
    /// Its top left corner in the window.
    WindowPoint offset{};
    /// Framebuffer pixels per window unit. No ray depends on it.
    double scale = 1;

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

/// Edges count as inside. An empty viewport, as of a minimised window, contains nothing.
[[nodiscard]] bool contains(const Viewport& viewport, WindowPoint point);

[[nodiscard]] WindowPoint center_of(const Viewport& viewport);
[[nodiscard]] double window_distance(WindowPoint a, WindowPoint b);

[[nodiscard]] Pixel pixel_at(const Viewport& viewport, WindowPoint point);
[[nodiscard]] WindowPoint pixel_center(const Viewport& viewport, Pixel pixel);

} // namespace raypick
