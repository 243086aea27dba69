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

/// A node or a leaf of a mesh's tree, for showing the parts that a cast did not enter. It lasts as long as
/// the mesh.
struct TracedNode {
    /// In the mesh's own space, at rest.
    Box box;
    /// The numbers of all the triangles below it.
    std::span<const std::uint32_t> triangles;
    /// Tells it from the tree's other nodes.
    std::uint32_t id = 0;
};

/// A mesh with no tree or no triangles has none.
[[nodiscard]] std::optional<TracedNode> root_of(const Mesh& mesh);
/// A leaf has none.
[[nodiscard]] std::vector<TracedNode> children_of(const Mesh& mesh, const TracedNode& node);

} // namespace raypick
