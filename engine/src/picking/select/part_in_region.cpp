#include "picking/select/part_in_region.hpp"

#include "picking/screen/alpha_sampling.hpp"
#include "picking/screen/sphere_arcs.hpp"

namespace raypick::detail {

RegionQuery::RegionQuery(const Scene& in, const View& from, const Region& region, const QueryOptions& options)
    : scene{in}, view{from}, filters{options}, cells{region, from.viewport()},
      volume{clip_volume(from, {}, in.sections(), options)} {
    volume.limit_to(cells.bounds());
}

PartInRegion::PartInRegion(const RegionQuery& query, const Instance& instance)
    : query_{query}, part_{query.volume, instance},
      is_filtered_{part_.culls() || part_.is_masked() || query.filters.accept} {}

/// `planes` holds at least those of the part's that pass through the box.
PartInRegion::Fit PartInRegion::fit_of(const CenteredBox& box, std::span<const HalfSpace> planes) const {
    bool is_whole = !is_filtered_;
    for (const HalfSpace& plane : planes) {
        if (box.greatest(plane) < 0)
            return Fit::outside;
        is_whole = is_whole && box.least(plane) >= 0;
    }
    if (!query_.cells.is_rectangle()) {
        const ScreenRect rect = rect_around_box(box, part_.screen());
        if (!query_.cells.overlaps(Zone::inside, rect))
            return Fit::outside;
        is_whole = is_whole && !query_.cells.overlaps(Zone::outside, rect);
    }
    return is_whole ? Fit::inside : Fit::unsettled;
}

ScreenRect PartInRegion::rect_around(const Primitive& primitive) const {
    if (primitive.is_sphere())
        return rect_around_box(CenteredBox{Box{}}, part_.screen());
    ScreenRect rect{Vec2{infinity}, Vec2{-infinity}};
    for (const Vec4& corner : primitive.polygon()) {
        if (!(glm::dot(part_.screen().w, corner) > 0))
            return query_.cells.bounds();
        const Vec2 at = part_.screen().position(corner);
        rect = {glm::min(rect.min, at), glm::max(rect.max, at)};
    }
    return rect;
}

std::optional<SceneHit> PartInRegion::accepted_hit(const Primitive& primitive, const Vec4& point) const {
    const Vec3 local = Vec3{point} / point.w;
    const auto position = project(query_.view, part_.to_world(local));
    const Vec3 start = position ? ray_through(query_.view, *position).origin : query_.view.eye();
    const SceneHit hit = part_.hit_at(primitive, local, start);
    return !query_.filters.accept || query_.filters.accept(hit) ? std::optional{hit} : std::nullopt;
}

bool PartInRegion::has_point_within(const Primitive& primitive, std::span<const HalfSpace> planes,
                                    std::span<const HalfSpace> more) {
    Vec4 point{0, 0, 0, 0};
    if (primitive.is_sphere()) {
        all_planes_.assign(planes.begin(), planes.end());
        all_planes_.insert(all_planes_.end(), more.begin(), more.end());
        point = kept_sphere_point(all_planes_).value_or(point);
    } else {
        polygon_.assign(primitive.polygon().begin(), primitive.polygon().end());
        clip_polygon(polygon_, more);
        clip_polygon(polygon_, planes);
        if (part_.is_masked())
            point = any_opaque_point(part_, primitive, polygon_).value_or(point);
        else
            for (const Vec4& corner : polygon_)
                point += corner;
    }
    return point.w > 0 && (!query_.filters.accept || accepted_hit(primitive, point));
}

bool PartInRegion::overlaps_cell(const Primitive& primitive, Zone zone) {
    return query_.cells.any_cell(zone, rect_around(primitive), [&](const Trapezoid& cell) {
        return has_point_within(primitive, part_.planes(), cell.half_spaces(part_.screen()));
    });
}

/// `planes` holds at least those of the part's that pass through the primitive.
bool PartInRegion::overlaps_region(const Primitive& primitive, std::span<const HalfSpace> planes) {
    unsigned clipped_corners = 0;
    const unsigned all_corners = (1U << primitive.corner_count()) - 1;
    for (const HalfSpace& plane : planes) {
        unsigned beyond = 0;
        for (unsigned i = 0; i < primitive.corner_count(); ++i)
            beyond |= unsigned{glm::dot(plane, primitive.corners[i]) < 0} << i;
        if (beyond == all_corners && !primitive.is_sphere())
            return false;
        clipped_corners |= beyond;
    }
    if (part_.culls(primitive))
        return false;
    if (!query_.cells.is_rectangle())
        return overlaps_cell(primitive, Zone::inside);
    const bool has_corner_in = clipped_corners != all_corners && part_.primitives().are_buffered();
    return (has_corner_in && !query_.filters.accept && !part_.is_masked()) ||
           has_point_within(primitive, planes, {});
}

bool PartInRegion::leaves_region(const Primitive& primitive) {
    if (part_.culls(primitive))
        return false;
    for (const HalfSpace& bound : part_.bounds()) {
        const auto is_beyond = [&](const Vec4& corner) { return glm::dot(bound, corner) < 0; };
        const bool may_cross = primitive.is_sphere() ? bound.w < norm(Vec3{bound})
                                                     : std::any_of(primitive.polygon().begin(),
                                                                   primitive.polygon().end(), is_beyond);
        if (may_cross && has_point_within(primitive, part_.sections(), std::array{-bound}))
            return true;
    }
    return !query_.cells.is_rectangle() && overlaps_cell(primitive, Zone::outside);
}

bool PartInRegion::overlaps_below(Child child, Zone zone) {
    if (child.is_leaf()) {
        bool found = false;
        part_.primitives().for_each_in_leaf(child, [&](const Primitive& primitive) {
            found = found || (zone == Zone::inside ? overlaps_region(primitive, part_.planes())
                                                   : leaves_region(primitive));
        });
        return found;
    }
    Node scratch;
    const Node& node = part_.primitives().node(child, scratch);
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const CenteredBox box{node.box(slot)};
        const Fit fit = fit_of(box, part_.planes());
        if (fit == Fit::inside && zone == Zone::inside)
            return true;
        const bool may_overlap = fit == Fit::unsettled || (fit == Fit::outside && zone == Zone::outside &&
                                                           !is_outside(box, part_.sections()));
        if (may_overlap && overlaps_below(node.children[slot], zone))
            return true;
    }
    return false;
}

bool PartInRegion::overlaps(Zone zone) {
    const ShapePrimitives& primitives = part_.primitives();
    if (primitives.has_tree())
        return overlaps_below(Child::node(0), zone);
    for (std::uint32_t number = 0; number < primitives.size(); ++number)
        if (zone == Zone::inside ? overlaps_region(primitives[number], part_.planes())
                                 : leaves_region(primitives[number]))
            return true;
    return false;
}

void PartInRegion::mark_if_matching(const Primitive& primitive, std::span<const HalfSpace> planes,
                                    Coverage coverage) {
    marks_.set(primitive.number, overlaps_region(primitive, planes) &&
                                     (coverage == Coverage::touching || !leaves_region(primitive)));
}

void PartInRegion::mark_below(Child parent, std::span<const HalfSpace> planes, Coverage coverage) {
    const ShapePrimitives& primitives = part_.primitives();
    Node scratch;
    const Node& node = primitives.node(parent, scratch);
    const unsigned slots = node.child_count();
    std::array<Fit, tree_width> fits{};
    for (unsigned slot = 0; slot < slots; ++slot) {
        fits[slot] = fit_of(CenteredBox{node.box(slot)}, planes);
        if (fits[slot] == Fit::unsettled || (fits[slot] == Fit::inside && !node.children[slot].is_leaf()))
            primitives.prefetch(node.children[slot]);
    }
    // Marking these gives the others time to load.
    for (unsigned slot = 0; slot < slots; ++slot)
        if (fits[slot] == Fit::inside)
            marks_.mark(primitives.numbers_under(node.children[slot]));
    for (unsigned slot = 0; slot < slots; ++slot) {
        if (fits[slot] != Fit::unsettled)
            continue;
        const Child child = node.children[slot];
        const std::span<const HalfSpace> left = planes_through(CenteredBox{node.box(slot)}, planes);
        if (child.is_leaf())
            mark_leaf(child, left, coverage);
        else
            mark_below(child, left, coverage);
    }
}

void PartInRegion::mark_leaf(Child leaf, std::span<const HalfSpace> planes, Coverage coverage) {
    const ShapePrimitives& primitives = part_.primitives();
    // Along most of a rectangle's border one plane decides, and any corner on its inner side touches.
    if (planes.size() == 1 && coverage == Coverage::touching && !is_filtered_ &&
        query_.cells.is_rectangle()) {
        primitives.for_each_in_leaf(leaf, [&](const Primitive& primitive) {
            double greatest = -infinity;
            for (const Vec4& corner : primitive.polygon())
                greatest = std::max(greatest, glm::dot(planes[0], corner));
            marks_.set(primitive.number, greatest >= 0);
        });
        return;
    }
    primitives.for_each_in_leaf(
        leaf, [&](const Primitive& primitive) { mark_if_matching(primitive, planes, coverage); });
}

std::vector<std::uint32_t> PartInRegion::faces(Coverage coverage) {
    const ShapePrimitives& primitives = part_.primitives();
    marks_ = PrimitiveMask{primitives.size()};
    if (primitives.has_tree())
        mark_below(Child::node(0), part_.planes(), coverage);
    else
        for (std::uint32_t number = 0; number < primitives.size(); ++number)
            mark_if_matching(primitives[number], part_.planes(), coverage);

    if (primitives.topology() == nullptr)
        return marks_.faces({});
    const Topology& topology = *primitives.topology();
    if (coverage == Coverage::inside)
        marks_.unmark_spoiled_polygons(
            topology, [&](std::uint32_t triangle) { return leaves_region(primitives[triangle]); });
    return marks_.faces(topology);
}

} // namespace raypick::detail
