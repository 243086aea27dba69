#include "geometry/sort.hpp"
#include "picking/ray/collector.hpp"

namespace raypick::detail {

std::vector<const Instance*> admitted_instances(const Scene& scene, const QueryOptions& options,
                                                const std::function<bool(const Box&)>& is_near,
                                                const View* view) {
    struct Gather {
        const QueryOptions& options;
        const std::function<bool(const Box&)>& is_near;
        std::vector<const Instance*> parts;

        [[nodiscard]] double rank(const Box& box) const { return is_near(box) ? 0 : infinity; }
        [[nodiscard]] static double limit() { return 0; }
        void visit(const Instance& part) {
            if (admits(options, part))
                parts.push_back(&part);
        }
    } gather{options, is_near, {}};
    traverse(scene.detail_data(), view, gather);
    sort_by(gather.parts, [](const Instance* p) { return std::pair{p->object, p->part}; });
    return std::move(gather.parts);
}

bool is_cut_away(std::span<const Plane> sections, const Vec3& point, const Vec3& error) {
    return std::ranges::any_of(sections, [&](const Plane& plane) {
        const Vec3 bound = error + rounding * (magnitudes(point) + magnitudes(plane.point));
        return glm::dot(plane.normal, point - plane.point) > glm::dot(magnitudes(plane.normal), bound);
    });
}

std::optional<SceneHit> nearest_hit(std::span<const Instance> parts, const BoundedRay& ray, Range range,
                                    const Filters& filters) {
    Collector collector{ray, range, filters, HitMode::nearest};
    for (const Instance& part : parts)
        collector.intersect(part);
    return collector.hit();
}

std::vector<SceneHit> all_hits(std::span<const Instance> parts, const BoundedRay& ray, Range range,
                               const Filters& filters) {
    Collector collector{ray, range, filters, HitMode::all};
    for (const Instance& part : parts)
        collector.intersect(part);
    return std::move(collector).hits();
}

} // namespace raypick::detail
