#include "pick_checks.hpp"

#include <gmock/gmock.h>

namespace raypick::tools_test {
namespace {

using testing::ElementsAre;

/// Each object's tag and id are its place in the list.
Scene scene_of_roles(const std::vector<std::pair<Shape, Role>>& objects) {
    Scene scene;
    for (const auto& [shape, role] : objects)
        scene.add(Object{.parts = {{shape}}, .tag = scene.size(), .role = role});
    return scene;
}

std::optional<std::uint64_t> picked_tag(const Scene& scene, WindowPoint cursor,
                                        const QueryOptions& options = {}) {
    const auto hit = pick(scene, front_view(), cursor, options);
    return hit ? std::optional{hit->tag} : std::nullopt;
}

std::vector<std::uint64_t> visible_tags(const Scene& scene, WindowPoint from, WindowPoint to) {
    std::vector<std::uint64_t> tags;
    for (const Selected& one :
         select(scene, front_view(), Region::rectangle(from, to), {.sight = Sight::visible}))
        tags.push_back(one.tag);
    return tags;
}

const Plane wall_at_origin{{0, 0, 0}, {0, 0, 1}};
constexpr std::array every_role{Role::overlay, Role::solid, Role::volume, Role::backdrop};

TEST(Roles, DecideBetweenTwoSurfacesUnderTheCursor) {
    // By the role in front and then the role behind, in the order of `every_role`: which of them wins.
    constexpr std::array<std::string_view, 4> winners{"ffff", "bfff", "bbff", "bfff"};
    for (std::size_t front = 0; front < 4; ++front)
        for (std::size_t back = 0; back < 4; ++back) {
            SCOPED_TRACE(testing::Message{} << role_name(every_role[front]) << " before "
                                            << role_name(every_role[back]));
            const Scene scene =
                scene_of_roles({{square_at(1), every_role[front]}, {square_at(0), every_role[back]}});
            const std::uint64_t winner = winners[front][back] == 'f' ? 0 : 1;
            EXPECT_EQ(picked_tag(scene, {403, 301}), winner);
            EXPECT_EQ(picked_tag(scene, {403, 301}, {.radius = 8}), winner);
            EXPECT_EQ(picked_tag(scene, {403, 301}, {.radius = 8, .snap = Snap::on}), winner);
            EXPECT_THAT(visible_tags(scene, {390, 290}, {410, 310}), ElementsAre(winner));
            const Explanation loser = explain(scene, front_view(), {403, 301}, ObjectId{1 - winner});
            EXPECT_EQ(loser.reason, Reason::occluded);
            EXPECT_EQ(loser.by, ObjectId{winner});
            EXPECT_EQ(cast(scene, ray_through(front_view(), {403, 301})).value().tag, 0U);
            EXPECT_EQ(pick_all(scene, front_view(), {403, 301}).at(0).tag, 0U);
        }
}

TEST(Roles, DecideBetweenWhatIsUnderTheCursorAndWhatIsBesideIt) {
    for (std::size_t under = 0; under < 4; ++under)
        for (std::size_t beside = 0; beside < 4; ++beside)
            for (const double z : {-3.0, 3.0}) {
                const Scene scene = scene_of_roles({{Box{{-1, -1, 0}, {0.02, 1, 0.1}}, every_role[under]},
                                                    {Sphere{{0.15, 0, z}, 0.05}, every_role[beside]}});
                EXPECT_EQ(picked_tag(scene, {400, 300}, {.radius = 8}), beside < under ? 1U : 0U)
                    << under << beside << z;
                EXPECT_EQ(picked_tag(scene, {400, 300}), 0U);
            }
}

TEST(Roles, WhatIsLevelWithABackdropIsNotHidden) {
    for (const Role role : {Role::solid, Role::volume}) {
        const Scene scene =
            scene_of_roles({{Plane{{0, 0, 0.7}, {0, 0, 1}}, Role::backdrop}, {square_at(0.7F), role}});
        EXPECT_EQ(picked_tag(scene, {411, 293}), 1U);
        EXPECT_THAT(visible_tags(scene, {380, 280}, {420, 320}), ElementsAre(1U));
    }
}

TEST(Roles, AVolumeRoundTheCameraWinsOnlyWhereItsWallIsInSight) {
    const Scene scene = scene_of_roles({{Box{{-20, -3, -5}, {20, 20, 20}}, Role::volume},
                                        {Plane{{0, -2, 0}, {0, 1, 0}}, Role::backdrop},
                                        {Sphere{{0, 0, 0}, 100}, Role::backdrop},
                                        {Box{{-1, -1, -9}, {1, 1, -8}}, Role::solid},
                                        {Sphere{{4, 0, 0}, 1}, Role::volume}});
    EXPECT_EQ(picked_tag(scene, {400, 100}), 0U);
    EXPECT_EQ(picked_tag(scene, {400, 500}), 1U);
    EXPECT_EQ(picked_tag(scene, {400, 500}, {.radius = 8}), 1U);
    EXPECT_EQ(picked_tag(scene, {400, 100}, {.cull = Cull::back}), std::nullopt);
    EXPECT_EQ(picked_tag(scene, {400, 300}), 3U);
    EXPECT_EQ(picked_tag(scene, {520, 300}), 4U);
}

TEST(Roles, ARadiusReachesWhereAPropEntersABackdrop) {
    // The ray meets the ball behind the wall, 4 window units outside the circle in which they cross.
    const Scene scene =
        scene_of_roles({{wall_at_origin, Role::backdrop}, {Sphere{{0, 0, -4}, 5}, Role::solid}});
    EXPECT_TRUE(lands_on(pick(scene, front_view(), {494, 300}, {.radius = 5}), Element::face, {3, 0, 0}));
    EXPECT_EQ(picked_tag(scene, {494, 300}, {.radius = 3}), 0U);
    EXPECT_EQ(explain(scene, front_view(), {494, 300}, ObjectId{1}, {.radius = 3}).text,
              "hidden behind object 0");

    const Scene pole = scene_of_roles(
        {{wall_at_origin, Role::backdrop}, {Lines::polyline({{-2, 0, 1}, {2, 0, -1}}), Role::solid}});
    const SceneHit foot = pick(pole, front_view(), {404, 300}, {.radius = 5}).value();
    EXPECT_EQ(foot.element, Element::edge);
    EXPECT_LT(glm::length(foot.point), 1e-6);
    EXPECT_EQ(picked_tag(pole, {404, 300}, {.radius = 3}), 0U);
}

TEST(Roles, ARadiusReachesWhatShowsPastABackdrop) {
    const Box behind{{-9, -9, -6}, {9, 9, -5}};
    const Scene scene = scene_of_roles({{square_at(0), Role::backdrop}, {behind, Role::solid}});
    const SceneHit hit = pick(scene, front_view(), {426, 310}, {.radius = 5}).value();
    EXPECT_LT(glm::distance(hit.point, Vec3{1.5, -0.5, -5}), 1e-3);
    EXPECT_EQ(picked_tag(scene, {426, 310}, {.radius = 3}), 0U);

    // A sphere has no shadow volume, and a fine mesh has too many.
    for (const Shape& hill : {Shape{Sphere{}}, Shape{make_sphere({300, 150})}}) {
        const Scene round = scene_of_roles({{hill, Role::backdrop}, {behind, Role::solid}});
        EXPECT_NEAR(pick(round, front_view(), {424, 300}, {.radius = 8}).value().point.z, -5, 1e-9);
        EXPECT_EQ(picked_tag(round, {424, 300}, {.radius = 5}), 0U);
    }
}

TEST(Roles, SnappingSeesThroughVolumesAndToOverlays) {
    const QueryOptions snapping{.radius = 6, .snap = Snap::on};
    const Box shell{{-3, -3, -3}, {3, 3, 3}};
    for (const auto& [outer, inner] : {std::pair{Role::volume, Role::solid},
                                       {Role::volume, Role::volume},
                                       {Role::solid, Role::overlay},
                                       {Role::backdrop, Role::overlay}})
        EXPECT_TRUE(lands_on(
            pick(scene_of_roles({{shell, outer}, {square_at(0), inner}}), front_view(), {433, 267}, snapping),
            Element::vertex, {1, 1, 0}));
    for (const auto& [outer, inner] :
         {std::pair{Role::backdrop, Role::solid}, {Role::overlay, Role::overlay}})
        EXPECT_EQ(picked_tag(scene_of_roles({{shell, outer}, {square_at(0), inner}}), {433, 267}, snapping),
                  0U);
}

TEST(Roles, VisibleSelectionTakesALineOnlyWhereAPickWould) {
    const Lines wire = Lines::polyline({{-0.5, 0, 0}, {0.5, 0, 0}});
    const auto takes_wire = [&](Role role, double z, Role of_square) {
        return visible_tags(scene_of_roles({{wire, role}, {square_at(z), of_square}}), {390, 290}, {410, 310})
                   .at(0) == 0;
    };
    EXPECT_TRUE(takes_wire(Role::solid, 1, Role::volume));
    EXPECT_TRUE(takes_wire(Role::overlay, 1, Role::solid));
    EXPECT_TRUE(takes_wire(Role::volume, -1, Role::backdrop));
    EXPECT_FALSE(takes_wire(Role::solid, 1, Role::backdrop));
    EXPECT_FALSE(takes_wire(Role::solid, -1, Role::overlay));
    EXPECT_FALSE(takes_wire(Role::backdrop, -1, Role::solid));
}

TEST(Roles, ThePointerHoversTheWinnerAndCyclesFromIt) {
    const Scene scene = scene_of_roles(
        {{square_at(2), Role::volume}, {square_at(1), Role::solid}, {square_at(0), Role::overlay}});
    Pointer pointer;
    std::vector<std::uint64_t> clicked;
    for (int click = 0; click < 4; ++click) {
        EXPECT_EQ(pointer.update(scene, front_view(), {PointerInput::Kind::press, {400, 300}})
                      .back()
                      .hit.value()
                      .tag,
                  2U);
        clicked.push_back(pointer.update(scene, front_view(), {PointerInput::Kind::release, {400, 300}})
                              .at(0)
                              .hit.value()
                              .tag);
    }
    EXPECT_THAT(clicked, ElementsAre(2U, 0U, 1U, 2U));
    EXPECT_EQ(pointer.hovered().value().tag, 2U);
}

TEST(Roles, AreNamedInExplanations) {
    Scene scene = scene_of_roles({{square_at(1), Role::volume}, {square_at(0), Role::solid}});
    EXPECT_EQ(explain(scene, front_view(), {400, 300}, ObjectId{0}).text,
              "its role is volume, so it yields to object 1, whose role is solid");
    const Ray ray = ray_through(front_view(), {400, 300});
    EXPECT_EQ(explain(scene, ray, ObjectId{1}).text, "behind object 0, which is hit 1 sooner");
    EXPECT_EQ(explain(scene, ray, ObjectId{0}, {.roles = {Role::solid}}).text,
              "its role is volume, which is left out");
}

TEST(Roles, ThoseLeftOutAreNotHitAndHideNothing) {
    const Scene scene = scene_of_roles(
        {{square_at(2), Role::volume}, {square_at(1), Role::backdrop}, {square_at(0), Role::solid}});
    EXPECT_EQ(cast(scene, ray_through(front_view(), {400, 300}), {.roles = {Role::solid, Role::backdrop}})
                  .value()
                  .tag,
              1U);
    EXPECT_EQ(picked_tag(scene, {400, 300}, {.roles = {Role::solid, Role::volume}}), 2U);
    EXPECT_EQ(nearest(scene, {0, 0, 5}, 9, {.roles = {Role::solid}}).value().tag, 2U);
    EXPECT_EQ(nearest(scene, {0, 0, 5}, 9).value().tag, 0U);
}

TEST(Roles, FollowEdits) {
    Scene scene = scene_of_roles({{square_at(1), Role::solid}, {square_at(0), Role::solid}});
    scene.set_role(ObjectId{0}, Role::volume);
    scene.set_visibility(ObjectId{0}, {.layer = 2});
    EXPECT_EQ(picked_tag(Scene{scene}, {400, 300}), 1U);

    const Object trigger = scene.object(ObjectId{0});
    scene.remove(ObjectId{0});
    scene.put(ObjectId{0}, trigger);
    EXPECT_EQ(picked_tag(scene, {400, 300}), 1U);

    EXPECT_THROW(scene.set_role(ObjectId{0}, Role{4}), Error);
    EXPECT_THROW(scene.add(Object{.parts = {}, .role = Role{4}}), Error);
    EXPECT_EQ(scene.object(ObjectId{0}).role, Role::volume);
    scene.set_role(ObjectId{0}, Role::solid);
    EXPECT_EQ(picked_tag(scene, {400, 300}), 0U);
}

TEST(Roles, FollowABillboardThroughEdits) {
    const Billboards icon{{.center = {0, 0, 0}, .size = {32, 32}}};
    Scene scene = scene_of_roles({{icon, Role::overlay}, {Plane{{0, 0, -1}, {0, 0, 1}}, Role::backdrop}});
    for (const Role role : {Role::solid, Role::volume, Role::backdrop, Role::overlay}) {
        scene.set_role(ObjectId{0}, role);
        EXPECT_EQ(picked_tag(scene, {400, 300}), 0U);
        scene.set_part_shape(ObjectId{0}, 0, Sphere{{5, 0, 0}, 1});
        EXPECT_EQ(picked_tag(scene, {400, 300}), 1U);
        scene.set_part_shape(ObjectId{0}, 0, icon);
        EXPECT_EQ(picked_tag(Scene{scene}, {418, 300}, {.radius = role == Role::backdrop ? 0.0 : 4.0}),
                  role == Role::backdrop ? 1U : 0U);
    }
}

} // namespace
} // namespace raypick::tools_test
