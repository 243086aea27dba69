// From the window to the world, and back.
#include "c/values.hpp"

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_view_ray(const raypick_view* view, double x, double y, raypick_ray* ray) {
    return guarded(
        [&] { Output{ray, "ray"}.write(ray_to_c(ray_through(view_from(view), cursor_from(x, y)))); });
}

raypick_status raypick_view_project(const raypick_view* view, const double point[3], double xy[2],
                                    int32_t* in_front) {
    return guarded([&] {
        const std::span<double> to = array_of(xy, 2, "xy");
        const std::optional<WindowPoint> drawn = project(view_from(view), vector_from(point, "point"));
        required(in_front, "in_front") = drawn ? 1 : 0;
        to[0] = drawn.value_or(WindowPoint{}).x;
        to[1] = drawn.value_or(WindowPoint{}).y;
    });
}
