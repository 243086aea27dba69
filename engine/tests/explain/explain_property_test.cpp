// On seeded random scenes, explanations agree with the queries, and their numbers are true.
#include "support/dice.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace raypick::test {
namespace {

std::vector<Vec3f> scattered(Dice& dice, std::size_t count) {
    std::vector<Vec3f> positions(count);
    std::generate(positions.begin(), positions.end(), [&] { return Vec3f{dice.in_cube(1.5)}; });
    return positions;
}

Shape any_shape(Dice& dice) {
    const BuildOptions options{.tree = dice.one_in(4) ? Tree::skip : Tree::build};
    switch (dice.below(9)) {
    case 0:
        return Plane{dice.in_cube(1), dice.in_cube(1)};
    case 1:
    case 2:
        return Sphere{dice.in_cube(1), dice.between(0.3, 2)};
    case 3:
    case 4:
        return Box{};
    case 5:
        return Lines::polyline(scattered(dice, 30), options);
    case 6:
        return Points{scattered(dice, 60), options};
    default:
        return Mesh{scattered(dice, 3 * (1 + dice.below(30))), options};
    }
}

Transform any_placing(Dice& dice, double reach) {
    const Vec3 place = dice.in_cube(reach);
    const Vec3 axis = dice.in_cube(1);
    const Rotation turn = Rotation::about(axis, dice.between(0, 360));
    const Vec3 scale{dice.between(0.3, 2), dice.between(0.3, 2),
                     dice.one_in(30) ? 0 : dice.one_of({1.0, -0.7})};
    return Transform::from_trs(place, turn, scale);
}

Scene any_scene(Dice& dice, int objects, double reach) {
    Scene scene;
    for (int number = 0; number < objects; ++number) {
        Object object{.transform = any_placing(dice, reach),
                      .visibility = {!dice.one_in(15), !dice.one_in(15), dice.one_in(15) ? 1U : 0U}};
        for (std::size_t part = dice.one_in(4) ? 3 : 1; part > 0; --part)
            object.parts.push_back({any_shape(dice), any_placing(dice, 1)});
        scene.add(std::move(object));
    }
    return scene;
}

View any_view(Dice& dice) {
    const Vec3 eye = dice.in_cube(9);
    const Lens lens = dice.one_in(3) ? Lens{Orthographic{12}} : Lens{Perspective{60}};
    return {LookAt{eye, dice.in_cube(1), lens, {dice.between(0.1, 4), dice.between(6, 30)}},
            {.size = {800, 600}}};
}

WindowPoint any_cursor(Dice& dice) {
    return {dice.between(-5, 805), dice.between(150, 450)};
}

/// Every object's explanation must follow from what the query answers with that object alone in the scene.
class ExplainAgrees : public testing::Test {
protected:
    template <typename Query, typename Explain>
    void check(const Query& query, const Explain& explain_one) {
        const std::optional<SceneHit> hit = query(scene, options);
        for (const ObjectId id : scene.ids()) {
            const Explanation explanation = explain_one(id);
            SCOPED_TRACE(explanation.text);
            seen.insert(explanation.reason);
            EXPECT_FALSE(explanation.text.empty());
            EXPECT_EQ(explanation.reason == Reason::hit, hit && hit->object == id);

            Scene alone = scene;
            for (const ObjectId other : scene.ids())
                if (other != id)
                    alone.remove(other);
            const bool is_occluded = explanation.reason == Reason::occluded;
            EXPECT_EQ(query(alone, options).has_value(), is_occluded || explanation.reason == Reason::hit);
            EXPECT_EQ(explanation.by, is_occluded ? std::optional{hit.value().object} : std::nullopt);

            // Taking away what is blamed makes it the hit.
            QueryOptions lenient{.radius = options.radius, .snap = options.snap};
            if (explanation.reason == Reason::sectioned) {
                EXPECT_FALSE(query(alone, lenient));
                alone.set_sections({});
            }
            if (explanation.reason == Reason::sectioned || explanation.reason == Reason::back_face) {
                EXPECT_TRUE(query(alone, lenient));
            }
        }
    }

    void deal() {
        scene = any_scene(dice, 6, 3);
        if (dice.one_in(3))
            scene.set_sections({Plane{dice.in_cube(2), dice.in_cube(1)}});
        options = {.cull = dice.one_in(3) ? Cull::back : Cull::none, .layers = {1}};
        if (dice.one_in(4))
            options.accept = [](const SceneHit& hit) { return hit.point.y > 0 && hit.object != ObjectId{2}; };
    }

    Dice dice{11};
    Scene scene;
    QueryOptions options;
    std::set<Reason> seen;
};

TEST_F(ExplainAgrees, WithCast) {
    for (int round = 0; round < 400 && !HasFailure(); ++round) {
        deal();
        const Ray ray = Segment{dice.in_cube(6), dice.in_cube(3)};
        check([&](const Scene& in, const QueryOptions& with) { return cast(in, ray, with); },
              [&](ObjectId id) { return explain(scene, ray, id, options); });
    }
    EXPECT_EQ(seen.size(), 10U);
}

TEST_F(ExplainAgrees, WithPick) {
    for (int round = 0; round < 600 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        deal();
        options.radius = dice.one_of({0.0, 6.0, 30.0});
        options.snap = dice.one_in(3) ? Snap::on : Snap::off;
        const View view = any_view(dice);
        const WindowPoint cursor = any_cursor(dice);
        check([&](const Scene& in, const QueryOptions& with) { return pick(in, view, cursor, with); },
              [&](ObjectId id) { return explain(scene, view, cursor, id, options); });
    }
    EXPECT_EQ(seen.size(), 11U);
}

// A gap is the shortest way: a ray moved a little less still misses by the rest, and its ends are what it
// says.
TEST(ExplainGaps, AreTheShortestWay) {
    Dice dice{12};
    int checked = 0;
    for (int round = 0; round < 1500; ++round) {
        const Shape shape = any_shape(dice);
        const Transform placing = any_placing(dice, 3);
        const Ray ray{dice.in_cube(6), dice.in_cube(1)};
        const Explanation explanation = explain(ray, shape, placing);
        if (explanation.reason != Reason::passes_by)
            continue;
        ++checked;
        const Gap gap = explanation.gap.value();
        const Vec3 way = gap.on_object - gap.on_ray;
        ASSERT_NEAR(glm::length(way), gap.length, 1e-9);
        const Explanation touching = explain(Ray{ray.origin + way, ray.direction}, shape, placing);
        ASSERT_TRUE(touching.reason != Reason::passes_by || touching.gap->length < 1e-6) << touching;
        for (int trial = 0; trial < 8; ++trial) {
            const Vec3 step = glm::normalize(way / gap.length + dice.in_cube(trial)) * (0.99 * gap.length);
            const Explanation nearer = explain(Ray{ray.origin + step, ray.direction}, shape, placing);
            ASSERT_EQ(nearer.reason, Reason::passes_by);
            ASSERT_GE(nearer.gap->length, 0.0099 * gap.length);
        }
    }
    EXPECT_GT(checked, 500);
}

TEST(ExplainGaps, SurviveScalingAndMovingTheScene) {
    Dice dice{14};
    for (int round = 0; round < 300; ++round) {
        const Shape shape = any_shape(dice);
        const Transform placing = any_placing(dice, 3);
        const Vec3 eye = dice.in_cube(9);
        const WindowPoint cursor = any_cursor(dice);
        const auto explained = [&](double scale, const Vec3& shift) {
            const View view{LookAt{eye * scale + shift, shift, {}, {scale, 12 * scale}},
                            {.size = {800, 600}}};
            Scene scene;
            const ObjectId id = scene.add(shape, Transform::from_trs(shift, {}, Vec3{scale}) * placing);
            return explain(scene, view, cursor, id);
        };
        const Explanation plain = explained(1, Vec3{0});
        for (const auto& [scale, shift] : {std::pair{1e-6, 0.0}, {1e6, 0.0}, {1.0, 1e7}}) {
            const Explanation moved = explained(scale, Vec3{shift});
            ASSERT_EQ(moved.reason, plain.reason) << round << ": " << moved << " for " << plain;
            const double gap = plain.gap.value_or(Gap{}).length;
            EXPECT_NEAR(moved.gap.value_or(Gap{}).length / scale, gap, 1e-5 * (1 + gap)) << round;
            EXPECT_NEAR(moved.screen_gap.value_or(ScreenGap{}).length,
                        plain.screen_gap.value_or(ScreenGap{}).length, 0.01)
                << round;
        }
    }
}

TEST(ClosestCalls, AreTheStartOfTheWholeList) {
    Dice dice{13};
    const Scene scene = any_scene(dice, 150, 12);
    const auto expect_prefix = [](const std::vector<Explanation>& few, const std::vector<Explanation>& all) {
        ASSERT_EQ(few.size(), 25U);
        for (std::size_t place = 0; place < few.size(); ++place)
            EXPECT_EQ(few[place].object, all.at(place).object) << place;
    };
    for (int round = 0; round < 20; ++round) {
        const Ray ray = Segment{dice.in_cube(12), dice.in_cube(12)};
        expect_prefix(closest_calls(scene, ray, 25), closest_calls(scene, ray, 999));
        const View view = any_view(dice);
        const WindowPoint cursor = any_cursor(dice);
        expect_prefix(closest_calls(scene, view, cursor, 25), closest_calls(scene, view, cursor, 999));
    }
}

} // namespace
} // namespace raypick::test
