#include "pick_checks.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/pick.hpp>

namespace raypick::tools_test {
namespace {

/// A wide mist that is not pickable, at z = 2, before a wall at z = 0.
class UnpickablePart : public testing::Test {
protected:
    Scene scene;
    const ObjectId id =
        scene.add({.parts = {{square_at(2), Transform::from_trs({0, 0, 0}, {}, {3, 3, 1}), "mist", false},
                             {square_at(0)}}});
    const Ray ray{{0.5, 0.25, 10}, {0, 0, -1}};
};

TEST_F(UnpickablePart, IsPassedByEveryQuery) {
    EXPECT_EQ(cast(scene, ray).value().part, 1U);
    EXPECT_EQ(cast_all(scene, ray).size(), 1U);
    EXPECT_FALSE(cast_any(scene, Ray{{2, 2, 10}, {0, 0, -1}}));
    EXPECT_EQ(sweep(scene, ray, 0.5).value().part, 1U);
    EXPECT_EQ(nearest(scene, {0, 0, 2}).value().part, 1U);
    EXPECT_TRUE(overlap(scene, Sphere{{0, 0, 2}, 1}).empty());
    EXPECT_TRUE(lands_on(pick(scene, flat_front_view(), {432, 268}, {.radius = 8, .snap = Snap::on}),
                         Element::vertex, {1, 1, 0}));
    EXPECT_FALSE(pick(scene, flat_front_view(), {492, 208}, {.radius = 8, .snap = Snap::on}));
}

TEST_F(UnpickablePart, NeitherHidesNorWidensItsObjectInASelection) {
    const Region round_wall = Region::lasso({{360, 260}, {440, 260}, {440, 340}, {360, 340}});
    const std::vector<Selected> wall{{id, 0, {{1, {}}}}};
    for (const Coverage coverage : {Coverage::touching, Coverage::inside})
        for (const Sight sight : {Sight::through, Sight::visible})
            for (const Level level : {Level::objects, Level::parts})
                EXPECT_EQ(select(scene, flat_front_view(), round_wall, {coverage, sight, level}), wall);
}

TEST_F(UnpickablePart, StaysSoThroughEditsUntilItIsMadePickable) {
    scene.set_visibility(id, {.pickable = false});
    scene.set_visibility(id, {});
    scene.set_part_shape(id, 0, square_at(3));
    EXPECT_EQ(cast(Scene{scene}, ray).value().part, 1U);
    scene.set_part_pickable(id, 0, true);
    EXPECT_TRUE(scene.object(id).parts[0].pickable);
    EXPECT_EQ(cast(scene, ray).value().part, 0U);
    scene.set_visibility(id, {.pickable = false});
    scene.set_part_pickable(id, 1, true);
    EXPECT_FALSE(cast(scene, ray));
    EXPECT_THROW(scene.set_part_pickable(id, 2, true), Error);
}

} // namespace
} // namespace raypick::tools_test
