#include "picking/ray/filters.hpp"
#include "picking/ray/hit_order.hpp"
#include "picking/shapes/plane.hpp"
#include "picking/shapes/triangle_watertight.hpp"

#include <raypick/picking/intersect.hpp>

namespace raypick {

using namespace detail;

namespace {

std::optional<Hit> intersect_shape(const Ray& ray, const Shape& shape, const Transform& transform,
                                   Cull cull) {
    const std::optional<BoundedRay> line = bounded_ray(ray);
    if (!line || !fault_of(shape).empty())
        return std::nullopt;
    const Instance part{.shape = &shape, .space = instance_transform(shape, transform)};
    return nearest_hit({&part, 1}, *line, line->range(), {.cull = cull, .alpha = Alpha::honor});
}

} // namespace

std::optional<Hit> intersect(const Ray& ray, const Plane& plane, const Transform& transform, Cull cull) {
    return intersect_shape(ray, plane, transform, cull);
}

std::optional<Hit> intersect(const Ray& ray, const Sphere& sphere, const Transform& transform, Cull cull) {
    return intersect_shape(ray, sphere, transform, cull);
}

std::optional<Hit> intersect(const Ray& ray, const Box& box, const Transform& transform, Cull cull) {
    return intersect_shape(ray, box, transform, cull);
}

std::optional<Hit> intersect(const Ray& ray, const Mesh& mesh, const Transform& transform, Cull cull) {
    return intersect_shape(ray, mesh, transform, cull);
}

std::optional<Hit> intersect(const Ray& ray, const Triangle& triangle, const Transform& transform,
                             Cull cull) {
    const std::optional<BoundedRay> line = bounded_ray(ray);
    const InstanceTransform space = instance_transform(transform);
    if (!line || space.singular || !is_finite(triangle.a) || !is_finite(triangle.b) || !is_finite(triangle.c))
        return std::nullopt;
    const BoundedRay local = space.to_local(*line);
    SurfaceHit surface{};
    if (!intersect_watertight(sheared(local), line->range(), {triangle.a, triangle.b, triangle.c}, {},
                              surface) ||
        (!surface.front && culls_back_faces(cull, nullptr)))
        return std::nullopt;
    Hit hit = to_hit({.space = space}, surface, *line);
    hit.triangle = {0, 0, {0, 1, 2}, surface.weights};
    return hit;
}

std::vector<Hit> intersect_all(const Ray& ray, const Shape& shape, const Transform& transform, Cull cull) {
    const std::optional<BoundedRay> line = bounded_ray(ray);
    if (!line || !fault_of(shape).empty())
        return {};
    const Instance part{.shape = &shape, .space = instance_transform(shape, transform)};
    const std::vector<SceneHit> hits =
        all_hits({&part, 1}, *line, line->range(), {.cull = cull, .alpha = Alpha::honor});
    return {hits.begin(), hits.end()};
}

Xyz detail::line_plane_point(const Ray& line, const Plane& plane) {
    const Height height = height_above(plane, line.origin, line.direction);
    return line.origin - height.at_origin / height.rate * line.direction;
}

} // namespace raypick
