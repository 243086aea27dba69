#include "editor/gizmo_figure.hpp"
#include "editor/palette.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace raypick::editor {

namespace {

/// Paler than the ray's blue, green and red, which mean something else.
constexpr std::array<Color, 3> axis_colors{
    {{0.98F, 0.47F, 0.45F}, {0.62F, 0.86F, 0.42F}, {0.45F, 0.7F, 1.0F}}};
constexpr Color lit_handle_color{1.0F, 0.88F, 0.38F};
/// Under every stroke, so that it shows on a pale surface.
constexpr Color handle_rim_color{0.05F, 0.06F, 0.08F, 0.55F};
constexpr Color letter_disc_color{0.08F, 0.09F, 0.12F};

// In units of interface size.
constexpr double arrowhead_length = 20;
constexpr double arrowhead_radius = 6.5;
constexpr double letter_clearance = 12;
constexpr double letter_disc_radius = 8;
constexpr double guide_length = 4000;

enum class Light { plain, lit };

Color handle_color(GizmoHandle handle, Light light) {
    if (light == Light::lit)
        return lit_handle_color;
    return handle == GizmoHandle::facing ? palette::text : axis_colors[static_cast<std::size_t>(handle) % 3];
}

void stroke_path(DrawList& list, const std::vector<Vec3>& path, Color color, float width) {
    for (std::size_t i = 1; i < path.size(); ++i)
        list.lines.push_back({path[i - 1], path[i], color, width, Stroke::solid, Behind::shown});
}

void fill_fan(DrawList& list, const Vec3& hub, const std::vector<Vec3>& path, Color color) {
    for (std::size_t i = 1; i < path.size(); ++i)
        list.fills.push_back({{hub, path[i - 1], path[i]}, color, Behind::shown});
}

/// Names an axis on a dark disc, so that nothing depends on telling colors apart. The disc stands `clearance`
/// outside a point of the handle.
void draw_axis_letter(DrawList& list, const Gizmo& gizmo, GizmoHandle axis, const Vec3& point,
                      double clearance, Color color) {
    using Strokes = std::vector<std::vector<glm::dvec2>>;
    const std::array<Strokes, 3> letters{Strokes{{{-3, -4}, {3, 4}}, {{3, -4}, {-3, 4}}},
                                         Strokes{{{-3, -4}, {0, 0.5}}, {{3, -4}, {0, 0.5}, {0, 4}}},
                                         Strokes{{{-3, -4}, {3, -4}}, {{3, -4}, {-3, 4}}, {{-3, 4}, {3, 4}}}};
    const auto pivot = project(list.view, gizmo.pivot);
    const auto at = project(list.view, point);
    if (!pivot || !at || *pivot == *at)
        return;
    const glm::dvec2 outward = glm::normalize(glm::dvec2{at->x - pivot->x, at->y - pivot->y}) * clearance;
    const auto placed = [&](glm::dvec2 offset) {
        return glm::dvec2{at->x, at->y} + (outward + offset) * gizmo.interface_scale;
    };

    ScreenPath disc{{}, true, letter_disc_color, 1, Stroke::solid, letter_disc_color};
    for (const Vec3& rim : ring_arc({{{0, 0, 0}, {0, 0, 1}}, letter_disc_radius}, {1, 0, 0}, 345))
        disc.points.emplace_back(placed({rim.x, rim.y}));
    list.paths.push_back(std::move(disc));
    for (const std::vector<glm::dvec2>& stroke : letters[static_cast<std::size_t>(axis)]) {
        list.paths.push_back({{}, false, color, 1.7F});
        for (const glm::dvec2& offset : stroke)
            list.paths.back().points.emplace_back(placed(offset));
    }
}

void draw_figure(DrawList& list, const GizmoFrame& frame, GizmoFigure figure, Light light) {
    const Color color = handle_color(figure.handle, light);
    const bool is_bold = figure.handle <= GizmoHandle::z;
    const float width = (is_bold ? 3.0F : 1.6F) + (light == Light::lit ? 1.0F : 0.0F);
    if (figure.kind == FigureKind::arrow) {
        const Vec3 axis = axis_of(frame, figure.handle);
        const Vec3 tip = figure.path.back();
        list.cones.push_back({tip, axis, arrowhead_length * frame.unit, arrowhead_radius * frame.unit,
                              SizeIn::world, color, light == Light::lit ? 0.5F : 0.0F, Behind::shown});
        draw_axis_letter(list, frame.gizmo, figure.handle, tip, letter_clearance, color);
        figure.path.back() -= axis * (arrowhead_length * frame.unit);
    } else if (figure.kind != FigureKind::ring) {
        fill_fan(list, figure.path.front(), figure.path,
                 palette::faded(color, light == Light::lit ? 0.7F : 0.45F));
    } else if (is_bold) {
        // Halfway between two of the points at which the other rings cross it.
        const Ring ring = ring_of(frame, figure.handle);
        const Vec3 side = glm::step(0.0, nearest_bearing(frame, ring)) * 2.0 - 1.0;
        const Vec3 bearing = glm::normalize(side * (1.0 - ring.axis.direction));
        draw_axis_letter(list, frame.gizmo, figure.handle, ring.axis.point + bearing * ring.radius, 0, color);
    }
    stroke_path(list, figure.path, handle_rim_color, width + 2);
    stroke_path(list, figure.path, color, width);
}

/// The bearing of the point of a ring that is drawn nearest to a position.
Vec3 bearing_at(const GizmoFrame& frame, GizmoHandle handle, const View& view, WindowPoint position) {
    const auto gap = [&](const Vec3& point) {
        const WindowPoint at = project(view, point).value_or(WindowPoint{});
        return std::hypot(at.x - position.x, at.y - position.y);
    };
    const std::vector<Vec3> path = handle_path(frame, handle);
    const auto nearest = std::min_element(path.begin(), path.end(),
                                          [&](const Vec3& a, const Vec3& b) { return gap(a) < gap(b); });
    return glm::normalize(*nearest - frame.gizmo.pivot);
}

void draw_turn(DrawList& list, const GizmoFrame& frame, GizmoHandle handle, const Vec3& start,
               double degrees) {
    const Ring ring = ring_of(frame, handle);
    const Vec3& pivot = frame.gizmo.pivot;
    const Color color = handle_color(handle, Light::plain);
    const std::vector<Vec3> swept = ring_arc(ring, start, std::fmod(degrees, 360));
    fill_fan(list, pivot, swept, palette::faded(color, 0.3F));
    stroke_path(list, ring_arc(ring, start, 360), handle_rim_color, 4);
    stroke_path(list, ring_arc(ring, start, 360), color, 2);
    stroke_path(list, {swept.front(), pivot, swept.back()}, color, 1.5F);
    stroke_path(list, swept, lit_handle_color, 4);
    list.labels.push_back({swept.back(), fmt::format("{:.1f}\xC2\xB0", degrees), palette::text, 6});
}

void draw_move(DrawList& list, const GizmoFrame& frame, GizmoHandle handle, const Vec3& translation) {
    const Vec3& pivot = frame.gizmo.pivot;
    const bool along_axis = handle <= GizmoHandle::z;
    const Vec3 axis = axis_of(frame, handle);
    if (along_axis) {
        const Vec3 reach = axis * (guide_length * frame.unit);
        stroke_path(list, {pivot - reach, pivot + reach},
                    palette::faded(handle_color(handle, Light::plain), 0.6F), 1.2F);
    }
    list.lines.push_back({pivot - translation, pivot, palette::text, 1.6F, Stroke::dashed, Behind::shown});
    stroke_path(list, {pivot - translation, pivot - translation}, palette::text, 6);
    if (const std::vector<Vec3> path = handle_path(frame, handle); !path.empty())
        draw_figure(list, frame, {handle, kind_of(frame.gizmo.mode, handle), path}, Light::lit);
    const std::string amount = along_axis ? fmt::format("{:+.4g}", glm::dot(translation, axis))
                                          : fmt::format("{:.4g}", glm::length(translation));
    list.labels.push_back({pivot - translation / 2.0, amount, palette::text, 8});
}

} // namespace

void draw_gizmo(const Gizmo& gizmo, std::optional<GizmoHandle> hovered, DrawList& list) {
    const auto frame = gizmo_frame(gizmo, list.view);
    if (!frame)
        return;
    std::vector<GizmoFigure> figures = gizmo_figures(*frame);
    // Later strokes cover earlier ones: the axes go over the rest, and the hovered handle over all.
    std::reverse(figures.begin(), figures.end());
    const auto lit = std::find_if(figures.begin(), figures.end(),
                                  [&](const GizmoFigure& f) { return f.handle == hovered; });
    if (lit != figures.end())
        std::rotate(lit, lit + 1, figures.end());
    for (const GizmoFigure& figure : figures)
        draw_figure(list, *frame, figure, figure.handle == hovered ? Light::lit : Light::plain);
}

void GizmoDrag::draw(DrawList& list) const {
    const auto at_grab = gizmo_frame(gizmo_, view_);
    const auto now =
        gizmo_frame({gizmo_.pivot + translation_, gizmo_.mode, gizmo_.interface_scale}, list.view);
    if (!at_grab || !now)
        return;
    if (gizmo_.mode == GizmoMode::rotate)
        draw_turn(list, *at_grab, handle_, bearing_at(*at_grab, handle_, view_, grab_), degrees_);
    else
        draw_move(list, *now, handle_, translation_);
}

} // namespace raypick::editor
