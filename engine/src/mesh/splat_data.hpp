// What a `Splats` handle points to.
#pragma once

#include "bvh/build.hpp"
#include "geometry/math.hpp"

#include <raypick/mesh/splats.hpp>

#include <vector>

namespace raypick::detail {

/// A splat as it is stored. Its axes are the columns of L, the lower triangular Cholesky factor of its
/// covariance. That is as short as the covariance, and unlike it keeps a thin splat's thickness in float.
struct PackedSplat {
    /// Relative to `SplatData::origin`.
    float x, y, z;
    float l00, l10, l11, l20, l21, l22;
    float opacity;

    [[nodiscard]] Vec3 center() const { return {x, y, z}; }
    [[nodiscard]] Mat3 axes() const { return {l00, l10, l20, 0, l11, l21, 0, 0, l22}; }
};

inline constexpr std::size_t floats_per_splat = sizeof(PackedSplat) / sizeof(float);

/// Up to `leaf_capacity` splats, with a row for each member of `PackedSplat`. Every row can be read to that
/// length, whatever `row_length` is.
struct SplatRows {
    const float* first;
    std::size_t row_length;

    [[nodiscard]] RAYPICK_INLINE PackedSplat operator[](std::size_t lane) const {
        const auto at = [&](std::size_t row) { return first[row * row_length + lane]; };
        return {at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9)};
    }
};

/// Its primitives are the splats that are not absent, in their order.
struct SplatData {
    std::size_t size = 0;
    std::size_t primitive_count = 0;
    /// Each primitive's number among all the splats. It is null if none is absent.
    std::shared_ptr<const std::vector<std::uint32_t>> numbers{};
    /// In the shape's own space. All else is relative to it.
    Vec3 origin{0, 0, 0};
    /// Of the centres. None when there are no primitives.
    std::optional<Box> bounds{};
    /// Holds the ellipsoids out to `Splat::cutoff`, as the boxes of the tree do.
    Box reach{};
    bool has_tree = false;
    WideBvh tree{};
    /// The only copy of the splats. It goes leaf by leaf, or with no tree in full rows in their own order.
    Buffer<float> rows{};
    /// With a tree, each primitive's leaf and lane.
    Buffer<std::uint32_t> places{};

    [[nodiscard]] SplatRows rows_of(Child leaf) const {
        return {&rows[floats_per_splat * leaf.first()], leaf.count()};
    }
    /// For data with no tree. `first` is a multiple of `leaf_capacity`.
    [[nodiscard]] SplatRows rows_from(std::size_t first) const {
        return {&rows[floats_per_splat * first], leaf_capacity};
    }
    [[nodiscard]] PackedSplat operator[](std::size_t primitive) const {
        if (places.size() == 0)
            return rows_from(primitive - primitive % leaf_capacity)[primitive % leaf_capacity];
        return rows_of(leaf_at(places[primitive]))[places[primitive] % leaf_capacity];
    }
    [[nodiscard]] std::uint32_t number_of(std::uint32_t primitive) const {
        return numbers ? (*numbers)[primitive] : primitive;
    }

    /// A leaf's lowest bit is always set, so the lane can take its place.
    static std::uint32_t place_of(Child leaf, std::uint32_t lane) {
        static_assert(Splats::max_count <= 1U << 26);
        return (leaf.bits >> 1) * leaf_capacity + lane;
    }
    static Child leaf_at(std::uint32_t place) { return {place / leaf_capacity << 1 | 1}; }
};

/// What a BVH over the splats is built from. The data must outlive the result.
PrimitiveBoxes boxes_of(const SplatData& data);

/// Gives the data a BVH with no boxes yet. Fitting them with the result also moves the splats into its
/// leaves.
LeafBounds take_hierarchy(SplatData& data, WideBvh hierarchy);

} // namespace raypick::detail
