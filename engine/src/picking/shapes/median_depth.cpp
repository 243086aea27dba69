#include "picking/shapes/median_depth.hpp"

#include "picking/shapes/densest_point.hpp"

namespace raypick::detail {

SurfaceHit SplatQuery::surface_of(const MetSplat& met) const {
    const PackedSplat splat = splats[met.primitive];
    const Vec3 normal = unit(densest_plane_normal(splat, unit(ray.direction)));
    const Vec3 errors = ray.error_at(met.distance) +
                        rounding * (magnitudes(splat.center()) + magnitudes(splat.center() - ray.origin));
    const double rate =
        std::max(std::abs(glm::dot(normal, ray.direction)), norm(ray.direction) / max_error_growth);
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
    return met.finish();
}

void intersect_splats(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                      const SplatData& splats, HitSink& sink) {
    const SplatQuery query{space.to_local(in_world), range, splats, sink};
    MetSplats met{0.5};
    meet_splats(query, met);
    const std::vector<MetSplat> in_front = met.finish();
    // With the range cut short by another hit, some splats before this one may be missing.
    if (met.limit() < infinity && met.limit() <= sink.t_max)
        sink.take(query.surface_of(in_front.back()));
}

} // namespace raypick::detail
