// Operations on axis-aligned bounding boxes (AABBs), for which the public type is `Box`.
#pragma once

#include "geometry/math.hpp"

#include <raypick/geometry/shapes.hpp>

#include <array>
#include <optional>

namespace raypick::detail {

inline Box merged(const Box& a, const Box& b) {
    return {lower(a.min, b.min), upper(a.max, b.max)};
}

inline void include(std::optional<Box>& sum, const std::optional<Box>& box) {
    if (box)
        sum = sum ? merged(*sum, *box) : *box;
}

inline bool encloses(const Box& outer, const Box& inner) {
    return smallest(lower(inner.min - outer.min, outer.max - inner.max)) >= 0;
}

inline Vec3 center_of(const Box& box) {
    return 0.5 * box.min + 0.5 * box.max;
}

/// The largest magnitude of a coordinate in the box, along each axis.
inline Vec3 magnitudes(const Box& box) {
    return upper(magnitudes(box.min), magnitudes(box.max));
}

inline Box grown(const Box& box, double margin) {
    return {box.min - margin, box.max + margin};
}

/// The AABB round a box under a linear map (Arvo, 1990).
inline Box transformed(const Box& box, const Mat3& linear) {
    const auto along = [](const Vec3& column, double least, double greatest) {
        return Box{lower(column * least, column * greatest), upper(column * least, column * greatest)};
    };
    const Box x = along(linear[0], box.min.x, box.max.x);
    const Box y = along(linear[1], box.min.y, box.max.y);
    const Box z = along(linear[2], box.min.z, box.max.z);
    return {x.min + y.min + z.min, x.max + y.max + z.max};
}

/// Bits 0, 1 and 2 of a corner's number choose `max` for x, y and z.
inline std::array<Vec3, 8> corners_of(const Box& box) {
    std::array<Vec3, 8> corners{};
    for (unsigned i = 0; i < 8; ++i)
        corners[i] = {(i & 1) != 0 ? box.max.x : box.min.x, (i & 2) != 0 ? box.max.y : box.min.y,
                      (i & 4) != 0 ? box.max.z : box.min.z};
    return corners;
}

} // namespace raypick::detail
