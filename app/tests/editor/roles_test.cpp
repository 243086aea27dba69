// Billboards and roles, as the editor's tools meet them.

#include "driver.hpp"

#include "draw/palette.hpp"
#include "editor/document/commands.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::editor {
namespace {

/// A crate in a trigger, before a wall that has an icon behind it.
class SmallLevel : public testing::Test {
protected:
    SmallLevel() {
        user.open_flat(R"(
            {"name": "wall", "type": "generated", "shape": "box", "role": "backdrop", "translation": [0, 0, -0.7],
             "scale": [3.5, 2.5, 0.1]},
            {"name": "trigger", "type": "generated", "shape": "box", "role": "volume", "scale": [1, 1, 0.55]},
            {"name": "crate", "type": "generated", "shape": "box", "scale": [0.5, 0.5, 0.5]},
            {"name": "icon", "type": "billboard", "role": "overlay", "center": [2, 1, -2], "size": [40, 20]})");
    }

    std::string click(WindowPoint at) {
        user.click(at);
        return user.only("pick").object();
    }

    Driver user;
};

TEST_F(SmallLevel, ClicksFollowRolesAndCycleFromTheWinner) {
    EXPECT_EQ(click({619, 209}), "icon");
    EXPECT_EQ(click({621, 180}), "wall");
    EXPECT_EQ(click({480, 310}), "trigger");
    for (const char* name : {"crate", "trigger", "wall", "crate"})
        EXPECT_EQ(click({410, 320}), name);
}

TEST_F(SmallLevel, TheLoserIsExplainedByTheWinner) {
    user.click({410, 320});
    for (const std::optional<std::uint32_t> part : {std::optional<std::uint32_t>{}, std::optional{0U}}) {
        choose(user.document(), {user.id("trigger"), part});
        EXPECT_EQ(user.picker().why().value().reason, Reason::occluded);
        EXPECT_EQ(user.picker().why()->by, user.id("crate"));
        EXPECT_EQ(user.picker().why()->text.find("behind"), std::string::npos) << user.picker().why()->text;
    }
}

TEST_F(SmallLevel, TheBrushKeepsToTheRoleUnderTheCursor) {
    user.key('b');
    user.drag({390, 300}, {410, 300});
    EXPECT_EQ(user.only("select").names(), std::vector<std::string>{"crate"});
}

TEST_F(SmallLevel, AMeasurementGoesThroughTheTriggerAndToTheIconsCenter) {
    user.key('m');
    user.click({420, 290});
    user.click({616, 207});
    const Printed measured = user.only("measure");
    EXPECT_TRUE(close_to(measured.vector("/from"), {0.2, 0.1, 0.5}, 0.1));
    EXPECT_NEAR(measured.vector("/from").z, 0.5, 1e-6);
    EXPECT_TRUE(close_to(measured.vector("/to"), {2, 1, -2}));
}

TEST_F(SmallLevel, AClicksMarkStaysOnTheIconAsTheCameraMoves) {
    user.click({615, 195});
    user.drag({100, 100}, {180, 140}, {}, Button::right);
    user.send(Scrolled{{400, 300}, -3});
    EXPECT_TRUE(close_to(user.on_screen(user.balls(draw::palette::hit).at(0).center),
                         beside(user.on_screen(user.center("icon")), 15, -5)));
}

TEST_F(SmallLevel, AnAddedBillboardIsMovedUndoneAndSavedWithTheRoles) {
    add_object(user.context(), NewShape::billboard);
    user.key('r');
    EXPECT_FALSE(user.gizmo());
    user.key('w');
    const WindowPoint arrow = beside(user.on_screen(user.center("billboard")), 60, 0);
    user.drag(arrow, beside(arrow, -200, 0));
    EXPECT_TRUE(close_to(user.center("billboard"), {-2, 0, 0}));
    user.key('z', with_control);
    user.key('q');
    EXPECT_EQ(click({417, 317}), "billboard");

    user.key('s', with_control);
    const io::Document saved = io::load_scene(user.path("flat.json")).document;
    std::vector<Role> roles;
    roles.reserve(saved.objects.size());
    for (const io::DocumentObject& object : saved.objects)
        roles.push_back(object.role);
    EXPECT_EQ(roles, (std::vector{Role::backdrop, Role::volume, Role::solid, Role::overlay, Role::overlay}));
    EXPECT_EQ(std::get<Billboard>(saved.objects.back().geometry).size, (BillboardSize{36, 36}));
}

TEST(ABillboard, OfAnySizeInTheWorldIsFramedWhole) {
    for (const double width : {0.01, 300.0}) {
        Driver user;
        user.open_flat(
            R"({"name": "sign", "type": "billboard", "units": "world", "anchor": [0, 1], "size": [)" +
            std::to_string(width) + ", 0.01]}");
        user.key('f');
        const WindowPoint end = user.on_screen({width, 0, 0});
        EXPECT_TRUE(contains(user.view().viewport(), end)) << width;
        EXPECT_GT(end.x, 500) << width;
    }
}

TEST(TheBuiltInScene, HasAnIconBehindTheKnotAndACrateInATrigger) {
    Driver user;
    user.key('3');
    const auto clicked = [&](const Vec3& point) {
        user.click(user.on_screen(point));
        return user.only("pick").object();
    };
    const Ray to_icon = ray_through(user.view(), user.on_screen(user.center("icon")));
    const SceneHit in_front = cast(user.context().scene(), to_icon).value();
    EXPECT_EQ(in_front.object, user.id("knot"));
    EXPECT_GT(in_front.point.z, user.center("icon").z);
    EXPECT_EQ(clicked(user.center("icon")), "icon");
    EXPECT_EQ(clicked(user.center("crate")), "crate");
    EXPECT_EQ(clicked(user.center("trigger") + Vec3{0, 0.8, 0}), "trigger");
}

} // namespace
} // namespace raypick::editor
