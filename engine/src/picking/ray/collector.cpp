#include "picking/ray/collector.hpp"

#include "mesh/attributes.hpp"
#include "picking/ray/departure.hpp"

namespace raypick::detail {

bool Collector::passes_filters(const SurfaceHit& surface) const {
    const MeshData* mesh = part_->mesh;
    if (!surface.front && culls_back_faces(filters_.cull, mesh))
        return false;
    if (ray_.departure != nullptr && is_at_departure(ray_, *part_, surface))
        return false;
    if (tests_alpha(filters_.alpha, mesh) && is_cut_out(*mesh, surface.triangle, surface.weights))
        return false;
    if (const BillboardData* billboards = mesh == nullptr ? billboards_of(*part_->shape) : nullptr;
        tests_alpha(filters_.alpha, billboards) &&
        is_cut_out(*billboards, surface.triangle / 2, billboard_uv(surface)))
        return false;
    if (!filters_.sections.empty()) {
        const Vec3 error =
            ray_.error_at(surface.distance) + (surface.error + surface.slack) * magnitudes(ray_.direction);
        if (is_cut_away(filters_.sections, ray_.at(surface.distance), error))
            return false;
    }
    return filters_.accept == nullptr || !*filters_.accept ||
           (*filters_.accept)(to_hit(*part_, surface, ray_));
}

void Collector::take(const SurfaceHit& surface) {
    if (best_.part != nullptr && (mode_ == HitMode::any || !comes_before(*part_, surface, best_)))
        return;
    if (!passes_filters(surface))
        return;
    if (mode_ == HitMode::all) {
        all_.push_back({surface, part_});
        return;
    }
    best_ = {surface, part_};
    // A hit up to two errors further can still tie with this one.
    t_max = mode_ == HitMode::any ? -infinity : surface.distance + 2 * surface.error;
}

std::optional<SceneHit> Collector::hit() const {
    if (best_.part == nullptr)
        return std::nullopt;
    // A conversion lets the hit be made in its final place; a copy would stall on the stores just before it.
    struct InPlace {
        const Collector& collector;
        operator SceneHit() const {
            return to_hit(*collector.best_.part, collector.best_.surface, collector.ray_);
        }
    };
    return std::optional<SceneHit>{std::in_place, InPlace{*this}};
}

std::vector<SceneHit> Collector::hits() && {
    return to_hits(std::move(all_), ray_);
}

} // namespace raypick::detail
