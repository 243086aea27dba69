#include "support.hpp"

#include <map>

namespace raypick::testing {
namespace {

const Ray along_z{{0.1, 0.2, 10}, {0, 0, -1}};

TEST(Scene, HandsBackTheObjectPartAndTag) {
    Scene scene;
    scene.add(Sphere{{9, 9, 9}, 1});
    const ObjectId id = scene.add(Object{{{Box{}, Transform::from_trs({7, 0, 0})}, {square_at(1)}},
                                         Transform::from_trs({0, 0, 2}),
                                         "two",
                                         77});
    const SceneHit hit = cast(scene, along_z).value();
    EXPECT_EQ(hit.object, id);
    EXPECT_EQ(hit.part, 1U);
    EXPECT_EQ(hit.tag, 77U);
    EXPECT_EQ(hit.distance, 7);
}

TEST(Scene, GivesATieToTheEarlierObjectWhateverItsShape) {
    const std::array<Shape, 4> level_at_one{Plane{{0, 0, 1}, {0, 0, 1}}, Box{}, square_at(1), make_box()};
    Dice dice{14};
    for (int i = 0; i < 400; ++i) {
        const Transform transform = dice.transform(100);
        Scene scene;
        const ObjectId first = scene.add(level_at_one[i % 4], transform);
        scene.add(level_at_one[i / 4 % 4], transform);
        const Segment segment{moved_by(transform, Vec3{0, 0, 5} + dice.in_cube(2)),
                              moved_by(transform, {0.1, 0.2, 0.9})};
        ASSERT_EQ(cast(scene, segment).value().object, first) << i;
        ASSERT_EQ(cast_all(scene, segment).at(0).object, first) << i;
    }
}

TEST(Scene, FiltersLetTheRayGoOn) {
    Scene scene;
    const ObjectId cover = scene.add(square_at(3));
    scene.add(Sphere{});
    const auto front_at = [&](const QueryOptions& options) {
        return cast(scene, along_z, options).value().point.z;
    };
    EXPECT_EQ(front_at({}), 3);
    EXPECT_LT(front_at({.accept = [](const SceneHit& hit) { return !hit.front; }}), 0);
    for (const Visibility visibility :
         {Visibility{.visible = false}, Visibility{.pickable = false}, Visibility{.layer = 31}}) {
        scene.set_visibility(cover, visibility);
        EXPECT_LT(front_at({.layers = {1}}), 1);
    }
    EXPECT_EQ(front_at({.layers = {1U << 31}}), 3);
    scene.set_sections({Plane{{0, 0, 3}, {0, 0, 1}}});
    EXPECT_EQ(front_at({}), 3);
    scene.set_sections({Plane{{0, 0, 0}, {0, 0, 1}}});
    EXPECT_LT(front_at({}), 0);
    EXPECT_FALSE(cast_any(scene, along_z, {.cull = Cull::back}));
}

TEST(Scene, AnyHitStopsAtTheFirst) {
    Scene scene;
    for (int i = 0; i < 5; ++i)
        scene.add(make_box(), Transform::from_trs({0, 0, -3 * i}));
    int asked = 0;
    EXPECT_TRUE(cast_any(scene, along_z, {.accept = [&](const SceneHit&) { return ++asked > 0; }}));
    EXPECT_EQ(asked, 1);
}

TEST(Scene, RefusesBadEditsAndStaysAsItWas) {
    Scene scene;
    const ObjectId id = scene.add(Sphere{});
    const Transform transposed = glm::transpose(Transform::from_trs({1, 2, 3}).matrix);
    EXPECT_TRUE(is_refused([&] { return scene.add(Sphere{{0, 0, 0}, -2}); }, "radius"));
    EXPECT_TRUE(is_refused([&] { return scene.add(Plane{{0, 0, 0}, {0, 0, 0}}); }, "normal"));
    EXPECT_TRUE(is_refused([&] { return scene.add(Box{{1, 1, 1}, {2, 0, 2}}); }, "min"));
    EXPECT_TRUE(is_refused([&] { return scene.add(Sphere{{0, 0, 0}, 1e200}); }, "limit"));
    EXPECT_TRUE(is_refused([&] { scene.set_transform(id, transposed); }, "transposed"));
    EXPECT_TRUE(
        is_refused([&] { scene.set_transform(id, Transform::from_trs({std::nan(""), 0, 0})); }, "finite"));
    EXPECT_TRUE(is_refused([&] { scene.set_part_shape(id, 1, Box{}); }, "no part 1"));
    EXPECT_TRUE(is_refused([&] { scene.set_visibility(id, {.layer = 32}); }, "32"));
    EXPECT_TRUE(is_refused([&] { scene.remove(ObjectId{5}); }, "no object"));
    EXPECT_TRUE(is_refused([&] { scene.put(ObjectId{5}, {}); }, "never had"));
    EXPECT_EQ(scene.size(), 1U);
    EXPECT_EQ(cast_all(scene, along_z).size(), 2U);
}

TEST(Scene, ACopyOutlivesItsOriginalAndPutRestoresTheOrder) {
    auto original = std::make_unique<Scene>();
    const ObjectId first = original->add(Box{});
    const ObjectId second = original->add(Box{});
    original->add(Plane{{0, 0, -5}, {0, 0, 1}});
    Scene copy = *original;
    original.reset();
    Object removed = copy.object(first);
    copy.remove(first);
    EXPECT_EQ(cast(copy, along_z).value().object, second);
    copy.put(first, std::move(removed));
    EXPECT_EQ(cast(copy, along_z).value().object, first);
    EXPECT_EQ(copy.ids().front(), first);
    EXPECT_EQ(cast_all(copy, along_z).size(), 5U);
}

TEST(Scene, BoundsAreTightRoundATurnedSphereAndSkipPlanes) {
    Scene scene;
    scene.add(Plane{});
    EXPECT_FALSE(scene.bounds());
    scene.add(Sphere{{0, 0, 0}, 2}, Transform::from_trs({1, 0, 0}, Rotation::about({1, 1, 0}, 45)));
    EXPECT_TRUE(is_near(scene.bounds().value().max, {3, 2, 2}));
}

void edit_at_random(Scene& scene, Dice& dice) {
    const std::array<Shape, 3> shapes{Sphere{}, Box{}, make_box()};
    const std::vector<ObjectId> ids = scene.ids();
    const std::uint32_t choice = ids.size() < 5 ? 0 : dice.below(6);
    const Transform transform = dice.transform(8);
    if (choice < 2)
        scene.add(shapes[dice.below(3)], transform);
    else if (const ObjectId id = ids[dice.below(ids.size())]; choice == 2)
        scene.remove(id);
    else if (choice == 3)
        scene.set_transform(id, transform);
    else if (choice == 4)
        scene.set_part_transform(id, 0, transform);
    else
        scene.set_part_shape(id, 0, shapes[dice.below(3)]);
}

TEST(Scene, AnswersAsALoopOverItsObjectsAfterEveryEdit) {
    Dice dice{15};
    Scene scene;
    std::size_t crossings = 0;
    for (int i = 0; i < 600; ++i) {
        edit_at_random(scene, dice);
        const Vec3 origin = dice.in_cube(12);
        const Ray ray{origin, dice.in_cube(4) - origin};
        std::map<double, ObjectId> expected;
        for (const ObjectId id : scene.ids()) {
            const Object& object = scene.object(id);
            for (const Hit& hit :
                 intersect_all(ray, object.parts[0].shape, object.transform * object.parts[0].transform))
                expected.emplace(hit.distance, id);
        }
        ASSERT_EQ(cast_all(scene, ray).size(), expected.size());
        ASSERT_EQ(cast_any(scene, ray).has_value(), !expected.empty());
        if (!expected.empty()) {
            ASSERT_EQ(cast(scene, ray).value().object, expected.begin()->second);
        }
        crossings += expected.size();
    }
    EXPECT_GT(crossings, 600U);
}

TEST(Trace, FindsWhatCastDoesAndCountsItsWork) {
    Scene scene;
    const Mesh sphere = make_sphere({100, 50});
    for (int i = 0; i < 20; ++i)
        scene.add(sphere, Transform::from_trs({3 * i, 0, 0}));
    const Trace steps = trace(scene, along_z);
    EXPECT_EQ(steps.hit.value().distance, cast(scene, along_z).value().distance);
    Scene alone;
    alone.add(sphere);
    EXPECT_GT(trace(alone, along_z).nodes_visited, 1U);
    EXPECT_GT(steps.nodes_visited, trace(alone, along_z).nodes_visited);
    EXPECT_GT(steps.triangles_tested, 0U);
    EXPECT_LT(steps.triangles_tested, 100U);
    ASSERT_GT(steps.boxes.size(), 4U);
    for (const TracedBox& entered : steps.boxes)
        EXPECT_TRUE(intersect(along_z, entered.box, entered.transform));
}

TEST(Trace, TheLeavesOfAMeshsTreeHoldEachTriangleOnceWhereverItLies) {
    const Mesh sphere = make_sphere({40, 20});
    EXPECT_FALSE(root_of(make_sphere({40, 20}, {Tree::skip})));
    std::vector<Vec3> surveyed;
    for (const Vec3f& position : sphere.positions())
        surveyed.push_back(Vec3{position} + Vec3{500000, 4000000, 0});
    for (const Mesh& mesh : {sphere, Mesh{surveyed, sphere.indices()}}) {
        std::vector<int> times_held(mesh.triangle_count());
        std::vector<TracedNode> waiting{root_of(mesh).value()};
        while (!waiting.empty()) {
            const TracedNode node = waiting.back();
            waiting.pop_back();
            const std::vector<TracedNode> children = children_of(mesh, node);
            waiting.insert(waiting.end(), children.begin(), children.end());
            for (const std::uint32_t triangle : node.triangles) {
                times_held[triangle] += children.empty() ? 1 : 0;
                const Vec3 corner = mesh.posed_position(mesh.corners(triangle)[0]).vec();
                ASSERT_EQ(glm::clamp(corner, node.box.min, node.box.max), corner);
            }
        }
        EXPECT_EQ(times_held, std::vector<int>(mesh.triangle_count(), 1));
    }
}

TEST(Bounds, AreTightRoundTurnedVerticesOnRequest) {
    const Positions corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const double half = std::sqrt(0.5);
    for (const Shape& shape :
         {Shape{Mesh{corners}}, Shape{Lines::polyline(corners)}, Shape{Points{corners}}}) {
        const Object turned{{{shape}}, Transform::from_trs({0, 0, 0}, Rotation::about({0, 0, 1}, 45))};
        EXPECT_TRUE(is_near(tight_bounds(turned).value().max, {half, half, 0}));
        EXPECT_TRUE(is_near(bounds(turned).value().max, {half, 2 * half, 0}));
    }

    Dice dice{21};
    const Mesh knot = make_torus_knot({16, 4}, {Tree::skip});
    Scene scene;
    scene.add(Plane{});
    EXPECT_FALSE(tight_bounds(scene));
    std::vector<Vec3> in_world;
    for (int i = 0; i < 100; ++i) {
        const Transform transform = dice.transform(3);
        scene.add(knot, transform);
        for (const Vec3f& vertex : knot.positions())
            in_world.push_back(moved_by(transform, Vec3{vertex}));
    }
    const Box expected = Points{in_world, {Tree::skip}}.bounds().value();
    EXPECT_TRUE(is_near(tight_bounds(scene).value().min, expected.min, 1e-6));
    EXPECT_TRUE(is_near(tight_bounds(scene).value().max, expected.max, 1e-6));
}

} // namespace
} // namespace raypick::testing
