// Gaussian splats on real OpenGL: their colors against the engine's opacities, and their median depth.

#include "render/splats/splat_table.hpp"
#include "window/rendering.hpp"

#include <raypick/io/model.hpp>

namespace raypick::test {
namespace {

class SplatRendering : public Rendering {
protected:
    ObjectId add(const std::vector<Splat>& splats, std::vector<io::Vec4f> colors,
                 const Transform& place = {}) {
        const ObjectId id = scene.add(
            Splats{splats.size(), [&](std::size_t i) { return splats[i]; }, {.tree = Tree::skip}}, place);
        appearances[id] = std::make_shared<const io::Appearance>(
            io::Appearance{.materials = {{}}, .colors = std::move(colors)});
        return id;
    }

    DrawList colored(DrawList list) {
        list.scene.appearance_of = [this](ObjectId id, std::uint32_t /*part*/) { return appearances[id]; };
        return list;
    }

    /// The splats must be white, and alone in the scene.
    void expect_engines_opacities(ObjectId id, const View& view) {
        const Image behind = draw(DrawList{view});
        const Image image = draw(colored(list_for(view)));
        int covered = 0;
        int wrong = 0;
        for (int row = 0; row < 150; row += 3)
            for (int column = 0; column < 200; column += 3) {
                const auto steps = opacity_along(scene, ray_through(view, {column + 0.5, row + 0.5}), id);
                const double opacity = steps.empty() ? 0 : steps.back().opacity;
                const double expected = std::lerp<double>(behind.at({column, row}).red, 255, opacity);
                covered += opacity > 0.05 ? 1 : 0;
                wrong += std::abs(image.at({column, row}).red - expected) > 3 ? 1 : 0;
            }
        EXPECT_GT(covered, 100);
        EXPECT_EQ(wrong, 0);
    }

    static Splat ball(const Vec3& center, double size) {
        return Splat::from_scale_and_rotation(center, {size, size, size}, {0, 0, 0, 1}, 1);
    }

    static inline const io::Vec4f white{1, 1, 1, 1};
    static inline const io::Vec4f red{1, 0, 0, 1};
    static inline const io::Vec4f green{0, 1, 0, 1};
    std::map<ObjectId, std::shared_ptr<const io::Appearance>> appearances;
};

TEST_F(SplatRendering, IsAsOpaqueAsTheEngineSaysInAnyViewAndAtAnyScale) {
    // They are a flat disc, a needle, a blob, an absent one, and a haze that holds the camera.
    const std::vector splats{Splat::from_scale_and_rotation({-1, 0, 0}, {0.8, 0.5, 0}, {1, 2, 0, 3}, 0.9),
                             Splat::from_scale_and_rotation({0, 0.5, 1}, {2, 0.03, 0.02}, {0, 1, 2, 4}, 1),
                             Splat::from_scale_and_rotation({1, -0.5, 0}, {0.3, 0.6, 0.4}, {3, 1, 2, 1}, 0.6),
                             ball({NAN, 0, 0}, 1),
                             Splat::from_scale_and_rotation({0, 2, -4}, {9, 5, 7}, {0, 1, 0, 4}, 0.2)};
    for (const double size : {1.0, 1e-9, 1e9}) {
        SCOPED_TRACE(size);
        const Vec3 middle = size * Vec3{1e6, 0, -3e6};
        scene = Scene{};
        const ObjectId id =
            add(splats, std::vector(splats.size(), white),
                Transform::from_trs(middle, Rotation::about({1, 1, 0}, 20), size * Vec3{-1.5, 1, 0.7}));
        LookAt camera{middle + size * Vec3{1, 1, 5}, middle, Perspective{}, {0.1 * size, 100 * size}};
        expect_engines_opacities(id, {camera, viewport});
        camera.lens = Orthographic{5 * size};
        scene.set_sections({Plane{middle, {1, 0, 1}}});
        expect_engines_opacities(id, {camera, viewport});
    }
}

TEST_F(SplatRendering, BlendsFromFarToNearAmongMeshesAndOtherParts) {
    add({ball({-4, 0, 2}, 1), ball({-4, 0, -2}, 1), ball({4, 0, 0}, 1.5)}, {red, green, red});
    scene.add(Box{{4, -2, 1}, {6, 2, 2}});
    DrawList list = colored(flat_list());
    Image image = draw(list);
    EXPECT_EQ(hue_of(image.at({60, 75})), Hue::red);
    EXPECT_EQ(hue_of(image.at({143, 75})), Hue::blue);
    list.view = {LookAt{{0, 0, -20}, {0, 0, 0}, Orthographic{15}}, viewport};
    image = draw(list);
    EXPECT_EQ(hue_of(image.at({140, 75})), Hue::green);
    EXPECT_EQ(hue_of(image.at({57, 75})), Hue::red);

    // One part stands inside another, as a chair does in a room.
    scene = Scene{};
    std::vector room(64, ball({0, 0, -5}, 3));
    room.resize(128, ball({-5, 0, 5}, 0.5));
    add(room, std::vector(room.size(), red));
    add(std::vector(4, ball({-2.5, 0, 0}, 3)), std::vector(4, green));
    image = draw(colored(flat_list()));
    EXPECT_EQ(hue_of(image.at({90, 75})), Hue::green);
    EXPECT_EQ(hue_of(image.at({50, 75})), Hue::red);
}

TEST_F(SplatRendering, ShowsWhatAClickTakesBehindAVolume) {
    const ObjectId id = add(std::vector(3, ball({0, 0, 4}, 2)), std::vector(3, red));
    scene.add(Box{});
    EXPECT_EQ(hue_of(draw(colored(flat_list())).at({100, 75})), Hue::red);
    scene.set_role(id, Role::volume);
    EXPECT_EQ(hue_of(draw(colored(flat_list())).at({100, 75})), Hue::blue);
}

TEST_F(SplatRendering, ReachesSplatsPastTheFirstPageOfItsTextures) {
    // The one in sight is the smallest and the nearest, so it comes last in the table and in the order.
    std::vector splats(render::PagedTexture::page + 600, ball({100, 0, 0}, 2));
    splats[7] = ball({0, 0, 1}, 1);
    std::vector colors(splats.size(), red);
    colors[7] = green;
    add(splats, std::move(colors));
    EXPECT_EQ(hue_of(draw(colored(flat_list())).at({100, 75})), Hue::green);
}

TEST_F(SplatRendering, ASelectionIsOutlinedWhereItIsHalfOpaqueAndChosenSplatsAreTinted) {
    const ObjectId id = add({ball({-4, 0, 0}, 1.5), ball({4, 0, 0}, 2)}, {green, green});
    DrawList list = colored(flat_list());
    const Image plain = draw(list);
    const std::vector<draw::ObjectRef> outlined{{id, std::nullopt}};
    list.selection = {.outlined = &outlined, .revision = 1};
    const Image image = draw(list);
    // Alpha is one half at 1.18 standard deviations, which is 23.5 pixels here.
    EXPECT_GT(image.at({164, 75}).red, 150);
    EXPECT_EQ(image.at({171, 75}), plain.at({171, 75}));

    const std::vector<draw::SelectedFaces> chosen{{id, 0, {0}}};
    list.selection = {.faces = &chosen, .revision = 2};
    const Image tinted = draw(list);
    EXPECT_GT(tinted.at({60, 75}).red, 100);
    EXPECT_EQ(tinted.at({140, 75}), plain.at({140, 75}));
}

TEST_F(SplatRendering, TheTeaSetsMedianDepthIsWhereRaysHitIt) {
    scene.add(io::read_model("raypick:splats").parts.at(0).shape);
    scene.add(Box{{0.6, 0, 0.5}, {1, 1, 1}});
    DrawList list = list_for({LookAt{{0.5, 2, 4}, {0, 0.8, 0}}, viewport});
    list.id_display = draw::IdDisplay::disagreements;
    draw(list);
    const auto counts = std::get<draw::GpuCompared>(answers.at(0));
    const draw::SplatsCompared splats = counts.splats.value();
    EXPECT_GT(splats.off_edges.pixels, 2000U);
    EXPECT_GT(splats.everywhere.pixels, splats.pixels * 99 / 100);
    // The set is 3 wide, and a splat's standard deviation is about 0.02.
    EXPECT_LT(splats.off_edges.median, 0.002);
    EXPECT_LT(splats.off_edges.percentile_99, 0.02);
    EXPECT_GT(splats.off_edges.worst, 0) << "two methods that sort differently cannot agree everywhere";
}

} // namespace
} // namespace raypick::test
