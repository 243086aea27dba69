// The ID buffer behind `Sight::visible` must give what a ray at every pixel gives.
#include "pick_checks.hpp"

#include <set>

namespace raypick::tools_test {
namespace {

using Seen = std::set<std::tuple<ObjectId, std::uint32_t, std::uint32_t>>;

Seen seen_by_rays(const Scene& scene, const View& view, const QueryOptions& filters) {
    Seen seen;
    const auto& [size, offset, scale] = view.viewport();
    for (int row = 0; row < size.height * scale; ++row)
        for (int column = 0; column < size.width * scale; ++column)
            if (const auto hit = pick(scene, view, pixel_center(view.viewport(), {column, row}), filters))
                seen.insert({hit->object, hit->part, hit->triangle ? hit->triangle->face : 0});
    return seen;
}

Seen seen_by_select(const Scene& scene, const View& view, const QueryOptions& filters) {
    Seen seen;
    for (const Selected& object : select(scene, view, Region::rectangle({0, 0}, {1000, 1000}),
                                         {Coverage::touching, Sight::visible, Level::faces, filters}))
        for (const SelectedPart& part : object.parts)
            for (const std::uint32_t face : part.faces.empty() ? std::vector<std::uint32_t>{0} : part.faces)
                seen.insert({object.object, part.part, face});
    return seen;
}

TEST(SelectVisible, EqualsRaysOverSeveralTilesOfEverySurface) {
    std::size_t total = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        Dice dice{seed};
        const Mesh knot = make_torus_knot({200, 12});
        std::vector<float> alpha(knot.vertex_count());
        std::ranges::generate(alpha, [&] { return static_cast<float>(dice.between(0, 1)); });
        Scene scene;
        for (const Shape& shape : std::vector<Shape>{
                 knot, randomly_posed(knot, dice), knot.with_alpha_mask({.vertex_alpha = alpha}), Box{},
                 Sphere{}, Sphere{{0, 0, 0}, seed % 4 == 0 ? 8 : 0.1}, Plane{}})
            scene.add(shape, random_transform(dice));
        if (dice.one_in(2))
            scene.set_sections({Plane{dice.in_cube(1), dice.in_cube(1)}});
        const View view = random_view(dice, {.size = {100, 90}, .scale = 1.5});
        const QueryOptions filters = random_filters(dice);
        const Seen expected = seen_by_rays(scene, view, filters);
        ASSERT_EQ(seen_by_select(scene, view, filters), expected) << "seed " << seed;
        total += expected.size();
    }
    EXPECT_GT(total, 5000U);
}

TEST(SelectVisible, KeepsTheTieRuleAtCoincidentSurfacesAndAtEdgesThroughPixelCentres) {
    Scene scene;
    scene.add(Plane{{0, 0, 0}, {1, 0, 0}});
    const Transform upright = Transform::from_trs({0, 0, 0}, Rotation::about({1, 0, 0}, 90), {8, 8, 8});
    scene.add(make_grid({32, 32}), upright);
    scene.add(make_grid({7, 5}), upright);
    const View view{LookAt{{0, 0, 10}, {0, 0, 0}, Orthographic{33}}, Viewport{.size = {33, 33}}};
    const Seen expected = seen_by_rays(scene, view, {});
    EXPECT_EQ(seen_by_select(scene, view, {}), expected);
    EXPECT_GT(expected.size(), 60U);
}

TEST(SelectVisible, EqualsRaysAmongSliversAndSurfacesThatNearlyCoincide) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice{seed};
        std::vector<Vec3f> slivers;
        while (slivers.size() < 900) {
            const Vec3 end = dice.in_cube(2);
            slivers.insert(slivers.end(),
                           {Vec3f{dice.in_cube(2)}, Vec3f{end}, Vec3f{end + dice.in_cube(1e-3)}});
        }
        Scene scene;
        scene.add(Mesh{slivers});
        const Transform place = random_transform(dice);
        const Mesh cube = make_box();
        for (int i = 0; i < 16; ++i) {
            const Shape shape =
                dice.one_of<Shape>({Box{}, cube, Sphere{{1, 0, 0}, 1}, Box{{-1, -1, -1}, {1, 1.5, 0}}});
            scene.add(shape, place * Transform::from_trs(dice.in_cube(dice.one_of({0.0, 0.0, 1e-9, 1e-6}))));
        }
        const View view = random_view(dice, {.size = {80, 60}});
        ASSERT_EQ(seen_by_select(scene, view, {}), seen_by_rays(scene, view, {})) << "seed " << seed;
    }
}

TEST(SelectVisible, AsksAPredicateAboutTheHitThatAPickGives) {
    std::size_t asked = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        Dice dice{seed};
        const Mesh knot = make_torus_knot({40, 6});
        std::vector<Vec2f> uvs(knot.positions().begin(), knot.positions().end());
        Scene scene;
        scene.add(Plane{{0, -1, 0}, {0, 1, 0}});
        for (const Shape& shape :
             std::vector<Shape>{randomly_posed(knot, dice).with_uvs(uvs), Box{}, Sphere{}})
            scene.add(shape, random_transform(dice));
        const View view = random_view(dice, {.size = {40, 30}});
        const auto is_a_picks = [&](const SceneHit& hit) {
            const double slack = 1e-7 * (1 + hit.distance);
            const auto is_same = [&](const SceneHit& other) {
                return other.object == hit.object && other.front == hit.front && other.joint == hit.joint &&
                       std::abs(other.distance - hit.distance) < slack &&
                       glm::distance(other.normal, hit.normal) < 1e-5 &&
                       (!hit.uv ||
                        std::abs(other.uv->u - hit.uv->u) + std::abs(other.uv->v - hit.uv->v) < 1e-5) &&
                       (hit.object != scene.ids()[0] || hit.point.y == -1);
            };
            ++asked;
            EXPECT_TRUE(std::ranges::any_of(pick_all(scene, view, *project(view, hit.point)), is_same))
                << "seed " << seed;
            return true;
        };
        EXPECT_EQ(seen_by_select(scene, view, {.accept = is_a_picks}), seen_by_rays(scene, view, {}));
        const QueryOptions stripes{
            .accept = [](const SceneHit& hit) { return std::sin(9 * hit.point.x) > 0; }};
        ASSERT_EQ(seen_by_select(scene, view, stripes), seen_by_rays(scene, view, stripes))
            << "seed " << seed;
    }
    EXPECT_GT(asked, 5000U);
}

} // namespace
} // namespace raypick::tools_test
