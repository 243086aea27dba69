// The cylinder and the capsule, against the solids that they stand for.
#include "random_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numbers>
#include <set>

namespace raypick::tools_test {
namespace {

/// It is positive if the faces are outward. The mesh must use each edge once in each direction.
double closed_volume_of(const Mesh& mesh) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    double volume = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto corners = mesh.corners(triangle);
        for (std::size_t i = 0; i < 3; ++i)
            EXPECT_TRUE(edges.emplace(corners[i], corners[(i + 1) % 3]).second);
        const auto at = [&](std::size_t i) { return Vec3{mesh.positions()[corners[i]]}; };
        const double below = glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        EXPECT_GT(below, 0);
        volume += below;
    }
    for (const auto& [from, to] : edges)
        EXPECT_TRUE(edges.contains({to, from}));
    return volume;
}

TEST(SolidsOfRevolution, AreClosedAndHaveTheirVolumes) {
    using std::numbers::pi;
    EXPECT_NEAR(closed_volume_of(make_cylinder({4, 3})), 4, 1e-6);
    EXPECT_NEAR(closed_volume_of(make_cylinder()), 64 * std::sin(pi / 32), 1e-5);
    // A square prism between two pyramids.
    EXPECT_NEAR(closed_volume_of(make_capsule(1, 5, {4, 2})), 2 * 3 + 2 * 2 / 3.0, 1e-6);
    EXPECT_NEAR(closed_volume_of(make_capsule()), pi / 4 + pi / 6, 0.005);
    EXPECT_NEAR(closed_volume_of(make_capsule(1, 2, {16, 9})), closed_volume_of(make_sphere({16, 8})), 1e-6);
}

TEST(SolidsOfRevolution, RaysFromInsideLeaveOnceAtTheTrueSurface) {
    Dice dice{43};
    const Mesh cylinder = make_cylinder();
    const Mesh capsule = make_capsule(0.4, 3);
    for (int shot = 0; shot < 300; ++shot) {
        const Ray ray{Vec3{0, dice.between(-0.9, 0.9), 0}, dice.direction()};
        const std::vector<Hit> on_cylinder = intersect_all(ray, cylinder);
        const std::vector<Hit> on_capsule = intersect_all(ray, capsule);
        ASSERT_EQ(on_cylinder.size(), 1U);
        ASSERT_EQ(on_capsule.size(), 1U);
        EXPECT_FALSE(on_cylinder[0].front || on_capsule[0].front);
        const Vec3 p = on_cylinder[0].point;
        EXPECT_NEAR(std::max(std::hypot(p.x, p.z), std::abs(p.y)), 1, 0.002);
        const Vec3 q = on_capsule[0].point;
        EXPECT_NEAR(glm::distance(q, Vec3{0, std::clamp(q.y, -1.1, 1.1), 0}), 0.4, 0.001);
    }
}

TEST(SolidsOfRevolution, RefuseSizesThatMakeNoSolid) {
    EXPECT_THROW((void)make_cylinder({2, 1}), Error);
    EXPECT_THROW((void)make_capsule(0, 1), Error);
    EXPECT_THROW((void)make_capsule(1, 1.9), Error);
    EXPECT_THROW((void)make_capsule(1, std::numeric_limits<double>::infinity()), Error);
    EXPECT_THROW((void)make_capsule(1, 3, {8, 1}), Error);
}

} // namespace
} // namespace raypick::tools_test
