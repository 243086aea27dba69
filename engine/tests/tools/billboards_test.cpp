#include "pick_checks.hpp"

#include <limits>

namespace raypick::tools_test {
namespace {

/// In `front_view` it covers 444 to 476 across, and 254 to 286 down.
const Billboard lamp_icon{.center = {2, 1, 0}, .size = {32, 32}};

/// Its left half is clear.
AlphaMask right_half_only() {
    return {.texture = std::make_shared<AlphaTexture>(AlphaTexture{2, 1, {0, 255}}),
            .filter = TextureFilter::nearest};
}

template <typename Make>
testing::AssertionResult is_refused_for(std::string_view cause, const Make& make) {
    try {
        (void)make();
    } catch (const Error& error) {
        return std::string_view{error.what()}.find(cause) != std::string_view::npos
                   ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << error.what();
    }
    return testing::AssertionFailure() << "it was accepted";
}

TEST(Billboards, AreHitOutToTheirEdgesAndCorners) {
    const Scene scene = scene_with({Billboards{lamp_icon}});
    for (const View& view : {front_view(), flat_front_view()}) {
        EXPECT_TRUE(lands_on(pick(scene, view, {475, 285}), Element::face, {2.5, 0.5, 0}));
        EXPECT_EQ(pick(scene, view, {475, 285}).value().normal, Vec3(0, 0, 1));
        for (const WindowPoint corner :
             {WindowPoint{444, 254}, {476, 254}, {444, 286}, {476, 286}, {460, 270}})
            EXPECT_EQ(pick_all(scene, view, corner).size(), 1U);
        EXPECT_FALSE(pick(scene, view, {476.000001, 270}));
        EXPECT_FALSE(pick(scene, view, {460, 253.999999}));
    }
}

TEST(Billboards, ReachIntoTheViewportFromACenterOutsideIt) {
    const Scene scene =
        scene_with({Billboards{{.center = {-20, 0, 0}, .size = {300, 20}, .anchor = {0, 0.5}}}});
    EXPECT_TRUE(pick(scene, front_view(), {99, 300}));
    EXPECT_FALSE(pick(scene, front_view(), {101, 300}));
}

TEST(Billboards, AreNotSeenAtOrBehindTheEye) {
    for (const BillboardUnits units : {BillboardUnits::window, BillboardUnits::world})
        for (const double z : {10, 12}) {
            const Scene scene =
                scene_with({Billboards{{.center = {0, 0, z}, .size = {5000, 5000}, .units = units}}});
            EXPECT_FALSE(pick(scene, front_view(), {400, 300}, {.radius = 50, .snap = Snap::on}));
            EXPECT_TRUE(select(scene, front_view(), Region::rectangle({0, 0}, {800, 600})).empty());
            const Explanation why = explain(scene, front_view(), {400, 300}, ObjectId{0});
            EXPECT_TRUE(why.reason == Reason::behind || (z == 10 && why.reason >= Reason::clipped)) << why;
        }
}

TEST(Billboards, TieInTheOrderOfObjectsAndThenOfTheirNumbers) {
    const Billboards pile{std::vector(40, lamp_icon)};
    const Scene scene = scene_with({pile, pile, Billboards{lamp_icon}});
    const View view{LookAt{{3, 4, 5}, lamp_icon.center}, Viewport{{80, 60}}};
    EXPECT_EQ(pick(scene, view, {41, 33}).value().object, ObjectId{0});
    EXPECT_EQ(pick(scene, view, {41, 33}).value().billboard, 0U);
    EXPECT_EQ(pick_all(scene, view, {41, 33}).size(), 81U);
    EXPECT_EQ(select(scene, view, Region::rectangle({0, 0}, {80, 60}),
                     {.sight = Sight::visible, .level = Level::faces}),
              (std::vector<Selected>{{ObjectId{0}, 0, {{0, {0}}}}}));
}

TEST(Billboards, HideWhatIsBehindThemUnlessTheirMaskIsClearThere) {
    const Scene scene = scene_with({Billboards{lamp_icon}.with_alpha_mask(right_half_only()),
                                    Points{{{2, 1.1, -1}, {2.4, 1.1, -1}}}, Box{{1, 0, -3}, {4, 3, -2}}});
    const View view = front_view();
    EXPECT_EQ(pick(scene, view, {470, 270}).value().object, ObjectId{0});
    EXPECT_EQ(pick(scene, view, {450, 270}).value().object, ObjectId{2});
    EXPECT_EQ(pick(scene, view, {450, 270}, {.alpha = Alpha::ignore}).value().object, ObjectId{0});
    EXPECT_EQ(explain(scene, view, {470, 270}, ObjectId{2}).by, ObjectId{0});
    const auto shown = [&](double from, double to) {
        return select(scene, view, Region::rectangle({from, 260}, {to, 280}),
                      {.sight = Sight::visible, .level = Level::faces});
    };
    EXPECT_EQ(shown(461, 475), (std::vector<Selected>{{ObjectId{0}, 0, {{0, {0}}}}}));
    EXPECT_EQ(shown(445, 459),
              (std::vector<Selected>{{ObjectId{1}, 1, {{0, {0}}}}, {ObjectId{2}, 2, {{0, {}}}}}));
}

TEST(Billboards, CountOnlyTheirOpaquePartForARadiusOrASelection) {
    const Scene scene = scene_with({Billboards{lamp_icon}.with_alpha_mask(right_half_only())});
    const View view = front_view();
    EXPECT_FALSE(pick(scene, view, {450, 270}, {.radius = 9}));
    EXPECT_TRUE(pick(scene, view, {450, 270}, {.radius = 12}));
    EXPECT_TRUE(select(scene, view, Region::rectangle({440, 250}, {459, 290})).empty());
    EXPECT_EQ(select(scene, view, Region::rectangle({459, 250}, {480, 290}), {Coverage::inside}).size(), 1U);
}

TEST(Billboards, AreTakenByALassoThatTouchesOrEnclosesThem) {
    const Scene scene = scene_with({Billboards{lamp_icon}});
    const auto takes = [&](double reach, Coverage coverage) {
        const Region corner = Region::lasso({{440, 250}, {440 + reach, 250}, {440, 250 + reach}});
        return !select(scene, front_view(), corner, {coverage}).empty();
    };
    EXPECT_FALSE(takes(7, Coverage::touching));
    EXPECT_TRUE(takes(9, Coverage::touching));
    EXPECT_FALSE(takes(71, Coverage::inside));
    EXPECT_TRUE(takes(73, Coverage::inside));
}

TEST(Billboards, TellAPredicateWhichOneIsMetAndWhere) {
    const Scene scene = scene_with({Billboards{{lamp_icon, lamp_icon}}});
    const QueryOptions lower_half{
        .accept = [](const SceneHit& hit) { return hit.billboard == 1U && hit.uv.value().v > 0.5; }};
    EXPECT_FALSE(pick(scene, front_view(), {460, 260}, lower_half));
    EXPECT_EQ(pick(scene, front_view(), {460, 280}, lower_half).value().billboard, 1U);
    const auto shown = [&](WindowPoint from, WindowPoint to) {
        return select(scene, front_view(), Region::rectangle(from, to),
                      {.sight = Sight::visible, .level = Level::faces, .filters = lower_half});
    };
    EXPECT_TRUE(shown({440, 250}, {480, 269}).empty());
    EXPECT_EQ(shown({470, 250}, {480, 275}), (std::vector<Selected>{{ObjectId{0}, 0, {{0, {1}}}}}));
}

TEST(Billboards, AreExplainedAsOtherSurfacesAre) {
    Scene scene = scene_with({Billboards{lamp_icon}.with_alpha_mask(right_half_only())});
    const auto why = [&](WindowPoint at, double radius = 0, DepthRange depth = {}) {
        const View view{LookAt{{0, 0, 10}, {0, 0, 0}, Perspective{90}, depth}, Viewport{{800, 600}}};
        return explain(scene, view, at, ObjectId{0}, {.radius = radius});
    };
    EXPECT_EQ(why({470, 270}).reason, Reason::hit);
    EXPECT_EQ(why({450, 270}).reason, Reason::transparent);
    EXPECT_EQ(why({450, 270}, 2).reason, Reason::transparent);
    EXPECT_EQ(why({470, 270}, 0, {11, 20}).reason, Reason::clipped);
    EXPECT_EQ(why({470, 270}, 0, {1, 9}).reason, Reason::clipped);
    EXPECT_EQ(why({479, 270}, 2).reason, Reason::passes_by);
    EXPECT_NEAR(why({479, 270}, 2).screen_gap.value().length, 3, 1e-9);
    scene.set_sections({Plane{{2.25, 0, 0}, {1, 0, 0}}});
    EXPECT_EQ(why({465, 270}).reason, Reason::hit);
    EXPECT_EQ(why({470, 270}).reason, Reason::sectioned);
}

TEST(Billboards, AreSeenByACastOnlyWithAView) {
    const Scene scene = scene_with({Billboards{lamp_icon}});
    const View view = front_view();
    const Ray slanted{{2, 5, 4}, {0, -1, -1}};
    EXPECT_TRUE(lands_on(cast(scene, slanted, {.view = &view}), Element::face, lamp_icon.center));
    EXPECT_EQ(explain(scene, slanted, ObjectId{0}, {.view = &view}).reason, Reason::hit);
    EXPECT_FALSE(cast(scene, Ray{{2, 1, -4}, {0, 0, 1}}, {.view = &view}).value().front);
    const Ray beside{{3, 1, 4}, {0, 0, -1}};
    EXPECT_NEAR(explain(scene, beside, ObjectId{0}, {.view = &view}).gap.value().length, 14.0 / 30, 1e-9);

    EXPECT_FALSE(cast(scene, slanted));
    EXPECT_TRUE(intersect_all(slanted, Billboards{lamp_icon}).empty());
    for (const Explanation& why :
         {explain(scene, beside, ObjectId{0}), explain(beside, Billboards{lamp_icon}),
          closest_calls(scene, beside, 1).at(0)}) {
        EXPECT_EQ(why.reason, Reason::passes_by);
        EXPECT_NEAR(why.gap.value().length, 1, 1e-9);
        EXPECT_NE(why.text.find("view"), std::string::npos) << why;
    }
}

TEST(Billboards, AreSeenByAConeOnlyWithAView) {
    const Scene scene = scene_with({Billboards{lamp_icon}});
    const View view = front_view();
    // It passes 14/30 to the right of the icon's edge, which is 6.65 degrees from here.
    const Ray beside{{3, 1, 4}, {0, 0, -1}};
    EXPECT_TRUE(
        lands_on(pick(scene, Cone{beside, 7}, {.view = &view}), Element::face, {2 + 16.0 / 30, 1, 0}));
    EXPECT_NEAR(explain(scene, Cone{beside, 6}, ObjectId{0}, {.view = &view}).gap_degrees.value(), 6.654,
                1e-3);
    EXPECT_FALSE(pick(scene, Cone{beside, 30}));
    EXPECT_NE(explain(scene, Cone{beside, 30}, ObjectId{0}).text.find("view"), std::string::npos);
}

TEST(Billboards, AreNotMetAgainByARayThatLeavesThem) {
    const Scene scene = scene_with({Billboards{{lamp_icon, {.center = {2, 1, -1}, .size = {32, 32}}}}});
    const View view{LookAt{{2.3, 1.1, 9}, {0, 0, 0}}, Viewport{}};
    const Vec3 direction = lamp_icon.center - view.eye();
    const SceneHit first = cast(scene, Ray{view.eye(), direction}, {.view = &view}).value();
    EXPECT_EQ(cast(scene, leave(scene, first, direction), {.view = &view}).value().billboard, 1U);
}

TEST(Billboards, FollowTheirRoles) {
    Scene scene = scene_with({Billboards{lamp_icon}, Box{{-9, -9, 2}, {9, 9, 3}}});
    const View view = front_view();
    const auto winner = [&](WindowPoint at) { return pick(scene, view, at, {.radius = 5}).value().object; };
    const auto shown = [&] {
        return select(scene, view, Region::rectangle({450, 260}, {470, 280}), {.sight = Sight::visible})
            .at(0)
            .object;
    };
    EXPECT_EQ(winner({460, 270}), ObjectId{1});
    EXPECT_EQ(shown(), ObjectId{1});
    scene.set_role(ObjectId{0}, Role::overlay);
    EXPECT_EQ(winner({480, 270}), ObjectId{0});
    EXPECT_EQ(shown(), ObjectId{0});

    // The ground hides the lower half of an icon that stands in it, and loses to the rest.
    scene.set_role(ObjectId{0}, Role::solid);
    scene.put(ObjectId{1}, {.parts = {{Plane{{0, 1, 0}, {0, 1, 1}}}}, .role = Role::backdrop});
    EXPECT_EQ(winner({480, 260}), ObjectId{0});
    EXPECT_EQ(winner({460, 273}), ObjectId{0});
    EXPECT_EQ(winner({460, 280}), ObjectId{1});
}

TEST(Billboards, ArePassedByTheQueriesInWorldSpace) {
    const Scene scene = scene_with({Billboards{lamp_icon}});
    const View view = front_view();
    EXPECT_FALSE(nearest(scene, lamp_icon.center, 10, {.view = &view}));
    EXPECT_FALSE(sweep(scene, Ray{{2, 1, 5}, {0, 0, -1}}, 1, {.view = &view}));
    EXPECT_FALSE(contains(scene, lamp_icon.center, {.view = &view}));
    EXPECT_TRUE(overlap(scene, Sphere{lamp_icon.center, 5}, {.filters = {.view = &view}}).empty());
}

TEST(Billboards, CountOnlyTheirCentersInBounds) {
    const Billboards two{{lamp_icon, {.center = {0, 3, 0}, .size = {9, 9}, .units = BillboardUnits::world}}};
    const Object object{.parts = {{two}}, .transform = Transform::from_trs({0, 0, 1}, {}, {2, 1, 0})};
    for (const std::optional<Box>& box : {bounds(object), tight_bounds(object)}) {
        EXPECT_EQ(box.value().min, Vec3(0, 1, 1));
        EXPECT_EQ(box.value().max, Vec3(4, 3, 1));
    }
    EXPECT_EQ(two.bounds().value().max, Vec3(2, 3, 0));
    EXPECT_FALSE(is_degenerate(two, object.transform));
}

TEST(Billboards, MayBeNone) {
    const Billboards none{std::vector<Billboard>{}};
    const Scene scene = scene_with({none});
    EXPECT_FALSE(scene.bounds());
    EXPECT_TRUE(is_degenerate(none, {}));
    EXPECT_EQ(explain(scene, front_view(), {400, 300}, ObjectId{0}).reason, Reason::degenerate);
}

TEST(Billboards, AreToldApartByAPointerAtTheLevelOfFaces) {
    const Scene scene = scene_with({Billboards{{lamp_icon, {.center = {0, 0, 0}, .size = {32, 32}}}}});
    Pointer pointer;
    const auto move_to = [&](WindowPoint at) {
        return pointer.update(scene, front_view(), {PointerInput::Kind::move, at}, {.level = Level::faces});
    };
    EXPECT_EQ(move_to({460, 270}).size(), 1U);
    EXPECT_TRUE(move_to({470, 280}).empty());
    const std::vector<PointerEvent> events = move_to({400, 300});
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[1].hit.value().billboard, 1U);
}

TEST(Billboards, RefuseBadData) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(is_refused_for("above 0, not 0 and 0", [] { return Billboards{Billboard{}}; }));
    EXPECT_TRUE(is_refused_for("billboard 1: its center, size and anchor must be finite",
                               [] { return Billboards{{lamp_icon, {.size = {1, 1}, .anchor = {nan, 0}}}}; }));
    EXPECT_TRUE(
        is_refused_for("limit", [] { return Billboards{{.center = {0, 0, 0}, .size = {1e300, 1}}}; }));
    const Billboards one{lamp_icon};
    EXPECT_TRUE(is_refused_for("2 UV rectangles", [&] { return one.with_alpha_mask({}, {{}, {}}); }));
    EXPECT_TRUE(
        is_refused_for("not finite", [&] { return one.with_alpha_mask({}, {UvRectangle{{nan, 0}}}); }));
    EXPECT_TRUE(is_refused_for("no vertices", [&] { return one.with_alpha_mask({.vertex_alpha = {1}}); }));
    EXPECT_TRUE(
        is_refused_for("texels", [&] { return one.with_alpha_mask({std::make_shared<AlphaTexture>()}); }));
    EXPECT_TRUE(is_refused_for("no billboard 1", [&] { return one.uv_rectangle(1); }));
}

} // namespace
} // namespace raypick::tools_test
