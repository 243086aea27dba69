#include "picking/ray/collector.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick {

using namespace detail;

namespace {

template <HitMode mode>
RAYPICK_INLINE auto cast_for(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    using Result = std::conditional_t<mode == HitMode::all, std::vector<SceneHit>, std::optional<SceneHit>>;
    const BoundedRay line = unchecked_bounded_ray(ray);
    if (!is_followable(line))
        return Result{};
    const Filters filters = filters_of(scene, options);
    Collector collector{line, line.range(), filters, mode};
    RaySearch search{collector, options};
    traverse(scene.detail_data(), options.view, search);
    if constexpr (mode == HitMode::all)
        return std::move(collector).hits();
    else
        return collector.hit();
}

} // namespace

std::optional<SceneHit> cast(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<HitMode::nearest>(scene, ray, options);
}

std::optional<SceneHit> cast_any(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<HitMode::any>(scene, ray, options);
}

std::vector<SceneHit> cast_all(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<HitMode::all>(scene, ray, options);
}

} // namespace raypick
