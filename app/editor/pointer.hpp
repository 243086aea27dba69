/// From the mouse to gestures, and from gestures to picks, edits and camera moves.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

void press(State& state, const ButtonPressed& event);
void move(State& state, const CursorMoved& event);
void release(State& state, const ButtonReleased& event);
void scroll(State& state, const Scrolled& event);

/// Ends the gesture where it is, as when the window loses focus. It is not a click.
void finish_gesture(State& state);
/// Ends it and takes back what it moved.
void cancel_gesture(State& state);

} // namespace raypick::editor
