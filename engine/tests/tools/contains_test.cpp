#include "pick_checks.hpp"

#include <limits>
#include <thread>

namespace raypick::tools_test {
namespace {

/// The cube from -1 to 1 with no shared vertices, or those of its triangles whose corners `keeps` takes.
template <typename Keeps>
std::vector<Vec3> cube_soup(const Keeps& keeps) {
    const Mesh cube = make_box();
    std::vector<Vec3> soup;
    for (std::uint32_t triangle = 0; triangle < cube.triangle_count(); ++triangle) {
        const auto [a, b, c] = cube.corners(triangle);
        const std::array<Vec3, 3> corners{cube.positions()[a], cube.positions()[b], cube.positions()[c]};
        if (keeps((corners[0] + corners[1] + corners[2]) / 3.0))
            soup.insert(soup.end(), corners.begin(), corners.end());
    }
    return soup;
}

std::vector<Vec3> whole_cube_soup() {
    return cube_soup([](const Vec3&) { return true; });
}

Mesh cube_side(int axis, double at) {
    return Mesh{cube_soup([&](const Vec3& center) { return center[axis] == at; })};
}

Object cube_of_six_parts() {
    Object cube;
    for (int axis = 0; axis < 3; ++axis)
        for (const double at : {-1.0, 1.0})
            cube.parts.push_back({cube_side(axis, at)});
    return cube;
}

Scene scene_of_object(Object object) {
    Scene scene;
    scene.add(std::move(object));
    return scene;
}

/// Calls `check` with points in line with every edge, diagonal and vertex of the cube, and on them.
template <typename Check>
void for_each_lattice_point(const Check& check) {
    for (int x = -3; x <= 3; ++x)
        for (int y = -3; y <= 3; ++y)
            for (int z = -3; z <= 3; ++z)
                check(Vec3{x, y, z} / 2.0, std::max({std::abs(x), std::abs(y), std::abs(z)}) <= 2);
}

std::vector<std::uint32_t> holding_parts(const Scene& scene, const Vec3& point) {
    std::vector<std::uint32_t> parts;
    for (const Selected& holder : containing(scene, point))
        for (const SelectedPart& part : holder.parts)
            parts.push_back(part.part);
    return parts;
}

TEST(Contains, IsRightInLineWithEdgesAndVerticesHoweverACubeIsMade) {
    std::vector<Vec3> inside_out = whole_cube_soup();
    std::ranges::reverse(inside_out);
    const std::vector<Object> cubes{{{{Box{}}}},
                                    {{{make_box()}}},
                                    {{{Mesh{whole_cube_soup()}}}},
                                    {{{Mesh{whole_cube_soup(), {Tree::skip}}}}},
                                    {{{Mesh{inside_out}}}},
                                    cube_of_six_parts()};
    Dice dice{1};
    for (const Transform& transform : {Transform{}, Transform::from_trs({8, 0, 0}, {}, {-2, 1, 4}),
                                       dice.transform(3), dice.transform(1e6)})
        for (std::size_t n = 0; n < cubes.size(); ++n) {
            Object cube = cubes[n];
            cube.transform = transform;
            const Scene scene = scene_of_object(cube);
            for_each_lattice_point([&](const Vec3& point, bool is_inside) {
                EXPECT_EQ(contains(scene, Vec3{transform.matrix * Vec4{point, 1}}), is_inside)
                    << "cube " << n << " at " << point.x << ", " << point.y << ", " << point.z;
            });
        }
}

TEST(Contains, SeesNoRayThroughAMissingSide) {
    for (int axis = 0; axis < 3; ++axis)
        for (const double at : {-1.0, 1.0}) {
            const Scene scene = scene_with({Mesh{cube_soup([&](const Vec3& c) { return c[axis] != at; })}});
            for_each_lattice_point([&](const Vec3& point, bool is_in_cube) {
                // In the opening the winding number is exactly one half.
                const bool is_in_opening = point[axis] == at && std::abs(point[(axis + 1) % 3]) < 1 &&
                                           std::abs(point[(axis + 2) % 3]) < 1;
                EXPECT_EQ(contains(scene, point), is_in_cube && !is_in_opening)
                    << "side " << axis << " " << at << " at " << point.x << ", " << point.y << ", "
                    << point.z;
            });
        }
}

TEST(Contains, LeavesOutACavityAndTakesInOverlappingShells) {
    std::vector<Vec3> inward = whole_cube_soup();
    std::ranges::reverse(inward);
    const Transform half = Transform::from_trs({0, 0, 0}, {}, {0.5, 0.5, 0.5});
    const Scene hollow = scene_of_object({{{make_box()}, {Mesh{inward}, half}}});
    EXPECT_FALSE(contains(hollow, {0, 0, 0}));
    EXPECT_TRUE(contains(hollow, {0.5, 0, 0}));
    EXPECT_TRUE(contains(hollow, {0.75, 0, 0}));
    const Transform mirrored = Transform::from_trs({0.5, 0, 0}, {}, {-1, 1, 1});
    EXPECT_TRUE(contains(scene_of_object({{{make_box()}, {make_box(), mirrored}}}), {0, 0, 0}));
}

TEST(Contains, JoinsAHalfToItsMirrorImage) {
    const Mesh half{cube_soup([](const Vec3& center) { return center.x > -1; })};
    const Scene scene = scene_of_object({{{half, Transform::from_trs({1, 0, 0}, {}, {1, 1, 1})},
                                          {half, Transform::from_trs({-3, 0, 0}, {}, {-3, 1, 1})}}});
    for_each_lattice_point([&](const Vec3& point, bool) {
        EXPECT_EQ(contains(scene, point), std::abs(point.y) <= 1 && std::abs(point.z) <= 1);
    });
}

TEST(Contains, TakesSpheresAndBoxesAsSolidAndNoOtherShape) {
    const Scene scene =
        scene_with({Plane{{0, 0, 0}, {0, 0, 1}}, Box{}, Lines::polyline({{-1, 0, 0}, {1, 0, 0}}),
                    Sphere{{0, 0, 0}, 0.5}, Points{std::vector<Vec3>{{0, 0, 0}}}});
    const std::vector<Selected> holders = containing(scene, {0, 0, 0});
    ASSERT_EQ(holders.size(), 2U);
    EXPECT_EQ(holders[0].tag, 1U);
    EXPECT_EQ(holders[1].tag, 3U);
    EXPECT_EQ(containing(scene, {0.3, 0.4, 0}).size(), 2U);
    EXPECT_EQ(containing(scene, {0.3, 0.4, 1e-6}).size(), 1U);
    EXPECT_FALSE(contains(scene, {0, 0, -2}));
}

TEST(Contains, HoldsOnlyTheSurfaceOfASheet) {
    const Scene scene = scene_with({square_at(0)});
    EXPECT_TRUE(contains(scene, {0, 0, 0}));
    EXPECT_TRUE(contains(scene, {1, 1, 0}));
    EXPECT_FALSE(contains(scene, {0, 0, -1e-12}));
    EXPECT_FALSE(contains(scene, {1 + 1e-12, 0, 0}));
}

TEST(Contains, TellsAMicronFarFromTheOrigin) {
    const Vec3 site{4.5e6 + 0.1, -3.2e6 + 0.3, 812.7};
    std::vector<Vec3> soup = cube_soup([](const Vec3& center) { return center.z < 1; });
    for (Vec3& corner : soup)
        corner = site + 0.7 * corner;
    const Scene scene = scene_with({Mesh{soup}});
    EXPECT_TRUE(contains(scene, site + Vec3{0.7 - 1e-6, 0, 0}));
    EXPECT_TRUE(contains(scene, site + Vec3{0.7, 0, 0}));
    EXPECT_FALSE(contains(scene, site + Vec3{0.7 + 1e-6, 0, 0}));
}

TEST(Contains, NamesThePartsThatHoldThePoint) {
    using Parts = std::vector<std::uint32_t>;
    Object object = cube_of_six_parts();
    object.parts.push_back({Sphere{{0, 0, 0}, 0.25}});
    const Scene scene = scene_of_object(object);
    EXPECT_EQ(holding_parts(scene, {0, 0, 0}), Parts{6});
    EXPECT_EQ(holding_parts(scene, {0.5, 0, 0}), (Parts{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(holding_parts(scene, {1, 0, 0}), Parts{1});
}

TEST(Contains, HonoursTheFilters) {
    Scene scene;
    const ObjectId id = scene.add(cube_of_six_parts());
    const Vec3 center{0, 0, 0};
    EXPECT_TRUE(contains(scene, center, {.cull = Cull::back}));
    EXPECT_FALSE(contains(scene, center, {.layers = {2}}));
    EXPECT_TRUE(contains(scene, center, {.accept = [](const SceneHit& hit) { return hit.part < 4; }}));
    EXPECT_FALSE(contains(scene, center, {.accept = [](const SceneHit& hit) { return hit.part < 3; }}));
    scene.set_sections({Plane{{0, 0, 0}, {1, 0, 0}}});
    EXPECT_TRUE(contains(scene, center));
    EXPECT_FALSE(contains(scene, {0.5, 0, 0}));
    for (std::uint32_t part = 0; part < 3; ++part)
        scene.set_part_pickable(id, part, false);
    EXPECT_FALSE(contains(scene, center));
    EXPECT_FALSE(contains(scene_with({Box{}}), {std::numeric_limits<double>::quiet_NaN(), 0, 0}));
}

TEST(Contains, FollowsAnEditThatTearsAMeshOpen) {
    const std::vector<Vec3> soup = whole_cube_soup();
    const Scene whole = scene_with({Mesh{soup}});
    ASSERT_TRUE(contains(whole, {0, 0, 0}));

    // The top goes far aside, so the ray meets nothing and the new hole has to make up for it.
    std::vector<std::uint32_t> top;
    std::vector<Vec3> moved;
    for (std::uint32_t vertex = 0; vertex < soup.size(); ++vertex)
        if (const Vec3* corners = &soup[vertex - vertex % 3];
            corners[0].z + corners[1].z + corners[2].z == 3) {
            top.push_back(vertex);
            moved.push_back(soup[vertex] + Vec3{50, 0, 0});
        }
    Scene torn = whole;
    torn.move_vertices(torn.ids()[0], 0, top, moved);
    EXPECT_TRUE(contains(torn, {0, 0, 0}));
    EXPECT_FALSE(contains(torn, {50, 0, 0}));
    EXPECT_TRUE(contains(whole, {0, 0, 1}));
}

TEST(Contains, FollowsObjectsOfSeveralPartsThroughEdits) {
    Scene scene;
    const ObjectId id = scene.add(cube_of_six_parts());
    const auto along_x = [](double x) { return Transform::from_trs({x, 0, 0}, {}, {1, 1, 1}); };
    // An object that is alone would be searched wherever its box lay.
    scene.set_transform(scene.add(cube_of_six_parts()), along_x(-10));
    scene.set_transform(id, along_x(10));
    EXPECT_FALSE(contains(scene, {0, 0, 0}));
    EXPECT_TRUE(contains(scene, {10, 0, 0}));
    for (std::uint32_t part = 0; part < 6; ++part)
        scene.set_part_transform(id, part, along_x(10));
    EXPECT_TRUE(contains(scene, {20, 0, 0}));
    EXPECT_TRUE(contains(Scene{scene}, {20, 0, 0}));
    scene.set_part_shape(id, 0, Sphere{{30, 0, 0}, 1});
    EXPECT_EQ(containing(scene, {50, 0, 0}).size(), 1U);
    scene.set_part_shape(id, 1, make_box());
    const Mesh cube = make_box();
    std::vector<std::uint32_t> vertices;
    std::vector<Vec3> raised;
    for (const Vec3f& position : cube.positions()) {
        vertices.push_back(static_cast<std::uint32_t>(vertices.size()));
        raised.push_back(Vec3{position} + Vec3{0, 90, 0});
    }
    scene.move_vertices(id, 1, vertices, raised);
    EXPECT_TRUE(contains(scene, {20, 90, 0}));
    scene.put(id, {{{make_box()}}});
    EXPECT_EQ(containing(scene, {0, 0, 0}).size(), 1U);
    scene.put(id, cube_of_six_parts());
    EXPECT_EQ(containing(scene, {0, 0, 0}).size(), 1U);
    scene.remove(id);
    EXPECT_FALSE(contains(scene, {0, 0, 0}));
}

TEST(SignedDistance, IsNegativeInside) {
    const Scene scene = scene_with({make_box(), Plane{{0, 0, -4}, {0, 0, 1}}});
    EXPECT_EQ(signed_distance(scene, {0.75, 0, 0}), -0.25);
    EXPECT_EQ(signed_distance(scene, {3, 0, 0}), 2);
    EXPECT_EQ(signed_distance(scene, {0, 0, -5}), 1);
    EXPECT_FALSE(std::signbit(signed_distance(scene, {1, 0, 0})));
    EXPECT_EQ(signed_distance(scene, {0, 0, 0}, {.layers = {2}}), std::numeric_limits<double>::infinity());
}

TEST(ContainsThreads, ShareTheFirstUseOfAMesh) {
    const Scene scene = scene_with({Mesh{cube_soup([](const Vec3& center) { return center.z < 1; })}});
    std::array<bool, 4> answers{};
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (bool& answer : answers)
        threads.emplace_back([&] { answer = contains(scene, {0, 0, 0}); });
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_EQ(answers, (std::array{true, true, true, true}));
}

TEST(Contains, TurnsOverTrianglesThatDisagreeWithTheirSurface) {
    const Mesh ball = make_sphere({16, 8});
    Dice dice{5};
    // The inner shell faces inward, but for a third of its triangles, and so is a cavity.
    std::vector<Vec3> soup;
    for (const double radius : {2.0, 1.0})
        for (std::uint32_t triangle = 0; triangle < ball.triangle_count(); ++triangle) {
            std::array corners = ball.corners(triangle);
            if (dice.one_in(3) != (radius == 1))
                std::swap(corners[0], corners[1]);
            for (const std::uint32_t corner : corners)
                soup.push_back(radius * Vec3{ball.positions()[corner]});
        }
    for (const Tree tree : {Tree::build, Tree::skip}) {
        const Scene scene = scene_of_object({{{Mesh{soup, {tree}}}}});
        for (int n = 0; n < 50; ++n) {
            EXPECT_FALSE(contains(scene, dice.of_length(0, 0.9)));
            EXPECT_TRUE(contains(scene, dice.of_length(1.01, 1.8)));
            EXPECT_FALSE(contains(scene, dice.of_length(2.01, 2.5)));
        }
    }
}

TEST(Contains, TurnsNothingOverWhereVoxelsOfTwoMaterialsTouchAtAnEdge) {
    // Of the four faces at that edge, each part has two, and they run along it the same way.
    const std::array<Vec3, 2> centers{{{0, 0, 0}, {2, 0, 2}}};
    Object stairs;
    for (const bool is_level : {false, true}) {
        std::vector<Vec3> soup;
        for (const Vec3& center : centers)
            for (const Vec3& corner :
                 cube_soup([&](const Vec3& at) { return (std::abs(at.z) == 1) == is_level; }))
                soup.push_back(center + corner);
        stairs.parts.push_back({Mesh{soup}});
    }
    const Scene scene = scene_of_object(stairs);
    Dice dice{6};
    for (int n = 0; n < 100; ++n) {
        EXPECT_TRUE(contains(scene, centers[n % 2] + dice.in_cube(0.99)));
        EXPECT_FALSE(contains(scene, Vec3{2, 0, 0} + dice.in_cube(0.99)));
    }
}

} // namespace
} // namespace raypick::tools_test
