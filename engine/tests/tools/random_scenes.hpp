/// Seeded scenes and views for holding the screen queries against brute force.
#pragma once

#include <raypick/raypick.hpp>

#include <random>

namespace raypick::tools_test {

/// The same numbers with every standard library, whose distributions differ.
class Dice {
public:
    explicit Dice(unsigned seed) : bits_{seed} {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
    }
    bool one_in(unsigned count) { return bits_() % count == 0; }
    Vec3 within(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    WindowPoint around(WindowPoint at, double reach) {
        return {at.x + between(-reach, reach), at.y + between(-reach, reach)};
    }

private:
    std::mt19937_64 bits_;
};

/// 800 by 600, from (0, 0, 10) toward the origin. In both, a world unit is 30 window units where z is 0.
View front_view();
View flat_front_view();

/// Toward the origin, at times from among the objects, with near and far planes that may cut them.
View random_view(Dice& dice, const Viewport& viewport);

/// Turned, sheared and at times mirrored.
Transform random_transform(Dice& dice);

/// Meshes of triangles and of polygons, boxes, lines and points, some in objects of two parts, some with no
/// tree, some filtered out, and at times a section plane.
Scene random_scene(Dice& dice);

/// At times culling, a layer left out, or a predicate.
QueryOptions random_filters(Dice& dice);

/// From (-1, -1, z) to (1, 1, z), facing +z, as one polygon.
Mesh square_at(double z);

} // namespace raypick::tools_test
