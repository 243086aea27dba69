#include "geometry/math.hpp"

#include <raypick/camera/viewport.hpp>

namespace raypick {
namespace {

int pixel_number(double window_units, double scale) {
    constexpr double limit = std::numeric_limits<int>::max();
    const double number = std::floor(window_units * scale);
    return static_cast<int>(number > -limit ? std::min(number, limit) : -limit);
}

} // namespace

bool contains(const Viewport& viewport, WindowPoint point) {
    const auto& [size, offset, scale] = viewport;
    return size.width > 0 && size.height > 0 && point.x >= offset.x && point.x <= offset.x + size.width &&
           point.y >= offset.y && point.y <= offset.y + size.height;
}

WindowPoint center_of(const Viewport& viewport) {
    return {viewport.offset.x + viewport.size.width / 2, viewport.offset.y + viewport.size.height / 2};
}

double window_distance(WindowPoint a, WindowPoint b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Pixel pixel_at(const Viewport& viewport, WindowPoint point) {
    return {pixel_number(point.x, viewport.scale), pixel_number(point.y, viewport.scale)};
}

WindowPoint pixel_center(const Viewport& viewport, Pixel pixel) {
    return {(pixel.column + 0.5) / viewport.scale, (pixel.row + 0.5) / viewport.scale};
}

} // namespace raypick
