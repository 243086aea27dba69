#include "picking/found.hpp"
#include "picking/hits.hpp"
#include "picking/ray_triangle.hpp"

#include <raypick/picking/intersect.hpp>

namespace raypick {

using namespace detail;

namespace {

std::optional<Hit> intersect_shape(const Ray& ray, const Shape& shape, const Transform& transform,
                                   Cull cull) {
    const std::optional<Line> line = line_of(ray);
    if (!line || !fault_of(shape).empty())
        return std::nullopt;
    const PlacedPart part{&shape, space_of(transform)};
    return nearest_hit({&part, 1}, *line, line->range(), {cull});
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
    const std::optional<Line> line = line_of(ray);
    const Space space = space_of(transform);
    if (!line || space.flat || !is_finite(triangle.a) || !is_finite(triangle.b) || !is_finite(triangle.c))
        return std::nullopt;
    const Line local = space.to_local(*line);
    Crossing crossing{};
    if (!cross_triangle(sheared(local), line->range(), {triangle.a, triangle.b, triangle.c}, {}, crossing) ||
        (cull == Cull::back && !crossing.front))
        return std::nullopt;
    Hit hit = to_hit({nullptr, space}, crossing, *line);
    hit.triangle = {0, 0, {0, 1, 2}, crossing.weights};
    return hit;
}

std::vector<Hit> intersect_all(const Ray& ray, const Shape& shape, const Transform& transform, Cull cull) {
    const std::optional<Line> line = line_of(ray);
    if (!line || !fault_of(shape).empty())
        return {};
    const PlacedPart part{&shape, space_of(transform)};
    const std::vector<SceneHit> hits = all_hits({&part, 1}, *line, line->range(), {cull});
    return {hits.begin(), hits.end()};
}

} // namespace raypick
