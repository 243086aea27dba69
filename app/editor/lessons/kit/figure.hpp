/// Draws a lesson's terms in the scene: each in its color, lit when it is hovered here or on the card.
#pragma once

#include "draw/label_layout.hpp"
#include "editor/lessons/kit/page.hpp"

#include <glm/vec2.hpp>

namespace raypick::editor {

/// What the figures of one frame share.
struct Highlight {
    std::span<const Term> terms;
    /// The term to light, or empty.
    std::string_view lit{};
    /// Window units per unit of interface size.
    double scale = 1;
    std::optional<WindowPoint> cursor{};
    /// Where the labels were last drawn, which the cursor may be on.
    std::span<const draw::PlacedLabel> labels{};
    /// Drawing finds these: the term nearest to the cursor, and how far it is, in interface units.
    std::string under_cursor{};
    double distance = 7;
};

/// Whatever has a point that is not finite is left out, so a lesson may divide by zero.
class Figure {
public:
    Figure(draw::DrawList& drawn, Highlight& highlight) : list{drawn}, highlight_{highlight} {}

    /// A figure with the same terms in another view.
    [[nodiscard]] Figure in(draw::DrawList& other) const { return {other, highlight_}; }

    [[nodiscard]] double scale() const { return highlight_.scale; }

    /// Over everything, and edged in black.
    void line(std::string_view term, const Segment& segment, float width = 3,
              draw::Stroke stroke = draw::Stroke::solid);
    /// Among the objects, and dimmed behind them.
    void line_in_scene(std::string_view term, const Segment& segment, float width = 3, float opacity = 1);
    void arrow(std::string_view term, const Segment& shaft);
    void dot(std::string_view term, const Vec3& point, float size = 9);
    /// It takes the term's color. With a text, it is labelled.
    void ball(std::string_view term, draw::Ball drawn, std::string text = {});
    void fill(std::string_view term, const Triangle& triangle, float opacity,
              draw::Behind behind = draw::Behind::shown);
    void box(std::string_view term, const Box& shape, float width, float opacity = 1);

    /// Beside `point`, on the side that faces away from `away_from`.
    void label(std::string_view term, const Vec3& point, std::string text, const Vec3& away_from);
    void label_on(std::string_view term, const Vec3& point, std::string text) {
        label_toward(term, point, std::move(text), {0, 0});
    }
    /// Puts a handle's own label on that side of it.
    void move_label(std::string_view name, const Vec3& away_from);
    /// A line with a label beside its middle.
    void measure(std::string_view term, const Segment& segment, std::string text, const Vec3& away_from);
    /// The same as a draughtsman's dimension line, `offset` to the side on the screen, for what lies along
    /// the ray. An empty text gives no label.
    void dimension(std::string_view term, const Segment& segment, std::string text, const Vec3& away_from,
                   double offset = 16);

    /// These belong to no term.
    void guide(const Segment& segment);
    void right_angle(const Vec3& corner, const Vec3& toward, const Vec3& and_toward);
    void disc(const Plane& plane, double radius, draw::Color inside, draw::Color rim, draw::Behind behind);

    /// Gives all objects one color, so that a figure stands out against them or shows through.
    void tint_scene(draw::Color color);

    /// Lights a handle, which is in the list already, and drops a line from it to its shadow on the floor.
    void handle(std::string_view name, const draw::Ball& drawn, const Plane& floor);

    draw::DrawList& list;

private:
    using Point = glm::dvec2;

    [[nodiscard]] draw::Color color(std::string_view term) const { return color_of(highlight_.terms, term); }
    /// The length in the world of one interface unit there.
    [[nodiscard]] double unit_at(const Vec3& point) const {
        return world_per_window_unit(list.view, point) * scale();
    }
    [[nodiscard]] std::optional<Point> on_screen(const Vec3& point) const;
    /// Moves a point across the screen by so many interface units.
    [[nodiscard]] Vec3 shifted(const Vec3& point, const Point& by) const;
    /// The unit vector on the screen that is square to a segment and leads away from a point.
    [[nodiscard]] Point side_of(const Segment& segment, const Vec3& away_from) const;
    [[nodiscard]] Point direction_from(const Vec3& from, const Vec3& to) const;
    void label_toward(std::string_view term, const Vec3& point, std::string text, const Point& side);
    void add_line(std::string_view term, draw::Line drawn);
    void note_hover(std::string_view term, const Segment& segment, double radius);
    void note_hover(std::string_view term, double distance);
    [[nodiscard]] std::optional<Point> cursor() const;

    Highlight& highlight_;
};

/// A ball that shows through whatever is in front of it.
[[nodiscard]] inline draw::Ball ball_on_top(const Vec3& center, double radius, draw::Color color = {}) {
    return {center, radius, draw::SizeIn::world, color, 0, draw::Behind::shown};
}

/// The point of a plane that is nearest to another.
[[nodiscard]] Vec3 foot_on(const Plane& plane, const Vec3& point);

} // namespace raypick::editor
