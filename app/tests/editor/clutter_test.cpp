// What is drawn must stay in sight, and clear of what it could be taken for.

#include "driver.hpp"

#include <algorithm>

namespace raypick::editor {
namespace {

constexpr std::string_view two_balls =
    R"({"name": "left", "type": "sphere", "center": [-2, 0, 0], "radius": 0.5},
    {"name": "right", "type": "sphere", "center": [2, 0, 0], "radius": 0.5})";

TEST(Clutter, AMeasurementHasNoMissDrawnAcrossIt) {
    Driver user;
    user.open_flat(two_balls);
    user.open_tab(objects_tab);
    const auto shows_a_miss = [&] {
        const std::vector<draw::Label> labels = user.editor.draw_list().labels;
        return std::any_of(labels.begin(), labels.end(),
                           [](const draw::Label& label) { return label.text.starts_with("misses by"); });
    };
    user.click({600, 300});
    user.document().chosen = draw::ObjectRef{user.id("left"), std::nullopt};
    EXPECT_TRUE(shows_a_miss());
    user.key('m');
    user.click({200, 300});
    user.click({600, 300});
    EXPECT_GT(user.only("measure").numbers.at("/distance"), 3.9);
    EXPECT_FALSE(shows_a_miss());
}

TEST(Clutter, TheTreesBoxesShowThroughTheObjects) {
    Driver user;
    user.open_flat(two_balls);
    user.click({600, 300});
    const std::size_t before = user.editor.draw_list().lines.size();
    user.editor.settings.show_boxes = true;
    const std::vector<draw::Line> lines = user.editor.draw_list().lines;
    ASSERT_GE(lines.size(), before + 24);
    for (std::size_t i = before; i < lines.size(); ++i)
        EXPECT_TRUE(lines[i].behind == draw::Behind::shown && lines[i].color.alpha > 0.5F);
}

TEST(Clutter, TheMeshScenesHandlesComeOutFromUnderACard) {
    Driver user;
    user.open_flat(two_balls, R"("ray": {"origin": [-1, 2, 0], "end": [1, 2, 0]},)");
    user.editor.window.covered = {{{12, 12}, {332, 500}}};
    user.drag({348, 100}, {400, 150});
    EXPECT_TRUE(close_to(user.only("ray").vector("/origin"), {0, 1.5, 0}));
}

} // namespace
} // namespace raypick::editor
