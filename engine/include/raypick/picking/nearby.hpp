/// Queries in world space: the nearest point, what a volume overlaps, and a swept sphere.
///
/// They are about surfaces, lines and points, so the inside of a solid is empty. Touching counts. They honour
/// poses, visibility, layers, exclusions, section planes and `accept`, which is asked about one point of each
/// triangle, segment or sphere. They ignore alpha masks, and only `sweep` culls. Input that is not finite, a
/// negative radius or an inside-out box finds nothing.
#pragma once

#include <raypick/picking/select.hpp>

#include <optional>
#include <vector>

namespace raypick {

/// The point of the scene that is nearest to `point`, if it is no further than `within`. The hit's `front`
/// says on which side of its normal `point` lies.
[[nodiscard]] std::optional<SceneHit> nearest(const Scene& scene, const Xyz& point,
                                              double within = Ray::endless, const QueryOptions& options = {});

struct OverlapOptions {
    Level level = Level::objects;
    QueryOptions filters{};
};

/// What has a point in a solid sphere or box, in the scene's order.
[[nodiscard]] std::vector<Selected> overlap(const Scene& scene, const Sphere& sphere,
                                            const OverlapOptions& options = {});
[[nodiscard]] std::vector<Selected> overlap(const Scene& scene, const Box& box,
                                            const OverlapOptions& options = {});

/// What a sphere touches first as its centre follows the ray. The hit's `distance` is how far the centre
/// gets, and its `point` is the contact. A sphere that starts in contact gives 0, and the point nearest its
/// centre. With a near distance the centre starts that far along. A sweep ignores a ray's `departure`.
[[nodiscard]] std::optional<SceneHit> sweep(const Scene& scene, const Ray& ray, double radius,
                                            const QueryOptions& options = {});

} // namespace raypick
