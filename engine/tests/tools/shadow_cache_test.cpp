#include "pick_checks.hpp"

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

} // namespace
} // namespace raypick::tools_test
