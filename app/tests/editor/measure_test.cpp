#include "driver.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/placement.hpp"
#include "editor/tools/measure.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

class Measuring : public testing::Test {
protected:
    Measuring() {
        user.open_flat(R"({"name": "cube", "type": "generated", "shape": "box"},
                          {"name": "post", "type": "box", "min": [2, -1, 0], "max": [3, 1, 1]})");
    }

    void measure_the_gap() {
        user.key('m');
        user.click({497, 203});
        user.click({603, 203});
        EXPECT_TRUE(user.has_label("1"));
    }

    [[nodiscard]] std::vector<Vec3> points() { return user.mode<MeasureTool>().points(user.context()); }

    Driver user;
};

TEST_F(Measuring, SnapsToTheCornerOfASection) {
    user.document().set_sections({Plane{{0.25, 0, 0}, {1, 0, 0}}});
    user.key('m');
    user.click({303, 203});
    user.click({421, 204});
    EXPECT_NEAR(user.only("measure").numbers.at("/distance"), 1.25, 1e-12);
}

TEST_F(Measuring, FollowsAMoveAndItsUndo) {
    user.click({400, 300});
    measure_the_gap();
    user.key('w');
    user.drag({460, 300}, {310, 300});
    user.key('m');
    EXPECT_TRUE(user.has_label("2.5"));
    user.key('z', with_control);
    EXPECT_EQ(points(), (std::vector<Vec3>{{1, 1, 1}, {2, 1, 1}}));
}

TEST_F(Measuring, GoesWithASurfaceThatIsDeletedHiddenOrReshapedAndReturnsWithIt) {
    measure_the_gap();
    const ObjectId post = user.id("post");
    OpenDocument& document = user.document();
    for (const auto& edit : std::initializer_list<std::function<void()>>{
             [&] { document.remove(post); },
             [&] { set_shown(user.context(), {{post, std::nullopt}}, Shown::no); },
             [&] {
                 document.replace(post, with_geometry(document.item(post), Box{{2.5, 0, 0}, {3, 1, 1}}));
             }}) {
        edit();
        EXPECT_TRUE(points().empty());
        user.key('z', with_control);
        EXPECT_EQ(points().size(), 2U);
    }
}

TEST_F(Measuring, RidesOnAnAnimation) {
    user.open_flat(
        R"({"name": "dino", "type": "model", "file": "raypick:creature", "animation": "look around"})");
    const ObjectId dino = user.id("dino");
    const auto middle_of_eyes = [&] {
        return center_of(tight_bounds(Object{{user.document().scene().object(dino).parts.back()}}).value());
    };
    user.key('m');
    user.click(user.on_screen(middle_of_eyes()));
    const Vec3 before = points().at(0);
    const double reach = glm::distance(before, middle_of_eyes());
    set_time(user.document(), dino, 1);
    EXPECT_GT(glm::distance(points().at(0), before), 0.1);
    EXPECT_NEAR(glm::distance(points().at(0), middle_of_eyes()), reach, 0.02);
}

TEST_F(Measuring, BackspaceDeletesOnlyWhatIsSeenToBeSelected) {
    user.click({400, 300});
    measure_the_gap();
    user.key(Key::backspace);
    EXPECT_EQ(user.document().scene().size(), 2U);
    EXPECT_EQ(user.messages().size(), 1U);

    user.key('q');
    set_shown(user.context(), user.document().selection().refs(), Shown::no);
    user.key(Key::backspace);
    EXPECT_EQ(user.document().scene().size(), 2U);
    user.key('a', with_control);
    user.key(Key::backspace);
    EXPECT_EQ(user.document().ids(), std::vector{user.id("cube")});
}

} // namespace
} // namespace raypick::editor
