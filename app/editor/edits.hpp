/// The commands that change a scene, from a key or a button.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

enum class NewShape { plane, sphere, box };

/// Adding, deleting and the tools other than picking are for the mesh scene; the lessons keep their shape.
void add_object(State& state, NewShape shape);
void delete_selection(State& state);
void set_tool(State& state, Tool tool);
void set_drawer(State& state, Drawer drawer);

/// Selects one object or part, as from a list.
void choose(State& state, const Target& target);
void select_all(State& state);

/// Lays a segment across the view, or takes it away.
void show_segment(State& state, bool shown);

/// Through the middle of the selection or the scene, cutting away the side that faces the camera.
void add_section(State& state, int axis);

void undo(State& state);
void redo(State& state);

/// Forgets the marker and the measurement, and widens the camera's depth range to the objects' new places.
void objects_moved(Workspace& workspace);
void report_edit(State& state, std::string_view action);

} // namespace raypick::editor
