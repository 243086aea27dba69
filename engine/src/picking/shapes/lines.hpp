// Line segments. They have no surface, so no ray hits them.
#pragma once

#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

template <>
struct ShapeTraits<Lines> {
    static void intersect(const Lines&, const BoundedRay&, const InstanceTransform&, Range, HitSink&) {}
    static PrimitiveLayout layout(const Lines& lines) {
        const WireData& data = lines.detail_data();
        return {data.size(),
                2,
                true,
                &data.tree,
                data.index_data(),
                {},
                data.pick_radius,
                data.vertices->precision()};
    }
    static Primitive primitive(const Lines& lines, std::uint32_t number) {
        const std::uint32_t* ends = &lines.indices()[std::size_t{2} * number];
        const Vertices& vertices = *lines.detail_data().vertices;
        return {{Vec4{vertices[ends[0]], 1}, Vec4{vertices[ends[1]], 1}}, 2, number};
    }
    static Vec3 normal(const Lines&, const Primitive&, const Vec3&) { return {0, 0, 0}; }
    static bool is_edge(const Lines&, const Primitive&, unsigned side) { return side == 0; }
};

} // namespace raypick::detail
