// Point clouds. They have no surface, so no ray hits them.
#pragma once

#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

template <>
struct ShapeTraits<Points> {
    static void intersect(const Points&, const BoundedRay&, const InstanceTransform&, Range, HitSink&) {}
    static PrimitiveLayout layout(const Points& points) {
        const WireData& data = points.detail_data();
        return {data.size(),
                1,
                true,
                &data.tree,
                data.index_data(),
                {},
                data.pick_radius,
                data.vertices->precision()};
    }
    static Primitive primitive(const Points& points, std::uint32_t number) {
        const WireData& data = points.detail_data();
        return {{Vec4{(*data.vertices)[data.indices ? (*data.indices)[number] : number], 1}}, 1, number};
    }
    static Vec3 normal(const Points&, const Primitive&, const Vec3&) { return {0, 0, 0}; }
    static bool is_edge(const Points&, const Primitive&, unsigned) { return false; }
};

} // namespace raypick::detail
