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
            EXPECT_TRUE(Reading{lesson.page(user.context())}.has_only_numbers());
            for (const draw::Line& line : user.editor.draw_list().lines)
                EXPECT_TRUE(std::isfinite(glm::length(line.from) + glm::length(line.to)));
        }
        user.document().set_segment(before);
    });
}

TEST(EveryLesson, AfterAnyDragTheNumbersOnTheCardAreNumbersAndAddUp) {
    Driver user;
    unsigned seed = 0;
    on_every_page(user, [&](Lesson& lesson) {
        const auto check = [&] {
            const Reading page{lesson.page(user.context())};
            EXPECT_TRUE(page.has_only_numbers());
            EXPECT_TRUE(page.adds_up());
        };
        check();
        after_random_drags(user, ++seed, 10, check);
    });
}

/// All that Undo has to bring back.
std::pair<std::string, std::vector<Parameter::Value>> lesson_state(Driver& user, Lesson& lesson) {
    std::vector<Parameter::Value> values;
    for (const Parameter& parameter : lesson.parameters())
        values.push_back(parameter.get());
    return {io::to_text(user.document().to_document()), values};
}

void on_every_failure(const std::function<void(Driver&, Lesson&, int failure)>& check) {
    Driver user;
    for (const auto& session : user.editor.sessions.all()) {
        if (!session->lesson)
            continue;
        user.editor.sessions.show(*session);
        for (int failure = 1; failure <= std::ssize(session->lesson->info().failures); ++failure) {
            SCOPED_TRACE(session->about().title + ", failure " + std::to_string(failure));
            session->lesson->go_to(user.context(), 1);
            user.editor.update();
            check(user, *session->lesson, failure);
        }
    }
}

void nudge_each_handle(Driver& user, Lesson& lesson, const std::function<void()>& after_each = [] {}) {
    for (const Handle& handle : lesson.handles(user.context())) {
        const WindowPoint grab = user.on_screen(user.handle(handle.name));
        user.drag(grab, beside(grab, 7, -6));
        after_each();
    }
}

TEST(EveryLesson, UndoAndRedoRetraceDragsAndFailures) {
    on_every_failure([](Driver& user, Lesson& lesson, int failure) {
        std::vector states{lesson_state(user, lesson)};
        const auto remember = [&] {
            user.editor.update();
            states.push_back(lesson_state(user, lesson));
        };
        nudge_each_handle(user, lesson, remember);
        lesson.choose_failure(user.context(), failure);
        remember();
        nudge_each_handle(user, lesson, remember);
        lesson.go_to(user.context(), 2);
        remember();

        for (std::size_t i = states.size() - 1; i-- > 0;) {
            user.key('z', with_control);
            EXPECT_EQ(lesson_state(user, lesson), states[i]) << "undone to " << i;
        }
        for (std::size_t i = 1; i < states.size(); ++i) {
            user.key('y', with_control);
            EXPECT_EQ(lesson_state(user, lesson), states[i]) << "redone to " << i;
        }
    });
}

TEST(EveryLesson, LeavingAFailureBringsBackWhatWasSetUp) {
    on_every_failure([](Driver& user, Lesson& lesson, int failure) {
        const auto choose = [&](int chosen) {
            lesson.choose_failure(user.context(), chosen);
            user.editor.update();
        };
        nudge_each_handle(user, lesson);
        const auto set_up = lesson_state(user, lesson);
        choose(1);
        choose(failure);
        nudge_each_handle(user, lesson);
        choose(0);
        EXPECT_EQ(lesson_state(user, lesson), set_up);

        // A later failure sets something else aside, and Undo then returns to the earlier one.
        int edits = 2;
        nudge_each_handle(user, lesson, [&] { ++edits; });
        choose(1);
        while (edits-- > 0)
            user.key('z', with_control);
        EXPECT_EQ(lesson.failure(), failure);
        choose(0);
        EXPECT_EQ(lesson_state(user, lesson), set_up);
    });
}

TEST(EveryLesson, TurningPagesIsNotUndoneAndKeepsRedo) {
    Student<PlaneLesson> user;
    user.go_to(1);
    EXPECT_FALSE(user.document().can_undo());
    user.drag_to("A", {-2, 2, 1});
    user.go_to(2);
    user.key('z', with_control);
    EXPECT_EQ(user.lesson().step(), 2);
    user.go_to(3);
    EXPECT_TRUE(user.document().can_redo());
}

TEST(EveryLesson, AHandleDroppedUnderACardWaitsAtItsEdge) {
    Student<PlaneLesson> user;
    put_card(user);
    user.drag(user.on_screen(user.handle("P")), {300, 300});
    const auto point = [&] { return user.on_screen(lesson_geometry<Plane>(user.context()).point); };
    EXPECT_TRUE(close_to(point(), {300, 300}));
    EXPECT_TRUE(close_to(user.on_screen(user.balls(draw::palette::plane).at(0).center), {348, 300}));
    user.drag({348, 300}, {500, 400});
    EXPECT_TRUE(close_to(point(), {500, 400}));
}

TEST(EveryLesson, AnEndUnderACardWaitsOnItsRay) {
    Student<SphereLesson> user;
    put_card(user);
    user.drag(user.on_screen(user.handle("A")), {300, 200});
    const Segment ray = user.segment();
    ASSERT_LT(user.on_screen(ray.origin).x, 332);
    const Vec3 shown = user.balls(draw::palette::origin).at(0).center;
    EXPECT_NEAR(user.on_screen(shown).x, 348, 1e-6);
    EXPECT_NEAR(glm::length(glm::cross(shown - ray.origin, ray.end - ray.origin)), 0, 1e-9);
}

TEST(EveryLesson, ThePictureIsBesideTheCardFromTheOpeningOn) {
    Student<SphereLesson> user;
    put_card(user);
    EXPECT_TRUE(close_to(user.on_screen({0, 1.5, 0}), {566, 300}));

    user.drag({760, 520}, {730, 540}, {}, Button::middle);
    EXPECT_TRUE(close_to(user.on_screen({0, 1.5, 0}), {536, 320}));
    for (const double notches : {10.0, -10.0})
        for (int turn = 0; turn < 60; ++turn)
            EXPECT_NO_THROW(user.send(Scrolled{{536, 320}, notches}));
}

} // namespace
} // namespace raypick::editor
