/// What holds a point, and the signed distance.
///
/// An object holds a point of its bounds that its meshes, taken together, wind round in either sense: their
/// generalised winding number is over one half. So a cavity is outside, overlapping shells are inside, and a
/// small hole changes nothing far from it. Spheres and boxes are solid, and other shapes hold nothing. A
/// point on the surface is inside.
///
/// A part that visibility, layers, exclusion or `accept` leave out is not there. `accept` is asked about a
/// part as a whole, with a hit that lies at the point and has no triangle. Nothing holds a point that a
/// section cuts away, or one that is not finite. Culling and alpha masks play no part.
#pragma once

#include <raypick/picking/select.hpp>

#include <vector>

namespace raypick {

/// Whether any object holds the point.
[[nodiscard]] bool contains(const Scene& scene, const Xyz& point, const QueryOptions& options = {});

/// The objects that hold the point, in the scene's order. Each lists the parts that would hold it alone, or
/// all its meshes if they only hold it together.
[[nodiscard]] std::vector<Selected> containing(const Scene& scene, const Xyz& point,
                                               const QueryOptions& options = {});

/// The distance that `nearest` finds, negated where an object holds the point. Infinity if it finds nothing.
[[nodiscard]] double signed_distance(const Scene& scene, const Xyz& point, const QueryOptions& options = {});

} // namespace raypick
