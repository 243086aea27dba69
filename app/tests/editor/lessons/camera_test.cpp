#include "student.hpp"

#include "editor/lessons/camera.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

WindowPoint in_inset(Student<CameraLesson>& user, double across, double down) {
    const Viewport inset = user.editor.draw_list().insets.at(0).view.viewport();
    return beside(inset.offset, across * inset.size.width, down * inset.size.height);
}

TEST(CameraLesson, TheRaySweepsUnderTheMouseInEitherViewAndAClickLeavesIt) {
    Student<CameraLesson> user;
    const WindowPoint mouse = in_inset(user, 0.25, 0.6);
    user.send(CursorMoved{mouse});
    const draw::DrawList seen = user.editor.draw_list().insets.at(0);
    const Vec3 hit = user.balls(draw::palette::hit).at(0).center;
    EXPECT_TRUE(close_to(project(seen.view, hit).value(), mouse));
    EXPECT_TRUE(close_to(seen.balls.at(0).center, hit));

    const draw::InsetPicture near_plane = user.editor.draw_list().inset_pictures.at(0);
    user.send(CursorMoved{user.on_screen(0.5 * (near_plane.top_right + near_plane.bottom_left))});
    EXPECT_TRUE(close_to(user.lesson().cursor(), {400, 300}));
    user.send(CursorLeft{});
    EXPECT_EQ(user.lesson().cursor(), CameraLesson{}.pinned);

    user.click(mouse);
    user.send(CursorLeft{});
    const Printed pick = user.only("pick");
    EXPECT_EQ(pick.object(), "crate");
    EXPECT_TRUE(close_to(user.balls(draw::palette::hit).at(0).center, pick.vector("/point")));
}

TEST(CameraLesson, OrbitingOutsideChangesNoAnswerButDraggingTheEyeDoes) {
    Student<CameraLesson> user;
    user.go_to(CameraLesson::world_space);
    const std::string before = user.formulas();
    user.drag({760, 560}, {700, 540});
    user.send(CursorLeft{});
    EXPECT_EQ(user.formulas(), before);

    const Vec3 in_view = user.lesson().solve().near_end.in_view;
    user.drag_to("eye", {0, 3, 7.5});
    user.send(CursorLeft{});
    EXPECT_NE(user.formulas(), before);
    EXPECT_TRUE(close_to(user.lesson().solve().near_end.in_view, in_view));
}

TEST(CameraLesson, TheStepsGiveTheEnginesRayInEitherConventionAndLens) {
    Student<CameraLesson> user;
    user.click(in_inset(user, 0.75, 0.25));
    for (const int choice : {0, 1, 2, 3}) {
        CameraLesson& lesson = user.lesson();
        lesson.orthographic = (choice & 1) != 0;
        lesson.direct3d = (choice & 2) != 0;
        const Ray ray = cursor_ray(lesson.picture(), {600, 150}).value();
        const auto [from, to] = lesson.solve();
        EXPECT_EQ(from.ndc, Vec4(0.5, 0.5, lesson.direct3d ? 0 : -1, 1));
        EXPECT_TRUE(close_to(from.in_world, ray.origin));
        EXPECT_TRUE(close_to(to.in_world, ray.origin + ray.length * ray.direction));
    }
}

TEST(CameraLesson, AnUnflippedRayIsMirroredAndAnUndividedOneNeverTurns) {
    Student<CameraLesson> user;
    user.choose_failure(CameraLesson::not_flipped);
    user.send(CursorMoved{in_inset(user, 0.75, 0.25)});
    EXPECT_TRUE(close_to(project(user.lesson().picture(), user.lines("wrong").at(0).to).value(), {600, 450}));

    user.choose_failure(CameraLesson::no_divide);
    const auto direction_at = [&](double across) {
        user.send(CursorMoved{in_inset(user, across, 0.25)});
        const draw::Line wrong = user.lines("wrong").at(0);
        return glm::normalize(wrong.to - wrong.from);
    };
    const Vec3 at_left = direction_at(0.1);
    EXPECT_TRUE(close_to(direction_at(0.9), at_left));
}

} // namespace
} // namespace raypick::editor
