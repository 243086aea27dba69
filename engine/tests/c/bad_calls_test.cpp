#include "c/support.hpp"

#include <tuple>

namespace raypick::c_test {
namespace {

template <typename... Parameters>
void expect_refused_without(std::size_t place, raypick_status (*function)(Parameters...),
                            std::tuple<Parameters...> arguments) {
    bool was_pointer = false;
    std::size_t next = 0;
    const auto clear = [&]<typename Argument>(Argument& argument) {
        if (next++ != place)
            return;
        if constexpr (std::is_pointer_v<Argument>)
            was_pointer = std::exchange(argument, nullptr) != nullptr;
    };
    std::apply([&](auto&... each) { (clear(each), ...); }, arguments);
    if (was_pointer) {
        EXPECT_TRUE(fails(std::apply(function, arguments), RAYPICK_BAD_CALL, "null")) << "argument " << place;
    }
}

/// The call works as it is given, and is refused with null in place of any one of its pointers.
template <typename... Parameters>
void needs_each_pointer(raypick_status (*function)(Parameters...),
                        std::type_identity_t<Parameters>... arguments) {
    SCOPED_TRACE(typeid(function).name());
    for (std::size_t place = 0; place < sizeof...(Parameters); ++place)
        expect_refused_without(place, function, std::tuple<Parameters...>{arguments...});
    EXPECT_TRUE(works(function(arguments...)));
}

class CBadCalls : public CScene {
protected:
    const raypick_ray ray = c_ray({0, 0, 5}, {0, 0, -1});
    raypick_hit hit = sized<raypick_hit>();
    raypick_selected_part selected{};
    std::size_t count = 0;
};

TEST_F(CBadCalls, WithShapes) {
    const raypick_mesh* mesh = make(raypick_mesh_create, &square);
    const auto lines = sized(raypick_lines_desc{.positions = square.positions, .vertex_count = 4});
    const auto points = sized(raypick_points_desc{.positions = square.positions, .vertex_count = 4});
    const auto half = sized(raypick_submesh_desc{.indices = square.indices, .index_count = 3});
    const auto creates = [](auto function, auto... arguments) {
        raypick_shape* shape = nullptr;
        needs_each_pointer(function, arguments..., &shape);
        raypick_shape_destroy(shape);
    };
    creates(raypick_plane_create, zero, ones);
    creates(raypick_sphere_create, zero, 1.0);
    creates(raypick_box_create, zero, ones);
    creates(raypick_lines_create, &lines);
    const auto icons =
        sized(raypick_billboards_desc{.centers = square.positions, .count = 4, .size = {9, 9}});
    creates(raypick_billboards_create, &icons);
    const auto no_splats = sized(raypick_splats_desc{});
    creates(raypick_splats_create, &no_splats);
    creates(raypick_capsule_create, 1.0, 3.0, 8U, 8U);
    creates(raypick_cylinder_create, 8U, 1U);
    creates(raypick_points_create, &points);
    creates(raypick_submesh_create, mesh, &half);
    creates(raypick_shape_with_tree, mesh, 1U);
    creates(raypick_shape_with_positions, mesh, &square.positions, 4U, 0);
    creates(raypick_mesh_with_material, mesh, 1, nullptr);
    creates(raypick_scene_get_part_shape, scene, add(mesh), 0U);
    auto info = sized<raypick_shape_info>();
    needs_each_pointer(raypick_shape_get_info, mesh, &info);
    float positions[12];
    std::uint32_t indices[6];
    needs_each_pointer(raypick_mesh_read, mesh, positions, 4, indices, 6);
    raypick_texture* texture = nullptr;
    needs_each_pointer(raypick_texture_create, square_uvs, 2, 2, 0, 0, &texture);
    raypick_texture_destroy(texture);
    raypick_texture_destroy(nullptr);
    raypick_shape_destroy(nullptr);
}

TEST_F(CBadCalls, WithEdits) {
    square.morph_targets = &square.positions;
    square.morph_target_count = 1;
    const raypick_mesh* mesh = make(raypick_mesh_create, &square);
    const raypick_object object = add(mesh);
    const auto part = sized(raypick_part{.shape = mesh});
    const auto desc = sized(raypick_object_desc{.parts = &part, .part_count = 1});
    const auto pose = sized<raypick_pose>();
    const auto shift = shifted(1.0, 0.0, 0.0);
    const raypick_section section{{}, {0, 0, 1}};
    double min[3];
    double max[3];
    needs_each_pointer(raypick_scene_add_object, scene, &desc, nullptr);
    needs_each_pointer(raypick_scene_put_object, scene, object, &desc);
    const raypick_buffer matrices{shift.data(), RAYPICK_FLOAT64};
    needs_each_pointer(raypick_scene_set_transforms, scene, &object, &matrices, 1);
    needs_each_pointer(raypick_scene_set_role, scene, object, RAYPICK_ROLE_VOLUME);
    const std::uint32_t first = 0;
    needs_each_pointer(raypick_scene_pose_parts, scene, object, &first, 1, &pose);
    needs_each_pointer(raypick_scene_set_part_transform, scene, object, 0, shift.data());
    needs_each_pointer(raypick_scene_set_part_pickable, scene, object, 0, 1);
    needs_each_pointer(raypick_scene_set_part_shape, scene, object, 0, mesh);
    needs_each_pointer(raypick_scene_move_vertices, scene, object, 0, &square.indices, &square.positions, 2);
    needs_each_pointer(raypick_scene_set_sections, scene, &section, 1);
    needs_each_pointer(raypick_scene_get_bounds, scene, object, min, max);
}

TEST_F(CBadCalls, WithQueries) {
    const double corners[]{0, 0, 9, 9};
    const auto region = sized(raypick_region{.points = corners, .point_count = 2});
    auto made = sized<raypick_ray>();
    double xy[2];
    std::int32_t flag = 0;
    needs_each_pointer(raypick_view_ray, &view, 0, 0, &made);
    needs_each_pointer(raypick_view_project, &view, zero, xy, &flag);
    needs_each_pointer(raypick_pick_all, scene, &view, 0, 0, nullptr, &hit, 1, &count);
    needs_each_pointer(raypick_cast_any, scene, &ray, nullptr, &hit);
    needs_each_pointer(raypick_cast_all, scene, &ray, nullptr, &hit, 1, &count);
    needs_each_pointer(raypick_sweep, scene, &ray, 1, nullptr, &hit);
    needs_each_pointer(raypick_nearest, scene, zero, 1, nullptr, &hit);
    needs_each_pointer(raypick_select_parts, scene, &view, &region, nullptr, &selected, 1, &count);
    needs_each_pointer(raypick_overlap_sphere, scene, zero, 1, 0, nullptr, &selected, 1, &count);
    needs_each_pointer(raypick_overlap_box, scene, zero, ones, 0, nullptr, &selected, 1, &count);
}

TEST_F(CBadCalls, WithConesAndInsides) {
    const raypick_object ball = add(make(raypick_sphere_create, zero, 1.0));
    auto why = sized<raypick_explanation>();
    auto onward = sized<raypick_ray>();
    std::int32_t inside = 0;
    double distance = 0;
    EXPECT_TRUE(fails(raypick_leave(scene, &hit, ones, &onward), RAYPICK_BAD_DATA, "miss"));
    needs_each_pointer(raypick_pick_cone, scene, &ray, 1, nullptr, &hit);
    needs_each_pointer(raypick_pick_cone_all, scene, &ray, 1, nullptr, &hit, 1, &count);
    needs_each_pointer(raypick_explain_cone, scene, &ray, 1, ball, nullptr, &why);
    needs_each_pointer(raypick_leave, scene, &hit, ones, &onward);
    needs_each_pointer(raypick_contains, scene, zero, nullptr, &inside);
    needs_each_pointer(raypick_signed_distance, scene, zero, nullptr, &distance);
    needs_each_pointer(raypick_containing, scene, zero, nullptr, &selected, 1, &count);
    hit.face = 0;
    EXPECT_TRUE(fails(raypick_leave(scene, &hit, ones, &onward), RAYPICK_BAD_DATA, "triangle"));
    EXPECT_TRUE(fails(raypick_pick_cone(scene, &ray, 90, nullptr, &hit), RAYPICK_BAD_DATA, "90"));
}

TEST_F(CBadCalls, WithBatches) {
    double numbers[]{0, 0, 1, 0, 0, 1};
    const raypick_buffer points{numbers, RAYPICK_FLOAT64};
    auto rays = sized(raypick_rays{.count = 1, .origins = points, .directions = points});
    std::uint8_t flag = 0;
    std::size_t hit_count = 0;
    double distance = 0;
    needs_each_pointer(raypick_cast_batch, scene, &rays, 1, nullptr, &hit);
    needs_each_pointer(raypick_cast_any_batch, scene, &rays, 1, nullptr, &flag);
    needs_each_pointer(raypick_cast_all_batch, scene, &rays, 1, nullptr, &hit_count, &hit, 1, &count);
    needs_each_pointer(raypick_nearest_batch, scene, &points, 1, 1, 1, nullptr, &hit);
    needs_each_pointer(raypick_contains_batch, scene, &points, 1, 1, nullptr, &flag);
    needs_each_pointer(raypick_signed_distance_batch, scene, &points, 1, 1, nullptr, &distance);

    const auto no_rays = sized(raypick_rays{.one_origin = 1});
    EXPECT_TRUE(works(raypick_cast_batch(scene, &no_rays, 1, nullptr, nullptr)));
    EXPECT_TRUE(works(raypick_cast_any_batch(scene, &no_rays, 1, nullptr, nullptr)));
    EXPECT_TRUE(works(raypick_nearest_batch(scene, &points, 0, 1, 1, nullptr, nullptr)));

    std::uint8_t flags[]{7, 7};
    const auto cast_two = [&] { return raypick_cast_any_batch(scene, &rays, 1, nullptr, flags); };
    rays.count = 2;
    numbers[4] = not_a_number;
    EXPECT_TRUE(fails(cast_two(), RAYPICK_BAD_DATA, "[1] must be finite"));
    numbers[4] = 0;
    numbers[1] = -1;
    rays.lengths = points;
    EXPECT_TRUE(fails(cast_two(), RAYPICK_BAD_DATA, "lengths[1]"));
    rays.origins.type = RAYPICK_INT32;
    EXPECT_TRUE(fails(cast_two(), RAYPICK_BAD_CALL, "origins.type"));
    rays.count = SIZE_MAX;
    EXPECT_TRUE(fails(cast_two(), RAYPICK_BAD_DATA, "limit"));
    EXPECT_THAT(flags, ElementsAre(7, 7));
}

TEST_F(CBadCalls, WithOptions) {
    const auto cast_with = [&](raypick_options options) {
        options = sized(options);
        return raypick_cast(scene, &ray, &options, &hit);
    };
    const raypick_view no_size{};
    EXPECT_TRUE(fails(cast_with({.excluded_count = 1}), RAYPICK_BAD_CALL, "excluded"));
    EXPECT_TRUE(fails(cast_with({.excluded_roles = 16}), RAYPICK_BAD_CALL, "excluded_roles"));
    EXPECT_TRUE(fails(cast_with({.view = &no_size}), RAYPICK_BAD_CALL, "view->struct_size"));
    raypick_ray backward = ray;
    backward.near_distance = -1;
    EXPECT_TRUE(fails(raypick_cast(scene, &backward, nullptr, &hit), RAYPICK_BAD_DATA, "near distance"));
}

TEST_F(CBadCalls, WithNumbersThatMeanNothing) {
    const double broken[]{0, 0, no_limit};
    count = 77;
    EXPECT_TRUE(fails(raypick_nearest(scene, broken, 1, nullptr, &hit), RAYPICK_BAD_DATA, "point"));
    EXPECT_TRUE(fails(raypick_nearest(scene, zero, not_a_number, nullptr, &hit), RAYPICK_BAD_DATA, "within"));
    EXPECT_TRUE(fails(raypick_sweep(scene, &ray, -1, nullptr, &hit), RAYPICK_BAD_DATA, "radius"));
    EXPECT_TRUE(fails(raypick_overlap_sphere(scene, zero, 1, 3, nullptr, &selected, 1, &count),
                      RAYPICK_BAD_CALL, "RAYPICK_LEVEL"));
    EXPECT_TRUE(fails(raypick_overlap_box(scene, ones, zero, 0, nullptr, &selected, 1, &count),
                      RAYPICK_BAD_DATA, "min"));
    hit.struct_size = sizeof hit - 8;
    EXPECT_TRUE(
        fails(raypick_cast_all(scene, &ray, nullptr, &hit, 1, &count), RAYPICK_BAD_CALL, "struct_size"));
    EXPECT_EQ(count, 77U);
}

} // namespace
} // namespace raypick::c_test
