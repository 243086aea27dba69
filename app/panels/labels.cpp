#include "panels/panels.hpp"

#include "editor/editor.hpp"
#include "panels/widgets/widgets.hpp"

namespace raypick::panels {
namespace {

ImVec2 to_vec2(const glm::dvec2& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace

void show_labels(editor::Editor& editor, const draw::DrawList& list) {
    editor::WindowState& window = editor.window;
    const FontScope font{window.compact ? Face::caption : Face::body};
    const glm::dvec2 padding = window.compact ? glm::dvec2{px(5), px(1)} : glm::dvec2{px(7), px(2)};
    const auto size_of = [&](const std::string& words) {
        const ImVec2 extent = ImGui::CalcTextSize(displayable(words).c_str());
        return glm::dvec2{extent.x, extent.y} + 2.0 * padding;
    };
    window.labels = place_labels(list, window.covered, {window.interface_scale, size_of});

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    for (const auto& [label, area, leader] : window.labels)
        if (leader)
            canvas.AddLine(to_vec2(*leader - 0.5), to_vec2(area.nearest_to(*leader) - 0.5),
                           packed(draw::palette::faded(label.color, 0.6F)), px(1));
    for (const auto& [label, area, leader] : window.labels) {
        canvas.AddRectFilled(to_vec2(area.low), to_vec2(area.high),
                             packed({0.05F, 0.06F, 0.08F, 0.78F * label.color.alpha}), px(7));
        canvas.AddRect(to_vec2(area.low), to_vec2(area.high), packed(draw::palette::faded(label.color, 0.3F)),
                       px(7));
        canvas.AddText(to_vec2(area.low + padding), packed(label.color), displayable(label.text).c_str());
    }
}

} // namespace raypick::panels
