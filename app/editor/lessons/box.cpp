#include "editor/lessons/box.hpp"

#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace raypick::editor {
namespace {

constexpr std::array<const char*, 3> slab_names{"x", "y", "z"};

/// The textbook steps. The verdict is the engine's, and does not depend on them.
struct BoxSolution {
    UnitRay ray;
    Box box;
    Vec3 to_lo = (box.min - ray.origin) / ray.direction;
    Vec3 to_hi = (box.max - ray.origin) / ray.direction;
    Vec3 in = glm::min(to_lo, to_hi);
    Vec3 out = glm::max(to_lo, to_hi);

    explicit BoxSolution(const EditContext& context) : ray{context}, box{lesson_geometry<Box>(context)} {
        // A ray that is parallel to a slab is in it always or never.
        for (int axis = 0; axis < 3; ++axis) {
            if (ray.direction[axis] == 0) {
                const bool always = ray.origin[axis] >= box.min[axis] && ray.origin[axis] <= box.max[axis];
                out[axis] = (always ? 1 : -1) * std::numeric_limits<double>::infinity();
                in[axis] = -out[axis];
            }
        }
    }

    [[nodiscard]] double enter() const { return std::max({in.x, in.y, in.z}); }
    [[nodiscard]] double leave() const { return std::min({out.x, out.y, out.z}); }

    [[nodiscard]] NumberLine number_line(int slabs) const {
        NumberLine line = along_segment(ray.length);
        line.from = -0.12 * line.to;
        line.intervals.clear();
        for (int axis = 0; axis < slabs; ++axis)
            line.intervals.push_back({slab_names[axis], slab_names[axis], in[axis], out[axis]});
        return line;
    }
    [[nodiscard]] std::string interval(int axis, std::string_view how) const {
        if (ray.direction[axis] == 0)
            return fmt::format("[D].{0} is 0: the ray is {1} in [{0}:this slab].", slab_names[axis],
                               in[axis] < out[axis] ? "always" : "never");
        return fmt::format("[{0}:in_«{0}»], [{0}:out_«{0}»] = {1} = [{0}:{2}, {3}]", slab_names[axis], how,
                           fixed(in[axis]), fixed(out[axis]));
    }

    /// Where the engine's hit is, or why it has none.
    [[nodiscard]] std::string outcome(const std::optional<SceneHit>& hit) const {
        if (hit && hit->distance == 0)
            return "[A] is on a face, so [C] is at [A].";
        if (hit)
            return hit->front ? "[C] is at [all:enter]." : "[A] is inside, so [C] is at [all:leave].";
        if (enter() > leave())
            return "[all:enter] > [all:leave]: a miss.";
        if (leave() < 0)
            return "The overlap is behind [A]: a miss.";
        if (enter() > ray.length)
            return "The overlap is past [B]: a miss.";
        if (enter() < 0 && leave() > ray.length)
            return "[AB] is inside, and crosses no face: a miss.";
        return "A filter leaves this hit out: a miss.";
    }
};

/// The slab test as it is usually written: in float, by the direction's reciprocal, with no thought for
/// zeros.
struct NaiveSlabs {
    UnitRay ray;
    Box box;
    Vec3f reciprocal = 1.0F / Vec3f{ray.direction};
    Vec3f to_lo = (Vec3f{box.min} - Vec3f{ray.origin}) * reciprocal;
    Vec3f to_hi = (Vec3f{box.max} - Vec3f{ray.origin}) * reciprocal;

    explicit NaiveSlabs(const EditContext& context) : ray{context}, box{lesson_geometry<Box>(context)} {}

    [[nodiscard]] bool hit() const {
        float enter = 0;
        auto leave = static_cast<float>(ray.length);
        for (int axis = 0; axis < 3; ++axis) {
            enter = std::max(enter, std::min(to_lo[axis], to_hi[axis]));
            leave = std::min(leave, std::max(to_lo[axis], to_hi[axis]));
        }
        return enter <= leave;
    }
};

std::string second_slab_prose(double climb) {
    if (climb == 0)
        return "Do the same for [y]. This ray is level, so it crosses neither plane.";
    if (climb < 0)
        return "Do the same for [y]. This ray goes down, so its line meets the upper plane first: that is "
               "why the two distances are sorted.";
    return "Do the same for [y]. This ray goes up, so its line meets the lower plane first. Going down "
           "reverses that, so the two distances are sorted.";
}

/// The slab's two planes, a little larger than the box, and the points where the ray crosses them.
void draw_slab(const BoxSolution& solved, int axis, Figure& figure) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const Box wide{solved.box.min - 0.85, solved.box.max + 0.85};
    for (const double level : {solved.box.min[axis], solved.box.max[axis]}) {
        std::array<Vec3, 4> corners{};
        for (std::size_t i = 0; i < 4; ++i) {
            corners[i][axis] = level;
            corners[i][u] = i == 1 || i == 2 ? wide.max[u] : wide.min[u];
            corners[i][v] = i >= 2 ? wide.max[v] : wide.min[v];
        }
        figure.fill(slab_names[axis], {corners[0], corners[1], corners[2]}, 0.11F);
        figure.fill(slab_names[axis], {corners[0], corners[2], corners[3]}, 0.11F);
        for (std::size_t i = 0; i < 4; ++i)
            figure.line_in_scene(slab_names[axis], {corners[i], corners[(i + 1) % 4]}, 1.2F, 0.7F);
    }
}

} // namespace

LessonInfo BoxLesson::info() const {
    return {{{"lo", palette::text},
             {"hi", palette::text},
             {"x", ink::pink},
             {"y", ink::gold},
             {"z", ink::cyan},
             {"all", ink::violet}},
            overlap,
            {"A zero in D", "Zero, on a face"},
            {"ray_box.hpp"}};
}

std::vector<Page> BoxLesson::steps(const EditContext& context) const {
    const BoxSolution solved{context};
    NumberLine all = solved.number_line(3);
    all.intervals.push_back({"all", "all", solved.enter(), solved.leave()});
    all.points.insert(all.points.end(), {{"all", "enter", solved.enter()}, {"all", "leave", solved.leave()}});
    return {
        {"A ray and a box", "Drag [A], [B], or the corners [lo] and [hi], and watch the red [C]."},
        {"One slab",
         "Forget y and z. What is left of the box is a [x:slab] between two planes. A line that crosses them "
         "does so at the distances [x:a] and [x:b], and is inside in between.",
         {"[x:a] = «[lo].x − [A].x // [D].x»,   [x:b] = «[hi].x − [A].x // [D].x»",
          solved.interval(0, "min(a, b), max(a, b)")},
         solved.number_line(1)},
        {"A second slab",
         second_slab_prose(solved.ray.direction.y),
         {solved.interval(1, "likewise")},
         solved.number_line(2)},
        {"And the third",
         "Now [z]. The box is the space that is in all three slabs at once. Is there a stretch of the "
         "ray that is, too?",
         {solved.interval(2, "likewise")},
         solved.number_line(3)},
        {"The overlap",
         "The overlap runs from the last way in to the first way out. Drag [B] up until the ray leaves one "
         "slab before it enters another.",
         {fmt::format("[all:enter] = max([x:in_«x»], [y:in_«y»], [z:in_«z»]) = [all:{}]",
                      fixed(solved.enter())),
          fmt::format("[all:leave] = min([x:out_«x»], [y:out_«y»], [z:out_«z»]) = [all:{}]",
                      fixed(solved.leave())),
          "hit if  [all:enter] ≤ [all:leave], and either is on [AB]",
          solved.outcome(context.picker.segment().hit)},
         all}};
}

void BoxLesson::set_up_failure(const EditContext& context) {
    const double level = failure() == zero ? 2.2 : lesson_geometry<Box>(context).max.y;
    move_segment(context, {{-3, level, 1.8}, {3, level, -1.4}});
}

Page BoxLesson::failure_page(const EditContext& context) const {
    const NaiveSlabs naive{context};
    const BoxSolution solved{context};
    const bool within = naive.hit() && solved.enter() < 0 && solved.leave() > solved.ray.length;
    const std::vector<std::string> formulas{
        fmt::format("[y:a] = «[lo].y − [A].y // [D].y» = [y:{}]", fixed(naive.to_lo.y)),
        fmt::format("[y:b] = «[hi].y − [A].y // [D].y» = [y:{}]", fixed(naive.to_hi.y)),
        fmt::format("The usual code says [{}]{}.", naive.hit() ? "C:hit" : "wrong:miss",
                    within ? ": its box is solid" : "")};
    // A drag or a typed number can lead from one of these cases to any other.
    if (std::isnan(naive.to_lo.y) || std::isnan(naive.to_hi.y))
        return {"Zero, on a face",
                "A level ray that lies in one of the planes gives 0 / 0: NaN. Then min and max answer by the "
                "order of their arguments. Test for a zero first: the ray is then in that slab if [A] is.",
                formulas};
    if (std::isfinite(naive.reciprocal.y))
        return {
            "No zero now",
            "[AB] slopes, so it is safe to divide by [D].y. Undo the move, or give [A] and [B] the same y.",
            formulas, solved.number_line(3)};
    return {"A zero in the direction",
            fmt::format(
                "A level ray has [D].y = 0. Dividing by it gives infinities, which happen to be right: this "
                "ray is {} in the [y] slab. On a face, that luck ends.",
                naive.to_lo.y == naive.to_hi.y ? "never" : "always"),
            formulas, solved.number_line(3)};
}

std::vector<Handle> BoxLesson::own_handles(const EditContext& context) {
    constexpr double thinnest = 0.1;
    std::vector<Handle> all = segment_handles(context, end_ball());
    const Box box = lesson_geometry<Box>(context);

    all.push_back({"lo", ball_on_top(box.min, 0.1, palette::text), [=](const Vec3& to) {
                       set_lesson_geometry(context, Box{glm::min(to, box.max - thinnest), box.max});
                   }});
    all.push_back({"hi", ball_on_top(box.max, 0.1, palette::text), [=](const Vec3& to) {
                       set_lesson_geometry(context, Box{box.min, glm::max(to, box.min + thinnest)});
                   }});
    return all;
}

void BoxLesson::illustrate_slabs(const EditContext& context, Figure& figure) const {
    const BoxSolution solved{context};
    const UnitRay& ray = solved.ray;
    // An endless interval is drawn a little past the segment's ends.
    const auto stretch = [&](double from, double to) {
        return Segment{ray.at(std::max(from, -0.1 * ray.length)), ray.at(std::min(to, 1.1 * ray.length))};
    };
    for (int axis = 0; axis < 3; ++axis) {
        if (at(x_slab + axis) || (failure() != 0 && axis == 1)) {
            draw_slab(solved, axis, figure);
            figure.dot(slab_names[axis], ray.at(solved.in[axis]));
            figure.dot(slab_names[axis], ray.at(solved.out[axis]));
        }
        const bool in_sight = solved.in[axis] <= std::min(solved.out[axis], 1.1 * ray.length) &&
                              solved.out[axis] >= -0.1 * ray.length;
        if ((reached(x_slab + axis) || failure() == zero) && in_sight)
            figure.dimension(slab_names[axis], stretch(solved.in[axis], solved.out[axis]), "",
                             ray.origin - Vec3{0, 1, 0}, 42 - 13 * axis);
    }
}

void BoxLesson::illustrate(const EditContext& context, Figure& figure) const {
    const BoxSolution solved{context};
    const UnitRay& ray = solved.ray;
    const auto& hit = context.picker.segment().hit;
    const Vec3 middle = 0.5 * (solved.box.min + solved.box.max);
    figure.move_label("lo", solved.box.min + Vec3{-1, 1, 0});
    figure.move_label("hi", middle);
    figure.move_label("A", ray.at(1) + Vec3{0, 1, 0});
    draw_box(figure.list, solved.box, {}, palette::faded(palette::text, 0.6F), 1.2F);
    if (!at(opening))
        figure.tint_scene({0.6F, 0.62F, 0.72F, 0.16F});
    const bool shows_overlap = reached(overlap) && solved.enter() <= solved.leave();
    if (const int axis = step() - x_slab; axis >= 0 && axis < 3 && at(step()))
        draw_ray(context, figure, {solved.in[axis], solved.out[axis]});
    else if (shows_overlap)
        draw_ray(context, figure, {solved.enter(), solved.leave()});
    else
        draw_ray(context, figure);

    illustrate_slabs(context, figure);
    if (in_focus(x_slab) || failure() != 0) {
        figure.arrow("D", {ray.origin, ray.at(1)});
        figure.label("D", ray.at(0.8), "D", ray.at(0.8) + Vec3{0.5, 1, 0});
    }
    if (shows_overlap) {
        const Segment within{ray.at(solved.enter()), ray.at(solved.leave())};
        figure.line("all", within, 5);
        figure.label("all", within.origin, "enter", within.origin + Vec3{1, 0.6, -0.5});
        figure.label("all", within.end, "leave", within.end + Vec3{0.5, 1, 0});
    }
    if (failure() != 0 && hit && !NaiveSlabs{context}.hit())
        figure.measure("wrong", {hit->point, ray.at(ray.length)}, "the usual code: a miss", middle);

    if (hit && (at(opening) || reached(overlap) || failure() != 0))
        figure.ball("C", ball_on_top(hit->point, 0.11), reached(overlap) ? "" : "C");
    else if (at(opening))
        draw_segment_miss(context, figure.list);
}

} // namespace raypick::editor
