#include "core/support.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace raypick::testing {
namespace {

Splat ball_at(double z, double opacity, double scale = 0.1) {
    return Splat::from_scale_and_rotation({0, 0, z}, {scale, scale, scale}, {0, 0, 0, 1}, opacity);
}

Splats splats_of(const std::vector<Splat>& splats) {
    return {splats.size(), [&](std::size_t number) { return splats[number]; }};
}

Scene scene_of_splats(const std::vector<Splat>& splats) {
    Scene scene;
    scene.add(splats_of(splats));
    return scene;
}

Ray ray_down(double x, double y = 0) {
    return {{x, y, 10}, {0, 0, -1}};
}

TEST(Splats, AreHitWhereTheyAddUpToMoreThanAHalf) {
    const Scene scene = scene_of_splats({ball_at(0, 1), ball_at(1, 0.3), ball_at(3, 0.001), ball_at(2, 0.3)});
    const SceneHit hit = cast(scene, ray_down(0)).value();
    EXPECT_EQ(hit.splat, 1U);
    EXPECT_EQ(hit.distance, 9);
    EXPECT_EQ(hit.element, Element::face);
    EXPECT_TRUE(is_near(hit.normal, {0, 0, 1}));
    EXPECT_EQ(cast(scene, ray_down(0), {.cull = Cull::back}).value().splat, 1U);
    EXPECT_EQ(cast_batch(scene, Rays{1, [](std::size_t) { return ray_down(0); }}).at(0).value().face, 1U);

    const std::vector<OpacityStep> steps = opacity_along(scene, ray_down(0), ObjectId{0});
    ASSERT_EQ(steps.size(), 4U);
    EXPECT_EQ(steps[1].splat, 3U);
    EXPECT_NEAR(steps[2].opacity, 1 - 0.999 * 0.7 * 0.7, 1e-7);
    EXPECT_EQ(steps[3].alpha, 0.99);
    EXPECT_FALSE(cast(scene_of_splats({ball_at(0, 0.5)}), ray_down(0)));
}

TEST(Splats, CountOutToThreeStandardDeviations) {
    const Scene scene = scene_of_splats(std::vector(100, ball_at(0, 1, 1)));
    EXPECT_EQ(cast(scene, ray_down(3)).value().splat, 62U); // (1 - exp(-4.5)) ^ 63 is the first below a half.
    EXPECT_FALSE(cast(scene, ray_down(3.001)));
}

TEST(Splats, EachPartAccumulatesOnItsOwnBesideOtherShapes) {
    Scene scene;
    scene.add(
        Object{.parts = {{splats_of({ball_at(2, 0.4)})}, {splats_of({ball_at(1, 0.4), ball_at(-1, 0.4)})}}});
    EXPECT_EQ(cast(scene, ray_down(0)).value().distance, 11);
    const ObjectId wall = scene.add(square_at(0));
    EXPECT_EQ(cast(scene, ray_down(0)).value().object, wall);
    EXPECT_EQ(cast_all(scene, ray_down(0)).size(), 2U);
    EXPECT_EQ(explain(scene, ray_down(0), ObjectId{0}).by, wall);
}

TEST(Splats, AFlatOneIsADiscWithItsOwnNormal) {
    const double half = std::sqrt(0.5);
    const std::array turn{0.0, std::sin(std::numbers::pi / 8), 0.0, std::cos(std::numbers::pi / 8)};
    for (const Splat& disc : {Splat::from_scale_and_rotation({0, 0, 0}, {1, 2, 0}, turn, 1),
                              Splat::from_covariance({0, 0, 0}, {0.5, 0, -0.5, 4, 0, 0.5}, 1)}) {
        const Scene scene = scene_of_splats({disc});
        const SceneHit hit = cast(scene, ray_down(0.5, 1)).value();
        EXPECT_TRUE(is_near(hit.point, {0.5, 1, -0.5}, 1e-6));
        EXPECT_TRUE(is_near(hit.normal, {half, 0, half}, 1e-6));
        EXPECT_NEAR(opacity_along(scene, ray_down(0.5, 1), ObjectId{0}).at(0).alpha, std::exp(-0.375), 1e-6);
    }
    const Splat edge_on = Splat::from_scale_and_rotation({0, 0, 0}, {0, 1, 1}, {0, 0, 0, 1}, 1);
    EXPECT_FALSE(cast(scene_of_splats({edge_on}), ray_down(0)));
}

TEST(Splats, KeepTheEllipsoidThatTheyAreGivenHoweverThin) {
    Dice dice{1};
    const auto covariance = [](const Splat& splat) {
        const glm::dmat3 axes{splat.axes[0], splat.axes[1], splat.axes[2]};
        return axes * glm::transpose(axes);
    };
    for (int i = 0; i < 200; ++i) {
        const Vec3 scale{1, dice.one_of({1.0, 1e-3, 1e-6}), dice.one_of({0.3, 1e-6})};
        const Rotation turn = dice.rotation();
        const glm::dmat3 axes{Transform::from_trs({0, 0, 0}, turn, scale).matrix};
        const Splat given = Splat::from_scale_and_rotation(
            {0, 0, 0}, scale, {3 * turn.x, 3 * turn.y, 3 * turn.z, 3 * turn.w}, 1);
        const glm::dmat3 c = axes * glm::transpose(axes);
        const Splats both = splats_of(
            {given, Splat::from_covariance({0, 0, 0}, {c[0].x, c[0].y, c[0].z, c[1].y, c[1].z, c[2].z}, 1)});
        for (const std::uint32_t number : {0U, 1U})
            for (int column = 0; column < 3; ++column)
                ASSERT_TRUE(is_near(covariance(both.splat(number).value())[column], c[column], 1e-6)) << i;
        const auto kept = both.splat(0).value().axes;
        ASSERT_NEAR(glm::dot(kept[0], glm::cross(kept[1], kept[2])) / (scale.y * scale.z), 1, 1e-6) << i;
    }
}

TEST(Splats, AreReadFromArraysOfAnyTypeAndStride) {
    struct Vertex {
        std::array<double, 3> center;
        std::array<float, 3> scale;
        std::array<float, 4> rotation;
        std::uint8_t opacity;
    };
    std::vector<Vertex> vertices{{{5e5, 4e6, 0}, {1, 1, 1}, {1, 0, 0, 0}, 0},
                                 {{5e5 + 0.001, 4e6, 1}, {1e-4F, 1, 1e-4F}, {1, 0, 0, 1}, 255}};
    const auto member = [](const void* first, NumberType type) {
        return RawBuffer{first, type, 2, sizeof(Vertex)};
    };
    SplatArrays arrays{.centers = member(&vertices[0].center, NumberType::float64),
                       .opacities = member(&vertices[0].opacity, NumberType::unorm8),
                       .scales = member(&vertices[0].scale, NumberType::float32),
                       .rotations = member(&vertices[0].rotation, NumberType::float32),
                       .order = QuaternionOrder::wxyz};
    EXPECT_EQ(intersect_all(ray_down(5e5 + 1, 4e6), Splats{arrays}).at(0).distance, 9);
    EXPECT_NEAR(Splats{arrays}.bounds().value().max.x, 5e5 + 0.001, 1e-9);
    arrays.order = QuaternionOrder::xyzw;
    EXPECT_TRUE(intersect_all(ray_down(5e5 + 1, 4e6), Splats{arrays}).empty());

    vertices[1].scale[2] = -3;
    EXPECT_TRUE(is_refused([&] { return Splats{arrays}; }, "splat 1: it has a negative scale"));
    arrays.scales.count = 1;
    EXPECT_TRUE(is_refused([&] { return Splats{arrays}; }, "there are 2 splats, but 1 scales"));
    arrays.covariances = arrays.centers;
    EXPECT_TRUE(is_refused([&] { return Splats{arrays}; }, "not both"));
}

TEST(Splats, RefuseATrainingFilesRawNumbersAndWhatIsPastALimit) {
    EXPECT_TRUE(is_refused([] { return ball_at(0, 1, -4.5); }, "logarithms"));
    EXPECT_TRUE(is_refused([] { return splats_of({ball_at(0, 1), ball_at(0, -2)}); },
                           "splat 1 has an opacity of -2"));
    EXPECT_TRUE(is_refused([] { return splats_of({ball_at(0, 255)}); }, "logit"));
    EXPECT_TRUE(
        is_refused([] { return Splat::from_covariance({0, 0, 0}, {1, 1, 1, -0.1, 0, 0}, 1); }, "xx, xy"));
    EXPECT_TRUE(
        is_refused([] { return Splat::from_covariance({0, 0, 0}, {1, 5, 0, 1, 0, 1}, 1); }, "no ellipsoid"));
    EXPECT_TRUE(is_refused([] { return splats_of({ball_at(0, 1, 1e28)}); }, "past the limit of 1e+28"));
    EXPECT_TRUE(is_refused([] { return Splats{Splats::max_count + 1, {}}; }, "past the limit of 50000000"));
    EXPECT_TRUE(is_refused([] { return splats_of({}).splat(0); }, "no splat 0"));
    EXPECT_TRUE(is_refused([] { return opacity_along(scene_of_splats({}), ray_down(0), ObjectId{0}, 1); },
                           "no part 1"));
}

TEST(Splats, OneThatIsNotFiniteIsAbsentAndTheRestKeepTheirNumbers) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector all{ball_at(-1, 1), ball_at(nan, 1), ball_at(5, nan), ball_at(1, 1),
                          ball_at(6, 1, std::numeric_limits<double>::infinity())};
    const Splats splats = splats_of(all);
    EXPECT_EQ(splats.size(), 5U);
    EXPECT_EQ(splats.absent_count(), 3U);
    EXPECT_FALSE(splats.splat(2) || splats.splat(4));
    EXPECT_EQ(splats.splat(3).value().center.z, 1);
    EXPECT_EQ(cast(scene_of_splats(all), ray_down(0)).value().splat, 3U);
    EXPECT_EQ(tight_bounds(scene_of_splats(all)).value().max, (Vec3{0, 0, 1}));
    EXPECT_EQ(scene_of_splats(all).bounds().value().max, (Vec3{0, 0, 1}));
    for (const Scene& empty : {scene_of_splats({}), scene_of_splats({ball_at(nan, 1)})})
        EXPECT_EQ(explain(empty, ray_down(0), ObjectId{0}).reason, Reason::degenerate);
}

TEST(Splats, AreHitByASegmentThatEndsOnTheHitAndNotAgainByARayThatLeavesIt) {
    Dice dice{2};
    for (int i = 0; i < 200; ++i) {
        Scene scene;
        const Transform transform = dice.transform(i % 2 == 0 ? 10 : 1e6);
        scene.add(splats_of({Splat::from_scale_and_rotation({1, 2, 3}, {1, 2, 0.01}, {1, 2, 3, 4}, 1)}),
                  transform);
        const Vec3 start = moved_by(transform, Vec3{1, 2, 3} + dice.of_length(5, 9));
        const Vec3 direction = moved_by(transform, Vec3{1, 2, 3} + dice.in_cube(0.005)) - start;
        const SceneHit hit = cast(scene, Ray{start, direction}).value();
        ASSERT_TRUE(cast(scene, Segment{start, hit.point})) << i;
        ASSERT_FALSE(cast(scene, Segment{start, hit.point - 1e-5 * direction})) << i;
        ASSERT_FALSE(cast(scene, leave(scene, hit, direction))) << i;
        ASSERT_FALSE(cast(scene, leave(scene, hit, -direction))) << i;
    }
}

TEST(Splats, ExplainHowOpaqueTheyAreAndEachOtherMiss) {
    Scene scene = scene_of_splats({ball_at(1, 0.31), ball_at(0, 0, 5), ball_at(-1, 0.9, 0.001)});
    const auto why = [&](const Ray& ray, const QueryOptions& options = {}) {
        return explain(scene, ray, ObjectId{0}, options);
    };
    EXPECT_EQ(why(ray_down(0.005)).reason, Reason::transparent);
    EXPECT_EQ(why(ray_down(0.005)).text, "it is only 30% opaque here, and a hit needs more than 50%");
    EXPECT_EQ(why({{0, 0, 0}, {0, 0, 1}}).text, "it is only 31% opaque here, and a hit needs more than 50%");
    EXPECT_EQ(why(ray_down(0.29)).text, "it is less than 1% opaque here, and a hit needs more than 50%");
    EXPECT_EQ(why(ray_down(2)).reason, Reason::passes_by);
    EXPECT_EQ(why({{0, 0, 10}, {0, 0, -1}, 10}).reason, Reason::too_short);
    EXPECT_EQ(why({{0, 0, 10}, {0, 0, 1}}).reason, Reason::behind);
    EXPECT_EQ(why(ray_down(0), {.accept = [](const SceneHit& hit) { return hit.splat != 2U; }}).reason,
              Reason::filtered);
    const Explanation cut_short =
        explain(Ray{{0, 0, 10}, {0, 0, -1}, 9.5}, splats_of({ball_at(1, 0.4), ball_at(0, 0.4)}));
    EXPECT_EQ(cut_short.text, "the segment ends 0.5 short of it");
    scene.set_sections({Plane{{0, 0, 0}, {0, 0, -1}}});
    EXPECT_EQ(why(ray_down(0)).reason, Reason::sectioned);
}

} // namespace
} // namespace raypick::testing
