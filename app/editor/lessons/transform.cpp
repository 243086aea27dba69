#include "editor/lessons/transform.hpp"

#include "editor/document/placement.hpp"
#include "editor/lessons/transform_solution.hpp"
#include "editor/ray_drawing.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// Past this many steps, their dots would run together.
constexpr int most_step_dots = 40;
/// How near to its box's center the corner can be dragged.
constexpr double least_corner_reach = 0.25;
constexpr Vec3 upward{0, 1, 0};

Vec3 position_of(const CarriedRay& carried) {
    return transformed(carried.model, Vec3{0, 0, 0});
}

std::optional<BoxAnswer> mistaken_answer(const TransformSolution& solved, int failure) {
    if (failure == TransformLesson::world_ray)
        return solved.nearest_untransformed();
    return failure == TransformLesson::own_units ? solved.nearest_in_own_units() : solved.last_found();
}

/// Two boxes that are hit at one point are both right.
bool is_right(const std::optional<BoxAnswer>& answer, const TransformSolution& solved) {
    const auto right = solved.nearest();
    return answer && right ? std::abs(answer->t - right->t) <= 1e-9 * right->t : !answer && !right;
}

/// Why the ray cannot be carried into the box's space, if it cannot.
std::optional<std::string> carrying_obstacle(const TransformSolution& solved, const CarriedRay& carried) {
    if (!(solved.ray.length > 0))
        return "[A] and [B] are one point, so there is no ray.";
    if (!carried.has_inverse())
        return fmt::format("[{}] is flat, so its matrix has no inverse.", carried.name);
    return std::nullopt;
}

std::string hit_formula(const CarriedRay& carried, std::string_view quantity, std::optional<double> value) {
    return value ? fmt::format("For [{0}]:  {1} = [{0}:{2}]", carried.name, quantity, fixed(*value))
                 : fmt::format("For [{}]:  no hit", carried.name);
}

NumberLine hits_along_segment(const TransformSolution& solved) {
    NumberLine line = along_segment(solved.ray.length);
    line.from = -0.05 * line.to;
    line.intervals.clear();
    for (const CarriedRay& carried : solved.boxes)
        if (carried.t)
            line.intervals.push_back({carried.name, carried.name, 0, *carried.t});
    return line;
}

std::vector<std::string> carry_formulas(const TransformSolution& solved) {
    const CarriedRay& p = solved.boxes[0];
    if (const auto obstacle = carrying_obstacle(solved, p))
        return {*obstacle};
    return {"[A′] = inverse([M])·([A], 1) = " + fixed(p.origin),
            "[D′] = inverse([M])·([D], 0) = " + fixed(p.direction)};
}

std::vector<std::string> same_t_formulas(const TransformSolution& solved) {
    const CarriedRay& p = solved.boxes[0];
    if (const auto obstacle = carrying_obstacle(solved, p))
        return {*obstacle};
    std::vector<std::string> formulas{"|[D]| = 1,   |[D′]| = " + fixed(glm::length(p.direction))};
    if (p.t)
        formulas.insert(formulas.end(), {fmt::format("[t] = slab test of [A′], [D′] = [t:{}]", fixed(*p.t)),
                                         "hit on [P] = [A] + [D]·[t]"});
    else
        formulas.emplace_back("No hit on [P], in either space.");
    return formulas;
}

std::vector<std::string> nearest_formulas(const TransformSolution& solved) {
    const auto best = solved.nearest();
    return {hit_formula(solved.boxes[0], "t", solved.boxes[0].t),
            hit_formula(solved.boxes[1], "t", solved.boxes[1].t),
            best ? fmt::format("[C] is on [{}].", best->name) : "There is no hit to keep."};
}

io::Placement resized(const io::Placement& placement, double factor) {
    const Vec3 center = transformed(io::to_transform(placement), Vec3{0, 0, 0});
    return moved(placement,
                 {.stretch = Transform::from_trs(center, {}, Vec3{factor}) * Transform::from_trs(-center)});
}

/// Turns and resizes a box about its center, so that the point `from` of it goes to `to`.
io::Placement pulled_by_corner(const io::Placement& placement, const Vec3& from, const Vec3& to) {
    const Vec3 center = transformed(io::to_transform(placement), Vec3{0, 0, 0});
    const Vec3 before = from - center;
    const Vec3 after = to - center;
    if (before == Vec3{0, 0, 0} || after == Vec3{0, 0, 0})
        return placement;
    // This is the shortest turn, as a quaternion of any length. It is zero for opposite directions.
    const Vec3 axis = glm::cross(before, after);
    Rotation turn{axis.x, axis.y, axis.z, glm::length(before) * glm::length(after) + glm::dot(before, after)};
    const double size = std::hypot(glm::length(axis), turn.w);
    turn = size > 0 ? Rotation{turn.x / size, turn.y / size, turn.z / size, turn.w / size} : Rotation{};
    const double factor = std::max(glm::length(after), least_corner_reach) / glm::length(before);
    return resized(moved(placement, {.turn = turn, .pivot = center}), factor);
}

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

void place_lesson_box(const EditContext& context, ObjectId id, const io::Placement& placement) {
    Item item = context.document.item(id);
    item.placement = placement;
    context.document.replace(id, std::move(item));
    context.picker.forget_click();
}

LessonInfo TransformLesson::info() const {
    return {{{"P", ink::pink},
             {"Q", ink::cyan},
             {"own", {0.78F, 0.81F, 0.9F}},
             {"hi", palette::text},
             {"hi′", palette::text},
             {"M", ink::violet},
             {"A′", palette::origin},
             {"D′", ink::white},
             {"t", ink::gold}},
            nearest,
            {"World ray", "Own units", "Last hit"},
            {"ray_box.hpp", "ray_objects.hpp"}};
}

std::vector<Page> TransformLesson::steps(const EditContext& context) const {
    const TransformSolution solved{context};
    const CarriedRay& p = solved.boxes[0];
    return {
        {"A ray and two objects", "Drag [A], [B], [P] or [Q], and watch the red [C]. A real program places "
                                  "each object with a matrix, as here."},
        {"Its own space",
         "In [own:its own space], [P] lies along the axes, as the slab test needs. Its model matrix [M] "
         "takes "
         "it to the world. Drag [hi]: only [M] changes.",
         {"[M] = translate · rotate · scale",
          "[hi] = [M]·([hi′], 1) = " + fixed(transformed(p.model, p.box.max))}},
        {"Carry the ray there",
         "The inverse of [M] goes the other way. The 0 keeps [D] from being translated. Drag [P]: "
         "in [own:its own space], the ray moves instead.",
         carry_formulas(solved)},
        {"The same t",
         "Do not normalize [D′]. A step of [D′] there is then a step of [D] here, so one [t] serves both. "
         "Drag [hi] to resize [P], and count the steps.",
         same_t_formulas(solved)},
        {"The nearest wins",
         "Carry the ray into each object's space, and keep the smallest t. Drag [Q] onto the ray between "
         "[A] and [P].",
         nearest_formulas(solved), hits_along_segment(solved)}};
}

void TransformLesson::set_up_failure(const EditContext& context) {
    if (failure() != own_units)
        return;
    // The small box goes in front, and the large one grows.
    const TransformSolution solved{context};
    const auto& [p, q] = solved.boxes;
    const Vec3 along = solved.ray.direction;
    const io::Placement larger = resized(context.document.item(p.id).placement, 1.35);
    place_lesson_box(context, p.id, moved(larger, {1.4 * along}));
    place_lesson_box(context, q.id, moved(context.document.item(q.id).placement, {-3.2 * along}));
}

Page TransformLesson::failure_page(const EditContext& context) const {
    const TransformSolution solved{context};
    const auto answer = mistaken_answer(solved, failure());
    const bool right = is_right(answer, solved);
    std::string outcome;
    if (!answer)
        outcome = right ? "It misses, and so does correct code." : "It [wrong:misses].";
    else if (right)
        outcome = fmt::format("It picks [{}], which is right by luck.", answer->name);
    else if (failure() == world_ray)
        outcome = fmt::format("It hits [wrong:the unmoved box], at {}.", fixed(answer->t));
    else
        outcome = fmt::format("It picks [{}], [wrong:the farther hit].", answer->name);

    const auto& [p, q] = solved.boxes;
    if (failure() == world_ray)
        return {
            "The ray is not carried",
            "This code forgets the matrix, and tests [AB] against [own:the box at the origin]. Drag [B] into "
            "that box.",
            {outcome}};
    if (failure() == own_units)
        return {
            "Each in its own units",
            "This code normalizes D′, so it measures in each box's [own:own space], where a larger object "
            "seems nearer. Drag [hi] to shrink [P].",
            {hit_formula(p, "t·|D′|", p.own_distance()), hit_formula(q, "t·|D′|", q.own_distance()),
             outcome}};
    return {
        "The last hit",
        "This code tests [P], then [Q], and keeps each hit without comparing. Drag [Q] onto the ray between "
        "[A] and [P], and the bug hides.",
        {hit_formula(p, "t", p.t), hit_formula(q, "t", q.t), outcome}};
}

bool TransformLesson::shows_corner() const {
    return (reached(own_space) && !at(nearest)) || failure() == own_units;
}

bool TransformLesson::shows_own_space() const {
    return reached(own_space) || failure() == world_ray || failure() == own_units;
}

Plane TransformLesson::floor(const EditContext& context) const {
    // Lines down to the ground would cross the box's own space. A floor with no normal takes none.
    return {context.document.ground.point, shows_own_space() ? Vec3{0, 0, 0} : upward};
}

std::vector<Handle> TransformLesson::own_handles(const EditContext& context) {
    std::vector<Handle> all = segment_handles(context, end_ball());
    const TransformSolution solved{context};
    const LessonInfo fixed_part = info();
    for (const CarriedRay& carried : solved.boxes) {
        const Vec3 from = position_of(carried);
        const auto move = [context, from, id = carried.id,
                           placement = context.document.item(carried.id).placement](const Vec3& to) {
            place_lesson_box(context, id, moved(placement, {to - from}));
        };
        all.push_back(
            {carried.name, ball_on_top(from, 0.11, color_of(fixed_part.terms, carried.name)), move});
    }
    if (shows_corner()) {
        const CarriedRay& p = solved.boxes[0];
        const Vec3 from = transformed(p.model, p.box.max);
        const auto pull = [context, from, id = p.id,
                           placement = context.document.item(p.id).placement](const Vec3& to) {
            place_lesson_box(context, id, pulled_by_corner(placement, from, to));
        };
        all.push_back({"hi", ball_on_top(from, 0.1, palette::text), pull});
    }
    return all;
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
        figure.label("M", glm::mix(across.origin, across.end, 0.3), "M", position_of(q));
        figure.dot("hi′", across.origin);
        figure.label("hi′", across.origin, "hi′", p.box.min);
    }
    if (at(carry)) {
        figure.arrow("M", {glm::mix(ray.origin, p.origin, 0.08), glm::mix(ray.origin, p.origin, 0.96)});
        figure.label("M", glm::mix(ray.origin, p.origin, 0.55), "inverse(M)", position_of(p));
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
    const auto answer = mistaken_answer(solved, failure());
    if (failure() == own_units) {
        for (const CarriedRay& carried : solved.boxes) {
            if (const auto distance = carried.own_distance()) {
                draw_carried_ray(carried, *carried.t, figure);
                figure.dot(carried.name, carried.at(*carried.t));
                figure.label(carried.name, carried.origin, fixed(*distance), carried.at(1));
            }
        }
    }
    if (is_right(answer, solved))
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
