#include "editor/gizmo_figure.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {

namespace {

// In units of interface size.
constexpr double arrow_start = 16;
constexpr double arrow_tip = 96;
constexpr double short_arrow_start = 22;
constexpr double short_arrow_tip = 68;
constexpr double square_start = 26;
constexpr double square_end = 46;
constexpr double knob_radius = 9;
constexpr double ring_radius = 80;
constexpr double facing_ring_radius = 98;

/// Foreshortened to less than this, an arrow or square is too small to aim at.
constexpr double least_foreshortening = 0.2;
/// How far behind the pivot a ring is still offered, as a share of its radius.
constexpr double ring_overhang = 0.15;
/// The sine of the tilt up to which a ring is so nearly face on that all of it is offered.
constexpr double whole_ring_tilt = 0.5;
constexpr double degrees_per_arc_step = 4;

std::vector<Vec3> arrow_path(const GizmoFrame& frame, const Vec3& axis) {
    if (glm::length(glm::cross(axis, frame.sight)) < least_foreshortening)
        return {};
    const bool is_short = frame.gizmo.mode == GizmoMode::arrows;
    return {frame.gizmo.pivot + axis * (frame.unit * (is_short ? short_arrow_start : arrow_start)),
            frame.gizmo.pivot + axis * (frame.unit * (is_short ? short_arrow_tip : arrow_tip))};
}

std::vector<Vec3> square_path(const GizmoFrame& frame, const Vec3& normal) {
    if (std::abs(glm::dot(normal, frame.sight)) < least_foreshortening)
        return {};
    const auto corner = [&](double first, double second) {
        const Vec3 offset =
            Vec3{normal.z, normal.x, normal.y} * first + Vec3{normal.y, normal.z, normal.x} * second;
        return frame.gizmo.pivot + offset * frame.unit;
    };
    return {corner(square_start, square_start), corner(square_end, square_start),
            corner(square_end, square_end), corner(square_start, square_end),
            corner(square_start, square_start)};
}

std::vector<Vec3> ring_path(const GizmoFrame& frame, GizmoHandle handle) {
    const Ring ring = ring_of(frame, handle);
    const Vec3 nearest = nearest_bearing(frame, ring);
    const double tilt = glm::length(glm::cross(ring.axis.direction, frame.sight));
    if (handle == GizmoHandle::facing || tilt <= whole_ring_tilt)
        return ring_arc(ring, -nearest, 360);
    const double half = std::acos(-ring_overhang / tilt);
    const Vec3 start = nearest * std::cos(half) - glm::cross(ring.axis.direction, nearest) * std::sin(half);
    return ring_arc(ring, start, 2 * glm::degrees(half));
}

} // namespace

std::optional<GizmoFrame> gizmo_frame(const Gizmo& gizmo, const View& view) {
    const auto center = project(view, gizmo.pivot);
    if (!center)
        return std::nullopt;
    return GizmoFrame{gizmo, world_per_window_unit(view, gizmo.pivot) * gizmo.interface_scale,
                      ray_through(view, *center).direction, facing_plane(view, gizmo.pivot).normal};
}

std::vector<Vec3> handle_path(const GizmoFrame& frame, GizmoHandle handle) {
    const FigureKind kind = kind_of(frame.gizmo.mode, handle);
    if (kind == FigureKind::arrow)
        return arrow_path(frame, axis_of(frame, handle));
    return kind == FigureKind::square ? square_path(frame, axis_of(frame, handle)) : ring_path(frame, handle);
}

std::vector<GizmoFigure> gizmo_figures(const GizmoFrame& frame) {
    std::vector<GizmoHandle> handles{GizmoHandle::x, GizmoHandle::y, GizmoHandle::z};
    if (frame.gizmo.mode == GizmoMode::move)
        handles.insert(handles.end(), {GizmoHandle::yz, GizmoHandle::zx, GizmoHandle::xy});
    if (frame.gizmo.mode != GizmoMode::arrows)
        handles.push_back(GizmoHandle::facing);

    std::vector<GizmoFigure> figures;
    for (const GizmoHandle handle : handles) {
        GizmoFigure figure{handle, kind_of(frame.gizmo.mode, handle), handle_path(frame, handle)};
        if (!figure.path.empty())
            figures.push_back(std::move(figure));
    }
    return figures;
}

Vec3 axis_of(const GizmoFrame& frame, GizmoHandle handle) {
    switch (handle) {
    case GizmoHandle::x:
    case GizmoHandle::yz:
        return {1, 0, 0};
    case GizmoHandle::y:
    case GizmoHandle::zx:
        return {0, 1, 0};
    case GizmoHandle::z:
    case GizmoHandle::xy:
        return {0, 0, 1};
    case GizmoHandle::facing:
        break;
    }
    return frame.facing;
}

FigureKind kind_of(GizmoMode mode, GizmoHandle handle) {
    if (mode == GizmoMode::rotate)
        return FigureKind::ring;
    if (handle == GizmoHandle::facing)
        return FigureKind::knob;
    return handle <= GizmoHandle::z ? FigureKind::arrow : FigureKind::square;
}

Ring ring_of(const GizmoFrame& frame, GizmoHandle handle) {
    double radius = knob_radius;
    if (frame.gizmo.mode == GizmoMode::rotate)
        radius = handle == GizmoHandle::facing ? facing_ring_radius : ring_radius;
    return {{frame.gizmo.pivot, axis_of(frame, handle)}, radius * frame.unit};
}

std::vector<Vec3> ring_arc(const Ring& ring, const Vec3& bearing, double degrees) {
    const Vec3 onward = glm::cross(ring.axis.direction, bearing);
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(degrees) / degrees_per_arc_step)));
    std::vector<Vec3> points;
    for (int step = 0; step <= steps; ++step) {
        const double angle = glm::radians(degrees) * step / steps;
        points.push_back(ring.axis.point +
                         (bearing * std::cos(angle) + onward * std::sin(angle)) * ring.radius);
    }
    return points;
}

Vec3 nearest_bearing(const GizmoFrame& frame, const Ring& ring) {
    const Vec3& normal = ring.axis.direction;
    Vec3 level = glm::cross(frame.sight, normal);
    if (glm::length(level) < ring_overhang) // face on, every point is as near
        level = glm::cross(std::abs(normal.y) < 0.5 ? Vec3{0, -1, 0} : Vec3{0, 0, 1}, normal);
    return glm::normalize(glm::cross(level, normal));
}

} // namespace raypick::editor
