#include "student.hpp"

#include "editor/lessons/camera.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <random>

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

void expect_true_camera_steps(Student<CameraLesson>& user) {
    const CameraLesson& lesson = user.lesson();
    const View picture = lesson.picture();
    const Ray ray = cursor_ray(picture, lesson.cursor()).value();
    for (const Page& page : lesson.steps(user.context()))
        EXPECT_TRUE(Reading{page}.has_only_numbers());

    const CameraMatrices camera = matrices(picture, {lesson.direct3d ? Clip::direct3d : Clip::opengl});
    const Vec4 in_view = camera.view.matrix * Vec4{ray.origin, 1};
    const Vec4 clip = camera.projection.matrix * in_view;
    EXPECT_NEAR(user.read(CameraLesson::ndc).number("x ="), clip.x / clip.w, last_digit);
    EXPECT_NEAR(user.read(CameraLesson::ndc).number("y ="), clip.y / clip.w, last_digit);
    EXPECT_NEAR(user.read(CameraLesson::depths).numbers("near_ndc =").at(0), clip.z / clip.w, 1e-9);

    const Reading unprojected = user.read(CameraLesson::view_space);
    const Vec3 printed = unprojected.vector("near_view =");
    const std::vector<double> q = unprojected.numbers("q =");
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(printed[axis], in_view[axis], last_digit);
        EXPECT_NEAR(printed[axis], q.at(static_cast<std::size_t>(axis)) / q.at(3), last_digit) << unprojected;
    }
    EXPECT_EQ(unprojected.says("shrinks far things"), !picture.is_orthographic());

    const Reading placed = user.read(CameraLesson::world_space);
    EXPECT_TRUE(close_to(placed.vector("near ="), ray.origin, 2 * last_digit));
    EXPECT_TRUE(close_to(placed.vector("far ="), ray.origin + ray.length * ray.direction, 2 * last_digit));
    EXPECT_TRUE(close_to(user.read(CameraLesson::the_ray).vector("D ="), ray.direction, 2 * last_digit));
}

TEST(CameraLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<CameraLesson> user;
    std::mt19937 random{1};
    const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    for (const unsigned choice : {0U, 1U, 2U, 3U}) {
        user.lesson().orthographic = (choice & 1) != 0;
        user.lesson().direct3d = (choice & 2) != 0;
        after_random_drags(user, choice, 25, [&] {
            const double across = share();
            user.drag(in_inset(user, 0.5, 0.5), in_inset(user, across, share()));
            expect_true_camera_steps(user);
        });
    }
}

TEST(CameraLesson, AnyTypedEyeGivesATrueCard) {
    Student<CameraLesson> user;
    for (const Vec3& eye :
         {Vec3{0, 0, 0}, Vec3{0, 1.2, 0}, Vec3{1e-300, 1.2, 0}, Vec3{0, 7, 0}, Vec3{500, 0, 0}}) {
        user.go_to(CameraLesson::the_ray);
        user.lesson().move_eye(eye);
        expect_true_camera_steps(user);
        user.choose_failure(CameraLesson::no_divide);
        user.send(CursorLeft{});
        EXPECT_TRUE(user.read().has_only_numbers());
        EXPECT_EQ(user.read().says("no direction"), eye == Vec3(0, 0, 0)) << user.read();
    }
}

TEST(CameraLesson, AFailureKeepsTheEyeAndIsSeenFromAnySetup) {
    Student<CameraLesson> user;
    user.drag_to("eye", {2, 3, 7});
    const Vec3 eye = user.lesson().eye;
    user.click(in_inset(user, 0.3, 0.5));
    user.send(CursorLeft{});
    user.lesson().orthographic = true;
    for (const int failure : {CameraLesson::no_divide, CameraLesson::not_flipped}) {
        user.choose_failure(failure);
        EXPECT_EQ(user.lesson().eye, eye);
        EXPECT_TRUE(user.has_label("wrong ray"));
        EXPECT_GT(glm::distance(user.lines("wrong").at(0).to, user.lines("AB").at(0).to), 0.5);
    }
    user.go_to(0);
    EXPECT_TRUE(user.lesson().orthographic);
    EXPECT_TRUE(close_to(user.lesson().pinned, {240, 300}));
}

TEST(CameraLesson, AMistakeThatHidesIsNotCalledAWrongRay) {
    Student<CameraLesson> user;
    user.choose_failure(CameraLesson::not_flipped);
    ASSERT_TRUE(user.read().says("right only on the middle row"));
    user.click(in_inset(user, 0.3, 0.5));
    EXPECT_FALSE(user.has_label("wrong ray"));

    user.choose_failure(CameraLesson::no_divide);
    user.lesson().orthographic = true;
    ASSERT_TRUE(user.read().says("Choose Perspective to see it"));
    EXPECT_FALSE(user.has_label("wrong ray"));
    user.lesson().orthographic = false;
    EXPECT_TRUE(user.has_label("wrong ray"));
}

TEST(CameraLesson, EachInstructionGivesWhatItPromises) {
    Student<CameraLesson> user;
    ASSERT_TRUE(user.read().says("Drag across the camera's picture"));
    for (const double across : {0.2, 0.8}) {
        user.drag(in_inset(user, 0.5, 0.5), in_inset(user, across, 0.4));
        user.send(CursorLeft{});
        const Vec3 end = user.lines("AB").at(0).to;
        EXPECT_TRUE(close_to(project(user.lesson().picture(), end).value(), {800 * across, 240}));
    }

    // From behind the eye, its ball is seen in front of the picture, and a drag of it must not also aim.
    user.document().camera = LookAt{{0, 3.2, 12}, {0, 1.2, 0}};
    user.go_to(CameraLesson::world_space);
    ASSERT_TRUE(user.read().says("Drag the eye: the earlier steps stay the same"));
    const std::string earlier = user.read(CameraLesson::view_space).text;
    const std::string before = user.read().text;
    const WindowPoint eye = user.on_screen(user.handle("eye"));
    user.drag(eye, beside(eye, 20, 10));
    EXPECT_EQ(user.read(CameraLesson::view_space).text, earlier);
    EXPECT_NE(user.read().text, before);
}

} // namespace
} // namespace raypick::editor
