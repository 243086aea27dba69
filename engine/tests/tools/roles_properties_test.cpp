// Roles against the list of all that a ray crosses, which knows nothing of them.
#include "brute_force.hpp"
#include "random_scenes.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

namespace raypick::tools_test {
namespace {

constexpr std::array best_role_first{Role::overlay, Role::solid, Role::volume, Role::backdrop};

std::ptrdiff_t standing_of(const Scene& scene, ObjectId id) {
    return std::ranges::find(best_role_first, scene.object(id).role) - best_role_first.begin();
}

bool can_hide(const Scene& scene, ObjectId front, ObjectId back) {
    const Role role = scene.object(front).role;
    return scene.object(back).role == Role::overlay ? role == Role::overlay
                                                    : role == Role::solid || role == Role::backdrop;
}

std::optional<SceneHit> winner_by_list(const Scene& scene, const Ray& ray, const QueryOptions& filters) {
    const std::vector<SceneHit> hits = cast_all(scene, ray, filters);
    std::optional<SceneHit> winner;
    for (const SceneHit& hit : hits) {
        const auto hides_it = [&](const SceneHit& other) {
            return other.distance < hit.distance * (1 - 1e-6) && can_hide(scene, other.object, hit.object);
        };
        if (std::ranges::none_of(hits, hides_it) &&
            (!winner || standing_of(scene, hit.object) < standing_of(scene, winner->object)))
            winner = hit;
    }
    return winner;
}

bool is_in_sight(const Scene& scene, const View& view, ObjectId object, const Vec3& point,
                 const QueryOptions& filters) {
    const Ray ray = ray_through(view, project(view, point).value());
    return std::ranges::none_of(cast_all(scene, ray, filters), [&](const SceneHit& hit) {
        // A ray to a point of an outline may graze that outline's own surface.
        return std::abs(glm::dot(hit.normal, point - hit.point)) > 1e-4 &&
               hit.distance < glm::distance(ray.origin, point) && can_hide(scene, hit.object, object);
    });
}

/// The usual scene with a sphere and a ground that cuts through the rest, and a role for each.
Scene scene_with_roles(Dice& dice) {
    Scene scene = random_scene(dice);
    scene.add(
        Object{.parts = {{Sphere{dice.in_cube(0.5), 0.8}}}, .transform = random_transform(dice), .tag = 20});
    for (const ObjectId id : scene.ids())
        scene.set_role(id, dice.one_of({Role::overlay, Role::solid, Role::solid, Role::solid, Role::volume,
                                        Role::volume, Role::backdrop, Role::backdrop}));
    if (!dice.one_in(4))
        scene.add(Object{
            .parts = {{Plane{dice.in_cube(0.7), dice.direction()}}}, .tag = 21, .role = Role::backdrop});
    return scene;
}

double gap_of(const View& view, const Vec3& point, WindowPoint cursor) {
    return window_distance(project(view, point).value(), cursor);
}

TEST(RolesProperty, APickTakesTheBestOfWhatItsRayCrosses) {
    std::map<Role, int> passed_the_first;
    for (unsigned seed = 0; seed < 250; ++seed) {
        Dice dice{seed};
        const Scene scene = scene_with_roles(dice);
        const View view = random_view(dice, {.size = {640, 480}});
        for (int trial = 0; trial < 40; ++trial) {
            const QueryOptions filters = random_filters(dice);
            const WindowPoint cursor = around(dice, {320, 240}, 120);
            const Ray ray = ray_through(view, cursor);
            const auto expected = winner_by_list(scene, ray, filters);
            const auto hit = pick(scene, view, cursor, filters);
            ASSERT_EQ(hit.has_value(), expected.has_value()) << seed << ' ' << trial;
            if (!hit)
                continue;
            ASSERT_EQ(hit->object, expected->object) << seed << ' ' << trial;
            ASSERT_NEAR(hit->distance, expected->distance, 1e-9);
            const ObjectId first = cast(scene, ray, filters).value().object;
            if (first == hit->object)
                continue;
            ++passed_the_first[scene.object(hit->object).role];
            ASSERT_EQ(explain(scene, view, cursor, first, filters).by, hit->object) << seed << ' ' << trial;
        }
    }
    EXPECT_GT(passed_the_first[Role::overlay], 20);
    EXPECT_GT(passed_the_first[Role::solid], 10);
}

void expect_no_sample_beats(const std::optional<SceneHit>& hit, const Scene& scene, const View& view,
                            WindowPoint cursor, const QueryOptions& options, Dice& dice) {
    const double gap = hit ? gap_of(view, hit->point, cursor) : Ray::endless;
    for (int sample = 0; sample < 40; ++sample) {
        const WindowPoint at = sample == 0 ? cursor : around(dice, cursor, options.radius);
        // Rings of rays, an eighth of the radius apart, may stand in for the exact search.
        const double reach = window_distance(at, cursor) + (sample == 0 ? 0 : options.radius / 4);
        const auto seen =
            reach < options.radius ? winner_by_list(scene, ray_through(view, at), options) : std::nullopt;
        if (!seen)
            continue;
        ASSERT_TRUE(hit);
        ASSERT_LE(standing_of(scene, hit->object), standing_of(scene, seen->object));
        if (hit->element == Element::face &&
            standing_of(scene, hit->object) == standing_of(scene, seen->object)) {
            ASSERT_LE(gap, reach + 1e-6);
        }
    }
}

TEST(RolesProperty, NoRayWithinTheRadiusFindsBetter) {
    int past_a_backdrop = 0;
    for (unsigned seed = 0; seed < 50; ++seed) {
        Dice dice{seed};
        const Scene scene = scene_with_roles(dice);
        const View view = random_view(dice, {.size = {640, 480}});
        for (int trial = 0; trial < 12; ++trial) {
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);
            QueryOptions options = random_filters(dice);
            options.radius = dice.between(8, 30);
            const WindowPoint cursor = around(dice, {320, 240}, 120);
            const auto hit = pick(scene, view, cursor, options);
            if (hit) {
                ASSERT_LE(gap_of(view, hit->point, cursor), options.radius + 1e-6);
                ASSERT_TRUE(is_in_sight(scene, view, hit->object, hit->point, options));
                const auto first = cast(scene, ray_through(view, cursor), options);
                past_a_backdrop += first && first->object != hit->object &&
                                   scene.object(first->object).role == Role::backdrop;
            }
            ASSERT_NO_FATAL_FAILURE(expect_no_sample_beats(hit, scene, view, cursor, options, dice));
        }
    }
    EXPECT_GT(past_a_backdrop, 40);
}

TEST(RolesProperty, SnappingTakesTheNearestVertexInSightOfTheWinningRole) {
    int snapped = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        Scene scene = scene_with_roles(dice);
        scene.set_sections({});
        const View view = random_view(dice, {.size = {640, 480}});
        const std::vector<Facet> facets = facets_of(scene, view, {});
        const std::vector<Plane> planes = depth_planes(view);
        for (int trial = 0; trial < 8; ++trial) {
            const WindowPoint cursor = around(dice, {320, 240}, 100);
            std::pair<std::ptrdiff_t, double> best{4, 0};
            for (const Facet& facet : facets)
                for (const Vec3& corner : facet.corners)
                    if (!cut_by({corner}, planes).empty() && gap_of(view, corner, cursor) <= 20 &&
                        is_in_sight(scene, view, facet.object, corner, {}))
                        best =
                            std::min(best, {standing_of(scene, facet.object), gap_of(view, corner, cursor)});
            const auto hit = pick(scene, view, cursor, {.radius = 20, .snap = Snap::on});
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);
            const std::ptrdiff_t standing = hit ? standing_of(scene, hit->object) : 4;
            ASSERT_LE(standing, best.first);
            ASSERT_EQ(hit && hit->element == Element::vertex, hit && standing == best.first);
            if (hit && standing == best.first) {
                ASSERT_NEAR(gap_of(view, hit->point, cursor), best.second, 1.0 / 256);
                ++snapped;
            }
        }
    }
    EXPECT_GT(snapped, 50);
}

/// Fine hills with holes, as a backdrop, and props that are half sunk in them.
Scene props_among_hills(Dice& dice) {
    const double phase = dice.between(0, 6);
    const auto on_hills = [&](double x, double z) {
        return Vec3{x, 0.25 * std::sin(2.5 * x + phase) * std::cos(2 * z), z};
    };
    constexpr std::uint32_t side = 41;
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t at = 0; at < side * side; ++at) {
        const std::uint32_t row = at / side;
        positions.emplace_back(on_hills(0.1 * row - 2, 0.1 * (at % side) - 2));
        if (row + 1 < side && at % side + 1 < side && !dice.one_in(60))
            indices.insert(indices.end(), {at, at + 1, at + side, at + 1, at + side + 1, at + side});
    }
    Scene scene;
    scene.add(Object{.parts = {{Mesh{positions, indices}}}, .role = Role::backdrop});
    const Mesh prop = make_sphere({8, 5});
    while (scene.size() < 25) {
        const Vec3 place = dice.in_cube(1.8);
        scene.add(prop, Transform::from_trs(on_hills(place.x, place.z) - Vec3{0, dice.between(0, 0.2), 0},
                                            dice.rotation(), Vec3{0.12}));
    }
    if (dice.one_in(3))
        scene.set_sections({Plane{dice.in_cube(0.5), dice.direction()}});
    return scene;
}

TEST(RolesProperty, SnappingMissesNoVertexThatShowsAmongFineHills) {
    int snapped = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(testing::Message{} << "seed " << seed);
        Dice dice{seed};
        const Scene scene = props_among_hills(dice);
        const View view{LookAt{{dice.between(-3, 3), dice.between(0.3, 1.5), 4}, {0, 0, 0}},
                        Viewport{.size = {640, 480}}};
        std::vector<Vec3> in_sight;
        for (const Facet& facet : facets_of(scene, view, {}))
            for (const Vec3& corner : facet.corners)
                if (facet.object != ObjectId{0} && !cut_by({corner}, facet.sections).empty() &&
                    std::ranges::find(in_sight, corner) == in_sight.end() &&
                    is_in_sight(scene, view, facet.object, corner, {}))
                    in_sight.push_back(corner);
        for (int trial = 0; trial < 40; ++trial) {
            const WindowPoint cursor{dice.between(120, 520), dice.between(220, 320)};
            const auto hit = pick(scene, view, cursor, {.radius = 40, .snap = Snap::on});
            const bool is_on_prop = hit && hit->object != ObjectId{0} && hit->element == Element::vertex;
            const double gap = is_on_prop ? gap_of(view, hit->point, cursor) : 40;
            ASSERT_TRUE(!is_on_prop || is_in_sight(scene, view, hit->object, hit->point, {})) << trial;
            for (const Vec3& corner : in_sight)
                ASSERT_LE(gap, gap_of(view, corner, cursor) + 1.0 / 256) << trial;
            snapped += is_on_prop;
        }
    }
    EXPECT_GT(snapped, 150);
}

TEST(RolesProperty, VisibleSelectionTakesWhatAPickAtEachPixelWould) {
    using Face = std::tuple<ObjectId, std::uint32_t, std::uint32_t>;
    std::size_t faces = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        Dice dice{seed};
        Scene scene = scene_with_roles(dice);
        // A copy with another role ties with its original at every pixel.
        Object twin = scene.object(scene.ids().at(dice.below(2)));
        twin.role = best_role_first.at(dice.below(4));
        scene.add(twin);
        const View view = random_view(dice, {.size = {40, 30}});
        const QueryOptions filters = random_filters(dice);

        std::set<Face> expected;
        for (int pixel = 0; pixel < 40 * 30; ++pixel)
            if (const auto hit = winner_by_list(
                    scene, ray_through(view, pixel_center(view.viewport(), {pixel % 40, pixel / 40})),
                    filters))
                expected.emplace(hit->object, hit->part, hit->triangle ? hit->triangle->face : 0);

        std::set<Face> selected;
        for (const Selected& one :
             select(scene, view, Region::rectangle({0, 0}, {40, 30}),
                    {.sight = Sight::visible, .level = Level::faces, .filters = filters}))
            for (const SelectedPart& part : one.parts) {
                const Shape& shape = scene.object(one.object).parts[part.part].shape;
                if (std::holds_alternative<Lines>(shape) || std::holds_alternative<Points>(shape))
                    continue;
                for (const std::uint32_t face : part.faces.empty() ? std::vector{0U} : part.faces)
                    selected.emplace(one.object, part.part, face);
            }
        ASSERT_EQ(selected, expected) << seed;
        faces += selected.size();
    }
    EXPECT_GT(faces, 200U);
}

} // namespace
} // namespace raypick::tools_test
