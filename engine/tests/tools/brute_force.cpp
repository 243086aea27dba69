#include "brute_force.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace raypick::tools_test {

namespace {

double turn_of(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

std::vector<Facet> box_facets(const Box& box) {
    std::vector<Facet> sides;
    for (const std::array<int, 4> side :
         {std::array{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
        sides.push_back({.edges = {0, 1, 2, 3}});
        for (const int corner : side)
            sides.back().corners.push_back(
                glm::mix(box.min, box.max, Vec3{corner % 2, corner / 2 % 2, corner / 4}));
    }
    return sides;
}

std::vector<Facet> own_facets(const Shape& shape) {
    std::vector<Facet> facets;
    if (const auto* box = std::get_if<Box>(&shape))
        return box_facets(*box);
    if (const auto* mesh = std::get_if<Mesh>(&shape))
        for (std::uint32_t i = 0; i < mesh->triangle_count(); ++i) {
            facets.push_back({.face = mesh->face_of(i)});
            for (int corner = 0; corner < 3; ++corner) {
                facets.back().corners.emplace_back(mesh->posed_position(mesh->corners(i)[corner]).vec());
                if (mesh->is_outline(i, corner))
                    facets.back().edges.push_back(corner);
            }
        }
    if (const auto* lines = std::get_if<Lines>(&shape))
        for (std::uint32_t i = 0; i < lines->segment_count(); ++i)
            facets.push_back({.face = i,
                              .corners = {lines->position(lines->indices()[2 * i]).vec(),
                                          lines->position(lines->indices()[2 * i + 1]).vec()},
                              .edges = {0}});
    if (const auto* points = std::get_if<Points>(&shape))
        for (std::uint32_t i = 0; i < points->vertex_count(); ++i)
            facets.push_back({.face = i, .corners = {points->position(i).vec()}});
    return facets;
}

bool faces_away(const View& view, const Facet& facet, const Mat4& matrix) {
    if (facet.corners.size() < 3)
        return false;
    const Vec3& first = facet.corners[0];
    const Vec3 normal =
        glm::cross(facet.corners[1] - first, facet.corners[2] - first) * glm::determinant(matrix);
    return glm::dot(normal, view.is_orthographic() ? ray_through(view, {}).direction : first - view.eye()) >
           0;
}

/// The tests' predicates look at no more than this.
bool is_refused(const QueryOptions& filters, const Facet& facet, std::uint64_t tag) {
    SceneHit hit;
    hit.tag = tag;
    if (facet.corners.size() == 3)
        hit.triangle = TriangleHit{.face = *facet.face};
    return filters.accept && !filters.accept(hit);
}

/// A section spares float vertices that may have been rounded across it.
std::vector<Plane> sections_for(const Scene& scene, const std::vector<Facet>& facets, const Mat4& matrix) {
    Vec3 largest{0, 0, 0};
    for (const Facet& facet : facets)
        for (const Vec3& corner : facet.corners)
            largest =
                facet.face && Vec3{Vec3f{corner}} == corner ? glm::max(largest, glm::abs(corner)) : largest;
    std::vector<Plane> sections;
    for (const Plane& section : scene.sections()) {
        const Vec3 normal = glm::normalize(section.normal);
        const double spared = 0x1p-24 * glm::dot(glm::abs(Vec3{Vec4{normal, 0} * matrix}), largest);
        sections.emplace_back(section.point + spared * normal, normal);
    }
    return sections;
}

} // namespace

std::vector<Facet> facets_of(const Scene& scene, const View& view, const QueryOptions& filters) {
    std::vector<Facet> facets;
    for (const ObjectId id : scene.ids()) {
        const Object& object = scene.object(id);
        const auto [visible, pickable, layer] = object.visibility;
        if (!visible || !pickable || (filters.layers.bits & 1U << layer) == 0)
            continue;
        for (std::uint32_t part = 0; part < object.parts.size(); ++part) {
            if (!object.parts[part].pickable)
                continue;
            const Mat4 matrix = object.transform.matrix * object.parts[part].transform.matrix;
            std::vector<Facet> own = own_facets(object.parts[part].shape);
            const std::vector<Plane> sections = sections_for(scene, own, matrix);
            for (Facet& facet : own) {
                facet.sections = sections;
                facet.object = id;
                facet.part = part;
                for (Vec3& corner : facet.corners)
                    corner = Vec3{matrix * Vec4{corner, 1}};
                if (!(filters.cull == Cull::back && faces_away(view, facet, matrix)) &&
                    !is_refused(filters, facet, object.tag))
                    facets.push_back(facet);
            }
        }
    }
    return facets;
}

std::vector<Vec3> cut_by(std::vector<Vec3> polygon, std::span<const Plane> planes) {
    for (const Plane& plane : planes) {
        std::vector<Vec3> kept;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3& next = polygon[(i + 1) % polygon.size()];
            const double here = glm::dot(plane.normal, polygon[i] - plane.point);
            const double there = glm::dot(plane.normal, next - plane.point);
            if (here <= 0)
                kept.push_back(polygon[i]);
            if (here * there < 0)
                kept.push_back(glm::mix(polygon[i], next, here / (here - there)));
        }
        polygon = kept;
    }
    return polygon;
}

std::vector<Plane> depth_planes(const View& view) {
    const auto& [size, offset, scale] = view.viewport();
    const Ray middle = ray_through(view, {offset.x + size.width / 2, offset.y + size.height / 2});
    return {{middle.origin, -middle.direction},
            {middle.origin + middle.direction * middle.length, middle.direction}};
}

Outline drawn(const View& view, const std::vector<Vec3>& polygon) {
    Outline outline;
    for (const Vec3& corner : polygon) {
        const WindowPoint at = project(view, corner).value();
        outline.emplace_back(at.x, at.y);
    }
    return outline;
}

double nearest_share(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    return from == to
               ? 0
               : std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
}

double gap_to_outline(glm::dvec2 point, const Outline& outline) {
    double gap = Ray::endless;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        gap = std::min(
            gap, glm::distance(point, glm::mix(outline[i], next, nearest_share(point, outline[i], next))));
    }
    return gap;
}

bool winds_round(const Outline& outline, glm::dvec2 point) {
    int winding = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        const bool downward = next.y > point.y;
        if ((outline[i].y > point.y) != downward && (turn_of(outline[i], next, point) > 0) == downward)
            winding += downward ? 1 : -1;
    }
    return winding != 0;
}

bool outlines_cross(const Outline& first, const Outline& second) {
    for (std::size_t i = 0; i < first.size(); ++i) {
        const glm::dvec2 a = first[i];
        const glm::dvec2 b = first[(i + 1) % first.size()];
        for (std::size_t j = 0; j < second.size(); ++j) {
            const glm::dvec2 c = second[j];
            const glm::dvec2 d = second[(j + 1) % second.size()];
            if (turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

bool is_covered(const Scene& scene, const View& view, const Vec3& point, const QueryOptions& filters) {
    const Ray ray = ray_through(view, project(view, point).value());
    const auto hit = cast(scene, ray, filters);
    return hit && hit->distance < glm::distance(ray.origin, point) - 1e-4;
}

} // namespace raypick::tools_test
