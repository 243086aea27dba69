#include "editor/tools/brush.hpp"

#include "panels/shared_fields.hpp"

#include <algorithm>

namespace raypick::panels {

void panel(editor::BrushTool& tool, const EditContext& context) {
    const std::string erasing =
        context.window.device == editor::Device::touchscreen
            ? "Selected."
            : "Hold " + std::string{control_key_on(context.window.device)} + " to erase.";
    const bool has_splats = context.document.splat_count() > 0;
    if (context.document.selection().faces().empty())
        verdict(Verdict::waiting, has_splats ? "Drag over a mesh or splats" : "Drag over a mesh",
                has_splats ? "It selects the faces and splats in a ball on the surface."
                           : "It selects the faces that a ball on the surface touches.");
    else
        verdict(Verdict::hit, selection_words(context.document), erasing);
    if (field("Size, px", tool.radius, 0.3))
        tool.radius = std::clamp(tool.radius, 1.0, 300.0);
    toggle("Also faces that are turned away", tool.through);
}

} // namespace raypick::panels
