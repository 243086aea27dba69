#include "picking/collector.hpp"

namespace raypick::detail {

bool is_cut_away(std::span<const Plane> sections, const Vec3& point, const Vec3& error) {
    return std::ranges::any_of(sections, [&](const Plane& plane) {
        const Vec3 doubt = error + rounding * (magnitudes(point) + magnitudes(plane.point));
        return glm::dot(plane.normal, point - plane.point) > glm::dot(magnitudes(plane.normal), doubt);
    });
}

std::optional<SceneHit> nearest_hit(std::span<const PlacedPart> parts, const Line& line, Range range,
                                    const Filters& filters) {
    Collector collector{line, range, filters, Wanted::nearest};
    for (const PlacedPart& part : parts)
        collector.cross(part);
    return collector.hit();
}

std::vector<SceneHit> all_hits(std::span<const PlacedPart> parts, const Line& line, Range range,
                               const Filters& filters) {
    Collector collector{line, range, filters, Wanted::all};
    for (const PlacedPart& part : parts)
        collector.cross(part);
    return std::move(collector).hits();
}

} // namespace raypick::detail
