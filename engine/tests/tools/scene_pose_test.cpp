// `Scene::set_pose`, against giving each part a mesh from `with_pose`.
#include "random_scenes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace raypick::tools_test {
namespace {

/// It follows two joints from `first_joint`, and every fifth vertex follows none.
Mesh limb_of(Dice& dice, std::uint32_t first_joint) {
    const Mesh ball = make_sphere({10, 6});
    const Vec3 offset = dice.in_cube(2) + Vec3{dice.one_in(4) ? 1000 : 0, 0, 0};
    std::vector<Vec3> positions;
    std::vector<Vec3f> offsets;
    Rig rig;
    for (const Vec3f& position : ball.positions()) {
        const float weight = positions.size() % 5 == 0 ? 0.0F : 1.0F;
        positions.push_back(Vec3{position} + offset);
        offsets.emplace_back(dice.in_cube(0.2));
        rig.joints.values.insert(rig.joints.values.end(), {first_joint, first_joint + 1});
        rig.weights.insert(rig.weights.end(), {weight * (1 + position.y), weight * (1 - position.y)});
    }
    if (dice.one_in(3))
        rig.morph_targets.emplace_back(offsets);
    return Mesh{positions, ball.indices(), {dice.one_in(4) ? Tree::skip : Tree::build}}.with_rig(
        std::move(rig));
}

Object figure_of(Dice& dice, std::uint32_t limbs = 7) {
    Object figure{.parts = {{Sphere{}}}, .transform = dice.transform(1)};
    for (std::uint32_t limb = 0; limb < limbs; ++limb)
        figure.parts.push_back({limb_of(dice, limb % 7), dice.one_in(3) ? dice.transform(1) : Transform{}});
    return figure;
}

bool has_targets(const Part& part) {
    const auto* mesh = std::get_if<Mesh>(&part.shape);
    return mesh != nullptr && !mesh->rig()->morph_targets.empty();
}

Pose pose_for(const Object& figure, Dice& dice) {
    Pose pose;
    for (int joint = 0; joint < 8; ++joint)
        pose.joints.values.push_back(dice.transform(2));
    if (std::ranges::any_of(figure.parts, has_targets))
        pose.morph_weights = {static_cast<float>(dice.between(-1, 1))};
    return pose;
}

/// Rays are aimed at the posed vertices of `expected`.
void expect_same_hits(const Scene& scene, const Scene& expected, ObjectId id, Dice& dice) {
    const Object& figure = expected.object(id);
    for (std::size_t number = 1; number < figure.parts.size(); ++number) {
        const Part& part = figure.parts[number];
        const Mesh& mesh = std::get<Mesh>(part.shape);
        const Vec3 target{(figure.transform * part.transform).matrix *
                          Vec4{mesh.posed_position(dice.below(mesh.vertex_count())).vec(), 1}};
        const Vec3 away = dice.of_length(20, 30);
        const std::vector<SceneHit> hits = cast_all(scene, {target + away, -away});
        const std::vector<SceneHit> wanted = cast_all(expected, {target + away, -away});
        ASSERT_FALSE(wanted.empty());
        EXPECT_TRUE(std::ranges::equal(hits, wanted, [](const SceneHit& a, const SceneHit& b) {
            return a.distance == b.distance && a.part == b.part && a.joint == b.joint;
        }));
    }
}

TEST(ScenePose, IsPosingEachPartAndLeavesOtherHandlesAlone) {
    Dice dice{49};
    for (int round = 0; round < 12; ++round) {
        const Object figure = figure_of(dice);
        Scene scene;
        const ObjectId id = scene.add(figure);
        for (int frame = 0; frame < 6; ++frame) {
            // With no copy alive, the next pose is written in place.
            const std::optional<Scene> copy = frame % 3 == 1 ? std::optional{scene} : std::nullopt;
            const std::optional<Box> before = tight_bounds(scene);
            const Pose pose = pose_for(figure, dice);
            const std::optional<Transform> moved =
                frame == 5 ? std::optional{dice.transform(3)} : std::nullopt;
            if (moved)
                scene.set_pose(id, pose, {7, 1, 2, 3, 4, 5, 6}, moved);
            else
                scene.set_pose(id, pose);

            Object posed = figure;
            for (Part& part : std::span{posed.parts}.subspan(1)) {
                part.shape =
                    std::get<Mesh>(part.shape).with_pose(has_targets(part) ? pose : Pose{pose.joints});
                part.transform = moved.value_or(part.transform);
            }
            Scene expected;
            expected.add(posed);
            expect_same_hits(scene, expected, id, dice);
            if (copy) {
                EXPECT_EQ(tight_bounds(*copy).value().max, before.value().max);
            }
        }
        EXPECT_EQ(std::get<Mesh>(figure.parts[1].shape).pose(), nullptr);
    }
}

TEST(ScenePose, BoundsManyPartsThroughSmallMovesLeapsAndEdits) {
    Dice dice{51};
    Scene scene;
    const ObjectId id = scene.add(figure_of(dice, 40));
    Pose pose;
    for (int frame = 0; frame < 12; ++frame) {
        if (frame % 3 == 0)
            pose = pose_for(scene.object(id), dice);
        if (frame % 2 == 0)
            pose.morph_weights.clear();
        const Transform step = Transform::from_trs(dice.in_cube(frame == 7 ? 1e5 : 3));
        for (Transform& joint : pose.joints.values)
            joint = step * joint;
        if (frame == 4)
            for (std::uint32_t part = 1; part <= 40; ++part) {
                const Mesh& mesh = std::get<Mesh>(scene.object(id).parts[part].shape);
                std::vector<Vec3f> raised{mesh.positions().begin(), mesh.positions().end()};
                std::vector<std::uint32_t> all;
                for (Vec3f& position : raised) {
                    position.y += 9;
                    all.push_back(static_cast<std::uint32_t>(all.size()));
                }
                scene.move_vertices(id, part, all, raised);
            }
        scene.set_pose(id, pose);

        Object posed = scene.object(id);
        for (Part& part : std::span{posed.parts}.subspan(1)) {
            const Mesh& mesh = std::get<Mesh>(part.shape);
            const Box bounds = mesh.bounds().value();
            for (const std::uint32_t vertex : mesh.indices()) {
                const Vec3 position = mesh.posed_position(vertex).vec();
                ASSERT_EQ(glm::clamp(position, bounds.min, bounds.max), position);
            }
            part.shape = mesh.with_pose(has_targets(part) ? pose : Pose{pose.joints});
        }
        Scene expected;
        expected.add(posed);
        expect_same_hits(scene, expected, id, dice);
        const Vec3 point = dice.in_cube(5);
        EXPECT_EQ(nearest(scene, point).value().distance, nearest(expected, point).value().distance);
    }
}

TEST(ScenePose, ChangesNothingIfAnyPartRefusesThePose) {
    Dice dice{50};
    const Object figure = figure_of(dice);
    Scene scene;
    const ObjectId id = scene.add(figure);
    const ObjectId ball = scene.add(Sphere{});
    scene.set_pose(id, pose_for(figure, dice));
    const Scene before = scene;

    const Pose sound = pose_for(figure, dice);
    Pose broken = sound;
    broken.joints.values.back().matrix[0].x = std::numeric_limits<double>::quiet_NaN();
    EXPECT_THROW(scene.set_pose(id, broken), Error);
    broken.joints.values.pop_back();
    EXPECT_THROW(scene.set_pose(id, broken), Error);
    EXPECT_THROW(scene.set_pose(id, {sound.joints, {1, 1}}), Error);
    EXPECT_THROW(scene.set_pose(id, {sound.joints}, {1, 0}), Error);
    EXPECT_THROW(scene.set_pose(id, {sound.joints}, {1, 8}), Error);
    EXPECT_THROW(scene.set_pose(id, {sound.joints}, {1, 2}, Transform::from_trs({1e101, 0, 0})), Error);
    EXPECT_THROW(scene.set_pose(ball, sound), Error);
    expect_same_hits(scene, before, id, dice);
}

TEST(ScenePose, CarriesTheInsideThatItsPartsEnclose) {
    const Mesh box = make_box().with_rig({std::vector<std::uint32_t>(8, 0), std::vector<float>(8, 1)});
    Object sides;
    for (std::size_t side = 0; side < 6; ++side)
        sides.parts.push_back({box.submesh(box.indices().subspan(6 * side, 6))});
    Scene scene;
    const ObjectId id = scene.add(sides);
    scene.add(sides); // The box of a lone object is never tested.
    scene.set_pose(id, {{Transform::from_trs({50, 0, 0})}});
    EXPECT_TRUE(contains(scene, {50, 0, 0}));
    for (std::uint32_t side = 0; side < 6; ++side)
        scene.set_pose(id, {{Transform::from_trs({0, 90, 0})}}, {side});
    EXPECT_TRUE(contains(scene, {0, 90, 0}));
    EXPECT_FALSE(contains(scene, {50, 0, 0}));
}

TEST(ScenePose, KeepsAFlatMeshUnderAZeroScaleWhileItIsFlat) {
    Scene scene;
    const ObjectId id =
        scene.add(square_at(0).with_rig({.morph_targets = {{{0, 0, 1}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}}}),
                  Transform::from_trs({0, 0, 0}, {}, {1, 1, 0}));
    const Ray ray{{0.5, 0.2, 5}, {0, 0, -1}};
    scene.set_pose(id, {.morph_weights = {1}});
    EXPECT_FALSE(cast(scene, ray));
    scene.set_pose(id, {.morph_weights = {0}});
    EXPECT_EQ(cast(scene, ray).value().distance, 5);
}

} // namespace
} // namespace raypick::tools_test
