// The types of the SIMD ray kernel, which is written once with Highway in this folder's .inl files.
//
// The kernel is a conservative filter in float. It names every triangle that the ray could touch, allowing
// for all its own rounding, and one scalar function retests each in double. So every CPU gives the same
// answer, with or without a BVH.
//
// That retest is a `float(const LeafTriangle&)`. It returns the new t_max, which is negative to stop.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// A ray in a mesh's space that starts near it.
struct KernelRay {
    std::array<float, 3> origin;
    /// Its largest component is 1 or -1, and distances are multiples of it.
    std::array<float, 3> direction;
    /// One over `direction`, within `max_reciprocal`.
    std::array<float, 3> reciprocal;
    /// Which component is the largest.
    unsigned axis;
    /// Bounds the ray's error in double, and that part of the kernel's which grows with the origin's
    /// magnitude.
    float margin;
    float length;
};

/// Clamping a reciprocal to this turns the ray by 2^-28, well within `box_margin`, and its product with
/// `max_coordinate` is still a float.
inline constexpr double max_reciprocal = 0x1p28;

/// Rounds a ray to float. `error` bounds how far it is from the true one, before that.
RAYPICK_INLINE KernelRay kernel_ray(const Vec3& start, const Vec3& direction, double error, float length) {
    const Vec3 speeds = magnitudes(direction);
    const Vec3 inverse = 1.0 / direction;
    const auto to_floats = [](const Vec3& v) {
        return std::array{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    };
    const auto reciprocal = [speed = largest(speeds)](double x) {
        return static_cast<float>(std::copysign(std::min(std::abs(x) * speed, max_reciprocal), x));
    };
    return {.origin = to_floats(start),
            .direction = to_floats(direction * smallest(magnitudes(inverse))),
            .reciprocal = {reciprocal(inverse.x), reciprocal(inverse.y), reciprocal(inverse.z)},
            .axis = static_cast<unsigned>(largest_axis(speeds)),
            .margin = static_cast<float>(error + box_margin / 2 * largest(magnitudes(start))),
            .length = length};
}

class TraversalObserver {
public:
    virtual void enter(Child child) = 0;

protected:
    ~TraversalObserver() = default;
};

/// One lane of a leaf's rows.
struct LeafTriangle {
    const float* first;
    std::size_t row_length;
    std::uint32_t number;
    const std::uint32_t* indices;

    [[nodiscard]] Vec3f corner(std::size_t n) const {
        const float* x = first + 3 * n * row_length;
        return {x[0], x[row_length], x[2 * row_length]};
    }
};

} // namespace raypick::detail
