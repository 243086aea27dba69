// A program that was compiled against the header of 0.2, and runs with today's library.
#include "released/0.2/include/raypick/raypick.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace {

/// The bytes that follow a struct would be refused if they were read, and show if they are written.
template <typename Struct>
struct Fenced {
    explicit Fenced(Struct given = {}) : value{given} {
        value.struct_size = sizeof value;
        std::ranges::fill(fence, 0xFF);
    }
    Fenced(const Fenced&) = delete;
    ~Fenced() { EXPECT_EQ(std::ranges::count(fence, 0xFF), std::ssize(fence)); }

    Struct value;
    unsigned char fence[256];
};

TEST(ReleasedHeader, HasNoStructReadOrWrittenPastItsEnd) {
    const float positions[]{-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const float uvs[]{0, 0, 1, 0, 0.5, 1};
    const std::uint8_t joints[]{0, 0, 0};
    const std::uint8_t weights[]{255, 255, 255};
    const Fenced desc{raypick_mesh_desc{.positions = {positions, RAYPICK_FLOAT32},
                                        .vertex_count = 3,
                                        .uvs = {uvs, RAYPICK_FLOAT32},
                                        .joints = {joints, RAYPICK_UINT8},
                                        .weights = {weights, RAYPICK_UINT8},
                                        .joints_per_vertex = 1}};
    raypick_mesh* mesh = nullptr;
    raypick_scene* scene = nullptr;
    raypick_object object = 0;
    ASSERT_EQ(raypick_mesh_create(&desc.value, &mesh), RAYPICK_OK) << raypick_error_message();
    ASSERT_EQ(raypick_scene_create(&scene), RAYPICK_OK);
    EXPECT_EQ(raypick_scene_add(scene, mesh, nullptr, 7, &object), RAYPICK_OK);
    raypick_mesh_destroy(mesh);

    const float lift[]{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1};
    const Fenced pose{raypick_pose{.joint_matrices = lift, .joint_count = 1}};
    EXPECT_EQ(raypick_scene_set_pose(scene, object, &pose.value), RAYPICK_OK) << raypick_error_message();

    const Fenced options{raypick_options{.radius = 2, .cull_back = 1}};
    const Fenced ray{raypick_ray{.origin = {0, 0, 5}, .direction = {0, 0, -1}, .length = 9}};
    Fenced<raypick_hit> cast;
    EXPECT_EQ(raypick_cast(scene, &ray.value, &options.value, &cast.value), RAYPICK_OK);
    EXPECT_TRUE(cast.value.object == object && cast.value.tag == 7 && cast.value.distance == 4);
    EXPECT_TRUE(cast.value.uv[1] == 0.5 && cast.value.corners[2] == 2 && cast.value.joint == 0);
    EXPECT_TRUE(cast.value.front == 1 && cast.value.struct_size == sizeof(raypick_hit));

    const Fenced view{raypick_view{.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1},
                                   .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0},
                                   .width = 400,
                                   .height = 400}};
    Fenced<raypick_hit> picked;
    EXPECT_EQ(raypick_pick(scene, &view.value, 200, 251, &options.value, &picked.value), RAYPICK_OK);
    EXPECT_EQ(picked.value.object, object);

    Fenced<raypick_explanation> why;
    EXPECT_EQ(raypick_explain_pick(scene, &view.value, 200, 260, object, &options.value, &why.value),
              RAYPICK_OK);
    EXPECT_STREQ(why.value.reason, "passes_by");
    EXPECT_EQ(raypick_explain_cast(scene, &ray.value, object, &options.value, &why.value), RAYPICK_OK);
    EXPECT_STREQ(why.value.reason, "hit");

    const double corners[]{0, 0, 400, 400};
    const Fenced region{raypick_region{.points = corners, .point_count = 2, .triangles = 1}};
    raypick_selected selected[2]{{}, {9, 9, 9}};
    std::size_t count = 0;
    EXPECT_EQ(raypick_select(scene, &view.value, &region.value, &options.value, selected, 1, &count),
              RAYPICK_OK);
    EXPECT_TRUE(count == 1 && selected[0].tag == 7 && selected[0].triangle == 0 && selected[1].object == 9);
    raypick_scene_destroy(scene);
}

} // namespace
