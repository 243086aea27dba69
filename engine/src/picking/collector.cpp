#include "picking/collector.hpp"

namespace raypick::detail {

void Collector::cross_simple_shape(const PlacedPart& part) {
    const Line local = part.space.to_local(line_);
    if (const auto* sphere = std::get_if<Sphere>(part.shape))
        cross_sphere(local, range_, *sphere, *this);
    else if (const auto* box = std::get_if<Box>(part.shape))
        cross_box(local, range_, *box, *this);
    else if (const auto* plane = std::get_if<Plane>(part.shape))
        cross_plane(local, range_, *plane, *this);
}

bool Collector::passes_filters(const Crossing& crossing) const {
    if (filters_.cull == Cull::back && !crossing.front)
        return false;
    if (!filters_.sections.empty()) {
        const Vec3 error = line_.error_at(crossing.distance) +
                           (crossing.error + crossing.slack) * magnitudes(line_.direction);
        if (is_cut_away(filters_.sections, line_.at(crossing.distance), error))
            return false;
    }
    return filters_.accept == nullptr || !*filters_.accept ||
           (*filters_.accept)(to_hit(*part_, crossing, line_));
}

void Collector::take(const Crossing& crossing) {
    if (best_.part != nullptr && (wanted_ == Wanted::any || !comes_before(*part_, crossing, best_)))
        return;
    if (!passes_filters(crossing))
        return;
    if (wanted_ == Wanted::all) {
        all_.push_back({crossing, part_});
        return;
    }
    best_ = {crossing, part_};
    horizon = wanted_ == Wanted::any ? -infinity : crossing.distance + 2 * crossing.error;
}

std::optional<SceneHit> Collector::hit() const {
    if (best_.part == nullptr)
        return std::nullopt;
    // A conversion lets the hit be made in its final place; a copy would stall on the stores just before it.
    struct InPlace {
        const Collector& collector;
        operator SceneHit() const {
            return to_hit(*collector.best_.part, collector.best_.crossing, collector.line_);
        }
    };
    return std::optional<SceneHit>{std::in_place, InPlace{*this}};
}

std::vector<SceneHit> Collector::hits() && {
    return to_hits(std::move(all_), line_);
}

} // namespace raypick::detail
