#include "driver.hpp"

#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"

#include <glm/geometric.hpp>

#include <bit>

namespace raypick::editor {
namespace {

/// One round, white record of a .splat file. Its opacity is in 255ths.
std::string splat_record(const Vec3f& center, float size, unsigned char opacity) {
    const auto bytes =
        std::bit_cast<std::array<char, 24>>(std::array{center.x, center.y, center.z, size, size, size});
    return std::string{bytes.begin(), bytes.end()} + "\xFF\xFF\xFF" + static_cast<char>(opacity) +
           "\xFF\x80\x80\x80";
}

/// A slab of 100 by 100 splats at z = 0 from -1 to 1, `layers` times over.
std::string splat_slab(int layers) {
    std::string bytes;
    for (int i = 0; i < 10'000 * layers; ++i)
        bytes += splat_record(Vec3f{i % 100 - 49.5, i / 100 % 100 - 49.5, 0} / 50.0F, 0.02F, 255);
    return bytes;
}

/// Each column has a veil of 20% at z = 2. Behind it, the left has a solid splat, the middle nothing, and the
/// right a box.
class SplatColumns : public testing::Test {
protected:
    SplatColumns() {
        user.write("a.splat", splat_record({-2, 0, 2}, 0.2F, 51) + splat_record({0, 0, 2}, 0.2F, 51) +
                                  splat_record({2, 0, 2}, 0.2F, 51) + splat_record({-2, 0, 0}, 0.2F, 255) +
                                  splat_record({2, 0, -3}, 0.2F, 255));
        user.open_flat(R"({"name": "scan", "type": "model", "file": "a.splat"},
                          {"name": "post", "type": "box", "min": [1.5, -1, -1], "max": [2.5, 1, 0]})");
    }

    Driver user;
};

TEST_F(SplatColumns, TheCurveEndsAtTheHitOrSaysHowFarItGot) {
    user.click({200, 300});
    OpacityCurve curve = user.picker().opacity().value();
    ASSERT_EQ(curve.steps.size(), 2U);
    EXPECT_EQ(curve.hit.value().splat, 3U);
    EXPECT_EQ(curve.hit->distance, user.picker().last_click()->hit.value().distance);
    EXPECT_LT(curve.from, curve.steps[0].distance);
    EXPECT_GT(curve.to, curve.hit->distance);

    user.click({400, 300});
    EXPECT_EQ(user.picker().last_click()->closest.value().reason, Reason::transparent);
    EXPECT_TRUE(user.has_label("scan: 20% opaque"));

    user.click({600, 300});
    curve = user.picker().opacity().value();
    EXPECT_FALSE(curve.hit);
    EXPECT_EQ(curve.steps.size(), 1U) << "the splat behind the post does not count";

    user.click({400, 100});
    EXPECT_FALSE(user.picker().opacity());
}

TEST_F(SplatColumns, AMeasurementStaysUnderTheCursorOnSplatsAndStillSnapsToAMesh) {
    user.key('m');
    user.click({205, 300});
    user.click({553, 203});
    const Printed measured = user.only("measure");
    EXPECT_TRUE(close_to(measured.vector("/from"), {-1.95, 0, 0}, 1e-6));
    EXPECT_TRUE(close_to(measured.vector("/to"), {1.5, 1, 0}));
}

TEST_F(SplatColumns, ARectangleAndTheBrushSelectSplatsByNumber) {
    user.editor.settings.level = Level::faces;
    user.drag({150, 250}, {450, 350}, with_shift);
    EXPECT_EQ(user.document().selection().faces().at(0).faces, (std::vector<std::uint32_t>{0, 1, 3}));
    EXPECT_TRUE(close_to(user.picker().selection_bounds().value().max, {0, 0, 2}, 1e-6));
    user.key(Key::escape);
    user.key('b');
    user.click({202, 300});
    EXPECT_EQ(user.document().selection().faces().at(0).faces, std::vector<std::uint32_t>{3});
}

TEST(SplatScans, OneOpensOnItsSubjectAndCanBeTurnedOver) {
    Driver user;
    user.drop(user.write("scan.splat", splat_slab(1) + splat_record({-300, -500, -900}, 50, 255)));
    EXPECT_GT(window_distance(user.on_screen({0, -1, 0}), user.on_screen({0, 1, 0})), 200);
    const LookAt camera = look_at(user.document(), user.view().viewport());
    EXPECT_GT(camera.depth.far_plane, 1000) << "the sky is still in range";
    EXPECT_NEAR(user.document().ground.point.y, -1, 0.05);

    turn_over(user.document(), user.view().viewport());
    EXPECT_LT(user.on_screen({0, -1, 0}).y, user.on_screen({0, 1, 0}).y);
    EXPECT_NEAR(user.document().ground.point.y, 1, 0.05);
    reset_camera(user.document(), user.view().viewport());
    EXPECT_NEAR(user.document().ground.point.y, -1, 0.05);
}

TEST(SplatScans, WithNoThreadsTheFirstPickComesBeforeTheTree) {
    Driver user{{.progress_inline = [](const io::Progress& /*progress*/, std::atomic<bool>& /*cancel*/) {}}};
    user.editor.handle(FilesDropped{{user.write("scan.splat", splat_slab(6))}});
    user.editor.update();
    const ObjectId id = user.document().ids().at(0);
    const auto has_tree = [&] { return splats_of(user.document().scene(), id, 0)->has_tree(); };
    EXPECT_TRUE(user.picker().hit_under({400, 300}));
    EXPECT_FALSE(has_tree());
    for (int frame = 0; frame < 100 && user.document().scanning; ++frame)
        user.editor.update();
    EXPECT_TRUE(has_tree());
    EXPECT_FALSE(user.editor.loader.is_building());

    user.document().remove(id);
    user.document().commit();
    undo(user.context());
    EXPECT_TRUE(has_tree());
}

} // namespace
} // namespace raypick::editor
