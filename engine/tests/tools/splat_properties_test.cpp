// Splats against a loop over all of them, which follows the manual's rule by another route than the engine.
#include "pick_checks.hpp"

#include <raypick/mesh/tree_builder.hpp>

#include <glm/matrix.hpp>

#include <set>

namespace raypick::tools_test {
namespace {

/// Mostly ordinary, with needles, discs, points, invisible ones, copies, and some that span the scene.
std::vector<Splat> random_splats(Dice& dice, std::size_t count) {
    std::vector<Splat> splats;
    while (splats.size() < count) {
        Vec3 scale{dice.between(0.02, 0.3), dice.between(0.02, 0.3), dice.between(0.02, 0.3)};
        double opacity = dice.one_in(8) ? dice.one_of({0.0, 1.0, 1e-9}) : dice.between(0, 1);
        if (const std::uint32_t kind = dice.below(40); kind < 8) {
            scale *= dice.one_of<Vec3>({{10, 1e-3, 1e-3}, {30, 1e-9, 1}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}});
        } else if (kind == 8) {
            scale *= dice.one_of({1e2, 1e5, 1e20});
            opacity /= 50;
        }
        const std::array turn{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1), 0.5};
        splats.push_back(Splat::from_scale_and_rotation(
            dice.in_cube(2), scale, dice.one_in(9) ? std::array{0.0, 0.0, 0.0, 0.0} : turn, opacity));
        if (dice.one_in(50))
            splats.back().center.x = std::numeric_limits<double>::quiet_NaN();
        else if (dice.one_in(50))
            splats.back() = splats[dice.below(splats.size())];
    }
    return splats;
}

Splats shape_of(const std::vector<Splat>& splats, const BuildOptions& options = {}) {
    return {splats.size(), [&](std::size_t number) { return splats[number]; }, options};
}

/// Looks along the ray, where each splat is a Gaussian in the plane, and solves that for the nearest point of
/// the splat that the ray passes through.
std::vector<OpacityStep> steps_by_loop(const Splats& splats, const Transform& transform, const Ray& ray,
                                       const std::function<bool(std::uint32_t, const Vec3&)>& keeps = {}) {
    const Vec3 ahead = glm::normalize(ray.direction);
    const Vec3 right = glm::normalize(glm::cross(ahead, Vec3{0.3, 0.5, 0.7}));
    const glm::dmat3 to_ray = glm::transpose(glm::dmat3{right, glm::cross(ahead, right), ahead});
    std::vector<OpacityStep> steps;
    for (std::uint32_t number = 0; number < splats.size(); ++number) {
        const std::optional<Splat> splat = splats.splat(number);
        if (!splat)
            continue;
        const Vec3 center = to_ray * (Vec3{transform.matrix * Vec4{splat->center, 1}} - ray.origin);
        const glm::dmat3 rows = glm::transpose(to_ray * glm::dmat3{transform.matrix} *
                                               glm::dmat3{splat->axes[0], splat->axes[1], splat->axes[2]});
        const Vec3 along = glm::cross(rows[0], rows[1]);
        const Vec3 nearest =
            glm::cross(center.y * rows[0] - center.x * rows[1], along) / glm::dot(along, along);
        const double distance = center.z + glm::dot(rows[2], nearest);
        const double alpha = std::min(0.99, splat->opacity * std::exp(-glm::dot(nearest, nearest) / 2));
        if (glm::length(nearest) <= 3 && alpha > 0 && distance >= ray.near_distance &&
            distance <= ray.length && (!keeps || keeps(number, ray.origin + distance * ahead)))
            steps.push_back({distance, number, alpha});
    }
    std::ranges::sort(steps, {},
                      [](const OpacityStep& step) { return std::pair{step.distance, step.splat}; });
    double transmittance = 1;
    for (OpacityStep& step : steps)
        step.opacity = 1 - (transmittance *= 1 - step.alpha);
    return steps;
}

std::optional<OpacityStep> median_of(const std::vector<OpacityStep>& steps) {
    const auto hit = std::ranges::find_if(steps, [](const OpacityStep& step) { return step.opacity > 0.5; });
    return hit == steps.end() ? std::nullopt : std::optional{*hit};
}

testing::AssertionResult is_at(const std::optional<SceneHit>& hit, const std::optional<OpacityStep>& step) {
    if (hit ? step && hit->splat == step->splat &&
                  std::abs(hit->distance - step->distance) <= 1e-7 * (1 + step->distance)
            : !step)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "splat " << (hit ? std::to_string(hit->splat.value()) : "none")
                                       << " for " << (step ? std::to_string(step->splat) : "none");
}

/// From inside the splats, from outside or from far off, and at times cut at either end.
Ray random_ray_at(Dice& dice, const Transform& transform) {
    const Vec3 target{transform.matrix * Vec4{dice.in_cube(2.5), 1}};
    const Vec3 direction = dice.one_in(6) ? Vec3{0, 0, -1} : dice.direction();
    const double away = dice.one_of({0.0, 1.0, 9.0, 1e4});
    Ray ray{target - away * direction, direction};
    if (dice.one_in(3))
        ray.length = away + dice.between(0.5, 2);
    if (dice.one_in(3))
        ray.near_distance = away * dice.between(0.8, 1);
    return ray;
}

TEST(SplatProperties, ACastEqualsALoopOverAllOfThemWithAnyTreeOrNone) {
    int hits = 0;
    int faint = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        Dice dice{seed};
        const Splats bare = shape_of(random_splats(dice, dice.one_of({1, 7, 60, 400, 900})), {Tree::skip});
        TreeBuilder builder{bare};
        std::optional<Splats> in_steps;
        while (!in_steps)
            in_steps = builder.step(20);
        const Transform transform = seed % 3 == 0 ? Transform{} : random_transform(dice);
        std::array<Scene, 3> scenes;
        scenes[0].add(bare, transform);
        scenes[1].add(bare.with_tree({.threads = 2}), transform);
        scenes[2].add(*in_steps, transform);
        // A second object gives the scene's tree something to cull.
        scenes[2].add(Sphere{{1e6, 0, 0}, 1e-3});
        for (int i = 0; i < 60; ++i) {
            const Ray ray = random_ray_at(dice, transform);
            const std::vector<OpacityStep> steps = steps_by_loop(bare, transform, ray);
            const std::optional<OpacityStep> expected = median_of(steps);
            hits += expected ? 1 : 0;
            faint += !expected && !steps.empty() ? 1 : 0;
            for (const Scene& scene : scenes) {
                const auto hit = cast(scene, ray);
                ASSERT_TRUE(is_at(hit, expected)) << "seed " << seed << ", ray " << i;
                ASSERT_EQ(hit.value_or(SceneHit{}).distance,
                          cast(scenes[0], ray).value_or(SceneHit{}).distance);
                ASSERT_TRUE(is_at(cast_any(scene, ray), expected));
                ASSERT_EQ(cast_all(scene, ray).size(), expected ? 1U : 0U);
                const std::vector<OpacityStep> built_up = opacity_along(scene, ray, ObjectId{0});
                ASSERT_EQ(built_up.size(), steps.size()) << "seed " << seed << ", ray " << i;
                ASSERT_NEAR(steps.empty() ? 0 : built_up.back().opacity - steps.back().opacity, 0, 1e-6);
            }
            const Reason reason = explain(scenes[1], ray, ObjectId{0}).reason;
            ASSERT_EQ(reason == Reason::hit, expected.has_value());
            ASSERT_TRUE(reason != Reason::transparent || !steps.empty());
            ASSERT_TRUE(reason != Reason::passes_by || steps.empty());
        }
    }
    EXPECT_GT(hits, 300);
    EXPECT_GT(faint, 300);
}

TEST(SplatProperties, TheFloatFilterKeepsARayThatGrazesTheCutoffOfAnySplat) {
    Dice dice{5};
    for (int i = 0; i < 3000; ++i) {
        const double unit = dice.one_of({1e-22, 1e-11, 1.0, 1.0, 1e9, 1e20});
        const Vec3 scale = unit * Vec3{1, dice.one_of({1.0, 1e-3, 1e-6}), dice.one_of({1.0, 1e-6})};
        const Rotation turn = dice.rotation();
        const Vec3 center = dice.in_cube(unit * dice.one_of({1.0, 1e3}));
        // The other two keep the shape's origin away from the splat.
        const Splats splats =
            shape_of({Splat::from_scale_and_rotation(center, scale, {turn.x, turn.y, turn.z, turn.w}, 1),
                      Splat{-center, {}, 0}, Splat{{0, 0, 0}, {}, 0}},
                     {i % 2 == 0 ? Tree::build : Tree::skip});
        const Splat splat = splats.splat(0).value();
        const glm::dmat3 axes{splat.axes[0], splat.axes[1], splat.axes[2]};
        const Vec3 outward = dice.direction();
        const Vec3 direction = glm::normalize(axes * glm::cross(outward, dice.direction()));
        for (const double deviations : {2.997, 3.003}) {
            const Ray ray{splat.center + axes * (deviations * outward) - 20 * unit * direction, direction};
            ASSERT_EQ(opacity_along(scene_with({splats}), ray, ObjectId{0}).size(), deviations < 3 ? 1U : 0U)
                << i;
        }
    }
}

TEST(SplatProperties, ARayThroughThousandsOfFaintOnesFindsTheSameSplatInAnyOrder) {
    Dice dice{6};
    std::vector<Splat> haze(20000);
    for (Splat& splat : haze)
        splat = Splat::from_scale_and_rotation(dice.in_cube(1), {9, 9, 9}, {0, 0, 0, 1}, 1e-4);
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    const auto expected = median_of(steps_by_loop(shape_of(haze), {}, ray));
    ASSERT_TRUE(expected);
    for (const Tree tree : {Tree::build, Tree::skip})
        EXPECT_TRUE(is_at(cast(scene_with({shape_of(haze, {tree})}), ray), expected));
}

TEST(SplatProperties, SectionsAndAcceptTakeSplatsOutBeforeTheyCount) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Dice dice{seed};
        const Splats splats = shape_of(random_splats(dice, 900));
        const Transform transform = random_transform(dice);
        const Plane section{Vec3{transform.matrix[3]}, dice.direction()};
        Scene scene;
        scene.add(splats, transform);
        scene.set_sections({section});
        const QueryOptions options{.accept = [](const SceneHit& hit) { return hit.splat.value() % 3 != 0; }};
        const auto keeps = [&](std::uint32_t number, const Vec3& point) {
            return number % 3 != 0 && glm::dot(point - section.point, section.normal) <= 0;
        };
        for (int i = 0; i < 40; ++i) {
            const Ray ray = random_ray_at(dice, transform);
            ASSERT_TRUE(
                is_at(cast(scene, ray, options), median_of(steps_by_loop(splats, transform, ray, keeps))))
                << "seed " << seed << ", ray " << i;
        }
    }
}

TEST(SplatProperties, TheCentralRayDecidesAPickWithARadiusOrACone) {
    Dice dice{1};
    const Splats splats = shape_of(random_splats(dice, 500));
    const Scene scene = scene_with({splats});
    for (int i = 0; i < 100; ++i) {
        const WindowPoint cursor = around(dice, {400, 300}, 90);
        const Ray ray = cursor_ray(front_view(), cursor).value();
        const auto expected = median_of(steps_by_loop(splats, {}, ray));
        ASSERT_TRUE(is_at(pick(scene, front_view(), cursor, {.radius = 20}), expected)) << i;
        ASSERT_TRUE(is_at(pick(scene, Cone{ray, 5}), expected)) << i;
        ASSERT_EQ(pick_all(scene, front_view(), cursor, {.radius = 20}).size(), expected ? 1U : 0U) << i;
    }
}

bool is_center_in_sight(const Splats& splats, const View& view, const Splat& splat) {
    const Vec3& center = splat.center;
    Ray ray = cursor_ray(view, project(view, center).value()).value();
    ray.length = glm::distance(ray.origin, center) - 1e-5;
    const std::optional<OpacityStep> hider = median_of(steps_by_loop(splats, {}, ray));
    if (!hider)
        return true;
    const Vec3 offset = center - (ray.origin + hider->distance * ray.direction);
    const Vec3 normal = intersect_all(ray, splats).at(0).normal;
    double across = 0;
    double size = 0;
    for (const Vec3& axis : splat.axes) {
        across = std::hypot(across, glm::dot(axis, normal));
        size = std::hypot(size, glm::length(axis));
    }
    return std::abs(glm::dot(offset, normal)) <= 2 * across && glm::length(offset) <= 3 * size;
}

TEST(SplatProperties, SelectionSnappingAndNearnessGoByTheCentres) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Dice dice{seed};
        const Splats splats = shape_of(random_splats(dice, 500), {seed < 3 ? Tree::build : Tree::skip});
        const Scene scene = scene_with({splats});
        const View view = seed % 2 == 0 ? front_view() : flat_front_view();
        const WindowPoint cursor = around(dice, {400, 300}, 30);
        const Vec3 point = dice.in_cube(3);
        std::vector<std::uint32_t> within;
        std::vector<std::uint32_t> in_sight;
        std::pair nearest_center{Ray::endless, 0U};
        std::pair snapped{Ray::endless, 0U};
        for (std::uint32_t number = 0; number < splats.size(); ++number) {
            if (!splats.splat(number))
                continue;
            const Vec3 center = splats.splat(number)->center;
            nearest_center = std::min(nearest_center, {glm::distance(center, point), number});
            const WindowPoint at = project(view, center).value();
            if (std::abs(at.x - cursor.x) > 25 || std::abs(at.y - cursor.y) > 25)
                continue;
            within.push_back(number);
            if (!is_center_in_sight(splats, view, *splats.splat(number)))
                continue;
            in_sight.push_back(number);
            snapped = std::min(snapped, {std::hypot(at.x - cursor.x, at.y - cursor.y), number});
        }
        ASSERT_LT(in_sight.size(), within.size());
        const Region region =
            Region::rectangle({cursor.x - 25, cursor.y - 25}, {cursor.x + 25, cursor.y + 25});
        EXPECT_EQ(select(scene, view, region, {.level = Level::faces}).at(0).parts.at(0).faces, within);
        EXPECT_EQ(select(scene, view, region, {.sight = Sight::visible, .level = Level::faces})
                      .at(0)
                      .parts.at(0)
                      .faces,
                  in_sight);
        EXPECT_EQ(pick(scene, view, cursor, {.radius = 25, .snap = Snap::on}).value().splat, snapped.second);
        EXPECT_EQ(nearest(scene, point).value().splat, nearest_center.second);
    }
}

TEST(SplatProperties, TheFrontOfASmoothBallIsInSightAndTheWallInsideItIsNot) {
    for (const double thickness : {0.0, 0.005}) {
        Dice dice{4};
        std::vector<Splat> shells(3000);
        for (std::size_t i = 0; i < shells.size(); ++i) {
            const Vec3 outward = dice.direction();
            const Vec3 along = glm::normalize(glm::cross(outward, dice.direction()));
            shells[i] = {(i % 4 == 0 ? 0.85 : 1) * outward,
                         {0.08 * along, 0.08 * glm::cross(outward, along), thickness * outward},
                         0.9};
        }
        const Scene scene = scene_with({shape_of(shells)});
        const Region middle = Region::rectangle({385, 285}, {415, 315});
        std::vector<std::uint32_t> front =
            select(scene, front_view(), middle, {.level = Level::faces}).at(0).parts.at(0).faces;
        std::erase_if(front, [&](std::uint32_t i) { return i % 4 == 0 || shells[i].center.z < 0; });
        EXPECT_EQ(select(scene, front_view(), middle, {.sight = Sight::visible, .level = Level::faces})
                      .at(0)
                      .parts.at(0)
                      .faces,
                  front);
        EXPECT_EQ(pick(scene, front_view(), {400, 300}, {.radius = 9, .snap = Snap::on}).value().element,
                  Element::vertex);
    }
}

TEST(SplatProperties, TheVisibleFacesOfAMeshAreThoseThatAPickTakesAmongSplats) {
    for (const Role role : {Role::solid, Role::backdrop, Role::overlay, Role::volume}) {
        Dice dice{3};
        Scene scene;
        scene.add(Object{.parts = {{shape_of(random_splats(dice, 200))}}, .role = role});
        const ObjectId grid = scene.add(
            make_grid({40, 40}), Transform::from_trs({0, 0, 0}, Rotation::about({1, 0, 0}, 70), {2, 2, 2}));
        std::set<std::uint32_t> picked;
        for (int row = 280; row < 320; ++row)
            for (int column = 380; column < 420; ++column)
                if (const auto hit = pick(scene, front_view(), {column + 0.5, row + 0.5});
                    hit && hit->object == grid)
                    picked.insert(hit->triangle.value().face);
        const std::vector<Selected> selected =
            select(scene, front_view(), Region::rectangle({380, 280}, {420, 320}),
                   {.sight = Sight::visible, .level = Level::faces});
        ASSERT_EQ(selected.back().object, grid);
        const std::vector<Selected> alone =
            select(scene, front_view(), Region::rectangle({380, 280}, {420, 320}),
                   {.sight = Sight::visible, .level = Level::faces, .filters = {.excluded = {ObjectId{0}}}});
        EXPECT_EQ(picked.size() < alone.at(0).parts.at(0).faces.size(), role != Role::volume);
        EXPECT_EQ(selected.back().parts.at(0).faces, std::vector(picked.begin(), picked.end()))
            << role_name(role);
    }
}

} // namespace
} // namespace raypick::tools_test
