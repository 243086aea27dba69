/// A state machine from raw mouse input to events on objects: hover, click and drag.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/select.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace raypick {

enum class PointerButton { left, right, middle };

/// What the window system reports.
struct PointerInput {
    enum class Kind {
        move,    ///< also send it when the scene or the camera moves under a still cursor
        press,   ///< ignored outside the viewport, and while another button is held
        release, ///< wherever the cursor is
        leave,   ///< the cursor left the window, or is over a panel of yours; a drag goes on
        cancel,  ///< Escape, or the window lost the focus
    };

    Kind kind = Kind::move;
    WindowPoint at{};
    PointerButton button = PointerButton::left;
};

/// A press is followed by any number of drags, and then by exactly one of `click`, `drag_end` and `cancel`.
/// Until then the pointer is captured: the events are about what was pressed, and hovering pauses.
struct PointerEvent {
    enum class Kind { enter, leave, press, drag, click, drag_end, cancel };

    Kind kind = Kind::enter;
    /// None for the background. An object that is left may be gone from the scene.
    std::optional<SceneHit> hit{};
    PointerButton button = PointerButton::left;
    /// The cursor now, and when the button went down. A click is where the button went down.
    WindowPoint at{};
    WindowPoint pressed_at{};
    /// For a drag: the cursor at the drag before, or at the press.
    WindowPoint previous{};
    /// For a click: how many things lie under it, and the hit's place among them, from 0 for what `pick`
    /// takes. The others follow by their distance.
    std::size_t stack_size = 0;
    std::size_t stack_index = 0;
};

enum class Cycling { off, on };

struct PointerOptions {
    QueryOptions query{};
    /// What counts as one thing, to enter, leave and cycle through.
    Level level = Level::objects;
    /// Whether another left click at the same spot takes the next thing behind, and at last the first again.
    Cycling cycling = Cycling::on;
    /// A press becomes a drag once the cursor is this many window units away.
    double drag_threshold = 4;
};

/// A plain value that holds no reference to the scene. Keep one for each viewport.
class Pointer {
public:
    /// The events that one input causes, in order.
    [[nodiscard]] std::vector<PointerEvent> update(const Scene& scene, const View& view,
                                                   const PointerInput& input,
                                                   const PointerOptions& options = {});

    /// What was last entered and not left, with the latest hit on it.
    [[nodiscard]] const std::optional<SceneHit>& hovered() const { return hovered_; }
    [[nodiscard]] bool is_captured() const { return capture_.has_value(); }
    [[nodiscard]] bool is_dragging() const { return capture_ && capture_->kind == PointerEvent::Kind::drag; }

private:
    struct Update;
    struct LastClick {
        SceneHit hit;
        WindowPoint at;
        /// It tells whether the camera has moved since.
        Ray ray;
    };

    void hover(Update& current, const std::optional<SceneHit>& hit);
    void move(Update& current);
    void press(Update& current);
    void release(Update& current);
    void end_capture(Update& current, PointerEvent::Kind kind);
    void choose_clicked(const Update& current, PointerEvent& click);

    std::optional<SceneHit> hovered_;
    /// The press, or the latest drag.
    std::optional<PointerEvent> capture_;
    std::optional<LastClick> last_click_;
};

} // namespace raypick
