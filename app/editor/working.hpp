/// The textbook steps behind a pick, for the panels to show. No answer depends on them.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/explain/explanation.hpp>

#include <string>

namespace raypick::editor {

/// From a segment AB and a plane through P with normal N to the hit C.
struct PlaneWorking {
    /// nAB, of unit length.
    Vec3 direction{0, 0, 0};
    double length = 0;
    /// dot(N, P - A) and dot(N, nAB).
    double height = 0;
    double slope = 0;
    /// d and C with no check, so they are not finite for a parallel segment.
    double distance = 0;
    Vec3 point{0, 0, 0};

    [[nodiscard]] bool has_point() const;
};

[[nodiscard]] PlaneWorking plane_working(const Segment& segment, const Plane& plane);

/// A miss in two or three words: "points away", "ends 0.8 short", "parallel".
[[nodiscard]] std::string in_brief(const Explanation& miss);

/// One end of the cursor's ray on its way from device coordinates to the world.
struct Unprojected {
    Vec3 device{0, 0, 0};
    Vec4 before_divide{0, 0, 0, 0};
    Vec3 world{0, 0, 0};
};

struct CursorWorking {
    /// Of the view-projection, in memory order; row vectors read it transposed.
    Mat4 inverse{1.0};
    Unprojected near_point;
    Unprojected far_point;
    Vec3 direction{0, 0, 0};
    double length = 0;
};

[[nodiscard]] CursorWorking cursor_working(const View& view, WindowPoint cursor, Clip clip);

/// Four significant digits or so, for a label or a narrow column: "0.8", "-12.35", "4000000".
[[nodiscard]] std::string short_number(double value);
/// The same digits for all of a vector, so that rounding noise beside a large component reads as 0.
[[nodiscard]] std::string short_number(double value, double largest);

} // namespace raypick::editor
