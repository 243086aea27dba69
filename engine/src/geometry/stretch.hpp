// How much a linear map can lengthen a vector.
#pragma once

#include "geometry/math.hpp"

namespace raypick::detail {

/// The most that the image of a unit vector can reach along each axis.
inline Vec3 row_lengths(const Mat3& m) {
    const Mat3 rows = glm::transpose(m);
    return {norm(rows[0]), norm(rows[1]), norm(rows[2])};
}

/// Gershgorin's bound on the largest singular value. It is exact for a rotation with an even scale.
inline double greatest_stretch(const Mat3& m) {
    const double scale = largest(row_lengths(m));
    const Mat3 scaled = m * (1 / scale);
    const Mat3 gram = scaled * glm::transpose(scaled);
    return scale * std::sqrt(largest(magnitudes(gram[0]) + magnitudes(gram[1]) + magnitudes(gram[2])));
}

} // namespace raypick::detail
