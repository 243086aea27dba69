// Works on a large geometry a run at a time, so that a query need not wait for a copy of it.
// src/shapes/window.ts fills the window and describes the exports.
#include "geometry.hpp"

#include "mesh/posed.hpp"
#include "mesh/simd/kernel.hpp"
#include "mesh/simd/reductions.hpp"

#include <hwy/highway.h>

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"
#include "mesh/simd/position_vectors.inl"

#include "mesh/simd/triangle_filter.inl"

#include "mesh/simd/scan.inl"

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE

namespace raypick::three {

using namespace detail;
namespace simd = detail::HWY_NAMESPACE;

/// It has as many places as `runLength` in src/shapes/window.ts.
union Window {
    static constexpr std::size_t length = 8192;

    std::array<std::uint32_t, 3 * length> corners;
    std::array<Vec3f, length> positions;
    Box bounds;
};

/// It is never allocated, so that using it cannot grow the memory under a view that JavaScript holds.
RAYPICK_EXPORT Window* window_address() {
    static Window window{.corners = {}};
    return &window;
}

RAYPICK_EXPORT bool window_measure(Window* window, std::size_t count) {
    const std::optional<Box> bounds = bounds_of(std::span{window->positions}.first(count));
    if (bounds)
        window->bounds = *bounds;
    return bounds.has_value();
}

RAYPICK_EXPORT bool window_classify(const Window* window, std::size_t count, std::uint8_t* codes, double x,
                                    double y, double z, double along_x, double along_y, double along_z) {
    const std::span<const Vec3f> positions = std::span{window->positions}.first(count);
    const std::optional<Box> bounds = bounds_of(positions);
    const Vec3 origin{x, y, z};
    const Vec3 direction{along_x, along_y, along_z};
    if (!(bounds && norm(origin) < max_coordinate && norm(direction) > 0.5))
        return false;
    // The codes are about the ray's whole line, and float is finest at its point nearest zero. The margins
    // are those of a scan: the vertices' rounding, the kernel's, and that of moving the origin.
    const double rounded = box_margin * largest(magnitudes(*bounds));
    const KernelRay ray = kernel_ray(origin - glm::dot(origin, direction) * direction, direction,
                                     2 * (rounded + 64 * rounding * largest(magnitudes(origin))), 0);
    simd::write_side_codes(positions, ray, ray.margin + static_cast<float>(rounded), codes);
    return true;
}

RAYPICK_EXPORT void window_number(Window* window, std::size_t count, std::uint32_t first_vertex) {
    std::iota(window->corners.begin(), window->corners.begin() + 3 * count, first_vertex);
}

RAYPICK_EXPORT int window_cull(Window* window, std::size_t count, const std::uint8_t* codes,
                               std::size_t vertex_count) {
    const std::uint32_t* first = window->corners.data();
    const std::uint32_t* end = first + 3 * count;
    if (greatest_index({first, end}) >= vertex_count)
        return -1;
    int left = 0;
    for (const std::uint32_t* corner = first; (corner = simd::first_unculled(codes, 0, corner, end)) != end;
         corner += 3)
        window->corners[left++] = static_cast<std::uint32_t>((corner - first) / 3);
    return left;
}

} // namespace raypick::three
