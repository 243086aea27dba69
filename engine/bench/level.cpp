#include "level.hpp"

#include <raypick/raypick.hpp>

#include <cmath>
#include <random>

namespace raypick::bench {
namespace {

constexpr double level_reach = 200;

Vec3 on_hills(double x, double z) {
    return {x, 4 * std::sin(0.07 * x) * std::cos(0.05 * z) + std::sin(0.3 * x + 0.2 * z), z};
}

Vec3 somewhere_on_hills(std::mt19937& bits) {
    std::uniform_real_distribution<double> spread{-level_reach, level_reach};
    const double x = spread(bits);
    return on_hills(x, spread(bits));
}

Mesh hills() {
    constexpr std::uint32_t side = 708;
    constexpr double step = 2 * level_reach / (side - 1);
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row < side; ++row)
        for (std::uint32_t column = 0; column < side; ++column) {
            positions.emplace_back(on_hills(row * step - level_reach, column * step - level_reach));
            if (const std::uint32_t at = row * side + column; row + 1 < side && column + 1 < side)
                indices.insert(indices.end(), {at, at + 1, at + side, at + 1, at + side + 1, at + side});
        }
    return Mesh{positions, indices};
}

} // namespace

Scene hilly_level() {
    Scene scene;
    scene.add({.parts = {{hills()}}, .role = Role::backdrop});
    std::mt19937 bits{6};
    const auto scatter = [&](int count, const Shape& shape, Role role) {
        for (int n = 0; n < count; ++n)
            scene.add({.parts = {{shape}},
                       .transform = Transform::from_trs(somewhere_on_hills(bits)),
                       .role = role});
    };
    scatter(5000, make_torus_knot({128, 16}), Role::solid);
    scatter(200, Billboards{{.center = {0, 2, 0}, .size = {24, 24}}}, Role::overlay);
    scatter(200, Box{{-4, -4, -4}, {4, 4, 4}}, Role::volume);
    return scene;
}

std::vector<View> views_of_level(std::size_t count) {
    std::mt19937 bits{7};
    std::vector<View> views;
    for (std::size_t n = 0; n < count; ++n) {
        const Vec3 eye = somewhere_on_hills(bits) + Vec3{0, 1.6 * static_cast<double>(1U << n % 4), 0};
        views.emplace_back(LookAt{eye, somewhere_on_hills(bits)}, Viewport{});
    }
    return views;
}

} // namespace raypick::bench
