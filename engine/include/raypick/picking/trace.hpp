/// Watching a cast work. The counts and boxes describe today's trees, and may differ in another release.
#pragma once

#include <raypick/picking/cast.hpp>

#include <cstddef>

namespace raypick {

/// A box of a tree that the ray entered.
struct TracedBox {
    Box box;
    /// From the box's space to the world.
    Transform transform;
    /// How many boxes hold it, across the scene's tree and the mesh's.
    unsigned depth = 0;
};

struct Trace {
    std::optional<SceneHit> hit;
    std::size_t nodes_visited = 0;
    std::size_t triangles_tested = 0;
    std::vector<TracedBox> boxes;
};

/// Runs `cast` and records its steps, which makes it slower.
[[nodiscard]] Trace trace(const Scene& scene, const Ray& ray, const QueryOptions& options = {});

} // namespace raypick
