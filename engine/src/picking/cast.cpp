#include "picking/collector.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick {

using namespace detail;

namespace {

template <Wanted wanted>
RAYPICK_INLINE auto cast_for(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    using Result = std::conditional_t<wanted == Wanted::all, std::vector<SceneHit>, std::optional<SceneHit>>;
    const Line line = unchecked_line_of(ray);
    if (!is_followable(line))
        return Result{};
    const Filters filters = filters_of(scene, options);
    Collector collector{line, line.range(), filters, wanted};
    RaySearch search{collector, options};
    walk(scene.detail_data(), search);
    if constexpr (wanted == Wanted::all)
        return std::move(collector).hits();
    else
        return collector.hit();
}

} // namespace

std::optional<SceneHit> cast(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<Wanted::nearest>(scene, ray, options);
}

std::optional<SceneHit> cast_any(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<Wanted::any>(scene, ray, options);
}

std::vector<SceneHit> cast_all(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return cast_for<Wanted::all>(scene, ray, options);
}

} // namespace raypick
