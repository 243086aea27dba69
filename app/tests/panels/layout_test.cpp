// At the sizes of phones and small laptops, nothing that a lesson draws is hidden.

#include "panels/fixture.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace raypick::panels {
namespace {

using draw::ScreenArea;

bool overlap(const ScreenArea& a, const ScreenArea& b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

class Layout : public Panels, public testing::WithParamInterface<std::pair<int, int>> {
protected:
    /// Shows each step, everything at once and each failure, of every lesson.
    void on_each_page(const std::function<void(editor::Lesson&)>& check) {
        resize({static_cast<float>(GetParam().first), static_cast<float>(GetParam().second)});
        for (const auto& session : editor.sessions.all()) {
            if (!session->lesson)
                continue;
            editor.sessions.show(*session);
            editor::Lesson& lesson = *session->lesson;
            const auto look = [&](const std::string& page) {
                SCOPED_TRACE(lesson.about().title + ", " + page);
                settle();
                check(lesson);
            };
            for (int step = 0; step <= lesson.info().last_step; ++step) {
                lesson.go_to(editor.context(), step);
                look(fmt::format("step {}", step));
            }
            lesson.show_everything(editor.context(), true);
            look("everything");
            for (int failure = 1; failure <= std::ssize(lesson.info().failures); ++failure) {
                lesson.choose_failure(editor.context(), failure);
                look(fmt::format("failure {}", failure));
            }
        }
    }

    void expect_uncovered(const ScreenArea& area, const std::string& name) const {
        const ScreenArea window = draw::area_of(editor.window.viewport);
        EXPECT_TRUE(window.contains(area.low) && window.contains(area.high)) << name << " leaves the window";
        for (const ScreenArea& card : editor.window.covered)
            EXPECT_FALSE(overlap(area, card)) << name << " is under a card";
    }

    /// With the cards out of the way, a handle is where it really is, and not waiting at a card's edge.
    void expect_handles_in_sight(editor::Mode& mode, const std::optional<Viewport>& inset) {
        const auto covered = std::exchange(editor.window.covered, {});
        const std::vector<editor::Handle> handles = mode.handles(editor.context());
        editor.window.covered = covered;
        const View view = editor.context().view();
        for (const auto& [name, ball, move, role] : handles) {
            const WindowPoint at = project(view, ball.center).value();
            const glm::dvec2 center{at.x, at.y};
            const double radius =
                ball.radius /
                (ball.unit == draw::SizeIn::world ? world_per_window_unit(view, ball.center) : 1);
            expect_uncovered({center - radius, center + radius}, name);
            if (inset) {
                EXPECT_GT(glm::distance(draw::area_of(*inset).nearest_to(center), center), 17) << name;
            }
            for (const draw::PlacedLabel& placed : editor.window.labels)
                EXPECT_GE(glm::distance(placed.area.nearest_to(center), center), radius)
                    << placed.label.text << " covers " << name;
            EXPECT_EQ(handle_at(editor.context(), handles, at)->name, name);
        }
    }

    void expect_labels_in_sight() {
        const draw::DrawList list = editor.draw_list();
        const std::vector<draw::PlacedLabel>& labels = editor.window.labels;
        for (const draw::Label& label : list.labels)
            EXPECT_TRUE(std::ranges::any_of(
                labels, [&](const auto& placed) { return placed.label.text == label.text; }))
                << label.text << " is out of sight";
        for (const draw::PlacedLabel& placed : labels) {
            expect_uncovered(placed.area, placed.label.text);
            for (const draw::PlacedLabel& other : labels)
                EXPECT_TRUE(&other >= &placed || !overlap(placed.area, other.area))
                    << placed.label.text << " covers " << other.label.text;
        }
    }
};

TEST_P(Layout, NoHandleOrLabelOrPictureIsHiddenOnAnyPage) {
    on_each_page([&](editor::Lesson& lesson) {
        const auto inset = lesson.inset(editor.context());
        expect_handles_in_sight(lesson, inset);
        expect_labels_in_sight();
        if (inset)
            expect_uncovered(draw::area_of(*inset), "the camera's picture");
        // The lesson's words and its way on are on show without unfolding or scrolling.
        EXPECT_TRUE(controls.contains("‹  Back"));
        EXPECT_EQ(ImGui::FindWindowByName("scene")->ScrollMax.x, 0);
    });
    editor.open("mesh");
    settle();
    expect_handles_in_sight(editor.sessions.mode(), std::nullopt);
}

// Each size comes with what is left of it under the site's header.
INSTANTIATE_TEST_SUITE_P(Windows, Layout,
                         testing::Values(std::pair{844, 390}, std::pair{844, 350}, std::pair{667, 331},
                                         std::pair{667, 291}, std::pair{390, 720}, std::pair{390, 656},
                                         std::pair{1366, 625}, std::pair{1366, 585}, std::pair{800, 600},
                                         std::pair{800, 560}));

TEST_F(Panels, TheLessonsAreOfferedInTheirOrderAndTheMeshSceneAfterThem) {
    std::pair last{0.0F, 0.0F};
    for (const char* title : {"Plane", "Sphere", "Camera", "Triangle", "Box", "Transform", "BVH", "Mesh"}) {
        const std::pair down_and_across{control(title).y, control(title).x};
        EXPECT_GT(down_and_across, std::exchange(last, down_and_across)) << title;
    }
}

TEST_F(Panels, APhoneReachesEveryLessonAndTab) {
    resize({667, 291});
    click("All lessons");
    click("Mesh");
    EXPECT_FALSE(controls.contains("Plane"));
    EXPECT_EQ(document().framing.value().offset.x, 0);
    const double folded = editor.window.covered.front().high.y;
    click_in_scene({640, 20});
    EXPECT_GT(editor.window.covered.front().high.y, folded + 30) << "the folded card says why a tap missed";
    click("Details and tools");
    EXPECT_GT(document().framing.value().offset.x, editor.window.covered.front().high.x - 1);
    click("Picking");
    EXPECT_TRUE(controls.contains("Filters"));
    click("‹  Back to the scene");
    EXPECT_EQ(editor.panels.tab, "");
}

TEST_F(Panels, ALessonMovesOutFromUnderAnOpenTab) {
    click("Filters");
    for (const float width : {1280.0F, 800.0F}) {
        resize({width, 600});
        const Viewport framed = document().framing.value();
        EXPECT_GT(framed.size.width, 300);
        for (const ScreenArea& card : editor.window.covered)
            EXPECT_FALSE(overlap(draw::area_of(framed), card));
    }
}

TEST_F(Panels, ATouchScreenIsNeverToldToClick) {
    editor.window.device = editor::Device::touchscreen;
    const auto expect_no_mouse = [&](const std::string& words) {
        for (const char* word : {"lick", "ouse", "hover", "Shift", "drop a"})
            EXPECT_EQ(words.find(word), std::string::npos) << words;
    };
    for (const auto& session : editor.sessions.all()) {
        editor.sessions.show(*session);
        for (const bool tapped : {false, true}) {
            if (tapped)
                click_in_scene({800, 400});
            for (const auto panel : {objects_panel, picking_panel, filters_panel, speed_panel})
                expect_no_mouse(text_of(panel));
            expect_no_mouse(
                text_of([](Editor& shown) { mode_panel(shown.sessions.mode(), shown.context()); }));
        }
        for (const auto& tool : session->tools)
            expect_no_mouse(text_of([&](Editor& shown) { mode_panel(*tool, shown.context()); }));
        if (session->lesson)
            for (const editor::Page& page : session->lesson->steps(editor.context()))
                expect_no_mouse(in_device_words(page.title + page.prose, editor.window.device));
    }
}

TEST(Labels, OneStepsOffABoldLineAndOutFromUnderACard) {
    draw::DrawList list{{LookAt{{0, 0, 10}, {0, 0, 0}}, Viewport{{800, 600}}}};
    list.labels.push_back({.point = {0, 0, 0}, .text = "t", .side = {1, 0}});
    const auto place = [&](const std::vector<ScreenArea>& cards) {
        return place_labels(list, cards, {1, [](const std::string&) { return glm::dvec2{60, 20}; }})
            .at(0)
            .area;
    };
    EXPECT_TRUE(place({}).contains({430, 300}));
    EXPECT_LT(place({{{410, 0}, {800, 600}}}).high.x, 410);
    list.lines.push_back({{-3, 0, 0}, {3, 0, 0}, {}, 3});
    EXPECT_TRUE(place({}).high.y < 299 || place({}).low.y > 301);
}

} // namespace
} // namespace raypick::panels
