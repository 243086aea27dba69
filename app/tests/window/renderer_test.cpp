#include "render/passes/id_comparison.hpp"
#include "render/scene/lod.hpp"
#include "window/rendering.hpp"

namespace raypick::test {
namespace {

/// The sum of a channel down a column, in pixels' worth above the top row's level.
double red_in_column(const Image& image, int column) {
    double sum = 0;
    for (int row = 0; row < image.size.height; ++row)
        sum += std::max(image.at({column, row}).red - image.at({column, row}).green, 0) / 255.0;
    return sum;
}

TEST_F(Rendering, EveryCameraConventionDrawsWhatRaysPick) {
    add_one_of_each();
    const View plain{LookAt{{1, 2, 8}, {0, 0, 0}, Perspective{}, {6.5, 12}}, viewport};
    const Image expected = draw(list_for(plain));
    for (const Clip clip : {Clip::opengl, Clip::direct3d, Clip::vulkan}) {
        for (const Depth depth : {Depth::standard, Depth::reversed}) {
            const View view{matrices(plain, {clip, depth}), viewport};
            expect_same_as_rays(list_for(view));
            EXPECT_EQ(draw(list_for(view)).at({145, 75}), expected.at({145, 75}));
        }
    }
    EXPECT_EQ(hue_of(expected.at({145, 75})), Hue::blue);

    CameraMatrices mirrored = matrices(plain);
    mirrored.view = mirrored.view * Transform::from_trs({0, 0, 0}, {}, {-1, 1, 1});
    mirrored.projection.matrix[2][0] = 0.3;
    DrawList culled = list_for({mirrored, viewport});
    culled.cull = Cull::back;
    expect_same_as_rays(culled);
    expect_same_as_rays(list_for({LookAt{{1, 2, 8}, {0, 0, 0}, Orthographic{7}, {-5, 20}}, viewport}));
    expect_same_as_rays(list_for({LookAt{{1, 2, 8}, {0, 0, 0}, Perspective{}, {0.001, Ray::endless}},
                                  {{120, 90}, {50, 20}, 2}}),
                        2);
}

TEST_F(Rendering, ThePictureIsTheSameFarAwayAndAtAnyScale) {
    const auto picture = [&](const Vec3& place, double scale) {
        scene = Scene{};
        add_one_of_each(Transform::from_trs(place, {}, {scale, scale, scale}));
        const LookAt camera{place + Vec3{1, 2, 8} * scale, place, Perspective{}, {0.1 * scale, 100 * scale}};
        DrawList list = list_for({camera, viewport});
        list.balls.push_back({place + Vec3{0, -1, 3} * scale, 0.3 * scale, draw::SizeIn::world, pure_red});
        list.lines.push_back({place, place + Vec3{-5, 3, 1} * scale, pure_green});
        list.patches.push_back({{place, {0, 1, 0}}, 3 * scale, {1, 1, 1, 0.2F}});
        return draw(list).pixels;
    };
    const auto expected = picture(Vec3{0}, 1);
    for (const auto& [place, scale] :
         {std::pair{Vec3{1e7, -1e7, 1e7}, 1.0}, std::pair{Vec3{0}, 1e-6}, std::pair{Vec3{0}, 1e6}}) {
        const auto pixels = picture(place, scale);
        int changed = 0;
        for (std::size_t i = 0; i < pixels.size(); ++i)
            changed += std::abs(pixels[i].blue - expected[i].blue) > 8 ? 1 : 0;
        EXPECT_LT(changed, 20) << place.x << " " << scale;
    }
}

TEST_F(Rendering, SectionsAndFiltersCutThePictureAsTheyCutRays) {
    add_one_of_each();
    scene.add({.parts = {{Sphere{{0, 0, 4}, 2}}}, .visibility = {.pickable = false}});
    scene.add({.parts = {{.shape = Sphere{{-1, 0, 4}, 2}, .pickable = false}, {Sphere{{-1, -1, 3}, 0.5}}}});
    scene.add({.parts = {{Sphere{{1, 0, 4}, 2}}}, .visibility = {.layer = 3}});
    scene.add({.parts = {{Sphere{{0, 0, 0}, 9}}}, .visibility = {.visible = false}});
    for (const int count : {1, 9}) {
        std::vector<Plane> sections(count - 1, Plane{{0, 50, 0}, {0, 1, 0}});
        sections.emplace_back(Vec3{0, 0.52, 0}, Vec3{0, 1, 0});
        scene.set_sections(sections);
        DrawList list = flat_list();
        const Image image = draw(list);
        EXPECT_EQ(hue_of(image.at({100, 72})), Hue::blue);
        EXPECT_EQ(hue_of(image.at({100, 67})), Hue::none);
        list.layers.bits = 1;
        expect_same_as_rays(list);
    }
}

TEST_F(Rendering, AGpuPickIsAnsweredOnceWithThePartAndFace) {
    add_one_of_each();
    const View view{LookAt{{1, 2, 8}, {0, 0, 0}}, viewport};
    DrawList list = list_for(view);
    int on_mesh = 0;
    for (int x = 0; x < 220; x += 7) {
        const WindowPoint at{x + 0.5, 50.5};
        list.gpu_pick = {++revision, at};
        draw(list, 3);
        ASSERT_EQ(answers.size(), 1U);
        const auto picked = std::get<draw::GpuPicked>(answers[0]).hit;
        const auto expected = pick(scene, view, at);
        ASSERT_EQ(picked.has_value(), expected.has_value()) << x;
        if (expected && expected->triangle) {
            EXPECT_EQ(picked, (draw::GpuHit{expected->object, 0, expected->triangle->index,
                                            expected->triangle->face}));
            ++on_mesh;
        }
    }
    EXPECT_GT(on_mesh, 2);
    draw(list, 3);
    EXPECT_TRUE(answers.empty());
}

TEST_F(Rendering, ALineKeepsItsWidthAtAnyDepthAndScale) {
    DrawList list = list_for({LookAt{}, viewport});
    // It starts behind the eye and ends past the far plane.
    list.lines.push_back({{-1, 0, 20}, {-1, 0, -5000}, pure_red, 3});
    for (const int scale : {1, 2}) {
        const Image image = draw(list, scale);
        EXPECT_NEAR(red_in_column(image, 2 * scale), 3 * scale, 0.15);
        EXPECT_NEAR(red_in_column(image, 98 * scale), 3 * scale, 0.15);
        EXPECT_EQ(red_in_column(image, 110 * scale), 0);
    }
    list.lines[0].stroke = draw::Stroke::dashed;
    const Image image = draw(list);
    int gaps = 0;
    for (int column = 0; column < 90; ++column)
        gaps += red_in_column(image, column) < 1 ? 1 : 0;
    EXPECT_TRUE(gaps > 15 && gaps < 60) << gaps;
}

TEST_F(Rendering, AHandleBehindAnObjectIsDimmedHiddenOrShown) {
    scene.add(Box{{-9, -3, -1}, {9, 3, 1}});
    DrawList list = flat_list();
    using draw::Behind;
    for (const auto& [x, behind] :
         {std::pair{-5, Behind::hidden}, std::pair{0, Behind::dimmed}, std::pair{5, Behind::shown}})
        list.balls.push_back({{x, 0, -5}, 8, draw::SizeIn::screen, pure_red, 0, behind});
    list.cones.push_back({{8, 1, 5}, {0, 1, 0}, 2, 1, draw::SizeIn::world, pure_green});
    const Image image = draw(list);
    EXPECT_EQ(image.at({50, 75}), image.at({50, 95}));
    EXPECT_GT(image.at({100, 75}).red, image.at({50, 75}).red + 40);
    EXPECT_LT(image.at({100, 75}).red, image.at({150, 75}).red - 40);
    EXPECT_EQ(hue_of(image.at({156, 75})), Hue::red);
    EXPECT_EQ(hue_of(image.at({160, 75})), Hue::blue);
    EXPECT_EQ(hue_of(image.at({174, 83})), Hue::green);
    EXPECT_EQ(hue_of(image.at({174, 68})), Hue::blue);
}

TEST_F(Rendering, HoverAndSelectionComeAndGo) {
    const ObjectId box = scene.add(Box{{-6, -1, -1}, {-4, 1, 1}});
    const ObjectId tiles = scene.add(
        make_grid({2, 1}), Transform::from_trs({4, 0, 0}, Rotation::about({1, 0, 0}, 90), {2, 2, 2}));
    DrawList list = flat_list();
    const Image plain = draw(list);
    const Pixel beside_box{39, 75};

    list.hovered = draw::ObjectRef{box, std::nullopt};
    EXPECT_GT(draw(list).at(beside_box).blue, 200);
    list.hovered.reset();

    const std::vector<draw::ObjectRef> outlined{{box, 0}};
    const std::vector<draw::SelectedFaces> faces{
        {tiles, 0, {pick(scene, list.view, {150, 70})->triangle->face}}};
    list.selection = {&outlined, &faces, ++revision};
    const Image selected = draw(list);
    EXPECT_GT(selected.at(beside_box).red, selected.at(beside_box).blue + 100);
    for (const Pixel in_each_triangle : {Pixel{142, 75}, Pixel{158, 75}})
        EXPECT_GT(selected.at(in_each_triangle).red, plain.at(in_each_triangle).red + 60);
    EXPECT_EQ(selected.at({130, 75}), plain.at({130, 75}));

    list.selection = {nullptr, nullptr, ++revision};
    EXPECT_EQ(draw(list).pixels, plain.pixels);
}

TEST_F(Rendering, LinesPointsTinyObjectsAndLargeMeshesAllShow) {
    scene.add(Lines::polyline({{-9, 5, 0}, {-5, 5, 0}}));
    scene.add(Points{{{-3, 5, 0}, {-3, 7, 0}}});
    scene.add(Sphere{{0.05, 4.95, 0}, 0.12});
    scene.add(make_sphere({320, 160}, {.tree = Tree::skip}), Transform::from_trs({0, -2, 0}, {}, {3, 3, 3}));
    const Image image = draw(flat_list());
    for (const Pixel at : {Pixel{30, 25}, Pixel{70, 25}, Pixel{100, 25}, Pixel{100, 95}, Pixel{72, 95}})
        EXPECT_EQ(hue_of(image.at(at)), Hue::blue) << at.column << ", " << at.row;
    for (const Pixel at : {Pixel{30, 28}, Pixel{70, 30}, Pixel{103, 25}, Pixel{68, 95}})
        EXPECT_EQ(hue_of(image.at(at)), Hue::none) << at.column << ", " << at.row;
}

TEST_F(Rendering, ALargeMeshSeenCloseUpKeepsItsTriangleNumbers) {
    scene.add(make_grid({256, 128}), Transform::from_trs({0, 0, 0}, {}, {3, 1, 2}));
    expect_same_as_rays(list_for({LookAt{{2.5, 0.3, 1.6}, {2.55, 0, 1.65}}, viewport}));
}

TEST_F(Rendering, CloseSurfacesDoNotFightThoughTheNearPlaneTouchesTheEye) {
    scene.add(Box{{-50, -50, -3}, {50, 50, 0}});
    const ObjectId film = scene.add(Box{{-9, -9, -1}, {9, 9, 0.001}});
    DrawList list = list_for({LookAt{{1, 2, 10}, {0, 0, 0}, Perspective{}, {1e-6, 1e3}}, viewport});
    list.scene.color_of = [&](ObjectId object, std::uint32_t /*part*/) {
        return object == film ? pure_green : pure_blue;
    };
    const Image image = draw(list);
    EXPECT_TRUE(std::all_of(image.pixels.begin(), image.pixels.end(),
                            [](render::Rgb pixel) { return hue_of(pixel) == Hue::green; }));
    expect_same_as_rays(list);
}

TEST_F(Rendering, ALargeMeshWhoseVerticesMoveShowsInTheNextFrame) {
    const Mesh ball = make_sphere({320, 160}, {.tree = Tree::skip});
    scene.add(ball);
    draw(flat_list());

    std::vector<Vec3f> moved{ball.positions().begin(), ball.positions().end()};
    for (Vec3f& position : moved)
        position.x += 5;
    scene.add(ball.with_positions(moved, Tree::skip));
    const render::Surface surface{{200, 150}, {200, 150}};
    render::RenderTarget target{{.depth = true}};
    renderer->draw(flat_list(), surface, render::Quality::draft, &target);
    EXPECT_FALSE(renderer->uploading());
    const Image image = render::read_target(surface.pixels);
    EXPECT_EQ(hue_of(image.at({100, 75})), Hue::blue);
    EXPECT_EQ(hue_of(image.at({125, 75})), Hue::none);
    EXPECT_EQ(hue_of(image.at({150, 75})), Hue::blue);
}

TEST_F(Rendering, EachCopyOfALineIsDrawnAndTheNearPlaneCutsIt) {
    const Lines rail = Lines::polyline({{0, 0, 30}, {0, 0, -30}, {0, 0, -60}});
    scene.add(rail, Transform::from_trs({-1, 0, 0}));
    scene.add(rail, Transform::from_trs({1, 0, 0}));
    const Image image = draw(list_for({LookAt{{0, 0, 5}, {0, 0, 0}}, viewport}));
    for (const int column : {1, 90, 110, 198})
        EXPECT_EQ(hue_of(image.at({column, 75})), Hue::blue) << column;
    EXPECT_EQ(hue_of(image.at({100, 75})), Hue::none);
    EXPECT_EQ(hue_of(image.at({1, 78})), Hue::none);
}

TEST_F(Rendering, AnInsetShowsInItsViewportAndAsAPictureInTheWorld) {
    Scene other;
    other.add(Box{{-4, 0, -1}, {0, 3, 1}}); // It fills the top left quarter of the inset.
    DrawList inset{{LookAt{{0, 0, 20}, {0, 0, 0}, Orthographic{6}}, {{80, 60}, {120, 90}}}};
    inset.scene = {&other, ++revision,
                   [](ObjectId /*object*/, std::uint32_t /*part*/) { return pure_green; }};
    inset.balls.push_back({{2, -1.5, 0}, 8, draw::SizeIn::screen, pure_red});
    scene.add(Box{{-9, -9, 1}, {-7, 9, 2}});
    scene.add(Box{{5, -9, 1}, {9, 1, 2}});
    DrawList list = flat_list();
    list.insets.push_back(inset);
    list.inset_pictures.push_back({0, {-8, 6, 0}, {0, 6, 0}, {-8, 0, 0}});

    for (const int scale : {1, 2, 2}) { // The last is from the kept pictures.
        const Image image = draw(list, scale);
        const auto hue = [&](int x, int y) { return hue_of(image.at({x * scale, y * scale})); };
        EXPECT_EQ(hue(140, 105), Hue::green);
        EXPECT_EQ(hue(180, 135), Hue::red);
        EXPECT_EQ(hue(180, 85), Hue::blue);
        EXPECT_EQ(hue(180, 95), Hue::none) << "the inset covers the main view";
        EXPECT_EQ(hue(40, 30), Hue::green);
        EXPECT_EQ(hue(80, 60), Hue::red);
        EXPECT_EQ(hue(80, 30), Hue::none);
        EXPECT_EQ(hue(25, 30), Hue::blue) << "the scene hides the picture";
    }
}

TEST_F(Rendering, AFlattenedShapeThatNoRayCanHitIsNotDrawn) {
    const Image empty = draw(flat_list());
    const Transform flatten = Transform::from_trs({0, 0, 0}, Rotation::about({1, 2, 3}, 20), {3, 3, 0});
    for (const Shape& shape : {Shape{Sphere{}}, Shape{Box{}}, Shape{Lines::polyline({{0, 0, 0}, {1, 1, 1}})},
                               Shape{Points{{{1, 0, 0}}}}})
        scene.add(shape, flatten);
    EXPECT_TRUE(draw(flat_list()).pixels == empty.pixels);
}

TEST_F(Rendering, ASpriteWithNoScaleAlongItsNormalIsLitAndCulledAsAnyOther) {
    const Mesh sprite = make_grid({2, 2});
    for (int degrees = 20; degrees < 360; degrees += 45) {
        const auto picture = [&](double thickness) {
            scene = Scene{};
            scene.add(sprite, Transform::from_trs({0, 0, 0}, Rotation::about({1, 0.2, 0.1}, degrees),
                                                  {5, thickness, 5}) *
                                  Transform::from_trs({0, 0, 0}, Rotation::about({0, 1, 0}, 31)));
            return draw(flat_list()).at({101, 75});
        };
        const render::Rgb expected = picture(1);
        EXPECT_NEAR(picture(0).blue, expected.blue, 2) << degrees;
        EXPECT_EQ(hue_of(expected), Hue::blue) << degrees;
        DrawList list = flat_list();
        list.cull = Cull::back;
        expect_same_as_rays(list);
    }
}

TEST_F(Rendering, ANearPlaneThatTheMiddleRayNeverMeetsCutsThePictureAsItCutsRays) {
    scene.add(Box{{-3, -3, -1}, {3, 3, 1}});
    CameraMatrices camera = matrices(View{LookAt{{0, 0, 8}, {0, 0, 0}}, viewport});
    // As for a mirror of level water: the near plane is y = -1, and all below it shows.
    Mat4 rows = glm::transpose(camera.projection.matrix);
    rows[2] = Vec4{0, -1, 0, -1} - rows[3];
    camera.projection.matrix = glm::transpose(rows);
    const DrawList list = list_for({camera, viewport});
    const Image image = draw(list);
    EXPECT_EQ(hue_of(image.at({100, 120})), Hue::blue);
    EXPECT_EQ(hue_of(image.at({100, 85})), Hue::none);
    expect_same_as_rays(list);
}

TEST(Simplification, HalvesAtLeastAndStaysWithinItsError) {
    const Mesh ball = make_sphere({128, 64}, {.tree = Tree::skip});
    const auto of_mesh = render::simplify(render::drawable(render::arrays_of(ball, nullptr)), Box{});
    const auto of_cloud = render::simplify({render::Primitive::points, ball.positions()}, Box{});
    for (const auto* copies : {&of_mesh, &of_cloud}) {
        ASSERT_GT(copies->size(), 1U);
        EXPECT_LT(copies->front().positions.size(), ball.vertex_count() * 6 / 10);
        for (const render::MeshArrays& copy : *copies)
            for (const Vec3f& position : copy.positions)
                EXPECT_NEAR(glm::length(position), 1, copy.error);
    }
}

TEST(Normals, AreSmoothOnACurveAndLeftToTheTriangleOnACrease) {
    const Mesh ball = make_sphere({32, 16});
    const auto normals = render::smooth_normals(ball.positions(), ball.indices());
    for (std::size_t i = 0; i < normals.size(); ++i)
        EXPECT_GT(glm::dot(normals[i], ball.positions()[i]), 0.999F);
    const Mesh box = make_box();
    EXPECT_EQ(render::smooth_normals(box.positions(), box.indices()), std::vector<Vec3f>(8, Vec3f{0}));
}

TEST(Comparison, TellsAShiftedEdgeFromAWrongAnswer) {
    const render::Answer a = draw::GpuHit{ObjectId{1}, 0, 0, 0};
    const render::Answer same_face = draw::GpuHit{ObjectId{1}, 0, 1, 0};
    const render::Answer b = draw::GpuHit{ObjectId{1}, 0, 2, 1};
    const std::vector<render::Answer> first{a, a, b, b, {}, {}, a};
    const std::vector<render::Answer> second{same_face, b, b, b, {}, {}, b};
    const auto counts = render::count(render::compare(first, second, {7, 1}));
    EXPECT_EQ(counts.differ, 2U);
    EXPECT_EQ(counts.differ_off_edges, 1U);
}

} // namespace
} // namespace raypick::test
