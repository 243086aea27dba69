/// The commands that change a scene or its selection, from a key, a button or a gesture.
#pragma once

#include "editor/edit_context.hpp"

namespace raypick::editor {

enum class NewShape { plane, sphere, box, billboard, splats };

/// Both are for the mesh scene; the lessons keep their shape. The new object is selected, and a
/// billboard starts as an overlay.
void add_object(const EditContext& context, NewShape shape);
void delete_selection(const EditContext& context);

/// Adds a model at its own size and place, so that the files of an assembly fit together. It is selected, and
/// framed if it would be hard to find.
void add_model(const EditContext& context, const std::filesystem::path& path, io::Model model);

/// Selects one object or part, as from a list.
void choose(OpenDocument& document, const draw::ObjectRef& ref);
/// All that is not hidden.
void select_all(OpenDocument& document);
/// It forgets the last click too.
void select_nothing(const EditContext& context);
/// Selects what the last click hit. Shift or Ctrl adds it to the selection, or takes it out.
void select_clicked(const EditContext& context, Modifiers modifiers);
void select_region(const EditContext& context, const Region& region);

/// Lays a segment across the view, or takes it away.
void show_segment(const EditContext& context, bool shown);
void move_segment(const EditContext& context, const Segment& segment);

/// Cuts through the middle of the selection or the scene, taking away the side that faces the camera.
void add_section(const EditContext& context, int axis);

void undo(const EditContext& context);
void redo(const EditContext& context);

/// Call it after objects have moved, come or gone. It forgets the marker and what no longer exists, and
/// widens the camera's depth range to the new places.
void objects_moved(const EditContext& context);
/// Closes the undo step, and prints an `edit` event.
void finish_edit(const EditContext& context, std::string_view action);

} // namespace raypick::editor
