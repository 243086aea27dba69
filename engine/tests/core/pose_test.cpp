#include "mesh/attributes.hpp"
#include "mesh/posed.hpp"
#include "support.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace raypick::testing {
namespace {

constexpr std::uint32_t joint_count = 12;
constexpr std::size_t morph_count = 3;

/// Smooth weights along x, with `noise` of other joints, unnormalised. Some places are unused or repeat a
/// joint, some vertices have no weight, and each morph moves only a part of the mesh.
Rig random_rig(const Mesh& mesh, Dice& dice, std::size_t influences, double noise) {
    Rig rig;
    for (const Vec3f& p : mesh.positions()) {
        const double along = (std::clamp<double>(p.x, -1, 0.999) + 1) / 2 * (joint_count - 1);
        const double scale = p.y > 0.9 ? 0 : dice.between(0.5, 200);
        for (std::size_t i = 0; i < influences; ++i) {
            const double smooth = i == 0 ? 1 - std::fmod(along, 1) : std::fmod(along, 1);
            const double weight = scale * (i < 2 ? smooth : noise * dice.below(2));
            const std::uint32_t joint =
                i < 2 ? static_cast<std::uint32_t>(along + double(i)) : dice.below(joint_count);
            rig.joints.values.push_back(weight == 0 ? 0xFFFFFFFF : joint);
            rig.weights.push_back(static_cast<float>(weight));
        }
    }
    for (std::size_t target = 0; target < morph_count; ++target) {
        const Vec3 side = dice.direction();
        const Vec3 push = dice.in_cube(1);
        std::vector<Vec3> offsets;
        for (const Vec3f& p : mesh.positions())
            offsets.push_back(std::max(0.0, glm::dot(Vec3{p}, side)) * push);
        rig.morph_targets.emplace_back(offsets);
    }
    return rig;
}

/// From a slight bend to a tangle, at times far from the origin, with no skin or with no morphs.
Pose random_pose(Dice& dice) {
    Pose pose;
    const double strength = dice.one_of({0.0, 0.02, 0.3, 1.0});
    const Vec3 away = dice.in_cube(dice.one_of({0.0, 1.0, 300.0}));
    for (std::uint32_t joint = 0; joint < joint_count; ++joint) {
        const Rotation turn = Rotation::about(dice.direction(), 180 * strength);
        const Vec3 scale = 1.0 + dice.in_cube(1.5 * strength);
        pose.joints.values.push_back(Transform::from_trs(away + dice.in_cube(strength), turn, scale));
    }
    for (std::size_t target = 0; target < morph_count; ++target)
        pose.morph_weights.push_back(dice.one_in(3) ? 0 : static_cast<float>(dice.between(-1.5, 1.5)));
    if (dice.one_in(5))
        pose.joints = {};
    else if (dice.one_in(4))
        pose.morph_weights = {};
    return pose;
}

/// glTF's formula in double, on the caller's own data.
Vec3 reference_position(const Mesh& mesh, const Rig& rig, const Pose& pose, std::size_t vertex) {
    Vec3 p{mesh.positions()[vertex]};
    for (std::size_t target = 0; target < pose.morph_weights.size(); ++target)
        p += double{pose.morph_weights[target]} * Vec3{rig.morph_targets[target].values[vertex]};
    const std::size_t each = rig.weights.size() / mesh.vertex_count();
    Vec4 sum{0, 0, 0, 0};
    for (std::size_t i = each * vertex; i < each * (vertex + 1); ++i)
        if (rig.weights[i] != 0 && !pose.joints.values.empty())
            sum += double{rig.weights[i]} * pose.joints.values[rig.joints.values[i]].matrix * Vec4{p, 1};
    return sum.w == 0 ? p : Vec3{sum} / sum.w;
}

template <typename Check>
void for_random_poses(unsigned seed, const Check& check) {
    Dice dice{seed};
    const Mesh sphere = make_sphere({48, 24});
    for (const std::size_t influences : {1, 2, 4, 8}) {
        const Rig rig = random_rig(sphere, dice, influences, influences == 8 ? 0.5 : 0.01);
        const Mesh rigged = sphere.with_rig(rig);
        for (int i = 0; i < 8; ++i)
            check(rigged.with_pose(random_pose(dice)), rig, dice);
    }
}

TEST(Poses, MoveEachVertexAsGltfSays) {
    for_random_poses(1, [](const Mesh& posed, const Rig& rig, Dice&) {
        const std::vector<Vec3f> positions = posed.posed_positions();
        for (std::uint32_t vertex = 0; vertex < positions.size(); vertex += 7) {
            const Vec3 expected = reference_position(posed, rig, *posed.pose(), vertex);
            ASSERT_TRUE(is_near(Vec3{positions[vertex]}, expected, 1e-6 * (5 + glm::length(expected))));
            ASSERT_EQ(posed.posed_position(vertex).vec(), Vec3{positions[vertex]});
        }
    });
}

TEST(Poses, KeepEveryVertexInsideEachBoxAboveIt) {
    for_random_poses(2, [](const Mesh& posed, const Rig&, Dice&) {
        const detail::MeshData& data = posed.detail_data();
        const std::vector<Vec3f> positions = posed.posed_positions();
        for (std::size_t number = 0; number < data.tree.nodes.size(); ++number) {
            detail::Node scratch;
            const detail::Node& node = detail::node_at(data, detail::Child::node(number), scratch);
            for (unsigned slot = 0; slot < node.child_count(); ++slot) {
                const Box box = node.box(slot);
                for (const std::uint32_t triangle : data.tree.primitives_under(node.children[slot]))
                    for (const std::uint32_t vertex : posed.corners(triangle)) {
                        const Vec3 p{positions[vertex]};
                        ASSERT_TRUE(box.min.x < p.x && box.min.y < p.y && box.min.z < p.z &&
                                    p.x < box.max.x && p.y < box.max.y && p.z < box.max.z);
                    }
            }
        }
    });
}

TEST(Poses, AnswerAsAMeshOfThePosedVerticesDoes) {
    for_random_poses(3, [](const Mesh& posed, const Rig&, Dice& dice) {
        const Mesh still{posed.posed_positions(), posed.indices()};
        const Mesh scanned = posed.with_positions(posed.positions(), Tree::skip).with_pose(*posed.pose());
        const Transform transform = dice.transform(5);
        for (const Mesh& mesh : {posed, posed.baked(), scanned, scanned.with_tree()}) {
            Scene scene;
            scene.add(mesh, transform);
            for (int i = 0; i < 15; ++i) {
                const Triangle t = triangle_of(still, dice.below(still.triangle_count()));
                const Vec3 target = moved_by(transform, 0.2 * t.a + 0.3 * t.b + 0.5 * t.c);
                const Vec3 along = dice.direction();
                const Ray ray{target - 8.0 * along, along};
                const Hit expected = intersect(ray, still, transform).value();
                const SceneHit hit = cast(scene, ray).value();
                ASSERT_NEAR(hit.distance, expected.distance, 1e-9);
                ASSERT_EQ(hit.triangle->index, expected.triangle->index);
            }
        }
    });
}

TEST(Poses, LetNoRayPassBetweenTriangles) {
    for_random_poses(4, [](const Mesh& posed, const Rig&, Dice& dice) {
        const Mesh still = posed.baked();
        for (int i = 0; i < 150; ++i) {
            const Vec3 along = dice.direction();
            const Ray ray{vertex_or_edge_point(still, dice) - 3.0 * along, along};
            const std::optional<Hit> hit = intersect(ray, posed);
            ASSERT_TRUE(hit);
            // A leak would hit the far side. Rounding moves a grazing hit, so the baked mesh is the measure.
            ASSERT_NEAR(hit->distance, intersect(ray, still).value().distance, 1e-3);
        }
    });
}

TEST(Poses, ShareTheTreeAndVisitLittleOfIt) {
    Dice dice{5};
    const Mesh sphere = make_sphere({200, 100});
    const Mesh rigged = sphere.with_rig(random_rig(sphere, dice, 2, 0));
    Pose bent;
    for (std::uint32_t joint = 0; joint < joint_count; ++joint)
        bent.joints.values.push_back(
            Transform::from_trs({0, 0, 0}, Rotation::about({1, 0, 0}, 10.0 * joint)));
    const Mesh posed = rigged.with_pose(bent);
    EXPECT_EQ(posed.positions().data(), sphere.positions().data());
    EXPECT_EQ(posed.detail_data().tree.nodes.data(), sphere.detail_data().tree.nodes.data());
    Scene scene;
    scene.add(posed);
    const Trace steps = trace(scene, Ray{{0.3, -0.2, 5}, {0, 0, -1}});
    EXPECT_TRUE(steps.hit);
    EXPECT_LT(steps.triangles_tested, 100U);
}

TEST(Poses, HaveTightBoundsOnRequest) {
    const Mesh posed =
        square_at(0)
            .with_rig({.joints = {0, 1, 1, 0}, .weights = {1, 1, 1, 1}})
            .with_pose({.joints = std::array{glm::mat4{1}, glm::translate(glm::mat4{1}, {0, 0, 2})}});
    const Box box = tight_bounds(Object{{{posed}}}).value();
    EXPECT_TRUE(is_near(box.min, {-1, -1, 0}));
    EXPECT_TRUE(is_near(box.max, {1, 1, 2}));
    EXPECT_TRUE(is_near(tight_bounds(Object{{{posed.submesh({1, 2, 2})}}}).value().min, {1, -1, 2}));
}

TEST(Poses, NameTheJointWithTheGreatestWeightAtAPoint) {
    // Joint 7 leads at no corner, but does between them.
    const Mesh mesh = Mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}}.with_rig(
        {.joints = {1, 7, 7, 2, 0, 0}, .weights = {6, 4, 0.4F, 0.6F, 0, 0}});
    EXPECT_EQ(detail::joint_at(mesh.detail_data(), 0, {0.9, 0.1, 0}), 1U);
    EXPECT_EQ(detail::joint_at(mesh.detail_data(), 0, {0.1, 0.1, 0.8}), 7U);
    EXPECT_EQ(detail::joint_at(mesh.detail_data(), 0, {0, 0, 1}), std::nullopt);
}

TEST(Poses, RefuseBadDataWithTheCause) {
    const Mesh square = square_at(0);
    const auto refuses_rig = [&](const Rig& rig, const char* words) {
        return is_refused([&] { return square.with_rig(rig); }, words);
    };
    EXPECT_TRUE(refuses_rig({{0, 0, 0, 0}, {1, 1, -1, 1}}, "vertex 2 has a joint weight of -1"));
    EXPECT_TRUE(refuses_rig({{0, 0, 0, 0}, {1, 1, 1}}, "3 weights"));
    EXPECT_TRUE(refuses_rig({{0, 0, 0}, {1, 1, 1}}, "3 for 4 vertices"));
    EXPECT_TRUE(refuses_rig({{0, 0, 0, 1U << 31}, {1, 1, 1, 1}}, "past the limit"));
    EXPECT_TRUE(refuses_rig({.morph_targets = {std::vector<Vec3f>(3)}}, "3 offsets in morph target 0"));
    EXPECT_TRUE(refuses_rig({.morph_targets = {std::vector<float>(12, std::nanf(""))}}, "not finite"));

    EXPECT_TRUE(is_refused([&] { return square.with_pose({}); }, "no rig"));
    const Mesh rigged = square.with_rig({{0, 0, 1, 1}, {1, 1, 1, 1}, {square.positions()}});
    const auto refuses_pose = [&](const Pose& pose, const char* words) {
        return is_refused([&] { return rigged.with_pose(pose); }, words);
    };
    const Transform moved = Transform::from_trs({1, 2, 3});
    EXPECT_TRUE(refuses_pose({{moved}}, "uses 2 joints"));
    EXPECT_TRUE(refuses_pose({{moved, Transform{glm::transpose(moved.matrix)}}}, "joint 1 must have"));
    EXPECT_TRUE(refuses_pose({{moved, Transform::from_trs({1e30, 0, 0})}}, "limit"));
    EXPECT_TRUE(refuses_pose({.morph_weights = {1, 1}}, "2 weights"));
    EXPECT_TRUE(refuses_pose({.morph_weights = {std::nanf("")}}, "not finite"));
}

TEST(Poses, LimbsThatOverlapAtRestShareNoNodeOfARiggedTree) {
    const Mesh ball = make_sphere();
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    Rig rig;
    for (const std::uint32_t joint : {0, 1}) {
        for (const std::uint32_t index : ball.indices())
            indices.push_back(index + static_cast<std::uint32_t>(positions.size()));
        for (const Vec3f& position : ball.positions()) {
            positions.push_back(position + Vec3f{joint, 0, 0});
            rig.joints.values.push_back(joint);
            rig.weights.push_back(1);
        }
    }
    const auto has_shared_node = [&](const Mesh& mesh) {
        const auto is_first = [&](std::uint32_t triangle) { return triangle < ball.triangle_count(); };
        return std::ranges::any_of(children_of(mesh, root_of(mesh).value()), [&](const TracedNode& node) {
            return std::ranges::any_of(node.triangles, is_first) &&
                   !std::ranges::all_of(node.triangles, is_first);
        });
    };
    const Mesh rigged_later = Mesh{positions, indices}.with_rig(rig);
    EXPECT_TRUE(has_shared_node(rigged_later));
    EXPECT_FALSE(has_shared_node(rigged_later.with_tree()));
}

} // namespace
} // namespace raypick::testing
