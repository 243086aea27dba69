#include "geometry/instance_transform.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

Rotation Rotation::about(const Xyz& axis, double degrees) {
    const double half = to_radians(degrees) / 2;
    const Vec3 v = unit(axis.vec()) * std::sin(half);
    if (!is_finite(v))
        throw Error{"a rotation needs an axis that is not zero, and finite numbers"};
    return {v.x, v.y, v.z, std::cos(half)};
}

// GLM's quaternions are not used: a caller's GLM_FORCE_QUAT_DATA_* would reorder them through the linker.
Rotation operator*(const Rotation& second, const Rotation& first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 v = second.w * b + first.w * a + glm::cross(a, b);
    return {v.x, v.y, v.z, second.w * first.w - glm::dot(a, b)};
}

Transform Transform::from_array(const std::array<double, 16>& numbers) {
    Transform result;
    for (int i = 0; i < 16; ++i)
        result.matrix[i / 4][i % 4] = numbers[i];
    return result;
}

std::array<double, 16> Transform::to_array() const {
    std::array<double, 16> numbers{};
    for (int i = 0; i < 16; ++i)
        numbers[i] = matrix[i / 4][i % 4];
    return numbers;
}

Transform Transform::from_trs(const Xyz& translation, const Rotation& rotation, const Xyz& scale) {
    Vec4 q{rotation.x, rotation.y, rotation.z, rotation.w};
    q /= std::max(largest(magnitudes(Vec3{q})), std::abs(q.w));
    if (!is_finite(q))
        throw Error{"a rotation must be a quaternion that is finite and not zero"};
    // Dividing by the squared length, with no root, keeps quarter turns exact.
    const Vec3 v{q};
    const double factor = 2 / glm::dot(q, q);
    const auto turned = [&](const Vec3& p) { return p + factor * glm::cross(v, glm::cross(v, p) + q.w * p); };
    return Mat4{Vec4{turned({1, 0, 0}) * scale.x, 0}, Vec4{turned({0, 1, 0}) * scale.y, 0},
                Vec4{turned({0, 0, 1}) * scale.z, 0}, Vec4{translation.vec(), 1}};
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return outer.matrix * inner.matrix;
}

Box bounds(const Box& box, const Transform& transform) {
    return InstanceTransform{.translation = Vec3{transform.matrix[3]}, .linear = Mat3{transform.matrix}}
        .box_to_world(box);
}

} // namespace raypick
