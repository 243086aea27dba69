#include "student.hpp"

#include "editor/lessons/plane.hpp"
#include "editor/lessons/sphere.hpp"

#include <glm/geometric.hpp>

#include <functional>
#include <set>

namespace raypick::editor {
namespace {

/// Calls `check` in each step, each failure and with everything shown.
void on_every_page(Driver& user, const std::function<void(Lesson&)>& check) {
    for (const auto& session : user.editor.sessions.all()) {
        if (!session->lesson)
            continue;
        user.editor.sessions.show(*session);
        Lesson& lesson = *session->lesson;
        const LessonInfo info = lesson.info();
        const auto look = [&] {
            user.editor.update();
            SCOPED_TRACE(lesson.about().title + ", " + lesson.page(user.context()).title);
            check(lesson);
        };
        EXPECT_EQ(std::ssize(lesson.steps(user.context())), info.last_step + 1);
        for (int step = 0; step <= info.last_step; ++step) {
            lesson.go_to(user.context(), step);
            look();
        }
        lesson.show_everything(user.context(), true);
        look();
        for (int failure = 1; failure <= std::ssize(info.failures); ++failure) {
            lesson.choose_failure(user.context(), failure);
            look();
        }
    }
}

std::set<std::string> terms_on(const Page& page) {
    std::string text = page.prose;
    for (const std::string& formula : page.formulas)
        text += formula;
    std::set<std::string> names;
    for (std::size_t at = text.find('['); at != std::string::npos; at = text.find('[', at + 1))
        names.insert(text.substr(at + 1, text.find_first_of(":]", at) - at - 1));
    return names;
}

/// A sum that grows when anything is lit.
double brightness(const draw::DrawList& list) {
    double sum = 0;
    for (const draw::Line& line : list.lines)
        sum += line.width;
    for (const draw::Ball& ball : list.balls)
        sum += ball.glow;
    for (const draw::Fill& fill : list.fills)
        sum += fill.color.alpha;
    for (const draw::DrawList& inset : list.insets)
        sum += brightness(inset);
    return sum;
}

void put_card(Driver& user) {
    user.editor.window.covered = {{{12, 12}, {332, 500}}};
    user.editor.window.clear = Viewport{{468, 600}, {332, 0}};
    user.editor.update();
}

TEST(EveryLesson, EachTermOnTheCardLightsSomethingInTheScene) {
    Driver user;
    on_every_page(user, [&](Lesson& lesson) {
        const double plain = brightness(user.editor.draw_list());
        for (const std::string& term : terms_on(lesson.page(user.context()))) {
            lesson.point_at(term);
            EXPECT_GT(brightness(user.editor.draw_list()), plain) << term;
        }
        lesson.point_at("");
    });
}

TEST(EveryLesson, AtTheSmallestSizeEachHandleIsInSightAndFollowsADrag) {
    Driver user;
    put_card(user);
    on_every_page(user, [&](Lesson& lesson) {
        for (const Handle& handle : lesson.handles(user.context())) {
            const WindowPoint grab = user.on_screen(user.handle(handle.name));
            EXPECT_TRUE(grab.x > 340 && grab.x < 790 && grab.y > 50 && grab.y < 560) << handle.name;
            user.drag(grab, beside(grab, 6, 5));
            EXPECT_TRUE(close_to(user.on_screen(user.handle(handle.name)), beside(grab, 6, 5), 1e-3))
                << handle.name;
            user.drag(beside(grab, 6, 5), grab);
        }
    });
}

TEST(EveryLesson, ASegmentOfNoLengthOrOfAnyLengthDrawsOnlyFiniteThings) {
    Driver user;
    on_every_page(user, [&](Lesson& lesson) {
        const auto before = user.document().segment();
        if (!before)
            return;
        for (const Vec3& end : {before->origin, Vec3{1e30, 0, 0}, before->origin - Vec3{0, 9, 0}}) {
            user.document().set_segment(Segment{before->origin, end});
            user.send(CursorMoved{{400, 300}});
            EXPECT_FALSE(lesson.page(user.context()).title.empty());
            for (const draw::Line& line : user.editor.draw_list().lines)
                EXPECT_TRUE(std::isfinite(glm::length(line.from) + glm::length(line.to)));
        }
        user.document().set_segment(before);
    });
}

TEST(EveryLesson, AHandleDroppedUnderACardWaitsAtItsEdge) {
    Student<PlaneLesson> user;
    put_card(user);
    user.drag(user.on_screen(user.handle("B")), {300, 300});
    EXPECT_TRUE(close_to(user.on_screen(user.segment().end), {300, 300}));
    EXPECT_TRUE(close_to(user.on_screen(user.balls(draw::palette::end).at(0).center), {348, 300}));
    user.drag({348, 300}, {500, 400});
    EXPECT_TRUE(close_to(user.on_screen(user.segment().end), {500, 400}));
}

TEST(EveryLesson, AnEndUnderACardWaitsOnItsRay) {
    Student<SphereLesson> user;
    put_card(user);
    const Segment ray = user.segment();
    ASSERT_LT(user.on_screen(ray.origin).x, 332);
    const Vec3 shown = user.balls(draw::palette::origin).at(0).center;
    EXPECT_NEAR(user.on_screen(shown).x, 348, 1e-6);
    EXPECT_NEAR(glm::length(glm::cross(shown - ray.origin, ray.end - ray.origin)), 0, 1e-9);
}

TEST(EveryLesson, TheOpeningPictureIsCenteredAndLaterOnesAreBesideTheCard) {
    Student<SphereLesson> user;
    put_card(user);
    EXPECT_TRUE(close_to(user.on_screen({0, 1.5, 0}), {400, 300}));
    user.go_to(1);
    EXPECT_TRUE(close_to(user.on_screen({0, 1.5, 0}), {566, 300}));

    user.drag({760, 520}, {730, 540}, {}, Button::middle);
    EXPECT_TRUE(close_to(user.on_screen({0, 1.5, 0}), {536, 320}));
    for (const double notches : {10.0, -10.0})
        for (int turn = 0; turn < 60; ++turn)
            EXPECT_NO_THROW(user.send(Scrolled{{536, 320}, notches}));
}

} // namespace
} // namespace raypick::editor
