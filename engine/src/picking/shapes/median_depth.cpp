#include "picking/shapes/median_depth.hpp"

#include "picking/shapes/densest_point.hpp"

namespace raypick::detail {

SurfaceHit SplatQuery::surface_of(const MetSplat& met) const {
    const PackedSplat splat = splats[met.primitive];
    const Vec3 normal = unit(densest_plane_normal(splat, unit(ray.direction)));
    const Vec3 errors = ray.error_at(met.distance) +
                        rounding * (magnitudes(splat.center()) + magnitudes(splat.center() - ray.origin));
    // A disc that is seen almost edge on would otherwise be within its error of any range.
    const double rate = std::max(std::abs(glm::dot(normal, ray.direction)), 0x1p-20 * norm(ray.direction));
    return {.distance = met.distance,
            .error = glm::dot(magnitudes(normal), errors) / rate,
            .normal = normal,
            .anchor = splat.center(),
            .front = true,
            .triangle = splats.number_of(met.primitive)};
}

bool SplatQuery::counts_after_all(MetSplat& met) const {
    SurfaceHit surface = surface_of(met);
    if (!clamp_to_range(range, surface))
        return false;
    met.distance = surface.distance;
    return !is_filtered || sink.passes_filters(surface);
}

std::vector<MetSplat> splats_along(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                                   const SplatData& splats, const HitSink& sink) {
    MetSplats met{0};
    meet_splats({space.to_local(in_world), range, splats, sink}, met);
    return std::move(met).nearest_first();
}

void intersect_splats(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                      const SplatData& splats, HitSink& sink) {
    constexpr double median = 0.5;
    const SplatQuery query{space.to_local(in_world), range, splats, sink};
    MetSplats met{median};
    meet_splats(query, met);
    double transmittance = 1;
    for (const MetSplat& splat : std::move(met).nearest_first()) {
        transmittance *= 1 - splat.alpha;
        if (transmittance < median)
            return sink.take(query.surface_of(splat));
    }
}

} // namespace raypick::detail
