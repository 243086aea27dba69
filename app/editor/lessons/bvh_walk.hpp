/// The way of one ray through the engine's own tree over a mesh.
#pragma once

#include <raypick/picking/trace.hpp>

#include <vector>

namespace raypick::editor {

/// A node or a leaf that the ray entered. All is in the world.
struct BvhVisit {
    Box box;
    /// The root's is 0.
    unsigned depth = 0;
    /// A node's children: those that the ray goes on to enter, and the rest. A leaf has neither.
    std::vector<Box> entered{};
    std::vector<Box> skipped{};
    std::size_t triangles_below = 0;
    /// A leaf's.
    std::vector<Triangle> tested{};
};

struct BvhWalk {
    /// In the order in which they were made.
    std::vector<BvhVisit> visits;
    /// The root's own box counts.
    std::size_t boxes_tested = 1;
    std::size_t triangles_tested = 0;
    std::optional<Vec3> hit;
};

/// What the engine does for a cast, after a test of the box around the mesh. The scene holds one object, of
/// one mesh with a tree.
[[nodiscard]] BvhWalk walk_bvh(const Scene& scene, ObjectId id, const Segment& segment,
                               const QueryOptions& filters);

/// What a picker does that keeps the same tree in world space, as it was under `before`, and does not refit
/// it after the mesh has moved.
[[nodiscard]] BvhWalk walk_stale_bvh(const Object& object, const Transform& before, const Segment& segment,
                                     Cull cull);

} // namespace raypick::editor
