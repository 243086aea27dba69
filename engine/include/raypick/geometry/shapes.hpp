/// Rays and simple shapes. They are plain values; a scene checks them when they are added to it.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <cstdint>
#include <limits>
#include <optional>

namespace raypick {

/// The stretch of line from `origin` to `end`, both included.
struct Segment {
    Vec3 origin{0, 0, 0};
    Vec3 end{0, 0, 0};

    Segment() = default;
    Segment(const Xyz& from, const Xyz& to) : origin{from.vec()}, end{to.vec()} {}
};

enum class ObjectId : std::uint64_t;

/// The surface on which a ray starts, and which it must not hit there. `leave` makes it.
struct Departure {
    ObjectId object{};
    /// The hit's own.
    Vec3 normal{0, 0, 0};
    bool front = true;
    /// Bounds how far each coordinate of the ray's origin may be off the surface.
    Vec3 error{0, 0, 0};
};

/// What every query follows. A `Segment` converts to it.
struct Ray {
    /// The length of a ray with no end. It is finite so that it survives a caller's `-ffast-math`.
    static constexpr double endless = std::numeric_limits<double>::max();

    Vec3 origin{0, 0, 0};
    /// Of any length: distances are in world units all the same. A zero direction misses everything.
    Vec3 direction{0, 0, -1};
    /// How far the ray reaches (its t_max), in world units.
    double length = endless;
    /// Hits nearer than this (its t_min) are passed over. Distances and `length` still count from `origin`.
    /// A ray misses everything if this is negative or greater than `length`.
    double near_distance = 0;
    std::optional<Departure> departure;

    Ray() = default;
    Ray(const Xyz& from, const Xyz& along, double t_max = endless)
        : origin{from.vec()}, direction{along.vec()}, length{t_max} {}
    Ray(const Segment& segment);
};

/// An infinite plane. The normal has any length but zero, and points to the front side.
struct Plane {
    Vec3 point{0, 0, 0};
    Vec3 normal{0, 1, 0};

    Plane() = default;
    Plane(const Xyz& through, const Xyz& facing) : point{through.vec()}, normal{facing.vec()} {}
};

struct Sphere {
    Vec3 center{0, 0, 0};
    double radius = 1;

    Sphere() = default;
    Sphere(const Xyz& at, double size) : center{at.vec()}, radius{size} {}
};

/// An axis-aligned box (AABB) in its own space.
struct Box {
    Vec3 min{-1, -1, -1};
    Vec3 max{1, 1, 1};

    Box() = default;
    Box(const Xyz& lowest, const Xyz& highest) : min{lowest.vec()}, max{highest.vec()} {}
};

/// Its front is the side from which a, b, c run counter-clockwise.
struct Triangle {
    Vec3 a{0, 0, 0};
    Vec3 b{1, 0, 0};
    Vec3 c{0, 1, 0};

    Triangle() = default;
    Triangle(const Xyz& first, const Xyz& second, const Xyz& third)
        : a{first.vec()}, b{second.vec()}, c{third.vec()} {}
};

} // namespace raypick
