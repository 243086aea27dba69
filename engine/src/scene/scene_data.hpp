// A `Scene` as a two-level BVH: instances under a dynamic top level, and the traversal of that level.
#pragma once

#include "bvh/dynamic_bvh.hpp"
#include "geometry/instance_transform.hpp"
#include "scene/picture_plane.hpp"
#include "scene/roles.hpp"

#include <raypick/scene/scene.hpp>

#include <map>
#include <set>
#include <unordered_map>

namespace raypick::detail {

/// Null for other shapes, whose hits have no triangle.
inline const MeshData* mesh_of(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape);
    return mesh != nullptr ? &mesh->detail_data() : nullptr;
}

inline const SplatData* splats_of(const Shape& shape) {
    const auto* splats = std::get_if<Splats>(&shape);
    return splats != nullptr ? &splats->detail_data() : nullptr;
}

/// A shape in the world. In a large scene a ray mostly waits for these, so what it reads comes first.
struct alignas(64) Instance {
    static constexpr std::size_t bytes_for_rays = 192;

    const Shape* shape = nullptr;
    /// `mesh_of(*shape)`, which spares a ray the trip to the shape.
    const MeshData* mesh = shape != nullptr ? mesh_of(*shape) : nullptr;
    ObjectId object{};
    std::uint32_t part = 0;
    std::uint64_t tag = 0;
    /// The object's, except that it is `pickable` only if the part is too.
    Visibility visibility{};
    Role role = Role::solid;
    /// From the shape's local space to the world: the object's transform after the part's.
    InstanceTransform space{};
    /// Its AABB along the world's axes, relative to `space.translation`. It counts only with a leaf.
    Box offsets{};
    /// None for planes, and for what is empty or flat.
    DynamicBvh::Id leaf = DynamicBvh::Id::none;
    /// A plane's place in `SceneData::unbounded`.
    std::uint32_t unbounded_place = 0;
    const Object* owner = nullptr;
};

/// A transform moves only the centres of billboards, and may be singular. So their `Instance::space` only
/// translates, and this is the rest of the transform, from the shape's local space.
inline Mat3 center_transform_of(const Instance& instance) {
    return Mat3{instance.owner->transform.matrix} *
           Mat3{instance.owner->parts[instance.part].transform.matrix};
}

struct SceneEntry {
    Object object;
    /// One for each of `object.parts`.
    std::vector<Instance> parts;
    /// Its leaf in `SceneData::assemblies`, and how many edits of single parts may have left that too large.
    DynamicBvh::Id assembly = DynamicBvh::Id::none;
    std::uint32_t edits_since_fit = 0;
};

/// A BVH over instances, with boxes in world space.
struct TopLevel {
    /// Its boxes are a little larger than the parts, and fat round those that move.
    DynamicBvh tree;
    /// By the tree's ids.
    std::vector<const Instance*> leaves;

    [[nodiscard]] DynamicBvh::Id insert(const Instance& instance, const Box& box) {
        const DynamicBvh::Id id = tree.insert(box);
        leaves.resize(std::max(leaves.size(), static_cast<std::size_t>(id) + 1));
        leaves[static_cast<std::size_t>(id)] = &instance;
        return id;
    }
};

/// The parts whose billboards reach about equally far. The tree's boxes hold only their centres, and a query
/// grows each box by the reach that it has in its view.
struct BillboardLevel {
    TopLevel centers;
    /// The greatest of any part that it has held.
    Reach reach;
};

struct SceneData {
    /// Entries never move, so pointers to their parts last.
    std::unordered_map<ObjectId, SceneEntry> entries;
    std::uint64_t next_id = 0;
    TopLevel bounded;
    /// A box round each object of several parts, whose leaf names the first.
    TopLevel assemblies;
    /// By `reach_class`, so that one huge billboard slows no search for the others. None is empty.
    std::map<ReachClass, BillboardLevel> billboards;
    /// Planes, which no box holds, in no order.
    std::vector<Instance*> unbounded;
    std::vector<Plane> sections;
    /// The pick radius of each `Lines` and `Points` that has one.
    std::multiset<double> pick_radii;
    /// How many parts have each role, so that a query skips the roles that a scene does not use.
    RoleCounts roles;
    /// The same for the parts in `billboards`.
    RoleCounts billboard_roles;
};

/// What a scene knows of a shape, whatever its kind. Queries see a shape in its local space, which is its own
/// space moved to `origin`.
struct ShapeExtent {
    /// In local space. An unbounded or empty shape has none.
    std::optional<Box> bounds{};
    Vec3 origin{0, 0, 0};
    /// In window units.
    double pick_radius = 0;
    bool is_unbounded = false;
    /// Holds all that a ray can hit. Only splats reach beyond their `bounds`.
    std::optional<Box> reach = bounds;
};

ShapeExtent extent_of(const Shape& shape);

/// A transform of the shape's own space, as one of its local space.
Transform from_local(const Shape& shape, const Transform& transform);

/// `from_local`, prepared for queries. It is `singular` unless it can be inverted, or the shape is a
/// planar mesh that keeps its area under it. For billboards, see `center_transform_of`.
InstanceTransform instance_transform(const Shape& shape, const Transform& transform);

/// What a scene refuses about a shape, as a sentence; empty if nothing.
std::string fault_of(const Shape& shape);

/// Throws `Error` for an id that is not in the scene.
const SceneEntry& entry_of(const Scene& scene, ObjectId id);

/// Visits the instances below a node, the better ranked child first.
template <BvhQuery<Instance> Query>
void traverse_below(const TopLevel& level, Child node, Query& query) {
    const Node& wide = level.tree.node(node);
    for_each_ranked(
        wide, query, [&](unsigned slot) { return level.tree.box(node, slot); },
        [&](unsigned slot) {
            if (const Child child = wide.children[slot]; child.is_leaf())
                query.visit(*level.leaves[child.first()]);
            else
                traverse_below(level, child, query);
        });
}

/// A ray has an overload of its own, with a SIMD slab test.
template <BvhQuery<Instance> Query>
void traverse_nodes(const TopLevel& level, Query& query) {
    traverse_below(level, DynamicBvh::root(), query);
}

/// A part that is alone in the tree is visited without being ranked.
template <BvhQuery<Instance> Query>
RAYPICK_INLINE void traverse(const TopLevel& level, Query& query) {
    if (level.tree.size() == 1)
        query.visit(*level.leaves[level.tree.node(DynamicBvh::root()).children[0].first()]);
    else if (level.tree.size() > 1)
        traverse_nodes(level, query);
}

/// The query meets hidden and filtered parts too, but no degenerate ones and no billboards. Planes are not
/// ranked.
template <BvhQuery<Instance> Query>
RAYPICK_INLINE void traverse(const SceneData& scene, Query& query) {
    for (const Instance* plane : scene.unbounded)
        query.visit(*plane);
    traverse(scene.bounded, query);
}

/// Visits the parts that are `Billboards`, and ranks boxes that hold their rectangles in a view.
template <BvhQuery<Instance> Query>
void traverse_billboards(const SceneData& scene, const View& view, Query& query) {
    struct OverRectangles {
        Query& query;
        const PicturePlane& picture;
        const Reach& reach;

        double rank(const Box& centers) { return query.rank(picture.around(centers, reach)); }
        double limit() { return query.limit(); }
        void visit(const Instance& part) { query.visit(part); }
    };
    const PicturePlane picture{view};
    for (const auto& [key, level] : scene.billboards) {
        OverRectangles over_rectangles{query, picture, level.reach};
        traverse(level.centers, over_rectangles);
    }
}

/// The whole scene, with its billboards if there is a view for them to face.
template <BvhQuery<Instance> Query>
RAYPICK_INLINE void traverse(const SceneData& scene, const View* view, Query& query) {
    traverse(scene, query);
    if (view != nullptr && !scene.billboards.empty()) [[unlikely]]
        traverse_billboards(scene, *view, query);
}

} // namespace raypick::detail
