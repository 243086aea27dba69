// Shapes over one large buffer share it, and what has left a scene costs nothing.
#include "support.hpp"

#include "picking/snap/radius_search.hpp"

namespace raypick::testing {
namespace {

const std::vector<Vec3f> row{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
const View over_row{LookAt{{0, 0, 9}, {0, 0, 0}, Orthographic{10}}, {.size = {100, 100}}};

TEST(Subsets, OfPointsKeepTheirNumbersInEveryQuery) {
    for (const Tree tree : {Tree::build, Tree::skip}) {
        const Points all{row};
        const Points some = all.subset({1, 3}, {tree});
        EXPECT_TRUE(some.positions().data() == all.positions().data() && some.point_count() == 2);
        Scene scene;
        scene.add(some);
        EXPECT_EQ(tight_bounds(scene)->min.x, 1);
        EXPECT_EQ(nearest(scene, {2.1, 0, 0})->vertex, 3U);
        EXPECT_FALSE(pick(scene, over_row, {70, 50}, {.radius = 2}));
        EXPECT_EQ(pick(scene, over_row, {80, 50}, {.radius = 2, .snap = Snap::on})->vertex, 3U);
        const std::vector<std::uint32_t> numbers{1, 3};
        EXPECT_EQ(overlap(scene, Sphere{{0, 0, 0}, 9}, {Level::faces}).at(0).parts[0].faces, numbers);
        for (const Sight sight : {Sight::through, Sight::visible})
            EXPECT_EQ(select(scene, over_row, Region::rectangle({0, 0}, {100, 100}),
                             {.sight = sight, .level = Level::faces})
                          .at(0)
                          .parts[0]
                          .faces,
                      numbers);
    }
    EXPECT_TRUE(is_refused([] { return Points{row}.subset({2, 2}); }, "must rise"));
    EXPECT_TRUE(is_refused([] { return Points{row}.subset({4}); }, "out of range"));
}

TEST(Subsets, OfLinesHaveTheirOwnBounds) {
    const Lines all = Lines::polyline(row);
    const Lines last = all.subset({2, 3});
    EXPECT_EQ(last.positions().data(), all.positions().data());
    EXPECT_EQ(last.bounds()->min.x, 2);
    EXPECT_EQ(last.with_positions({{0, 0, 0}, {0, 0, 0}, {5, 0, 0}, {6, 0, 0}}).bounds()->min.x, 5);
}

TEST(SiblingMasks, ShareVertexAlphasAndKeepTheirOwnCutoff) {
    const Mesh first = square_at(0).with_alpha_mask({.vertex_alpha = {0, 1, 1, 0}});
    const Mesh second = first.submesh({0, 1, 2}).with_alpha_mask({.cutoff = 0.9}, first);
    EXPECT_TRUE(intersect(Ray{{0.5, 0, 1}, {0, 0, -1}}, first));
    EXPECT_FALSE(intersect(Ray{{0.5, 0, 1}, {0, 0, -1}}, second));
    EXPECT_TRUE(intersect(Ray{{0.9, 0, 1}, {0, 0, -1}}, second));
    EXPECT_TRUE(is_refused([&] { return second.with_alpha_mask({}, square_at(0)); }, "sibling needs"));
    EXPECT_TRUE(is_refused([&] { return make_sphere().with_alpha_mask({}, first); }, "4 in the sibling"));
}

TEST(SparseMorphTargets, PoseAsTheirDenseFormsDo) {
    Dice dice{1};
    const Mesh rest = make_torus_knot({64, 8});
    Rig dense;
    Rig mixed;
    Pose pose;
    for (int target = 0; target < 6; ++target) {
        std::vector<Vec3f> all(rest.vertex_count(), Vec3f{0});
        std::vector<Vec3f> some;
        std::vector<std::uint32_t> moved;
        for (std::uint32_t vertex = dice.below(50); vertex < all.size(); vertex += 1 + dice.below(50)) {
            moved.push_back(vertex);
            some.push_back(all[vertex] = Vec3f{dice.in_cube(0.5)});
        }
        dense.morph_targets.emplace_back(all);
        mixed.morph_targets.emplace_back(target == 2 ? all : some);
        mixed.morph_vertices.push_back(target == 2 ? std::nullopt : std::optional<Indices>{moved});
        pose.morph_weights.push_back(static_cast<float>(dice.between(-2, 2)));
    }
    const Mesh expected = rest.with_rig(dense).with_pose(pose);
    const Mesh posed = rest.with_rig(mixed).with_pose(pose);
    for (std::uint32_t vertex = 0; vertex < rest.vertex_count(); ++vertex) {
        const Vec3 place = posed.posed_position(vertex).vec();
        EXPECT_TRUE(is_near(place, expected.posed_position(vertex), 1e-6));
        EXPECT_TRUE(intersect(Segment{place + dice.of_length(1e-3, 2e-3), place}, posed)) << vertex;
    }
    mixed.morph_vertices[0] = Indices{3, 2};
    EXPECT_TRUE(is_refused([&] { return rest.with_rig(mixed); }, "morph target 0 must rise"));
}

TEST(Removal, TakesAPickRadiusAlong) {
    Scene scene;
    const Points points{row};
    const ObjectId wide = scene.add(points.with_pick_radius(50));
    const ObjectId narrow = scene.add(Lines::polyline(row).with_pick_radius(5));
    const ObjectId twin = scene.add(points.with_pick_radius(5));
    const auto radius = [&] { return detail::greatest_radius(Scene{scene}, {}); };
    EXPECT_EQ(radius(), 50);
    scene.remove(wide);
    EXPECT_EQ(radius(), 5);
    scene.set_part_shape(narrow, 0, Box{});
    EXPECT_EQ(radius(), 5);
    scene.put(twin, {{{points}}});
    EXPECT_EQ(radius(), 0);
}

TEST(Removal, OfPlanesInAnyOrderLeavesTheOthers) {
    Dice dice{2};
    Scene scene;
    for (int height = 0; height < 40; ++height)
        scene.add(Plane{{0, -height, 0}, {0, 1, 0}});
    std::vector<ObjectId> left = scene.ids();
    while (!left.empty()) {
        const auto gone = left.begin() + dice.below(left.size());
        if (dice.one_in(2))
            scene.remove(*gone);
        else
            scene.set_transform(*gone, Transform::from_trs({0, 0, 0}, {}, {0, 0, 0}));
        left.erase(gone);
        scene = Scene{scene};
        std::vector<ObjectId> hit;
        for (const SceneHit& one : cast_all(scene, Ray{{0, 1, 0}, {0, -1, 0}}))
            hit.push_back(one.object);
        ASSERT_EQ(hit, left);
    }
}

} // namespace
} // namespace raypick::testing
