#include "c/support.hpp"

namespace raypick::c_test {
namespace {

using CShapes = CScene;

TEST_F(CShapes, ReadEveryTypeOfNumber) {
    const auto corner = [&]<typename Number>(std::int32_t type, Number x, Number y) {
        const Number positions[9]{x, y};
        const auto desc = sized(raypick_mesh_desc{.positions = {positions, type}, .vertex_count = 3});
        float read[9]{};
        std::uint32_t indices[3]{};
        EXPECT_TRUE(works(raypick_mesh_read(make(raypick_mesh_create, &desc), read, 3, indices, 3)));
        EXPECT_THAT(indices, ElementsAre(0, 1, 2));
        return std::array{read[0], read[1]};
    };
    EXPECT_THAT(corner(RAYPICK_SNORM8, std::int8_t{-128}, std::int8_t{127}), ElementsAre(-1, 1));
    EXPECT_THAT(corner(RAYPICK_UNORM8, std::uint8_t{51}, std::uint8_t{255}), ElementsAre(0.2F, 1));
    EXPECT_THAT(corner(RAYPICK_SNORM16, std::int16_t{-32767}, std::int16_t{32767}), ElementsAre(-1, 1));
    EXPECT_THAT(corner(RAYPICK_UNORM16, std::uint16_t{13107}, std::uint16_t{65535}), ElementsAre(0.2F, 1));
    EXPECT_THAT(corner(RAYPICK_INT8, std::int8_t{-3}, std::int8_t{4}), ElementsAre(-3, 4));
    EXPECT_THAT(corner(RAYPICK_UINT8, std::uint8_t{200}, std::uint8_t{4}), ElementsAre(200, 4));
    EXPECT_THAT(corner(RAYPICK_INT16, std::int16_t{-3}, std::int16_t{4}), ElementsAre(-3, 4));
    EXPECT_THAT(corner(RAYPICK_UINT16, std::uint16_t{40000}, std::uint16_t{4}), ElementsAre(40000, 4));
    EXPECT_THAT(corner(RAYPICK_INT32, std::int32_t{-3}, std::int32_t{4}), ElementsAre(-3, 4));
    EXPECT_THAT(corner(RAYPICK_UINT32, std::uint32_t{1} << 31, std::uint32_t{4}), ElementsAre(0x1p31F, 4));
    EXPECT_THAT(corner(RAYPICK_INT64, std::int64_t{-3}, std::int64_t{4}), ElementsAre(-3, 4));
    EXPECT_THAT(corner(RAYPICK_UINT64, std::uint64_t{1} << 32, std::uint64_t{4}), ElementsAre(0x1p32F, 4));
}

TEST_F(CShapes, RefuseAnIndexThatDoesNotFit) {
    raypick_mesh* mesh = nullptr;
    std::int64_t indices[]{0, 1, 0x100000002};
    square.indices = {indices, RAYPICK_UINT64};
    square.index_count = 3;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &mesh), RAYPICK_BAD_DATA, "4294967298"));
    indices[2] = -1;
    square.indices.type = RAYPICK_INT64;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &mesh), RAYPICK_BAD_DATA, "index -1"));
    square.indices.type = RAYPICK_UNORM16;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &mesh), RAYPICK_BAD_CALL, "plain integer"));
    square.indices.type = RAYPICK_SNORM16 + 1;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &mesh), RAYPICK_BAD_CALL, "indices.type"));
    EXPECT_EQ(mesh, nullptr);
}

TEST_F(CShapes, SplatsComeFromCovariancesToo) {
    const double centers[]{0, 0, 1, 0, 0, 2};
    const std::uint8_t colors[]{9, 9, 9, 255, 9, 9, 9, 80};
    const float covariances[]{1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1};
    auto desc = sized(raypick_splats_desc{.centers = {centers, RAYPICK_FLOAT64},
                                          .count = 2,
                                          .opacities = {colors + 3, RAYPICK_UNORM8, 4},
                                          .covariances = {covariances, RAYPICK_FLOAT32},
                                          .skip_tree = 1});
    const raypick_shape* bare = make(raypick_splats_create, &desc);
    const raypick_shape* built = make(raypick_shape_with_tree, bare, 0U);
    EXPECT_TRUE(!info_of(bare).has_tree && info_of(built).has_tree);
    EXPECT_TRUE(info_of(built).kind == RAYPICK_SHAPE_SPLATS && info_of(built).vertex_count == 2);
    ASSERT_TRUE(works(raypick_scene_add(scene, built, nullptr, 0, nullptr)));
    EXPECT_TRUE(cast_at(0, 0).splat == 0 && cast_at(0, 0).point[2] == 1);
    EXPECT_EQ(cast_at(2, 0).splat, -1);

    raypick_shape* shape = nullptr;
    EXPECT_TRUE(fails(raypick_shape_with_positions(built, &desc.centers, 2, 0, &shape), RAYPICK_BAD_DATA,
                      "not a mesh"));
    desc.opacities.type = RAYPICK_UINT8;
    EXPECT_TRUE(fails(raypick_splats_create(&desc, &shape), RAYPICK_BAD_DATA, "opacity of 255"));
    desc.scales = desc.covariances;
    EXPECT_TRUE(fails(raypick_splats_create(&desc, &shape), RAYPICK_BAD_CALL, "not both"));
    desc.covariances = {};
    EXPECT_TRUE(fails(raypick_splats_create(&desc, &shape), RAYPICK_BAD_CALL, "rotations"));
}

TEST_F(CShapes, GetTheirTreesLater) {
    square.skip_tree = 1;
    const auto lines =
        sized(raypick_lines_desc{.positions = square.positions, .vertex_count = 4, .skip_tree = 1});
    const auto points =
        sized(raypick_points_desc{.positions = square.positions, .vertex_count = 4, .skip_tree = 1});
    const float lifted[]{-1, -1, 1, 1, -1, 1, 1, 1, 1, -1, 1, 1};
    const raypick_buffer moved{lifted, RAYPICK_FLOAT32};
    std::int32_t kind = RAYPICK_SHAPE_MESH;
    for (const raypick_shape* bare : {make(raypick_mesh_create, &square), make(raypick_lines_create, &lines),
                                      make(raypick_points_create, &points)}) {
        const raypick_shape* built = make(raypick_shape_with_tree, bare, 0U);
        EXPECT_TRUE(!info_of(bare).has_tree && info_of(built).has_tree);
        EXPECT_TRUE(info_of(built).kind == kind++ && info_of(built).vertex_count == 4);
        EXPECT_FALSE(info_of(make(raypick_shape_with_positions, built, &moved, 4U, 1)).has_tree);

        const raypick_object object = add(bare);
        EXPECT_NEAR(pick_at(239, 161, {.radius = 3}).point[0], 1, 0.03);
        const raypick_shape* refitted = make(raypick_shape_with_positions, built, &moved, 4U, 0);
        EXPECT_TRUE(info_of(refitted).has_tree);
        EXPECT_TRUE(works(raypick_scene_set_part_shape(scene, object, 0, refitted)));
        EXPECT_NEAR(pick_at(249, 151, {.radius = 3}).point[2], 1, 1e-9);
        EXPECT_TRUE(works(raypick_scene_remove(scene, object)));
    }
}

TEST_F(CShapes, JoinLinesInThreeWays) {
    auto desc = sized(raypick_lines_desc{.positions = square.positions, .vertex_count = 4, .pick_radius = 4});
    EXPECT_EQ(info_of(make(raypick_lines_create, &desc)).index_count, 4U);
    desc.polyline = 1;
    add(make(raypick_lines_create, &desc));
    EXPECT_EQ(pick_at(243, 200).segment, 1);
    desc.indices = square.indices;
    desc.index_count = 2;
    raypick_shape* shape = nullptr;
    EXPECT_TRUE(fails(raypick_lines_create(&desc, &shape), RAYPICK_BAD_CALL, "polyline"));
    desc.polyline = 0;
    EXPECT_EQ(info_of(make(raypick_lines_create, &desc)).index_count, 2U);
}

TEST_F(CShapes, ShareVerticesAmongSubmeshes) {
    const auto upper = sized(raypick_submesh_desc{
        .indices = {square_indices + 3, RAYPICK_UINT64}, .index_count = 3, .skip_tree = 1});
    const raypick_mesh* half = make(raypick_submesh_create, make(raypick_mesh_create, &square), &upper);
    EXPECT_FALSE(info_of(half).has_tree);
    add(half);
    EXPECT_EQ(cast_at(0.5, -0.5).object, 0U);
    EXPECT_THAT(cast_at(-0.5, 0.5).uv, ElementsAre(0.25, 0.75));
}

TEST_F(CShapes, CutOutWhatAMaskSays) {
    // Two RGBA texels to a row, and a byte of padding. Only the first of the second row is clear.
    const std::uint8_t pixels[]{0, 0, 0, 255, 0, 0, 0, 255, 0, 9, 9, 9, 0, 0, 0, 0, 255, 0};
    raypick_texture* texture = nullptr;
    ASSERT_TRUE(works(raypick_texture_create(pixels + 3, 2, 2, 4, 9, &texture)));
    const raypick_mesh* mesh = make(raypick_mesh_create, &square);
    const raypick_object object = add(mesh);
    const auto quarters = [&](raypick_alpha_mask mask) {
        mask = sized(mask);
        EXPECT_TRUE(works(raypick_scene_set_part_shape(scene, object, 0,
                                                       make(raypick_mesh_with_material, mesh, 0, &mask))));
        std::string seen;
        for (const double y : {-0.1, 0.1})
            for (const double x : {-0.1, 0.1})
                seen += cast_at(x, y).object != 0 ? '#' : '.';
        return seen;
    };
    raypick_alpha_mask mask{.texture = texture, .cutoff = 0.5};
    EXPECT_EQ(quarters(mask), "####");
    mask.filter = RAYPICK_FILTER_NEAREST;
    EXPECT_EQ(quarters(mask), "##.#");
    EXPECT_EQ(cast_at(-0.1, 0.1, {.ignore_alpha = 1}).object, object);
    const float mirrored[]{1, 0, 0, 0, 0, 1, 1, 1};
    mask.uvs = {mirrored, RAYPICK_FLOAT32};
    EXPECT_EQ(quarters(mask), "###.");
    mask.uvs = {};
    std::ranges::copy(std::array{1, 0, 0, 1, 1, -1}, mask.uv_transform);
    EXPECT_EQ(quarters(mask), "##.#");
    mask.wrap_v = RAYPICK_WRAP_MIRROR;
    EXPECT_EQ(quarters(mask), ".###");
    mask.wrap_u = RAYPICK_WRAP_CLAMP;
    EXPECT_EQ(quarters(mask), "####");
    raypick_texture_destroy(texture);

    const std::uint8_t fading[]{0, 255, 255, 0};
    EXPECT_EQ(quarters({.vertex_alpha = {fading, RAYPICK_UNORM8}, .cutoff = 0.5}), ".#.#");
    EXPECT_EQ(quarters({.cutoff = 0.5, .transparency = 0.6}), "....");
}

TEST_F(CShapes, SizeAnchorAndMaskEachBillboard) {
    const double centers[]{-2, 0, 0, 2, 0, 0};
    const float sizes[]{1, 2, 2, 1};
    const float anchors[]{0, 0, 1, 1};
    auto desc = sized(raypick_billboards_desc{.centers = {centers, RAYPICK_FLOAT64},
                                              .count = 2,
                                              .sizes = {sizes, RAYPICK_FLOAT32},
                                              .anchors = {anchors, RAYPICK_FLOAT32},
                                              .world_units = 1});
    const raypick_shape* plain = make(raypick_billboards_create, &desc);
    EXPECT_TRUE(info_of(plain).kind == RAYPICK_SHAPE_BILLBOARDS && info_of(plain).vertex_count == 2);
    const raypick_object object = add(plain);
    EXPECT_THAT(pick_at(130, 260).uv,
                ElementsAre(testing::DoubleNear(0.25, 1e-9), testing::DoubleNear(0.75, 1e-9)));
    EXPECT_TRUE(pick_at(130, 260).billboard == 0 && pick_at(210, 170).billboard == 1);
    EXPECT_EQ(cast_at(1, 0.5).object, 0U);
    EXPECT_EQ(cast_at(1, 0.5, {.view = &view}).billboard, 1);

    const std::uint8_t alpha[]{255, 0};
    raypick_texture* texture = nullptr;
    ASSERT_TRUE(works(raypick_texture_create(alpha, 2, 1, 0, 0, &texture)));
    auto mask = sized(raypick_alpha_mask{.texture = texture, .cutoff = 0.5});
    const float atlas[]{0.5, 0, 1, 1, 0, 0, 0.5, 1};
    desc.mask = &mask;
    desc.uv_rectangles = {atlas, RAYPICK_FLOAT32};
    EXPECT_TRUE(
        works(raypick_scene_set_part_shape(scene, object, 0, make(raypick_billboards_create, &desc))));
    EXPECT_TRUE(pick_at(130, 260).object == 0 && pick_at(270, 170).billboard == 1);

    raypick_shape* shape = nullptr;
    mask.uvs = desc.sizes;
    EXPECT_TRUE(fails(raypick_billboards_create(&desc, &shape), RAYPICK_BAD_CALL, "no vertices"));
    desc.sizes.type = RAYPICK_UINT32;
    EXPECT_TRUE(fails(raypick_billboards_create(&desc, &shape), RAYPICK_BAD_CALL, "sizes.type"));
    desc.sizes = {};
    EXPECT_TRUE(fails(raypick_billboards_create(&desc, &shape), RAYPICK_BAD_DATA, "width"));
    raypick_texture_destroy(texture);
}

TEST_F(CShapes, NameWhatIsWrong) {
    raypick_shape* shape = nullptr;
    const double broken[]{0, not_a_number, 0};
    EXPECT_TRUE(fails(raypick_plane_create(zero, zero, &shape), RAYPICK_BAD_DATA, "normal"));
    EXPECT_TRUE(fails(raypick_sphere_create(zero, -1, &shape), RAYPICK_BAD_DATA, "radius"));
    EXPECT_TRUE(fails(raypick_sphere_create(broken, 1, &shape), RAYPICK_BAD_DATA, "center"));
    EXPECT_TRUE(fails(raypick_box_create(ones, zero, &shape), RAYPICK_BAD_DATA, "min"));

    EXPECT_TRUE(fails(raypick_capsule_create(1, 1, 8, 8, &shape), RAYPICK_BAD_DATA, "height"));
    EXPECT_TRUE(fails(raypick_cylinder_create(2, 1, &shape), RAYPICK_BAD_DATA, "too few"));

    const raypick_shape* ball = make(raypick_sphere_create, zero, 1.0);
    const raypick_mesh* mesh = make(raypick_mesh_create, &square);
    EXPECT_EQ(info_of(ball).kind, RAYPICK_SHAPE_SPHERE);
    EXPECT_TRUE(fails(raypick_shape_with_tree(ball, 0, &shape), RAYPICK_BAD_DATA, "not a mesh"));
    EXPECT_TRUE(fails(raypick_mesh_with_material(ball, 1, nullptr, &shape), RAYPICK_BAD_DATA, "not a mesh"));
    EXPECT_TRUE(fails(raypick_shape_with_positions(mesh, &square.positions, 3, 0, &shape), RAYPICK_BAD_DATA,
                      "4 vertices"));
    float positions[12]{};
    std::uint32_t indices[6]{};
    EXPECT_TRUE(fails(raypick_mesh_read(mesh, positions, 4, indices, 5), RAYPICK_BAD_CALL, "6 indices"));
    EXPECT_TRUE(fails(raypick_mesh_read(mesh, nullptr, 4, indices, 6), RAYPICK_BAD_CALL, "positions"));
    EXPECT_THAT(indices, testing::Each(0));

    const auto masked = [&](raypick_alpha_mask mask) {
        mask = sized(mask);
        return raypick_mesh_with_material(mesh, 0, &mask, &shape);
    };
    EXPECT_TRUE(fails(masked({}), RAYPICK_BAD_DATA, "cutoff"));
    EXPECT_TRUE(fails(masked({.cutoff = 1, .wrap_v = 3}), RAYPICK_BAD_CALL, "wrap_v"));
    EXPECT_TRUE(fails(masked({.cutoff = 1, .filter = -1}), RAYPICK_BAD_CALL, "filter"));
    EXPECT_TRUE(fails(masked({.cutoff = 1, .reserved = 1}), RAYPICK_BAD_CALL, "reserved"));
    raypick_texture* texture = nullptr;
    EXPECT_TRUE(fails(raypick_texture_create(square_uvs, 0, 1, 0, 0, &texture), RAYPICK_BAD_DATA, "0 by 1"));
    EXPECT_TRUE(
        fails(raypick_texture_create(square_uvs, ~0U, ~0U, 0, 0, &texture), RAYPICK_BAD_DATA, "texels"));
    EXPECT_TRUE(
        fails(raypick_texture_create(square_uvs, 2, 1, 4, 7, &texture), RAYPICK_BAD_CALL, "row_stride"));

    square.face_sizes = square.indices;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &shape), RAYPICK_BAD_CALL, "face_count"));
    square.face_count = 2;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &shape), RAYPICK_BAD_DATA, "add up"));
    square.struct_size -= 4;
    EXPECT_TRUE(fails(raypick_mesh_create(&square, &shape), RAYPICK_BAD_CALL, "struct_size"));
    EXPECT_TRUE(shape == nullptr && texture == nullptr);
}

} // namespace
} // namespace raypick::c_test
