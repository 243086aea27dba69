// What "Copy the code" gives, compiled as it stands and held to the engine.

#include "../../../../docs/snippets/cursor_ray.hpp"
#include "../../../../docs/snippets/ray_plane.hpp"
#include "../../../../docs/snippets/ray_sphere.hpp"

#include "../../../../docs/snippets/ray_box.hpp"
#include "../../../../docs/snippets/ray_triangle.hpp"

// These build on the two above.
#include "../../../../docs/snippets/ray_bvh.hpp"
#include "../../../../docs/snippets/ray_objects.hpp"

#include "support/dice.hpp"

#include <raypick/camera/view.hpp>
#include <raypick/mesh/generators.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/intersect.hpp>

#include <gtest/gtest.h>

#include <functional>

namespace raypick {
namespace {

/// Numbers that float holds exactly, so that the code and the engine are asked the same question.
glm::vec3 float_point(test::Dice& dice, double reach) {
    return glm::vec3{dice.in_cube(reach)};
}

struct Answers {
    std::optional<float> code;
    std::optional<Hit> engine;
};

/// `ask` gets an origin and a unit direction that leads near the middle of the scene.
void expect_agreement(const std::function<Answers(test::Dice&, glm::vec3, glm::vec3)>& ask) {
    test::Dice dice{12};
    int hits = 0;
    constexpr int rays = 2000;
    for (int i = 0; i < rays; ++i) {
        const glm::vec3 origin = float_point(dice, 3);
        const glm::vec3 direction = glm::normalize(float_point(dice, 1.5) - origin);
        const auto [code, engine] = ask(dice, origin, direction);
        ASSERT_EQ(code.has_value(), engine.has_value()) << "ray " << i;
        if (code) {
            ASSERT_NEAR(*code, engine->distance, 1e-3) << "ray " << i;
            ++hits;
        }
    }
    EXPECT_TRUE(hits > rays / 20 && hits < rays - rays / 20) << hits;
}

TEST(CopiedCode, SegmentPlane) {
    expect_agreement([](test::Dice& dice, glm::vec3 a, glm::vec3 direction) {
        const glm::vec3 b = a + 3.0F * direction;
        const glm::vec3 p = float_point(dice, 1);
        const glm::vec3 n = float_point(dice, 5);
        const auto c = segment_plane(a, b, p, n);
        return Answers{c ? std::optional{glm::dot(*c - a, direction)} : std::nullopt,
                       intersect(Segment{a, b}, Plane{p, n})};
    });
    for (const glm::vec3 b : {glm::vec3{1, 1, 0}, glm::vec3{0, 1, 0}})
        for (const float plane_y : {0.0F, 1.0F, 2.0F})
            EXPECT_FALSE(segment_plane({0, 1, 0}, b, {0, plane_y, 0}, {0, 1, 0}));
}

TEST(CopiedCode, RaySphereAlsoFromInsideAndFromFarAway) {
    expect_agreement([](test::Dice& dice, glm::vec3 origin, glm::vec3 direction) {
        const glm::vec3 center = float_point(dice, 2);
        return Answers{ray_sphere(origin, direction, center, 2),
                       intersect(Ray{origin, direction}, Sphere{center, 2})};
    });
    for (const float aside : {1.49F, 1.51F})
        EXPECT_EQ(ray_sphere({0, 0, 20'000}, glm::normalize(glm::vec3{aside, 0, -20'000}), {0, 0, 0}, 1.5)
                      .has_value(),
                  aside < 1.5F);
}

TEST(CopiedCode, CursorToRayInEitherConventionAndLens) {
    test::Dice dice{13};
    for (int i = 0; i < 200; ++i) {
        const Lens lens = i % 2 == 0 ? Lens{Perspective{50}} : Lens{Orthographic{6}};
        const Clip clip = i % 4 < 2 ? Clip::opengl : Clip::direct3d;
        const View view{LookAt{10.0 * dice.direction(), {0, 0, 0}, lens, {0.5, 100}}, {.size = {800, 600}}};
        const glm::vec2 cursor{dice.between(0, 800), dice.between(0, 600)};
        const CameraMatrices camera = matrices(view, {clip});
        const CursorRay code =
            cursor_to_ray(cursor, {800, 600}, glm::mat4{camera.view.matrix},
                          glm::mat4{camera.projection.matrix}, clip == Clip::opengl ? -1.0F : 0.0F);
        const Ray engine = cursor_ray(view, cursor).value();
        ASSERT_LT(glm::distance(Vec3{code.origin}, engine.origin), 1e-4);
        ASSERT_LT(glm::distance(Vec3{code.direction}, engine.direction), 1e-4);
    }
}

TEST(CopiedCode, RayTriangleLosesNoRayOnASharedEdge) {
    expect_agreement([](test::Dice& dice, glm::vec3 origin, glm::vec3 direction) {
        const std::array corners{float_point(dice, 3), float_point(dice, 3), float_point(dice, 3)};
        const auto [p, q, r] = corners;
        return Answers{ray_triangle(origin, direction, p, q, r),
                       intersect(Ray{origin, direction}, Triangle{p, q, r})};
    });
    const glm::vec3 origin{-2.25, 3.5, 2.5};
    const glm::vec3 q{2.1, 0.6, 0.7};
    const glm::vec3 r{0.1, 4.2, -0.8};
    for (int i = 1; i < 1000; ++i) {
        const float share = static_cast<float>(i) / 1000;
        const glm::vec3 direction = glm::normalize(glm::mix(q, r, share) - origin);
        ASSERT_TRUE(ray_triangle(origin, direction, {-2.3, 0.7, 0.6}, q, r) ||
                    ray_triangle(origin, direction, q, {3, 3.9, -1}, r));
    }
}

TEST(CopiedCode, RayBoxAlsoAlongAFace) {
    const glm::vec3 lo{-1, -0.5, -1.25};
    const glm::vec3 hi{0.75, 1, 0.5};
    expect_agreement([&](test::Dice& dice, glm::vec3 origin, glm::vec3 direction) {
        if (dice.one_in(3)) {
            origin.y = dice.one_of({lo.y, hi.y, 0.0F, 2.0F});
            direction = glm::normalize(glm::vec3{direction.x, 0, direction.z});
        }
        auto engine = intersect(Ray{origin, direction, 3}, Box{lo, hi});
        if (glm::clamp(origin, lo, hi) == origin)
            engine = Hit{};
        return Answers{ray_box(origin, direction, lo, hi, 3), engine};
    });
}

TEST(CopiedCode, RayObjectsFindsTheNearestOfTurnedAndStretchedBoxes) {
    const Box own{{-0.3, -0.4, -0.2}, {0.4, 0.3, 0.5}};
    expect_agreement([&](test::Dice& dice, glm::vec3 near_origin, glm::vec3 direction) {
        // From inside a box the code answers 0, where the engine finds the way out.
        const glm::vec3 origin = near_origin - 8.0F * direction;
        Scene scene;
        std::vector<ObjectId> ids;
        std::vector<PlacedBox> boxes;
        for (int i = 0; i < 4; ++i) {
            boxes.push_back({own.min, own.max, glm::mat4{dice.transform(1).matrix}});
            ids.push_back(scene.add(own, boxes.back().model));
        }
        boxes.push_back({own.min, own.max, glm::mat4{0}});
        const auto code = ray_objects(origin, direction, boxes, 12);
        const auto engine = cast(scene, Ray{origin, direction, 12});
        if (code && engine) {
            EXPECT_EQ(ids.at(code->index), engine->object);
        }
        return Answers{code ? std::optional{code->t} : std::nullopt, engine};
    });
}

BvhNode halved(const Mesh& mesh, std::uint32_t first, std::uint32_t end) {
    BvhNode node{glm::vec3{1e9}, glm::vec3{-1e9}, {}, {}};
    for (std::uint32_t triangle = first; triangle < end; ++triangle) {
        std::array<glm::vec3, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) {
            corners[i] = mesh.positions()[mesh.corners(triangle)[i]];
            node.lo = glm::min(node.lo, corners[i]);
            node.hi = glm::max(node.hi, corners[i]);
        }
        if (end - first <= 4)
            node.triangles.push_back(corners);
    }
    if (node.triangles.empty())
        node.children = {halved(mesh, first, (first + end) / 2), halved(mesh, (first + end) / 2, end)};
    return node;
}

TEST(CopiedCode, RayBvh) {
    const Mesh knot = make_torus_knot({48, 8});
    const BvhNode root = halved(knot, 0, static_cast<std::uint32_t>(knot.triangle_count()));
    expect_agreement([&](test::Dice& /*dice*/, glm::vec3 origin, glm::vec3 direction) {
        return Answers{ray_bvh(origin, direction, root, 100), intersect(Ray{origin, direction}, knot)};
    });
}

} // namespace
} // namespace raypick
