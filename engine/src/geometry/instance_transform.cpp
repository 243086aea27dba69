#include "geometry/instance_transform.hpp"

#include "geometry/aabb.hpp"

namespace raypick::detail {
namespace {

Mat3 entry_magnitudes(const Mat3& m) {
    return {magnitudes(m[0]), magnitudes(m[1]), magnitudes(m[2])};
}

/// Whether the determinant is within the error of its six terms, each of which carries the `rounding` of
/// three entries and of its own arithmetic.
bool is_singular(const Mat3& m) {
    const Mat3 a = entry_magnitudes(m);
    const double terms = a[0].x * (a[1].y * a[2].z + a[1].z * a[2].y) +
                         a[0].y * (a[1].x * a[2].z + a[1].z * a[2].x) +
                         a[0].z * (a[1].x * a[2].y + a[1].y * a[2].x);
    return !(std::abs(glm::determinant(m)) > 4 * rounding * terms);
}

Mat3 inverse_of_diagonal(const Mat3& m) {
    return {1 / m[0].x, 0, 0, 0, 1 / m[1].y, 0, 0, 0, 1 / m[2].z};
}

/// A rotation's rounding reaches every entry of a row, those that should be zero too.
Mat3 error_inverse_of_turned(const Mat3& inverse) {
    const Mat3 a = entry_magnitudes(inverse);
    const Vec3 rows = upper(upper(a[0], a[1]), a[2]);
    return {rows, rows, rows};
}

} // namespace

Box InstanceTransform::box_to_world(const Box& box) const {
    const Box offsets = transformed(box, linear);
    return {offsets.min + translation, offsets.max + translation};
}

Transform InstanceTransform::transform() const {
    return Mat4{Vec4{linear[0], 0}, Vec4{linear[1], 0}, Vec4{linear[2], 0}, Vec4{translation, 1}};
}

bool is_affine(const Mat4& m) {
    // A caller's 4 x 4 inverse in float is a quotient of two sums of 24 products, which leaves the last entry
    // some roundings from 1. A projection's is nowhere near.
    constexpr double float_rounding = 64 * std::numeric_limits<float>::epsilon();
    return m[0].w == 0 && m[1].w == 0 && m[2].w == 0 && std::abs(m[3].w - 1) <= float_rounding;
}

std::string fault_of(const Transform& transform) {
    if (!is_finite(transform.matrix))
        return "has a number that is not finite";
    if (!is_affine(transform.matrix))
        return "must have 0, 0, 0, 1 as its numbers 3, 7, 11 and 15; if it is transposed, put the "
               "translation at 12 to 14";
    return {};
}

InstanceTransform instance_transform(const Transform& transform) {
    InstanceTransform space;
    space.linear = Mat3{transform.matrix};
    space.translation = Vec3{transform.matrix[3]};
    const bool diagonal = is_diagonal(space.linear);
    space.inverse = diagonal ? inverse_of_diagonal(space.linear) : glm::inverse(space.linear);
    space.singular = !is_finite(transform.matrix) || !is_affine(transform.matrix) ||
                     !is_finite(Mat4{space.inverse}) || (!diagonal && is_singular(space.linear));
    if (space.singular)
        space.inverse = Mat3{0.0};
    space.error_inverse = diagonal ? entry_magnitudes(space.inverse) : error_inverse_of_turned(space.inverse);
    space.error_gain = largest(space.error_inverse * Vec3{1, 1, 1});
    space.gain = largest(entry_magnitudes(space.linear) * Vec3{1, 1, 1});
    space.translation_magnitude = largest(magnitudes(space.translation));
    return space;
}

} // namespace raypick::detail
