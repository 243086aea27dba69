// Doubles give answers to their own precision, wherever they lie.
#include "support.hpp"

namespace raypick::testing {
namespace {

const Vec3 site{500'000.1, 4'000'000.1, 120.1};

/// A square of two triangles in the plane of the site's y, facing -y.
std::vector<Vec3> wall_corners() {
    return {site + Vec3{-1, 0, -1}, site + Vec3{1, 0, -1}, site + Vec3{1, 0, 1}, site + Vec3{-1, 0, 1}};
}

const std::vector<std::uint32_t> wall_indices{0, 1, 2, 0, 2, 3};
const Ray at_wall{{site.x + 0.3, 3'999'999, site.z}, {0, 1, 0}};

TEST(Doubles, KeepTheirDigitsHoweverTheyAreGiven) {
    const std::vector<Vec3> corners = wall_corners();
    std::vector<double> flat;
    std::vector<std::array<double, 3>> arrays;
    for (const Vec3& corner : corners) {
        flat.insert(flat.end(), {corner.x, corner.y, corner.z});
        arrays.push_back({corner.x, corner.y, corner.z});
    }
    const Mesh of_floats = square_at(0);
    for (const Mesh& wall :
         {Mesh{corners, wall_indices}, Mesh{flat, wall_indices, {Tree::skip}}, Mesh{arrays, wall_indices},
          Mesh{{corners[0], corners[1], corners[2], corners[3]}, wall_indices},
          Mesh::from_polygons(corners, {0, 1, 2, 3}, {4}), of_floats.with_positions(corners),
          Mesh{corners, wall_indices}.submesh(wall_indices)}) {
        EXPECT_NEAR(intersect(at_wall, wall).value().distance, 1.1, 1e-9);
        EXPECT_EQ(wall.bounds()->max, corners[2]);
        EXPECT_EQ(wall.posed_position(1).vec(), corners[1]);
        EXPECT_EQ(wall.positions()[1], Vec3f{corners[1]});
        EXPECT_EQ(tight_bounds(Object{{{wall}}})->min, corners[0]);
    }
}

TEST(Doubles, HaveNoRimOfAFloatsRounding) {
    const Mesh wall{wall_corners(), wall_indices};
    EXPECT_TRUE(intersect(Ray{site + Vec3{1, -1, 0}, {0, 1, 0}}, wall));
    EXPECT_FALSE(intersect(Ray{site + Vec3{1 + 5e-8, -1, 0}, {0, 1, 0}}, wall));
}

TEST(Doubles, SurviveEditsAndPoses) {
    Scene scene;
    const ObjectId wall = scene.add(Mesh{wall_corners(), wall_indices});
    std::vector<Vec3> moved = wall_corners();
    for (Vec3& corner : moved)
        corner.y += 0.003;
    scene.move_vertices(wall, 0, {0, 1, 2, 3}, moved);
    EXPECT_NEAR(cast(scene, at_wall).value().distance, 1.103, 1e-9);
    scene.remove(wall);
    scene.move_vertices(scene.add(square_at(0)), 0, {0, 1, 2, 3}, moved);
    EXPECT_NEAR(cast(scene, at_wall).value().distance, 1.103, 1e-9) << "a mesh of floats takes doubles too";

    const Transform turn_about_site =
        Transform::from_trs(site + Vec3{0, 0.01, 0}, Rotation::about({0, 1, 0}, 90)) *
        Transform::from_trs(-site);
    const Mesh posed = Mesh{wall_corners(), wall_indices}
                           .with_rig({.joints = {0, 0, 0, 0}, .weights = {1, 1, 1, 1}})
                           .with_pose({.joints = {turn_about_site}});
    EXPECT_NEAR(intersect(at_wall, posed).value().distance, 1.11, 1e-6);
    EXPECT_NEAR(intersect(at_wall, posed.baked()).value().distance, 1.11, 1e-6);
}

TEST(Doubles, RefuseWhatFloatsDo) {
    EXPECT_TRUE(is_refused([] { return Points{std::vector<Vec3>{site, {0, std::nan(""), 0}}}; }, "vertex 1"));
    EXPECT_TRUE(is_refused([] { return Points{std::vector<Vec3>{site, {0, 1e300, 0}}}; }, "limit"));
}

/// The same knot near the origin and at the site, in the same numbers but for a shift that rounds nothing.
struct Twins {
    Vec3 shift{524'288, 4'194'304, 128};
    std::vector<Vec3> at_home;
    std::vector<Vec3> away;
    std::vector<std::uint32_t> indices;

    /// A second knot stays at the origin if `is_split`, so that no local origin suits both.
    explicit Twins(bool is_split) {
        const Mesh knot = make_torus_knot({96, 8});
        indices.assign(knot.indices().begin(), knot.indices().end());
        for (const Vec3f& position : knot.positions()) {
            away.push_back(1.1 * Vec3{position} + shift);
            at_home.push_back(away.back() - shift);
        }
        for (std::size_t i = 0, count = away.size(); i < 2 * count && is_split; ++i)
            away.push_back(at_home[i % count] * (i < count ? 1.0 : 2.0));
    }
};

TEST(Doubles, GiveEveryQueryTheAnswerThatItHasAtTheOrigin) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        Dice dice{seed};
        const Twins twins{seed % 2 == 1};
        const BuildOptions build{seed % 4 < 2 ? Tree::build : Tree::skip};
        Scene local;
        Scene distant;
        local.add(Mesh{twins.at_home, twins.indices, build});
        distant.add(Mesh{twins.away, twins.indices, build});
        const auto expect_same = [&](const std::optional<SceneHit>& there,
                                     const std::optional<SceneHit>& here) {
            ASSERT_EQ(there.has_value(), here.has_value()) << "seed " << seed;
            EXPECT_TRUE(!here || is_near(there->point - twins.shift, here->point, 1e-6)) << "seed " << seed;
        };
        const Vec3 eye = glm::round(dice.of_length(4, 5) * 8.0) / 8.0;
        const View here{LookAt{eye, {0, 0, 0}}, {.size = {120, 90}}};
        const View there{LookAt{eye + twins.shift, twins.shift}, {.size = {120, 90}}};
        for (int i = 0; i < 40; ++i) {
            const WindowPoint cursor{dice.between(35, 85), dice.between(20, 70)};
            for (const QueryOptions& options :
                 {QueryOptions{}, {.radius = 3}, {.radius = 3, .snap = Snap::on}})
                expect_same(pick(distant, there, cursor, options), pick(local, here, cursor, options));
            const Vec3 point = glm::round(dice.in_cube(1) * 64.0) / 64.0;
            expect_same(nearest(distant, point + twins.shift), nearest(local, point));
            const Vec3 vertex = twins.away[dice.below(twins.at_home.size())];
            EXPECT_TRUE(cast_any(distant, Segment{there.eye(), vertex})) << "seed " << seed;
        }
        const Region region = Region::rectangle({30, 20}, {62, 70});
        for (const Sight sight : {Sight::through, Sight::visible})
            EXPECT_EQ(
                select(distant, there, region, {.sight = sight, .level = Level::faces}).at(0).parts[0].faces,
                select(local, here, region, {.sight = sight, .level = Level::faces}).at(0).parts[0].faces);
    }
}

TEST(Doubles, InLinesAndPointsKeepTheirDigitsBesideAStray) {
    std::vector<Vec3> positions = wall_corners();
    positions.emplace_back(0, 0, 0);
    for (const Shape& shape : {Shape{Points{positions}}, Shape{Lines{positions, {0, 1, 3, 4}}}}) {
        Scene scene;
        scene.add(shape);
        EXPECT_TRUE(
            is_near(nearest(scene, positions[1] + Vec3{0.01, 0, 0}).value().point, positions[1], 1e-9));
        EXPECT_EQ(scene.bounds()->min, Vec3(0));
    }
}

TEST(Doubles, FarFromTheOriginTestNoMoreTrianglesThanNearIt) {
    Twins twins{false};
    twins.away.emplace_back(0, 0, 0);
    const auto tested = [&](const std::vector<Vec3>& positions, const Vec3& shift) {
        Scene scene;
        scene.add(Mesh{positions, twins.indices});
        return trace(scene, Ray{shift + twins.at_home[0] + Vec3{0, 0, 3}, {0, 0, -1}}).triangles_tested;
    };
    EXPECT_LE(tested(twins.away, twins.shift), 2 * tested(twins.at_home, Vec3{0}));
}

} // namespace
} // namespace raypick::testing
