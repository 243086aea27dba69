/// Keeping the answers that the panels and the drawing show in step with the scene.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

/// Whether the last ray is the segment and not a click.
[[nodiscard]] bool last_ray_is_segment(const Workspace& workspace);

/// Brings the findings up to date, and forgets objects that are gone. It is cheap when nothing changed.
void refresh(State& state);

} // namespace raypick::editor
