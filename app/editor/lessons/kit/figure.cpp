#include "editor/lessons/kit/figure.hpp"

#include "draw/figures.hpp"

#include <raypick/picking/drag.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raypick::editor {
namespace {

using draw::Behind;
using draw::palette::faded;

/// Far enough out that nothing there can be seen, and near enough to be drawn in float.
bool can_draw(const Vec3& point) {
    return glm::length(point) < 1e15;
}

} // namespace

Vec3 foot_on(const Plane& plane, const Vec3& point) {
    const Vec3 normal = glm::normalize(plane.normal);
    return point - glm::dot(normal, point - plane.point) * normal;
}

std::optional<Figure::Point> Figure::on_screen(const Vec3& point) const {
    const auto at = can_draw(point) ? project(list.view, point) : std::nullopt;
    return at ? std::optional{Point{at->x, at->y} / highlight_.scale} : std::nullopt;
}

std::optional<Figure::Point> Figure::cursor() const {
    const auto& at = highlight_.cursor;
    if (!at || !list.shows_at(*at))
        return std::nullopt;
    return Point{at->x, at->y} / highlight_.scale;
}

Vec3 Figure::shifted(const Vec3& point, const Point& by) const {
    const auto at = on_screen(point);
    if (!at)
        return point;
    const Ray ray = ray_through(list.view, (*at + by) * highlight_.scale);
    return line_plane_point(ray, facing_plane(list.view, point));
}

Figure::Point Figure::side_of(const Segment& segment, const Vec3& away_from) const {
    const auto from = on_screen(segment.origin);
    const auto to = on_screen(segment.end);
    const auto other = on_screen(away_from);
    if (!from || !to || !other || glm::distance(*from, *to) < 1e-3)
        return {1, 0};
    const Point side = glm::normalize(Point{to->y - from->y, from->x - to->x});
    return glm::dot(side, *other - *from) > 0 ? -side : side;
}

void Figure::note_hover(std::string_view term, double distance) {
    // Of two that are as near, the one drawn later is on top.
    if (distance <= highlight_.distance) {
        highlight_.distance = distance;
        highlight_.under_cursor = term;
    }
}

void Figure::note_hover(std::string_view term, const Segment& segment, double radius) {
    const auto at = cursor();
    const auto from = at ? on_screen(segment.origin) : std::nullopt;
    const auto to = at ? on_screen(segment.end) : std::nullopt;
    if (!from || !to)
        return;
    const Point along = *to - *from;
    const double t =
        std::clamp(glm::dot(*at - *from, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
    note_hover(term, glm::distance(*at, *from + t * along) - radius);
}

void Figure::add_line(std::string_view term, draw::Line drawn) {
    if (!can_draw(drawn.from) || !can_draw(drawn.to))
        return;
    if (term == highlight_.lit) {
        drawn.color.alpha = 1;
        drawn.width += 1;
        list.lines.push_back({drawn.from, drawn.to, faded(drawn.color, 0.35F), drawn.width + 9,
                              draw::Stroke::solid, Behind::shown});
    }
    list.lines.push_back(drawn);
    note_hover(term, {drawn.from, drawn.to}, drawn.width / 2);
}

void Figure::line(std::string_view term, const Segment& segment, float width, draw::Stroke stroke) {
    if (term != highlight_.lit && stroke == draw::Stroke::solid && can_draw(segment.origin) &&
        can_draw(segment.end))
        list.lines.push_back(
            {segment.origin, segment.end, draw::palette::casing, width + 2.5F, stroke, Behind::shown});
    add_line(term, {segment.origin, segment.end, color(term), width, stroke, Behind::shown});
}

void Figure::line_in_scene(std::string_view term, const Segment& segment, float width, float opacity) {
    add_line(term, {segment.origin, segment.end, faded(color(term), opacity), width});
}

void Figure::arrow(std::string_view term, const Segment& shaft) {
    const auto from = on_screen(shaft.origin);
    const auto to = on_screen(shaft.end);
    if (!from || !to || shaft.origin == shaft.end)
        return;
    // The shaft stops inside the head, so that its round end does not blunt the tip.
    const double kept = std::max(1 - 9 / std::max(glm::distance(*from, *to), 1.0), 0.0);
    line(term, {shaft.origin, glm::mix(shaft.origin, shaft.end, kept)});
    list.cones.push_back({shaft.end, shaft.end - shaft.origin, 15, 6, draw::SizeIn::screen, color(term),
                          term == highlight_.lit ? 1.0F : 0.0F, Behind::shown});
}

void Figure::dot(std::string_view term, const Vec3& point, float size) {
    line(term, {point, point}, size);
}

void Figure::ball(std::string_view term, draw::Ball drawn, std::string text) {
    if (!can_draw(drawn.center))
        return;
    drawn.color = faded(color(term), drawn.color.alpha);
    drawn.glow = term == highlight_.lit ? 1.0F : 0.0F;
    list.balls.push_back(drawn);
    if (!text.empty())
        list.labels.push_back(
            {drawn.center, std::move(text), text_color_of(highlight_.terms, term), drawn.radius, drawn.unit});
    const double unit = drawn.unit == draw::SizeIn::world ? unit_at(drawn.center) : 1;
    note_hover(term, {drawn.center, drawn.center}, drawn.radius / unit + 2);
}

void Figure::fill(std::string_view term, const Triangle& triangle, float opacity, Behind behind) {
    const auto a = on_screen(triangle.a);
    const auto b = on_screen(triangle.b);
    const auto c = on_screen(triangle.c);
    if (!a || !b || !c)
        return;
    const float lit = std::min(1.6F * opacity + 0.08F, 0.95F);
    list.fills.push_back({triangle, faded(color(term), term == highlight_.lit ? lit : opacity), behind});
    if (const auto at = cursor()) {
        const auto turns_left = [&](const Point& from, const Point& to) {
            return (to.x - from.x) * (at->y - from.y) > (to.y - from.y) * (at->x - from.x);
        };
        // It yields to a line or a point near the cursor.
        if (turns_left(*a, *b) == turns_left(*b, *c) && turns_left(*b, *c) == turns_left(*c, *a))
            note_hover(term, 4);
    }
}

void Figure::box(std::string_view term, const Box& shape, float width, float opacity) {
    draw::DrawList edges;
    draw_box(edges, shape, {}, faded(color(term), opacity), width);
    for (const draw::Line& edge : edges.lines)
        add_line(term, edge);
}

void Figure::label_toward(std::string_view term, const Vec3& point, std::string text, const Point& side) {
    if (!on_screen(point))
        return;
    if (const auto mouse = cursor())
        for (const draw::PlacedLabel& placed : highlight_.labels)
            if (placed.label.text == text && placed.area.contains(*mouse * highlight_.scale))
                note_hover(term, -2);
    const draw::Color shade = term == highlight_.lit ? ink::white : text_color_of(highlight_.terms, term);
    list.labels.push_back({point, std::move(text), shade, 4, draw::SizeIn::screen, side});
}

Figure::Point Figure::direction_from(const Vec3& from, const Vec3& to) const {
    const auto start = on_screen(from);
    const auto end = on_screen(to);
    return start && end && glm::distance(*start, *end) > 1 ? glm::normalize(*end - *start) : Point{0, -1};
}

void Figure::label(std::string_view term, const Vec3& point, std::string text, const Vec3& away_from) {
    label_toward(term, point, std::move(text), direction_from(away_from, point));
}

void Figure::move_label(std::string_view name, const Vec3& away_from) {
    for (draw::Label& shown : list.labels)
        if (shown.text == name)
            shown.side = direction_from(away_from, shown.point);
}

void Figure::measure(std::string_view term, const Segment& segment, std::string text, const Vec3& away_from) {
    line(term, segment);
    label_toward(term, 0.5 * (segment.origin + segment.end), std::move(text), side_of(segment, away_from));
}

void Figure::dimension(std::string_view term, const Segment& segment, std::string text, const Vec3& away_from,
                       double offset) {
    const Point side = side_of(segment, away_from);
    const Segment beside{shifted(segment.origin, offset * side), shifted(segment.end, offset * side)};
    line(term, beside, 2.5F);
    for (const Vec3& end : {beside.origin, beside.end})
        add_line(term, {shifted(end, 4.5 * side), shifted(end, -4.5 * side), color(term), 2,
                        draw::Stroke::solid, Behind::shown});
    if (!text.empty())
        label_toward(term, 0.5 * (beside.origin + beside.end), std::move(text), side);
}

void Figure::guide(const Segment& segment) {
    if (can_draw(segment.origin) && can_draw(segment.end))
        list.lines.push_back({segment.origin, segment.end, faded(draw::palette::text, 0.55F), 1.3F,
                              draw::Stroke::dashed, Behind::shown});
}

void Figure::right_angle(const Vec3& corner, const Vec3& toward, const Vec3& and_toward) {
    const double size =
        std::min({12 * highlight_.scale * world_per_window_unit(list.view, corner),
                  0.5 * glm::distance(corner, toward), 0.5 * glm::distance(corner, and_toward)});
    const Vec3 first = size * glm::normalize(toward - corner);
    const Vec3 second = size * glm::normalize(and_toward - corner);
    if (can_draw(corner + first + second))
        for (const Vec3& arm : {first, second})
            list.lines.push_back({corner + arm, corner + first + second, faded(draw::palette::text, 0.8F),
                                  1.3F, draw::Stroke::solid, Behind::shown});
}

void Figure::disc(const Plane& plane, double radius, draw::Color inside, draw::Color rim, Behind behind) {
    const Vec3 normal = glm::normalize(plane.normal);
    const Vec3 across =
        glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    if (!can_draw(plane.point + radius * across))
        return;
    constexpr int sides = 64;
    const auto at = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        return plane.point +
               radius * (std::cos(angle) * across + std::sin(angle) * glm::cross(normal, across));
    };
    for (int side = 0; side < sides; ++side) {
        list.fills.push_back({{plane.point, at(side), at(side + 1)}, inside, behind});
        if (rim.alpha > 0)
            list.lines.push_back({at(side), at(side + 1), rim, 1.5F, draw::Stroke::solid, behind});
    }
}

void Figure::tint_scene(draw::Color color) {
    // The renderer reads colors again only for another revision, and no scene has had this many edits.
    list.scene.revision += std::uint64_t{1} << 39;
    list.scene.color_of = [color](ObjectId /*object*/, std::uint32_t /*part*/) { return color; };
}

void Figure::handle(std::string_view name, const draw::Ball& drawn, const Plane& floor) {
    for (draw::Ball& shown : list.balls)
        if (name == highlight_.lit && shown.color == drawn.color && shown.center == drawn.center)
            shown.glow = 1;
    const double unit = unit_at(drawn.center);
    const double radius = drawn.unit == draw::SizeIn::world ? drawn.radius : drawn.radius * unit;
    note_hover(name, {drawn.center, drawn.center}, radius / unit + 4);

    const Vec3 foot = foot_on(floor, drawn.center);
    if (!can_draw(foot) || !(glm::distance(foot, drawn.center) > radius))
        return;
    const draw::Color pale = draw::palette::lightened(drawn.color);
    list.lines.push_back({drawn.center, foot, faded(pale, 0.5F), 1.2F, draw::Stroke::dashed});
    disc({foot, floor.normal}, 0.7 * radius, faded(pale, 0.4F), faded(pale, 0), Behind::dimmed);
}

} // namespace raypick::editor
