#include "brute_force.hpp"
#include "random_scenes.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::tools_test {
namespace {

constexpr double nowhere = 1e30;

/// From a point to a convex polygon, a segment or a point.
double distance_to(const std::vector<Vec3>& polygon, const Vec3& point) {
    Vec3 normal{0, 0, 0};
    for (std::size_t i = 2; i < polygon.size(); ++i)
        normal += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    bool is_over_face = glm::length(normal) > 1e-12;
    double least = nowhere;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 side = polygon[(i + 1) % polygon.size()] - polygon[i];
        const double along = glm::dot(point - polygon[i], side) / std::max(glm::dot(side, side), 1e-300);
        least = std::min(least, glm::distance(point, polygon[i] + std::clamp(along, 0.0, 1.0) * side));
        is_over_face = is_over_face && glm::dot(glm::cross(side, point - polygon[i]), normal) >= 0;
    }
    return is_over_face ? std::abs(glm::dot(point - polygon[0], glm::normalize(normal))) : least;
}

/// What the filters and sections leave, with faces culled as for a ray in `direction`.
std::vector<Facet> facets_left(const Scene& scene, const QueryOptions& filters,
                               const Vec3& direction = {0, 0, -1}) {
    const View along{LookAt{{0, 0, 0}, direction, Orthographic{1}}, Viewport{}};
    std::vector<Facet> facets = facets_of(scene, along, filters);
    for (Facet& facet : facets)
        facet.corners = cut_by(facet.corners, facet.sections);
    return facets;
}

double distance_to(const std::vector<Facet>& facets, const Vec3& point) {
    double least = nowhere;
    for (const Facet& facet : facets)
        least = std::min(least, distance_to(facet.corners, point));
    return least;
}

QueryOptions unculled(QueryOptions options) {
    options.cull = Cull::none;
    return options;
}

TEST(NearbyProperty, NearestEqualsBruteForce) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        const Scene scene = random_scene(dice);
        const QueryOptions filters = random_filters(dice);
        const std::vector<Facet> facets = facets_left(scene, unculled(filters));
        for (int trial = 0; trial < 8; ++trial) {
            const Vec3 point = dice.in_cube(4);
            const SceneHit hit = nearest(scene, point, Ray::endless, filters).value();
            ASSERT_NEAR(hit.distance, distance_to(facets, point), 1e-6) << "seed " << seed;
            EXPECT_NEAR(glm::distance(hit.point, point), hit.distance, 1e-12) << "seed " << seed;
            EXPECT_LT(distance_to(facets, hit.point), 1e-6) << "seed " << seed;
        }
    }
}

using Named = std::set<std::tuple<ObjectId, std::uint32_t, std::optional<std::uint32_t>>>;

Named names_of(const std::vector<Selected>& found) {
    Named names;
    for (const Selected& object : found)
        for (const SelectedPart& part : object.parts) {
            if (part.faces.empty())
                names.insert({object.object, part.part, std::nullopt});
            for (const std::uint32_t face : part.faces)
                EXPECT_TRUE(names.insert({object.object, part.part, face}).second);
        }
    return names;
}

TEST(NearbyProperty, OverlapEqualsBruteForce) {
    std::size_t total = 0;
    for (unsigned seed = 0; seed < 180; ++seed) {
        Dice dice{seed};
        const Scene scene = random_scene(dice);
        const OverlapOptions options{seed % 3 == 0 ? Level::parts : Level::faces, random_filters(dice)};
        const Sphere sphere{dice.in_cube(2), dice.between(0.1, 2)};
        const Box box{sphere.center - sphere.radius, sphere.center + glm::abs(dice.in_cube(1))};
        const std::vector<Plane> sides{{box.min, {-1, 0, 0}}, {box.min, {0, -1, 0}}, {box.min, {0, 0, -1}},
                                       {box.max, {1, 0, 0}},  {box.max, {0, 1, 0}},  {box.max, {0, 0, 1}}};
        Named in_sphere;
        Named in_box;
        for (const Facet& facet : facets_left(scene, unculled(options.filters))) {
            const auto face = options.level == Level::faces ? facet.face : std::nullopt;
            if (distance_to(facet.corners, sphere.center) <= sphere.radius)
                in_sphere.insert({facet.object, facet.part, face});
            if (!cut_by(facet.corners, sides).empty())
                in_box.insert({facet.object, facet.part, face});
        }
        ASSERT_EQ(names_of(overlap(scene, sphere, options)), in_sphere) << "seed " << seed;
        ASSERT_EQ(names_of(overlap(scene, box, options)), in_box) << "seed " << seed;
        total += std::min(in_sphere.size(), in_box.size());
    }
    EXPECT_GT(total, 500U);
}

/// Sphere tracing, which never steps past a contact. It gives `nowhere` if the ray ends first.
template <typename Distance>
double travel_until_contact(const Ray& ray, double radius, const Distance& distance) {
    for (double travel = 0; travel <= ray.length;) {
        const double clearance = distance(ray.origin + travel * ray.direction) - radius;
        if (clearance < 1e-9)
            return travel;
        travel += clearance;
    }
    return nowhere;
}

Ray random_path(Dice& dice) {
    const Vec3 origin = dice.in_cube(dice.one_in(4) ? 1.5 : 4);
    const Vec3 direction = glm::normalize(dice.in_cube(2) - origin);
    return {origin, direction, dice.between(1, 9)};
}

TEST(NearbyProperty, SweepEqualsBruteForce) {
    std::array<int, 3> outcomes{};
    for (unsigned seed = 0; seed < 150; ++seed) {
        Dice dice{seed};
        const Scene scene = random_scene(dice);
        const QueryOptions filters = random_filters(dice);
        const Ray ray = random_path(dice);
        const double radius = dice.between(0.05, 0.7);
        const std::vector<Facet> facets = facets_left(scene, filters, ray.direction);
        const double expected =
            travel_until_contact(ray, radius, [&](const Vec3& at) { return distance_to(facets, at); });
        const auto hit = sweep(scene, ray, radius, filters);
        ASSERT_NEAR(hit ? hit->distance : nowhere, expected, 1e-5) << "seed " << seed;
        ++outcomes[!hit ? 0 : hit->distance == 0 ? 1 : 2];
        if (hit) {
            EXPECT_LT(distance_to(facets, hit->point), 1e-6) << "seed " << seed;
            EXPECT_LT(glm::distance(hit->point, ray.origin + hit->distance * ray.direction), radius + 1e-12);
        }
    }
    EXPECT_GT(std::ranges::min(outcomes), 8);
}

/// An ellipsoid or a plane, which sections may cut.
Scene curved_or_endless(Dice& dice, bool is_plane) {
    Scene scene;
    const Vec3 scale{dice.between(0.2, 2), dice.between(0.2, 2), 1};
    scene.add(is_plane ? Shape{Plane{}} : Sphere{},
              random_transform(dice) * Transform::from_trs({0, 0, 0}, {}, scale));
    const Vec3 center{scene.object(ObjectId{0}).transform.matrix[3]};
    std::vector<Plane> sections;
    for (std::uint32_t count = dice.below(3); count > 0; --count)
        sections.push_back({center + dice.in_cube(0.1), dice.direction()});
    scene.set_sections(sections);
    return scene;
}

TEST(NearbyProperty, NoSampleOfAnEllipsoidOrPlaneIsNearerThanTheNearest) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice{seed};
        const bool is_plane = seed % 4 == 0;
        const Scene scene = curved_or_endless(dice, is_plane);
        const Mat4 matrix = scene.object(ObjectId{0}).transform.matrix;
        const Vec3 point{matrix * Vec4{dice.in_cube(seed % 2 == 0 ? 2 : 0.6), 1}};
        double sampled = nowhere;
        for (int i = 0; i < 2000; ++i) {
            const Vec3 local = is_plane ? dice.in_cube(3) * Vec3{1, 0, 1} : dice.direction();
            sampled = std::min(sampled,
                               distance_to(cut_by({Vec3{matrix * Vec4{local, 1}}}, scene.sections()), point));
        }
        const auto hit = nearest(scene, point);
        ASSERT_LE(hit ? hit->distance : nowhere, sampled) << "seed " << seed;
        if (!hit)
            continue;
        const Vec3 local{glm::inverse(matrix) * Vec4{hit->point, 1}};
        EXPECT_NEAR(is_plane ? local.y : glm::length(local) - 1, 0, 1e-10) << "seed " << seed;
        for (const Plane& section : scene.sections())
            EXPECT_LT(glm::dot(section.normal, hit->point - section.point), 1e-10) << "seed " << seed;
        EXPECT_EQ(overlap(scene, Box{hit->point - 1e-6, hit->point + 1e-6}).size(), 1U) << "seed " << seed;
        EXPECT_TRUE(overlap(scene, Box{point - hit->distance / 2, point + hit->distance / 2}).empty());
    }
}

TEST(NearbyProperty, ASweepOfAnEllipsoidOrPlaneStopsWhereTheNearestPointIsAtItsRadius) {
    int contacts = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice{seed};
        const Scene scene = curved_or_endless(dice, seed % 4 == 0);
        const Vec3 center{scene.object(ObjectId{0}).transform.matrix[3]};
        const Vec3 origin = center + dice.in_cube(seed % 3 == 0 ? 0.3 : 4);
        const Ray ray{origin, glm::normalize(center + dice.in_cube(1) - origin), 8};
        const double radius = dice.between(0.02, 0.4);
        const double expected = travel_until_contact(ray, radius, [&](const Vec3& at) {
            const auto closest = nearest(scene, at);
            return closest ? closest->distance : nowhere;
        });
        const auto hit = sweep(scene, ray, radius);
        ASSERT_NEAR(hit ? hit->distance : nowhere, expected, 1e-6) << "seed " << seed;
        contacts += hit && hit->distance > 0 ? 1 : 0;
    }
    EXPECT_GT(contacts, 80);
}

TEST(NearbyProperty, ASweepOfNoRadiusIsACastAtAnyPlaceAndSize) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice{seed};
        const double size = dice.one_of({1e-9, 1.0, 1e9});
        const Vec3 place = dice.in_cube(seed % 2 == 0 ? 1e5 * size : 0);
        const Transform transform = Transform::from_trs(place, {}, Vec3{size}) * dice.transform(1);
        const Mesh box = make_box();
        Scene scene;
        scene.add(seed % 3 == 0 ? Shape{Sphere{}} : box, transform);
        const Vec3 origin{transform.matrix * Vec4{dice.in_cube(0.5), 1}};
        const Vec3 corner{transform.matrix * Vec4{box.positions()[dice.below(box.vertex_count())], 1}};
        const Ray ray{origin, corner - origin};
        EXPECT_NEAR(sweep(scene, ray, 0).value().distance, cast(scene, ray).value().distance, 1e-7 * size)
            << "seed " << seed;
    }
}

} // namespace
} // namespace raypick::tools_test
