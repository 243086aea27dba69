#include "geometry/math.hpp"

#include <raypick/error.hpp>
#include <raypick/mesh/generators.hpp>

namespace raypick {

using namespace detail;

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

void check_divisions(Divisions divisions, Divisions least) {
    constexpr std::uint64_t max_quads = 100'000'000;
    const auto text = [](Divisions d) { return std::to_string(d.along) + " by " + std::to_string(d.across); };
    if (divisions.along < least.along || divisions.across < least.across)
        throw Error{"divisions of " + text(divisions) + " are too few: this shape needs " + text(least)};
    if (std::uint64_t{divisions.along} * divisions.across > max_quads)
        throw Error{"divisions of " + text(divisions) + " are past the limit of 200 million triangles"};
}

struct Polygons {
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> sizes;

    void add(std::initializer_list<std::uint32_t> polygon) {
        corners.insert(corners.end(), polygon);
        sizes.push_back(static_cast<std::uint32_t>(polygon.size()));
    }
    Mesh finish(const BuildOptions& options) && {
        return Mesh::from_polygons(std::move(positions), std::move(corners), std::move(sizes), options);
    }
};

Vec3 trefoil_at(double angle) {
    const double radius = 0.56 + 0.26 * std::cos(3 * angle);
    return {radius * std::cos(2 * angle), radius * std::sin(2 * angle), 0.26 * std::sin(3 * angle)};
}

/// It sweeps a ring about the y axis.
struct ProfilePoint {
    double radius;
    double y;
};

/// The ring of a sphere that is `step` of `steps` from its top to its bottom.
ProfilePoint latitude(double radius, double center, std::uint32_t step, std::uint32_t steps) {
    const double from_top = std::numbers::pi * step / steps;
    return {radius * std::sin(from_top), center + radius * std::cos(from_top)};
}

/// A surface of revolution: quads join the rings, from the top down, and fans close it at `top` and `-top`.
Mesh revolved(const std::vector<ProfilePoint>& profile, double top, std::uint32_t along,
              const BuildOptions& options) {
    Polygons solid;
    for (const auto& [radius, y] : profile)
        for (std::uint32_t i = 0; i < along; ++i)
            solid.positions.emplace_back(
                Vec3{radius * std::sin(full_turn * i / along), y, radius * std::cos(full_turn * i / along)});
    const auto rings = static_cast<std::uint32_t>(profile.size());
    const std::uint32_t pole = rings * along;
    solid.positions.emplace_back(Vec3{0, top, 0});
    solid.positions.emplace_back(Vec3{0, -top, 0});
    const auto at = [along](std::uint32_t ring, std::uint32_t i) { return ring * along + i % along; };
    for (std::uint32_t i = 0; i < along; ++i)
        solid.add({pole, at(0, i), at(0, i + 1)});
    for (std::uint32_t ring = 1; ring < rings; ++ring)
        for (std::uint32_t i = 0; i < along; ++i)
            solid.add({at(ring - 1, i), at(ring, i), at(ring, i + 1), at(ring - 1, i + 1)});
    for (std::uint32_t i = 0; i < along; ++i)
        solid.add({pole + 1, at(rings - 1, i + 1), at(rings - 1, i)});
    return std::move(solid).finish(options);
}

} // namespace

Mesh make_sphere(Divisions divisions, const BuildOptions& options) {
    check_divisions(divisions, {3, 2});
    std::vector<ProfilePoint> profile;
    for (std::uint32_t step = 1; step < divisions.across; ++step)
        profile.push_back(latitude(1, 0, step, divisions.across));
    return revolved(profile, 1, divisions.along, options);
}

Mesh make_cylinder(Divisions divisions, const BuildOptions& options) {
    check_divisions(divisions, {3, 1});
    std::vector<ProfilePoint> profile;
    for (std::uint32_t step = 0; step <= divisions.across; ++step)
        profile.push_back({1, 1 - 2.0 * step / divisions.across});
    return revolved(profile, 1, divisions.along, options);
}

Mesh make_capsule(double radius, double height, Divisions divisions, const BuildOptions& options) {
    check_divisions(divisions, {3, 2});
    if (!(radius > 0 && height >= 2 * radius && is_finite(height)))
        throw Error{"a capsule needs a positive radius, and a finite height of at least twice the radius"};
    const std::uint32_t per_cap = divisions.across / 2;
    // A side too short for floats to show would be a band of faces with no area.
    const bool has_side = static_cast<float>(height / 2) > static_cast<float>(radius);
    const double center = has_side ? height / 2 - radius : 0;
    std::vector<ProfilePoint> profile;
    for (std::uint32_t step = 1; step <= per_cap; ++step)
        profile.push_back(latitude(radius, center, step, 2 * per_cap));
    for (std::uint32_t step = has_side ? per_cap : per_cap + 1; step < 2 * per_cap; ++step)
        profile.push_back(latitude(radius, -center, step, 2 * per_cap));
    return revolved(profile, height / 2, divisions.along, options);
}

Mesh make_box(const BuildOptions& options) {
    return Mesh::from_polygons(
        {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
        {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}, {4, 4, 4, 4, 4, 4},
        options);
}

Mesh make_grid(Divisions divisions, const BuildOptions& options) {
    check_divisions(divisions, {1, 1});
    const auto [along, across] = divisions;
    Polygons grid;
    for (std::uint32_t row = 0; row <= across; ++row)
        for (std::uint32_t i = 0; i <= along; ++i)
            grid.positions.emplace_back(Vec3{2.0 * i / along - 1, 0, 2.0 * row / across - 1});
    for (std::uint32_t row = 0; row < across; ++row)
        for (std::uint32_t i = 0; i < along; ++i) {
            const std::uint32_t first = row * (along + 1) + i;
            grid.add({first, first + along + 1, first + along + 2, first + 1});
        }
    return std::move(grid).finish(options);
}

Mesh make_torus_knot(Divisions divisions, const BuildOptions& options) {
    check_divisions(divisions, {3, 3});
    constexpr double tube_radius = 0.17;
    constexpr double step = 1e-4;
    Polygons knot;
    for (std::uint32_t ring = 0; ring < divisions.along; ++ring) {
        const double angle = full_turn * ring / divisions.along;
        const Vec3 center = trefoil_at(angle);
        const Vec3 tangent = unit(trefoil_at(angle + step) - trefoil_at(angle - step));
        // The knot never runs along z, so this frame closes on itself.
        const Vec3 side = unit(glm::cross(tangent, Vec3{0, 0, 1}));
        const Vec3 other_side = glm::cross(tangent, side);
        for (std::uint32_t i = 0; i < divisions.across; ++i) {
            const double round = full_turn * i / divisions.across;
            knot.positions.emplace_back(center + tube_radius *
                                                     (std::cos(round) * side + std::sin(round) * other_side));
        }
    }
    const auto at = [divisions](std::uint32_t ring, std::uint32_t i) {
        return ring % divisions.along * divisions.across + i % divisions.across;
    };
    for (std::uint32_t ring = 0; ring < divisions.along; ++ring)
        for (std::uint32_t i = 0; i < divisions.across; ++i)
            knot.add({at(ring, i), at(ring, i + 1), at(ring + 1, i + 1), at(ring + 1, i)});
    return std::move(knot).finish(options);
}

} // namespace raypick
