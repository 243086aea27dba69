// A sweep from top to bottom: between the heights at which edges start, end or cross, they keep their order
// from left to right.
#include "picking/select/trapezoids.hpp"

#include "geometry/sort.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace raypick::detail {

namespace {

/// In window units. The region is grown by this, so that rounding cannot put its own outline outside it.
constexpr double outline_margin = 0x1p-24;
/// Corners are held within this, past which a double no longer resolves the margin.
constexpr double furthest_corner = 0x1p28;
/// A scribble's crossings grow with the square of its corners, and each would be a band.
constexpr std::size_t most_crossings = 8192;
constexpr int scribble_bands = 2048;

struct OutlineEdge {
    Vec2 upper;
    Vec2 lower;
    /// What crossing it adds to the winding number.
    int winding = 0;

    /// Its x over the part of it that lies between two heights.
    [[nodiscard]] TrapezoidSide between(double top, double bottom) const {
        if (upper.y == lower.y)
            return {upper.x, lower.x};
        const auto x_at = [&](double y) {
            return upper.x + (lower.x - upper.x) * std::clamp((y - upper.y) / (lower.y - upper.y), 0.0, 1.0);
        };
        return {x_at(top), x_at(bottom)};
    }
};

struct CellSpan {
    TrapezoidSide left;
    TrapezoidSide right;
};

double middle_of(const TrapezoidSide& side) {
    return (side.top + side.bottom) / 2;
}

/// Sorted by their upper ends.
std::vector<OutlineEdge> outline_edges(const Region& region) {
    const auto corner = [&](std::size_t i) {
        return glm::clamp(to_vector(region.outline[i % region.outline.size()]), -furthest_corner,
                          furthest_corner);
    };
    std::vector<OutlineEdge> edges;
    for (std::size_t i = 0; i < region.outline.size(); ++i) {
        const Vec2 from = corner(i);
        const Vec2 to = corner(i + 1);
        edges.push_back(from.y <= to.y ? OutlineEdge{from, to, 1} : OutlineEdge{to, from, -1});
    }
    sort_by(edges, [](const auto& edge) { return edge.upper.y; });
    return edges;
}

/// The heights at which edges cross. Past `most_crossings`, evenly spaced ones stand in for them.
std::vector<double> crossing_heights(const std::vector<OutlineEdge>& edges, double top, double bottom) {
    std::vector<double> heights;
    for (auto edge = edges.begin(); edge != edges.end() && heights.size() <= most_crossings; ++edge) {
        for (auto other = edge + 1; other != edges.end() && other->upper.y < edge->lower.y; ++other) {
            const double from = other->upper.y;
            const double to = std::min(edge->lower.y, other->lower.y);
            const TrapezoidSide first = edge->between(from, to);
            const TrapezoidSide second = other->between(from, to);
            const double lead_above = first.top - second.top;
            const double lead_below = first.bottom - second.bottom;
            if (lead_above * lead_below < 0)
                heights.push_back(from + (to - from) * lead_above / (lead_above - lead_below));
        }
    }
    if (heights.size() > most_crossings) {
        heights.clear();
        for (int band = 0; band < scribble_bands; ++band)
            heights.push_back(top + (bottom - top) * band / scribble_bands);
    }
    return heights;
}

std::vector<double> turning_heights(const std::vector<OutlineEdge>& edges, double top, double bottom) {
    std::vector<double> heights = crossing_heights(edges, top, bottom);
    heights.insert(heights.end(), {top, bottom});
    for (const OutlineEdge& edge : edges)
        heights.insert(heights.end(), {edge.upper.y, edge.lower.y});
    std::erase_if(heights, [&](double y) { return y < top || y > bottom; });
    sort_by(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
}

/// What the outline winds round between two heights at which no edge turns or crosses another.
std::vector<CellSpan> wound_spans(const std::vector<OutlineEdge>& edges, double top, double bottom) {
    const double middle = (top + bottom) / 2;
    std::vector<std::pair<TrapezoidSide, int>> crossings;
    for (const OutlineEdge& edge : edges)
        if (edge.upper.y <= middle && middle < edge.lower.y)
            crossings.emplace_back(edge.between(top, bottom), edge.winding);
    sort_by(crossings, [](const auto& crossing) { return middle_of(crossing.first); });

    std::vector<CellSpan> spans;
    int winding = 0;
    for (const auto& [side, turn] : crossings) {
        if (winding == 0)
            spans.push_back({side, side});
        spans.back().right = side;
        winding += turn;
    }
    return spans;
}

/// The band within the margin of a turning height also holds the outline itself, level edges included.
std::vector<CellSpan> turning_spans(const std::vector<OutlineEdge>& edges, double height) {
    std::vector<CellSpan> spans = wound_spans(edges, height, height);
    for (const OutlineEdge& edge : edges) {
        const TrapezoidSide side = edge.between(height - outline_margin, height + outline_margin);
        const double left = std::min(side.top, side.bottom);
        const double right = std::max(side.top, side.bottom);
        spans.push_back({{left, left}, {right, right}});
    }
    sort_by(spans, [](const CellSpan& span) { return span.left.top; });
    return spans;
}

/// Tiles a band from left to right with its spans, grown and merged, and with the gaps between them.
void add_band(std::vector<Trapezoid>& cells, const ScreenRect& band, const std::vector<CellSpan>& spans) {
    const std::size_t first = cells.size();
    TrapezoidSide reached{band.min.x, band.min.x};
    const auto add = [&](const TrapezoidSide& left, const TrapezoidSide& right, Zone zone) {
        cells.push_back({band.min.y, band.max.y, left, right, zone});
    };
    const auto add_gap = [&](const TrapezoidSide& until) {
        const bool is_open = until.top > reached.top || until.bottom > reached.bottom;
        if (is_open)
            add(reached, until, Zone::outside);
        return is_open;
    };
    for (const CellSpan& span : spans) {
        const TrapezoidSide left{span.left.top - outline_margin, span.left.bottom - outline_margin};
        const TrapezoidSide right{span.right.top + outline_margin, span.right.bottom + outline_margin};
        if (add_gap(left) || cells.size() == first)
            add(left, right, Zone::inside);
        else if (middle_of(right) > middle_of(cells.back().right))
            cells.back().right = right;
        reached = cells.back().right;
    }
    add_gap({band.max.x, band.max.x});
}

ScreenRect shown_bounds(const std::vector<OutlineEdge>& edges, const Viewport& viewport) {
    ScreenRect around{edges.front().upper, edges.front().upper};
    for (const OutlineEdge& edge : edges) {
        around.min = glm::min(around.min, glm::min(edge.upper, edge.lower));
        around.max = glm::max(around.max, glm::max(edge.upper, edge.lower));
    }
    return {glm::max(around.min, rect_of(viewport).min), glm::min(around.max, rect_of(viewport).max)};
}

} // namespace

bool Trapezoid::overlaps(const ScreenRect& rect) const {
    const double from = std::max(top, rect.min.y);
    const double to = std::min(bottom, rect.max.y);
    return std::min(x_at(left, from), x_at(left, to)) <= rect.max.x &&
           std::max(x_at(right, from), x_at(right, to)) >= rect.min.x;
}

std::array<HalfSpace, 4> Trapezoid::half_spaces(const ScreenSpace& screen) const {
    const auto right_of = [&](const TrapezoidSide& side) {
        const Vec2 normal{bottom - top, side.top - side.bottom};
        return screen.beyond(normal, glm::dot(normal, Vec2{side.top, top}));
    };
    return {screen.beyond({0, 1}, top), -screen.beyond({0, 1}, bottom), right_of(left), -right_of(right)};
}

Trapezoids::Trapezoids(const Region& region, const Viewport& viewport) {
    const auto is_usable = [](WindowPoint p) { return is_finite(p.x) && is_finite(p.y); };
    if (region.outline.empty() || !std::ranges::all_of(region.outline, is_usable) ||
        !contains(viewport, viewport.offset))
        return;
    const std::vector<OutlineEdge> edges = outline_edges(region);
    const ScreenRect shown = shown_bounds(edges, viewport);
    if (shown.min.x > shown.max.x || shown.min.y > shown.max.y)
        return;
    bounds_ = {shown.min - outline_margin, shown.max + outline_margin};

    std::vector<OutlineEdge> nearby;
    auto next_edge = edges.begin();
    double tiled = bounds_.min.y;
    const auto tile_down_to = [&](double bottom, const std::vector<CellSpan>& spans) {
        if (bottom > tiled)
            add_band(cells_, {{bounds_.min.x, tiled}, {bounds_.max.x, bottom}}, spans);
        tiled = std::max(tiled, bottom);
    };
    for (const double height : turning_heights(edges, shown.min.y, shown.max.y)) {
        tile_down_to(height - outline_margin, wound_spans(nearby, tiled, height - outline_margin));
        for (; next_edge != edges.end() && next_edge->upper.y <= height + outline_margin; ++next_edge)
            nearby.push_back(*next_edge);
        std::erase_if(nearby,
                      [&](const OutlineEdge& edge) { return edge.lower.y < height - outline_margin; });
        tile_down_to(height + outline_margin, turning_spans(nearby, height));
    }
    is_rectangle_ =
        std::ranges::none_of(cells_, [](const Trapezoid& cell) { return cell.zone == Zone::outside; });
}

} // namespace raypick::detail
