/// The handles that move and turn things. They keep their size on screen and are drawn over everything.
#pragma once

#include "editor/draw_list.hpp"

#include <raypick/picking/drag.hpp>

#include <optional>

namespace raypick::editor {

enum class GizmoMode {
    move,   ///< arrows, a square between each two, and a knob in the middle
    arrows, ///< shorter arrows alone, around something that is a handle itself
    rotate, ///< a ring about each axis, and one about the line of sight
};

struct Gizmo {
    Vec3 pivot{0, 0, 0};
    GizmoMode mode = GizmoMode::move;
    /// `Resized::interface_scale`.
    double interface_scale = 1;
};

/// An arrow along a world axis or a ring about it; a square; or the knob or ring that faces the viewer.
enum class GizmoHandle { x, y, z, yz, zx, xy, facing };

/// The nearest handle within reach of the cursor. One that is seen too nearly edge on is not offered.
[[nodiscard]] std::optional<GizmoHandle> handle_under(const Gizmo& gizmo, const View& view,
                                                      WindowPoint cursor);

/// A whole drag so far.
struct GizmoMotion {
    Vec3 translation{0, 0, 0};
    /// About the pivot.
    Rotation rotation{};
    /// Both, as a transform of the world: `motion.transform * transform_at_the_grab`.
    Transform transform{};
};

class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const View& view, WindowPoint grab);

    GizmoMotion move_to(WindowPoint cursor);

    /// In place of `draw_gizmo`: the held handle, its guide and the amount so far, in `list.view`.
    void draw(DrawList& list) const;

private:
    Gizmo gizmo_;
    GizmoHandle handle_;
    View view_;
    WindowPoint grab_;
    Vec3 translation_{0, 0, 0};
    double degrees_ = 0;
};

/// In `list.view`.
void draw_gizmo(const Gizmo& gizmo, std::optional<GizmoHandle> hovered, DrawList& list);

} // namespace raypick::editor
