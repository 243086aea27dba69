#include "editor/lessons/bvh.hpp"

#include "editor/document/placement.hpp"
#include "editor/ray_drawing.hpp"
#include "report/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace raypick::editor {
namespace {

const Object& lesson_object(const EditContext& context) {
    return context.scene().object(context.document.ids().front());
}

Vec3 mesh_position(const EditContext& context) {
    return transformed(lesson_object(context).transform, Vec3{0, 0, 0});
}

void move_mesh_to(const EditContext& context, const Vec3& to) {
    const Motion motion{to - mesh_position(context)};
    context.document.replace(context.document.ids().front(), moved(lesson_item(context), {}, motion));
    context.picker.forget_click();
}

void draw_children(const BvhVisit& visit, Figure& figure) {
    for (const Box& box : visit.skipped)
        figure.box("skipped", box, 1, 0.4F);
    for (const Box& box : visit.entered)
        figure.box("entered", box, 2);
}

void draw_tested(const BvhVisit& visit, Figure& figure) {
    for (const Triangle& triangle : visit.tested) {
        figure.fill("tested", triangle, 0.6F);
        for (const Segment& edge : {Segment{triangle.a, triangle.b}, Segment{triangle.b, triangle.c},
                                    Segment{triangle.c, triangle.a}})
            figure.list.lines.push_back(
                {edge.origin, edge.end, ink::gold, 1, draw::Stroke::solid, draw::Behind::shown});
    }
}

/// From the hit that was lost to where the ray went instead.
void draw_stale_answer(const Segment& overshoot, const BvhWalk& walk, Figure& figure) {
    const Vec3 named = 0.15 * overshoot.origin + 0.85 * overshoot.end;
    figure.line("wrong", overshoot);
    figure.label("wrong", named, walk.hit ? "stale: hits here" : "stale: goes through",
                 named + Vec3{0, 1, 0});
}

std::string children_words(const BvhVisit& visit) {
    return fmt::format("[entered:{} entered],  [skipped:{} skipped]", visit.entered.size(),
                       visit.skipped.size());
}

} // namespace

LessonInfo BvhLesson::info() const {
    return {{{"mesh", ink::white},
             {"node", ink::pink},
             {"entered", ink::cyan},
             {"skipped", {0.7F, 0.73F, 0.82F}},
             {"tested", ink::gold}},
            tally,
            {"Stale boxes"},
            {"ray_box.hpp", "ray_triangle.hpp", "ray_bvh.hpp"}};
}

void BvhLesson::start(const EditContext& context) {
    context.document.ground.point.y = 0;
    built_under_ = lesson_object(context).transform;
}

void BvhLesson::update(const EditContext& context) {
    const Segment& segment = *context.document.segment();
    const QueryOptions filters = context.picker.filters();
    walk_ = failure() == stale ? walk_stale_bvh(lesson_object(context), built_under_, segment, filters.cull)
                               : walk_bvh(context.scene(), context.document.ids().front(), segment, filters);
    Lesson::update(context);
}

int BvhLesson::shown_visit() const {
    return std::max(std::min(visit, static_cast<int>(walk_.visits.size()) - 1), 0);
}

Page BvhLesson::visit_page(const std::string& root_outcome) const {
    Page page{"Down the tree", "Each box that is entered holds smaller ones, down to a leaf of a few "
                               "triangles. The nearest goes first, and a hit rules out every box behind it."};
    if (walk_.visits.empty())
        page.formulas = {root_outcome};
    if (walk_.visits.empty() || everything())
        return page;
    const BvhVisit& here = walk_.visits[static_cast<std::size_t>(shown_visit())];
    page.formulas = {fmt::format("A [node:{}] at depth {}, over {}:", here.tested.empty() ? "node" : "leaf",
                                 here.depth, report::count(here.triangles_below, "triangle")),
                     here.tested.empty() ? children_words(here)
                                         : fmt::format("[tested:{} tested]", here.tested.size())};
    if (&here == &walk_.visits.back())
        page.formulas.emplace_back(walk_.hit ? "No box is left before [C:the hit]: done."
                                             : "No box is left: [wrong:a miss].");
    return page;
}

std::vector<Page> BvhLesson::steps(const EditContext& context) const {
    const std::size_t all = context.document.triangle_count();
    const std::string every = report::count(all, "triangle");
    const std::size_t tests = walk_.boxes_tested + walk_.triangles_tested;
    const std::string root_outcome = walk_.visits.empty()
                                         ? fmt::format("It misses [node:the box]: 1 test saves {}.", every)
                                         : "It enters [node:the box], so look inside.";
    const auto bar = [](const char* term, const char* label, std::size_t count) {
        return NumberLine::Interval{term, label, 0, static_cast<double>(count)};
    };
    std::vector<Page> pages{
        {"A ray and a mesh", fmt::format("Drag [A] or [B] across the knot. It is one object of {}, and the "
                                         "ray is tested against only a few.",
                                         every)},
        {"One box around it all",
         "A box is a cheap test. If the ray misses [node:this one], it misses everything inside. Drag [B] "
         "to below [A], and see.",
         {root_outcome}},
        {"Boxes in boxes",
         "The triangles are sorted into up to 16 groups of neighbors, each in its own box. That is a "
         "bounding volume hierarchy, or BVH. The ray skips a box that it misses, or that lies behind a hit.",
         {walk_.visits.empty() ? root_outcome : "Of these boxes: " + children_words(walk_.visits.front())}},
        visit_page(root_outcome),
        {"What it saved",
         "This is the engine's own tree, and all that this ray did in it. Sixteen times the triangles would "
         "add only about one more level.",
         {fmt::format("[entered:{}] + [tested:{}] = {}", report::count(walk_.boxes_tested, "box test"),
                      report::count(walk_.triangles_tested, "triangle"), tests),
          fmt::format("With no tree: {:.0f} times as many.",
                      static_cast<double>(all) / static_cast<double>(tests))},
         NumberLine{0,
                    static_cast<double>(all),
                    {bar("skipped", "no tree", all), bar("entered", "boxes", walk_.boxes_tested),
                     bar("tested", "triangles", walk_.triangles_tested)}}}};
    // The second step has the student make a miss, which leaves the later ones nothing to show.
    if (walk_.visits.empty())
        for (Page& page : std::span{pages}.subspan(children))
            page.prose += " Drag [B] back across the knot to see the tree at work.";
    return pages;
}

void BvhLesson::set_up_failure(const EditContext& context) {
    move_mesh_to(context, transformed(built_under_, Vec3{0, 0, 0}) + Vec3{0.45, 0.6, 0});
}

bool BvhLesson::loses_hit(const EditContext& context) const {
    const auto& hit = context.picker.segment().hit;
    return hit && !(walk_.hit && glm::distance(hit->point, *walk_.hit) < 1e-4);
}

Page BvhLesson::failure_page(const EditContext& context) const {
    std::string outcome = "For this ray, the stale tree happens to be right.";
    if (loses_hit(context))
        outcome =
            walk_.hit ? "The stale tree gives [wrong:a farther hit]." : "The stale tree [wrong:misses].";
    return {
        "Stale boxes",
        "When the [mesh] moves and [entered:its boxes] do not, the ray can test [tested:the wrong "
        "triangles]. Fit the boxes again after each move, or carry the ray into the mesh's own space, where "
        "neither moves.",
        {outcome}};
}

std::vector<Handle> BvhLesson::own_handles(const EditContext& context) {
    std::vector<Handle> all = segment_handles(context, end_ball());
    if (failure() == stale)
        all.push_back({"mesh", ball_on_top(mesh_position(context), 0.12, ink::white),
                       [context](const Vec3& to) { move_mesh_to(context, to); }});
    return all;
}

void BvhLesson::illustrate_visit(Figure& figure) const {
    const auto number = static_cast<std::size_t>(shown_visit());
    const BvhVisit& here = walk_.visits[number];
    unsigned depth = here.depth;
    for (std::size_t earlier = number; earlier-- > 0;) {
        if (walk_.visits[earlier].depth < depth) {
            depth = walk_.visits[earlier].depth;
            figure.box("node", walk_.visits[earlier].box, 1, 0.3F);
        }
    }
    draw_children(here, figure);
    figure.box("node", here.box, 2.5F);
    draw_tested(here, figure);
}

void BvhLesson::illustrate_walk(Figure& figure) const {
    for (const BvhVisit& made : walk_.visits) {
        // Of the stale tree, the root and the leaves are enough to show that they were left behind.
        if (!made.tested.empty())
            figure.box("entered", made.box, 1.5F);
        else if ((made.depth == 0) == (failure() == stale))
            figure.box("entered", made.box, 1.2F, 0.55F);
        draw_tested(made, figure);
    }
}

void BvhLesson::illustrate(const EditContext& context, Figure& figure) const {
    const auto& hit = context.picker.segment().hit;
    if (!at(opening) && !at(root))
        figure.tint_scene({0.5F, 0.62F, 0.74F, 0.36F});
    // A ray that misses the outermost box gets no further, so the later steps show that box too.
    const bool stops_at_root = at(root) || (reached(root) && walk_.visits.empty());
    if (in_focus(root) || stops_at_root)
        figure.box("node", bounds(lesson_object(context)).value_or(Box{}), stops_at_root ? 2.5F : 1,
                   stops_at_root ? 1 : 0.6F);
    if (!walk_.visits.empty()) {
        if (in_focus(children))
            draw_children(walk_.visits.front(), figure);
        if (at(descent))
            illustrate_visit(figure);
    }
    if (in_focus(tally) || failure() == stale)
        illustrate_walk(figure);

    draw_ray(context, figure);
    if (failure() == stale && loses_hit(context))
        draw_stale_answer({hit->point, walk_.hit.value_or(context.document.segment()->end)}, walk_, figure);
    if (hit)
        figure.ball("C", ball_on_top(hit->point, at(opening) || at(root) ? 0.11 : 0.06),
                    at(opening) || failure() == stale ? "C" : "");
    else if (at(opening))
        draw_segment_miss(context, figure.list);
}

} // namespace raypick::editor
