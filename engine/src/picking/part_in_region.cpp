#include "picking/part_in_region.hpp"

#include "picking/sphere_arcs.hpp"

#include <cstring>
#include <utility>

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

/// Marks mostly come in long runs, so they are read a block at a time.
std::vector<std::uint32_t> marked_numbers(const std::vector<std::uint8_t>& marks) {
    constexpr std::uint32_t block = 16;
    constexpr std::uint64_t all_marked = 0x0101010101010101;
    std::vector<std::uint32_t> numbers;
    std::array<std::uint32_t, 64 * block> batch{};
    std::size_t count = 0;
    std::size_t total = 0;
    for (const std::uint8_t mark : marks)
        total += mark;
    numbers.reserve(total);
    for (std::uint32_t first = 0; first < marks.size(); first += block) {
        std::array<std::uint64_t, 2> words{};
        std::memcpy(words.data(), &marks[first], block);
        if ((words[0] & words[1]) == all_marked) {
            for (std::uint32_t i = 0; i < block; ++i)
                batch[count + i] = first + i;
            count += block;
        } else if ((words[0] | words[1]) != 0) {
            for (std::uint32_t i = 0; i < block; ++i) {
                batch[count] = first + i;
                count += marks[first + i];
            }
        }
        if (count + block > batch.size() || first + block == marks.size())
            numbers.insert(numbers.end(), batch.data(), batch.data() + std::exchange(count, 0));
    }
    return numbers;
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

bool PartInRegion::matches(const Piece& piece, std::span<const Form> cuts, Coverage coverage) {
    return reaches_in(piece, cuts) && (coverage == Coverage::touching || !reaches_out(piece));
}

void PartInRegion::mark_below(const Node& node, Coverage coverage) {
    const BoxTree& tree = *part_.pieces().tree();
    std::uint8_t* const marks = marks_.data();
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const Child child = node.children[slot];
        const CenteredBox box{node.box(slot)};
        const Fit fit = fit_of(box);
        if (fit == Fit::inside) {
            for (const std::uint32_t number : tree.primitives_under(child))
                marks[number] = 1;
        } else if (fit == Fit::unsettled && !child.is_leaf()) {
            mark_below(tree.nodes[child.number()], coverage);
        } else if (fit == Fit::unsettled) {
            leaf_cuts_.clear();
            for (const Form& cut : part_.cuts())
                if (box.least(cut) < 0)
                    leaf_cuts_.push_back(cut);
            for (std::uint32_t place = 0; place < child.count(); ++place) {
                const Piece piece = part_.pieces().in_leaf(child, place);
                marks[piece.number] = matches(piece, leaf_cuts_, coverage) ? 1 : 0;
            }
        }
    }
}

/// Drops the triangles of each polygon that has another triangle reaching out.
void PartInRegion::keep_whole_polygons(std::vector<std::uint32_t>& triangles,
                                       std::span<const std::uint32_t> polygon_of) {
    std::uint32_t judged_until = 0;
    bool is_whole = true;
    std::size_t kept = 0;
    for (const std::uint32_t triangle : triangles) {
        if (triangle >= judged_until) {
            std::uint32_t other = triangle;
            while (other > 0 && polygon_of[other - 1] == polygon_of[triangle])
                --other;
            for (is_whole = true; other < polygon_of.size() && polygon_of[other] == polygon_of[triangle];
                 ++other)
                is_whole = is_whole && (marks_[other] != 0 || !reaches_out(part_.pieces()[other]));
            judged_until = other;
        }
        if (is_whole)
            triangles[kept++] = triangle;
    }
    triangles.resize(kept);
}

std::vector<std::uint32_t> PartInRegion::faces(Coverage coverage) {
    const Pieces& pieces = part_.pieces();
    marks_.assign((std::size_t{pieces.size()} + 15) / 16 * 16, 0);
    if (pieces.tree() != nullptr)
        mark_below(pieces.tree()->nodes[0], coverage);
    else
        for (std::uint32_t number = 0; number < pieces.size(); ++number)
            marks_[number] = matches(pieces[number], part_.cuts(), coverage) ? 1 : 0;
    std::vector<std::uint32_t> numbers = marked_numbers(marks_);

    const auto* mesh = std::get_if<Mesh>(&pieces.shape());
    if (mesh == nullptr || mesh->detail_data().topology->faces.empty())
        return numbers;
    const std::vector<std::uint32_t>& polygon_of = mesh->detail_data().topology->faces;
    if (coverage == Coverage::inside)
        keep_whole_polygons(numbers, polygon_of);
    for (std::uint32_t& number : numbers)
        number = polygon_of[number];
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

} // namespace raypick::detail
