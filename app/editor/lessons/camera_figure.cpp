// What the camera lesson draws, in its two views.

#include "editor/lessons/camera.hpp"

#include "editor/drawing.hpp"
#include "editor/ray_drawing.hpp"

#include <raypick/picking/cast.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <array>

namespace raypick::editor {
namespace {

void draw_frustum_edges(const View& camera, float opacity, Figure& figure) {
    const WindowSize size = camera.viewport().size;
    const std::array<WindowPoint, 4> corners{
        {{0, 0}, {size.width, 0}, {size.width, size.height}, {0, size.height}}};
    const auto edge = [&](std::size_t i) {
        const Ray ray = ray_through(camera, corners[i % 4]);
        return Segment{ray.origin, ray.origin + ray.length * ray.direction};
    };
    for (std::size_t i = 0; i < 4; ++i) {
        figure.line_in_scene("projection", edge(i), 1.2F, opacity);
        figure.line_in_scene("projection", {edge(i).origin, edge(i + 1).origin}, 1.5F);
        figure.line_in_scene("projection", {edge(i).end, edge(i + 1).end}, 1.2F, opacity);
        if (!camera.is_orthographic())
            figure.list.lines.push_back(
                {camera.eye(), edge(i).origin, palette::faded(ink::violet, 0.35F), 1});
    }
}

void draw_axes(std::string_view term, const Mat4& to_world, double length, Figure& figure) {
    const Vec3 origin{to_world[3]};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 tip = origin + length * Vec3{to_world[axis]};
        figure.arrow(term, {origin, tip});
        figure.label(term, tip, std::string(1, "xyz"[axis]), origin);
    }
}

} // namespace

void CameraLesson::illustrate_picture(Figure& figure) const {
    const View view = picture();
    const auto spot = [&](double across, double down) { return ray_through(view, {across, down}).origin; };
    const auto [px, py] = cursor();
    const Vec3 here = spot(px, py);
    const Vec3 middle = spot(width / 2, height / 2);
    if (in_focus(window_space) || at(ndc)) {
        if (at(window_space)) {
            figure.measure("px", {spot(0, py), here}, fmt::format("px {:.0f}", px), spot(px, height / 2 + 1));
            figure.measure("py", {spot(px, 0), here}, fmt::format("py {:.0f}", py),
                           spot(px > 620 ? width + 1 : -1, py));
        } else {
            figure.line_in_scene("px", {spot(0, py), here}, 1.2F, 0.35F);
            figure.line_in_scene("py", {spot(px, 0), here}, 1.2F, 0.35F);
        }
    }
    if (in_focus(ndc) || at(depths) || failure() == not_flipped)
        figure.guide({spot(0, height / 2), spot(width, height / 2)});
    if (in_focus(ndc) || at(depths)) {
        const End end = solve().near_end;
        const Vec3 corner = spot(px, height / 2);
        figure.guide({spot(width / 2, 0), spot(width / 2, height)});
        figure.measure("x", {middle, corner}, "x " + fixed(end.ndc.x), here);
        figure.measure("y", {corner, here}, "y " + fixed(end.ndc.y),
                       px > 620 || px < 180 ? corner + (corner - middle) : middle);
    }
    if (at(ndc)) {
        figure.label("x", spot(1, height / 2), "−1", spot(-100, height / 2));
        figure.label("x", spot(width - 1, height / 2), "1", spot(width + 100, height / 2));
        figure.label("y", spot(width / 2, 1), "1", spot(width / 2, -100));
        figure.label("y", spot(width / 2, height - 1), "−1", spot(width / 2, height + 100));
    }
    if (at(opening))
        figure.label("projection", spot(width / 2, height - 1), "the camera's picture",
                     spot(width / 2, height + 100));
    const double scale = figure.list.view.viewport().size.width / width;
    const WindowPoint offset = figure.list.view.viewport().offset;
    for (const auto& [radius, color] : {std::pair{10.0, palette::casing}, std::pair{9.0, ink::white}})
        draw_circle(figure.list, {offset.x + scale * px, offset.y + scale * py}, radius * figure.scale(),
                    color);
}

void CameraLesson::illustrate_spaces(Figure& figure) const {
    const auto [from, to] = solve();
    const Mat4 to_world = glm::inverse(matrices(picture()).view.matrix);
    if (reached(view_space) && !at(the_ray))
        draw_axes("view", to_world, 0.85, figure);
    if (at(view_space)) {
        // The way to the near point along the eye's axes.
        const Vec3 ahead{to_world * Vec4{0, 0, from.in_view.z, 1}};
        const Vec3 across{to_world * Vec4{from.in_view.x, 0, from.in_view.z, 1}};
        for (const Segment& leg :
             {Segment{eye, ahead}, Segment{ahead, across}, Segment{across, from.in_world}})
            figure.line("view", leg, 1.5F, draw::Stroke::dashed);
    }
    if (in_focus(world_space))
        draw_axes("world", Mat4{1.0}, 1.5, figure);
    if (in_focus(the_ray)) {
        const Vec3 tip = from.in_world + glm::normalize(to.in_world - from.in_world);
        figure.arrow("D", {from.in_world, tip});
        figure.label("D", tip, "D", tip - Vec3{0, 1, 0});
    }
    if (reached(depths) || failure() == no_divide) {
        for (const auto& [name, point] : {std::pair{"near", from.in_world}, std::pair{"far", to.in_world}}) {
            figure.ball(name, {point, 6, draw::SizeIn::screen, {}, 0, draw::Behind::shown});
            figure.label(name, point, name, point + Vec3{0, point == from.in_world ? 1 : -1, 0});
        }
    }
}

void CameraLesson::illustrate(const EditContext& context, Figure& figure) const {
    const View view = picture();
    const Viewport corner = *inset(context);
    draw::DrawList seen = draw_scene(context, View{view.camera(), corner});
    Figure in_inset = figure.in(seen);
    draw_frustum_edges(view, at(view_space) ? 0.9F : 0.45F, figure);

    const Ray ray = ray_through(view, cursor());
    const auto found = hit(context);
    const Vec3 far_point = ray.origin + ray.length * ray.direction;
    figure.line_in_scene("AB", {ray.origin, found ? found->point : far_point});
    if (found && reached(depths))
        figure.guide({found->point, far_point});
    if (!orthographic)
        figure.list.lines.push_back(
            {eye, ray.origin, palette::faded(palette::origin, 0.8F), 1.5F, draw::Stroke::dashed});
    illustrate_spaces(figure);
    illustrate_picture(in_inset);
    if (found) {
        figure.ball("C", {found->point, 6, draw::SizeIn::screen});
        in_inset.ball("C", {found->point, 5, draw::SizeIn::screen, {}, 0, draw::Behind::shown});
    }

    if (const auto ends = failure() != 0 ? wrong_ends() : std::nullopt) {
        const Ray wrong{ends->origin, ends->end - ends->origin, ray.length};
        const bool hides =
            glm::distance(ends->origin, ray.origin) + glm::distance(ends->end, far_point) < 1e-6;
        const auto wrong_hit = cast(context.scene(), wrong, context.picker.filters());
        const Vec3 end =
            wrong_hit ? wrong_hit->point : wrong.origin + wrong.length * glm::normalize(wrong.direction);
        figure.line_in_scene("wrong", {wrong.origin, end});
        figure.dot("wrong", wrong.origin);
        figure.label("wrong", wrong.origin, hides ? "right, by luck" : "wrong ray",
                     wrong.origin + Vec3{0, 1, 0});
        for (Figure* either : {&figure, &in_inset})
            either->dot("wrong", end);
    }

    const auto near_corner = [&](double across, double down) {
        return ray_through(view, {across, down}).origin;
    };
    figure.list.inset_pictures.push_back(
        {figure.list.insets.size(), near_corner(0, 0), near_corner(width, 0), near_corner(0, height), 0.92F});
    const auto [left, top] = corner.offset;
    const double right = left + corner.size.width;
    const double bottom = top + corner.size.height;
    figure.list.paths.push_back(
        {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, true, ink::violet});
    figure.list.insets.push_back(std::move(seen));
}

} // namespace raypick::editor
