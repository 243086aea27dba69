#include "mesh/mesh_data.hpp"
#include "scene/scene_data.hpp"
#include "support.hpp"

namespace raypick::testing {
namespace {

const Mesh& mesh_in(const Scene& scene, ObjectId id) {
    return std::get<Mesh>(scene.object(id).parts[0].shape);
}

TEST(Moving, ObjectsAreFoundAsByALoopOverThemAll) {
    Dice dice{31};
    const std::array<Shape, 4> shapes{Sphere{}, Box{}, make_sphere({8, 4}), Plane{}};
    Scene scene;
    std::vector<Vec3> velocities;
    for (int i = 0; i < 60; ++i) {
        scene.add({.parts = {{shapes[i % 3]}, {shapes[2], Transform::from_trs({2, 0, 0})}},
                   .transform = dice.transform(10)});
        velocities.push_back(dice.in_cube(dice.one_of({0.0, 0.02, 0.3, 3.0})));
    }
    const std::vector<ObjectId> ids = scene.ids();
    for (int frame = 0; frame < 60; ++frame) {
        for (std::size_t i = 0; i < ids.size(); ++i)
            scene.set_transform(ids[i], Transform::from_trs(velocities[i]) * scene.object(ids[i]).transform);
        const ObjectId changed = ids[dice.below(ids.size())];
        scene.set_part_shape(changed, 0, shapes[dice.below(4)]);
        const std::uint32_t resized = dice.below(2);
        scene.set_part_transform(changed, resized,
                                 Transform::from_trs({0, 0, 0}, {}, Vec3{dice.one_of({0.0, 0.1, 1.0, 3.0})}));
        for (int i = 0; i < 10; ++i) {
            const Vec3 along = dice.direction();
            const Object& aimed_at = scene.object(ids[dice.below(ids.size())]);
            const Vec3 target = moved_by(aimed_at.transform, dice.in_cube(1.2));
            const Ray ray{target - 30.0 * along, along};
            std::size_t expected = 0;
            for (const ObjectId id : ids)
                for (const Part& part : scene.object(id).parts)
                    expected +=
                        intersect_all(ray, part.shape, scene.object(id).transform * part.transform).size();
            ASSERT_EQ(cast_all(scene, ray).size(), expected) << frame;
        }
    }
}

TEST(Moving, AnObjectByALittleLeavesTheScenesTreeAlone) {
    Scene scene;
    const ObjectId id = scene.add(Box{});
    scene.add(Box{}, Transform::from_trs({-5, 0, 0}));
    const auto root = [&] { return scene.detail_data().bounded.tree.bounds(detail::DynamicBvh::root()).max; };
    scene.set_transform(id, Transform::from_trs({0.02, 0, 0}));
    const Vec3 fat = root();
    scene.set_transform(id, Transform::from_trs({0.04, 0, 0}));
    EXPECT_EQ(root(), fat);
    EXPECT_EQ(cast(scene, Ray{{5, 0, 0}, {-1, 0, 0}}).value().point.x, 1.04);
}

TEST(Moving, ManyObjectsInOneCallMovesAllOrNone) {
    Scene scene;
    const std::vector<ObjectId> ids{scene.add(Box{}), scene.add(Sphere{}), scene.add(make_sphere())};
    const auto at = [](double x) { return Transform::from_trs({x, 0, 0}); };
    const auto found_at = [&](double x) { return cast(scene, Ray{{x, 0, 5}, {0, 0, -1}}).value().object; };
    scene.set_transforms(ids, std::vector{at(10), at(20), at(30)});

    EXPECT_TRUE(
        is_refused([&] { scene.set_transforms(ids, std::vector{at(1), at(2)}); }, "2 transforms for 3"));
    EXPECT_TRUE(is_refused([&] { scene.set_transforms(ids, std::vector{at(1), at(2), at(1e200)}); },
                           "transform 2: the object reaches past"));
    // An object that is named twice must come back to where it was before both.
    EXPECT_TRUE(is_refused(
        [&] {
            scene.set_transforms(std::vector{ids[0], ids[0], ObjectId{9}}, std::vector{at(1), at(2), at(3)});
        },
        "no object with id 9"));
    EXPECT_EQ((std::vector{found_at(10), found_at(20), found_at(30)}), ids);
    EXPECT_EQ(scene.object(ids[0]).transform.matrix, at(10).matrix);
}

TEST(Moving, AnObjectWithoutTurningItAnswersExactlyAsANewOneDoes) {
    Dice dice{34};
    std::vector<Vec3> surveyed;
    const Mesh ball = make_sphere({12, 6});
    for (const Vec3f& position : ball.positions())
        surveyed.push_back(Vec3{position} + Vec3{500000, 4000000, 0});
    const Object object{{{ball, dice.transform(2)},
                         {ball.with_positions(surveyed), Transform::from_trs({-500000, -4000000, 0})},
                         {square_at(0), Transform::from_trs({0, 2, 0}, {}, {1, 1, 0})},
                         {Box{}, dice.transform(2)},
                         {Plane{}}},
                        dice.transform(1)};
    Scene scene;
    const ObjectId id = scene.add(object);
    std::size_t crossings = 0;
    for (int step = 0; step < 40; ++step) {
        Object moved = scene.object(id);
        moved.transform.matrix[3] += Vec4{dice.in_cube(dice.one_of({0.05, 1e3})), 0};
        scene.set_transform(id, moved.transform);
        Scene fresh;
        fresh.add(moved);
        for (int i = 0; i < 20; ++i) {
            const Ray ray{Vec3{moved.transform.matrix[3]} + dice.in_cube(3), dice.direction()};
            const std::vector<SceneHit> expected = cast_all(fresh, ray);
            ASSERT_TRUE(
                std::ranges::equal(cast_all(scene, ray), expected, {}, &Hit::distance, &Hit::distance));
            crossings += expected.size();
        }
    }
    EXPECT_GT(crossings, 400U);
}

TEST(Moving, AnObjectTooFarForItsLastPartMovesNoPart) {
    Scene scene;
    const ObjectId id = scene.add(Object{{{Box{}}, {Box{}, Transform::from_trs({9e99, 0, 0})}}});
    EXPECT_TRUE(
        is_refused([&] { scene.set_transform(id, Transform::from_trs({9e99, 0, 0})); }, "past the limit"));
    EXPECT_EQ(cast(scene, Ray{{0, 0, 5}, {0, 0, -1}}).value().distance, 4);
}

TEST(Moving, VerticesTooFarLeavesAMeshThatOutlivesItsOtherHandles) {
    Scene scene;
    std::optional<Mesh> shared = make_sphere();
    const ObjectId id = scene.add(*shared, Transform::from_trs({0, 0, 0}, {}, Vec3{1e90}));
    EXPECT_TRUE(is_refused([&] { scene.move_vertices(id, 0, {0}, {{0, 1e20, 0}}); }, "past the limit"));
    shared.reset();
    const detail::Instance& instance = detail::entry_of(scene, id).parts[0];
    ASSERT_EQ(instance.mesh, &mesh_in(scene, id).detail_data());
    EXPECT_TRUE(cast(scene, Ray{{0, 0, 0}, {0.1, 0.2, 1}}));
}

TEST(Moving, VerticesAnswersAsANewMeshDoesAndChangesNoOtherHandle) {
    Dice dice{32};
    const Mesh sphere = make_sphere({40, 20});
    const std::size_t count = sphere.vertex_count();
    const Mesh posed = sphere.with_rig({std::vector<std::uint32_t>(count), std::vector<float>(count, 1)})
                           .with_pose({{dice.transform(1)}});
    for (const Mesh& original : {sphere, make_sphere({40, 20}, {Tree::skip}), posed}) {
        Scene scene;
        const ObjectId id = scene.add(original);
        std::vector<Vec3f> expected{original.positions().begin(), original.positions().end()};
        for (int stroke = 0; stroke < 20; ++stroke) {
            const Scene copy = dice.one_in(3) ? scene : Scene{};
            const std::vector<Vec3f> before = expected;
            std::vector<std::uint32_t> vertices(dice.one_of({1, 12, 300}));
            std::vector<Vec3f> to;
            for (std::uint32_t& vertex : vertices) {
                vertex = dice.below(count);
                to.push_back(expected[vertex] += Vec3f{dice.in_cube(dice.one_of({0.01, 1.0}))});
            }
            scene.move_vertices(id, 0, vertices, to);

            const Mesh fresh = original.pose() != nullptr
                                   ? original.with_positions(expected).with_pose(*original.pose()).baked()
                                   : Mesh{expected, original.indices()};
            for (int i = 0; i < 12; ++i) {
                const Vec3 along = dice.direction();
                const Vec3 near_moved =
                    Vec3{fresh.positions()[vertices[i % vertices.size()]]} + dice.in_cube(0.01);
                const Ray ray{near_moved - 9.0 * along, along};
                const std::optional<Hit> hit = intersect(ray, fresh);
                ASSERT_EQ(cast(scene, ray).has_value(), hit.has_value());
                ASSERT_NEAR(cast(scene, ray).value_or(SceneHit{}).distance, hit.value_or(Hit{}).distance,
                            1e-9);
                if (copy.size() != 0 && i == 0) {
                    ASSERT_TRUE(std::ranges::equal(mesh_in(copy, id).positions(), before));
                    ASSERT_EQ(cast_all(copy, ray).size(),
                              intersect_all(ray, mesh_in(copy, id).with_tree()).size());
                }
            }
            if (original.pose() == nullptr) {
                ASSERT_TRUE(is_near(scene.bounds()->max, fresh.bounds()->max, 1e-4));
            }
        }
    }
    EXPECT_TRUE(std::ranges::equal(sphere.positions(), make_sphere({40, 20}).positions()));
    EXPECT_NEAR(intersect(Ray{{0, 0, 3}, {0, 0, -1}}, sphere).value().distance, 2, 1e-6);
}

TEST(Moving, VerticesCopiesAMeshOnlyOnce) {
    const Mesh sphere = make_sphere();
    Scene scene;
    const ObjectId id = scene.add(sphere);
    const auto buffers = [&] {
        return std::pair{mesh_in(scene, id).positions().data(),
                         mesh_in(scene, id).detail_data().leaf_corners.data()};
    };
    scene.move_vertices(id, 0, {5}, {{0, 2, 0}});
    const auto own = buffers();
    scene.move_vertices(id, 0, {6}, {{0, 3, 0}});
    EXPECT_NE(own.first, sphere.positions().data());
    EXPECT_EQ(buffers(), own);
}

TEST(Moving, VerticesBadlyChangesNothing) {
    Scene scene;
    const ObjectId id = scene.add(make_box(), Transform::from_trs({0, 0, 0}, {}, Vec3{1e90}));
    const auto refuses = [&](const Indices& vertices, const Positions& to, const char* words) {
        return is_refused([&] { scene.move_vertices(id, 0, vertices, to); }, words);
    };
    EXPECT_TRUE(refuses({0, 8}, {{0, 0, 0}, {0, 0, 0}}, "index 8"));
    EXPECT_TRUE(refuses({0, 1}, {{0, 0, 0}}, "1 positions"));
    EXPECT_TRUE(refuses({0}, {{0, std::nan(""), 0}}, "not finite"));
    EXPECT_TRUE(refuses({0}, {{0, 1e20, 0}}, "limit of 1e+100"));
    EXPECT_TRUE(std::ranges::equal(mesh_in(scene, id).positions(), make_box().positions()));
    EXPECT_TRUE(
        is_refused([&] { scene.move_vertices(scene.add(Box{}), 0, {0}, {{0, 0, 0}}); }, "not a mesh"));
}

TEST(Moving, PositionsBuildsNoTreeThatWasNotThere) {
    const Mesh box = make_box({Tree::skip});
    EXPECT_FALSE(box.with_positions(box.positions()).has_tree());
}

TEST(Moving, LinesAndPointsTakesTheirTreesAndRadiiAlong) {
    Dice dice{33};
    std::vector<Vec3> from(200);
    std::vector<Vec3> to(200);
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] = dice.in_cube(1);
        to[i] = {0.03 * double(i) - 3, std::sin(double(i)), 0};
    }
    const View view{LookAt{}, {}};
    const auto check = [&](const auto& shape) {
        const auto moved = shape.with_pick_radius(3).with_positions(to);
        EXPECT_TRUE(moved.has_tree() && moved.pick_radius() == 3);
        EXPECT_FALSE(shape.with_positions(to, Tree::skip).with_positions(from).has_tree());
        Scene scene;
        scene.add(moved);
        for (const Vec3& point : to)
            ASSERT_TRUE(is_near(pick(scene, view, project(view, point).value(), {.radius = 3}).value().point,
                                point, 1e-5));
        EXPECT_TRUE(is_refused([&] { return shape.with_pick_radius(-1); }, "pick radius"));
    };
    check(Points{from});
    check(Lines::polyline(from));
}

TEST(Submeshes, ShareTheirVerticesAndHaveTheirOwnBounds) {
    const Mesh grid = make_grid({4, 4}, {Tree::skip});
    for (const Tree tree : {Tree::build, Tree::skip}) {
        const Mesh corner = grid.submesh(grid.indices().first(6), {tree});
        EXPECT_EQ(corner.positions().data(), grid.positions().data());
        EXPECT_TRUE(is_near(corner.bounds()->max, {-0.5, 0, -0.5}));
        EXPECT_TRUE(is_near(corner.with_positions(grid.positions()).bounds()->max, {-0.5, 0, -0.5}));
        EXPECT_TRUE(intersect(Ray{{-0.7, 1, -0.6}, {0, -1, 0}}, corner));
        EXPECT_FALSE(intersect(Ray{{0.7, 1, 0.6}, {0, -1, 0}}, corner));
    }
    EXPECT_TRUE(is_refused([&] { return grid.submesh({0, 1, 25}); }, "index 25"));
}

} // namespace
} // namespace raypick::testing
