#include "sandbox/overlay.hpp"

#include "draw/label_layout.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace raypick::sandbox {
namespace {

using Point = glm::dvec2;
using draw::area_of;
using draw::ScreenArea;

ImVec2 to_imgui(const Point& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

ImU32 to_imgui(const draw::Color& color) {
    return ImGui::ColorConvertFloat4ToU32({color.red, color.green, color.blue, color.alpha});
}

/// A row of pixels at a time, since Dear ImGui fills no path that crosses itself.
void fill_even_odd(const std::vector<Point>& ring, ImU32 color, const render::Surface& surface,
                   ImDrawList& canvas) {
    const double row_height = 1 / surface.scale();
    std::vector<double> crossings;
    for (int row = 0; row < surface.pixels.height; ++row) {
        const double y = (row + 0.5) * row_height;
        crossings.clear();
        for (std::size_t i = 1; i < ring.size(); ++i)
            if (const Point &a = ring[i - 1], &b = ring[i]; (a.y <= y) != (b.y <= y))
                crossings.push_back(glm::mix(a.x, b.x, (y - a.y) / (b.y - a.y)));
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t i = 1; i < crossings.size(); i += 2)
            canvas.AddRectFilled(to_imgui(Point{crossings[i - 1], y - row_height / 2}),
                                 to_imgui(Point{crossings[i], y + row_height / 2}), color);
    }
}

/// Dear ImGui moves a line by half a unit, to the middle of a pixel.
void draw_stroke(const Point& from, const Point& to, ImU32 color, float width, ImDrawList& canvas) {
    canvas.AddLine(to_imgui(from - 0.5), to_imgui(to - 0.5), color, width);
}

void draw_dashes(const std::vector<Point>& points, double period, ImU32 color, float width,
                 ImDrawList& canvas) {
    constexpr double most_dashes = 2000;
    double gone = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double length = glm::distance(points[i - 1], points[i]);
        const auto at = [&](double along) {
            return glm::mix(points[i - 1], points[i], std::clamp(along / length, 0.0, 1.0));
        };
        const double first = -std::fmod(gone, period);
        for (int dash = 0; dash < most_dashes && first + dash * period < length; ++dash)
            if (const double start = first + dash * period; length > 0 && start + 0.6 * period > 0)
                draw_stroke(at(start), at(start + 0.6 * period), color, width, canvas);
        gone += length;
    }
}

void draw_path(const draw::ScreenPath& path, const render::Surface& surface, ImDrawList& canvas) {
    if (path.points.size() < 2)
        return;
    std::vector<Point> points;
    points.reserve(path.points.size() + 1);
    for (const WindowPoint& point : path.points)
        points.emplace_back(point.x, point.y);
    if (path.closed)
        points.push_back(points.front());
    if (path.closed && path.fill.alpha > 0)
        fill_even_odd(points, to_imgui(path.fill), surface, canvas);

    const auto width = static_cast<float>(path.width * surface.interface_scale);
    if (path.stroke == draw::Stroke::dashed)
        return draw_dashes(points, 9 * surface.interface_scale, to_imgui(path.color), width, canvas);
    for (std::size_t i = 1; i < points.size(); ++i)
        draw_stroke(points[i - 1], points[i], to_imgui(path.color), width, canvas);
}

} // namespace

void draw_overlay(const draw::DrawList& list, const render::Surface& surface, ImDrawList& canvas) {
    for (const draw::ScreenPath& path : list.paths)
        draw_path(path, surface, canvas);
    for (const draw::DrawList& inset : list.insets) {
        const ScreenArea area = area_of(inset.view.viewport());
        canvas.PushClipRect(to_imgui(area.low), to_imgui(area.high));
        draw_overlay(inset, surface, canvas);
        canvas.PopClipRect();
    }
}

} // namespace raypick::sandbox
