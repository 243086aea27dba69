#include "editor/lessons/transform.hpp"

#include "editor/document/placement.hpp"
#include "editor/lessons/transform_solution.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// How near to its box's center the corner can be dragged.
constexpr double least_corner_reach = 0.25;

constexpr const char* no_inverse = "[P] is flat, so [M] has no inverse.";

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
    if (!p.has_inverse())
        return {no_inverse};
    return {"[A′] = inverse([M])·([A], 1) = " + fixed(p.origin),
            "[D′] = inverse([M])·([D], 0) = " + fixed(p.direction)};
}

std::vector<std::string> same_t_formulas(const TransformSolution& solved) {
    const CarriedRay& p = solved.boxes[0];
    if (!p.has_inverse())
        return {no_inverse};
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
             {"hi", draw::palette::text},
             {"hi′", draw::palette::text},
             {"M", ink::violet},
             {"A′", draw::palette::origin},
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
        {"A ray and two objects",
         "Drag [A], [B], [P] or [Q], and watch the red [C]. A matrix places each box."},
        {"Its own space",
         "In [own:its own space], [P] lies along the axes, as the slab test needs. Its model matrix [M] "
         "takes it to the world. Drag [hi]: only [M] changes.",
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
    place_lesson_box(context, p.id, moved(larger, {1.55 * along}));
    place_lesson_box(context, q.id, moved(context.document.item(q.id).placement, {-3.05 * along}));
}

Page TransformLesson::failure_page(const EditContext& context) const {
    const TransformSolution solved{context};
    const auto answer = solved.answer_with(failure());
    const bool right = solved.is_right(answer);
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
            "seems nearer. Drag [hi] toward [P] until it picks the nearer box.",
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

std::vector<Handle> TransformLesson::own_handles(const EditContext& context) {
    std::vector<Handle> all = segment_handles(context, end_ball());
    const TransformSolution solved{context};
    const LessonInfo fixed_part = info();
    for (const CarriedRay& carried : solved.boxes) {
        const Vec3 from = carried.position();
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
        all.push_back({"hi", ball_on_top(from, 0.1, draw::palette::text), pull});
    }
    return all;
}

} // namespace raypick::editor
