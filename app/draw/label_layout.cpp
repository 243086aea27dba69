// Greedy point-feature labelling with a cost for each candidate position, as in Christensen, Marks and
// Shieber, "An Empirical Study of Algorithms for Point-Feature Label Placement" (1995).

#include "draw/label_layout.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace raypick::draw {
namespace {

using Point = glm::dvec2;

struct ScreenDisc {
    Point center;
    double radius = 0;
};

struct ScreenLine {
    Point from;
    Point to;
    /// Width times opacity.
    double weight = 0;
};

/// All that a label should keep off.
struct Obstacles {
    ScreenArea view;
    std::vector<ScreenArea> areas;
    std::vector<ScreenDisc> discs{};
    std::vector<ScreenLine> lines{};
};

std::optional<ScreenDisc> disc_at(const View& view, const Vec3& center, double radius, SizeIn unit,
                                  double scale) {
    const auto at = project(view, center);
    if (!at)
        return std::nullopt;
    return ScreenDisc{{at->x, at->y},
                      unit == SizeIn::screen ? radius * scale : radius / world_per_window_unit(view, center)};
}

Obstacles obstacles_in(const DrawList& list, std::span<const ScreenArea> cards, double scale) {
    Obstacles found{area_of(list.view.viewport()), {cards.begin(), cards.end()}};
    for (const DrawList& inset : list.insets)
        found.areas.push_back(area_of(inset.view.viewport()));
    const auto add_disc = [&](const Vec3& center, double radius, SizeIn unit) {
        if (const auto disc = disc_at(list.view, center, radius, unit, scale))
            found.discs.push_back(*disc);
    };
    for (const Ball& ball : list.balls)
        add_disc(ball.center, ball.radius, ball.unit);
    for (const Cone& cone : list.cones)
        add_disc(cone.tip, cone.radius, cone.unit);
    for (const Line& line : list.lines) {
        const auto from = project(list.view, line.from);
        const auto to = project(list.view, line.to);
        if (line.from == line.to)
            add_disc(line.from, line.width / 2, SizeIn::screen);
        else if (from && to)
            found.lines.push_back({{from->x, from->y}, {to->x, to->y}, line.width * line.color.alpha});
    }
    return found;
}

double shared_area(const ScreenArea& a, const ScreenArea& b) {
    const Point sides = glm::max(glm::min(a.high, b.high) - glm::max(a.low, b.low), 0.0);
    return sides.x * sides.y;
}

/// By the slab test.
double length_inside(const ScreenLine& line, const ScreenArea& area) {
    const Point along = line.to - line.from;
    double enter = 0;
    double leave = 1;
    for (const int axis : {0, 1}) {
        if (std::max(line.from[axis], line.to[axis]) < area.low[axis] ||
            std::min(line.from[axis], line.to[axis]) > area.high[axis])
            return 0;
        if (along[axis] == 0)
            continue;
        const double first = (area.low[axis] - line.from[axis]) / along[axis];
        const double second = (area.high[axis] - line.from[axis]) / along[axis];
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return std::max(leave - enter, 0.0) * glm::length(along);
}

/// What a label here would hide or lose, in interface units. Covering a ball or text is far worse than
/// crossing a line, and a bold line is far worse to cross than a faint one.
double clutter(const ScreenArea& area, const Obstacles& obstacles, double scale) {
    const ScreenArea padded{area.low - scale, area.high + scale};
    double covered = shared_area(padded, padded) - shared_area(padded, obstacles.view);
    for (const ScreenArea& other : obstacles.areas)
        covered += shared_area(padded, other);
    double cost = 100 * covered / scale;
    for (const ScreenDisc& disc : obstacles.discs)
        cost +=
            2000 * std::max(disc.radius - glm::distance(padded.nearest_to(disc.center), disc.center), 0.0);
    for (const ScreenLine& line : obstacles.lines)
        cost += line.weight * line.weight * length_inside(line, padded);
    return cost / scale;
}

PlacedLabel place_label(const Label& label, const ScreenDisc& named, const Point& size, Obstacles nearby,
                        double scale) {
    constexpr int directions = 16;
    constexpr std::array gaps{0.0, 12.0, 26.0, 44.0, 66.0};
    const Point reach = size + named.radius + (gaps.back() + 4) * scale;
    std::erase_if(nearby.lines, [&](const ScreenLine& line) {
        return !(length_inside(line, {named.center - reach, named.center + reach}) > 0);
    });

    PlacedLabel best{label, {}};
    double least = std::numeric_limits<double>::infinity();
    const auto consider = [&](const Point& middle, double penalty, std::optional<Point> leader) {
        if (penalty >= least)
            return;
        // Text is sharp only on whole pixels.
        const Point low = glm::round(middle - size / 2.0);
        if (const double cost = penalty + clutter({low, low + size}, nearby, scale); cost < least) {
            least = cost;
            best.area = {low, low + size};
            best.leader = leader;
        }
    };
    const bool centered = label.side == Point{0, 0};
    if (centered)
        consider(named.center, -100, std::nullopt);
    const double preferred = centered ? 0 : std::atan2(label.side.y, label.side.x);
    for (const double gap : gaps) {
        for (int i = 0; i < directions; ++i) {
            const double turn = 2 * std::numbers::pi * i / directions;
            const Point out{std::cos(preferred + turn), std::sin(preferred + turn)};
            // The pill's nearest side or corner faces the point.
            const Point middle = named.center + (named.radius + (gap + 3) * scale) * out +
                                 glm::clamp(3.0 * out, -1.0, 1.0) * size / 2.0;
            consider(middle, 30 * (1 - std::cos(turn)) + 7 * gap,
                     gap > 0 ? std::optional{named.center + named.radius * out} : std::nullopt);
        }
    }
    return best;
}

} // namespace

std::vector<PlacedLabel> place_labels(const DrawList& list, std::span<const ScreenArea> cards,
                                      const LabelMetrics& metrics) {
    std::vector<PlacedLabel> placed;
    for (const DrawList& inset : list.insets)
        for (PlacedLabel& label : place_labels(inset, cards, metrics))
            placed.push_back(std::move(label));
    if (list.labels.empty())
        return placed;

    Obstacles obstacles = obstacles_in(list, cards, metrics.scale);
    std::vector<std::pair<const Label*, ScreenDisc>> in_sight;
    for (const Label& label : list.labels) {
        const auto named = disc_at(list.view, label.point, label.clearance, label.unit, metrics.scale);
        const auto covers = [&](const ScreenArea& area) { return area.contains(named->center); };
        if (named && covers(obstacles.view) && std::ranges::none_of(obstacles.areas, covers))
            in_sight.emplace_back(&label, *named);
    }
    for (const auto& [label, named] : in_sight) {
        placed.push_back(place_label(*label, named, metrics.size_of(label->text), obstacles, metrics.scale));
        obstacles.areas.push_back(placed.back().area);
        if (const auto& leader = placed.back().leader)
            obstacles.lines.push_back({*leader, placed.back().area.nearest_to(*leader), 3});
    }
    return placed;
}

} // namespace raypick::draw
