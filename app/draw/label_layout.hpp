/// Where a label goes on the screen, so that nothing hides it.
#pragma once

#include "draw/draw_list.hpp"

#include <vector>

namespace raypick::draw {

/// In window units.
struct ScreenArea {
    glm::dvec2 low;
    glm::dvec2 high;
};

[[nodiscard]] inline ScreenArea area_of(const Viewport& viewport) {
    const glm::dvec2 origin{viewport.offset.x, viewport.offset.y};
    return {origin, origin + glm::dvec2{viewport.size.width, viewport.size.height}};
}

/// A label that has been given its place.
struct PlacedLabel {
    Label label;
    ScreenArea area;
    /// What it names: a point, and the radius round it that the label keeps out of.
    glm::dvec2 anchor;
    double clearance = 0;
};

/// Above and to the right if that is free; else the first of the other corners, then of those further
/// out, that is; else the least covered.
[[nodiscard]] ScreenArea place_label(const glm::dvec2& anchor, double clearance, const glm::dvec2& size,
                                     const ScreenArea& view, const std::vector<ScreenArea>& taken);

} // namespace raypick::draw
