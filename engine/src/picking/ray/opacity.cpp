#include <raypick/picking/opacity.hpp>

#include "picking/ray/collector.hpp"

#include <raypick/error.hpp>

namespace raypick {

std::vector<OpacityStep> detail::opacity_steps(const Instance& part, const BoundedRay& ray,
                                               const Filters& filters) {
    const SplatData* splats = splats_of(*part.shape);
    if (splats == nullptr || part.space.singular)
        return {};
    std::vector<OpacityStep> steps;
    double transmittance = 1;
    for (const MetSplat& met : Collector{ray, ray.range(), filters, HitMode::all}.splats_in(part, *splats)) {
        transmittance *= 1 - met.alpha;
        steps.push_back({met.distance, splats->number_of(met.primitive), met.alpha, 1 - transmittance});
    }
    return steps;
}

std::vector<OpacityStep> opacity_along(const Scene& scene, const Ray& ray, ObjectId object,
                                       std::uint32_t part, const QueryOptions& options) {
    const std::vector<detail::Instance>& parts = detail::entry_of(scene, object).parts;
    if (part >= parts.size())
        throw Error{"the object has no part " + std::to_string(part)};
    const std::optional<detail::BoundedRay> line = detail::bounded_ray(ray);
    return line ? detail::opacity_steps(parts[part], *line, detail::filters_of(scene, options))
                : std::vector<OpacityStep>{};
}

} // namespace raypick
