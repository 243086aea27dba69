#include "driver.hpp"

#include "editor/document/camera.hpp"

namespace raypick::editor {
namespace {

constexpr std::string_view block =
    R"({"name": "block", "type": "box", "min": [-1, -2, -3], "max": [1, 2, 3]})";

TEST(Views, FrontTopAndSideShowTheAxesAsModellingToolsDo) {
    Driver user;
    user.open_flat(block);
    const auto expect_axes = [&](Side side, const Vec3& right, const Vec3& up) {
        look_from(user.document(), user.view().viewport(), side);
        EXPECT_TRUE(close_to(user.on_screen(right), {500, 300}, 0.01));
        EXPECT_TRUE(close_to(user.on_screen(up), {400, 200}, 0.01));
    };
    expect_axes(Side::top, {1, 0, 0}, {0, 0, -1});
    expect_axes(Side::side, {0, 0, -1}, {0, 1, 0});
    expect_axes(Side::front, {1, 0, 0}, {0, 1, 0});
    set_z_up(user.document(), user.view().viewport(), true);
    expect_axes(Side::side, {0, 1, 0}, {0, 0, 1});
    expect_axes(Side::front, {1, 0, 0}, {0, 0, 1});
    expect_axes(Side::top, {1, 0, 0}, {0, 1, 0});

    user.drag({20, 500}, {20, 400});
    EXPECT_LT(user.view().eye().y, -1) << "the top view orbits back toward the front";
}

TEST(Views, ZUpTurnsTheGroundTooAndIsSaved) {
    Driver user;
    user.open_flat(block);
    const auto ground = [&] { return user.editor.draw_list().grid.value().point; };
    set_z_up(user.document(), user.view().viewport(), true);
    EXPECT_EQ(ground(), Vec3(0, 0, -3));
    user.key('s', with_control);
    reset_camera(user.document(), user.view().viewport());
    EXPECT_EQ(ground(), Vec3(0, -2, 0));

    user.drop(user.path("flat.json"));
    EXPECT_EQ(ground(), Vec3(0, 0, -3));
    EXPECT_TRUE(close_to(user.on_screen({0, 0, 1}), {400, 200}));
}

} // namespace
} // namespace raypick::editor
