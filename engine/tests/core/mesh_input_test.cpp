#include "support.hpp"

#include <numbers>
#include <numeric>

namespace raypick::testing {
namespace {

Mesh polygon_of(const std::vector<Vec3>& outline) {
    std::vector<std::uint32_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0U);
    return Mesh::from_polygons(outline, std::move(corners), {static_cast<std::uint32_t>(outline.size())});
}

/// Triangles that overlap, stray outside or are flipped make this more than the polygon's area.
double unsigned_area(const Mesh& mesh) {
    double sum = 0;
    for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle t = triangle_of(mesh, i);
        sum += glm::length(glm::cross(t.b - t.a, t.c - t.a)) / 2;
    }
    return sum;
}

double volume_of(const Mesh& mesh) {
    double sum = 0;
    for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle t = triangle_of(mesh, i);
        sum += glm::dot(t.a, glm::cross(t.b, t.c)) / 6;
    }
    return sum;
}

TEST(MeshInput, TakesInterleavedAndRawVerticesAndShortIndices) {
    struct Vertex {
        glm::vec2 uv;
        glm::vec3 position;
    };
    const std::vector<Vertex> vertices{{{0, 0}, {0, 0, 7}}, {{1, 0}, {1, 0, 7}}, {{0, 1}, {0, 1, 7}}};
    const std::array<std::uint16_t, 3> indices{2, 0, 1};
    const auto bytes = std::as_bytes(std::span{vertices}).subspan(offsetof(Vertex, position));
    for (const Positions& positions :
         {Positions::interleaved(vertices, &Vertex::position), Positions::strided(bytes, sizeof(Vertex))}) {
        const Hit hit = intersect(Ray{{0.2, 0.2, 0}, {0, 0, 1}}, Mesh{positions, indices}).value();
        EXPECT_EQ(hit.distance, 7);
        EXPECT_EQ(hit.triangle->corners[0], 2U);
    }
}

TEST(MeshInput, MovesVectorsInWithoutCopying) {
    std::vector<Vec3f> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Vec3f* const storage = positions.data();
    EXPECT_EQ((Mesh{std::move(positions), {0, 1, 2}}.positions().data()), storage);
}

TEST(MeshInput, RefusesBadDataWithTheCause) {
    for (std::size_t place = 0; place < 40; ++place) {
        std::vector<Vec3f> positions(40, Vec3f{1, 2, 3});
        positions[place][static_cast<int>(place % 3)] =
            place % 2 == 0 ? std::nanf("") : -std::numeric_limits<float>::infinity();
        EXPECT_TRUE(is_refused([&] { return Points{positions}; }, "vertex " + std::to_string(place) + " "));
        std::vector<std::uint32_t> indices(42, 0);
        indices[place] = 4'000'000'000;
        EXPECT_TRUE(is_refused([&] { return Mesh{{{0, 0, 0}}, indices}; }, "index 4000000000"));
    }
    EXPECT_TRUE(is_refused([] { return Points{{{0, 0, 0}, {0, 1e30, 0}}}; }, "limit of 1e+28"));
    EXPECT_TRUE(is_refused([] { return Mesh{{{0, 0, 0}, {1, 0, 0}}, {0, 1}}; }, "3 corners each"));
    EXPECT_TRUE(is_refused([] { return Lines{{{0, 0, 0}, {1, 0, 0}}, {0, 2}}; }, "index 2"));
    EXPECT_TRUE(is_refused([] { return Mesh::from_polygons({{0, 0, 0}}, {0, 0, 0}, {4}); }, "add up to 4"));
    EXPECT_TRUE(is_refused([] { return make_box().with_positions({{0, 0, 0}}); }, "8 vertices"));
    EXPECT_TRUE(is_refused([] { return Positions::strided({}, 8); }, "stride"));
    EXPECT_TRUE(is_refused([] { return make_sphere({2, 2}); }, "too few"));
    EXPECT_TRUE(is_refused([] { return make_grid({100'000, 100'000}); }, "limit"));
}

TEST(MeshInput, MayBeEmpty) {
    const Mesh mesh{std::vector<Vec3f>{}};
    EXPECT_FALSE(mesh.bounds());
    EXPECT_FALSE(intersect(Ray{}, mesh));
    EXPECT_FALSE(Lines::polyline({{1, 2, 3}}).bounds());
}

TEST(Polygons, KeepTheirNumbersAndMarkTheirDiagonals) {
    const Mesh mesh =
        Mesh::from_polygons({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {0, 1, 0, 1, 2, 3}, {2, 4});
    EXPECT_EQ(mesh.face_count(), 2U);
    EXPECT_EQ(mesh.corners(0), (std::array<std::uint32_t, 3>{0, 1, 2}));
    EXPECT_EQ(mesh.corners(1), (std::array<std::uint32_t, 3>{0, 2, 3}));
    EXPECT_EQ(mesh.face_of(1), 1U);
    EXPECT_TRUE(mesh.is_outline(0, 0) && mesh.is_outline(0, 1) && mesh.is_outline(1, 1) &&
                mesh.is_outline(1, 2));
    EXPECT_FALSE(mesh.is_outline(0, 2) || mesh.is_outline(1, 0));
}

TEST(Polygons, ThatAreConcaveAreCoveredExactlyFromAnyFirstCornerEitherWayRound) {
    const std::vector<std::pair<std::vector<glm::dvec2>, double>> outlines{
        {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
        {{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
         3}, // straight and repeated
        {{{0, 0}, {2, 1}, {0, 2}, {1, 1}}, 1},
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
         8}, // a bridged hole
    };
    for (const auto& [flat, area] : outlines)
        for (std::size_t first = 0; first < 2 * flat.size(); ++first) {
            std::vector<Vec3> outline(flat.size());
            for (std::size_t i = 0; i < flat.size(); ++i)
                outline[i] = Vec3{5, flat[(first + i) % flat.size()]};
            if (first >= flat.size())
                std::ranges::reverse(outline);
            const Mesh mesh = polygon_of(outline);
            EXPECT_EQ(mesh.triangle_count(), flat.size() - 2);
            EXPECT_EQ(unsigned_area(mesh), area) << flat.size() << " corners, from " << first;
        }
}

TEST(Polygons, ThatAreRandomStarsAreCoveredExactly) {
    Random random{13};
    for (int i = 0; i < 200; ++i) {
        std::vector<Vec3> outline(4 + random.below(40));
        for (std::size_t n = 0; n < outline.size(); ++n) {
            const double angle =
                2 * std::numbers::pi * static_cast<double>(n) / static_cast<double>(outline.size());
            outline[n] = random.between(0.05, 1) * Vec3{std::cos(angle), 0, std::sin(angle)};
        }
        double area = 0;
        for (std::size_t n = 0; n < outline.size(); ++n)
            area += glm::length(glm::cross(outline[n], outline[(n + 1) % outline.size()])) / 2;
        ASSERT_NEAR(unsigned_area(polygon_of(outline)), area, 1e-6) << i;
    }
}

TEST(Polygons, ThatCrossThemselvesOrHaveNoAreaStillGiveTheirTriangles) {
    EXPECT_EQ(polygon_of({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}, {3, 0.5, 0}}).triangle_count(), 3U);
    EXPECT_EQ(polygon_of({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}}).triangle_count(), 3U);
}

TEST(Generators, FaceOutward) {
    EXPECT_NEAR(volume_of(make_box()), 8, 1e-12);
    EXPECT_NEAR(volume_of(make_sphere()), 4 * std::numbers::pi / 3, 0.02);
    EXPECT_GT(volume_of(make_torus_knot()), 0.5);
    EXPECT_TRUE(is_near(intersect(Ray{{0.1, -1, 0.2}, {0, 1, 0}}, make_grid()).value().normal, {0, 1, 0}));
}

} // namespace
} // namespace raypick::testing
