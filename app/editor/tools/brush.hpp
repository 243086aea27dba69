/// The Brush tool: a drag paints a selection of faces, by the overlap of a sphere on the surface.
#pragma once

#include "editor/tools/tool.hpp"

namespace raypick::editor {

struct BrushTool : Tool {
    /// In units of interface size.
    double radius = 24;
    /// Whether faces that are turned away, as on the far side of a thin wall, are painted too.
    bool through = false;

    [[nodiscard]] About about() const override { return {"Brush", 'b'}; }
    [[nodiscard]] std::vector<Hint> hints(const EditContext& /*context*/) const override {
        return {{"Drag", "paint faces"}, {control_key, "erase"}, {"Esc", "clear"}};
    }
    void enter(const EditContext& context) override { context.picker.forget_click(); }
    [[nodiscard]] std::unique_ptr<Gesture> press(const EditContext& context, WindowPoint at,
                                                 const std::optional<GizmoDrag>& on_gizmo) override;
    /// A click that misses keeps what was painted.
    bool clicked(const EditContext& /*context*/) override { return false; }
    void draw(const EditContext& context, draw::DrawList& list) const override;
};

} // namespace raypick::editor
