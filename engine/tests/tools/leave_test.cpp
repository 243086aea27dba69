// Rays that leave a hit: against `cast_all`, against convexity, and against a ray lifted well off the
// surface.
#include "random_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace raypick::tools_test {
namespace {

/// A million kilometres, in metres.
constexpr double remote = 1e9;

Mesh in_doubles(const Mesh& mesh, const Vec3& offset) {
    std::vector<Vec3> positions;
    for (const Vec3f& position : mesh.positions())
        positions.push_back(Vec3{position} * 1.1 + offset);
    return {positions, mesh.indices()};
}

/// A shape about the origin that is then placed somewhere, by its transform or by its own vertices.
struct Placed {
    Scene scene;
    Shape shape;
    Transform transform;
    Vec3 center;

    Placed(Shape given, Dice& dice, double reach) : shape{std::move(given)}, center{dice.in_cube(reach)} {
        if (const Mesh* mesh = std::get_if<Mesh>(&shape); mesh != nullptr && dice.one_in(4) && !mesh->rig())
            shape = in_doubles(*mesh, center);
        else if (dice.one_in(4))
            transform = Transform::from_trs(center, {}, {1, 1, 1});
        else
            transform =
                Transform::from_trs(center, dice.rotation(),
                                    {dice.between(0.5, 3), dice.between(0.5, 3), dice.one_of({-1.0, 0.4})});
        scene.add(shape, transform);
    }

    /// On a mesh or box, mostly a vertex or a point of an edge.
    Vec3 target(Dice& dice) const {
        const auto placed = [&](const Vec3& local) { return Vec3{transform.matrix * Vec4{local, 1}}; };
        if (std::holds_alternative<Box>(shape))
            return placed({dice.one_of({-1.0, 1.0}), dice.one_of({-1.0, 1.0, 0.3}), dice.one_of({1.0, 0.7})});
        const Mesh* mesh = std::get_if<Mesh>(&shape);
        if (mesh == nullptr || dice.one_in(4))
            return center + dice.in_cube(0.5);
        const auto corners = mesh->corners(dice.below(mesh->triangle_count()));
        const Vec3 from = mesh->posed_position(corners[0]).vec();
        const Vec3 to = mesh->posed_position(corners[1 + dice.below(2)]).vec();
        // The last of these is inside the rounding of a float.
        return placed(from + dice.one_of({0.0, 0.37, 0.5}) * (to - from) +
                      dice.in_cube(dice.one_of({0.0, 0.0, 5e-8})));
    }

    Ray aimed(Dice& dice) const {
        const Vec3 to = target(dice);
        const Vec3 from = center + dice.of_length(8, 12);
        return {from, to - from};
    }
};

Shape convex_shape(Dice& dice) {
    switch (dice.below(5)) {
    case 0:
        return Sphere{};
    case 1:
        return Box{};
    case 2:
        return Plane{{0, 0, 0}, dice.direction()};
    case 3:
        return make_box();
    default:
        return make_grid({4, 4});
    }
}

/// At an angle of about `slope` to the surface, on the side of `up`.
Vec3 rising(const Vec3& up, double slope, Dice& dice) {
    return glm::normalize(glm::cross(up, dice.direction())) + slope * up;
}

std::vector<SceneHit> walk(const Scene& scene, Ray ray) {
    std::vector<SceneHit> hits;
    while (const std::optional<SceneHit> hit = hits.size() < 100 ? cast(scene, ray) : std::nullopt) {
        hits.push_back(*hit);
        ray = leave(scene, *hit, ray.direction);
    }
    return hits;
}

/// Whether two hits face the same way and, on a mesh, their triangles share a vertex.
bool may_be_one_crossing(const SceneHit& a, const SceneHit& b) {
    const auto mine = a.triangle.value_or(TriangleHit{}).corners;
    return a.front == b.front &&
           std::ranges::find_first_of(mine, b.triangle.value_or(TriangleHit{}).corners) != mine.end();
}

TEST(Leave, NeverMeetsAConvexShapeThatItBouncesOff) {
    Dice dice{44};
    int bounces = 0;
    for (int round = 0; round < 300; ++round) {
        const Placed placed{convex_shape(dice), dice, dice.one_of({0.0, 100.0, remote})};
        for (int shot = 0; shot < 10; ++shot) {
            Ray ray = placed.aimed(dice);
            if (dice.one_in(5))
                ray.origin -= 1e7 * ray.direction;
            const std::optional<SceneHit> hit = cast(placed.scene, ray);
            if (!hit || (!hit->front && !std::holds_alternative<Plane>(placed.shape)))
                continue;
            ++bounces;
            const Vec3 up = hit->front ? hit->normal : -hit->normal;
            for (const double slope : {1e3, 1.0, 1e-3, 1e-6, 1e-9, 1e-12})
                ASSERT_FALSE(cast_any(placed.scene, leave(placed.scene, *hit, rising(up, slope, dice))))
                    << round << ' ' << shot << ' ' << slope << ' ' << placed.shape.index();
        }
    }
    EXPECT_GT(bounces, 1500);
}

TEST(Leave, WalksThroughWhatCastAllFinds) {
    Dice dice{45};
    const Mesh knot = make_torus_knot({24, 6});
    int crossings = 0;
    for (int round = 0; round < 200; ++round) {
        const Shape shape = dice.one_in(2)   ? convex_shape(dice)
                            : dice.one_in(2) ? knot
                                             : randomly_posed(knot, dice);
        const double reach = dice.one_of({0.0, 100.0, remote});
        const Placed placed{shape, dice, reach};
        for (int shot = 0; shot < 15; ++shot) {
            const Ray ray = placed.aimed(dice);
            const std::vector<SceneHit> all = cast_all(placed.scene, ray);
            const std::vector<SceneHit> walked = walk(placed.scene, ray);
            // Where a ray only touches an outline, it enters and leaves within the rounding of the vertices.
            const auto coincide = [&](const SceneHit& a, const SceneHit& b) {
                return std::min(std::abs(glm::dot(a.normal, a.point - b.point)),
                                std::abs(glm::dot(b.normal, a.point - b.point))) <
                       (reach == remote ? 1e-4 : 1e-5);
            };
            const auto covers = [&](const std::vector<SceneHit>& some, const std::vector<SceneHit>& others) {
                return std::ranges::all_of(others, [&](const SceneHit& other) {
                    return std::ranges::any_of(some,
                                               [&](const SceneHit& one) { return coincide(one, other); });
                });
            };
            EXPECT_TRUE(covers(all, walked) && covers(walked, all)) << round << ' ' << shot;
            for (std::size_t i = 1; i < walked.size(); ++i) {
                const bool is_repeat =
                    may_be_one_crossing(walked[i], walked[i - 1]) && coincide(walked[i], walked[i - 1]);
                EXPECT_TRUE(walked[i].distance > 0 && !is_repeat) << round << ' ' << shot;
            }
            EXPECT_LE(walked.size(), all.size() + 2);
            crossings += static_cast<int>(walked.size());
        }
    }
    EXPECT_GT(crossings, 4000);
}

TEST(Leave, MeetsWhatARayLiftedOffTheSurfaceMeets) {
    Dice dice{46};
    int met = 0;
    for (int round = 0; round < 60; ++round) {
        const Scene scene = random_scene(dice);
        for (int shot = 0; shot < 30; ++shot) {
            const Vec3 origin = dice.of_length(6, 9);
            const std::optional<SceneHit> hit = cast(scene, {origin, dice.in_cube(2) - origin});
            if (!hit)
                continue;
            const Vec3 direction = dice.direction();
            Ray lifted{hit->point, direction};
            lifted.near_distance = 1e-6 / std::abs(glm::dot(direction, hit->normal));
            const std::vector<SceneHit> expected = cast_all(scene, lifted);
            const std::vector<SceneHit> found = cast_all(scene, leave(scene, *hit, direction));
            ASSERT_EQ(found.size(), expected.size());
            for (std::size_t i = 0; i < found.size(); ++i, ++met)
                EXPECT_EQ(found[i].distance, expected[i].distance);
        }
    }
    EXPECT_GT(met, 200);
}

TEST(Leave, NeverSlipsOutOfARoomThroughACreaseOrACorner) {
    Dice dice{47};
    for (int round = 0; round < 200; ++round) {
        const Placed room{dice.one_of<Shape>({Box{}, make_box(), make_cylinder({3, 2}), Sphere{}}), dice,
                          dice.one_of({0.0, 100.0, remote})};
        for (int shot = 0; shot < 5; ++shot) {
            Ray ray{room.center, room.target(dice) - room.center};
            for (int bounce = 0; bounce < 8; ++bounce) {
                const std::optional<SceneHit> hit = cast(room.scene, ray);
                ASSERT_TRUE(hit && !hit->front)
                    << round << ' ' << shot << ' ' << bounce << ' ' << room.shape.index();
                ASSERT_GT(hit->distance, 0);
                ray = leave(room.scene, *hit, glm::reflect(ray.direction, hit->normal));
            }
        }
    }
}

TEST(Leave, MeetsTheFarSideOfAThinWall) {
    for (const auto& [place, thickness] : {std::pair{0.0, 1e-12}, std::pair{remote, 1e-4}})
        for (const Shape& wall : {Shape{Box{}}, Shape{make_box()}, Shape{Sphere{}}})
            for (const double aside : {0.0, 0.3}) { // The first is on the diagonals of the mesh's faces.
                Scene scene;
                scene.add(wall, Transform::from_trs({place, place, place}, {}, {1, 1, thickness / 2}));
                const auto hits = walk(scene, {Vec3{place + aside, place, place + 1}, {0, 0, -1}});
                ASSERT_EQ(hits.size(), 2U) << thickness << ' ' << wall.index();
                EXPECT_NEAR(hits[1].distance, thickness, thickness / 10);
            }
}

TEST(Leave, MeetsTheFarSideOfAWallOneFloatThick) {
    const float back = std::nextafter(1.0F, 0.0F);
    Scene scene;
    scene.add(Mesh{{{-1, -1, 1}, {1, -1, 1}, {0, 1, 1}, {-1, -1, back}, {1, -1, back}, {0, 1, back}},
                   {0, 1, 2, 3, 5, 4}});
    EXPECT_EQ(walk(scene, {{0, 0, 5}, {0, 0, -1}}).size(), 2U);
    EXPECT_EQ(walk(scene, {{0, -1, 5}, {0, 0, -1}}).size(), 2U);
}

TEST(Leave, PassesCoincidentSurfacesAndMeetsADecal) {
    Scene scene;
    const ObjectId decal = scene.add(square_at(0), Transform::from_trs({0, 0, 1e-9}, {}, {1, 1, 1}));
    const ObjectId first = scene.add(square_at(0));
    scene.add(Plane{{0, 0, 0}, {0, 0, -1}});
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    const std::vector<SceneHit> hits = walk(scene, ray);
    EXPECT_EQ(cast_all(scene, ray).size(), 3U);
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(hits[0].object, decal);
    EXPECT_EQ(hits[1].object, first);
    EXPECT_EQ(explain(scene, leave(scene, hits[1], ray.direction), first).text,
              "the ray starts on it, and leaves it");
}

TEST(Leave, AlongTheFloorMeetsTheWall) {
    Scene scene;
    scene.add(make_grid());
    const ObjectId wall = scene.add(Box{{0.5, 0, -1}, {0.6, 1, 1}});
    const SceneHit floor = cast(scene, {{0.1, 1, 0.2}, {0, -1, 0}}).value();
    EXPECT_EQ(cast(scene, leave(scene, floor, {1, 0, 0})).value().object, wall);
    EXPECT_FALSE(cast(scene, leave(scene, floor, {1, 0, 0}, 0.3)));
}

TEST(Leave, RefusesAHitThatIsNotOfTheScene) {
    Scene scene;
    const ObjectId id = scene.add(square_at(0));
    const SceneHit hit = cast(scene, {{0.5, 0, 5}, {0, 0, -1}}).value();
    scene.set_part_shape(id, 0, Sphere{});
    EXPECT_THROW((void)leave(scene, hit, {0, 0, 1}), Error);
    scene.remove(id);
    EXPECT_THROW((void)leave(scene, hit, {0, 0, 1}), Error);
}

} // namespace
} // namespace raypick::tools_test
