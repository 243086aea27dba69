/// Why something was not the hit, as a value and as a sentence.
#pragma once

#include <raypick/camera/viewport.hpp>
#include <raypick/scene/object.hpp>

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace raypick {

/// Where several hold, the first is given, except that `transparent` ranks just before `back_face`.
enum class Reason {
    hit,              ///< it is the hit
    outside_viewport, ///< the cursor gives no ray
    zero_length,      ///< the ray has no length, direction or range, or is not finite
    hidden,
    filtered,    ///< it or the part that is met is not pickable, or the query's options leave it out
    degenerate,  ///< its transform flattens it, or it has nothing to hit
    coplanar,    ///< the ray lies in the plane
    parallel,    ///< the ray runs beside the plane
    occluded,    ///< it is hit, but `by` comes first or wins by its role
    sectioned,   ///< it is met only where a section plane cuts it away
    back_face,   ///< only culled faces are crossed; the reasons below ignore culling
    clipped,     ///< it lies before the near plane or near distance, or past the far plane
    too_short,   ///< the segment ends before it
    behind,      ///< the ray's line meets it only behind the start
    passes_by,   ///< the ray's line does not meet it
    transparent, ///< its alpha mask cuts it out where it is met, or its splats do not add up to a half
};

/// The enumerator's name, such as "passes_by".
[[nodiscard]] std::string_view id_of(Reason reason);

/// How far the ray is from the object, in the world.
struct Gap {
    double length = 0;
    Vec3 on_ray{0, 0, 0};
    Vec3 on_object{0, 0, 0};
};

/// How far the cursor is from the object's picture, in window units.
struct ScreenGap {
    double length = 0;
    WindowPoint cursor{};
    WindowPoint on_object{};
};

struct Explanation {
    Reason reason = Reason::hit;
    /// Reads on from the object's name and a colon: "passes 3.2 px to its left". The wording may change.
    std::string text;
    /// Which object it is about. For a shape with no scene it means nothing.
    ObjectId object{};
    /// For `occluded`: what was hit instead.
    std::optional<ObjectId> by;
    /// For `passes_by` and `parallel`, the shortest way from the ray's line to the object. For `too_short`,
    /// `behind` and `clipped`, the length that the ray lacks at that end.
    std::optional<Gap> gap;
    /// For a pick that `passes_by`, unless all of the object is on the viewer's side of the near plane.
    std::optional<ScreenGap> screen_gap;
    /// For a cone that `passes_by`, the least angle from its ray to the object, if that is under 90 degrees.
    std::optional<double> gap_degrees;
};

/// Writes `text`.
std::ostream& operator<<(std::ostream& stream, const Explanation& explanation);

} // namespace raypick
