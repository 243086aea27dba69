// Billboards with no view, which have no geometry.
#pragma once

#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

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

} // namespace raypick::detail
