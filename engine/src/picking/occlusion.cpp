#include "picking/occlusion.hpp"

#include "picking/pieces.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::detail {

double rounding_of(const Scene& scene, const SceneHit& hit) {
    const PlacedPart& part = entry_of(scene, hit.object).parts[hit.part];
    const double in_double = 64 * rounding * (norm(hit.point) + norm(part.space.translation) + hit.distance);
    const Pieces pieces{*part.shape};
    if (!pieces.are_listed())
        return in_double;

    Vec3 reach = magnitudes(part.space.point_to_local(hit.point));
    if (hit.triangle || hit.segment) {
        const Piece piece = pieces[hit.triangle ? hit.triangle->index : *hit.segment];
        for (const Vec4& corner : piece.polygon())
            reach = upper(reach, magnitudes(Vec3{corner}));
    }
    const Mat3& axes = part.space.linear;
    const Vec3 in_world =
        magnitudes(axes[0]) * reach.x + magnitudes(axes[1]) * reach.y + magnitudes(axes[2]) * reach.z;
    return in_double + 2 * double{std::numeric_limits<float>::epsilon()} * norm(in_world);
}

bool is_hidden(const Scene& scene, const View& view, const SceneHit& point, const QueryOptions& options) {
    const auto position = project(view, point.point);
    if (!position)
        return true;
    const double slack = rounding_of(scene, point) + 64 * rounding * norm(view.eye());
    Ray ray = ray_through(view, *position);
    ray.length = glm::dot(point.point - ray.origin, ray.direction) - slack;

    // Measured across the surface, since along a grazing ray the same rounding is any length.
    const auto hides = [&](const SceneHit& hit) {
        return std::abs(glm::dot(hit.normal, point.point - hit.point)) > slack + rounding_of(scene, hit);
    };
    const auto first_found = cast_any(scene, ray, options);
    if (!first_found || hides(*first_found))
        return first_found.has_value();
    const std::vector<SceneHit> crossings = cast_all(scene, ray, options);
    return std::any_of(crossings.begin(), crossings.end(), hides);
}

} // namespace raypick::detail
