#include "picking/ray/role_order.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::detail {

namespace {

/// A backdrop that is nearer by less than this fraction, 8 float ULPs, is level with a surface and does not
/// hide it, so a rug wins over its floor. The ID buffer leaves differences of twice this to a ray.
constexpr double level_margin = 0x1p-20;

} // namespace

Sighting sighting_along(const Scene& scene, const Ray& ray, const RoleTurn& turn) {
    const Sighting sighting{cast(scene, ray, turn.own)};
    if (!sighting.seen || turn.backdrops == nullptr)
        return sighting;
    Ray before = ray;
    before.length = sighting.seen->distance;
    const auto hider = cast(scene, before, *turn.backdrops);
    return hider && hider->distance < before.length * (1 - level_margin) ? Sighting{.hider = hider}
                                                                         : sighting;
}

std::optional<SceneHit> winner_along(const Scene& scene, const Ray& ray, const QueryOptions& options) {
    return first_by_role(scene, options,
                         [&](const RoleTurn& turn) { return sighting_along(scene, ray, turn).seen; });
}

} // namespace raypick::detail
