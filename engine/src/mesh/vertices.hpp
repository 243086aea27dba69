// The vertices of a mesh, lines or points. Doubles are kept for the exact tests, beside a copy in float for
// the BVH and the SIMD filter. Both are relative to a local origin, which `instance_transform` adds back, so
// the float copy is fine enough wherever the shape lies and no query needs to know.
#pragma once

#include "geometry/aabb.hpp"

#include <raypick/mesh/buffers.hpp>

#include <memory>
#include <string_view>

namespace raypick::detail {

/// The most that rounding to float changes a number by, relative to itself.
inline constexpr double float_precision = std::numeric_limits<float>::epsilon() / 2;

struct Vertices {
    std::vector<Vec3f> floats;
    /// Empty if the vertices were given as floats.
    std::vector<Vec3> doubles{};
    std::optional<Box> bounds{};
    /// In the shape's own space. It is zero for floats, and for doubles that lie near there.
    Vec3 origin{0, 0, 0};
    /// The vertices in the shape's own space, where `origin` is not zero.
    std::vector<Vec3f> own_floats{};

    [[nodiscard]] std::size_t size() const { return floats.size(); }
    [[nodiscard]] Vec3 operator[](std::size_t vertex) const {
        return doubles.empty() ? Vec3{floats[vertex]} : doubles[vertex];
    }
    /// Bounds the relative rounding of a coordinate.
    [[nodiscard]] double precision() const { return doubles.empty() ? float_precision : rounding; }

    /// These two give what the public interface shows, in the shape's own space.
    [[nodiscard]] const Vec3f* own_data() const { return (own_floats.empty() ? floats : own_floats).data(); }
    [[nodiscard]] std::optional<Box> to_own(const std::optional<Box>& box) const {
        return box ? std::optional{Box{box->min + origin, box->max + origin}} : std::nullopt;
    }
};

/// Where most of some finite points lie. Strays, such as the zeros that a scanner writes, do not move it.
struct Bulk {
    /// A round number near their median, or zero if float is fine enough without one.
    Vec3 origin;
    /// Their median distance from their median, along the axis on which each is furthest.
    double spread;

    /// Up to this far from its origin, the margin of a BVH's box is under a ten-thousandth of the spread.
    [[nodiscard]] bool is_far_from(const Vec3& point) const {
        return largest(magnitudes(origin - point)) > 64 * spread;
    }
};

/// There must be some points.
Bulk bulk_of(std::span<const Vec3> points);

/// These three throw `Error` for a position that is not finite or is too large. `name` is what the message
/// calls one.
std::shared_ptr<const Vertices> checked_vertices(Positions positions);
Vertices vertices_about(const Vec3& origin, Positions positions, std::string_view name);
std::optional<Box> checked_bounds(std::span<const Vec3f> positions, std::string_view name = "vertex");

/// The AABB of all the vertices, or of those that are named; none if there are none.
std::optional<Box> bounds_of(const Vertices& vertices);
std::optional<Box> bounds_of(const Vertices& vertices, std::span<const std::uint32_t> numbers);

} // namespace raypick::detail
