#include "bvh/sah_split.hpp"
#include "mesh/rig_bounds.hpp"
#include "support.hpp"

namespace raypick::testing {
namespace {

template <typename Shape>
struct Stepped {
    Shape shape;
    std::size_t steps;
};

template <typename Shape, typename Work>
Stepped<Shape> built_in_steps(const Shape& shape, const Work& next_work) {
    TreeBuilder builder{shape};
    for (std::size_t steps = 1;; ++steps)
        if (std::optional<Shape> built = builder.step(next_work()))
            return {*built, steps};
}

template <typename T>
bool has_same_bytes(std::span<const T> a, std::span<const T> b) {
    return std::ranges::equal(std::as_bytes(a), std::as_bytes(b));
}

template <typename T>
bool has_same_bytes(const detail::Buffer<T>& a, const detail::Buffer<T>& b) {
    return has_same_bytes<T>({a.data(), a.size()}, {b.data(), b.size()});
}

/// Returns what the builder made, in steps of the least work and in steps of random work.
template <typename Shape>
std::vector<Shape> expect_tree_of_with_tree(const Shape& plain, Dice& dice) {
    const Shape expected = plain.with_tree();
    std::vector<Shape> all;
    for (const std::size_t most_work : {1, 400}) {
        const Shape built = built_in_steps(plain, [&] { return dice.below(most_work); }).shape;
        EXPECT_TRUE(built.has_tree());
        EXPECT_TRUE(has_same_bytes(built.detail_data().tree.nodes, expected.detail_data().tree.nodes));
        EXPECT_TRUE(has_same_bytes(built.detail_data().tree.order, expected.detail_data().tree.order));
        all.push_back(built);
    }
    return all;
}

/// The last two make the SAH give way to median splits: one has no plane, and one a deep chain.
std::vector<std::vector<Vec3>> clouds_of(std::size_t count, Dice& dice) {
    std::vector<std::vector<Vec3>> clouds(3);
    for (std::size_t i = 0; i < count; ++i) {
        clouds[0].push_back(dice.in_cube(1) + 1e9);
        clouds[1].push_back(dice.one_in(500) ? dice.in_cube(1) : Vec3{0});
        clouds[2].push_back(dice.of_length(1, 2) * std::pow(2.0, dice.between(-60, 60)));
    }
    return clouds;
}

TEST(TreeBuilder, MakesTheTreeThatWithTreeMakes) {
    Dice dice{23};
    for (const std::size_t count : {0, 6, 24, 30, 600, 13'200})
        for (const std::vector<Vec3>& cloud : clouds_of(count, dice)) {
            SCOPED_TRACE(count);
            const Mesh plain{cloud, {Tree::skip}};
            const Mesh expected = plain.with_tree();
            for (const Mesh& built : expect_tree_of_with_tree(plain, dice)) {
                EXPECT_TRUE(
                    has_same_bytes(built.detail_data().leaf_corners, expected.detail_data().leaf_corners));
                EXPECT_TRUE(
                    has_same_bytes(built.detail_data().leaf_indices, expected.detail_data().leaf_indices));
            }
            EXPECT_FALSE(plain.has_tree());
            expect_tree_of_with_tree(Lines::polyline(cloud, {Tree::skip}), dice);
            const Points points = Points{cloud, {Tree::skip}}.with_pick_radius(3);
            EXPECT_EQ(expect_tree_of_with_tree(points, dice)[0].pick_radius(), 3);
            if (count > 0)
                expect_tree_of_with_tree(points.subset({1, 3, 4}, {Tree::skip}), dice);
        }
}

TEST(TreeBuilder, KeepsItsBoxesUntilItHasReadThem) {
    // The boxes of so many points span several large pages, which are given back one by one.
    Dice dice{24};
    const Points plain{clouds_of(200'000, dice)[0], {Tree::skip}};
    EXPECT_TRUE(has_same_bytes(built_in_steps(plain, [] { return 100; }).shape.detail_data().tree.order,
                               plain.with_tree().detail_data().tree.order));
}

/// It has a skin, a morph target, a pose and one vertex that no triangle uses.
Mesh posed_knot(Dice& dice) {
    const Mesh knot = make_torus_knot({100, 20}, {Tree::skip});
    std::vector<Vec3f> positions{knot.positions().begin(), knot.positions().end()};
    positions.emplace_back(0, 0, 0);
    Rig rig{.morph_targets = {positions}};
    for (std::size_t i = 0; i < 2 * positions.size(); ++i) {
        rig.joints.values.push_back(dice.below(3));
        rig.weights.push_back(static_cast<float>(dice.between(0, 1)));
    }
    return Mesh{positions, knot.indices(), {Tree::skip}}.with_rig(rig).with_pose(
        {{dice.transform(1), dice.transform(1), dice.transform(1)}, {0.3F}});
}

TEST(TreeBuilder, BoundsTheRigAndKeepsThePose) {
    Dice dice{25};
    const Mesh plain = posed_knot(dice);
    const Mesh expected = plain.with_tree();
    for (const Mesh& built : expect_tree_of_with_tree(plain, dice)) {
        EXPECT_EQ(built.tree_bytes(), expected.tree_bytes());
        EXPECT_EQ(built.detail_data().rig_bounds->loose_vertices,
                  std::vector{static_cast<std::uint32_t>(plain.vertex_count() - 1)});
        EXPECT_EQ(built.bounds()->max, expected.bounds()->max);
        for (std::uint32_t number = 0; number < built.detail_data().tree.nodes.size(); ++number) {
            detail::Node ours{};
            detail::Node theirs{};
            pose_node(built.detail_data(), number, ours);
            pose_node(expected.detail_data(), number, theirs);
            EXPECT_EQ(ours.sides, theirs.sides);
        }
    }
}

TEST(TreeBuilder, TakesStepsInProportionToTheWork) {
    const Mesh plain = make_torus_knot({400, 25}, {Tree::skip});
    for (const std::size_t parts : {4, 64, 500}) {
        const std::size_t steps = built_in_steps(plain, [&] { return plain.triangle_count() / parts; }).steps;
        EXPECT_GT(steps, parts * 3 / 4);
        EXPECT_LT(steps, parts * 2);
    }
    EXPECT_EQ(built_in_steps(plain, [] { return std::numeric_limits<std::size_t>::max(); }).steps, 1U);
}

TEST(TreeBuilder, CanBeMovedAndAskedAgain) {
    TreeBuilder first{make_sphere({40, 20}, {Tree::skip})};
    ASSERT_FALSE(first.step(500));
    TreeBuilder second = std::move(first);
    const Mesh built = second.step(5000).value();
    EXPECT_NEAR(intersect(Ray{{0, 0, 3}, {0, 0, -1}}, built).value().distance, 2, 1e-6);
    EXPECT_EQ(&second.step(0).value().detail_data(), &built.detail_data());
}

TEST(TreeBuilder, ASplitMovesFewBoxesInAShortStep) {
    Dice dice{26};
    // At the second depth the split is at the median.
    for (const unsigned depth : {0U, detail::max_tree_depth - 3}) {
        std::vector<detail::PackedAabb> boxes(5000);
        for (detail::PackedAabb& box : boxes)
            box = detail::PackedAabb::around(Vec3f{dice.below(40), dice.between(0, 1), 0});
        detail::Splitter splitter{boxes, depth};
        std::optional<detail::Split> sides;
        while (!sides) {
            const std::vector<detail::PackedAabb> before(boxes.begin(), boxes.end());
            detail::Budget budget{2.0};
            sides = splitter.resume(budget);
            std::size_t moved = 0;
            for (std::size_t i = 0; i < boxes.size(); ++i)
                moved += boxes[i].lanes != before[i].lanes ? 1 : 0;
            ASSERT_LT(moved, 500U);
        }
        const auto x_of = [](const detail::PackedAabb& box) { return box.least(0); };
        EXPECT_LE(x_of(std::ranges::max(std::span{boxes}.first(sides->first_side), {}, x_of)),
                  x_of(std::ranges::min(std::span{boxes}.subspan(sides->first_side), {}, x_of)));
    }
}

} // namespace
} // namespace raypick::testing
