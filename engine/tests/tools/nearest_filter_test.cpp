// The float filter behind `nearest` against a mesh with no BVH, whose every triangle is tested in double.
#include "pick_checks.hpp"

#include <hwy/targets.h>

namespace raypick::tools_test {
namespace {

/// Slivers, specks and triangles with no area, in doubles that float cannot hold.
Mesh awkward_soup(Dice& dice) {
    const double size = dice.one_of({1e-9, 1.0, 1.0, 1e12});
    const Vec3 site = dice.one_in(3) ? size * dice.in_cube(1e6) : Vec3{0, 0, 0};
    std::vector<Vec3> soup;
    while (soup.size() < 600) {
        const Vec3 a = dice.in_cube(1);
        const Vec3 b = a + dice.in_cube(dice.one_of({1.0, 0.1, 1e-7, 0.0}));
        const Vec3 c = (a + b) / 2.0 + dice.in_cube(dice.one_of({0.1, 1e-4, 1e-8, 0.0}));
        // A twin lies closer than float can tell.
        for (const Vec3& shift : {Vec3{0, 0, 0}, dice.in_cube(1e-8)})
            for (const Vec3& corner : {a, b, c})
                soup.push_back(site + size * (corner + shift));
    }
    return Mesh{soup, {Tree::skip}};
}

Mesh unbuilt_mesh(Dice& dice) {
    switch (dice.below(4)) {
    case 0:
        return make_sphere({20, 10}, {Tree::skip});
    case 1:
        return randomly_posed(make_torus_knot({40, 5}, {Tree::skip}), dice);
    default:
        return awkward_soup(dice);
    }
}

TEST(NearestFilter, ChangesNoAnswer) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (unsigned seed = 0; seed < 60; ++seed) {
        hwy::SetSupportedTargetsForTest(targets[seed % targets.size()]);
        Dice dice{seed};
        const Mesh mesh = unbuilt_mesh(dice);
        const Transform flattened = Transform::from_trs({0, 0, 0}, dice.rotation(), {30, 1, 0.01});
        const Transform transform = dice.one_of({Transform{}, random_transform(dice), flattened});
        Scene scanned;
        scanned.add(mesh, transform);
        Scene filtered;
        filtered.add(mesh.with_tree(), transform);
        const Box box = tight_bounds(scanned).value();
        const double size = glm::distance(box.min, box.max);
        for (int n = 0; n < 40; ++n) {
            const Vec3 vertex = mesh.posed_position(dice.below(mesh.vertex_count())).vec();
            const Vec3 point = Vec3{transform.matrix * Vec4{vertex, 1}} +
                               dice.in_cube(size * dice.one_of({0.0, 1e-7, 0.01, 0.5, 100.0, 1e5}));
            const SceneHit expected = nearest(scanned, point).value();
            const double within = dice.one_in(2) ? Ray::endless : expected.distance;
            const std::optional<SceneHit> hit = nearest(filtered, point, within);
            ASSERT_TRUE(hit) << "seed " << seed;
            EXPECT_EQ(hit.value().triangle.value().index, expected.triangle.value().index) << "seed " << seed;
            EXPECT_EQ(hit.value().distance, expected.distance) << "seed " << seed;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(NearestFilter, LooksFurtherWhenTheNearestIsRefused) {
    const Mesh mesh = make_sphere({20, 10}, {Tree::skip});
    const Scene scanned = scene_with({mesh});
    const Scene filtered = scene_with({mesh.with_tree()});
    const QueryOptions few{
        .accept = [](const SceneHit& hit) { return hit.triangle.value().index % 16 == 0; }};
    Dice dice{1};
    for (int n = 0; n < 50; ++n) {
        // From the centre, more triangles are about as near than the search can keep waiting.
        const Vec3 point = dice.in_cube(n == 0 ? 0 : 2);
        EXPECT_EQ(nearest(filtered, point, Ray::endless, few).value().point,
                  nearest(scanned, point, Ray::endless, few).value().point);
    }
}

TEST(Nearest, DoesNotTakeANeedleForAnEndlessWedge) {
    const Scene scene = scene_with({Mesh{std::vector<Vec3>{{0, 0, 0}, {1, -1e-13, 0}, {1, 1e-13, 0}}}});
    EXPECT_NEAR(nearest(scene, {1001, 0, 1}).value().distance, std::hypot(1000.0, 1.0), 1e-9);
}

TEST(Nearest, TellsTheSideBeyondASharpEdge) {
    const std::vector<Vec3> corners{{-1, 0.5, 0}, {1, 0.5, 0}, {0, -1, -0.5}, {0, -1, 0.5}};
    for (const Tree tree : {Tree::build, Tree::skip}) {
        Scene wedge;
        wedge.add(Mesh{corners, {0, 1, 2, 0, 2, 3, 0, 3, 1, 3, 2, 1}, {tree}});
        EXPECT_TRUE(nearest(wedge, {0, 1, 1}).value().front);
        EXPECT_TRUE(nearest(wedge, {0, 1, -1}).value().front);
        EXPECT_GT(nearest(wedge, {0, 1, 1}).value().normal.z, 0);
        // Where the two faces agree, the lower still wins.
        EXPECT_EQ(nearest(wedge, {0, 2, 0.1}).value().triangle.value().index, 0U);
    }
}

TEST(Nearest, TellsTheSideOfASpikyTerrain) {
    constexpr std::uint32_t side = 12;
    Dice dice{2};
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x) {
            const std::uint32_t n = y * side + x;
            // The border is low, so that it is nearest to no point.
            vertices.emplace_back(x, y,
                                  x % (side - 1) == 0 || y % (side - 1) == 0 ? -30 : dice.between(-6, 6));
            if (x + 1 < side && y + 1 < side)
                indices.insert(indices.end(), {n, n + 1, n + side + 1, n, n + side + 1, n + side});
        }
    for (const Vec3& site : {Vec3{0, 0, 0}, Vec3{634'567.23, 4'812'345.15, 0}}) {
        Scene scene;
        scene.add(Mesh{vertices, indices}, Transform::from_trs(site));
        for (int n = 0; n < 3000; ++n) {
            const Vec3 point =
                site + Vec3{dice.between(1, side - 2), dice.between(1, side - 2), dice.between(-7, 7)};
            ASSERT_EQ(nearest(scene, point).value().front, cast(scene, {point, {0, 0, -1}}).has_value()) << n;
        }
    }
}

TEST(Nearest, DoesNotSlideToAnEdgeThatIsAlmostAsNear) {
    const Vec3 site{500'000, 5'000'000, 0};
    const std::vector<Vec3> square{site, site + Vec3{10, 0, 0}, site + Vec3{10, 10, 0},
                                   site + Vec3{0, 10, 0}};
    for (const Tree tree : {Tree::build, Tree::skip}) {
        const Scene scene = scene_with({Mesh{square, {0, 1, 2, 0, 2, 3}, {tree}}});
        for (const double aside : {-1e-3, 1e-3, 1e-5}) {
            const Vec3 foot = site + Vec3{5, 5 + aside, 0};
            EXPECT_LT(glm::distance(nearest(scene, foot + Vec3{0, 0, 20}).value().point, foot), 1e-8)
                << aside;
        }
    }
}

} // namespace
} // namespace raypick::tools_test
