#include "picking/part_in_region.hpp"

#include "picking/sphere_arcs.hpp"

namespace raypick::detail {

namespace {

/// Holds what is drawn of a box that is wholly in front of the eye; otherwise the whole screen.
ScreenRect rect_around_box(const CenteredBox& box, const ScreenSpace& screen) {
    const double nearest = box.least(screen.w);
    if (!(nearest > 0))
        return {Vec2{-infinity}, Vec2{infinity}};
    const Vec2 center = screen.position(Vec4{box.center, 1});
    const Vec2 half =
        Vec2{box.spread(screen.x - center.x * screen.w), box.spread(screen.y - center.y * screen.w)} /
        nearest;
    return {center - half, center + half};
}

} // namespace

RegionQuery::RegionQuery(const Scene& in, const View& from, const Region& region, const QueryOptions& options)
    : scene{in}, view{from}, filters{options}, cells{region, from.viewport()}, outlook{from,
                                                                                       {},
                                                                                       in.sections(),
                                                                                       options.cull} {
    outlook.limit_to(cells.bounds());
}

PartInRegion::PartInRegion(const RegionQuery& query, const PlacedPart& placed)
    : query_{query}, placed_{placed}, part_{query.outlook, *placed.shape, placed.space},
      is_filtered_{part_.culls() || query.filters.accept} {}

PartInRegion::Fit PartInRegion::fit_of(const CenteredBox& box) const {
    bool is_whole = !is_filtered_;
    for (const Form& section : part_.sections()) {
        if (box.greatest(section) < 0)
            return Fit::absent;
        is_whole = is_whole && box.least(section) >= 0;
    }
    for (const Form& limit : part_.limits()) {
        if (box.greatest(limit) < 0)
            return Fit::outside;
        is_whole = is_whole && box.least(limit) >= 0;
    }
    if (!query_.cells.is_rectangle()) {
        const ScreenRect rect = rect_around_box(box, part_.screen());
        if (!query_.cells.overlaps(Zone::inside, rect))
            return Fit::outside;
        is_whole = is_whole && !query_.cells.overlaps(Zone::outside, rect);
    }
    return is_whole ? Fit::inside : Fit::unsettled;
}

ScreenRect PartInRegion::rect_around(const Piece& piece) const {
    if (piece.is_sphere())
        return rect_around_box(CenteredBox{Box{}}, part_.screen());
    ScreenRect rect{Vec2{infinity}, Vec2{-infinity}};
    for (const Vec4& corner : piece.polygon()) {
        if (!(glm::dot(part_.screen().w, corner) > 0))
            return query_.cells.bounds();
        const Vec2 at = part_.screen().position(corner);
        rect = {glm::min(rect.min, at), glm::max(rect.max, at)};
    }
    return rect;
}

std::optional<SceneHit> PartInRegion::accepted_hit(const Piece& piece, const Vec4& point) const {
    const Vec3 local = Vec3{point} / point.w;
    const auto position = project(query_.view, part_.to_world(local));
    const Vec3 start = position ? ray_through(query_.view, *position).origin : query_.view.eye();
    const SceneHit hit = part_.hit_at(placed_, piece, local, start);
    return !query_.filters.accept || query_.filters.accept(hit) ? std::optional{hit} : std::nullopt;
}

bool PartInRegion::has_point_within(const Piece& piece, std::span<const Form> cuts,
                                    std::span<const Form> more) {
    Vec4 point{0, 0, 0, 0};
    if (piece.is_sphere()) {
        all_cuts_.assign(cuts.begin(), cuts.end());
        all_cuts_.insert(all_cuts_.end(), more.begin(), more.end());
        point = kept_sphere_point(all_cuts_).value_or(point);
    } else {
        polygon_.assign(piece.polygon().begin(), piece.polygon().end());
        clip_polygon(polygon_, more);
        clip_polygon(polygon_, cuts);
        for (const Vec4& corner : polygon_)
            point += corner;
    }
    return point.w > 0 && (!query_.filters.accept || accepted_hit(piece, point));
}

bool PartInRegion::reaches_cell(const Piece& piece, Zone zone) {
    return query_.cells.any_cell(zone, rect_around(piece), [&](const RegionCell& cell) {
        return has_point_within(piece, part_.cuts(), cell.half_spaces(part_.screen()));
    });
}

/// `cuts` holds at least those of the part's that pass through the piece.
bool PartInRegion::reaches_in(const Piece& piece, std::span<const Form> cuts) {
    unsigned cut_corners = 0;
    const unsigned all_corners = (1U << piece.corner_count) - 1;
    for (const Form& cut : cuts) {
        unsigned beyond = 0;
        for (unsigned i = 0; i < piece.corner_count; ++i)
            beyond |= unsigned{glm::dot(cut, piece.corners[i]) < 0} << i;
        if (beyond == all_corners && !piece.is_sphere())
            return false;
        cut_corners |= beyond;
    }
    if (part_.culls(piece))
        return false;
    if (!query_.cells.is_rectangle())
        return reaches_cell(piece, Zone::inside);
    const bool has_corner_in = cut_corners != all_corners && part_.pieces().are_listed();
    return (has_corner_in && !query_.filters.accept) || has_point_within(piece, cuts, {});
}

bool PartInRegion::reaches_out(const Piece& piece) {
    if (part_.culls(piece))
        return false;
    for (const Form& limit : part_.limits()) {
        const auto is_beyond = [&](const Vec4& corner) { return glm::dot(limit, corner) < 0; };
        const bool may_cross = piece.is_sphere()
                                   ? limit.w < norm(Vec3{limit})
                                   : std::any_of(piece.polygon().begin(), piece.polygon().end(), is_beyond);
        if (may_cross && has_point_within(piece, part_.sections(), std::array{-limit}))
            return true;
    }
    return !query_.cells.is_rectangle() && reaches_cell(piece, Zone::outside);
}

bool PartInRegion::reaches_below(Child child, Zone zone) {
    if (child.is_leaf()) {
        for (std::uint32_t place = 0; place < child.count(); ++place) {
            const Piece piece = part_.pieces().in_leaf(child, place);
            if (zone == Zone::inside ? reaches_in(piece, part_.cuts()) : reaches_out(piece))
                return true;
        }
        return false;
    }
    const Node& node = part_.pieces().tree()->nodes[child.number()];
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const Fit fit = fit_of(CenteredBox{node.box(slot)});
        if (fit == Fit::inside && zone == Zone::inside)
            return true;
        const bool may_reach = fit == Fit::unsettled || (fit == Fit::outside && zone == Zone::outside);
        if (may_reach && reaches_below(node.children[slot], zone))
            return true;
    }
    return false;
}

bool PartInRegion::reaches(Zone zone) {
    const Pieces& pieces = part_.pieces();
    if (pieces.tree() != nullptr)
        return reaches_below(Child::node(0), zone);
    for (std::uint32_t number = 0; number < pieces.size(); ++number)
        if (zone == Zone::inside ? reaches_in(pieces[number], part_.cuts()) : reaches_out(pieces[number]))
            return true;
    return false;
}

void PartInRegion::mark_if_matching(const Piece& piece, std::span<const Form> cuts, Coverage coverage) {
    if (reaches_in(piece, cuts) && (coverage == Coverage::touching || !reaches_out(piece)))
        marks_.mark(piece.number);
}

void PartInRegion::mark_below(const Node& node, Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    const unsigned slots = node.child_count();
    std::array<Fit, tree_width> fits{};
    for (unsigned slot = 0; slot < slots; ++slot) {
        fits[slot] = fit_of(CenteredBox{node.box(slot)});
        if (fits[slot] == Fit::unsettled || (fits[slot] == Fit::inside && !node.children[slot].is_leaf()))
            pieces.prefetch(node.children[slot]);
    }
    // Marking these gives the others time to load.
    for (unsigned slot = 0; slot < slots; ++slot)
        if (fits[slot] == Fit::inside)
            marks_.mark(pieces.tree()->primitives_under(node.children[slot]));
    for (unsigned slot = 0; slot < slots; ++slot) {
        const Child child = node.children[slot];
        if (fits[slot] == Fit::unsettled && child.is_leaf())
            mark_leaf(child, CenteredBox{node.box(slot)}, coverage);
        else if (fits[slot] == Fit::unsettled)
            mark_below(pieces.tree()->nodes[child.number()], coverage);
    }
}

void PartInRegion::mark_leaf(Child leaf, const CenteredBox& box, Coverage coverage) {
    leaf_cuts_.clear();
    for (const Form& cut : part_.cuts())
        if (box.least(cut) < 0)
            leaf_cuts_.push_back(cut);
    for (std::uint32_t place = 0; place < leaf.count(); ++place)
        mark_if_matching(part_.pieces().in_leaf(leaf, place), leaf_cuts_, coverage);
}

std::vector<std::uint32_t> PartInRegion::faces(Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    marks_ = PieceMarks{pieces.size()};
    if (pieces.tree() != nullptr)
        mark_below(pieces.tree()->nodes[0], coverage);
    else
        for (std::uint32_t number = 0; number < pieces.size(); ++number)
            mark_if_matching(pieces[number], part_.cuts(), coverage);

    const auto* mesh = std::get_if<Mesh>(&pieces.shape());
    if (mesh == nullptr)
        return marks_.faces({});
    const Topology& topology = *mesh->detail_data().topology;
    if (coverage == Coverage::inside)
        marks_.unmark_spoiled_polygons(topology,
                                       [&](std::uint32_t triangle) { return reaches_out(pieces[triangle]); });
    return marks_.faces(topology);
}

} // namespace raypick::detail
