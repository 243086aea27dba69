#include "io/scratch_folder.hpp"

#include <raypick/io.hpp>
#include <raypick/raypick.hpp>

#include <gtest/gtest.h>

namespace raypick::io {
namespace {

TEST(BuiltInModels, TheCreatureIsClosedAndFacesOutwardInEveryPose) {
    for (const char* animation : {"walk", "look around"}) {
        LoadedScene loaded = load_scene("raypick:creature");
        EXPECT_EQ(loaded.warnings, Warnings{});
        play(loaded, {animation, 0.5});
        int rays_that_hit = 0;
        for (int x = -20; x < 20; ++x) {
            for (int y = 0; y < 25; ++y) {
                const auto hits = cast_all(loaded.scene, Ray{{0.1013 * x, 0.1007 * y, 5}, {0, 0, -1}});
                int depth = 0;
                for (const SceneHit& hit : hits)
                    depth += hit.front ? 1 : -1;
                EXPECT_EQ(depth, 0) << animation << " at " << x << ", " << y;
                EXPECT_TRUE(hits.empty() || hits.front().front);
                rays_that_hit += hits.empty() ? 0 : 1;
            }
        }
        EXPECT_GT(rays_that_hit, 200);
    }
}

TEST(BuiltInModels, RaysPassBetweenThePlantsLeaflets) {
    const LoadedScene loaded = load_scene("raypick:plant");
    EXPECT_EQ(loaded.warnings, Warnings{});
    const auto hits = [&](Alpha alpha) {
        std::size_t count = 0;
        for (int x = -20; x < 20; ++x)
            for (int y = 10; y < 30; ++y)
                count +=
                    cast_all(loaded.scene, Ray{{0.05 * x, 0.1 * y, 5}, {0, 0, -1}}, {.alpha = alpha}).size();
        return static_cast<double>(count);
    };
    EXPECT_GT(hits(Alpha::honor), 0.2 * hits(Alpha::ignore));
    EXPECT_LT(hits(Alpha::honor), 0.6 * hits(Alpha::ignore));
}

TEST(BuiltInModels, TheTeaSetIsTheSameEverywhereWithSolidChinaAndSteamThatRaysPassThrough) {
    const LoadedScene loaded = load_scene("raypick:splats");
    const ObjectId id = loaded.ids.at(0);
    const auto& splats = std::get<Splats>(loaded.scene.object(id).parts.at(0).shape);
    ASSERT_EQ(splats.size(), 11'740U);
    double sum = 0;
    for (std::uint32_t number = 0; number < splats.size(); ++number)
        sum += splats.splat(number).value().center.x;
    EXPECT_NEAR(sum, 537.3117, 1e-3);

    EXPECT_NEAR(cast(loaded.scene, Ray{{0.25, 0.62, 5}, {0, 0, -1}}).value().point.z, 0.27, 0.02);
    const Ray through_steam{{-0.3, 1.75, 5}, {0, 0, -1}};
    EXPECT_FALSE(cast(loaded.scene, through_steam));
    EXPECT_EQ(explain(loaded.scene, through_steam, id).reason, Reason::transparent);
}

TEST(BuiltInModels, KeepTheirNamesWhereverTheSceneIsSaved) {
    const test::ScratchFolder folder;
    const auto file = folder.write("scene.json", "");
    write_document({{{"fern", ModelFile{"raypick:plant"}}}}, file);
    const LoadedScene loaded = load_scene(file);
    EXPECT_EQ(std::get<ModelFile>(loaded.document.objects.at(0).geometry).file, "raypick:plant");
    EXPECT_EQ(loaded.scene.object(loaded.ids.at(0)).parts.at(1).name, "fronds");
}

} // namespace
} // namespace raypick::io
