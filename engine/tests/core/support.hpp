#pragma once

#include "support/dice.hpp"

#include <raypick/raypick.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace raypick::testing {

using test::Dice;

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
inline Vec3 vertex_or_edge_point(const Mesh& mesh, Dice& dice) {
    const auto corners = mesh.corners(dice.below(mesh.triangle_count()));
    const std::uint32_t side = dice.below(3);
    const Vec3 from = mesh.posed_position(corners[side]).vec();
    const Vec3 to = mesh.posed_position(corners[(side + 1) % 3]).vec();
    return dice.below(2) == 0 ? from : from + dice.between(0, 1) * (to - from);
}

} // namespace raypick::testing
