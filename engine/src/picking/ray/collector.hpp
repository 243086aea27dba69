// The collector pattern: one traversal serves the closest, any and all hits. The collector filters each hit
// and shortens t_max.
#pragma once

#include "geometry/slabs.hpp"
#include "picking/ray/filters.hpp"
#include "picking/ray/hit_order.hpp"
#include "picking/shapes/splats.hpp"

namespace raypick::detail {

enum class HitMode { nearest, any, all };

class Collector final : public HitSink {
public:
    /// `ray` is in the world. It and `filters` must outlive the collector.
    Collector(const BoundedRay& ray, Range range, const Filters& filters, HitMode mode)
        : ray_{ray}, range_{range}, filters_{filters}, mode_{mode} {
        view = filters.view;
    }

    RAYPICK_INLINE void intersect(const Instance& part) {
        if (part.space.singular || !(range_.from <= std::min(range_.to, t_max)))
            return;
        part_ = &part;
        if (part.mesh != nullptr)
            intersect_mesh(ray_, part.space, range_, *part.mesh, *this);
        else
            intersect_instance(part, ray_, range_, *this);
    }
    /// Tests only one triangle of a mesh or one billboard, and all of any other part.
    void intersect(const Instance& part, std::uint32_t primitive) {
        part_ = &part;
        if (part.mesh != nullptr)
            intersect_triangle(ray_, part.space, range_, *part.mesh, primitive, *this);
        else if (view != nullptr && billboards_of(*part.shape) != nullptr)
            BillboardsInView{part, *view}.intersect(part.space.to_local(ray_), range_, primitive / 2, *this);
        else
            intersect(part);
    }
    void take(const SurfaceHit& surface) override;
    [[nodiscard]] bool passes_filters(const SurfaceHit& surface) const override;
    [[nodiscard]] bool may_refuse_splats() const override {
        return ray_.departure != nullptr || !filters_.sections.empty() ||
               (filters_.accept != nullptr && *filters_.accept);
    }

    /// Every splat of a part that counts along the ray.
    [[nodiscard]] std::vector<MetSplat> splats_in(const Instance& part, const SplatData& splats) {
        part_ = &part;
        return splats_along(ray_, part.space, range_, splats, *this);
    }

    [[nodiscard]] const BoundedRay& ray() const { return ray_; }
    /// What is left of the range.
    [[nodiscard]] Range open_range() const { return {range_.from, std::min(range_.to, t_max)}; }

    /// Its part is null while there is none.
    [[nodiscard]] const Candidate& best() const { return best_; }
    [[nodiscard]] std::optional<SceneHit> hit() const;
    [[nodiscard]] std::vector<SceneHit> hits() &&;

private:
    const BoundedRay& ray_;
    Range range_;
    const Filters& filters_;
    HitMode mode_;
    const Instance* part_ = nullptr;
    Candidate best_;
    std::vector<Candidate> all_;
};

/// The query that leads a collector through the scene's BVH.
class RaySearch {
public:
    /// How the shape tests magnify the origin's error: 3 times in a mesh's space and 8 times in the kernel,
    /// rounded up.
    static constexpr double error_growth = 64;

    RaySearch(Collector& collector, const QueryOptions& options) : collector_{collector}, options_{options} {}

    RAYPICK_INLINE double rank(const Box& box) {
        // It is made on first use, since most rays take the SIMD slab test instead.
        if (!slabs_)
            slabs_.emplace(collector_.ray().origin, collector_.ray().direction,
                           error_growth * largest(collector_.ray().origin_error));
        const Range inside = slabs_->clip(box, collector_.open_range());
        return std::array{infinity, inside.from}[inside.from <= inside.to ? 1 : 0]; // no branch to mispredict
    }
    [[nodiscard]] const Collector& collector() const { return collector_; }
    [[nodiscard]] double limit() const { return collector_.t_max; }
    void visit(const Instance& part) {
        if (admits(options_, part))
            collector_.intersect(part);
    }

private:
    Collector& collector_;
    const QueryOptions& options_;
    std::optional<SlabRay> slabs_;
};

void traverse_nodes(const TopLevel& level, RaySearch& search);

} // namespace raypick::detail
