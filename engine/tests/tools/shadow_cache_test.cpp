#include "pick_checks.hpp"

#include "picking/snap/patch_shadow.hpp"
#include "picking/snap/shadow_cache.hpp"

namespace raypick::tools_test {
namespace {

TEST(ShadowCache, StaysSmallHoweverManyNeighboursHideSomething) {
    Scene scene;
    scene.add(make_grid({8, 8}), Transform::from_trs({0, 0, 0}, Rotation::about({1, 0, 0}, 90)));
    const View view = front_view();
    const detail::ClipVolume volume = detail::clip_volume(view, {400, 300}, {}, {});
    std::vector<detail::ShadowVolume> cache;
    Dice dice{1};
    std::size_t most_planes = 0;
    for (int i = 0; i < 300; ++i) {
        const SceneHit hit = pick(scene, view, around(dice, {400, 300}, 12)).value();
        detail::cache_shadow(cache, scene, volume, detail::as_occluder(scene, view, hit), 40);
        for (const detail::ShadowVolume& shadow : cache)
            most_planes = std::max(most_planes, shadow.size());
        ASSERT_LE(most_planes, 24U);
    }
    EXPECT_GT(most_planes, 4U) << "no shadows were joined";
}

TEST(PatchShadow, SpansManyTrianglesAndEndsAtTheMeshsRim) {
    Scene scene;
    scene.add(make_grid({64, 64}), Transform::from_trs({0, 0, 0}, Rotation::about({1, 0, 0}, 90)));
    const View view = flat_front_view();
    const detail::ClipVolume volume = detail::clip_volume(view, {425, 300}, {}, {});
    SceneHit hit = pick(scene, view, {425, 300}).value();
    const auto shades = [&](const Vec3& point) {
        const auto shadow =
            detail::patch_shadow_of(scene, volume, detail::as_occluder(scene, view, hit), {0.9, 0, -1}, 12)
                .shadow;
        return shadow && detail::contains_point(*shadow, Vec4{point - volume.screen.eye, 1});
    };
    EXPECT_TRUE(shades({0.6, 0.25, -0.01}));
    EXPECT_TRUE(shades({0.95, -0.25, -5}));
    EXPECT_FALSE(shades({0.6, 0.25, 0}));
    EXPECT_FALSE(shades({1.001, 0, -5}));

    // A ray may hit a triangle from just outside it.
    hit = pick(scene, view, {429.99, 300.2}).value();
    hit.point.x = 1.00001;
    EXPECT_FALSE(shades({1.1, 0, -5}));
}

} // namespace
} // namespace raypick::tools_test
