#include "editor/working.hpp"

#include <raypick/picking/intersect.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

Unprojected unproject(const Mat4& inverse, const Vec3& device) {
    const Vec4 point = inverse * Vec4{device, 1};
    return {device, point, Vec3{point} / point.w};
}

} // namespace

bool PlaneWorking::has_point() const {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

PlaneWorking plane_working(const Segment& segment, const Plane& plane) {
    PlaneWorking working;
    working.length = glm::distance(segment.origin, segment.end);
    working.direction = (segment.end - segment.origin) / working.length;
    working.height = glm::dot(plane.normal, plane.point - segment.origin);
    working.slope = glm::dot(plane.normal, working.direction);
    working.distance = working.height / working.slope;
    working.point = line_plane_point(segment, plane);
    return working;
}

std::string in_brief(const Explanation& miss) {
    const std::string gap = short_number(miss.gap ? miss.gap->length : 0);
    switch (miss.reason) {
    case Reason::behind:
        return "points away";
    case Reason::too_short:
        return "ends " + gap + " short";
    case Reason::parallel:
        return "parallel";
    case Reason::coplanar:
        return "lies in the plane";
    case Reason::occluded:
        return "behind something else";
    case Reason::sectioned:
        return "cut away here";
    case Reason::zero_length:
        return "has no length";
    case Reason::passes_by:
        if (const auto& screen = miss.screen_gap)
            return fmt::format("misses by {:.{}f} px", screen->length, screen->length < 100 ? 1 : 0);
        return "misses by " + gap;
    default:
        std::string words{id_of(miss.reason)};
        std::replace(words.begin(), words.end(), '_', ' ');
        return words;
    }
}

CursorWorking cursor_working(const View& view, WindowPoint cursor, Clip clip) {
    const CameraMatrices camera = matrices(view, {clip});
    const Viewport& viewport = view.viewport();
    const double x = 2 * (cursor.x - viewport.offset.x) / viewport.size.width - 1;
    const double y = 1 - 2 * (cursor.y - viewport.offset.y) / viewport.size.height;

    CursorWorking working;
    working.inverse = glm::inverse(camera.view.matrix) * glm::inverse(camera.projection.matrix);
    working.near_point = unproject(working.inverse, {x, y, clip == Clip::opengl ? -1 : 0});
    working.far_point = unproject(working.inverse, {x, y, 1});
    working.length = glm::distance(working.near_point.world, working.far_point.world);
    working.direction = (working.far_point.world - working.near_point.world) / working.length;
    return working;
}

std::string short_number(double value) {
    return short_number(value, std::abs(value));
}

std::string short_number(double value, double largest) {
    if (std::isnan(value))
        return "NaN";
    if (!(largest > 1e-6 && largest < 1e9))
        return fmt::format("{:.3g}", value + 0.0);
    const int magnitude = static_cast<int>(std::floor(std::log10(largest)));
    std::string text =
        fmt::format("{:.{}f}", value, std::max(magnitude < 0 ? 2 - magnitude : 3 - magnitude, 0));
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

} // namespace raypick::editor
