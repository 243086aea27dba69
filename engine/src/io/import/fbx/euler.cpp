#include "io/import/fbx/euler.hpp"

#include "geometry/math.hpp"

#include <cmath>

namespace raypick::io::fbx {

Quaternion from_euler(const Vec3& degrees, const RotationOrder& order) {
    Quaternion rotation = glm::identity<Quaternion>();
    for (const int axis : order)
        if (degrees[axis] != 0)
            rotation = glm::angleAxis(detail::to_radians(degrees[axis]), detail::Mat3{1}[axis]) * rotation;
    return rotation;
}

// The last angle is found given the first, which stays right at gimbal lock (Day, "Extracting Euler Angles
// from a Rotation Matrix", 2012).
Vec3 to_euler(const Quaternion& rotation, const RotationOrder& order) {
    const auto [i, j, k] = order;
    const double sign = j == (i + 1) % 3 ? 1 : -1;
    const detail::Mat3 m = glm::mat3_cast(rotation);
    const double first = std::atan2(m[j][k], m[k][k]);
    const Vec3 unturned = std::cos(first) * m[j] - std::sin(first) * m[k];
    Vec3 radians;
    radians[i] = first;
    radians[j] = std::atan2(-m[i][k], std::hypot(m[i][i], m[i][j]));
    radians[k] = std::atan2(-unturned[i], unturned[j]);
    return detail::to_degrees(sign) * radians;
}

} // namespace raypick::io::fbx
