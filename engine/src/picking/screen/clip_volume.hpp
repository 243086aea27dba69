// The frustum and section planes, as plane equations in camera-relative space.
#pragma once

#include "camera/screen_space.hpp"

#include <raypick/picking/options.hpp>

#include <vector>

namespace raypick::detail {

struct ClipVolume {
    ScreenSpace screen;
    Cull cull = Cull::none;
    Alpha alpha = Alpha::ignore;
    /// The side of a pixel, in the screen's units. Alpha is sampled this far apart.
    double pixel = 1;
    /// What is outside one of these is not there.
    std::vector<HalfSpace> sections{};
    /// What is outside one of these is there, but out of view: the near and far planes, and maybe a
    /// rectangle.
    std::vector<HalfSpace> bounds{};
    /// How far each section lies beyond its plane, in world units.
    double section_slack = 0;
    /// The view that billboards face, which need not be the screen's. With none, they are not there.
    const View* view = nullptr;

    void add_sections(std::span<const Plane> planes) {
        // What lies in a plane stays. The slack covers subtracting the eye and two four-term products: into a
        // shape's space, and with a vertex.
        for (const Plane& plane : planes)
            section_slack = std::max(section_slack, 16 * rounding * (norm(plane.point) + norm(screen.eye)));
        for (const Plane& plane : planes) {
            const Vec3 normal = unit(plane.normal);
            sections.emplace_back(-normal, glm::dot(normal, plane.point - screen.eye) + section_slack);
        }
    }

    void limit_to(const ScreenRect& rect) {
        const std::array<HalfSpace, 4> sides = screen.within(rect);
        bounds.insert(bounds.end(), sides.begin(), sides.end());
    }
};

/// Screen positions are measured from `origin`. Of the options it takes culling, alpha and the view.
inline ClipVolume clip_volume(const View& view, WindowPoint origin, std::span<const Plane> sections,
                              const QueryOptions& options) {
    const double scale = view.viewport().scale;
    ClipVolume volume{screen_space(view, origin), options.cull, options.alpha, scale > 0 ? 1 / scale : 1};
    volume.bounds = {volume.screen.near_side, volume.screen.far_side};
    volume.view = options.view;
    volume.add_sections(sections);
    return volume;
}

} // namespace raypick::detail
