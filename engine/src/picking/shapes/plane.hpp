// The ray-plane test, with a bound on the rounding of the signed distance.
#pragma once

#include "geometry/half_space.hpp"
#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

/// A ray's signed distance from a plane, as a linear function of t.
struct Height {
    Vec3 normal;
    double at_origin;
    double rate;
};

inline Height height_above(const Plane& plane, const Vec3& origin, const Vec3& direction) {
    // Scaling by a power of two brings a normal of any length near 1 with no rounding.
    const int exponent = std::ilogb(largest(magnitudes(plane.normal)) + std::numeric_limits<double>::min());
    const Vec3 normal = plane.normal * std::ldexp(1.0, -exponent);
    return {normal, glm::dot(normal, origin - plane.point), glm::dot(normal, direction)};
}

inline double height_error(const BoundedRay& ray, const Plane& plane, const Height& height, double distance) {
    return glm::dot(magnitudes(height.normal), ray.error_at(distance) + rounding * magnitudes(plane.point));
}

enum class Incidence { crossing, parallel, coplanar };

/// How a ray runs relative to a plane in the same space. Only a crossing one can hit it.
inline Incidence incidence_of(const BoundedRay& ray, const Plane& plane) {
    const Height height = height_above(plane, ray.origin, ray.direction);
    if (!ray.is_parallel(height.rate, magnitudes(height.normal)))
        return Incidence::crossing;
    // The ends of a parallel segment differ in height by up to its error, and either may be on the plane.
    return std::abs(height.at_origin) <= 2 * height_error(ray, plane, height, 0) ? Incidence::coplanar
                                                                                 : Incidence::parallel;
}

template <>
struct ShapeTraits<Plane> {
    static void intersect(const Plane& plane, const BoundedRay& world_ray, const InstanceTransform& space,
                          Range range, HitSink& sink) {
        const BoundedRay ray = space.to_local(world_ray);
        const Height height = height_above(plane, ray.origin, ray.direction);
        if (ray.is_parallel(height.rate, magnitudes(height.normal)))
            return;
        const double distance = -height.at_origin / height.rate;
        SurfaceHit surface{.distance = distance,
                           .error = height_error(ray, plane, height, distance) / std::abs(height.rate),
                           .normal = height.normal,
                           .anchor = plane.point,
                           .front = height.rate < 0};
        if (clamp_to_range(range, surface))
            sink.take(surface);
    }

    static PrimitiveLayout layout(const Plane&) {
        return {.count = 3, .kind = PrimitiveKind::triangle, .has_vertices = false};
    }

    /// Three triangles fan out from the plane's point to infinity.
    static Primitive primitive(const Plane& plane, std::uint32_t number) {
        const Vec3 up = unit(plane.normal);
        const Vec3 first = any_unit_across(up);
        const Vec3 second = glm::cross(up, first);
        const std::array<Vec3, 3> spokes{first, second - first, -second - first};
        return {{Vec4{plane.point, 1}, Vec4{spokes[number], 0}, Vec4{spokes[(number + 1) % 3], 0}},
                PrimitiveKind::triangle,
                number};
    }
    static Vec3 normal(const Plane& plane, const Primitive&, const Vec3&) { return plane.normal; }
    static bool is_edge(const Plane&, const Primitive&, unsigned) { return false; }
};

} // namespace raypick::detail
