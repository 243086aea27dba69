/// Why a cast or pick missed. These run the queries' own code, so they never disagree with them.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/explain/explanation.hpp>
#include <raypick/picking/cone.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <cstddef>
#include <vector>

namespace raypick {

/// Why an object is not what `cast` hits. Throws `Error` for an id that is not in the scene.
[[nodiscard]] Explanation explain(const Scene& scene, const Ray& ray, ObjectId id,
                                  const QueryOptions& options = {});

/// Why an object is not what `pick` hits. Throws `Error` for an id that is not in the scene.
[[nodiscard]] Explanation explain(const Scene& scene, const View& view, WindowPoint cursor, ObjectId id,
                                  const QueryOptions& options = {});

/// The same for a cone. It also throws for an angle that is out of range.
[[nodiscard]] Explanation explain(const Scene& scene, const Cone& cone, ObjectId id,
                                  const QueryOptions& options = {});

/// Why `intersect` misses one shape. One that a scene would refuse is `degenerate`.
[[nodiscard]] Explanation explain(const Ray& ray, const Shape& shape, const Transform& transform = {},
                                  Cull cull = Cull::none);

/// Up to `count` objects other than the hit, the nearest misses first: those on the ray, in its order, then
/// the rest by their distance from it. Hidden and filtered objects count too.
[[nodiscard]] std::vector<Explanation> closest_calls(const Scene& scene, const Ray& ray, std::size_t count,
                                                     const QueryOptions& options = {});

/// The same for a cone, in the same order as for its ray.
[[nodiscard]] std::vector<Explanation> closest_calls(const Scene& scene, const Cone& cone, std::size_t count,
                                                     const QueryOptions& options = {});

/// The same for a pick, by distance on screen. What is not between the near and far planes comes last,
/// unless it is under the cursor.
[[nodiscard]] std::vector<Explanation> closest_calls(const Scene& scene, const View& view, WindowPoint cursor,
                                                     std::size_t count, const QueryOptions& options = {});

} // namespace raypick
