/// A scene as a flat list of polygons in the world, clipped and projected one by one. It shares no code with
/// the screen queries: it has only the public camera functions and casts.
#pragma once

#include <raypick/raypick.hpp>

namespace raypick::tools_test {

using Outline = std::vector<glm::dvec2>;

/// A point, a segment, a triangle, or a side of a box.
struct Facet {
    ObjectId object{};
    std::uint32_t part = 0;
    /// None on a box.
    std::optional<std::uint32_t> face;
    std::vector<Vec3> corners;
    /// The corners from which real edges start.
    std::vector<std::size_t> edges;
    /// The scene's, as they cut this facet's shape.
    std::vector<Plane> sections{};
};

/// Those that the filters admit. Spheres and planes have none.
std::vector<Facet> facets_of(const Scene& scene, const View& view, const QueryOptions& filters);

/// Each plane cuts away the side that it faces.
std::vector<Vec3> cut_by(std::vector<Vec3> polygon, std::span<const Plane> planes);

/// The near and far planes.
std::vector<Plane> depth_planes(const View& view);

Outline drawn(const View& view, const std::vector<Vec3>& polygon);

/// Along a segment of the screen, from 0 to 1.
double nearest_share(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to);
double gap_to_outline(glm::dvec2 point, const Outline& outline);
bool winds_round(const Outline& outline, glm::dvec2 point);
bool outlines_cross(const Outline& first, const Outline& second);

bool is_covered(const Scene& scene, const View& view, const Vec3& point, const QueryOptions& filters);

} // namespace raypick::tools_test
