#include "panels/widgets/formula.hpp"

#include "panels/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace raypick::panels {

void number_line(const editor::NumberLine& line, float width, Legend& legend) {
    using editor::NumberLine;
    const FontScope font{Face::caption};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float row = ImGui::GetTextLineHeight();
    const auto width_of = [](const std::string& words) { return ImGui::CalcTextSize(words.c_str()).x; };
    const auto color = [&](const std::string& term) {
        return packed(editor::text_color_of(legend.terms, term));
    };

    float left = corner.x;
    for (const NumberLine::Interval& interval : line.intervals)
        left = std::max(left, corner.x + width_of(interval.label) + px(10));
    const float right = corner.x + width;
    const auto x_of = [&](double value) {
        const double share = std::clamp((value - line.from) / (line.to - line.from), 0.0, 1.0);
        return std::round(left + static_cast<float>(share) * (right - left));
    };

    float y = corner.y + px(3);
    for (const NumberLine::Interval& interval : line.intervals) {
        term_area(interval.term, {corner.x - px(3), y}, {right + px(3), y + row}, legend);
        list.AddText({corner.x, y}, color(interval.term), interval.label.c_str());
        const float middle = std::round(y + row / 2);
        list.AddLine({left, middle}, {right, middle}, packed(theme::raised));
        if (interval.from <= interval.to)
            list.AddRectFilled({x_of(interval.from) - px(1), middle - px(3)},
                               {x_of(interval.to) + px(1), middle + px(4)}, color(interval.term), px(2));
        y += row;
    }
    if (line.points.empty())
        return ImGui::Dummy({width, y - corner.y});

    const float axis = std::round(y + px(7));
    list.AddLine({left, axis}, {right, axis}, packed(draw::palette::muted));
    std::vector<NumberLine::Point> points = line.points;
    std::erase_if(points, [](const NumberLine::Point& point) { return std::isnan(point.at); });
    std::ranges::sort(points, {},
                      [](const NumberLine::Point& point) { return std::tie(point.at, point.label); });
    // Labels that would overlap are pushed to the right, as far as leaves room for the rest.
    float needed = 0;
    for (const NumberLine::Point& point : points)
        needed += width_of(point.label) + px(6);
    float free = corner.x;
    for (const NumberLine::Point& point : points) {
        const float x = x_of(point.at);
        const float size = width_of(point.label);
        const float start = std::round(std::max(free, std::min(x - size / 2, right + px(6) - needed)));
        needed -= size + px(6);
        free = start + size + px(6);
        term_area(point.term, {start - px(3), axis + px(5)}, {start + size + px(3), axis + px(5) + row},
                  legend);
        list.AddText({start, axis + px(5)}, color(point.term), point.label.c_str());
        if (point.at < line.from || point.at > line.to) {
            const float back = point.at < line.from ? px(8) : -px(8);
            list.AddTriangleFilled({x, axis}, {x + back, axis + back / 2}, {x + back, axis - back / 2},
                                   color(point.term));
            continue;
        }
        list.AddLine({x, corner.y + px(3)}, {x, axis},
                     packed(draw::palette::faded(editor::text_color_of(legend.terms, point.term), 0.4F)));
        list.AddCircleFilled({x + 0.5F, axis + 0.5F}, px(4), color(point.term), 16);
    }
    ImGui::Dummy({width, axis + px(3) + row - corner.y});
}

} // namespace raypick::panels
