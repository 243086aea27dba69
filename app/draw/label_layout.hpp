/// Where labels go on the screen, so that they hide nothing and nothing hides them.
#pragma once

#include "draw/draw_list.hpp"

#include <glm/common.hpp>

#include <span>

namespace raypick::draw {

/// In window units.
struct ScreenArea {
    glm::dvec2 low;
    glm::dvec2 high;

    /// The point itself, if it is inside.
    [[nodiscard]] glm::dvec2 nearest_to(const glm::dvec2& point) const {
        return glm::clamp(point, low, high);
    }
    [[nodiscard]] bool contains(const glm::dvec2& point) const { return nearest_to(point) == point; }
};

[[nodiscard]] inline ScreenArea area_of(const Viewport& viewport) {
    const glm::dvec2 origin{viewport.offset.x, viewport.offset.y};
    return {origin, origin + glm::dvec2{viewport.size.width, viewport.size.height}};
}

/// A label that has been given its place.
struct PlacedLabel {
    Label label;
    ScreenArea area;
    /// A label that had to stand off from what it names has a leader line to this point.
    std::optional<glm::dvec2> leader{};
};

struct LabelMetrics {
    /// Window units per unit of interface size.
    double scale = 1;
    /// Of the pill round a text, in window units.
    std::function<glm::dvec2(const std::string& text)> size_of;
};

/// Puts each label of the list and its insets on the side that it prefers, or else where it covers least. A
/// label is left out if what it names is out of sight.
[[nodiscard]] std::vector<PlacedLabel> place_labels(const DrawList& list, std::span<const ScreenArea> cards,
                                                    const LabelMetrics& metrics);

} // namespace raypick::draw
