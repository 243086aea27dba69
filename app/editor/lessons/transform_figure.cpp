// What the transform lesson draws.

#include "editor/document/placement.hpp"
#include "editor/lessons/transform.hpp"
#include "editor/lessons/transform_solution.hpp"
#include "editor/ray_drawing.hpp"

#include <glm/common.hpp>

namespace raypick::editor {
namespace {

/// Past this many steps, their dots would run together.
constexpr int most_step_dots = 40;
constexpr Vec3 upward{0, 1, 0};

void outline_box(std::string_view term, const Box& box, const Transform& model, Figure& figure) {
    draw::DrawList edges;
    draw_box(edges, box, model, {}, 1);
    for (const draw::Line& edge : edges.lines)
        figure.line_in_scene(term, {edge.from, edge.to}, 1.5F, 0.85F);
}

/// The box before its model matrix, with a faint skin, since it is no object of the scene.
void draw_own_space(const Box& box, Figure& figure) {
    const draw::Color stage = palette::faded(palette::text, 0.07F);
    figure.disc({{0, box.min.y, 0}, upward}, 1.3, stage, palette::faded(stage, 0.2F), draw::Behind::shown);
    outline_box("own", box, {}, figure);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double level : {box.min[axis], box.max[axis]}) {
            Vec3 low = box.min;
            Vec3 high = box.max;
            low[axis] = high[axis] = level;
            for (const int side : {(axis + 1) % 3, (axis + 2) % 3}) {
                Vec3 corner = low;
                corner[side] = high[side];
                figure.fill("own", {low, corner, high}, 0.05F);
            }
        }
    }
    const Vec3 below{center_of(box).x, box.min.y, box.max.z};
    figure.label("own", below, "own space", below + upward);
}

void draw_own_axes(const Box& box, Figure& figure) {
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 tip{0, 0, 0};
        tip[axis] = box.max[axis] + (axis == 2 ? 1.3 : 0.6);
        figure.guide({{0, 0, 0}, tip});
        figure.label("own", tip, std::string(1, "xyz"[axis]), {0, 0, 0});
    }
}

void draw_carried_ray(const CarriedRay& carried, double out_to, Figure& figure) {
    figure.line(carried.name, {carried.origin, carried.at(out_to)}, 2.5F);
    figure.dot("A′", carried.origin, 11);
}

/// A dot at each whole t up to the hit, in the world and in the box's own space.
void draw_same_steps(const TransformSolution& solved, const CarriedRay& carried, Figure& figure) {
    const double end = carried.t.value_or(solved.ray.length);
    for (int step = 1; step <= end && end <= most_step_dots; ++step) {
        figure.dot("D", solved.ray.at(step), 7);
        figure.dot("D′", carried.at(step), 7);
    }
    if (!carried.t)
        return;
    const std::string text = "t " + fixed(*carried.t);
    figure.dimension("t", {solved.ray.origin, solved.ray.at(*carried.t)}, text, solved.ray.origin - upward);
    figure.dimension("t", {carried.origin, carried.at(*carried.t)}, text, carried.origin - upward);
    figure.dot("t", solved.ray.at(*carried.t));
    figure.dot("t", carried.at(*carried.t));
}

/// Each box's t, as a dimension along AB.
void draw_each_t(const TransformSolution& solved, Figure& figure) {
    double offset = 14;
    for (const CarriedRay& carried : solved.boxes) {
        if (carried.t) {
            figure.dimension(carried.name, {solved.ray.origin, solved.ray.at(*carried.t)}, "",
                             solved.ray.origin + upward, offset);
            figure.dot(carried.name, solved.ray.at(*carried.t));
        }
        offset += 12;
    }
}

} // namespace

bool TransformLesson::shows_own_space() const {
    return reached(own_space) || failure() == world_ray || failure() == own_units;
}

Plane TransformLesson::floor(const EditContext& context) const {
    // Lines down to the ground would cross the box's own space. A floor with no normal takes none.
    return {context.document.ground.point, shows_own_space() ? Vec3{0, 0, 0} : upward};
}

void TransformLesson::illustrate_steps(const EditContext& context, Figure& figure) const {
    const TransformSolution solved{context};
    const UnitRay& ray = solved.ray;
    const auto& [p, q] = solved.boxes;
    if (at(own_space))
        draw_own_axes(p.box, figure);
    if (in_focus(own_space)) {
        const Segment across{p.box.max, transformed(p.model, p.box.max)};
        figure.arrow("M",
                     {glm::mix(across.origin, across.end, 0.05), glm::mix(across.origin, across.end, 0.95)});
        figure.label("M", glm::mix(across.origin, across.end, 0.3), "M", q.position());
        figure.dot("hi′", across.origin);
        figure.label("hi′", across.origin, "hi′", p.box.min);
    }
    if (at(carry)) {
        figure.arrow("M", {glm::mix(ray.origin, p.origin, 0.08), glm::mix(ray.origin, p.origin, 0.96)});
        figure.label("M", glm::mix(ray.origin, p.origin, 0.55), "inverse(M)", p.position());
    }
    if (reached(carry)) {
        draw_carried_ray(p, ray.length, figure);
        figure.label("A′", p.origin, "A′", p.at(1));
    }
    if (reached(carry) && !at(nearest)) {
        figure.arrow("D", {ray.origin, ray.at(1)});
        figure.label("D", ray.at(0.8), "D", ray.at(0.8) + (at(carry) ? -upward : upward));
        figure.arrow("D′", {p.origin, p.at(1)});
        figure.label("D′", p.at(0.8), "D′", p.at(0.8) + upward);
    }
    if (in_focus(same_t))
        draw_same_steps(solved, p, figure);
    if (at(nearest)) {
        draw_carried_ray(q, ray.length, figure);
        figure.label("A′", q.origin, "A′", q.origin + upward);
        draw_each_t(solved, figure);
        for (const CarriedRay& carried : solved.boxes)
            if (carried.t)
                figure.dot(carried.name, carried.at(*carried.t));
    }
}

void TransformLesson::illustrate_failure(const EditContext& context, Figure& figure) const {
    const TransformSolution solved{context};
    const auto answer = solved.answer_with(failure());
    if (failure() == own_units) {
        for (const CarriedRay& carried : solved.boxes) {
            if (const auto distance = carried.own_distance()) {
                draw_carried_ray(carried, *carried.t, figure);
                figure.dot(carried.name, carried.at(*carried.t));
                figure.label(carried.name, carried.origin, fixed(*distance), carried.at(1));
            }
        }
    }
    if (solved.is_right(answer))
        return;
    const Vec3 end = solved.ray.at(answer ? answer->t : solved.ray.length);
    if (const auto right = solved.nearest(); right && (!answer || right->t < answer->t))
        figure.line("wrong", {solved.ray.at(right->t), end});
    if (answer)
        figure.dot("wrong", end, 11);
    const Vec3 named = answer ? end : glm::mix(solved.ray.origin, end, 0.7);
    figure.label("wrong", named, answer ? "wrong hit" : "goes through", named + upward);
}

void TransformLesson::illustrate(const EditContext& context, Figure& figure) const {
    const TransformSolution solved{context};
    for (const CarriedRay& carried : solved.boxes)
        outline_box(carried.name, carried.box, carried.model, figure);
    figure.move_label("A", solved.ray.at(1));
    if (shows_own_space())
        draw_own_space(solved.boxes[0].box, figure);
    draw_ray(context, figure);
    if (failure() != 0)
        illustrate_failure(context, figure);
    else
        illustrate_steps(context, figure);

    if (const auto& hit = context.picker.segment().hit)
        figure.ball("C", ball_on_top(hit->point, 0.1),
                    at(opening) || at(nearest) || failure() != 0 ? "C" : "");
    else if (at(opening))
        draw_segment_miss(context, figure.list);
}

} // namespace raypick::editor
