#pragma once

#include <raypick/raypick.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

namespace raypick::testing {

/// The same numbers with every standard library, which its distributions do not give.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_{seed} {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    Vec3 point(double reach) {
        return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Vec3 direction() { return glm::normalize(point(1)); }
    Rotation rotation() {
        const Vec3 axis = direction();
        return Rotation::about(axis, between(0, 360));
    }
    /// Turned, moved, unevenly scaled, and mirrored half of the time.
    Transform transform(double reach) {
        const Vec3 scale{between(0.5, 2), between(0.5, 2), below(2) == 0 ? 1.0 : -1.0};
        const Vec3 translation = point(reach);
        return Transform::from_trs(translation, rotation(), scale);
    }

private:
    std::mt19937_64 engine_;
};

inline ::testing::AssertionResult is_near(const Vec3& actual, const Xyz& expected, double tolerance = 1e-12) {
    if (glm::distance(actual, expected.vec()) <= tolerance)
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is "
                                         << glm::distance(actual, expected.vec()) << " from (" << expected.x
                                         << ", " << expected.y << ", " << expected.z << ")";
}

template <typename Action>
::testing::AssertionResult is_refused(const Action& action, const std::string& words) {
    try {
        (void)action();
    } catch (const Error& error) {
        if (std::string{error.what()}.find(words) != std::string::npos)
            return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << '"' << error.what() << "\" lacks \"" << words << '"';
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

inline Vec3 moved_by(const Transform& transform, const Vec3& point) {
    return Vec3{transform.matrix * Vec4{point, 1}};
}

inline Triangle triangle_of(const Mesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.corners(triangle);
    return {mesh.positions()[a], mesh.positions()[b], mesh.positions()[c]};
}

/// From -1 to 1 in x and y, facing +z, cut along the diagonal x = y.
inline Mesh square_at(double z) {
    return {{{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}, {0, 1, 2, 0, 2, 3}};
}

/// A corner, or a point of an edge, of some triangle.
inline Vec3 vertex_or_edge_point(const Mesh& mesh, Random& random) {
    const auto corners = mesh.corners(random.below(mesh.triangle_count()));
    const std::uint32_t side = random.below(3);
    const Vec3 from{mesh.positions()[corners[side]]};
    const Vec3 to{mesh.positions()[corners[(side + 1) % 3]]};
    return random.below(2) == 0 ? from : from + random.between(0, 1) * (to - from);
}

} // namespace raypick::testing
