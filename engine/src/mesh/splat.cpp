// One Gaussian, from either of the forms in which renderers keep it.
#include "geometry/math.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>
#include <raypick/mesh/splats.hpp>

namespace raypick {

using namespace detail;

Splat Splat::from_scale_and_rotation(const Xyz& center, const Xyz& scale,
                                     const std::array<double, 4>& rotation, double opacity) {
    const Vec3 size = scale.vec();
    if (is_finite(size) && smallest(size) < 0)
        throw Error{"it has a negative scale, " + number_text(smallest(size)) +
                    "; give standard deviations, not their logarithms"};
    const auto [x, y, z, w] = rotation;
    const double squared = x * x + y * y + z * z + w * w;
    const double k = squared == 0 ? 0 : 2 / squared;
    return {center.vec(),
            {size.x * Vec3{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
             size.y * Vec3{k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
             size.z * Vec3{k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}},
            opacity};
}

// Cholesky's factorisation. Rounding leaves a flat splat's covariance slightly indefinite, so each entry is
// held to what its variance has left.
Splat Splat::from_covariance(const Xyz& center, const std::array<double, 6>& covariance, double opacity) {
    const auto [xx, xy, xz, yy, yz, zz] = covariance;
    if (const double sum = xx + xy + xz + yy + yz + zz; !is_finite(sum))
        return {center.vec(), {Vec3{sum}, Vec3{sum}, Vec3{sum}}, opacity};
    // The margin is for half floats.
    const auto is_possible = [margin = (xx + yy + zz) / 256](double product, double first, double second) {
        return std::abs(product) <= std::sqrt(first * second) + margin;
    };
    if (const double least = std::min({xx, yy, zz}); least < 0)
        throw Error{"its covariance has a negative variance, " + number_text(least) +
                    "; give it as xx, xy, xz, yy, yz, zz"};
    if (!is_possible(xy, xx, yy) || !is_possible(xz, xx, zz) || !is_possible(yz, yy, zz))
        throw Error{"its covariance is that of no ellipsoid; give it as xx, xy, xz, yy, yz, zz"};
    const auto root = [](double variance) { return std::sqrt(std::max(variance, 0.0)); };
    const auto entry = [&](double product, double pivot, double variance) {
        return pivot > 0 ? std::clamp(product / pivot, -root(variance), root(variance)) : 0;
    };
    const double l00 = root(xx);
    const double l10 = entry(xy, l00, yy);
    const double l20 = entry(xz, l00, zz);
    const double l11 = root(yy - l10 * l10);
    const double l21 = entry(yz - l10 * l20, l11, zz - l20 * l20);
    return {center.vec(),
            {Vec3{l00, l10, l20}, Vec3{0, l11, l21}, Vec3{0, 0, root(zz - l20 * l20 - l21 * l21)}},
            opacity};
}

} // namespace raypick
