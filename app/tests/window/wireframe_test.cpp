// The edges of the meshes' triangles, drawn over their surfaces.

#include "window/rendering.hpp"

namespace raypick::test {
namespace {

class Wireframe : public Rendering {
protected:
    /// Draws a list in pale gray, without and with the wireframe.
    void draw_both(DrawList list, int scale = 1) {
        list.scene.color_of = [](ObjectId /*object*/, std::uint32_t /*part*/) { return color; };
        plain = draw(list, scale);
        list.scene.wireframe = true;
        wired = draw(list, scale);
    }

    /// The share of a pixel's light that the wireframe takes away.
    [[nodiscard]] double darkening(Pixel pixel) const {
        return 1 - static_cast<double>(wired.at(pixel).green) / plain.at(pixel).green;
    }

    /// From 50, 25 to 150, 125 in `flat_list`, with its diagonal from the top left.
    static Mesh square() { return {{{-5, 5, 0}, {-5, -5, 0}, {5, -5, 0}, {5, 5, 0}}, {0, 1, 2, 0, 2, 3}}; }

    static constexpr draw::Color color{0.8F, 0.8F, 0.8F};
    Image plain;
    Image wired;
};

TEST_F(Wireframe, IsOfOneWidthAtEveryScaleAndLeavesTheFacesAlone) {
    scene.add(square());
    std::vector<double> widths;
    for (const int scale : {1, 2}) {
        draw_both(flat_list(), scale);
        double sum = 0;
        for (int column = 60 * scale; column < 140 * scale; ++column)
            sum += darkening({column, 75 * scale});
        widths.push_back(sum / scale);
        EXPECT_GT(darkening({100 * scale, 75 * scale}), 0.4);
        EXPECT_EQ(darkening({105 * scale, 75 * scale}), 0);
    }
    EXPECT_NEAR(widths[0], widths[1], 0.2);
    EXPECT_EQ(draw(flat_list()).at({100, 75}), draw(flat_list()).at({101, 74})) << "it goes when turned off";
}

TEST_F(Wireframe, IsHiddenByANearerSurfaceAndCutByASection) {
    scene.add(square());
    scene.add(Box{{-1, -1, -1}, {1, 1, 0.01}});
    scene.set_sections({Plane{{3, 0, 0}, {1, 0, 0}}});
    draw_both(flat_list());
    EXPECT_GT(darkening({120, 95}), 0.4);
    EXPECT_EQ(darkening({100, 75}), 0);
    EXPECT_EQ(darkening({140, 115}), 0);
}

TEST_F(Wireframe, FollowsAPose) {
    Rig rig;
    rig.morph_targets = {std::vector<Vec3f>(4, {2, 0, 0})};
    scene.add(square().with_rig(rig).with_pose({.morph_weights = {1}}));
    draw_both(flat_list());
    EXPECT_GT(darkening({120, 75}), 0.4);
    EXPECT_EQ(darkening({100, 75}), 0);
}

TEST_F(Wireframe, LiesOnTheEdgesOfTheTrianglesThatRaysReport) {
    scene.add(make_grid({8, 8}), Transform::from_trs({0, 0, 0}, {}, {8, 8, 8}));
    const View view{LookAt{{3, 15, 6}, {0, 0, 0}}, viewport};
    draw_both(list_for(view));
    const auto triangle_at = [&](double x, double y) { return pick(scene, view, {x, y})->triangle->index; };
    int on_edges = 0;
    for (int row = 60; row < 90; ++row) {
        for (int column = 80; column < 120; ++column) {
            const auto edge_within = [&](double reach) {
                const double x = column + 0.5;
                const double y = row + 0.5;
                return triangle_at(x - reach, y - reach) != triangle_at(x + reach, y + reach) ||
                       triangle_at(x - reach, y + reach) != triangle_at(x + reach, y - reach);
            };
            on_edges += edge_within(0.25) ? 1 : 0;
            EXPECT_TRUE(!edge_within(0.25) || darkening({column, row}) > 0.2) << column << ", " << row;
            EXPECT_TRUE(edge_within(1.5) || darkening({column, row}) < 0.02) << column << ", " << row;
        }
    }
    EXPECT_GT(on_edges, 100);
}

TEST_F(Wireframe, OfADenseMeshIsAnEvenTint) {
    // With no wireframe, a coarser level of detail is drawn for this.
    scene.add(make_grid({200, 200}), Transform::from_trs({0, 0, 0}, {}, {5, 5, 5}));
    draw_both(list_for({LookAt{{0, 20, 0}, {0, 0, 0}, Orthographic{15}}, viewport}));
    for (int column = 60; column < 140; ++column)
        EXPECT_NEAR(darkening({column, 75}), 0.15, 0.07) << column;
}

} // namespace
} // namespace raypick::test
