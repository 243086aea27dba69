// The ray-sphere test. It works from the ray's closest point to the centre, since the quadratic's
// discriminant cancels for a distant sphere: Haines, Günther and Akenine-Möller, "Precision improvements for
// ray/sphere intersection" (Ray Tracing Gems, 2019).
#pragma once

#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

template <>
struct ShapeTraits<Sphere> {
    static void intersect(const Sphere& sphere, const BoundedRay& world_ray, const InstanceTransform& space,
                          Range range, HitSink& sink) {
        const BoundedRay ray = space.to_local(world_ray);
        const double speed = norm(ray.direction);
        const Vec3 heading = ray.direction / speed;
        const Vec3 from_center = ray.origin - sphere.center;
        const double to_closest = -glm::dot(from_center, heading);
        Vec3 closest = from_center + to_closest * heading;
        closest -= glm::dot(closest, heading) * heading;
        const double middle = to_closest / speed;

        const double radius = sphere.radius;
        const Vec3 errors = ray.error_at(middle) + rounding * (magnitudes(sphere.center) + radius);
        const double miss = norm(closest);
        const double miss_error = miss > 0 ? glm::dot(magnitudes(closest / miss), errors) : 0;
        if (!(miss <= radius + miss_error))
            return;

        const bool tangent = miss >= radius - miss_error;
        const double half_chord = tangent ? 0 : std::sqrt((radius - miss) * (radius + miss));
        // Near a tangent the chord grows as the root of any error across the line.
        const double chord_error =
            tangent ? 2 * std::sqrt(radius * miss_error) : miss * miss_error / half_chord;
        const double error = (chord_error + glm::dot(magnitudes(heading), errors)) / speed;
        for (const double side : {-1.0, 1.0}) {
            const Vec3 normal = closest + side * half_chord * heading;
            SurfaceHit surface{.distance = middle + side * half_chord / speed,
                               .error = error,
                               .normal = normal,
                               .anchor = sphere.center + normal,
                               .front = side < 0};
            if (clamp_to_range(range, surface))
                sink.take(surface);
            if (tangent)
                return;
        }
    }

    static PrimitiveLayout layout(const Sphere& sphere) {
        return {.count = 1, .kind = PrimitiveKind::sphere, .has_vertices = false, .frame = sphere};
    }
    static Primitive primitive(const Sphere&, std::uint32_t) { return {.kind = PrimitiveKind::sphere}; }
    static Vec3 normal(const Sphere&, const Primitive&, const Vec3& point) { return point; }
    static bool is_edge(const Sphere&, const Primitive&, unsigned) { return false; }
};

} // namespace raypick::detail
