/// The shape of each gizmo handle, shared by hovering and drawing so that the two cannot disagree.
#pragma once

#include "editor/gizmo.hpp"

#include <vector>

namespace raypick::editor {

/// A gizmo as one view sees it.
struct GizmoFrame {
    Gizmo gizmo;
    /// World units per unit of interface size, at the pivot.
    double unit = 1;
    /// Unit, from the viewer through the pivot.
    Vec3 sight{0, 0, -1};
    /// Unit, from the screen toward the viewer.
    Vec3 facing{0, 0, 1};
};

/// None for a pivot that is not in front of the eye.
[[nodiscard]] std::optional<GizmoFrame> gizmo_frame(const Gizmo& gizmo, const View& view);

enum class FigureKind { arrow, square, knob, ring };

struct GizmoFigure {
    GizmoHandle handle = GizmoHandle::x;
    FigureKind kind = FigureKind::arrow;
    /// A square's and a knob's are closed. An arrow's ends at its tip.
    std::vector<Vec3> path;
};

/// Empty for a handle that is not on offer. Of a ring, only the arc toward the viewer.
[[nodiscard]] std::vector<Vec3> handle_path(const GizmoFrame& frame, GizmoHandle handle);

/// The handles on offer.
[[nodiscard]] std::vector<GizmoFigure> gizmo_figures(const GizmoFrame& frame);

/// An arrow's direction, or the normal of a square, knob or ring.
[[nodiscard]] Vec3 axis_of(const GizmoFrame& frame, GizmoHandle handle);

[[nodiscard]] FigureKind kind_of(GizmoMode mode, GizmoHandle handle);

/// The circle of a ring or the knob.
[[nodiscard]] Ring ring_of(const GizmoFrame& frame, GizmoHandle handle);

/// Points of a ring, from the one toward `bearing` through a turn.
[[nodiscard]] std::vector<Vec3> ring_arc(const Ring& ring, const Vec3& bearing, double degrees);

/// The bearing of the point of a ring that is nearest the viewer.
[[nodiscard]] Vec3 nearest_bearing(const GizmoFrame& frame, const Ring& ring);

} // namespace raypick::editor
