/// The contents of the cards that belong to no lesson or tool, a function to each.
#pragma once

#include "editor/workbench.hpp"
#include "panels/shared_fields.hpp"

namespace raypick::panels {

using editor::Workbench;

/// Runs the `panel` function of a lesson or tool.
void mode_panel(editor::Mode& mode, const EditContext& context);
void mesh_panel(Workbench& bench);
/// Nothing, if no model has animations.
void animation_player(const EditContext& context);

// The tabs of the right card.
void objects_panel(Workbench& bench);
void object_tree(const EditContext& context, editor::PanelState& panels);
void object_fields(const EditContext& context, const draw::ObjectRef& ref);
void picking_panel(Workbench& bench);
void filters_panel(Workbench& bench);
void speed_panel(Workbench& bench);

// These are windows of their own.
void hint_line(const Workbench& bench);
void messages(Workbench& bench);
void prompts(Workbench& bench);

} // namespace raypick::panels
