/// Converts between Euler angles in degrees and quaternions.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <glm/gtc/quaternion.hpp>

#include <array>

namespace raypick::io::fbx {

using Quaternion = glm::qua<double, glm::packed_highp>;

/// The three fixed axes, in the order in which they are turned about.
using RotationOrder = std::array<int, 3>;

inline constexpr RotationOrder xyz_order{0, 1, 2};

[[nodiscard]] Quaternion from_euler(const Vec3& degrees, const RotationOrder& order = xyz_order);
[[nodiscard]] Vec3 to_euler(const Quaternion& rotation, const RotationOrder& order);

} // namespace raypick::io::fbx
