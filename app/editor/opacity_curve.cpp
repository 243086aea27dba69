#include "editor/opacity_curve.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

void choose_range(OpacityCurve& curve) {
    const auto reaching = [&](double opacity) {
        return std::ranges::lower_bound(curve.steps, opacity, {}, &OpacityStep::opacity)->distance;
    };
    double opacity = curve.steps.back().opacity;
    const double first = reaching(0.01 * opacity);
    // A far wall or a sky behind the hit would squeeze all that led up to it.
    if (curve.hit) {
        const double limit = 1.02 * curve.hit->distance + (curve.hit->distance - first);
        opacity =
            std::prev(std::ranges::upper_bound(curve.steps, limit, {}, &OpacityStep::distance))->opacity;
    }
    const double last = std::max(reaching(0.98 * opacity), curve.hit ? curve.hit->distance : first);
    const double margin = last > first ? 0.12 * (last - first) : std::max(0.01 * first, 1e-30);
    curve.from = first - margin;
    curve.to = last + margin;
}

} // namespace

std::optional<OpacityCurve> opacity_curve(const EditableScene& document, Ray ray,
                                          const std::optional<SceneHit>& hit, const QueryOptions& filters) {
    const Scene& scene = document.scene();
    const bool on_splats = hit && hit->splat;
    if (hit && !on_splats)
        ray.length = std::min(ray.length, hit->distance);
    std::optional<OpacityCurve> best;
    for (const draw::ObjectRef& ref : document.splat_parts()) {
        const Object& object = scene.object(ref.object);
        const bool counts = on_splats ? ref == draw::ObjectRef{hit->object, hit->part}
                                      : object.visibility.visible && object.visibility.pickable &&
                                            object.parts[*ref.part].pickable &&
                                            (filters.layers.bits >> object.visibility.layer & 1U) != 0;
        if (!counts)
            continue;
        std::vector<OpacityStep> steps = opacity_along(scene, ray, ref.object, *ref.part, filters);
        // Splats that are solid here, and yet not the hit, lost by their role or were cycled past.
        if (!steps.empty() && (on_splats || steps.back().opacity <= 0.5) &&
            steps.back().opacity > (best ? best->steps.back().opacity : 0))
            best = OpacityCurve{ref, std::move(steps)};
    }
    if (!best)
        return best;
    if (const auto step = std::ranges::upper_bound(best->steps, 0.5, {}, &OpacityStep::opacity);
        step != best->steps.end())
        best->hit = *step;
    choose_range(*best);
    return best;
}

std::string opacity_words(double opacity) {
    if (opacity < 0.01)
        return "under 1%";
    // The slack is for a float's rounding, as in the engine's own sentence.
    const int percent = static_cast<int>(100 * opacity * (1 + 0x1p-20));
    return std::to_string(opacity > 0.5 ? std::max(percent, 51) : percent) + "%";
}

} // namespace raypick::editor
