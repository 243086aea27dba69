#include "editor/gizmo.hpp"

#include "editor/gizmo_figure.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace raypick::editor {

namespace {

/// In units of interface size.
constexpr double handle_reach = 8;
/// The inside of a square or the knob counts as this far, so that an arrow drawn across it can be had.
constexpr double filled_handle_gap = 3;

/// In units of interface size.
double gap_to_figure(const GizmoFigure& figure, const Gizmo& gizmo, const View& view, WindowPoint cursor) {
    std::vector<glm::dvec2> path;
    for (const Vec3& point : figure.path)
        if (const auto at = project(view, point))
            path.push_back(glm::dvec2{at->x - cursor.x, at->y - cursor.y} / gizmo.interface_scale);

    double gap = std::numeric_limits<double>::infinity();
    bool enclosed = false;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const glm::dvec2 from = path[i - 1];
        const glm::dvec2 along = path[i] - from;
        const double span = glm::dot(along, along);
        const double share = span > 0 ? std::clamp(-glm::dot(from, along) / span, 0.0, 1.0) : 0;
        gap = std::min(gap, glm::length(from + along * share));
        if ((from.y > 0) != (path[i].y > 0) && from.x - from.y * along.x / along.y > 0)
            enclosed = !enclosed;
    }
    if (figure.kind == FigureKind::arrow || figure.kind == FigureKind::ring)
        return gap;
    return filled_handle_gap + (enclosed ? 0 : gap);
}

} // namespace

std::optional<GizmoHandle> handle_under(const Gizmo& gizmo, const View& view, WindowPoint cursor) {
    const auto frame = gizmo_frame(gizmo, view);
    if (!frame)
        return std::nullopt;
    std::optional<GizmoHandle> nearest;
    double least = handle_reach;
    for (const GizmoFigure& figure : gizmo_figures(*frame)) {
        const double gap = gap_to_figure(figure, gizmo, view, cursor);
        if (gap < least) {
            least = gap;
            nearest = figure.handle;
        }
    }
    return nearest;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const View& view, WindowPoint grab)
    : gizmo_{gizmo}, handle_{handle}, view_{view}, grab_{grab} {}

GizmoMotion GizmoDrag::move_to(WindowPoint cursor) {
    const auto frame = gizmo_frame(gizmo_, view_);
    if (!frame)
        return {};
    const Drag drag{grab_, cursor};
    const Vec3 axis = axis_of(*frame, handle_);
    const FigureKind kind = kind_of(gizmo_.mode, handle_);
    if (kind == FigureKind::ring) {
        degrees_ = drag_about(view_, ring_of(*frame, handle_), drag, degrees_);
        const Rotation rotation = Rotation::about(axis, degrees_);
        return {{0, 0, 0},
                rotation,
                Transform::from_trs(gizmo_.pivot, rotation) * Transform::from_trs(-gizmo_.pivot)};
    }
    translation_ = kind == FigureKind::arrow ? drag_along(view_, Axis{gizmo_.pivot, axis}, drag)
                                             : drag_along(view_, Plane{gizmo_.pivot, axis}, drag);
    return {translation_, {}, Transform::from_trs(translation_)};
}

} // namespace raypick::editor
