// Any `Shape`, as the queries see it. `shape.cpp` holds picking's only visit over the variant.
#pragma once

#include "mesh/posed.hpp"
#include "picking/shapes/billboards.hpp"

#include <raypick/overloaded.hpp>
#include <raypick/picking/options.hpp>

#include <cassert>

namespace raypick::detail {

/// The transform must not be singular.
void intersect_instance(const Instance& instance, const BoundedRay& world_ray, Range range, HitSink& sink);

/// Whether a shape's back faces are left out.
inline bool culls_back_faces(Cull cull, const MeshData* mesh) {
    return cull == Cull::back || (cull == Cull::material && (mesh == nullptr || mesh->sides == Sides::front));
}

/// Whether a shape's points must pass the alpha test.
inline bool tests_alpha(Alpha alpha, const OneOf<MeshData, BillboardData> auto* shape) {
    return shape != nullptr && shape->alpha_mask && alpha == Alpha::honor;
}

/// A shape's primitives and the BVH over them, in the pose if there is one. All queries but rays read
/// geometry through this.
class ShapePrimitives {
public:
    explicit ShapePrimitives(const Shape& shape);
    /// Billboards have primitives only if they are given a view to face.
    ShapePrimitives(const Instance& instance, const View* view);

    [[nodiscard]] const MeshData* mesh() const { return mesh_; }
    [[nodiscard]] const BillboardsInView* billboards() const { return billboards_ ? &*billboards_ : nullptr; }
    /// Which triangles make up each face. Null unless it is a mesh, or billboards in a view.
    [[nodiscard]] const Topology* topology() const {
        if (billboards_)
            return &billboards_->data().layout->topology;
        return mesh_ != nullptr ? mesh_->topology.get() : nullptr;
    }
    [[nodiscard]] const PrimitiveLayout& layout() const { return layout_; }
    [[nodiscard]] std::size_t size() const { return layout_.count; }

    /// Whether they come from a caller's buffers, and have numbers that the caller knows.
    [[nodiscard]] bool are_buffered() const { return layout_.tree != nullptr; }
    /// What the shape is made of: faces, edges for lines, or vertices for points.
    [[nodiscard]] Element element() const {
        switch (layout_.kind) {
        case PrimitiveKind::point:
            return Element::vertex;
        case PrimitiveKind::segment:
            return Element::edge;
        case PrimitiveKind::triangle:
        case PrimitiveKind::sphere:
            break;
        }
        return Element::face;
    }

    [[nodiscard]] Primitive operator[](std::uint32_t number) const;
    [[nodiscard]] Vec3 normal(const Primitive& primitive, const Vec3& point) const;
    [[nodiscard]] bool is_edge(const Primitive& primitive, unsigned side) const;

    [[nodiscard]] std::uint32_t vertex_number(std::uint32_t primitive, unsigned corner) const {
        assert(are_buffered() && primitive < size() && corner < corner_count_of(layout_.kind));
        if (billboards_) // its centre is its only vertex
            return primitive / 2;
        return layout_.indices == nullptr
                   ? primitive
                   : layout_.indices[std::size_t{primitive} * corner_count_of(layout_.kind) + corner];
    }

    /// What a selection calls a primitive: its polygon, its segment or its vertex.
    [[nodiscard]] std::uint32_t face_of(std::uint32_t primitive) const {
        if (const Topology* polygons = topology(); polygons != nullptr && !polygons->faces.empty())
            return polygons->faces[primitive];
        return element() == Element::vertex ? vertex_number(primitive, 0) : primitive;
    }

    [[nodiscard]] bool has_tree() const { return are_buffered() && !layout_.tree->empty(); }
    /// A node of a posed mesh or of billboards is computed into `scratch`.
    [[nodiscard]] const Node& node(Child child, Node& scratch) const {
        if (mesh_ != nullptr)
            return node_at(*mesh_, child, scratch);
        return billboards_ ? billboards_->node(child, scratch) : layout_.tree->nodes[child.number()];
    }
    [[nodiscard]] std::span<const std::uint32_t> numbers_under(Child child) const {
        return layout_.tree->primitives_under(child);
    }

    /// Starts loading a node or leaf, so that several cache misses can overlap.
    void prefetch(Child child) const;

    /// A mesh's leaf holds copies of its corners in float, which spares a trip to the vertex buffer.
    template <typename Visit>
    void for_each_in_leaf(Child leaf, const Visit& visit) const {
        const std::span<const std::uint32_t> numbers = numbers_under(leaf);
        if (mesh_ == nullptr || mesh_->doubles != nullptr) {
            prefetch_vertices(numbers);
            for (const std::uint32_t number : numbers)
                visit((*this)[number]);
            return;
        }
        LeafRows scratch;
        const float* x = leaf_rows_at(*mesh_, leaf, scratch);
        const auto corner = [&, row = numbers.size()](std::size_t n) {
            return Vec4{x[3 * n * row], x[(3 * n + 1) * row], x[(3 * n + 2) * row], 1};
        };
        for (const std::uint32_t number : numbers) {
            visit(Primitive{{corner(0), corner(1), corner(2)}, PrimitiveKind::triangle, number});
            ++x;
        }
    }

    [[nodiscard]] Vec3 to_world(const InstanceTransform& space, const Vec3& point) const {
        return space.point_to_world(layout_.frame.center + layout_.frame.radius * point);
    }

    /// The alpha test at a point of a triangle. The shape must have a mask.
    [[nodiscard]] bool is_cut_out(const Primitive& triangle, const Vec3& point) const;

    /// A point of a primitive as a hit on the shape's instance. The caller sets `distance` and `front`.
    [[nodiscard]] SceneHit hit_at(const Instance& instance, const Primitive& primitive,
                                  const Vec3& point) const;

private:
    /// A leaf's lines or points lie anywhere in their buffer, and each would wait for its own cache miss.
    void prefetch_vertices(std::span<const std::uint32_t> numbers) const;

    const Shape* shape_;
    const MeshData* mesh_;
    PrimitiveLayout layout_;
    std::optional<BillboardsInView> billboards_;
};

} // namespace raypick::detail
