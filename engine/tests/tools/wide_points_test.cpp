#include "brute_force.hpp"
#include "pick_checks.hpp"

namespace raypick::tools_test {
namespace {

/// A wall of points 6 window units apart, and far behind it one that is drawn in a gap between them.
Points wall_and_stray() {
    std::vector<Vec3> points{{0.04, 0.04, -30}};
    for (int row = 0; row < 6; ++row)
        for (int column = 0; column < 6; ++column)
            points.emplace_back(0.2 * column - 0.5, 0.2 * row - 0.5, 0);
    return Points{points};
}

TEST(WidePoints, TheFrontOneWinsAndThenTheNearest) {
    const Scene scene = scene_with({wall_and_stray().with_pick_radius(5)});
    for (const QueryOptions& options : {QueryOptions{}, {.radius = 9}, {.radius = 9, .snap = Snap::on}}) {
        EXPECT_LT(glm::distance(pick(scene, front_view(), {400.3, 299.7}, options).value().point,
                                Vec3{0.1, 0.1, 0}),
                  1e-6);
        EXPECT_EQ(pick_all(scene, front_view(), {400.3, 299.7}, options).at(0).point.z, 0);
    }
    // The query's radius is a reach, and says nothing of how wide points are drawn.
    EXPECT_EQ(
        pick(scene_with({wall_and_stray()}), front_view(), {400.3, 299.7}, {.radius = 5}).value().vertex, 0U);
}

TEST(WidePoints, RoundingDoesNotChooseAmongThoseOfAWallThatFacesTheViewer) {
    const Transform turn = Transform::from_trs({0, 0, 0}, Rotation::about({1, 2, 3}, 40));
    Scene scene;
    scene.add(wall_and_stray().with_pick_radius(20), turn);
    const View view{LookAt{Vec3{turn.matrix[2]} * 10.0, {0, 0, 0}, Perspective{90}, {}, Vec3{turn.matrix[1]}},
                    {.size = {800, 600}}};
    for (std::uint32_t column = 0; column < 6; ++column)
        EXPECT_EQ(pick(scene, view, {386 + 6 * column, 314}).value().vertex, column + 1);
}

TEST(WidePoints, OneThatIsHiddenIsExplainedByWhatHidesIt) {
    const Scene scene =
        scene_with({Points{std::vector<Vec3f>{{0.9F, 0, -0.5F}}}.with_pick_radius(16), square_at(0)});
    const Explanation why = explain(scene, front_view(), {435, 300}, ObjectId{0});
    EXPECT_EQ(why.reason, Reason::occluded);
    EXPECT_EQ(why.by, ObjectId{1});
}

struct PointOnScreen {
    ObjectId object;
    std::uint32_t vertex;
    double depth;
    double gap;
};

/// The front point of those that cover the cursor, unless another in reach is nearer to the cursor.
std::optional<PointOnScreen> best_point(const Scene& scene, const View& view, WindowPoint cursor,
                                        const QueryOptions& options) {
    const std::vector<Plane> planes = depth_planes(view);
    std::optional<PointOnScreen> front;
    std::optional<PointOnScreen> beside;
    for (const Facet& facet : facets_of(scene, view, options)) {
        if (facet.corners.size() != 1 || cut_by(cut_by(facet.corners, planes), facet.sections).empty())
            continue;
        const Vec3& point = facet.corners[0];
        const PointOnScreen candidate{facet.object, facet.face.value(),
                                      -glm::dot(planes[0].normal, point - planes[0].point),
                                      window_distance(project(view, point).value(), cursor)};
        const bool covers =
            candidate.gap <= std::get<Points>(scene.object(facet.object).parts[0].shape).pick_radius();
        std::optional<PointOnScreen>& best = covers ? front : beside;
        const bool is_better = !best || (covers ? candidate.depth < best->depth : candidate.gap < best->gap);
        if ((covers || candidate.gap <= options.radius) && is_better &&
            !is_covered(scene, view, point, options))
            best = candidate;
    }
    return front && !(beside && beside->gap < front->gap) ? front : beside;
}

TEST(WidePointsProperty, EqualBruteForce) {
    int found = 0;
    for (unsigned seed = 0; seed < 25; ++seed) {
        Dice dice{seed};
        Scene scene;
        for (const double radius : {0.0, 6.0, 14.0}) {
            std::vector<Vec3> points(radius == 0 ? 60 : 400);
            std::ranges::generate(points, [&] { return dice.in_cube(1.5); });
            scene.add(
                Points{points, {.tree = dice.one_in(4) ? Tree::skip : Tree::build}}.with_pick_radius(radius),
                random_transform(dice));
        }
        // It hides points, and unlike a solid it leaves all the others in reach.
        scene.add(Object{.parts = {{make_grid({3, 3})}},
                         .transform = random_transform(dice),
                         .tag = 1,
                         .role = Role::backdrop});
        if (dice.one_in(3))
            scene.set_sections({Plane{dice.in_cube(1), dice.in_cube(1)}});
        const View view = random_view(dice, {.size = {640, 480}});
        for (int trial = 0; trial < 8; ++trial) {
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);
            const QueryOptions options{.radius = dice.one_of({0.0, 10.0, 20.0})};
            const WindowPoint cursor = around(dice, {320, 240}, 100);
            const auto expected = best_point(scene, view, cursor, options);
            const auto hit = pick(scene, view, cursor, options);
            ASSERT_EQ(hit && hit->tag == 0, expected.has_value());
            if (!expected)
                continue;
            ASSERT_EQ(hit->object, expected->object);
            ASSERT_EQ(hit->vertex, expected->vertex);
            ++found;
        }
    }
    EXPECT_GT(found, 80);
}

} // namespace
} // namespace raypick::tools_test
