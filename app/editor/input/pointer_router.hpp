/// Sends each press to a handle, a gizmo, the lesson or tool, or the camera, and tracks what is hovered.
#pragma once

#include "editor/mode.hpp"

namespace raypick::editor {

/// At most one gesture is under way, and it keeps the mouse until its button is released.
class PointerRouter {
public:
    void press(const EditContext& context, Mode& mode, const ButtonPressed& event);
    void move(const EditContext& context, const CursorMoved& event);
    void release(const EditContext& context, Mode& mode, const ButtonReleased& event);
    void scroll(const EditContext& context, const Scrolled& event) const;

    /// Ends the gesture where it is, as when the window loses focus. It is not a click.
    void finish(const EditContext& context);
    /// Ends it and takes back what it moved.
    void cancel(const EditContext& context);

    /// Finds what is under the cursor, if the input or the scene has changed.
    void refresh_hover(const EditContext& context, Mode& mode, std::optional<WindowPoint> cursor);
    void invalidate_hover() { hover_revision_.reset(); }
    [[nodiscard]] const std::optional<SceneHit>& hovered() const { return hover_.hit; }

    [[nodiscard]] bool busy() const { return held_.has_value(); }
    /// Whether a press would grab something, or has.
    [[nodiscard]] bool over_handle() const;
    /// Those of the drag or the hovered handle. With none, the mode's apply.
    [[nodiscard]] std::vector<Hint> hints() const;

    /// The handles go under what the mode draws; the gizmo, the gesture and the pick radius go over it.
    void draw_handles(const EditContext& context, Mode& mode, draw::DrawList& list) const;
    void draw_feedback(const EditContext& context, Mode& mode, draw::DrawList& list) const;

private:
    struct Hover {
        std::optional<Handle> handle;
        std::optional<GizmoHandle> gizmo;
        std::optional<SceneHit> hit;
    };

    struct Held {
        ButtonPressed press;
        std::unique_ptr<Gesture> gesture;
        WindowPoint last;
    };

    [[nodiscard]] std::unique_ptr<Gesture> gesture_for(const EditContext& context, Mode& mode,
                                                       const ButtonPressed& event);

    std::vector<PointerEvent> feed(const EditContext& context, const PointerInput& input);

    /// The library's pointer tells clicks from drags, finds what is hovered, and cycles through repeated
    /// clicks.
    Pointer pointer_;
    std::optional<Held> held_;
    /// The name of the handle that is being dragged.
    std::string grabbed_;
    Hover hover_;
    std::optional<Revision> hover_revision_;
};

/// The gizmo on show: a clicked handle's arrows, or else the mode's.
[[nodiscard]] std::optional<Gizmo> gizmo_of(const EditContext& context, Mode& mode);

/// Lets the mode, and then the selection, act on the picker's last click.
void act_on_click(const EditContext& context, Mode& mode, Modifiers modifiers);

} // namespace raypick::editor
