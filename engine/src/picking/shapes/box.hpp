// The ray-box test: the slab method of Kay and Kajiya (1986), with a bound on the rounding of each slab.
#pragma once

#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

enum class BoxSide { low, high };

inline SurfaceHit on_box_face(const Box& box, int axis, BoxSide side) {
    SurfaceHit surface{.anchor = side == BoxSide::low ? box.min : box.max, .front = true};
    surface.normal[axis] = side == BoxSide::low ? -1 : 1;
    return surface;
}

inline SurfaceHit through_box_face(const BoundedRay& ray, const Box& box, int axis, BoxSide side) {
    SurfaceHit surface = on_box_face(box, axis, side);
    const double rate = ray.direction[axis];
    surface.distance = (surface.anchor[axis] - ray.origin[axis]) / rate;
    surface.error =
        (ray.error_at(surface.distance)[axis] + rounding * std::abs(surface.anchor[axis])) / std::abs(rate);
    surface.front = rate * surface.normal[axis] < 0;
    return surface;
}

struct SlabInterval {
    SurfaceHit entry{.distance = -infinity};
    SurfaceHit exit{.distance = infinity};
    /// A face in whose plane the ray lies.
    std::optional<SurfaceHit> grazed;
};

/// For a ray parallel to a slab: whether it is in it.
inline bool pass_along_slab(const BoundedRay& ray, const Box& box, int axis, SlabInterval& interval) {
    const double at = ray.origin[axis];
    const double extent = largest(upper(magnitudes(box.min - ray.origin), magnitudes(box.max - ray.origin)));
    // The error is taken at the furthest corner, and doubled for the drift of a ray that is only nearly
    // parallel.
    const double error = 2 * ray.error_at(extent / largest(magnitudes(ray.direction)))[axis];
    if (std::abs(at - box.min[axis]) <= error)
        interval.grazed = on_box_face(box, axis, BoxSide::low);
    if (std::abs(at - box.max[axis]) <= error)
        interval.grazed = on_box_face(box, axis, BoxSide::high);
    return at >= box.min[axis] - error && at <= box.max[axis] + error;
}

inline std::optional<SlabInterval> slab_interval(const BoundedRay& ray, const Box& box) {
    SlabInterval interval;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal{0, 0, 0};
        normal[axis] = 1;
        if (ray.is_parallel(ray.direction[axis], normal)) {
            if (!pass_along_slab(ray, box, axis, interval))
                return std::nullopt;
            continue;
        }
        const bool rising = ray.direction[axis] > 0;
        const SurfaceHit in = through_box_face(ray, box, axis, rising ? BoxSide::low : BoxSide::high);
        const SurfaceHit out = through_box_face(ray, box, axis, rising ? BoxSide::high : BoxSide::low);
        if (in.distance - in.error > interval.entry.distance - interval.entry.error)
            interval.entry = in;
        if (out.distance + out.error < interval.exit.distance + interval.exit.error)
            interval.exit = out;
    }
    return interval;
}

template <>
struct ShapeTraits<Box> {
    static void intersect(const Box& box, const BoundedRay& world_ray, const InstanceTransform& space,
                          Range range, HitSink& sink) {
        const BoundedRay ray = space.to_local(world_ray);
        std::optional<SlabInterval> interval = slab_interval(ray, box);
        if (!interval)
            return;
        auto& [entry, exit, grazed] = *interval;
        const double chord = exit.distance - entry.distance;
        const double error = entry.error + exit.error;
        if (!(chord >= -error) || !is_finite(chord))
            return;
        const bool starts_inside = entry.distance < range.from && range.from < exit.distance - exit.error;
        if (clamp_to_range(range, entry)) {
            sink.take(entry);
        } else if (grazed && starts_inside) {
            grazed->distance = range.from;
            sink.take(*grazed);
        }
        // Touching an edge, or crossing a box with no thickness, is one hit.
        if (chord > error && clamp_to_range(range, exit))
            sink.take(exit);
    }

    static PrimitiveLayout layout(const Box&) { return {12, PrimitiveKind::triangle}; }

    /// Faces go -x, +x, -y and so on. Each is two triangles, whose third sides are its diagonal.
    static Primitive primitive(const Box& box, std::uint32_t number) {
        const int axis = static_cast<int>(number / 4);
        const Vec3& own = number / 2 % 2 == 0 ? box.min : box.max;
        const Vec3& start = number % 2 == 0 ? box.min : box.max;
        const Vec3& opposite = number % 2 == 0 ? box.max : box.min;
        Primitive triangle{
            {Vec4{start, 1}, Vec4{start, 1}, Vec4{opposite, 1}}, PrimitiveKind::triangle, number};
        triangle.corners[1][(axis + 1) % 3] = opposite[(axis + 1) % 3];
        for (Vec4& corner : triangle.corners)
            corner[axis] = own[axis];
        return triangle;
    }
    static Vec3 normal(const Box& box, const Primitive& triangle, const Vec3&) {
        return on_box_face(box, static_cast<int>(triangle.number / 4),
                           static_cast<BoxSide>(triangle.number / 2 % 2))
            .normal;
    }
    static bool is_edge(const Box&, const Primitive&, unsigned side) { return side < 2; }
};

} // namespace raypick::detail
