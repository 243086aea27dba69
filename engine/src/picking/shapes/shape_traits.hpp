// The concept that each alternative of `Shape` must meet. Rays test a shape analytically. Every other query
// sees it as a numbered list of primitives, and so is written once for all shapes.
#pragma once

#include "mesh/mesh_data.hpp"
#include "picking/shapes/surface_hit.hpp"

#include <concepts>
#include <span>

namespace raypick::detail {

/// A sphere is the unit sphere, which `PrimitiveLayout::frame` places.
enum class PrimitiveKind : unsigned { sphere, point, segment, triangle };

constexpr unsigned corner_count_of(PrimitiveKind kind) {
    switch (kind) {
    case PrimitiveKind::sphere:
        return 0;
    case PrimitiveKind::point:
        return 1;
    case PrimitiveKind::segment:
        return 2;
    case PrimitiveKind::triangle:
        break;
    }
    return 3;
}

struct Primitive {
    /// Homogeneous, so that three triangles with corners at infinity can cover a plane.
    std::array<Vec4, 3> corners;
    PrimitiveKind kind;
    std::uint32_t number;

    [[nodiscard]] bool is_sphere() const { return kind == PrimitiveKind::sphere; }
    [[nodiscard]] unsigned corner_count() const { return corner_count_of(kind); }
    [[nodiscard]] std::span<const Vec4> polygon() const { return {corners.data(), corner_count()}; }
};

struct PrimitiveLayout {
    std::size_t count;
    PrimitiveKind kind;
    /// Whether a user sees the corners as vertices, and can snap to them.
    bool has_vertices = true;
    /// Set for shapes that come from a caller's buffers, though it may be empty.
    const WideBvh* tree = nullptr;
    /// The corners' vertex numbers. With none, a primitive's own number is that of its vertex.
    const std::uint32_t* indices = nullptr;
    /// The primitives' space is the shape's, except for a sphere: this is its unit sphere in the shape's.
    Sphere frame{};
    /// In window units: how near a pick must come, even if it has a smaller radius or none.
    double pick_radius = 0;
    /// Bounds the relative rounding of the coordinates in a caller's buffers.
    double precision = 0;
    /// Of lines and points, whose leaves hold no copies of them.
    const Vertices* vertices = nullptr;
};

template <typename T>
struct ShapeTraits {
    static_assert(sizeof(T) == 0, "Specialise ShapeTraits for the new shape in a file of picking/shapes, as "
                                  "box.hpp does, and include that in shape.cpp.");
};

template <typename T>
concept Pickable = requires(const T& shape, const BoundedRay& world_ray, const InstanceTransform& space,
                            HitSink& sink, const Primitive& primitive) {
    // Gives the sink every hit in the range, in any order.
    ShapeTraits<T>::intersect(shape, world_ray, space, Range{}, sink);
    { ShapeTraits<T>::layout(shape) } -> std::same_as<PrimitiveLayout>;
    { ShapeTraits<T>::primitive(shape, primitive.number) } -> std::same_as<Primitive>;
    // The normal at a point of a primitive, of any length. It is zero where there is no surface.
    { ShapeTraits<T>::normal(shape, primitive, Vec3{}) } -> std::same_as<Vec3>;
    // Whether a user sees the side from this corner to the next as an edge.
    { ShapeTraits<T>::is_edge(shape, primitive, 0U) } -> std::same_as<bool>;
};

} // namespace raypick::detail
