#include "c/support.hpp"

#include <thread>

namespace raypick::c_test {
namespace {

/// A square from -1 to 1, 40 window units to a world unit, with its centre at 300,200. Its lower corners
/// follow joint 0 and its upper ones joint 1, and its morph target moves it along z.
class CInterface : public testing::Test {
protected:
    struct Vertex {
        std::uint8_t joints[2];
        std::uint8_t weights[2];
        float position[3];
        double uv[2];
    };

    void SetUp() override {
        ASSERT_EQ(raypick_mesh_create(&desc, &mesh), RAYPICK_OK) << raypick_error_message();
        ASSERT_EQ(raypick_scene_create(&scene), RAYPICK_OK);
        ASSERT_EQ(raypick_scene_add(scene, mesh, nullptr, 7, &square), RAYPICK_OK);
    }

    void TearDown() override {
        raypick_mesh_destroy(mesh);
        raypick_scene_destroy(scene);
    }

    raypick_hit pick(double x, double y, raypick_options options = {}) const {
        options = sized(options);
        auto result = sized<raypick_hit>();
        EXPECT_EQ(raypick_pick(scene, &view, x, y, &options, &result), RAYPICK_OK) << raypick_error_message();
        return result;
    }

    const Vertex vertices[4]{{{0, 1}, {255, 0}, {-1, -1, 0}, {0, 0}},
                             {{0, 1}, {255, 0}, {1, -1, 0}, {1, 0}},
                             {{0, 1}, {0, 255}, {1, 1, 0}, {1, 1}},
                             {{0, 1}, {0, 255}, {-1, 1, 0}, {0, 1}}};
    std::uint16_t indices[6]{0, 1, 2, 0, 2, 3};
    const float offsets[12]{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    const raypick_buffer target{offsets, RAYPICK_FLOAT32};
    raypick_mesh_desc desc =
        sized(raypick_mesh_desc{.positions = {vertices[0].position, RAYPICK_FLOAT32, sizeof(Vertex)},
                                .vertex_count = 4,
                                .indices = {indices, RAYPICK_UINT16},
                                .index_count = 6,
                                .uvs = {vertices[0].uv, RAYPICK_FLOAT64, sizeof(Vertex)},
                                .joints = {vertices[0].joints, RAYPICK_UINT8, sizeof(Vertex)},
                                .weights = {vertices[0].weights, RAYPICK_UINT8, sizeof(Vertex)},
                                .joints_per_vertex = 2,
                                .morph_targets = &target,
                                .morph_target_count = 1});
    raypick_view view = sized(raypick_view{.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1},
                                           .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0},
                                           .x = 100,
                                           .width = 400,
                                           .height = 400});
    raypick_ray ray = sized(raypick_ray{.origin = {0.5, -0.5, 5}, .direction = {0, 0, -2}});
    raypick_hit hit = sized<raypick_hit>();
    raypick_explanation why = sized<raypick_explanation>();
    raypick_mesh* mesh = nullptr;
    raypick_scene* scene = nullptr;
    raypick_object square = 0;
};

TEST_F(CInterface, KeepsTheDigitsOfDoubles) {
    const double wall[]{-1, 4'000'000.1, -1, 1, 4'000'000.1, -1, 0, 4'000'000.1, 1};
    desc = sized(raypick_mesh_desc{.positions = {wall, RAYPICK_FLOAT64}, .vertex_count = 3});
    raypick_mesh* distant = nullptr;
    raypick_object object = 0;
    ASSERT_EQ(raypick_mesh_create(&desc, &distant), RAYPICK_OK);
    EXPECT_EQ(raypick_scene_add(scene, distant, nullptr, 0, &object), RAYPICK_OK);
    raypick_mesh_destroy(distant);
    ray = sized(raypick_ray{.origin = {0, 3'999'999, 0}, .direction = {0, 1, 0}});
    ASSERT_EQ(raypick_cast(scene, &ray, nullptr, &hit), RAYPICK_OK);
    EXPECT_NEAR(hit.distance, 1.1, 1e-9);
}

TEST_F(CInterface, CastsAtInterleavedBuffers) {
    ASSERT_EQ(raypick_cast(scene, &ray, nullptr, &hit), RAYPICK_OK);
    EXPECT_TRUE(hit.object == square && square != 0 && hit.tag == 7 && hit.front && hit.triangle == 0);
    EXPECT_EQ(hit.distance, 5);
    EXPECT_THAT(hit.point, ElementsAre(0.5, -0.5, 0));
    EXPECT_THAT(hit.normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(hit.corners, ElementsAre(0, 1, 2));
    EXPECT_THAT(hit.barycentric, ElementsAre(0.25, 0.5, 0.25));
    EXPECT_THAT(hit.uv, ElementsAre(0.75, 0.25));

    ray.length = 3;
    ASSERT_EQ(raypick_cast(scene, &ray, nullptr, &hit), RAYPICK_OK);
    EXPECT_EQ(hit.object, 0U);
    ASSERT_EQ(raypick_explain_cast(scene, &ray, square, nullptr, &why), RAYPICK_OK);
    EXPECT_STREQ(why.reason, "too_short");
    EXPECT_TRUE(why.gap == 2 && why.screen_gap == -1);
}

TEST_F(CInterface, PicksUnderEachConvention) {
    EXPECT_NEAR(pick(320, 180).point[1], 0.5, 1e-12);
    EXPECT_NEAR(pick(300, 200).distance, 4, 1e-12);
    view.clip = RAYPICK_CLIP_VULKAN;
    EXPECT_NEAR(pick(320, 180).point[1], -0.5, 1e-12);
    view.clip = RAYPICK_CLIP_DIRECT3D;
    EXPECT_NEAR(pick(300, 200).distance, 3, 1e-12);
    view.reversed_depth = 1;
    view.projection[10] = 0;
    view.projection[14] = 0.5;
    EXPECT_NEAR(pick(300, 200).distance, 4.5, 1e-12);
}

TEST_F(CInterface, FollowsEditsAndOptions) {
    EXPECT_EQ(pick(343, 200).object, 0U);
    EXPECT_EQ(pick(343, 200, {.radius = 4}).object, square);

    raypick_object cover = 0;
    ASSERT_EQ(raypick_scene_add(scene, mesh, shifted(0.0, 0.0, 1.0).data(), 8, &cover), RAYPICK_OK);
    ASSERT_EQ(raypick_explain_pick(scene, &view, 300, 200, square, nullptr, &why), RAYPICK_OK);
    EXPECT_TRUE(why.reason == std::string{"occluded"} && why.by == cover);
    EXPECT_THAT(why.text, HasSubstr("object " + std::to_string(cover)));
    ASSERT_EQ(raypick_scene_set_visibility(scene, cover, 1, 3), RAYPICK_OK);
    EXPECT_EQ(pick(300, 200, {.excluded_layers = 1 << 3}).object, square);

    std::array<double, 16> turned_away = shifted(0.0, 0.0, 1.0);
    turned_away[0] = turned_away[10] = -1;
    ASSERT_EQ(raypick_scene_set_transform(scene, cover, turned_away.data()), RAYPICK_OK);
    EXPECT_EQ(pick(300, 200).object, cover);
    EXPECT_EQ(pick(300, 200, {.cull_back = 1}).object, square);
    ASSERT_EQ(raypick_scene_remove(scene, cover), RAYPICK_OK);
    ASSERT_EQ(raypick_scene_set_visibility(scene, square, 0, 0), RAYPICK_OK);
    EXPECT_EQ(pick(300, 200).object, 0U);
}

TEST_F(CInterface, PosesOneObjectOfThoseThatShareAMesh) {
    ASSERT_EQ(raypick_scene_add(scene, mesh, shifted(3.0, 0.0, 0.0).data(), 8, nullptr), RAYPICK_OK);
    const std::array joints{shifted<float>(0, 0, 0), shifted<float>(0, 2, 0)};
    const float weight = 1;
    const raypick_pose pose{sizeof pose, joints[0].data(), 2, &weight, 1};
    ASSERT_EQ(raypick_scene_set_pose(scene, square, &pose), RAYPICK_OK) << raypick_error_message();
    const raypick_hit stretched = pick(300, 75);
    EXPECT_NEAR(stretched.point[1], 2.5, 1e-6);
    EXPECT_NEAR(stretched.point[2], 1, 1e-6);
    EXPECT_EQ(stretched.joint, 1);
    EXPECT_EQ(pick(420, 200).tag, 8U);
    EXPECT_EQ(pick(420, 100).object, 0U);

    const raypick_pose too_few{sizeof too_few, joints[0].data(), 1};
    EXPECT_TRUE(fails(raypick_scene_set_pose(scene, square, &too_few), RAYPICK_BAD_DATA, "joint"));
    EXPECT_EQ(pick(300, 75).object, square);
}

TEST_F(CInterface, SelectsIntoTheCallersArray) {
    ASSERT_EQ(raypick_scene_add(scene, mesh, shifted(0.0, 0.0, -1.0).data(), 8, nullptr), RAYPICK_OK);
    const double whole[] = {250, 150, 350, 250};
    const double upper_left[] = {250, 150, 280, 150, 250, 200};
    std::array<raypick_selected, 2> found{};
    const auto count_of = [&](raypick_region region, std::size_t capacity = 2) {
        region = sized(region);
        std::size_t count = 0;
        EXPECT_EQ(raypick_select(scene, &view, &region, nullptr, found.data(), capacity, &count), RAYPICK_OK);
        return count;
    };
    EXPECT_EQ(count_of({.points = whole, .point_count = 2, .triangles = 1}, 1), 4U);
    EXPECT_EQ(found[1].object, 0U);
    EXPECT_EQ(count_of({.points = whole, .point_count = 2}), 2U);
    EXPECT_TRUE(found[1].tag == 8 && found[1].triangle == -1);
    EXPECT_EQ(count_of({.points = whole, .point_count = 2, .visible = 1}), 1U);
    EXPECT_EQ(count_of({.points = upper_left, .point_count = 3, .inside = 1}), 0U);
    EXPECT_EQ(count_of({.points = upper_left, .point_count = 3, .triangles = 1}), 2U);
    EXPECT_TRUE(found[0].object == square && found[0].triangle == 1);
}

TEST_F(CInterface, RefusesEachNull) {
    const double corners[] = {0, 0, 9, 9};
    const raypick_region region{sizeof region, corners, 2};
    const raypick_region no_points{sizeof no_points, nullptr, 2};
    const raypick_pose no_matrices{sizeof no_matrices, nullptr, 2};
    std::size_t count = 0;
    for (const raypick_status status : {
             raypick_mesh_create(nullptr, &mesh),
             raypick_mesh_create(&desc, nullptr),
             raypick_scene_create(nullptr),
             raypick_scene_add(nullptr, mesh, nullptr, 0, nullptr),
             raypick_scene_add(scene, nullptr, nullptr, 0, nullptr),
             raypick_scene_remove(nullptr, square),
             raypick_scene_set_transform(scene, square, nullptr),
             raypick_scene_set_visibility(nullptr, square, 1, 0),
             raypick_scene_set_pose(scene, square, nullptr),
             raypick_scene_set_pose(scene, square, &no_matrices),
             raypick_pick(nullptr, &view, 0, 0, nullptr, &hit),
             raypick_pick(scene, nullptr, 0, 0, nullptr, &hit),
             raypick_pick(scene, &view, 0, 0, nullptr, nullptr),
             raypick_cast(nullptr, &ray, nullptr, &hit),
             raypick_cast(scene, nullptr, nullptr, &hit),
             raypick_select(nullptr, &view, &region, nullptr, nullptr, 0, &count),
             raypick_select(scene, &view, nullptr, nullptr, nullptr, 0, &count),
             raypick_select(scene, &view, &no_points, nullptr, nullptr, 0, &count),
             raypick_select(scene, &view, &region, nullptr, nullptr, 1, &count),
             raypick_select(scene, &view, &region, nullptr, nullptr, 0, nullptr),
             raypick_explain_pick(nullptr, &view, 0, 0, square, nullptr, &why),
             raypick_explain_cast(nullptr, &ray, square, nullptr, &why),
             raypick_explain_cast(scene, &ray, square, nullptr, nullptr),
         })
        EXPECT_EQ(status, RAYPICK_BAD_CALL);
    EXPECT_STREQ(raypick_error_message(), "explanation is null");
    raypick_mesh_destroy(nullptr);
    raypick_scene_destroy(nullptr);
}

TEST_F(CInterface, NamesWhatIsWrongWithAMesh) {
    const auto create = [&](auto change) {
        raypick_mesh_desc changed = desc;
        change(changed);
        return raypick_mesh_create(&changed, &mesh);
    };
    EXPECT_TRUE(
        fails(create([](auto& d) { d.positions.data = nullptr; }), RAYPICK_BAD_CALL, "positions.data"));
    EXPECT_TRUE(fails(create([](auto& d) { d.positions.type = 0; }), RAYPICK_BAD_CALL, "RAYPICK_FLOAT32"));
    EXPECT_TRUE(fails(create([](auto& d) { d.positions.stride = 3; }), RAYPICK_BAD_CALL, "12 bytes"));
    EXPECT_TRUE(
        fails(create([](auto& d) { d.indices.type = RAYPICK_FLOAT32; }), RAYPICK_BAD_CALL, "indices.type"));
    EXPECT_TRUE(fails(create([](auto& d) { d.index_count = 0; }), RAYPICK_BAD_CALL, "index_count"));
    EXPECT_TRUE(
        fails(create([](auto& d) { d.joints_per_vertex = 0; }), RAYPICK_BAD_CALL, "joints_per_vertex"));
    EXPECT_TRUE(fails(create([](auto& d) { d.weights = {}; }), RAYPICK_BAD_CALL, "weights.data"));
    EXPECT_TRUE(fails(create([](auto& d) { d.vertex_count = SIZE_MAX; }), RAYPICK_BAD_DATA, "limit"));
    EXPECT_TRUE(fails(create([](auto& d) { d.index_count = 5; }), RAYPICK_BAD_DATA, "5"));
    indices[5] = 99;
    EXPECT_TRUE(fails(create([](auto&) {}), RAYPICK_BAD_DATA, "99"));
}

TEST_F(CInterface, RefusesBadDataAndKeepsTheScene) {
    EXPECT_TRUE(fails(raypick_scene_remove(scene, 0), RAYPICK_BAD_DATA, "object 0"));
    EXPECT_TRUE(fails(raypick_explain_cast(scene, &ray, 99, nullptr, &why), RAYPICK_BAD_DATA, "object 99"));
    EXPECT_TRUE(fails(raypick_scene_set_visibility(scene, square, 0, 32), RAYPICK_BAD_DATA, "layer"));
    EXPECT_TRUE(fails(raypick_scene_set_transform(scene, square, shifted(not_a_number, 0.0, 0.0).data()),
                      RAYPICK_BAD_DATA, "finite"));
    EXPECT_TRUE(
        fails(raypick_pick(scene, &view, not_a_number, 0, nullptr, &hit), RAYPICK_BAD_DATA, "finite"));
    ray.length = not_a_number;
    EXPECT_TRUE(fails(raypick_cast(scene, &ray, nullptr, &hit), RAYPICK_BAD_DATA, "length"));
    EXPECT_EQ(pick(300, 200).object, square);
    view.clip = 3;
    EXPECT_TRUE(fails(raypick_pick(scene, &view, 0, 0, nullptr, &hit), RAYPICK_BAD_CALL, "clip"));
    view = sized<raypick_view>();
    EXPECT_EQ(raypick_pick(scene, &view, 0, 0, nullptr, &hit), RAYPICK_BAD_DATA);
}

TEST_F(CInterface, TakesTheLongerStructsOfALaterHeader) {
    struct {
        raypick_ray known;
        double added;
    } later_ray{ray, 0};
    struct {
        raypick_hit known;
        double added;
    } later_hit{hit, 9};
    later_ray.known.struct_size = sizeof later_ray;
    later_hit.known.struct_size = sizeof later_hit;
    ASSERT_EQ(raypick_cast(scene, &later_ray.known, nullptr, &later_hit.known), RAYPICK_OK);
    EXPECT_TRUE(later_hit.known.object == square && later_hit.added == 0);
    later_ray.added = 1;
    EXPECT_TRUE(
        fails(raypick_cast(scene, &later_ray.known, nullptr, &hit), RAYPICK_BAD_CALL, "this version"));
    hit.struct_size = 0;
    EXPECT_TRUE(fails(raypick_cast(scene, &ray, nullptr, &hit), RAYPICK_BAD_CALL, "hit->struct_size"));
}

TEST(CInterfaceThreads, EachHasItsOwnMessage) {
    raypick_scene_create(nullptr);
    std::thread{[] {
        EXPECT_STREQ(raypick_error_message(), "");
        raypick_mesh_create(nullptr, nullptr);
    }}.join();
    EXPECT_THAT(raypick_error_message(), HasSubstr("scene"));
    EXPECT_THAT(raypick_version(), testing::StartsWith("0."));
}

} // namespace
} // namespace raypick::c_test
