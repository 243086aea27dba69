#include "core/support.hpp"

namespace raypick::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Each alternative of `Shape` needs samples here, or this file does not compile. A sample's top is at
// (0, 1, 0), and is level there.
std::vector<Shape> samples(std::type_identity<Plane>) {
    return {Plane{{0, 1, 0}, {0, 3, 0}}};
}
std::vector<Shape> samples(std::type_identity<Sphere>) {
    return {Sphere{}};
}
std::vector<Shape> samples(std::type_identity<Box>) {
    return {Box{}};
}
std::vector<Shape> samples(std::type_identity<Mesh>) {
    return {make_box(), make_box({Tree::skip})};
}
std::vector<Shape> samples(std::type_identity<Lines>) {
    return {Lines::polyline({{-1, 1, 0}, {1, 1, 0}})};
}
std::vector<Shape> samples(std::type_identity<Points>) {
    return {Points{std::vector<Vec3f>{{0, 1, 0}}}};
}
// A billboard has no top of its own, since it turns to the camera. Its tests are with the screen queries.
std::vector<Shape> samples(std::type_identity<Billboards>) {
    return {};
}
// Splats are hit once, and are otherwise points. Their tests are with the screen queries too.
std::vector<Shape> samples(std::type_identity<Splats>) {
    return {};
}

template <typename... Kinds>
std::vector<Shape> samples(std::type_identity<std::variant<Kinds...>>) {
    std::vector<Shape> all;
    for (const std::vector<Shape>& of_kind : {samples(std::type_identity<Kinds>{})...})
        all.insert(all.end(), of_kind.begin(), of_kind.end());
    return all;
}

std::vector<Shape> surface_samples() {
    std::vector<Shape> all = samples(std::type_identity<Shape>{});
    std::erase_if(all, [](const Shape& shape) {
        return std::holds_alternative<Lines>(shape) || std::holds_alternative<Points>(shape);
    });
    return all;
}

class EveryShape : public ::testing::TestWithParam<Shape> {
protected:
    EveryShape() : id{scene.add(GetParam(), Transform::from_trs({0, 2, 0}, {}, {-2, 3, 1}))} {}

    Scene scene;
    ObjectId id;
    const Vec3 top{0, 5, 0};
    const View from_above{LookAt{{0, 15, 0}, {0, 0, 0}, Perspective{60}}, Viewport{.size = {80, 60}}};
};

TEST_P(EveryShape, IsPickedWithARadius) {
    EXPECT_TRUE(is_near(pick(scene, from_above, {40, 30}, {.radius = 3}).value().point, top));
}

TEST_P(EveryShape, IsSelected) {
    for (const Sight sight : {Sight::through, Sight::visible})
        EXPECT_EQ(select(scene, from_above, Region::rectangle({38, 28}, {42, 32}), {.sight = sight}).size(),
                  1U);
}

TEST_P(EveryShape, ExplainsByHowMuchARayPassesOverIt) {
    EXPECT_NEAR(explain(scene, Ray{{0, 7, 9}, {0, 0, -1}}, id).gap.value().length, 2, 1e-12);
}

TEST_P(EveryShape, IsFoundByTheQueriesInWorldSpace) {
    EXPECT_TRUE(is_near(nearest(scene, {0, 7, 0}).value().point, top));
    EXPECT_NEAR(sweep(scene, Ray{{0, 9, 0}, {0, -1, 0}}, 0.5).value().distance, 3.5, 1e-12);
    for (const double bottom : {5.0, 5.001}) {
        EXPECT_EQ(overlap(scene, Sphere{{0, bottom + 1, 0}, 1}).empty(), bottom > 5);
        EXPECT_EQ(overlap(scene, Box{{-1, bottom, -1}, {1, 6, 1}}).empty(), bottom > 5);
    }
}

INSTANTIATE_TEST_SUITE_P(All, EveryShape, ::testing::ValuesIn(samples(std::type_identity<Shape>{})));

class EverySurface : public ::testing::TestWithParam<Shape> {
protected:
    static std::vector<Hit> hits(const Ray& ray, const Transform& transform = {}, Cull cull = Cull::none) {
        return intersect_all(ray, GetParam(), transform, cull);
    }
};

TEST_P(EverySurface, IsHitAtAWorldDistanceWhateverTheDirectionsLength) {
    for (const double length : {1e-200, 0.25, 9.0, 1e200}) {
        const Hit hit = hits({{0, 5, 0}, {0, -length, -0.0}}).at(0);
        EXPECT_EQ(hit.distance, 4);
        EXPECT_TRUE(is_near(hit.point, {0, 1, 0}));
        EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
        EXPECT_TRUE(hit.front);
    }
}

TEST_P(EverySurface, KeepsItsNormalWhenMetFromBehind) {
    const Hit hit = hits({{0, 0, 0}, {0, 1, 0}}).at(0);
    EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
    EXPECT_FALSE(hit.front);
    EXPECT_TRUE(hits({{0, 0, 0}, {0, 1, 0}}, {}, Cull::back).empty());
}

TEST_P(EverySurface, StaysOutwardWhenMirrored) {
    const Hit hit =
        hits({{0, 5, 0}, {0, -1, 0}}, Transform::from_trs({0, 0, 0}, {}, {-1, 2, 1}), Cull::back).at(0);
    EXPECT_EQ(hit.distance, 3);
    EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}));
}

TEST_P(EverySurface, IsHitByEverySegmentThatStartsOrEndsOnIt) {
    Dice dice{1};
    for (int i = 0; i < 300; ++i) {
        const Transform transform = dice.transform(i % 2 == 0 ? 10 : 1e6);
        const Vec3 outside = moved_by(transform, Vec3{0, 4, 0} + dice.in_cube(2));
        const Vec3 on_top = moved_by(transform, {0, 1, 0});
        ASSERT_EQ(hits(Segment{outside, on_top}, transform).size(), 1U) << i;
        ASSERT_NEAR(hits(Segment{on_top, outside}, transform).at(0).distance, 0, 1e-8) << i;
        ASSERT_TRUE(hits(Segment{outside, on_top + 1e-5 * (outside - on_top)}, transform).empty()) << i;
    }
}

TEST_P(EverySurface, IsMissedByWhatIsNoRay) {
    EXPECT_TRUE(hits(Segment{{0, 1, 0}, {0, 1, 0}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, 0, 0}}).empty());
    EXPECT_TRUE(hits({{not_a_number, 5, 0}, {0, -1, 0}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, not_a_number}}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}, not_a_number}).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}, -9}).empty());
}

TEST_P(EverySurface, IsMissedWhenFlattened) {
    const Transform turn = Transform::from_trs({0, 0, 0}, Rotation::about({1, 2, 3}, 40));
    const Transform flatten = Transform::from_trs({0, 0, 0}, {}, {1, 0, 1});
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}}, flatten).empty());
    EXPECT_TRUE(hits({{0, 5, 0}, {0, -1, 0}}, turn * flatten * turn).empty());
}

TEST_P(EverySurface, IsHitFromFarAway) {
    const Hit hit = hits({{0, 1e8, 0}, {0, -1, 0}}).at(0);
    EXPECT_EQ(hit.distance, 1e8 - 1);
}

INSTANTIATE_TEST_SUITE_P(All, EverySurface, ::testing::ValuesIn(surface_samples()));

} // namespace
} // namespace raypick::testing
