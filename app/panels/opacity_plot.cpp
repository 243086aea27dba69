// The plot of how opacity builds up along the last click's ray.

#include "panels/shared_fields.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

/// Distance runs to the right, and opacity from 0 up to 1.
struct PlotAxes {
    ImVec2 low;
    ImVec2 high;
    double from;
    double to;

    [[nodiscard]] float x_of(double distance) const {
        const double share = std::clamp((distance - from) / (to - from), 0.0, 1.0);
        return std::round(low.x + static_cast<float>(share) * (high.x - low.x));
    }
    [[nodiscard]] float y_of(double opacity) const {
        return std::round(high.y - static_cast<float>(opacity) * (high.y - low.y));
    }
};

/// A stair for each column of pixels, however many splats fall in it, and a tick under it.
void draw_stairs(ImDrawList& list, const PlotAxes& axes, const editor::OpacityCurve& curve,
                 draw::Color color) {
    ImVec2 at{axes.low.x, axes.high.y};
    const auto stair_to = [&](ImVec2 next) {
        list.AddRectFilled(at, {next.x, axes.high.y}, packed(draw::palette::faded(color, 0.2F)));
        list.AddRectFilled({at.x, at.y - px(1)}, {next.x, at.y + px(1)}, packed(color));
        list.AddRectFilled({next.x - px(1), next.y - px(1)}, {next.x + px(1), at.y + px(1)}, packed(color));
        at = next;
    };
    for (std::size_t i = 0; i < curve.steps.size() && curve.steps[i].distance <= curve.to; ++i) {
        const float x = axes.x_of(curve.steps[i].distance);
        if (i + 1 < curve.steps.size() && curve.steps[i + 1].distance <= curve.to &&
            axes.x_of(curve.steps[i + 1].distance) == x)
            continue;
        stair_to({x, axes.y_of(curve.steps[i].opacity)});
        list.AddRectFilled({x, axes.high.y + px(2)}, {x + px(1), axes.high.y + px(5)},
                           packed(draw::palette::muted));
    }
    stair_to({axes.high.x, at.y});
}

void draw_half_line(ImDrawList& list, const PlotAxes& axes) {
    const float y = axes.y_of(0.5);
    const int dashes = static_cast<int>((axes.high.x - axes.low.x) / px(7));
    for (int dash = 0; dash < dashes; ++dash) {
        const float x = std::round(axes.low.x + px(7) * static_cast<float>(dash));
        list.AddRectFilled({x, y}, {x + px(4), y + px(1)},
                           packed(draw::palette::faded(draw::palette::text, 0.55F)));
    }
}

float text_width(const std::string& words) {
    return ImGui::CalcTextSize(words.c_str()).x;
}

/// The label stands where the curve is not: above it on the left, or else below it on the right.
void mark_hit(ImDrawList& list, const PlotAxes& axes, const OpacityStep& hit) {
    const ImVec2 at{axes.x_of(hit.distance), axes.y_of(0.5)};
    list.AddCircleFilled(at, px(5.5F), packed(theme::sunken), 20);
    list.AddCircleFilled(at, px(4), packed(draw::palette::hit), 20);
    const std::string words = "splat " + std::to_string(hit.splat);
    const float left = at.x - px(8) - text_width(words);
    list.AddText(left >= axes.low.x ? ImVec2{left, at.y - ImGui::GetTextLineHeight() - px(2)}
                                    : ImVec2{at.x + px(8), at.y + px(3)},
                 packed(draw::palette::text), words.c_str());
}

} // namespace

void opacity_plot(const EditContext& context) {
    const auto& curve = context.picker.opacity();
    if (!curve)
        return;
    const std::string reached = editor::opacity_words(curve->steps.back().opacity);
    if (!curve->hit && context.picker.last_click()->hit)
        note("It passed through " + editor::name_of(context.scene(), {curve->part.object, std::nullopt}) +
             ", which is " + reached + " opaque here.");

    const FontScope font{Face::caption};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float line = ImGui::GetTextLineHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, px(context.window.compact ? 88.0F : 116.0F)};
    const PlotAxes axes{{corner.x + text_width("100%") + px(13), corner.y + px(11)},
                        {corner.x + size.x - px(10), corner.y + size.y - line - px(9)},
                        curve->from,
                        curve->to};
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(theme::sunken), px(6));
    const ImU32 muted = packed(draw::palette::muted);
    for (const int percent : {0, 50, 100}) {
        const std::string words = std::to_string(percent) + "%";
        list.AddText(
            {axes.low.x - px(6) - text_width(words), std::round(axes.y_of(percent / 100.0) - line / 2)},
            percent == 50 ? packed(draw::palette::text) : muted, words.c_str());
    }

    // The ends keep the digits that tell them apart.
    const double scale = std::min(std::abs(curve->to), 100 * (curve->to - curve->from));
    const std::string first = short_number(curve->from, scale);
    const std::string last = short_number(curve->to, scale);
    const std::string title = "opacity along the ray";
    const float under = axes.high.y + px(6);
    list.AddText({axes.low.x, under}, muted, first.c_str());
    list.AddText({axes.high.x - text_width(last), under}, muted, last.c_str());
    if (text_width(title) + 2 * (std::max(text_width(first), text_width(last)) + px(6)) <
        axes.high.x - axes.low.x)
        list.AddText({std::round((axes.low.x + axes.high.x - text_width(title)) / 2), under}, muted,
                     title.c_str());

    draw_half_line(list, axes);
    draw_stairs(list, axes, *curve, curve->hit ? draw::palette::accent : draw::palette::miss);
    if (curve->hit)
        mark_hit(list, axes, *curve->hit);
    else
        list.AddText({axes.high.x - text_width("ends at " + reached), axes.y_of(0.5) - line - px(3)},
                     packed(draw::palette::miss), ("ends at " + reached).c_str());
    ImGui::Dummy(size);
    note_control("Opacity plot", {corner.x + size.x / 2, corner.y + size.y / 2});
    tooltip("Each tick is a splat that the ray meets. The hit is where they add up to one half.");
}

} // namespace raypick::panels
