// The properties of snapping, selection and the queries in world space meet posed meshes in `random_scene`.
#include "pick_checks.hpp"

namespace raypick::tools_test {
namespace {

TEST(PosedMesh, IsCrossedTracedAndExplainedAsItsPosedVerticesAre) {
    int hits = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
        Dice dice{seed};
        const Mesh posed = randomly_posed(make_torus_knot({60, 6}), dice);
        const Mesh still{posed.posed_positions(), posed.indices()};
        const Scene scene = scene_with({posed});
        const Scene expected = scene_with({still});
        for (int trial = 0; trial < 20; ++trial) {
            const Vec3 origin = 6.0 * dice.direction();
            const Vec3 vertex{still.positions()[dice.below(still.vertex_count())]};
            const Ray ray{origin, (trial % 2 == 0 ? vertex : dice.in_cube(3)) - origin};
            ASSERT_EQ(cast_all(scene, ray).size(), cast_all(expected, ray).size()) << "seed " << seed;
            const Explanation why = explain(scene, ray, ObjectId{0});
            EXPECT_NEAR(why.gap.value_or(Gap{}).length,
                        explain(expected, ray, ObjectId{0}).gap.value_or(Gap{}).length, 1e-12);
            const Trace steps = trace(scene, ray);
            if (!steps.hit)
                continue;
            ++hits;
            EXPECT_TRUE(std::ranges::any_of(steps.boxes,
                                            [&](const TracedBox& entered) {
                                                return entered.depth > 1 &&
                                                       glm::clamp(steps.hit->point, entered.box.min,
                                                                  entered.box.max) == steps.hit->point;
                                            }))
                << "seed " << seed;
        }
    }
    EXPECT_GT(hits, 200);
}

TEST(PosedMesh, GivesItsUvAndJointToCastsAndSnaps) {
    const Mesh mesh = square_at(0)
                          .with_uvs(std::vector<Vec2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}})
                          .with_rig({.joints = {0, 1, 1, 0}, .weights = {1, 1, 1, 1}})
                          .with_pose({{Transform{}, Transform::from_trs({2, 0, 0})}});
    const Scene scene = scene_with({mesh});
    const SceneHit hit = pick(scene, front_view(), {460, 300}).value();
    EXPECT_NEAR(hit.uv.value().u, 0.75, 1e-12);
    EXPECT_EQ(hit.joint, 1U);
    const SceneHit corner = pick(scene, front_view(), {368, 268}, {.radius = 6, .snap = Snap::on}).value();
    EXPECT_EQ(corner.uv.value().v, 1);
    EXPECT_EQ(corner.joint, 0U);
    EXPECT_FALSE(pick(scene_with({square_at(0)}), front_view(), {400, 300}).value().uv);
}

TEST(PosedMesh, HasTheTightBoundsOfItsSkinnedVertices) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice{seed};
        const Mesh knot = make_torus_knot({400, 24});
        const Mesh flat = make_grid({40, 40}).with_rig({}).with_pose({});
        const Mesh swollen =
            knot.with_rig({.morph_targets = {knot.positions()}}).with_pose({.morph_weights = {0.1F}});
        // One stray vertex is in no triangle, and the other in one that has no area.
        std::vector<Vec3f> positions{knot.positions().begin(), knot.positions().end()};
        std::vector<std::uint32_t> indices{knot.indices().begin(), knot.indices().end()};
        indices.insert(indices.end(), 3, static_cast<std::uint32_t>(positions.size()));
        positions.insert(positions.end(), {Vec3f{0, 50, 0}, Vec3f{100, 0, 0}});
        const Mesh with_strays =
            Mesh{positions, indices}.with_rig({.morph_targets = {positions}}).with_pose(*swollen.pose());
        for (const Mesh& posed : {randomly_posed(knot, dice), swollen, flat, with_strays}) {
            const Transform place = seed % 2 == 0 ? random_transform(dice) : Transform{};
            const Box box = tight_bounds(Object{{{posed}}, place}).value();
            const Box expected = tight_bounds(Object{{{Points{posed.posed_positions()}}}, place}).value();
            EXPECT_TRUE(box.min == expected.min && box.max == expected.max) << "seed " << seed;
        }
    }
}

} // namespace
} // namespace raypick::tools_test
