/// How the opacity of Gaussian splats builds up along a ray.
#pragma once

#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <vector>

namespace raypick {

/// A splat that a ray meets.
struct OpacityStep {
    /// To where the splat is densest along the ray.
    double distance = 0;
    std::uint32_t splat = 0;
    /// The splat's own, at that point.
    double alpha = 0;
    /// Of this splat and all those before it. The hit is the first step at which it is above one half.
    double opacity = 0;
};

/// Every splat of one part that counts along a ray, nearest first, also those behind the hit. The scene's
/// sections and `options.accept` apply, but no other object hides any. It is empty for another kind of
/// shape. Throws `Error` for an object or a part that is not in the scene.
[[nodiscard]] std::vector<OpacityStep> opacity_along(const Scene& scene, const Ray& ray, ObjectId object,
                                                     std::uint32_t part = 0,
                                                     const QueryOptions& options = {});

} // namespace raypick
