// A crossing with the part that it is on: how two are ordered, and how one becomes a hit.
#pragma once

#include "picking/crossing.hpp"
#include "scene/scene_data.hpp"

#include <raypick/picking/hit.hpp>

#include <tuple>
#include <vector>

namespace raypick::detail {

struct Found {
    Crossing crossing;
    const PlacedPart* part = nullptr;
};

inline bool is_tie(const Crossing& a, const Crossing& b) {
    return std::abs(a.distance - b.distance) <= a.error + b.error;
}

/// Decides a tie. A polygon's triangles are consecutive, so the lower triangle is also the lower face.
inline auto tie_rank(const PlacedPart& part, const Crossing& crossing) {
    return std::tuple{part.object, part.part, crossing.triangle, crossing.distance};
}

inline bool comes_before(const PlacedPart& part, const Crossing& crossing, const Found& other) {
    if (is_tie(crossing, other.crossing))
        return tie_rank(part, crossing) < tie_rank(*other.part, other.crossing);
    return crossing.distance < other.crossing.distance;
}

/// `line` is in the world.
SceneHit to_hit(const PlacedPart& part, const Crossing& crossing, const Line& line);

/// Nearest first, and each crossing once.
std::vector<SceneHit> to_hits(std::vector<Found> found, const Line& line);

} // namespace raypick::detail
