#include "driver.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/placement.hpp"
#include "editor/lessons/plane.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::editor {
namespace {

constexpr std::string_view bar_and_ball = R"(
    {"name": "bar", "type": "box", "min": [-1, -0.2, -0.2], "max": [1, 0.2, 0.2]},
    {"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 0.5,
     "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 3,2,0,1]})";

constexpr std::string_view two_tiles = "o left\nv -2 -1 0\nv -1 -1 0\nv -1 1 0\nv -2 1 0\nf 1 2 3 4\n"
                                       "o right\nv 1 -1 0\nv 2 -1 0\nv 2 1 0\nv 1 1 0\nf 5 6 7 8\n";

/// The nearest spot to the right of the pivot at which this handle of the gizmo is grabbed.
WindowPoint gizmo_spot(Driver& user, GizmoHandle handle, double slope = 0) {
    const Gizmo gizmo = user.gizmo().value();
    for (int right = 40; right < 200; ++right)
        if (const WindowPoint at =
                beside(user.on_screen(Vec3{gizmo.transform.matrix[3]}), right, slope * right);
            handle_under(gizmo, user.view(), at) == handle)
            return at;
    throw Error{"the gizmo has no such handle"};
}

void slide_along_x(Driver& user, double window_units) {
    const WindowPoint grab = gizmo_spot(user, GizmoHandle::x);
    user.drag(grab, beside(grab, window_units, 0));
}

TEST(Editing, AGizmoDragIsOneStepToUndoAndRedo) {
    Driver user;
    user.open_flat(bar_and_ball);
    user.click({400, 300});
    EXPECT_FALSE(user.gizmo());
    user.key('w');
    slide_along_x(user, 100);
    EXPECT_EQ(user.only("edit").strings.at("/action"), "move");
    EXPECT_TRUE(close_to(user.center("bar"), {1, 0, 0}));

    user.key('z', with_control);
    EXPECT_EQ(user.center("bar"), Vec3(0, 0, 0));
    EXPECT_FALSE(user.document().can_undo());
    user.key('z', {.shift = true, .control = true});
    EXPECT_TRUE(close_to(user.center("bar"), {1, 0, 0}));
}

/// As a panel would, in a frame of its own.
void set_plane_height(Driver& user, double height) {
    set_lesson_geometry(user.context(), Plane{{0, height, 0}, {0, 1, 0}});
    user.editor.update();
}

double plane_height_after_undo(Driver& user) {
    user.key('z', with_control);
    return lesson_geometry<Plane>(user.context()).point.y;
}

TEST(Editing, EachEditIsAStepThoughNobodyCommitsIt) {
    Driver user;
    set_plane_height(user, 1);
    set_plane_height(user, 2);
    EXPECT_EQ(plane_height_after_undo(user), 1);
    EXPECT_EQ(plane_height_after_undo(user), 0);
}

TEST(Editing, EachDragOfAFieldIsOneStep) {
    Driver user;
    for (const double start : {1, 5}) {
        user.editor.panels.field_active = true;
        set_plane_height(user, start);
        set_plane_height(user, start + 1);
        user.editor.panels.field_active = false;
        user.editor.update();
    }
    EXPECT_EQ(plane_height_after_undo(user), 2);
    EXPECT_EQ(plane_height_after_undo(user), 0);
}

TEST(Editing, ACancelledDragKeepsTheNumberThatWasBeingTyped) {
    Driver user;
    user.editor.panels.field_active = true;
    set_plane_height(user, 1);
    const Vec3 a = user.segment().origin;
    user.hold(user.on_screen(a), {50, 50});
    ASSERT_NE(user.segment().origin, a);
    user.key(Key::escape);
    EXPECT_EQ(user.segment().origin, a);
    EXPECT_EQ(lesson_geometry<Plane>(user.context()).point.y, 1);
}

TEST(Editing, SeveralObjectsMoveTogetherAndEscapeTakesItBack) {
    Driver user;
    user.open_flat(bar_and_ball);
    user.key('a', with_control);
    user.key('w');
    const WindowPoint grab = gizmo_spot(user, GizmoHandle::x);
    user.hold(grab, beside(grab, -50, 0));
    EXPECT_TRUE(close_to(user.center("bar"), {-0.5, 0, 0}));
    EXPECT_TRUE(close_to(user.center("ball"), {2.5, 2, 0}));
    user.key(Key::escape);
    EXPECT_EQ(user.center("ball"), Vec3(3, 2, 0));
    EXPECT_FALSE(user.document().modified());
}

TEST(Editing, ARingTurnsTheSelectionAboutItsCenter) {
    Driver user;
    user.open_flat(bar_and_ball);
    user.click({400, 300});
    user.key('e');
    const WindowPoint grab = gizmo_spot(user, GizmoHandle::z, -1);
    user.drag(grab, {800 - grab.x, grab.y});
    EXPECT_TRUE(close_to(bounds(user.document().scene().object(user.id("bar")))->max, {0.2, 1, 0.2}));
}

TEST(Editing, ControlMovesInSteps) {
    Driver user;
    user.open_flat(bar_and_ball);
    user.click({400, 300});
    user.key('w');
    user.send(Scrolled{{400, 300}, -1});
    const WindowPoint grab = gizmo_spot(user, GizmoHandle::x);
    user.drag(grab, beside(grab, 160, 0), with_control);
    EXPECT_TRUE(close_to(user.center("bar"), {2, 0, 0}));
}

TEST(Editing, ATurnedObjectIsScaledAlongItsOwnAxesAndSeveralAlongTheWorlds) {
    Driver user;
    user.open_flat(R"({"name": "bar", "type": "box", "min": [0, -0.2, -0.2], "max": [2, 0.2, 0.2],
                       "rotation": [0, 0, 0.3826834323650898, 0.9238795325112867]},
                      {"name": "ball", "type": "sphere", "center": [-1, 0, 0], "radius": 0.5})");
    const auto double_along_x = [&](double slope) {
        const WindowPoint pivot = user.on_screen(Vec3{user.gizmo().value().transform.matrix[3]});
        const WindowPoint grab = gizmo_spot(user, GizmoHandle::x, slope);
        user.drag(grab, beside(grab, grab.x - pivot.x, grab.y - pivot.y));
        EXPECT_EQ(user.only("edit").strings.at("/action"), "scale");
    };
    const Vec3 center = user.center("bar");
    user.click(user.on_screen(center));
    user.key('r');
    double_along_x(-1);
    EXPECT_TRUE(close_to(std::get<io::Trs>(user.document().item(user.id("bar")).placement).scale, {2, 1, 1}));
    EXPECT_TRUE(close_to(user.center("bar"), center));

    const Box before = user.document().scene().bounds().value();
    user.key('a', with_control);
    double_along_x(0);
    const Box after = user.document().scene().bounds().value();
    EXPECT_TRUE(close_to(after.max - after.min, (before.max - before.min) * Vec3{2, 1, 1}, 1e-4));
}

TEST(Editing, DeletingAndUndoingKeepsTheOrder) {
    Driver user;
    user.open_flat(bar_and_ball);
    const std::vector<ObjectId> ids = user.document().ids();
    user.click({400, 300});
    user.key(Key::forward_delete);
    user.click({400, 300});
    EXPECT_FALSE(user.printed().back().hit());
    user.key('z', with_control);
    EXPECT_EQ(user.document().ids(), ids);
    user.click({400, 300});
    EXPECT_EQ(user.printed().back().object(), "bar");
}

TEST(Editing, AnAddedShapeIsSelectedNamedAfreshAndUndone) {
    Driver user;
    user.open_flat("");
    for (const NewShape shape : {NewShape::sphere, NewShape::sphere, NewShape::box, NewShape::plane})
        add_object(user.context(), shape);
    EXPECT_EQ(user.center("sphere 2"), Vec3(0, 0, 0));
    EXPECT_TRUE(user.document().selection().contains({user.id("plane"), std::nullopt}));
    EXPECT_EQ(user.editor.draw_list().patches.size(), 1U);
    for (int i = 0; i < 4; ++i)
        user.key('z', with_control);
    EXPECT_EQ(user.document().scene().size(), 0U);
    EXPECT_TRUE(user.document().selection().empty());
}

TEST(Editing, TheLessonsCannotBeTakenApart) {
    Driver user;
    user.key('a', with_control);
    user.key(Key::forward_delete);
    EXPECT_EQ(user.document().scene().size(), 1U);
}

TEST(Editing, ARefusedValueChangesNothing) {
    Driver user;
    user.context().attempt([&] { set_lesson_geometry(user.context(), Plane{{0, 0, 0}, {0, 0, 0}}); });
    EXPECT_EQ(lesson_geometry<Plane>(user.context()).normal, Vec3(0, 1, 0));
    EXPECT_FALSE(user.document().can_undo());
    EXPECT_EQ(user.messages().size(), 1U);
}

TEST(Editing, OnePartOfAModelMovesInTheWorldAndIsSaved) {
    Driver user;
    user.write("tiles.obj", two_tiles);
    user.open_flat(R"({"name": "tiles", "type": "model", "file": "tiles.obj",
                       "rotation": [0, 0, 1, 1], "scale": [1, 2, 1]})");
    const auto part_at = [&](double x, double y) {
        const auto hit = cast(user.document().scene(), Ray{{x, y, 5}, {0, 0, -1}});
        return hit ? static_cast<int>(hit->part) : -1;
    };
    user.click({400, 150});
    user.key('w');
    slide_along_x(user, 100);
    user.key('s', with_control);
    user.drop(user.path("flat.json"));
    EXPECT_EQ(part_at(2.9, 1.5), 1);
    EXPECT_EQ(part_at(-1.1, 1.5), -1);
    EXPECT_EQ(part_at(-1.9, -1.5), 0);
}

TEST(Editing, APartTurnsInTheWorldWhateverItsObjectsScale) {
    const Item model{"model", std::make_shared<const io::Geometry>(io::ModelFile{"any.obj"}),
                     io::Trs{{1, 2, 3}, Rotation::about({1, 0, 0}, 30), {1, 2, 4}}};
    const Motion motion{{0, 1, 0}, Rotation::about({0, 0, 1}, 90), {1, 0, 0}};
    const std::set<std::uint32_t> parts{7};
    const Transform object = io::to_transform(model.placement);
    const Vec3 before = transformed(object, Vec3{1, 1, 1});
    const Transform after = object * io::to_transform(part_placement(moved(model, parts, motion), 7));
    EXPECT_TRUE(close_to(transformed(after, Vec3{1, 1, 1}), {1 - before.y, before.x, before.z}));
}

TEST(Editing, AnglesReadAsTheyWereTyped) {
    for (const Vec3 angles : {Vec3{10, 20, 30}, Vec3{0, 135, 0}, Vec3{5, -100, -20}, Vec3{170, 0, 0}})
        EXPECT_TRUE(close_to(to_angles(from_angles(angles)), angles));
}

TEST(Editing, APartIsNotDeletedWithItsWholeModel) {
    Driver user;
    user.drop(user.write("tiles.obj", two_tiles));
    user.click(user.on_screen({1.5, 0, 0}));
    user.key(Key::forward_delete);
    EXPECT_EQ(user.document().scene().size(), 1U);
    EXPECT_EQ(user.messages().size(), 1U);
}

TEST(Editing, AllOfAHundredThousandObjectsAreDeletedAndBroughtBack) {
    Driver user;
    user.editor.open("many");
    user.editor.finish_loading();
    ASSERT_EQ(user.document().scene().size(), 100'000U);
    user.click({100, 500});
    const std::string before = user.printed().back().object();
    user.key('a', with_control);
    user.key(Key::forward_delete);
    EXPECT_EQ(user.document().scene().size(), 0U);
    user.key('z', with_control);
    user.click({100, 500});
    EXPECT_TRUE(before.starts_with("post"));
    EXPECT_EQ(user.printed().back().object(), before);
}

} // namespace
} // namespace raypick::editor
