#include "pick_checks.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace raypick::tools_test {
namespace {

const Ray down_z{{0, 0, 0}, {0, 0, -2}};

double degrees_between(const Vec3& a, const Vec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

Ray with_range(Ray ray, double from, double to) {
    ray.near_distance = from;
    ray.length = to;
    return ray;
}

TEST(Cone, SaysHowToMakeASolidWallYieldToASmallBall) {
    Scene scene;
    const ObjectId wall = scene.add(Object{.parts = {{Box{{-9, -9, -9}, {9, 9, -8}}}}, .name = "wall"});
    const ObjectId ball = scene.add(Sphere{{0, 0, -5}, 0.02});
    const Cone cone{Ray{{0, 0, 0}, {0.0175, 0, -1}}, 2};
    const View view{LookAt{{0, 0, 0}, {0, 0, -1}, Perspective{90}}, Viewport{.size = {800, 600}}};
    for (const Explanation& why :
         {explain(scene, cone, ball), explain(scene, view, {405, 300}, ball, {.radius = 6})})
        EXPECT_TRUE(why.text.ends_with("give it the role backdrop to make it yield")) << why.text;
    scene.set_role(wall, Role::backdrop);
    EXPECT_EQ(pick(scene, cone).value().object, ball);

    // This one wins only by being nearer to the ray, which no role would change for the better.
    scene.remove(wall);
    scene.add(Sphere{{0.1, 0, -7}, 0.01});
    EXPECT_TRUE(explain(scene, cone, ball).text.ends_with("takes precedence"));
}

TEST(Cone, ForgivesADegreeOverTheGround) {
    Scene scene;
    const ObjectId ground = scene.add(Object{.parts = {{Plane{}}}, .role = Role::backdrop});
    const ObjectId ball = scene.add(Sphere{{0.14, 0.5, -5}, 0.05});
    const Ray ray{{0, 1, 0}, {0, -0.1, -1}};
    const SceneHit hit = pick(scene, Cone{ray, 2}).value();
    EXPECT_EQ(hit.object, ball);
    EXPECT_NEAR(hit.distance, glm::distance(hit.point, ray.origin), 1e-12);
    EXPECT_TRUE(lands_on(pick(scene, Cone{ray, 0.5}), Element::face, {0, 0, -10}));
    EXPECT_EQ(explain(scene, Cone{ray, 2}, ground).by, ball);
    EXPECT_EQ(closest_calls(scene, Cone{ray, 2}, 5).at(0).object, ground);

    const Explanation miss = explain(scene, Cone{ray, 0.5}, ball);
    EXPECT_EQ(miss.reason, Reason::passes_by);
    EXPECT_NEAR(miss.gap_degrees.value(), degrees_between(ray.direction, hit.point - ray.origin), 1e-9);
    EXPECT_EQ(miss.text, "passes 1.03 degrees from it; the cone reaches 0.5 degrees");

    const std::vector<SceneHit> all = pick_all(scene, Cone{ray, 2});
    ASSERT_EQ(all.size(), 2U);
    EXPECT_EQ(all[0].object, ball);
}

TEST(Cone, KeepsToTheRangeOfItsRay) {
    const Scene scene = scene_with({Points{{{0.1, 0, -5}}}, square_at(-1)});
    EXPECT_EQ(pick(scene, Cone{down_z, 2}).value().tag, 1U);
    EXPECT_EQ(pick(scene, Cone{with_range(down_z, 1.5, 5), 2}).value().tag, 0U);
    for (const auto& [ray, reason] : {std::pair{with_range(down_z, 1.5, 4), Reason::too_short},
                                      {with_range(down_z, 6, 9), Reason::clipped}}) {
        EXPECT_FALSE(pick(scene, Cone{ray, 2}));
        const Explanation miss = explain(scene, Cone{ray, 2}, ObjectId{0});
        EXPECT_EQ(miss.reason, reason);
        EXPECT_NEAR(miss.gap.value().length, 1, 1e-9);
    }
    EXPECT_FALSE(pick(scene_with({Points{{{0, 0, 5}}}}), Cone{down_z, 80}));
}

TEST(Cone, DoesNotMeetTheSurfaceThatItsRayLeaves) {
    const Scene scene = scene_with({Plane{{0, 0, -3}, {0, 0, 1}}, Sphere{{1.15, 0, 2}, 0.1}});
    const SceneHit floor = cast(scene, Ray{{0, 0, 0}, {1, 0, -3}}).value();
    EXPECT_EQ(pick(scene, Cone{leave(scene, floor, {0, 0, 1}), 2}).value().tag, 1U);
}

TEST(Cone, OfNoAngleIsARayThatFollowsRoles) {
    Scene scene = scene_with({square_at(-1), square_at(-2)});
    scene.set_role(ObjectId{0}, Role::volume);
    EXPECT_EQ(pick(scene, Cone{down_z, 0}).value().distance, 2);
    EXPECT_FALSE(pick(scene, Cone{Ray{{1.01, 0, 0}, {0, 0, -1}}, 0}, {.radius = 500}));
}

TEST(Cone, CountsAShapesOwnRadiusInReferencePixels) {
    const auto off_by = [](double degrees) {
        return scene_with({Points{{{7 * std::tan(glm::radians(degrees)), 0, -7}}}.with_pick_radius(47)});
    };
    EXPECT_TRUE(pick(off_by(0.99), Cone{down_z, 0.1}));
    EXPECT_FALSE(pick(off_by(1.01), Cone{down_z, 0.1}));
}

TEST(Cone, Snaps) {
    EXPECT_TRUE(lands_on(
        pick(scene_with({square_at(-10)}), Cone{Ray{{0, 0, 0}, {0.9, 0.9, -10}}, 2}, {.snap = Snap::on}),
        Element::vertex, {1, 1, -10}));
}

TEST(Cone, RefusesABadAngleAndMissesWithABadRay) {
    const Scene scene = scene_with({square_at(-1)});
    for (const double degrees : {-1.0, 90.0, HUGE_VAL, std::nan("")}) {
        EXPECT_THROW((void)pick(scene, Cone{down_z, degrees}), Error);
        EXPECT_THROW((void)pick_all(scene, Cone{down_z, degrees}), Error);
        EXPECT_THROW((void)explain(scene, Cone{down_z, degrees}, ObjectId{0}), Error);
    }
    for (const double degrees : {1e-300, 89.99999999})
        EXPECT_EQ(pick(scene, Cone{down_z, degrees}).value().distance, 1);
    for (const Ray& ray :
         {Ray{{0, 0, 0}, {0, 0, 0}}, Ray{{0, 0, std::nan("")}, {0, 0, -1}}, with_range(down_z, 3, 2)}) {
        EXPECT_FALSE(pick(scene, Cone{ray, 5}));
        EXPECT_EQ(explain(scene, Cone{ray, 5}, ObjectId{0}).reason, Reason::zero_length);
    }
}

TEST(ConeProperty, TakesTheBallAtTheLeastAngleAnywhereAndAtAnyScale) {
    int beside_the_ray = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed};
        const double scale = dice.one_of({1e-4, 1.0, 1e4});
        const Ray ray{dice.in_cube(dice.one_of({0.0, 5.0, 1e6}) * scale), dice.of_length(0.1, 10)};
        const Cone cone{ray, dice.one_of({1.0, 10.0, 45.0, 85.0})};
        Scene scene;
        double least = 180;
        while (scene.size() < 12) {
            const Vec3 offset = dice.of_length(2, 20) * scale;
            const double radius = dice.between(0.01, 1) * scale;
            scene.add(Sphere{ray.origin + offset, radius});
            least = std::min(least, degrees_between(ray.direction, offset) -
                                        glm::degrees(std::asin(radius / glm::length(offset))));
        }
        const auto hit = pick(scene, cone);
        ASSERT_EQ(hit.has_value(), least <= cone.degrees);
        if (hit) {
            ASSERT_NEAR(degrees_between(ray.direction, hit->point - ray.origin), std::max(least, 0.0), 1e-4);
            beside_the_ray += least > 0;
        }
    }
    EXPECT_GT(beside_the_ray, 80);
}

TEST(ConeProperty, AnswersAsAPickDoesInAViewAlongItsRay) {
    int beside_the_ray = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        Scene scene = random_scene(dice);
        for (const ObjectId id : scene.ids())
            scene.set_role(id, dice.one_of({Role::solid, Role::solid, Role::overlay, Role::volume}));
        for (int trial = 0; trial < 8; ++trial) {
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);
            const Vec3 eye = dice.of_length(0.5, 7);
            const Vec3 target = dice.in_cube(2);
            const DepthRange range{dice.one_of({1e-5, 2.0}), dice.one_of({5.0, Ray::endless})};
            const Cone cone{with_range(Ray{eye, target - eye}, range.near_plane < 1 ? 0 : range.near_plane,
                                       range.far_plane),
                            dice.between(0.5, 12)};
            QueryOptions options = random_filters(dice);
            options.snap = dice.one_in(3) ? Snap::on : Snap::off;
            const auto hit = pick(scene, cone, options);

            options.radius = 3000 * std::tan(glm::radians(cone.degrees));
            const auto expected =
                pick(scene, View{LookAt{eye, target, Perspective{90}, range}, {.size = {6000, 6000}}},
                     {3000, 3000}, options);
            ASSERT_EQ(hit.has_value(), expected.has_value());
            if (!hit)
                continue;
            const double angle = degrees_between(target - eye, hit->point - eye);
            ASSERT_EQ(hit->object, expected->object);
            ASSERT_EQ(hit->element, expected->element);
            ASSERT_NEAR(angle, degrees_between(target - eye, expected->point - eye), 1e-4);
            beside_the_ray += angle > 0.01;
        }
    }
    EXPECT_GT(beside_the_ray, 100);
}

} // namespace
} // namespace raypick::tools_test
