#include "picking/collector.hpp"

namespace raypick::detail {

void Collector::cross(const PlacedPart& part) {
    if (part.space.flat || horizon < range_.from || !(range_.from <= range_.to))
        return;
    part_ = &part;
    const Line local = part.space.to_local(line_);
    if (const auto* mesh = std::get_if<Mesh>(part.shape))
        cross_mesh(local, range_, mesh->detail_data(), *this);
    else if (const auto* sphere = std::get_if<Sphere>(part.shape))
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
    return to_hit(*best_.part, best_.crossing, line_);
}

std::vector<SceneHit> Collector::hits() && {
    return to_hits(std::move(all_), line_);
}

} // namespace raypick::detail
