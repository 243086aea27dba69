// Sutherland-Hodgman clipping (1974) that keeps track of where each side of the result came from.
#include "picking/screen/section_cuts.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::detail {

namespace {

enum class RimSide { diagonal, edge, cut };

struct RimPoint {
    Vec4 point;
    /// The side from this point to the next.
    RimSide side;
    bool is_cut_corner = false;
};

/// The slack of a section decides what stays, as it does for a cast. The cut itself is put on the true plane,
/// so that a measurement to it is exact.
RimPoint cut_between(const RimPoint& kept, const RimPoint& removed, RimSide crossed, const HalfSpace& section,
                     double slack) {
    const double at_kept = glm::dot(section, kept.point) - slack * kept.point.w;
    const double at_removed = glm::dot(section, removed.point) - slack * removed.point.w;
    // A vertex that lies in the plane is its own corner.
    if (at_kept <= slack * kept.point.w)
        return {kept.point, crossed, kept.is_cut_corner || crossed == RimSide::cut};
    return {(at_kept * removed.point - at_removed * kept.point) / (at_kept - at_removed), crossed,
            crossed != RimSide::diagonal};
}

std::vector<RimPoint> clipped_rim(const std::vector<RimPoint>& rim, const HalfSpace& section, double slack) {
    std::vector<RimPoint> result;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const RimPoint& from = rim[i];
        const RimPoint& to = rim[(i + 1) % rim.size()];
        const bool keeps_from = glm::dot(section, from.point) >= 0;
        const bool keeps_to = glm::dot(section, to.point) >= 0;
        if (keeps_from)
            result.push_back(from);
        if (keeps_from && !keeps_to)
            result.emplace_back(cut_between(from, to, from.side, section, slack)).side = RimSide::cut;
        if (!keeps_from && keeps_to)
            result.push_back(cut_between(to, from, from.side, section, slack));
    }
    return result;
}

/// The line in which two planes meet crosses the unit sphere at two points, or none.
void add_sphere_corners(std::span<const HalfSpace> sections, std::size_t first, std::size_t second,
                        std::vector<Vec4>& corners) {
    const HalfSpace& a = sections[first];
    const HalfSpace& b = sections[second];
    const Vec3 along = glm::cross(Vec3{a}, Vec3{b});
    const double squared = glm::dot(along, along);
    const Vec3 middle = glm::cross(along, a.w * Vec3{b} - b.w * Vec3{a}) / squared;
    const double reach = std::sqrt((1 - glm::dot(middle, middle)) / squared);
    if (!std::isfinite(reach))
        return;
    for (const double side : {-reach, reach})
        if (const Vec4 corner{middle + side * along, 1};
            std::ranges::all_of(sections, [&](const HalfSpace& other) {
                return &other == &a || &other == &b || glm::dot(other, corner) >= 0;
            }))
            corners.push_back(corner);
}

} // namespace

SectionCuts section_cuts(const ProjectedShape& part, const Primitive& primitive) {
    SectionCuts cuts;
    const std::span<const HalfSpace> sections = part.scene_sections();
    if (primitive.is_sphere()) {
        for (std::size_t second = 1; second < sections.size(); ++second)
            for (std::size_t first = 0; first < second; ++first)
                add_sphere_corners(part.sections(), first, second, cuts.corners);
        return cuts;
    }
    if (std::ranges::all_of(primitive.polygon(),
                            [&](const Vec4& corner) { return contains_point(sections, corner); }))
        return cuts;

    std::vector<RimPoint> rim;
    rim.reserve(primitive.corner_count());
    for (unsigned corner = 0; corner < primitive.corner_count(); ++corner)
        rim.push_back({primitive.corners[corner],
                       part.primitives().is_edge(primitive, corner) ? RimSide::edge : RimSide::diagonal});
    for (const HalfSpace& section : sections)
        rim = clipped_rim(rim, section, part.slack_of(section));
    for (std::size_t i = 0; i < rim.size(); ++i) {
        if (rim[i].is_cut_corner)
            cuts.corners.push_back(rim[i].point);
        if (rim[i].side == RimSide::cut && primitive.kind == PrimitiveKind::triangle)
            cuts.edges.push_back({rim[i].point, rim[(i + 1) % rim.size()].point});
    }
    return cuts;
}

} // namespace raypick::detail
