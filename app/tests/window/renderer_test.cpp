// The renderer on real OpenGL, judged by its pixels and against ray picking.

#include "render/comparison.hpp"
#include "render/detail_levels.hpp"
#include "render/gl.hpp"
#include "render/renderer.hpp"
#include "window/screen.hpp"

#include <raypick/raypick.hpp>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace raypick::test {
namespace {

using editor::DrawList;
using render::Image;

constexpr editor::Color pure_red{1, 0, 0};
constexpr editor::Color pure_green{0, 1, 0};
constexpr editor::Color pure_blue{0, 0, 1};

/// The suite shares one context and renderer, so its shaders compile once.
class Rendering : public testing::Test {
protected:
    static void SetUpTestSuite() {
        use_test_screen();
        ASSERT_TRUE(glfwInit());
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwMakeContextCurrent(glfwCreateWindow(16, 16, "rendering", nullptr, nullptr));
        ASSERT_TRUE(gladLoadGL(glfwGetProcAddress));
        renderer.emplace();
    }

    static void TearDownTestSuite() {
        renderer.reset();
        glfwTerminate();
    }

    /// The scene in blue, as it is now.
    DrawList list_for(const View& view) {
        DrawList list{view};
        list.scene = {&scene, ++revision,
                      [](ObjectId /*object*/, std::uint32_t /*part*/) { return pure_blue; }};
        return list;
    }

    /// Ten window units to the world's one, with the origin at 100, 75.
    DrawList flat_list() { return list_for({LookAt{{0, 0, 20}, {0, 0, 0}, Orthographic{15}}, viewport}); }

    Image draw(const DrawList& list, int scale = 1) {
        const render::Surface surface{{200 * scale, 150 * scale}, {200, 150}};
        render::Canvas canvas{{.depth = true}};
        answers.clear();
        EXPECT_TRUE(eventually([&] {
            renderer->draw(list, surface, render::Quality::full, &canvas);
            for (const editor::InputEvent& answer : renderer->take_answers())
                answers.push_back(answer);
            return !renderer->busy() && !renderer->drafted();
        }));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return render::read_target(surface.pixels);
    }

    void expect_same_as_rays(DrawList list, int scale = 1) {
        list.id_display = editor::IdDisplay::disagreements;
        draw(list, scale);
        ASSERT_EQ(answers.size(), 1U);
        const auto counts = std::get<editor::GpuCompared>(answers[0]);
        const WindowSize size = list.view.viewport().size;
        EXPECT_EQ(counts.pixels, size.width * size.height * scale * scale);
        EXPECT_LT(counts.differ, counts.pixels / 200);
        EXPECT_EQ(counts.differ_off_edges, 0U);
    }

    void add_one_of_each(const Transform& place = {}) {
        scene.add(Plane{{0, -2, 0}, {0, 1, 0.1}}, place);
        scene.add(Sphere{{-2, 0, 0}, 1}, place * Transform::from_trs({0, 0, 0}, {}, {1, 1.5, 1}));
        scene.add(Box{}, place * Transform::from_trs({2, 0, 0}, Rotation::about({1, 2, 3}, 40), {-1, 1, 1}));
        scene.add(make_torus_knot({24, 4}), place * Transform::from_trs({0, 1, 1}, {}, {2, 2, 2}));
    }

    static inline std::optional<render::Renderer> renderer;
    static inline std::uint64_t revision = 0;
    Viewport viewport{.size = {200, 150}};
    Scene scene;
    std::vector<editor::InputEvent> answers;
};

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
        list.balls.push_back({place + Vec3{0, -1, 3} * scale, 0.3 * scale, editor::SizeIn::world, pure_red});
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
    scene.add({.parts = {{Sphere{{1, 0, 4}, 2}}}, .visibility = {.layer = 3}});
    scene.add({.parts = {{Sphere{{0, 0, 0}, 9}}}, .visibility = {.visible = false}});
    for (const int count : {1, 9}) { // past the 6 that are clip planes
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
        const auto picked = std::get<editor::GpuPicked>(answers[0]).hit;
        const auto expected = pick(scene, view, at);
        ASSERT_EQ(picked.has_value(), expected.has_value()) << x;
        if (expected && expected->triangle) {
            EXPECT_EQ(picked, (editor::GpuHit{expected->object, 0, expected->triangle->index,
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
    list.lines[0].stroke = editor::Stroke::dashed;
    const Image image = draw(list);
    int gaps = 0;
    for (int column = 0; column < 90; ++column)
        gaps += red_in_column(image, column) < 1 ? 1 : 0;
    EXPECT_TRUE(gaps > 15 && gaps < 60) << gaps;
}

TEST_F(Rendering, AHandleBehindAnObjectIsDimmedHiddenOrShown) {
    scene.add(Box{{-9, -3, -1}, {9, 3, 1}});
    DrawList list = flat_list();
    using editor::Behind;
    for (const auto& [x, behind] :
         {std::pair{-5, Behind::hidden}, std::pair{0, Behind::dimmed}, std::pair{5, Behind::shown}})
        list.balls.push_back({{x, 0, -5}, 8, editor::SizeIn::screen, pure_red, 0, behind});
    list.cones.push_back({{8, 1, 5}, {0, 1, 0}, 2, 1, editor::SizeIn::world, pure_green});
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

    list.hovered = editor::Target{box, std::nullopt};
    EXPECT_GT(draw(list).at(beside_box).blue, 200);
    list.hovered.reset();

    const std::vector<editor::Target> outlined{{box, 0}};
    const std::vector<editor::SelectedFaces> faces{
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

TEST(CoarseCopies, HalveAtLeastAndStayWithinTheirError) {
    const Mesh ball = make_sphere({128, 64}, {.tree = Tree::skip});
    const auto of_mesh = render::coarse_copies({ball.positions(), ball.positions(), ball.indices()}, Box{});
    const auto of_cloud = render::coarse_copies({ball.positions(), {}, {}}, Box{});
    for (const auto* copies : {&of_mesh, &of_cloud}) {
        ASSERT_GT(copies->size(), 1U);
        EXPECT_LT(copies->front().positions.size(), ball.vertex_count() * 6 / 10);
        for (const render::CoarseMesh& copy : *copies)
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
    const render::Answer a = editor::GpuHit{ObjectId{1}, 0, 0, 0};
    const render::Answer same_face = editor::GpuHit{ObjectId{1}, 0, 1, 0};
    const render::Answer b = editor::GpuHit{ObjectId{1}, 0, 2, 1};
    const std::vector<render::Answer> first{a, a, b, b, {}, {}, a};
    const std::vector<render::Answer> second{same_face, b, b, b, {}, {}, b};
    const auto counts = render::count(render::compare(first, second, {7, 1}));
    EXPECT_EQ(counts.differ, 2U);
    EXPECT_EQ(counts.differ_off_edges, 1U);
}

} // namespace
} // namespace raypick::test
