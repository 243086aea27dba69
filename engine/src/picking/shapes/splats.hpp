// Gaussian splats. A ray hits them at their median depth, and every other query sees their centres as points.
#pragma once

#include "mesh/splat_data.hpp"
#include "picking/shapes/shape_traits.hpp"

namespace raypick::detail {

/// A splat that counts along a ray.
struct MetSplat {
    double distance;
    double alpha;
    std::uint32_t primitive;
};

/// All that are in the range and pass the sink's filters, nearest first. The sink is given no hit.
std::vector<MetSplat> splats_along(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                                   const SplatData& splats, const HitSink& sink);

void intersect_splats(const BoundedRay& in_world, const InstanceTransform& space, Range range,
                      const SplatData& splats, HitSink& sink);

template <>
struct ShapeTraits<Splats> {
    static void intersect(const Splats& splats, const BoundedRay& world_ray, const InstanceTransform& space,
                          Range range, HitSink& sink) {
        intersect_splats(world_ray, space, range, splats.detail_data(), sink);
    }
    static PrimitiveLayout layout(const Splats& splats) {
        const SplatData& data = splats.detail_data();
        return {.count = data.primitive_count,
                .kind = PrimitiveKind::point,
                .tree = &data.tree,
                .indices = data.numbers ? data.numbers->data() : nullptr,
                .precision = float_precision};
    }
    static Primitive primitive(const Splats& splats, std::uint32_t number) {
        const Vec4 center{splats.detail_data()[number].center(), 1};
        return {{center, center, center}, PrimitiveKind::point, number};
    }
    static Vec3 normal(const Splats&, const Primitive&, const Vec3&) { return {0, 0, 0}; }
    static bool is_edge(const Splats&, const Primitive&, unsigned) { return false; }
};

} // namespace raypick::detail
