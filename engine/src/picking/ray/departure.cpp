#include "picking/ray/departure.hpp"

#include "picking/shapes/triangle_watertight.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>

namespace raypick::detail {
namespace {

/// Bounds the rounding of each coordinate of `point_to_world`.
Vec3 error_in_world(const InstanceTransform& space, const Vec3& local) {
    const Vec3 own = magnitudes(local);
    return rounding * (magnitudes(space.linear[0]) * own.x + magnitudes(space.linear[1]) * own.y +
                       magnitudes(space.linear[2]) * own.z + magnitudes(space.translation));
}

Corners local_corners(const Instance& part, std::uint32_t triangle) {
    const auto [a, b, c] = ShapePrimitives{*part.shape}[triangle].corners;
    return {Vec3{a}, Vec3{b}, Vec3{c}};
}

/// Bounds the rounding of the origin's height over a triangle, in world units. A hit's own error would do,
/// but on a sliver it is so loose that real surfaces would be skipped.
double height_error_over(const Corners& corners, const BoundedRay& ray, const InstanceTransform& space) {
    const BoundedRay local = space.to_local(ray);
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Vec3 normal_error = rounding * normal_terms(corners);
    return (glm::dot(magnitudes(normal), local.origin_error) +
            glm::dot(normal_error, magnitudes(local.origin - corners[0]))) /
           norm(normal * space.inverse);
}

/// Whether a ray goes into the side that the surface's normal points to. One that runs along the surface
/// stays on the side from which it came.
bool leaves_to_front(const Departure& departure, const Vec3& direction) {
    const double rate = glm::dot(departure.normal, direction);
    const double error = 4 * rounding * glm::dot(magnitudes(departure.normal), magnitudes(direction));
    return std::abs(rate) <= error ? departure.front : rate > 0;
}

/// Whether a convex shape has no corner on the ray's side of the plane that it leaves. The ray can then
/// only touch it by rounding, as it does the neighbours of its triangle at a grazing angle.
bool is_left_behind(const BoundedRay& ray, const InstanceTransform& space, std::span<const Vec3> corners) {
    const Departure& departure = *ray.departure;
    const Vec3 up = leaves_to_front(departure, ray.direction) ? departure.normal : -departure.normal;
    return std::ranges::all_of(corners, [&](const Vec3& corner) {
        return glm::dot(up, space.point_to_world(corner) - ray.origin) <=
               glm::dot(magnitudes(up), departure.error + error_in_world(space, corner));
    });
}

/// A ray hits a triangle that it passes within the rounding of its vertices, so a ray by an edge or a vertex
/// hits every triangle there. This finds those that are neighbours of the departure. `clearance` is the
/// origin's height over the triangle's plane.
bool is_by_shared_edge(const BoundedRay& ray, const Instance& part, const SurfaceHit& surface,
                       const Corners& corners, double clearance) {
    const VertexError vertex_error = vertex_error_of(*mesh_of(*part.shape));
    const BoundedRay local = part.space.to_local(ray);
    const double extent =
        largest(upper(upper(magnitudes(corners[0]), magnitudes(corners[1])), magnitudes(corners[2])));
    const double error =
        std::min(vertex_error.relative * extent, vertex_error.limit) + largest(local.origin_error);
    // A touching gap sums four such errors, and `touched_corners` allows two gaps.
    const double reach = 8 * part.space.gain * error;
    if (touched_corners(sheared(local), corners, vertex_error) == 0b111)
        return false;
    // One that faces the way of the surface that is left is that surface again. The ray may graze either.
    const double rise = surface.distance * std::abs(glm::dot(ray.departure->normal, ray.direction));
    if (surface.front != leaves_to_front(*ray.departure, ray.direction))
        return std::min(clearance, rise) <= reach;
    // One that faces the other way is a crease or a thin wall, if the ray truly crosses it.
    SurfaceHit crossing{};
    return clearance <= reach &&
           !intersect_watertight(sheared(local), Range{}, corners, {.relative = 0, .limit = 0}, crossing);
}

/// A point on a crease is on both of its sides, and a ray that bounces from one would slip through the other.
/// This moves a point that is within `margin` of a triangle's outline toward the incentre until it is not.
Vec3 clear_of_outline(const Vec3& point, const Corners& corners, const std::array<double, 3>& weights,
                      double margin) {
    const double twice_area = norm(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    Vec3 on_triangle{0, 0, 0};
    Vec3 incentre{0, 0, 0};
    double perimeter = 0;
    double to_outline = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const double side = norm(corners[(i + 1) % 3] - corners[(i + 2) % 3]);
        on_triangle += weights[i] * (corners[i] - corners[0]);
        incentre += side * (corners[i] - corners[0]);
        perimeter += side;
        to_outline = std::min(to_outline, weights[i] * twice_area / side);
    }
    if (!(to_outline < margin && twice_area > 0))
        return point;
    const double share = std::min(margin * perimeter / twice_area, 1.0);
    return corners[0] + (on_triangle + share * (incentre / perimeter - on_triangle));
}

/// The same for a face of a box.
Vec3 clear_of_outline(const SceneHit& hit, const Box& box, const InstanceTransform& space, double margin) {
    const Vec3 local = space.point_to_local(hit.point);
    const Vec3 inset = lower(space.error_inverse * Vec3{margin}, (box.max - box.min) / 2.0);
    Vec3 step = upper(box.min + inset, lower(local, box.max - inset)) - local;
    step[largest_axis(magnitudes(hit.normal * space.linear))] = 0;
    return hit.point + space.linear * step;
}

} // namespace

bool is_at_departure(const BoundedRay& ray, const Instance& part, const SurfaceHit& surface) {
    // A surface is ahead only if the origin is clear of its tangent plane, on the side that the ray meets.
    // The test's own error counts twice, since it also placed the origin if this is the surface that is left.
    const Vec3 normal = part.space.normal_to_world(surface.front ? surface.normal : -surface.normal);
    const double clearance = glm::dot(normal, ray.origin - part.space.point_to_world(surface.anchor));
    const auto is_clear = [&](double test_error) {
        return clearance >
               2 * test_error + glm::dot(magnitudes(normal),
                                         ray.departure->error + error_in_world(part.space, surface.anchor));
    };

    if (mesh_of(*part.shape) != nullptr) {
        const Corners corners = local_corners(part, surface.triangle);
        return !is_clear(height_error_over(corners, ray, part.space)) ||
               is_left_behind(ray, part.space, corners) ||
               (part.object == ray.departure->object &&
                is_by_shared_edge(ray, part, surface, corners, clearance));
    }
    if (!is_clear(surface.error * std::abs(glm::dot(normal, ray.direction))))
        return true;
    if (const auto* box = std::get_if<Box>(part.shape)) {
        std::array<Vec3, 8> corners{};
        for (unsigned i = 0; i < 8; ++i)
            corners[i] = {(i & 1) != 0 ? box->max.x : box->min.x, (i & 2) != 0 ? box->max.y : box->min.y,
                          (i & 4) != 0 ? box->max.z : box->min.z};
        return is_left_behind(ray, part.space, corners);
    }
    return false;
}

} // namespace raypick::detail

namespace raypick {

Ray leave(const Scene& scene, const SceneHit& hit, const Xyz& direction, double length) {
    using namespace detail;
    const std::vector<Instance>& parts = entry_of(scene, hit.object).parts;
    if (hit.part >= parts.size() ||
        (hit.triangle && (mesh_of(*parts[hit.part].shape) == nullptr ||
                          hit.triangle->index >= ShapePrimitives{*parts[hit.part].shape}.size())))
        throw Error{"the hit is on a part or triangle that its object does not have"};
    const Instance& part = parts[hit.part];

    Ray ray{hit.point, direction, length};
    // A line or a point has no surface to meet again.
    if (is_zero(hit.normal))
        return ray;
    // The point is an origin plus a multiple of a direction, and neither is larger than this.
    const Vec3 point_error = rounding * (magnitudes(hit.point) + std::abs(hit.distance));
    Departure departure{hit.object, hit.normal, hit.front,
                        point_error + error_in_world(part.space, part.space.point_to_local(hit.point))};
    // A ray that goes on through the surface keeps its line, and so meets what `cast_all` does.
    const bool bounces = leaves_to_front(departure, ray.direction) == hit.front;
    // The errors in a test of clearance add up to about 8 of these, so creases of 7 degrees or more hold.
    const double margin = 64 * largest(departure.error);

    if (hit.triangle) {
        Corners corners = local_corners(part, hit.triangle->index);
        for (Vec3& corner : corners)
            corner = part.space.point_to_world(corner);
        if (bounces)
            ray.origin = clear_of_outline(hit.point, corners, hit.triangle->barycentric, margin);
        // A hit beside an edge is off the triangle's plane, and a sliver's normal is inexact.
        double off_plane = 0;
        for (const Vec3& corner : corners)
            off_plane = std::max(off_plane, std::abs(glm::dot(hit.normal, corner - ray.origin)));
        departure.error += off_plane * magnitudes(hit.normal);
    } else if (const auto* box = std::get_if<Box>(part.shape); box != nullptr && bounces) {
        ray.origin = clear_of_outline(hit, *box, part.space, margin);
    }
    ray.departure = departure;
    return ray;
}

} // namespace raypick
