/// The contents of the cards that belong to no lesson or tool, a function to each.
#pragma once

#include "editor/editor.hpp"
#include "panels/shared_fields.hpp"

namespace raypick::panels {

using editor::Editor;

/// Runs the `panel` function of a lesson or tool.
void mode_panel(editor::Mode& mode, const EditContext& context);
void scene_chooser(Editor& editor);
void mesh_panel(Editor& editor);
/// Nothing, if no model has animations.
void animation_player(const EditContext& context);

// The tabs of the right card.
void objects_panel(Editor& editor);
/// It takes at most `room` of the card's height, unless that would leave too few rows.
void object_tree(const EditContext& context, editor::PanelState& panels, float room);
void object_fields(const EditContext& context);
void picking_panel(Editor& editor);
void filters_panel(Editor& editor);
void speed_panel(Editor& editor);

// These are windows of their own.
/// In the middle of this strip. It counts as covered.
void hint_line(Editor& editor, const draw::ScreenArea& strip);
void messages(Editor& editor);
void prompts(Editor& editor);

} // namespace raypick::panels
