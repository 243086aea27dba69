// Textures, vertex colors, cut-outs and poses, in every pass.

#include "window/rendering.hpp"

#include <raypick/io/appearance.hpp>

#include <numeric>

namespace raypick::test {
namespace {

using Texels = std::vector<std::uint8_t>;

/// Ten world units square, so from 50, 25 to 150, 125 in `flat_list`.
Mesh card() {
    return {{{-5, 5, 0}, {-5, -5, 0}, {5, -5, 0}, {5, 5, 0}}, {0, 1, 2, 0, 2, 3}};
}

io::Appearance textured_card(io::Texture texture, float repeats = 1) {
    return {.materials = {{.texture = std::move(texture)}},
            .uvs = {{0, 0}, {0, repeats}, {repeats, repeats}, {repeats, 0}}};
}

/// Red and green above, blue and clear below.
io::Texture quarters(TextureFilter filter = TextureFilter::nearest, TextureWrap wrap = TextureWrap::repeat) {
    const Texels texels{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};
    return {std::make_shared<const io::Image>(io::Image{2, 2, texels}), filter, wrap, wrap};
}

/// Cuts both the picture and the rays where the texture is clear.
Mesh cut_out(const Mesh& mesh, io::Appearance& appearance, io::AlphaMode mode = io::AlphaMode::mask) {
    io::Material& material = appearance.materials[0];
    material.alpha_mode = mode;
    material.alpha_cutoff = mode == io::AlphaMode::mask ? 0.5 : 0.05;
    return mesh.with_uvs(appearance.uvs)
        .with_alpha_mask(
            {.texture = std::make_shared<const AlphaTexture>(AlphaTexture{2, 2, {255, 255, 255, 0}}),
             .wrap_u = material.texture->wrap_u,
             .wrap_v = material.texture->wrap_v,
             .filter = material.texture->filter,
             .cutoff = material.alpha_cutoff});
}

DrawList dressed(DrawList list, const io::Appearance& appearance) {
    list.scene.appearance_of = [shared = std::make_shared<const io::Appearance>(appearance)](
                                   ObjectId /*object*/, std::uint32_t /*part*/) { return shared; };
    return list;
}

constexpr Pixel top_left{70, 45};
constexpr Pixel top_right{130, 50};
constexpr Pixel bottom_left{70, 100};
constexpr Pixel bottom_right{130, 110};

TEST_F(Rendering, ATextureShowsTheRightWayUpUnlessTheObjectHasItsOwnColor) {
    scene.add(card());
    const Image image = draw(dressed(flat_list(), textured_card(quarters())));
    EXPECT_EQ(hue_of(image.at(top_left)), Hue::red);
    EXPECT_EQ(hue_of(image.at(top_right)), Hue::green);
    EXPECT_EQ(hue_of(image.at(bottom_left)), Hue::blue);
    EXPECT_GT(image.at(bottom_right).red, 120) << "an opaque material ignores alpha";

    DrawList list = dressed(flat_list(), textured_card(quarters()));
    list.scene.has_own_color = [](ObjectId /*object*/) { return true; };
    EXPECT_EQ(hue_of(draw(list).at(top_left)), Hue::blue);
}

TEST_F(Rendering, AnAnimatedMaterialMovesAndFadesItsCutOutInOnePartOnly) {
    io::Appearance appearance = textured_card(quarters());
    const Mesh at_rest = cut_out(card(), appearance);
    scene.add(at_rest, Transform::from_trs({-11, 0, 0}));
    const ObjectId animated = scene.add(at_rest);
    const auto posed_list = [&](const io::MaterialPose& pose) {
        AlphaMask mask = *at_rest.alpha_mask();
        mask.uv_transform = pose.uv_transform;
        mask.factor = pose.base_color.alpha;
        mask.cutoff = pose.alpha_cutoff;
        scene.set_part_shape(animated, 0, at_rest.with_alpha_mask(mask));
        DrawList list = dressed(flat_list(), appearance);
        list.scene.material_pose_of = [animated, pose](ObjectId id, std::uint32_t /*part*/) {
            return id == animated ? &pose : nullptr;
        };
        return list;
    };
    const io::MaterialPose turned{{1, 1, 1, 0.3}, 0.2, {0, -1, 1, 0, 0, 1}};
    const Image image = draw(posed_list(turned));
    EXPECT_EQ(hue_of(image.at(top_left)), Hue::blue);
    EXPECT_EQ(hue_of(image.at({20, 45})), Hue::green);
    expect_same_as_rays(posed_list(turned));
    expect_same_as_rays(posed_list({{1, 1, 1, 0.3}, 0.5}));
}

TEST_F(Rendering, EachTriangleMayHaveItsOwnUvsAndMaterial) {
    scene.add(card());
    const Vec2f red{0.25, 0.25};
    const Vec2f green{0.75, 0.25};
    io::Appearance appearance{.materials = {{.texture = quarters()}},
                              .uv_layout = UvLayout::per_corner,
                              .uvs = {red, red, red, green, green, green}};
    const Image image = draw(dressed(flat_list(), appearance));
    EXPECT_EQ(hue_of(image.at(bottom_left)), Hue::red);
    EXPECT_EQ(hue_of(image.at(top_right)), Hue::green);

    appearance.materials.push_back({.base_color = {0, 0, 1}});
    appearance.triangle_materials = {1, 0};
    const DrawList list = dressed(flat_list(), appearance);
    EXPECT_EQ(hue_of(draw(list).at(bottom_left)), Hue::blue);
    EXPECT_EQ(hue_of(draw(list).at(top_right)), Hue::green);
    expect_same_as_rays(list);
}

TEST_F(Rendering, TrianglesLinesAndPointsShowTheirVertexColors) {
    const io::Appearance appearance{.materials = {{}},
                                    .colors = {{1, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 1, 0, 1}}};
    const Positions places{{-5, 4, 0}, {-5, 0, 0}, {5, 0, 0}, {5, 4, 0}};
    for (const Shape& shape :
         {Shape{Mesh{{{-6, 5, 0}, {-6, -5, 0}, {6, -5, 0}, {6, 5, 0}}, {0, 1, 2, 0, 2, 3}}},
          Shape{Lines{places, {0, 1, 2, 3}}}, Shape{Points{places}}}) {
        scene = Scene{};
        scene.add(shape);
        const Image image = draw(dressed(flat_list(), appearance));
        EXPECT_EQ(hue_of(image.at({50, 74})), Hue::red) << shape.index();
        EXPECT_EQ(hue_of(image.at({150, 74})), Hue::green) << shape.index();
    }
}

TEST_F(Rendering, ALargeTexturedMeshKeepsItsColorsInItsCoarseLods) {
    const Mesh ball = make_sphere({256, 128}, {.tree = Tree::skip});
    io::Appearance appearance{.materials = {{.texture = quarters()}}, .uv_layout = UvLayout::per_corner};
    for (std::uint32_t triangle = 0; triangle < ball.triangle_count(); ++triangle)
        appearance.uvs.insert(appearance.uvs.end(), 3,
                              {ball.positions()[ball.corners(triangle)[0]].x < 0 ? 0.25 : 0.75, 0.25});
    scene.add(ball);
    const Image image = draw(dressed(flat_list(), appearance));
    EXPECT_EQ(hue_of(image.at({96, 75})), Hue::red);
    EXPECT_EQ(hue_of(image.at({104, 75})), Hue::green);
}

TEST_F(Rendering, ACutOutIsAHoleInThePictureTheHighlightsAndTheShadow) {
    const Image empty = draw(flat_list());
    io::Appearance appearance = textured_card(quarters());
    const ObjectId id = scene.add(cut_out(card(), appearance));
    DrawList list = dressed(flat_list(), appearance);
    const std::vector<draw::SelectedFaces> faces{{id, 0, {0, 1}}};
    list.hovered = draw::ObjectRef{id, 0};
    list.selection = {nullptr, &faces, ++revision};
    const Image image = draw(list);
    EXPECT_GT(image.at(bottom_left).red, 100) << "it is tinted as selected";
    EXPECT_EQ(image.at(bottom_right), empty.at(bottom_right));
    EXPECT_GT(image.at({101, 100}).green, 200) << "the outline goes round the hole";
    EXPECT_EQ(image.at({151, 110}), empty.at({151, 110}));

    // The ground is just behind the card, and seen through the hole.
    const auto ground_in_hole = [&] {
        DrawList grounded = dressed(flat_list(), appearance);
        grounded.grid = draw::Grid{{0, 0, -0.1}, {0, 0, 1}};
        return draw(grounded);
    };
    const Image shaded = ground_in_hole();
    scene = Scene{};
    const Image bare = ground_in_hole();
    EXPECT_NEAR(shaded.at({143, 118}).blue, bare.at({143, 118}).blue, 2);
    EXPECT_LT(shaded.at({103, 118}).blue, bare.at({103, 118}).blue - 4);
}

TEST_F(Rendering, TheIdBufferCutsOutWhatRaysDoWithEveryFilterAndWrap) {
    const View view{LookAt{{4, 3, 12}, {0, 0, 0}}, viewport};
    for (const TextureFilter filter : {TextureFilter::nearest, TextureFilter::linear}) {
        for (const TextureWrap wrap : {TextureWrap::repeat, TextureWrap::clamp, TextureWrap::mirror}) {
            io::Appearance appearance = textured_card(quarters(filter, wrap), 2.3F);
            scene = Scene{};
            scene.add(cut_out(card(), appearance,
                              wrap == TextureWrap::clamp ? io::AlphaMode::blend : io::AlphaMode::mask));
            expect_same_as_rays(dressed(list_for(view), appearance));
        }
    }
}

TEST_F(Rendering, ABlendedMaterialHidesWhereItIsOpaqueAndTintsElsewhere) {
    scene.add(card());
    DrawList list =
        dressed(flat_list(), {.materials = {{.alpha_mode = io::AlphaMode::blend, .alpha_cutoff = 0.05}},
                              .colors = {{0, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 0, 0}, {0, 1, 0, 0}}});
    list.lines.push_back({{-9, 0, -1}, {9, 0, -1}, pure_red, 6, draw::Stroke::solid, draw::Behind::hidden});
    const Image image = draw(list);
    EXPECT_EQ(hue_of(image.at({50, 75})), Hue::green);
    EXPECT_EQ(hue_of(image.at({100, 75})), Hue::red);
    EXPECT_GT(image.at({60, 50}).green, image.at({100, 50}).green + 30);
    EXPECT_GT(image.at({100, 50}).green, image.at({149, 50}).green + 30);
}

TEST_F(Rendering, CullingByMaterialSparesDoubleSidedMeshes) {
    const Rotation about_face = Rotation::about({0, 1, 0}, 180);
    scene.add(card(), Transform::from_trs({-6, 0, 0}, about_face));
    scene.add(card().with_sides(Sides::both), Transform::from_trs({6, 0, 0}, about_face));
    for (const Cull cull : {Cull::material, Cull::back}) {
        DrawList list = list_for({LookAt{{1, 2, 20}, {0, 0, 0}}, viewport});
        list.cull = cull;
        expect_same_as_rays(list);
    }
}

TEST_F(Rendering, APoseShowsInTheNextFrameWithItsHighlights) {
    const Image empty = draw(flat_list());
    const Mesh rest = make_sphere({256, 128}, {.tree = Tree::skip});
    const std::vector<std::uint32_t> joints(rest.vertex_count(), 1);
    const Mesh rigged = rest.with_rig({joints, std::vector<float>(joints.size(), 1)});
    const ObjectId id = scene.add(rigged);
    draw(flat_list());

    scene.set_part_shape(id, 0, rigged.with_pose({{Transform{}, Transform::from_trs({6, 0, 0})}}));
    render::RenderTarget target{{.depth = true}};
    DrawList list = flat_list();
    renderer->draw(list, {{200, 150}, {200, 150}}, render::Quality::draft, &target);
    const Image plain = render::read_target({200, 150});
    EXPECT_EQ(hue_of(plain.at({160, 75})), Hue::blue);

    const std::vector<draw::ObjectRef> outlined{{id, 0}};
    std::vector<draw::SelectedFaces> faces{{id, 0, std::vector<std::uint32_t>(rest.face_count())}};
    std::iota(faces[0].faces.begin(), faces[0].faces.end(), 0U);
    list.selection = {&outlined, &faces, ++revision};
    const Image selected = draw(list);
    EXPECT_GT(selected.at({160, 75}).red, plain.at({160, 75}).red + 60);
    EXPECT_GT(selected.at({171, 75}).red, 150);
    for (const Pixel at_rest : {Pixel{100, 75}, Pixel{111, 75}})
        EXPECT_EQ(selected.at(at_rest), empty.at(at_rest));
}

TEST_F(Rendering, TheIdBufferMorphsAndSkinsAsRaysDo) {
    const Mesh rest = make_torus_knot({24, 4});
    Rig rig;
    std::vector<Vec3f> swell;
    for (const Vec3f& position : rest.positions()) {
        // Six joints pull on most vertices, and none on those at the top.
        for (std::uint32_t joint = 0; joint < 6; ++joint) {
            rig.joints.values.push_back(joint);
            rig.weights.push_back(
                position.y > 0.6 ? 0 : std::abs(std::sin(position.x + static_cast<float>(joint))));
        }
        swell.push_back(position * position.z);
    }
    rig.morph_targets = {rest.positions(), rest.positions(), swell};
    const Mesh rigged = rest.with_rig(rig);
    Pose bent{.morph_weights = {0.5, 0, 2}};
    scene.add(rigged.with_pose(bent), Transform::from_trs({-3, 0, 0}));
    for (int joint = 0; joint < 6; ++joint)
        bent.joints.values.push_back(
            Transform::from_trs({0, 0.3 * joint - 1, 0}, Rotation::about({1, joint, 2}, 15.0 * joint)));
    scene.add(rigged.with_pose(bent));
    scene.add(rigged, Transform::from_trs({3, 0, 0}));
    rig.morph_targets[0] = {{0, 1, 0}, {1, 1, 0}};
    rig.morph_vertices = {Indices{5, 40}, std::nullopt, std::nullopt};
    scene.add(rest.with_rig(rig).with_pose(bent), Transform::from_trs({0, -2, 0}));
    expect_same_as_rays(list_for({LookAt{{1, 2, 8}, {0, 0, 0}}, viewport}));
}

} // namespace
} // namespace raypick::test
