// Billboards, which have geometry only in a view. There they are like a posed mesh: the triangles and the
// BVH's boxes are computed as a query reaches them, so no query needs a second implementation.
#pragma once

#include "picking/shapes/shape_traits.hpp"
#include "scene/billboard_data.hpp"
#include "scene/scene_data.hpp"

namespace raypick::detail {

/// With no view there is nothing to find.
template <>
struct ShapeTraits<Billboards> {
    static void intersect(const Billboards&, const BoundedRay&, const InstanceTransform&, Range, HitSink&) {}
    static PrimitiveLayout layout(const Billboards&) {
        static const WideBvh no_tree;
        return {.count = 0, .kind = PrimitiveKind::triangle, .tree = &no_tree};
    }
    static Primitive primitive(const Billboards&, std::uint32_t) { return {}; }
    static Vec3 normal(const Billboards&, const Primitive&, const Vec3&) { return {0, 0, 0}; }
    static bool is_edge(const Billboards&, const Primitive&, unsigned) { return false; }
};

/// A billboard's hit keeps its UV in the place of barycentric weights.
inline Uv billboard_uv(const SurfaceHit& surface) {
    return {surface.weights[0], surface.weights[1]};
}

/// An instance of `Billboards` as a view lays it out. All is in the instance's space, which has the world's
/// axes.
class BillboardsInView {
public:
    BillboardsInView(const Instance& instance, const View& view);

    [[nodiscard]] const BillboardData& data() const { return *data_; }
    [[nodiscard]] PrimitiveLayout layout() const;
    [[nodiscard]] const Vec3& normal() const { return picture_.normal(); }

    [[nodiscard]] Vec3 center(std::uint32_t billboard) const;
    [[nodiscard]] Primitive triangle(std::uint32_t number) const;
    /// The nearest UV to a point in a billboard's plane.
    [[nodiscard]] Uv uv_at(std::uint32_t billboard, const Vec3& point) const;
    /// Computes a node, with boxes round the rectangles, into `scratch`.
    [[nodiscard]] const Node& node(Child child, Node& scratch) const;

    /// Gives the sink the hits on all of them, or on one.
    void intersect(const BoundedRay& ray, Range range, HitSink& sink) const;
    void intersect(const BoundedRay& ray, Range range, std::uint32_t billboard, HitSink& sink) const;

private:
    const BillboardData* data_;
    const BillboardLayout* layout_;
    Mat3 center_transform_;
    PicturePlane picture_;
};

} // namespace raypick::detail
