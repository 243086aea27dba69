/// How the opacity of splats builds up along a click's ray.
#pragma once

#include "editor/document/editable_scene.hpp"

#include <raypick/picking/opacity.hpp>

namespace raypick::editor {

struct OpacityCurve {
    draw::ObjectRef part;
    /// There is at least one. They end at whatever else the ray hit.
    std::vector<OpacityStep> steps;
    /// The step that is the hit, unless the ray passed through.
    std::optional<OpacityStep> hit;
    /// The distances that are worth plotting, between which nearly all of the opacity builds up.
    double from = 0;
    double to = 1;
};

/// That of the splats that were hit, or else of the most opaque that the ray passed through.
[[nodiscard]] std::optional<OpacityCurve> opacity_curve(const EditableScene& document, Ray ray,
                                                        const std::optional<SceneHit>& hit,
                                                        const QueryOptions& filters);

/// Such as "31%". It is rounded away from one half, so that it never contradicts the hit or the miss.
[[nodiscard]] std::string opacity_words(double opacity);

} // namespace raypick::editor
