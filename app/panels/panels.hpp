/// The sandbox's panels. All these functions need a current Dear ImGui context.
#pragma once

namespace raypick::draw {
struct DrawList;
}

namespace raypick::editor {
class Editor;
}

namespace raypick::panels {

/// Sets the colors and sizes and loads the fonts, replacing any before. The scales are those of
/// `editor::Resized`. Call it outside a frame, at the start and whenever a scale changes; before Dear ImGui
/// 1.92, the font texture must then be made again.
void apply_theme(double scale, double interface_scale);

/// Between `ImGui::NewFrame` and `ImGui::Render`, every frame: messages and questions show even while the
/// panels are hidden. A panel fits itself to its contents a frame late, so draw three frames after an event.
void show(editor::Editor& editor);

/// After `show`, places the list's labels and draws them under the panels.
void show_labels(editor::Editor& editor, const draw::DrawList& list);

} // namespace raypick::panels
