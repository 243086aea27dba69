#include "panels/fixture.hpp"

#include "editor/document/commands.hpp"
#include "io/scratch_folder.hpp"

#include <glm/geometric.hpp>

namespace raypick::panels {
namespace {

/// Two flat parts far from the model's origin, in a model that is turned, and a ball.
class Typing : public Panels {
protected:
    Typing() {
        static_cast<void>(folder.write("pair.obj", "o left\nv 10 0 0\nv 14 0 0\nv 10 2 0\nf 1 2 3\n"
                                                   "o right\nv 16 0 0\nv 20 0 0\nv 20 2 0\nf 4 5 6\n"));
        editor.handle(editor::FilesDropped{{folder.write("pair.json", R"({"objects": [
            {"name": "pair", "type": "model", "file": "pair.obj", "rotation": [0, 0, 1, 0]},
            {"name": "ball", "type": "sphere", "center": [0, 1, 0], "radius": 1}]})")}});
        editor.finish_loading();
        click("Objects");
    }

    void select(const std::vector<draw::ObjectRef>& refs) {
        choose(document(), refs.front());
        for (const draw::ObjectRef& ref : std::span{refs}.subspan(1))
            document().change_selection().toggle(ref);
        settle();
    }

    void enter(const std::string& field, const char* keys) {
        click(field);
        ImGui::GetIO().AddInputCharactersUTF8(keys);
        settle();
        click_at({640, 20});
    }

    [[nodiscard]] testing::AssertionResult spans(const Vec3& min, const Vec3& max) {
        const Box box = editor.context().picker.selection_bounds().value();
        if (glm::distance(box.min, min) + glm::distance(box.max, max) < 1e-9)
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << report::Json{box.min}.text() << " to " << report::Json{box.max}.text();
    }

    [[nodiscard]] draw::ObjectRef part(std::uint32_t number) { return {document().ids().at(0), number}; }
    [[nodiscard]] draw::ObjectRef whole(std::size_t place) {
        return {document().ids().at(place), std::nullopt};
    }
    [[nodiscard]] double ball_x() {
        return std::get<io::Trs>(document().item(whole(1).object).placement).translation.x;
    }

    test::ScratchFolder folder;
};

TEST_F(Typing, ACommaIsADecimalPoint) {
    select({whole(1)});
    for (const auto& [keys, number] :
         {std::pair{"-1,5", -1.5}, {"0,125", 0.125}, {" +2. ", 2}, {"−3", -3}, {",5e1", 5}, {"1.500", 1.5}}) {
        enter("Position/0", keys);
        EXPECT_EQ(ball_x(), number) << keys;
    }
}

TEST_F(Typing, WhatIsNoNumberChangesNothing) {
    select({whole(1)});
    for (const char* keys :
         {"12abc", "1.2.3", "1,500", "1,234.5", "1 2", "3-1", "-", "1e", "nan", "0x10", "1e31", ""}) {
        enter("Position/0", keys);
        EXPECT_FALSE(document().can_undo()) << keys;
    }
}

TEST_F(Typing, ABoxThatIsOnlyClickedKeepsAllItsDigits) {
    select({whole(1)});
    enter("Position/0", "1.23456789");
    enter("Position/0", "");
    EXPECT_EQ(ball_x(), 1.23456789);
    enter("Position/0", "1.235");
    EXPECT_EQ(ball_x(), 1.235);
}

TEST_F(Typing, TabGoesOnToTheNextBox) {
    select({whole(1)});
    click("Position/0");
    ImGuiIO& input = ImGui::GetIO();
    for (const char* keys : {"4", "5", "6"}) {
        input.AddInputCharactersUTF8(keys);
        settle();
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM >= 18700
            input.AddKeyEvent(ImGuiKey_Tab, down);
#else
            input.KeyMap[ImGuiKey_Tab] = '\t';
            input.KeysDown[int{'\t'}] = down;
#endif
            settle();
        }
    }
    EXPECT_TRUE(spans({3, 5, 5}, {5, 7, 7}));
}

TEST_F(Typing, ARotationOrAScaleIsAboutTheGizmosCenter) {
    select({part(0)});
    ASSERT_TRUE(spans({-14, -2, 0}, {-10, 0, 0}));
    enter("Rotation/2", "90");
    EXPECT_TRUE(spans({-13, -3, 0}, {-11, 1, 0}));
    enter("Scale/0", "2");
    EXPECT_TRUE(spans({-13, -5, 0}, {-11, 3, 0}));
    click("Put back");

    select({whole(0)});
    enter("Rotation/2", "90");
    EXPECT_TRUE(spans({-16, -6, 0}, {-14, 4, 0}));
}

TEST_F(Typing, ADraggedRotationKeepsOnePivot) {
    select({part(0)});
    const ImVec2 box = control("Rotation/2");
    point(box, false);
    for (int left = 0; left <= 120; left += 20)
        point({box.x - static_cast<float>(left), box.y}, true);
    point({box.x - 120, box.y}, false);
    const io::ModelFile& model = std::get<io::ModelFile>(*document().item(whole(0).object).geometry);
    const Transform now = io::to_transform(model.moved_parts.at(0));
    EXPECT_GT(std::abs(now.matrix[0].y), 0.5);
    EXPECT_LT(glm::distance(Vec3{now.matrix * Vec4{12, 1, 0, 1}}, Vec3{12, 1, 0}), 1e-9);
}

TEST_F(Typing, MovesAllOfAGroupInOneStep) {
    select({part(0), part(1)});
    enter("Moved by/1", "3");
    EXPECT_TRUE(spans({-20, -5, 0}, {-10, -3, 0}));
    enter("Rotation/2", "90");
    EXPECT_TRUE(spans({-16, -9, 0}, {-14, 1, 0}));
    click("Put back");
    EXPECT_TRUE(spans({-20, -2, 0}, {-10, 0, 0}));

    select({whole(1), part(0)});
    ASSERT_TRUE(spans({-14, -2, -1}, {1, 2, 1}));
    enter("Rotation/2", "90");
    EXPECT_TRUE(spans({-8.5, -7.5, -1}, {-4.5, 7.5, 1}));
    undo(editor.context());
    EXPECT_TRUE(spans({-14, -2, -1}, {1, 2, 1}));
}

} // namespace
} // namespace raypick::panels
