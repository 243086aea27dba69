#include "student.hpp"

#include "editor/lessons/bvh.hpp"

#include "report/text.hpp"

#include <raypick/mesh/generators.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/common.hpp>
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
        EXPECT_EQ(walk.visits.size(), traced.boxes.size());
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

bool segment_touches(const Segment& segment, const Box& box) {
    return intersect(segment, box) || glm::clamp(segment.origin, box.min, box.max) == segment.origin;
}

void expect_the_engines_counts(Student<BvhLesson>& user, bool enters) {
    const Trace& traced = user.picker().trace().value();
    const BvhWalk& walk = user.lesson().walk();
    const Reading tally = user.read(BvhLesson::tally);
    EXPECT_EQ(walk.visits.size(), enters ? traced.boxes.size() : 0);
    EXPECT_TRUE(tally.says("+ " + report::count(traced.triangles_tested, "triangle") + " =")) << tally;
    EXPECT_EQ(tally.says("1 box test + 0 triangles = 1\n"), !enters) << tally;
    for (const BvhVisit& visit : walk.visits) {
        EXPECT_TRUE(segment_touches(user.segment(), {visit.box.min - 1e-5, visit.box.max + 1e-5}));
        EXPECT_LE(visit.entered.size() + visit.skipped.size(), 16U);
    }
}

TEST(BvhLesson, AfterAnyDragItsWordsAndNumbersAreTheEngines) {
    Student<BvhLesson> user;
    user.go_to(BvhLesson::root);
    user.lesson().visit = 1000;
    const Box around = bounds(user.context().scene().object(user.id("knot"))).value();
    int outside = 0;
    int hits = 0;
    after_random_drags(user, 3, 150, [&] {
        const bool enters = segment_touches(user.segment(), around);
        const bool hit = user.picker().segment().hit.has_value();
        outside += enters ? 0 : 1;
        hits += hit ? 1 : 0;
        EXPECT_EQ(user.read().says("It enters the box"), enters) << user.read();
        EXPECT_EQ(user.read(BvhLesson::children).says("entered"), enters);
        const Reading last = user.read(BvhLesson::descent);
        EXPECT_EQ(last.says("the hit: done"), hit) << last;
        EXPECT_EQ(last.says("a miss"), enters && !hit) << last;
        EXPECT_EQ(last.says("It misses the box"), !enters) << last;
        EXPECT_EQ(last.says("Drag B back across the knot"), !enters) << last;
        expect_the_engines_counts(user, enters);
    });
    EXPECT_GT(outside, 5);
    EXPECT_GT(hits, 30);
}

TEST(BvhLesson, AfterAnyDragTheStaleTreeIsBlamedOnlyForWhatItLost) {
    Student<BvhLesson> user;
    user.choose_failure(BvhLesson::stale);
    int blamed = 0;
    after_random_drags(user, 4, 100, [&] {
        const Reading page = user.read();
        const auto& hit = user.picker().segment().hit;
        const BvhWalk& walk = user.lesson().walk();
        const bool farther =
            hit && walk.hit && glm::distance(user.segment().origin, *walk.hit) > hit->distance + 1e-4;
        EXPECT_EQ(page.says("tree misses"), hit && !walk.hit) << page;
        EXPECT_EQ(page.says("a farther hit"), farther) << page;
        EXPECT_EQ(page.says("right"), user.lines("wrong").empty()) << page;
        blamed += page.says("right") ? 0 : 1;
        for (const BvhVisit& visit : walk.visits)
            EXPECT_TRUE(segment_touches(user.segment(), visit.box));
    });
    EXPECT_TRUE(blamed > 10 && blamed < 90) << blamed;
}

TEST(BvhLesson, TheWalkPassesOverBackFacesWhenTheyAreIgnored) {
    Student<BvhLesson> user;
    const Vec3 in_tube = UnitRay{user.context()}.at(user.picker().segment().hit.value().distance + 0.01);
    user.editor.settings.query.cull_back = true;
    user.lay({in_tube, user.segment().end});
    EXPECT_TRUE(close_to(user.lesson().walk().hit.value(), user.picker().segment().hit.value().point));
}

TEST(BvhLesson, EachInstructionDoesWhatItPromises) {
    Student<BvhLesson> user;
    user.go_to(BvhLesson::root);
    EXPECT_TRUE(user.read().says("Drag B to below A") && user.read().says("It enters the box"));
    const WindowPoint b = user.on_screen(user.handle("B"));
    user.drag(b, {user.on_screen(user.handle("A")).x, b.y});
    EXPECT_TRUE(user.read().says("It misses the box: 1 test saves 2,304 triangles")) << user.read();
}

/// The mean over the triangles of how many levels are above each.
double mean_levels(const Mesh& mesh, const TracedNode& node) {
    double sum = 0;
    for (const TracedNode& child : children_of(mesh, node))
        sum += static_cast<double>(child.triangles.size()) * (1 + mean_levels(mesh, child));
    return sum / static_cast<double>(node.triangles.size());
}

TEST(BvhLesson, SixteenTimesTheTrianglesAddAboutOneLevel) {
    const Mesh knot = make_torus_knot({96, 12});
    const Mesh finer = make_torus_knot({384, 48});
    EXPECT_NEAR(mean_levels(finer, root_of(finer).value()) - mean_levels(knot, root_of(knot).value()), 1,
                0.5);
}

} // namespace
} // namespace raypick::editor
