#include "student.hpp"

#include "editor/lessons/bvh.hpp"

#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>

namespace raypick::editor {
namespace {

TEST(BvhLesson, TheWalkIsTheEnginesAndEndsAtTheTriangleThatItHit) {
    Student<BvhLesson> user;
    user.go_to(BvhLesson::tally);
    for (const double down : {5.0, 10.0, -30.0}) {
        const WindowPoint b = user.on_screen(user.handle("B"));
        user.drag(b, beside(b, 0, down));
        const Trace& traced = user.picker().trace().value();
        const BvhWalk& walk = user.lesson().walk();
        EXPECT_EQ(walk.visits.size() + 1, traced.boxes.size());
        EXPECT_EQ(walk.triangles_tested, traced.triangles_tested);
        EXPECT_EQ(user.lines("tested").size(), 3 * traced.triangles_tested);
        EXPECT_LT(10 * (walk.boxes_tested + walk.triangles_tested), user.document().triangle_count());

        bool tested_the_hit = false;
        for (const BvhVisit& visit : walk.visits)
            for (const Triangle& triangle : visit.tested)
                if (const auto hit = intersect(user.segment(), triangle))
                    tested_the_hit |= glm::distance(hit->point, traced.hit.value().point) < 1e-6;
        EXPECT_TRUE(tested_the_hit);
    }
}

TEST(BvhLesson, EachVisitDrawsItsChildrenOrItsTriangles) {
    Student<BvhLesson> user;
    user.go_to(BvhLesson::descent);
    const std::vector<BvhVisit> visits = user.lesson().walk().visits;
    ASSERT_GT(visits.size(), 3U);
    for (std::size_t i = 0; i < visits.size(); ++i) {
        user.lesson().visit = static_cast<int>(i);
        EXPECT_EQ(user.lines("entered").size(), 12 * visits[i].entered.size());
        EXPECT_EQ(user.lines("skipped").size(), 12 * visits[i].skipped.size());
        EXPECT_EQ(user.lines("tested").size(), 3 * visits[i].tested.size());
        EXPECT_NE(visits[i].skipped.empty() && visits[i].entered.empty(), visits[i].tested.empty());
    }
}

TEST(BvhLesson, StaleBoxesLoseTheHitUntilTheMeshIsPutBack) {
    Student<BvhLesson> user;
    user.choose_failure(BvhLesson::stale);
    EXPECT_TRUE(user.picker().segment().hit);
    EXPECT_TRUE(user.has_label("stale: goes through"));
    Item item = lesson_item(user.context());
    item.placement = user.lesson().document().objects.front().placement;
    user.document().replace(user.id("knot"), item);
    user.editor.update();
    EXPECT_TRUE(close_to(user.lesson().walk().hit.value(), user.picker().segment().hit.value().point, 1e-6));
    EXPECT_TRUE(user.lines("wrong").empty());
}

} // namespace
} // namespace raypick::editor
