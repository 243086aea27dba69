/// The vector types of the interface, and how a caller's own GLM values become them.
///
/// GLM_FORCE_* macros change the layout, the constructors and even the mangled names of GLM's types. So
/// our values hold explicit packed vectors, and no compiled function takes or returns a bare GLM type.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <type_traits>

namespace raypick {

using Vec3 = glm::vec<3, double, glm::packed_highp>;
using Vec4 = glm::vec<4, double, glm::packed_highp>;
using Mat4 = glm::mat<4, 4, double, glm::packed_highp>;

/// A mesh vertex, in the mesh's own space.
using Vec3f = glm::vec<3, float, glm::packed_highp>;

/// A point or direction on its way into a function: any GLM vector of three, or `{x, y, z}`.
struct Xyz {
    double x;
    double y;
    double z;

    template <typename X, typename Y, typename Z>
    requires(std::is_arithmetic_v<X>&& std::is_arithmetic_v<Y>&& std::is_arithmetic_v<Z>)
        Xyz(X first, Y second, Z third)
        : x{static_cast<double>(first)}, y{static_cast<double>(second)}, z{static_cast<double>(third)} {}

    template <typename T, glm::qualifier Q>
    Xyz(const glm::vec<3, T, Q>& v)
        : x{static_cast<double>(v.x)}, y{static_cast<double>(v.y)}, z{static_cast<double>(v.z)} {}

    [[nodiscard]] Vec3 vec() const { return Vec3(x, y, z); }
};

} // namespace raypick
