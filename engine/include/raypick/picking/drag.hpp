/// Turning cursor movement into movement along a plane, along an axis or about one.
///
/// Each function answers for the whole drag so far, so apply its result to the state at the grab, and keep
/// the constraint as it was then. A drag that has not moved gives exactly zero. The cursor may leave the
/// viewport. Near a horizon or a vanishing point the movement stops instead of flinging or reversing, and a
/// constraint that makes no sense, such as a zero axis, gives zero.
#pragma once

#include <raypick/camera/view.hpp>

namespace raypick {

struct Drag {
    /// Where the button went down.
    WindowPoint from;
    /// Where the cursor is now.
    WindowPoint to;
};

/// A line through a handle. The direction has any length but zero.
struct Axis {
    Vec3 point{0, 0, 0};
    Vec3 direction{1, 0, 0};

    Axis() = default;
    Axis(const Xyz& through, const Xyz& along) : point{through.vec()}, direction{along.vec()} {}
};

/// The circle of a rotation handle, centred on its axis's point.
struct Ring {
    Axis axis;
    /// In world units, as drawn. It sets the pace when the ring is seen edge on.
    double radius = 1;
};

/// The plane through a point that is parallel to the screen, with its normal toward the viewer.
[[nodiscard]] Plane facing_plane(const View& view, const Xyz& point);

namespace detail {
[[nodiscard]] Xyz drag_along(const View& view, const Plane& plane, Drag drag);
[[nodiscard]] Xyz drag_along(const View& view, const Axis& axis, Drag drag);
} // namespace detail

/// The offset within a plane that keeps the grabbed spot under the cursor. `plane.point` is the handle.
[[nodiscard]] inline Vec3 drag_along(const View& view, const Plane& plane, Drag drag) {
    return detail::drag_along(view, plane, drag).vec();
}

/// The offset along an axis that keeps the grabbed spot as near the cursor on screen as it can be.
[[nodiscard]] inline Vec3 drag_along(const View& view, const Axis& axis, Drag drag) {
    return detail::drag_along(view, axis, drag).vec();
}

/// The turn in degrees, as `Rotation::about` takes it, that keeps the grabbed spot toward the cursor. Pass
/// the last answer as `so_far` to count on past half a turn.
[[nodiscard]] double drag_about(const View& view, const Ring& ring, Drag drag, double so_far = 0);

} // namespace raypick
