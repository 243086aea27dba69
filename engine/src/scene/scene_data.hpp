// What a `Scene` holds, and the walk over it.
#pragma once

#include "bvh/dynamic_tree.hpp"
#include "geometry/space.hpp"

#include <raypick/scene/scene.hpp>

#include <unordered_map>

namespace raypick::detail {

/// A shape in the world.
struct PlacedPart {
    const Shape* shape = nullptr;
    /// From the shape's space to the world: the object's transform after the part's.
    Space space{};
    ObjectId object{};
    std::uint32_t part = 0;
    std::uint64_t tag = 0;
    Visibility visibility{};
    /// None for planes, and for what is empty or flat.
    DynamicTree::Id leaf = DynamicTree::Id::none;
};

struct SceneEntry {
    Object object;
    /// One for each of `object.parts`.
    std::vector<PlacedPart> parts;
};

struct SceneData {
    /// Entries never move, so pointers to their parts last.
    std::unordered_map<ObjectId, SceneEntry> entries;
    std::uint64_t next_id = 0;
    /// Its boxes are a little larger than the parts.
    DynamicTree tree;
    /// By the tree's ids.
    std::vector<const PlacedPart*> leaves;
    /// Planes, which no box holds.
    std::vector<const PlacedPart*> unbounded;
    std::vector<Plane> sections;
};

/// In the shape's own space; none for a plane or an empty shape.
std::optional<Box> local_bounds(const Shape& shape);

/// What a scene refuses about a shape, as a sentence; empty if nothing.
std::string fault_of(const Shape& shape);

/// Throws `Error` for an id that is not in the scene.
const SceneEntry& entry_of(const Scene& scene, ObjectId id);

/// Runs a search, as `bvh/walk.hpp` describes it, whose items are `const PlacedPart&` and whose boxes are in
/// the world. It meets hidden and filtered parts too, but no flat or empty ones. Planes, and a part that is
/// alone in the tree, are visited without being ranked.
template <typename Search>
RAYPICK_INLINE void walk(const SceneData& scene, Search& search) {
    struct OverLeaves {
        const SceneData& scene;
        Search& search;

        double rank(const Box& box) { return search.rank(box); }
        double limit() { return search.limit(); }
        void visit(DynamicTree::Id leaf) { search.visit(*scene.leaves[static_cast<std::size_t>(leaf)]); }
    } over_leaves{scene, search};

    for (const PlacedPart* plane : scene.unbounded)
        search.visit(*plane);
    const DynamicTree::Id root = scene.tree.root();
    if (root == DynamicTree::Id::none)
        return;
    if (scene.tree[root].is_leaf()) // spares a lone part the call
        over_leaves.visit(root);
    else
        walk_below(scene.tree, root, over_leaves);
}

} // namespace raypick::detail
