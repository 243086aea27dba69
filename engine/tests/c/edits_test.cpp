#include "c/support.hpp"

namespace raypick::c_test {
namespace {

/// An object of two squares, the second 3 to the right.
class CEdits : public CScene {
protected:
    void SetUp() override {
        CScene::SetUp();
        square.joints = {joints, RAYPICK_UINT8};
        square.weights = {weights, RAYPICK_UNORM8};
        square.joints_per_vertex = 1;
        parts[0] = sized(raypick_part{.shape = make(raypick_mesh_create, &square)});
        parts[1].shape = parts[0].shape;
        std::ranges::copy(shifted(3.0, 0.0, 0.0), parts[1].transform);
        ASSERT_TRUE(works(raypick_scene_add_object(scene, &desc, &object)));
    }

    const std::uint8_t joints[4]{};
    const std::uint8_t weights[4]{255, 255, 255, 255};
    raypick_part parts[2]{};
    raypick_object_desc desc =
        sized(raypick_object_desc{.parts = parts, .part_count = 2, .name = "gate", .tag = 7});
    raypick_object object = 0;
};

TEST_F(CEdits, ChangeOnePart) {
    EXPECT_EQ(cast_at(3, 0).part, 1U);
    ASSERT_TRUE(works(raypick_scene_set_part_transform(scene, object, 1, shifted(0.0, 0.0, 1.0).data())));
    EXPECT_EQ(cast_at(0, 0).distance, 4);
    const auto lift = shifted<float>(0, 0, 2);
    const auto pose = sized(raypick_pose{.joint_matrices = lift.data(), .joint_count = 1});
    const std::uint32_t posed[]{1, 2};
    ASSERT_TRUE(works(raypick_scene_pose_parts(scene, object, posed, 1, &pose)));
    EXPECT_EQ(cast_at(0, 0).distance, 2);
    ASSERT_TRUE(works(raypick_scene_set_part_pickable(scene, object, 1, 0)));
    EXPECT_EQ(cast_at(0, 0).distance, 5);
    EXPECT_TRUE(fails(raypick_scene_pose_parts(scene, object, posed, 2, &pose), RAYPICK_BAD_DATA, "part 2"));
    raypick_shape* shape = nullptr;
    EXPECT_TRUE(fails(raypick_scene_get_part_shape(scene, object, 2, &shape), RAYPICK_BAD_DATA, "no part 2"));
    EXPECT_TRUE(fails(raypick_scene_set_part_pickable(scene, object, 2, 1), RAYPICK_BAD_DATA, "no part 2"));
}

TEST_F(CEdits, PoseEveryPart) {
    const auto lift = shifted<float>(0, 0, 2);
    const auto pose = sized(raypick_pose{.joint_matrices = lift.data(), .joint_count = 1});
    ASSERT_TRUE(works(raypick_scene_set_pose(scene, object, &pose)));
    EXPECT_TRUE(cast_at(0, 0).distance == 3 && cast_at(3, 0).distance == 3);
}

TEST_F(CEdits, MoveTheVerticesOfOnePart) {
    std::int32_t moved[]{1, 2};
    const double to[]{1, -1, 2, 1, 1, 2};
    const raypick_buffer indices{moved, RAYPICK_INT32};
    const raypick_buffer positions{to, RAYPICK_FLOAT64};
    ASSERT_TRUE(works(raypick_scene_move_vertices(scene, object, 1, &indices, &positions, 2)));
    EXPECT_TRUE(cast_at(3, 0).distance == 4 && cast_at(0, 0).distance == 5);
    moved[1] = 4;
    EXPECT_TRUE(
        fails(raypick_scene_move_vertices(scene, object, 0, &indices, &positions, 2), RAYPICK_BAD_DATA, "4"));
    EXPECT_EQ(cast_at(0, 0).distance, 5);
    add(make(raypick_scene_get_part_shape, scene, object, 1U));
    EXPECT_EQ(cast_at(0, 0).distance, 4);
}

TEST_F(CEdits, BringARemovedObjectBack) {
    ASSERT_TRUE(works(raypick_scene_remove(scene, object)));
    parts[0].unpickable = 1;
    desc.layer = 4;
    ASSERT_TRUE(works(raypick_scene_put_object(scene, object, &desc)));
    EXPECT_TRUE(cast_at(0, 0).object == 0 && cast_at(3, 0).object == object && cast_at(3, 0).tag == 7);
    EXPECT_EQ(cast_at(3, 0, {.excluded_layers = 1 << 4}).object, 0U);
    desc.hidden = 1;
    ASSERT_TRUE(works(raypick_scene_put_object(scene, object, &desc)));
    EXPECT_EQ(cast_at(3, 0).object, 0U);
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, 0, &desc), RAYPICK_BAD_DATA, "never had"));
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, 99, &desc), RAYPICK_BAD_DATA, "never had"));
}

TEST_F(CEdits, NameAnObjectForExplanations) {
    const raypick_object behind = add(parts[0].shape, -1);
    auto why = sized<raypick_explanation>();
    ASSERT_TRUE(works(raypick_explain_pick(scene, &view, 200, 200, behind, nullptr, &why)));
    EXPECT_THAT(why.text, HasSubstr("gate"));
}

TEST_F(CEdits, GiveBounds) {
    const raypick_object floor = add(make(raypick_plane_create, zero, ones));
    add(make(raypick_box_create, zero, ones), 2);
    double min[3]{};
    double max[3]{};
    ASSERT_TRUE(works(raypick_scene_get_bounds(scene, object, min, max)));
    EXPECT_TRUE(vector_at(min) == Vec3(-1, -1, 0) && vector_at(max) == Vec3(4, 1, 0));
    ASSERT_TRUE(works(raypick_scene_get_bounds(scene, 0, min, max)));
    EXPECT_EQ(max[2], 3);
    ASSERT_TRUE(works(raypick_scene_get_bounds(scene, floor, min, max)));
    EXPECT_GT(min[0], max[0]);
}

TEST_F(CEdits, StepThroughTheLongerPartsOfALaterHeader) {
    struct {
        raypick_part known;
        double added;
    } later[]{{parts[0], 0}, {parts[1], 0}};
    later[0].known.struct_size = sizeof later[0];
    desc.parts = &later[0].known;
    ASSERT_TRUE(works(raypick_scene_put_object(scene, object, &desc)));
    EXPECT_EQ(cast_at(3, 0).part, 1U);
    later[1].added = 1;
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, object, &desc), RAYPICK_BAD_CALL, "this version"));
}

TEST_F(CEdits, ChangeNothingWhenRefused) {
    const raypick_section sections[]{{{0, 0, -1}, {0, 0, 1}}, {}};
    EXPECT_TRUE(fails(raypick_scene_set_sections(scene, sections, 2), RAYPICK_BAD_DATA, "normal"));
    EXPECT_TRUE(fails(raypick_scene_set_role(scene, object, 4), RAYPICK_BAD_CALL, "RAYPICK_ROLE"));
    desc.hidden = 1;
    desc.role = -1;
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, object, &desc), RAYPICK_BAD_CALL, "RAYPICK_ROLE"));
    desc.role = 0;
    parts[1].shape = nullptr;
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, object, &desc), RAYPICK_BAD_CALL, "shape"));
    desc.parts = nullptr;
    EXPECT_TRUE(fails(raypick_scene_put_object(scene, object, &desc), RAYPICK_BAD_CALL, "parts"));
    EXPECT_EQ(cast_at(0, 0).object, object);
}

} // namespace
} // namespace raypick::c_test
