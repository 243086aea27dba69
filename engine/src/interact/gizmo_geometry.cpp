// The gizmo's look, at rest and during a drag.
#include "geometry/math.hpp"
#include "interact/gizmo_handles.hpp"
#include "text/wording.hpp"

#include <span>

namespace raypick {

using namespace detail;

namespace {

constexpr std::array<GizmoColor, 3> axis_colors{
    {{0.98F, 0.42F, 0.42F}, {0.33F, 0.85F, 0.5F}, {0.42F, 0.66F, 1.0F}}};
constexpr GizmoColor neutral_color{0.86F, 0.88F, 0.92F};
/// Under every stroke, so that it shows on a pale surface.
constexpr GizmoColor rim_color{0.05F, 0.06F, 0.08F, 0.55F};
constexpr GizmoColor letter_disc_color{0.08F, 0.09F, 0.12F};

constexpr double arrowhead_length = 20;
constexpr double arrowhead_radius = 6.5;
constexpr double cube_half_size = 5.5;
constexpr double letter_clearance = 12;
constexpr double letter_disc_width = 17;
constexpr double guide_length = 4000;
constexpr double dash_period = 10;

enum class Highlight { off, on };

GizmoColor with_alpha(GizmoColor color, float alpha) {
    return {color.red, color.green, color.blue, alpha};
}

/// A lit handle is its own color made paler, so that it is taken for nothing else.
GizmoColor color_of(GizmoHandle handle, Highlight highlight) {
    const GizmoColor color = handle == GizmoHandle::facing ? neutral_color : axis_colors[axis_index(handle)];
    const float white = highlight == Highlight::off ? 0.0F : handle == GizmoHandle::facing ? 1.0F : 0.6F;
    const auto paler = [&](float channel) { return channel + (1 - channel) * white; };
    return {paler(color.red), paler(color.green), paler(color.blue)};
}

std::string degrees_text(double degrees) {
    const long long tenths = std::llround(std::abs(degrees) * 10);
    return (degrees < 0 && tenths > 0 ? "-" : "") + std::to_string(tenths / 10) + '.' +
           std::to_string(tenths % 10) + "\xC2\xB0";
}

class GizmoPainter {
public:
    GizmoPainter(const GizmoFrame& frame, const View& view) : frame_{frame}, view_{&view} {}

    [[nodiscard]] GizmoGeometry take() { return std::move(geometry_); }

    void handle(GizmoHandle handle, Highlight highlight) {
        const std::vector<Vec3> path = handle_path(frame_, handle);
        if (path.empty())
            return;
        const GizmoColor color = color_of(handle, highlight);
        const HandleKind kind = kind_of(frame_.mode, handle);
        const bool is_axis = handle <= GizmoHandle::z;
        const double width = (is_axis ? 3 : 1.6) + (highlight == Highlight::on ? 1 : 0);
        if (kind == HandleKind::arrow)
            return arrow(handle, {path.front(), path.back()}, color, width);
        if (kind != HandleKind::ring)
            fan(path.front(), path, with_alpha(color, highlight == Highlight::on ? 0.7F : 0.45F));
        rimmed(path, color, width);
    }

    /// They come after all the handles, so that no ring is drawn across one.
    void ring_letter(GizmoHandle handle, Highlight highlight) {
        // It stands halfway between two of the points at which the other rings cross this one.
        const Ring ring = ring_of(frame_, handle);
        const Vec3 nearest = toward_viewer(frame_, ring);
        Vec3 between{0, 0, 0};
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (axis != axis_index(handle))
                between += frame_.axes[axis] * (glm::dot(frame_.axes[axis], nearest) < 0 ? -1.0 : 1.0);
        letter(handle, frame_.pivot + unit(between) * ring.radius, 0, color_of(handle, highlight));
    }

    void moved(GizmoHandle held, const Vec3& translation) {
        const Vec3 start = frame_.pivot - translation;
        guide(held);
        dashed({start, frame_.pivot});
        line({start, start}, neutral_color, 6);
        handle(held, Highlight::on);
        const double advance = glm::dot(translation, axis_of(frame_, held));
        geometry_.label = {frame_.pivot - translation / 2.0,
                           held <= GizmoHandle::z ? (advance < 0 ? "" : "+") + number_text(advance, 4)
                                                  : number_text(norm(translation), 4)};
    }

    void turned(GizmoHandle held, const Vec3& start, double degrees) {
        const Ring ring = ring_of(frame_, held);
        const GizmoColor color = color_of(held, Highlight::off);
        const std::vector<Vec3> swept = ring_arc(ring, start, std::fmod(degrees, 360));
        fan(frame_.pivot, swept, with_alpha(color, 0.3F));
        rimmed(ring_arc(ring, start, 360), color, 2);
        polyline(std::array{swept.front(), frame_.pivot, swept.back()}, color, 1.5);
        polyline(swept, color_of(held, Highlight::on), 4);
        geometry_.label = {swept.back(), degrees_text(degrees)};
    }

    /// Each axis that is scaled is drawn stretched, with a dot where it ended before.
    void scaled(GizmoHandle held, const Vec3& factors) {
        constexpr double max_stretch = 8;
        guide(held);
        double factor = 1;
        for (const GizmoHandle axis : {GizmoHandle::x, GizmoHandle::y, GizmoHandle::z}) {
            if (!acts_along(held, axis_index(axis)))
                continue;
            factor = factors[static_cast<int>(axis)];
            const std::vector<Vec3> path = handle_path(frame_, axis);
            if (path.empty())
                continue;
            const Vec3 tip = frame_.pivot + (path.back() - frame_.pivot) * std::min(factor, max_stretch);
            arrow(axis, {frame_.pivot, tip}, color_of(axis, Highlight::on), 3);
            rimmed(std::array{path.back(), path.back()}, neutral_color, 6);
        }
        line({frame_.pivot, frame_.pivot}, neutral_color, 6);
        geometry_.label = {frame_.pivot, "\xC3\x97" + number_text(factor, 3)};
    }

private:
    void line(const Segment& segment, GizmoColor color, double width) {
        geometry_.lines.push_back({segment, width * frame_.interface_scale, color});
    }

    void polyline(std::span<const Vec3> path, GizmoColor color, double width) {
        for (std::size_t i = 1; i < path.size(); ++i)
            line({path[i - 1], path[i]}, color, width);
    }

    void rimmed(std::span<const Vec3> path, GizmoColor color, double width) {
        polyline(path, rim_color, width + 2);
        polyline(path, color, width);
    }

    void fan(const Vec3& hub, std::span<const Vec3> path, GizmoColor color) {
        for (std::size_t i = 1; i < path.size(); ++i)
            geometry_.triangles.push_back({{hub, path[i - 1], path[i]}, color});
    }

    void dashed(const Segment& segment) {
        constexpr double max_dashes = 400;
        const auto from = project(*view_, segment.origin);
        const auto to = project(*view_, segment.end);
        if (!from || !to)
            return;
        const double length = window_distance(*to, *from) / frame_.interface_scale;
        const int dashes = static_cast<int>(std::min(max_dashes, std::ceil(length / dash_period)));
        const Vec3 period = (segment.end - segment.origin) / static_cast<double>(dashes);
        for (int i = 0; i < dashes; ++i)
            line({segment.origin + period * (i + 0.25), segment.origin + period * (i + 0.75)}, neutral_color,
                 1.6);
    }

    /// The whole line of a held axis. It stops at a tenth of the pivot's depth, so it never passes the eye.
    void guide(GizmoHandle held) {
        if (held > GizmoHandle::z)
            return;
        const double depth = glm::dot(view_->eye() - frame_.pivot, frame_.facing);
        const auto end = [&](const Vec3& direction) {
            const double approach = view_->is_orthographic() ? 0 : glm::dot(direction, frame_.facing);
            const double limit = approach > 0 ? 0.9 * depth / approach : infinity;
            return frame_.pivot + direction * std::min(guide_length * frame_.unit, limit);
        };
        const Vec3 axis = axis_of(frame_, held);
        line({end(-axis), end(axis)}, with_alpha(color_of(held, Highlight::off), 0.6F), 1.2);
    }

    void arrow(GizmoHandle handle, const Segment& whole, GizmoColor color, double width) {
        const Vec3 axis = axis_of(frame_, handle);
        const Vec3& tip = whole.end;
        double head = arrowhead_length;
        if (frame_.mode == GizmoMode::scale) {
            cube(tip - axis * (cube_half_size * frame_.unit), color);
            // Lines lie over triangles, so a shaft behind its cube must stop at the cube's outline.
            const double nearing = std::max(0.0, -glm::dot(axis, frame_.sight));
            head = cube_half_size * (2.3 + nearing / glm::length(glm::cross(axis, frame_.sight)));
        } else {
            geometry_.cones.push_back(
                {{tip - axis * (head * frame_.unit), tip}, arrowhead_radius * frame_.unit, color});
        }
        if (glm::dot(tip - whole.origin, axis) > head * frame_.unit)
            rimmed(std::array{whole.origin, tip - axis * (head * frame_.unit)}, color, width);
        letter(handle, tip, letter_clearance + (frame_.mode == GizmoMode::scale ? 4 : 0), color);
    }

    /// The three faces toward the viewer, each shaded by how squarely it is seen.
    void cube(const Vec3& center, GizmoColor color) {
        const double half = cube_half_size * frame_.unit;
        for (std::size_t i = 0; i < 3; ++i) {
            const double cosine = glm::dot(frame_.axes[i], frame_.sight);
            const Vec3 middle = center + frame_.axes[i] * (cosine < 0 ? half : -half);
            const Vec3 u = frame_.axes[(i + 1) % 3] * half;
            const Vec3 v = frame_.axes[(i + 2) % 3] * half;
            const auto shade = static_cast<float>(0.45 + 0.55 * std::abs(cosine));
            const GizmoColor shaded{color.red * shade, color.green * shade, color.blue * shade};
            const std::array face{middle - u - v, middle + u - v, middle + u + v, middle - u + v,
                                  middle - u - v};
            fan(face[0], std::span{face}.subspan(1, 3), shaded);
            polyline(face, color, 1);
        }
    }

    /// Names an axis on a dark disc, so that nothing depends on telling colors apart. The disc stands
    /// `clearance` outside a point of the handle.
    void letter(GizmoHandle axis, const Vec3& point, double clearance, GizmoColor color) {
        // Three strokes each, as x0, y0, x1, y1 with y down.
        constexpr double letters[3][3][4] = {{{-3, -4, 0, 0}, {0, 0, 3, 4}, {3, -4, -3, 4}},
                                             {{-3, -4, 0, 0.5}, {3, -4, 0, 0.5}, {0, 0.5, 0, 4}},
                                             {{-3, -4, 3, -4}, {3, -4, -3, 4}, {-3, 4, 3, 4}}};
        const auto pivot = project(*view_, frame_.pivot);
        const auto at = project(*view_, point);
        if (!pivot || !at || *pivot == *at)
            return;
        const Vec2 outward = glm::normalize(Vec2{at->x - pivot->x, at->y - pivot->y}) * clearance;
        const auto in_world = [&](double x, double y) {
            const Ray ray =
                ray_through(*view_, Vec2{at->x, at->y} + (outward + Vec2{x, y}) * frame_.interface_scale);
            return ray.origin + ray.direction * (glm::dot(point - ray.origin, frame_.facing) /
                                                 glm::dot(ray.direction, frame_.facing));
        };
        line({in_world(0, 0), in_world(0, 0)}, letter_disc_color, letter_disc_width);
        for (const auto& stroke : letters[axis_index(axis)])
            line({in_world(stroke[0], stroke[1]), in_world(stroke[2], stroke[3])}, color, 1.7);
    }

    GizmoFrame frame_;
    const View* view_;
    GizmoGeometry geometry_;
};

/// The unit direction to the point of a ring that is drawn nearest to a position.
Vec3 direction_at(const GizmoFrame& frame, GizmoHandle handle, const View& view, WindowPoint position) {
    const auto distance = [&](const Vec3& point) {
        const auto at = project(view, point);
        return at ? window_distance(*at, position) : infinity;
    };
    return unit(std::ranges::min(handle_path(frame, handle), {}, distance) - frame.pivot);
}

} // namespace

GizmoGeometry gizmo_geometry(const Gizmo& gizmo, const View& view, std::optional<GizmoHandle> hovered) {
    const auto frame = gizmo_frame(gizmo, view);
    if (!frame)
        return {};
    // Later strokes cover earlier ones: the axes go over the rest, and the hovered handle over all.
    std::vector<GizmoHandle> handles = handles_of(gizmo.mode);
    std::ranges::reverse(handles);
    if (hovered && std::erase(handles, *hovered) > 0)
        handles.push_back(*hovered);
    const auto highlight = [&](GizmoHandle handle) {
        return handle == hovered ? Highlight::on : Highlight::off;
    };
    GizmoPainter painter{*frame, view};
    for (const GizmoHandle handle : handles)
        painter.handle(handle, highlight(handle));
    for (const GizmoHandle handle : handles)
        if (gizmo.mode == GizmoMode::rotate && handle != GizmoHandle::facing)
            painter.ring_letter(handle, highlight(handle));
    return painter.take();
}

GizmoGeometry GizmoDrag::geometry(const View& view) const {
    Gizmo now = gizmo_;
    now.transform.matrix[3] += Vec4{motion_.translation, 0};
    const auto at_grab = gizmo_frame(gizmo_, view_);
    const auto frame = gizmo_frame(now, view);
    if (!at_grab || !frame)
        return {};
    GizmoPainter painter{gizmo_.mode == GizmoMode::rotate ? *at_grab : *frame, view};
    if (gizmo_.mode == GizmoMode::rotate)
        painter.turned(handle_, direction_at(*at_grab, handle_, view_, grab_), degrees_);
    else if (gizmo_.mode == GizmoMode::scale)
        painter.scaled(handle_, motion_.scale);
    else
        painter.moved(handle_, motion_.translation);
    return painter.take();
}

} // namespace raypick
