#include "picking/screen/occlusion.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::detail {

namespace {

/// A bound on a hit's distance from its unrounded surface, in world units: the few dozen double operations
/// from the cursor to the point, and four roundings of vertices that were transformed before export.
double rounding_of(const Scene& scene, const SceneHit& hit) {
    const Instance& part = entry_of(scene, hit.object).parts[hit.part];
    const double in_double = 64 * rounding * (norm(hit.point) + norm(part.space.translation) + hit.distance);
    const ShapePrimitives primitives{*part.shape};
    if (!primitives.are_buffered())
        return in_double;

    Vec3 extent = magnitudes(part.space.point_to_local(hit.point));
    if (hit.triangle || hit.segment) {
        const Primitive primitive = primitives[hit.triangle ? hit.triangle->index : *hit.segment];
        for (const Vec4& corner : primitive.polygon())
            extent = upper(extent, magnitudes(Vec3{corner}));
    }
    const Mat3& axes = part.space.linear;
    const Vec3 in_world =
        magnitudes(axes[0]) * extent.x + magnitudes(axes[1]) * extent.y + magnitudes(axes[2]) * extent.z;
    return in_double + 4 * primitives.layout().precision * norm(in_world);
}

/// On a convex surface, every splat's neighbours lie a little in front of its centre. This says whether the
/// splat with that centre is part of the surface at a hit, by reaching through its plane.
bool reaches_surface(const Scene& scene, const SceneHit& center, const SceneHit& hit) {
    constexpr double deviations = 2;
    const Instance& part = entry_of(scene, center.object).parts[center.part];
    const auto [a, b, c] = std::get<Splats>(*part.shape).splat(*center.splat)->axes;
    const Mat3 axes = part.space.linear * Mat3{a, b, c};
    const Vec3 offset = center.point - hit.point;
    // The second test is for a plane that is seen edge on.
    return std::abs(glm::dot(hit.normal, offset)) <= deviations * norm(hit.normal * axes) &&
           norm(offset) <= Splat::cutoff * norm({norm(axes[0]), norm(axes[1]), norm(axes[2])});
}

} // namespace

std::optional<Occluder> occluder_of(const Scene& scene, const View& view, const SceneHit& point,
                                    const QueryOptions& options) {
    const auto position = project(view, point.point);
    if (!position)
        return std::nullopt;
    const double slack = rounding_of(scene, point) + 64 * rounding * norm(view.eye());
    Ray ray = ray_through(view, *position);
    ray.length = glm::dot(point.point - ray.origin, ray.direction) - slack;

    // Measured across the surface, since along a grazing ray the same rounding is any length.
    const auto if_hiding = [&](const SceneHit& hit) -> std::optional<Occluder> {
        if (hit.splat && point.splat && point.element == Element::vertex &&
            reaches_surface(scene, point, hit))
            return std::nullopt;
        const double depth = std::abs(glm::dot(hit.normal, point.point - hit.point));
        const double error = slack + rounding_of(scene, hit);
        // A shadow volume starts well clear of that error, so that it hides nothing that a ray would not.
        return depth > error ? std::optional{Occluder{hit, std::min(depth, 16 * error)}} : std::nullopt;
    };
    const auto first_found = cast_any(scene, ray, options);
    if (!first_found)
        return std::nullopt;
    if (auto occluder = if_hiding(*first_found))
        return occluder;
    for (const SceneHit& hit : cast_all(scene, ray, options))
        if (auto occluder = if_hiding(hit))
            return occluder;
    return std::nullopt;
}

Occluder as_occluder(const Scene& scene, const View& view, const SceneHit& hit) {
    return {hit, 32 * (rounding_of(scene, hit) + 64 * rounding * norm(view.eye()))};
}

} // namespace raypick::detail
