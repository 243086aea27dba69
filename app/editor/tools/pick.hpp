/// The Pick tool: a click shows the triangle or the splat that was hit, and its normal.
#pragma once

#include "editor/ray_drawing.hpp"
#include "editor/tools/tool.hpp"

namespace raypick::editor {

struct PickTool : Tool {
    [[nodiscard]] About about() const override { return {"Pick", 'q'}; }

    void draw(const EditContext& context, draw::DrawList& list) const override {
        draw_segment_cast(context, list);
        draw_click(context, 5.5, list);
        const auto& click = context.picker.last_click();
        if (!click || !click->hit)
            return;
        const SceneHit& hit = *click->hit;
        draw_hit_triangle(context.scene(), hit, list);
        draw_hit_splat(context.scene(), hit, list);
        const double length =
            64 * context.window.interface_scale * world_per_window_unit(list.view, hit.point);
        // A billboard's normal points at the eye, and would only cover it.
        if (hit.normal != Vec3{0, 0, 0} && !hit.billboard)
            draw_arrow(list, {hit.point, hit.point + length * hit.normal}, palette::normal);
    }
};

} // namespace raypick::editor
