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

/// The shortest stretch of the cuts that holds all those that pass through a box.
std::span<const Form> cuts_through(const CenteredBox& box, std::span<const Form> cuts) {
    while (cuts.size() > 1 && box.least(cuts.front()) >= 0)
        cuts = cuts.subspan(1);
    while (cuts.size() > 1 && box.least(cuts.back()) >= 0)
        cuts = cuts.first(cuts.size() - 1);
    return cuts;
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

/// `cuts` holds at least those of the part's that pass through the box.
PartInRegion::Fit PartInRegion::fit_of(const CenteredBox& box, std::span<const Form> cuts) const {
    bool is_whole = !is_filtered_;
    for (const Form& cut : cuts) {
        if (box.greatest(cut) < 0)
            return Fit::outside;
        is_whole = is_whole && box.least(cut) >= 0;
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
        const CenteredBox box{node.box(slot)};
        const Fit fit = fit_of(box, part_.cuts());
        if (fit == Fit::inside && zone == Zone::inside)
            return true;
        const bool may_reach = fit == Fit::unsettled || (fit == Fit::outside && zone == Zone::outside &&
                                                         !is_cut_off(box, part_.sections()));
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
    marks_.set(piece.number,
               reaches_in(piece, cuts) && (coverage == Coverage::touching || !reaches_out(piece)));
}

void PartInRegion::mark_below(const Node& node, std::span<const Form> cuts, Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    const unsigned slots = node.child_count();
    std::array<Fit, tree_width> fits{};
    for (unsigned slot = 0; slot < slots; ++slot) {
        fits[slot] = fit_of(CenteredBox{node.box(slot)}, cuts);
        if (fits[slot] == Fit::unsettled || (fits[slot] == Fit::inside && !node.children[slot].is_leaf()))
            pieces.prefetch(node.children[slot]);
    }
    // Marking these gives the others time to load.
    for (unsigned slot = 0; slot < slots; ++slot)
        if (fits[slot] == Fit::inside)
            marks_.mark(pieces.tree()->primitives_under(node.children[slot]));
    for (unsigned slot = 0; slot < slots; ++slot) {
        if (fits[slot] != Fit::unsettled)
            continue;
        const Child child = node.children[slot];
        const std::span<const Form> left = cuts_through(CenteredBox{node.box(slot)}, cuts);
        if (child.is_leaf())
            mark_leaf(child, left, coverage);
        else
            mark_below(pieces.tree()->nodes[child.number()], left, coverage);
    }
}

void PartInRegion::mark_leaf(Child leaf, std::span<const Form> cuts, Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    // Along most of a rectangle's rim one plane decides, and any corner on its inner side touches.
    if (cuts.size() == 1 && coverage == Coverage::touching && !is_filtered_ && query_.cells.is_rectangle()) {
        const std::span<const std::uint32_t> numbers = pieces.tree()->primitives_under(leaf);
        const std::array<double, leaf_capacity> greatest = pieces.greatest_in_leaf(leaf, cuts[0]);
        for (std::size_t place = 0; place < numbers.size(); ++place)
            marks_.set(numbers[place], greatest[place] >= 0);
        return;
    }
    for (std::uint32_t place = 0; place < leaf.count(); ++place)
        mark_if_matching(pieces.in_leaf(leaf, place), cuts, coverage);
}

std::vector<std::uint32_t> PartInRegion::faces(Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    marks_ = PieceMarks{pieces.size()};
    if (pieces.tree() != nullptr)
        mark_below(pieces.tree()->nodes[0], part_.cuts(), coverage);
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
