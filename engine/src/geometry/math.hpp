// Component-wise vector arithmetic, and the unit of rounding error that the whole engine shares.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string>

/// For the few functions on every ray's path, whose vectors must stay in registers.
#if defined(_MSC_VER)
#define RAYPICK_INLINE __forceinline
#elif defined(RAYPICK_LEAST_CODE)
#define RAYPICK_INLINE inline
#else
#define RAYPICK_INLINE [[gnu::always_inline]] inline
#endif

namespace raypick::detail {

using Vec2 = glm::vec<2, double, glm::packed_highp>;
using Mat3 = glm::mat<3, 3, double, glm::packed_highp>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Bounds the relative error of a number that has been read from text and been through a few sums and
/// products: eight roundings of half an epsilon each.
inline constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();

/// Tests the bits, because the linker may pick a caller's copy of `std::isfinite`, which `-ffast-math` makes
/// constant.
inline bool is_finite(double x) {
    constexpr std::uint64_t exponent = 0x7FF0000000000000;
    return (std::bit_cast<std::uint64_t>(x) & exponent) != exponent;
}
inline bool is_finite(const Vec3& v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(v.z);
}
inline bool is_finite(const Vec4& v) {
    return is_finite(Vec3(v)) && is_finite(v.w);
}
inline bool is_finite(const Mat4& m) {
    return is_finite(m[0]) && is_finite(m[1]) && is_finite(m[2]) && is_finite(m[3]);
}

inline Vec3 magnitudes(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
inline Vec3 lower(const Vec3& a, const Vec3& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
inline Vec3 upper(const Vec3& a, const Vec3& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline double smallest(const Vec3& v) {
    return std::min(std::min(v.x, v.y), v.z);
}
inline double largest(const Vec3& v) {
    return std::max(std::max(v.x, v.y), v.z);
}
inline bool is_zero(const Vec3& v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}
inline bool is_diagonal(const Mat3& m) {
    return m[0].y == 0 && m[0].z == 0 && m[1].x == 0 && m[1].z == 0 && m[2].x == 0 && m[2].y == 0;
}

/// Returns the axis of the largest component, with no branch to mispredict.
inline int largest_axis(const Vec3& v) {
    const int z_wins = static_cast<int>(v.z > std::max(v.x, v.y));
    return (static_cast<int>(v.y > v.x) & ~z_wins) | 2 * z_wins;
}

/// GLM's own subscript is a switch.
inline double component(const Vec3& v, int axis) {
    return (&v.x)[axis];
}

double norm_by_scaling(double x, double y, double z);

/// Whether a squared length has neither overflowed nor lost digits.
RAYPICK_INLINE bool is_ordinary_square(double squared) {
    return squared > 1e-280 && squared < 1e280;
}

/// Also right where the square of the length would overflow or vanish.
RAYPICK_INLINE double norm(const Vec3& v) {
    const double squared = glm::dot(v, v);
    if (is_ordinary_square(squared)) [[likely]]
        return std::sqrt(squared);
    return norm_by_scaling(v.x, v.y, v.z);
}

/// Not finite for a zero vector.
RAYPICK_INLINE Vec3 unit(const Vec3& v) {
    return v / norm(v);
}

inline double to_radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}
inline double to_degrees(double radians) {
    return radians * (180 / std::numbers::pi);
}

} // namespace raypick::detail
