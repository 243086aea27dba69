// Best-first search of a BVH for the vertices, edges or outlines that are drawn nearest the cursor.
#pragma once

#include "picking/screen/projected_shape.hpp"

#include <functional>

namespace raypick::detail {

/// A lower bound, by separating planes, on how far from the screen's origin the contents of an AABB are
/// drawn.
class ScreenDistanceBound {
public:
    explicit ScreenDistanceBound(const ScreenSpace& screen);

    /// In window units; infinity once it is known to be over `limit`.
    [[nodiscard]] double least_gap(const CenteredBox& box, double limit) const;

private:
    ScreenSpace screen_;
    /// The planes through the ray and along each axis, which are what can separate a line from a box.
    std::array<HalfSpace, 3> separators_{};
};

/// The nearest point of one vertex, edge or face.
struct ScreenCandidate {
    /// In window units.
    double gap = 0;
    Primitive primitive{};
    /// For a vertex its corner of the primitive; for an edge, the corner that it starts from.
    unsigned corner = 0;
    /// In the primitives' space.
    Vec3 point{0, 0, 0};
    /// In place of `corner`, the ends of an edge that a section made. For a corner that one made, and on a
    /// curved edge, both are `point`.
    std::optional<Segment> cut{};
};

/// A convex volume that some surface hides.
using ShadowVolume = std::vector<HalfSpace>;

inline bool is_in_any(std::span<const ShadowVolume> shadows, const CenteredBox& box) {
    return std::ranges::any_of(shadows, [&](const ShadowVolume& shadow) {
        return std::ranges::all_of(shadow, [&](const HalfSpace& plane) { return box.least(plane) >= 0; });
    });
}

/// What is still worth finding. A report may narrow it.
struct SearchLimits {
    /// In window units, from the screen's origin.
    double radius = infinity;
    /// In the primitives' space. Nothing in them is reported.
    std::vector<ShadowVolume> shadows{};
    /// As the near plane's equation measures it. Only a search from front to back reads it.
    double depth = infinity;

    [[nodiscard]] bool is_in_shadow(const CenteredBox& box) const { return is_in_any(shadows, box); }
    [[nodiscard]] bool is_in_shadow(const Vec3& point) const {
        return std::ranges::any_of(
            shadows, [&](const ShadowVolume& shadow) { return contains_point(shadow, Vec4{point, 1}); });
    }
};

using OnCandidate = std::function<void(const ScreenCandidate&)>;

/// Reports every element of one kind that is within the limits, nearer ones first as far as the shape's tree
/// can tell. Vertices and edges include those that sections make. Of a face it reports the outline: a ray
/// finds what lies inside that. Under an alpha mask, each is its nearest opaque point.
void find_candidates(const ProjectedShape& part, Element kind, const SearchLimits& limits,
                     const OnCandidate& report);

/// The same for one primitive.
void find_candidates(const ProjectedShape& part, const Primitive& primitive, Element kind,
                     const SearchLimits& limits, const OnCandidate& report);

struct ScreenNearest {
    /// From the screen's origin.
    Vec2 offset;
    /// In the world.
    Vec3 point;
};

/// For a shape that the ray through the screen's origin misses: its point that is drawn nearest, if that is
/// within `limit`.
[[nodiscard]] std::optional<ScreenNearest> nearest_on_screen(const ProjectedShape& part, double limit);

} // namespace raypick::detail
