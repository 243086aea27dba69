/// From the editor to what a frame shows.
#pragma once

#include "editor/edit_context.hpp"

namespace raypick::editor {

class Sessions;

/// The objects, the planes and the grid, through any view. A lesson's second view starts from this.
[[nodiscard]] draw::DrawList draw_scene(const EditContext& context, const View& view);

[[nodiscard]] draw::DrawList draw_frame(const UiState& ui, Sessions& sessions);

} // namespace raypick::editor
