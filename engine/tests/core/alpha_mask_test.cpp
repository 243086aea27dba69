#include "mesh/attributes.hpp"
#include "support.hpp"

namespace raypick::testing {
namespace {

/// Its UVs are its x and y.
Mesh mapped_triangle() {
    return Mesh{{{-9, -9, 0}, {30, -9, 0}, {-9, 30, 0}}, {0, 1, 2}}.with_uvs({{-9, -9}, {30, -9}, {-9, 30}});
}

/// Finds the alpha at a point, as the cutoff at which the point goes.
double alpha_at(AlphaMask mask, double x, double y) {
    const Mesh mesh = mapped_triangle();
    const TriangleHit hit = intersect(Ray{{x, y, 1}, {0, 0, -1}}, mesh).value().triangle.value();
    mask.cutoff = 0.5;
    for (int bit = 2; bit < 24; ++bit) {
        const double step = 1.0 / (1 << bit);
        mask.cutoff +=
            detail::is_cut_out(mesh.with_alpha_mask(mask).detail_data(), 0, hit.barycentric) ? -step : step;
    }
    return mask.cutoff;
}

std::shared_ptr<AlphaTexture> two_by_two() {
    return std::make_shared<AlphaTexture>(AlphaTexture{2, 2, {0, 51, 102, 255}});
}

TEST(AlphaMasks, CutOutWhatTheirPredicateRefuses) {
    const auto keeps = [](std::uint32_t triangle, const std::array<double, 3>& weights) {
        return triangle == 0 && weights[1] > 0.5;
    };
    const Mesh mesh = mapped_triangle().with_alpha_mask({.keeps = keeps});
    EXPECT_TRUE(intersect(Ray{{11, -8, 1}, {0, 0, -1}}, mesh));
    EXPECT_FALSE(intersect(Ray{{10, -8, 1}, {0, 0, -1}}, mesh));
    EXPECT_FALSE(
        intersect(Ray{{11, -8, 1}, {0, 0, -1}}, mesh.with_alpha_mask({.factor = 0, .keeps = keeps})));
}

TEST(AlphaMasks, SampleAsOpenGlDoes) {
    AlphaMask mask{.texture = two_by_two()};
    EXPECT_NEAR(alpha_at(mask, 0.75, 0.25), 0.2, 1e-6);
    EXPECT_NEAR(alpha_at(mask, 0.25, 0.75), 0.4, 1e-6);
    EXPECT_NEAR(alpha_at(mask, 0.5, 0.5), 0.4, 1e-6);
    EXPECT_NEAR(alpha_at(mask, 1, 0.75), 0.7, 1e-6); // half of each side, as it repeats
    mask.wrap_u = TextureWrap::clamp;
    EXPECT_NEAR(alpha_at(mask, 1, 0.75), 1, 1e-6);

    mask.filter = TextureFilter::nearest;
    const auto along_u = [&](TextureWrap wrap) {
        mask.wrap_u = wrap;
        std::string texels;
        for (int texel = -4; texel < 4; ++texel)
            texels += alpha_at(mask, 0.5 * texel + 0.01, -0.01) > 0.7 ? '1' : '0';
        return texels;
    };
    EXPECT_EQ(along_u(TextureWrap::repeat), "01010101");
    EXPECT_EQ(along_u(TextureWrap::clamp), "00000111");
    EXPECT_EQ(along_u(TextureWrap::mirror), "01100110");
}

TEST(AlphaMasks, MultiplyFactorTextureAndVertexAlpha) {
    EXPECT_NEAR(alpha_at({.vertex_alpha = {0, 1, 0}, .factor = 0.5}, 4, 0), 0.5 / 3, 1e-6);
    EXPECT_NEAR(
        alpha_at({.texture = two_by_two(), .uv_transform = {0, 1, 2, 0, 0.25, 0}, .factor = 0.5}, 0.25, 0.25),
        0.1, 1e-6);
    EXPECT_NEAR(alpha_at({.texture = two_by_two(), .uvs = std::vector<float>(6, 0.75F)}, 0.25, 0.25), 1,
                1e-6);
    const Mesh opaque = mapped_triangle().with_alpha_mask({.vertex_alpha = {1, 1, 1}, .cutoff = 1});
    EXPECT_FALSE(detail::is_cut_out(opaque.detail_data(), 0, {0.7, 0.2, 0.1}));
}

TEST(AlphaMasks, AndUvsOutlastOtherChanges) {
    const std::vector<std::array<double, 2>> corners{{0, 0}, {0, 0}, {0, 0},
                                                     {1, 2}, {3, 4}, {5, std::nan("")}};
    const Mesh mesh = square_at(0)
                          .with_uvs(corners, UvLayout::per_corner)
                          .with_alpha_mask({two_by_two()})
                          .with_sides(Sides::both)
                          .with_rig({})
                          .with_pose({})
                          .baked()
                          .with_tree();
    const Uv uv = detail::uv_at(mesh.detail_data(), 1, {0.5, 0.25, 0.25});
    EXPECT_EQ(std::pair(uv.u, uv.v), std::pair(2.5, 2.0));
    EXPECT_TRUE(mesh.alpha_mask() != nullptr && mesh.sides() == Sides::both);
}

TEST(AlphaMasks, RefuseBadDataWithTheCause) {
    const auto refuses = [](const AlphaMask& mask, const char* words) {
        return is_refused([&] { return square_at(0).with_alpha_mask(mask); }, words);
    };
    EXPECT_TRUE(refuses({two_by_two()}, "needs UVs"));
    EXPECT_TRUE(refuses({std::make_shared<AlphaTexture>(AlphaTexture{2, 2, {0}})}, "1 for 2 by 2"));
    EXPECT_TRUE(refuses({.vertex_alpha = {1}}, "1 alphas"));
    EXPECT_TRUE(refuses({.cutoff = std::nan("")}, "finite"));
    EXPECT_TRUE(is_refused([] { return square_at(0).with_uvs(std::vector<float>(6)); }, "3 UVs"));
}

} // namespace
} // namespace raypick::testing
