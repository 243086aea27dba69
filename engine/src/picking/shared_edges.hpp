#pragma once

#include "picking/found.hpp"

namespace raypick::detail {

/// A line through an edge or vertex crosses every triangle there. This keeps the first of those that face the
/// same way. It goes by what they share, since going by distance would lose thin walls. `found` is nearest
/// first, and `line` is in the world.
std::vector<Found> without_repeats(const std::vector<Found>& found, const Line& line);

} // namespace raypick::detail
