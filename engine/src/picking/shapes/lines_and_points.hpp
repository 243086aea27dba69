// Line segments and point clouds. They have no surface, so no ray hits them.
#pragma once

#include "picking/shapes/shape_traits.hpp"

#include <raypick/overloaded.hpp>

namespace raypick::detail {

template <OneOf<Lines, Points> Wire>
struct ShapeTraits<Wire> {
    static constexpr PrimitiveKind kind =
        std::same_as<Wire, Lines> ? PrimitiveKind::segment : PrimitiveKind::point;

    static void intersect(const Wire&, const BoundedRay&, const InstanceTransform&, Range, HitSink&) {}
    static PrimitiveLayout layout(const Wire& wire) {
        const WireData& data = wire.detail_data();
        return {.count = data.size(),
                .kind = kind,
                .tree = &data.tree,
                .indices = data.index_data(),
                .pick_radius = data.pick_radius,
                .precision = data.vertices->precision(),
                .vertices = data.vertices.get()};
    }
    static Primitive primitive(const Wire& wire, std::uint32_t number) {
        const WireData& data = wire.detail_data();
        const auto corner = [&](unsigned which) {
            const std::size_t place = std::size_t{corner_count_of(kind)} * number + which;
            return Vec4{(*data.vertices)[data.indices ? (*data.indices)[place] : place], 1};
        };
        // The spare corners repeat the last, because GCC zeroes them with a slow string instruction.
        const Vec4 last = corner(corner_count_of(kind) - 1);
        return {{corner(0), last, last}, kind, number};
    }
    static Vec3 normal(const Wire&, const Primitive&, const Vec3&) { return {0, 0, 0}; }
    static bool is_edge(const Wire&, const Primitive&, unsigned side) {
        return kind == PrimitiveKind::segment && side == 0;
    }
};

} // namespace raypick::detail
