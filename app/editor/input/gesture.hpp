/// What a held mouse button is doing.
#pragma once

#include "editor/edit_context.hpp"

namespace raypick::editor {

/// An entry in the line that says what the controls do now. `hints` renames its input for other devices.
struct Hint {
    std::string_view input;
    std::string_view effect;
};

/// One move of a drag: where the button went down, where the cursor was, and where it is.
struct DragStep {
    WindowPoint start;
    WindowPoint last;
    WindowPoint at;
    Modifiers modifiers;
};

/// It is made at the press. The edits of a whole drag are one step to undo, and Esc takes them back.
class Gesture {
public:
    /// The wheel zooms only during a `camera` gesture. A `grab` shows the hand cursor and hides the gizmo.
    enum class Kind { camera, grab, mark };

    explicit Gesture(Kind of_kind) : kind{of_kind} {}
    virtual ~Gesture() = default;

    /// An `Error` that it throws becomes a message.
    virtual void move(const EditContext& context, const DragStep& step) = 0;
    virtual void end(const EditContext& /*context*/) {}
    /// Esc ended it. Edits to the document have been taken back already.
    virtual void cancel(const EditContext& /*context*/) {}
    /// In place of `move` and `end`, if the cursor hardly moved. Returns whether the click should go on to
    /// pick.
    virtual bool click(const EditContext& /*context*/) { return true; }
    virtual void draw(const EditContext& /*context*/, draw::DrawList& /*list*/) const {}
    /// With none, those of the lesson or tool stay.
    [[nodiscard]] virtual std::vector<Hint> hints() const { return {}; }

    const Kind kind;
};

inline constexpr Hint escape_cancels{"Esc", "cancel"};

} // namespace raypick::editor
