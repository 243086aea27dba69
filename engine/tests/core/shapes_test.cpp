#include "support.hpp"

namespace raypick::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A shape whose top is at y = 1 and is flat or level over the origin.
class EveryShape : public ::testing::TestWithParam<int> {
protected:
    static Shape shape() {
        const std::array<Shape, 5> shapes{Plane{{0, 1, 0}, {0, 3, 0}}, Sphere{}, Box{}, make_box(),
                                          make_box({Tree::skip})};
        return shapes.at(GetParam());
    }
    static std::vector<Hit> hits(const Ray& ray, const Transform& transform = {}, Cull cull = Cull::none) {
        return intersect_all(ray, shape(), transform, cull);
    }
};

TEST_P(EveryShape, IsHitAtAWorldDistanceWhateverTheDirectionsLength) {
    for (const double length : {1e-200, 0.25, 9.0, 1e200}) {
        const Hit hit = hits({{0, 5, 0}, {0, -length, -0.0}}).at(0);
        EXPECT_EQ(hit.distance, 4);
        EXPECT_TRUE(is_near(hit.point, {0, 1, 0}));
        EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
        EXPECT_TRUE(hit.front);
    }
}

TEST_P(EveryShape, KeepsItsNormalWhenMetFromBehind) {
    const Hit hit = hits({{0, 0, 0}, {0, 1, 0}}).at(0);
    EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
    EXPECT_FALSE(hit.front);
    EXPECT_TRUE(hits({{0, 0, 0}, {0, 1, 0}}, {}, Cull::back).empty());
}

TEST_P(EveryShape, StaysOutwardWhenMirrored) {
    const Hit hit =
        hits({{0, 5, 0}, {0, -1, 0}}, Transform::from_trs({0, 0, 0}, {}, {-1, 2, 1}), Cull::back).at(0);
    EXPECT_EQ(hit.distance, 3);
    EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
}

TEST_P(EveryShape, IsHitByEverySegmentThatStartsOrEndsOnIt) {
    Random random{1};
    for (int i = 0; i < 300; ++i) {
        const Transform transform = random.transform(i % 2 == 0 ? 10 : 1e6);
        const Vec3 outside = moved_by(transform, Vec3{0, 4, 0} + random.point(2));
        const Vec3 on_top = moved_by(transform, {0, 1, 0});
        ASSERT_EQ(hits(Segment{outside, on_top}, transform).size(), 1U) << i;
        ASSERT_NEAR(hits(Segment{on_top, outside}, transform).at(0).distance, 0, 1e-8) << i;
        ASSERT_TRUE(hits(Segment{outside, on_top + 1e-5 * (outside - on_top)}, transform).empty()) << i;
    }
}

TEST_P(EveryShape, IsMissedByWhatIsNoRay) {
    EXPECT_TRUE(hits(Segment{{0, 1, 0}, {0, 1, 0}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, 0, 0}}).empty());
    EXPECT_TRUE(hits({{not_a_number, 5, 0}, {0, -1, 0}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, not_a_number}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}, not_a_number}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}, -9}).empty());
}

TEST_P(EveryShape, IsMissedWhenFlattened) {
    const Transform turn = Transform::from_trs({0, 0, 0}, Rotation::about({1, 2, 3}, 40));
    const Transform flatten = Transform::from_trs({0, 0, 0}, {}, {1, 0, 1});
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}}, flatten).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}}, turn * flatten * turn).empty());
}

TEST_P(EveryShape, IsHitFromFarAway) {
    const Hit hit = hits({{0, 1e8, 0}, {0, -1, 0}}).at(0);
    EXPECT_EQ(hit.distance, 1e8 - 1);
}

INSTANTIATE_TEST_SUITE_P(PlaneSphereBoxMeshScan, EveryShape, ::testing::Range(0, 5));

TEST(Plane, IsMissedByRaysInItOrBesideItHoweverItIsTurned) {
    Random random{2};
    for (int i = 0; i < 1000; ++i) {
        const Transform transform = random.transform(100);
        const double height = i % 2;
        const Segment segment{moved_by(transform, {-1, height, 0.3}), moved_by(transform, {2, height, 0.1})};
        ASSERT_FALSE(intersect(segment, Plane{}, transform)) << i;
    }
}

TEST(Plane, IsHitAtTheShallowestAngle) {
    EXPECT_TRUE(is_near(intersect(Segment{{0, 1e-30, 0}, {4, -3e-30, 0}}, Plane{}).value().point, {1, 0, 0}));
}

TEST(Plane, GivesItsOwnCoordinateExactly) {
    EXPECT_EQ(
        intersect(Ray{{0.3, 0.7, 0.1}, {0.1, -0.3, 0.7}}, Plane{{0, 0.1, 0}, {0, 1, 0}}).value().point.y,
        0.1);
}

TEST(Plane, BareFormulaIgnoresTheRange) {
    EXPECT_TRUE(is_near(line_plane_point(Segment{{0, 1, 0}, {1, 2, 0}}, Plane{}), {-1, 0, 0}));
    EXPECT_FALSE(std::isfinite(line_plane_point(Segment{{0, 1, 0}, {1, 1, 0}}, Plane{}).x));
}

TEST(Sphere, IsTouchedOnceByEveryTangent) {
    Random random{3};
    for (int i = 0; i < 1000; ++i) {
        const Sphere sphere{random.point(10), random.between(0.1, 3)};
        const Vec3 normal = random.direction();
        const Vec3 along = glm::normalize(glm::cross(normal, random.direction()));
        const Vec3 touch = sphere.center + sphere.radius * normal;
        const std::vector<Hit> hits = intersect_all(Ray{touch - 5.0 * along, along}, sphere);
        ASSERT_EQ(hits.size(), 1U) << i;
        ASSERT_TRUE(is_near(hits[0].point, touch, 1e-9));
    }
}

TEST(Sphere, HasASharpSilhouetteFromAfar) {
    Random random{4};
    for (int i = 0; i < 1000; ++i) {
        const Vec3 along = random.direction();
        const Vec3 side = glm::normalize(glm::cross(along, random.direction()));
        ASSERT_TRUE(intersect(Ray{0.99999 * side - 1e8 * along, along}, Sphere{}));
        ASSERT_FALSE(intersect(Ray{1.00001 * side - 1e8 * along, along}, Sphere{}));
    }
}

TEST(Sphere, TakesItsNormalByTheInverseTranspose) {
    const Hit hit =
        intersect(Ray{{2.4, 9, 0}, {0, -1, 0}}, Sphere{}, Transform::from_trs({0, 0, 0}, {}, {4, 1, 1}))
            .value();
    EXPECT_TRUE(is_near(hit.point, {2.4, 0.8, 0}));
    EXPECT_TRUE(is_near(hit.normal, glm::normalize(Vec3{0.15, 0.8, 0})));
}

TEST(Sphere, ThatASceneWouldRefuseIsMissed) {
    EXPECT_FALSE(intersect(Ray{{0, 0, 5}, {0, 0, -1}}, Sphere{{0, 0, 0}, -1}));
}

TEST(Box, IsHitAlongAFaceAndOnceAtAnEdge) {
    EXPECT_EQ(intersect(Ray{{1, 0, 5}, {0, 0, -1}}, Box{}).value().distance, 4);
    EXPECT_EQ(intersect(Segment{{1, 0, 0}, {1, 0, 0.5}}, Box{}).value().distance, 0);
    EXPECT_FALSE(intersect(Ray{{1 + 1e-12, 0, 5}, {0, 0, -1}}, Box{}));
    EXPECT_EQ(intersect_all(Segment{{0.7, 1.3, 0}, {1.9, 0.1, 0}}, Box{}).size(), 1U);
}

TEST(Box, WithNoThicknessIsCrossedOnce) {
    EXPECT_EQ(intersect_all(Ray{{0.1, 3, 0}, {0.1, -1, 0}}, Box{{-1, 0, -1}, {1, 0, 1}}).size(), 1U);
}

TEST(Box, AgreesWithAMeshOfIt) {
    Random random{5};
    const Mesh mesh = make_box();
    for (int i = 0; i < 2000; ++i) {
        const Transform transform = random.transform(1);
        const Segment segment{random.point(4),
                              Vec3{0, 0, 0} + Random{static_cast<std::uint64_t>(i)}.point(3)};
        const std::vector<Hit> expected = intersect_all(segment, mesh, transform);
        const std::vector<Hit> hits = intersect_all(segment, Box{}, transform);
        ASSERT_EQ(hits.size(), expected.size());
        for (std::size_t n = 0; n < hits.size(); ++n) {
            ASSERT_TRUE(is_near(hits[n].point, expected[n].point, 1e-10));
            ASSERT_TRUE(is_near(hits[n].normal, expected[n].normal));
            ASSERT_EQ(hits[n].front, expected[n].front);
        }
    }
}

TEST(Triangle, GivesWeightsThatRebuildThePoint) {
    const Triangle triangle{{0, 0, 0}, {4, 0, 0}, {0, 8, 0}};
    const Hit hit = intersect(Ray{{1, 1, 2}, {0, 0, -1}}, triangle).value();
    EXPECT_EQ(hit.triangle.value().barycentric, (std::array{0.625, 0.25, 0.125}));
    EXPECT_FALSE(intersect(Ray{{1, 1, -2}, {0, 0, 1}}, triangle, {}, Cull::back));
    EXPECT_FALSE(intersect(Ray{{-1, 1, 0}, {1, 0, 0}}, triangle));
}

TEST(Triangle, IsHitByEverySegmentThatEndsOnItsFaceEdgeOrCorner) {
    Random random{6};
    for (int i = 0; i < 3000; ++i) {
        const Vec3 a = random.point(1);
        const Vec3 b = random.point(1);
        const Vec3 c = random.point(1);
        const Vec3 end = a + (i % 3 > 0 ? 0.3 : 0) * (b - a) + (i % 3 > 1 ? 0.4 : 0) * (c - a);
        ASSERT_TRUE(intersect(Segment{random.point(9), end}, Triangle{a, b, c})) << i;
    }
}

} // namespace
} // namespace raypick::testing
