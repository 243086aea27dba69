// Frustum culling of one part's BVH against a region, with exact clipping at the leaves. Occlusion plays no
// part.
#pragma once

#include "picking/screen/projected_shape.hpp"
#include "picking/select/primitive_mask.hpp"
#include "picking/select/trapezoids.hpp"

namespace raypick::detail {

struct RegionQuery {
    const Scene& scene;
    const View& view;
    const QueryOptions& filters;
    Trapezoids cells;
    /// Its origin is the window's corner, and it is limited to the region's bounds.
    ClipVolume volume;

    RegionQuery(const Scene& in, const View& from, const Region& region, const QueryOptions& options);
};

/// What sections, culling, alpha or the predicate take away is not there: it is neither in the region nor out
/// of it.
class PartInRegion {
public:
    PartInRegion(const RegionQuery& query, const Instance& instance);

    [[nodiscard]] const ProjectedShape& projected() const { return part_; }

    /// Whether any of the part lies in a zone. Beyond the near or far plane is outside.
    [[nodiscard]] bool overlaps(Zone zone);

    /// In rising order: a mesh's polygons, or the primitives of lines or points.
    [[nodiscard]] std::vector<std::uint32_t> faces(Coverage coverage);

    /// A point of a primitive as a hit, unless the predicate refuses it.
    [[nodiscard]] std::optional<SceneHit> accepted_hit(const Primitive& primitive, const Vec4& point) const;

private:
    enum class Fit { outside, unsettled, inside };

    [[nodiscard]] Fit fit_of(const CenteredBox& box, std::span<const HalfSpace> planes) const;
    [[nodiscard]] ScreenRect rect_around(const Primitive& primitive) const;
    [[nodiscard]] bool overlaps_region(const Primitive& primitive, std::span<const HalfSpace> planes);
    [[nodiscard]] bool leaves_region(const Primitive& primitive);
    [[nodiscard]] bool overlaps_cell(const Primitive& primitive, Zone zone);
    [[nodiscard]] bool has_point_within(const Primitive& primitive, std::span<const HalfSpace> planes,
                                        std::span<const HalfSpace> more);
    [[nodiscard]] bool overlaps_below(Child child, Zone zone);
    void mark_if_matching(const Primitive& primitive, std::span<const HalfSpace> planes, Coverage coverage);
    void mark_leaf(Child leaf, std::span<const HalfSpace> planes, Coverage coverage);
    void mark_below(Child parent, std::span<const HalfSpace> planes, Coverage coverage);

    const RegionQuery& query_;

    ProjectedShape part_;
    /// Whether a primitive may be missing for a reason that its box does not show.
    bool is_filtered_;
    PrimitiveMask marks_{0};
    // These buffers are reused from one primitive to the next.
    std::vector<Vec4> polygon_;
    std::vector<HalfSpace> all_planes_;
};

} // namespace raypick::detail
