#include "editor/lessons/plane.hpp"

#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"

#include <raypick/explain/explain.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace raypick::editor {
namespace {

/// The normal is drawn this many times its length, and is not normalised, so its tip can follow the cursor.
constexpr double normal_arm = 2;

/// The textbook steps, with no check. The verdict is the engine's, and does not depend on them.
struct PlaneSolution {
    UnitRay ray;
    Plane plane;
    /// What the engine finds, with no filter.
    Reason outcome;
    /// The engine counts a ray as level if only rounding tilts it.
    bool level = outcome == Reason::parallel || outcome == Reason::coplanar;
    Vec3 normal = glm::normalize(plane.normal);
    double height = outcome == Reason::coplanar ? 0 : glm::dot(normal, ray.origin - plane.point);
    double descent = level ? 0 : 0 - glm::dot(normal, ray.direction);
    double d = level ? Ray::endless : height / descent;

    explicit PlaneSolution(const EditContext& context)
        : ray{context}, plane{lesson_geometry<Plane>(context)},
          outcome{explain(*context.document.segment(), plane).reason} {}

    [[nodiscard]] std::string ratio() const {
        if (level)
            return fmt::format("[d] = «[height] // [descent]» = «[height:{}] // [descent:0]»  (no value)",
                               fixed(height));
        const auto [top, bottom] = operands_of(std::divides{}, height, descent);
        return fmt::format("[d] = «[height] // [descent]» = «[height:{}] // [descent:{}]» = [d:{}]", top,
                           bottom, fixed(d));
    }
    /// Where d puts the point, as a sentence.
    [[nodiscard]] std::string landing() const {
        if (outcome == Reason::coplanar)
            return "The ray lies in the plane, so there is no [d], and no one point to hit.";
        if (outcome == Reason::parallel)
            return "The ray is parallel to the plane, so there is no [d], and no hit.";
        if (outcome == Reason::hit)
            return "Here [d] is on [AB].";
        return outcome == Reason::behind ? "Here [d] is behind [A]." : "Here [d] is past [B].";
    }
    [[nodiscard]] NumberLine number_line() const {
        NumberLine line = along_segment(ray.length);
        if (!level)
            line.points.push_back({"d", "d", d});
        return line;
    }
};

Page plane_height_page(const PlaneSolution& solved) {
    Page page{
        "How high is A?",
        "The plane passes through [P] and faces along its normal [N]. A dot product with the unit normal "
        "[N:n] keeps only the part that is straight up from the plane.",
        {fmt::format("[N:n] = normalize([N]) = [N:{}]", fixed(solved.normal)),
         fmt::format("[height] = dot([N:n], [A] − [P]) = [height:{}]", fixed(solved.height))}};
    if (solved.height < 0)
        page.prose += " [A] is under the plane, so that is negative.";
    return page;
}

Page plane_descent_page(const PlaneSolution& solved) {
    const char* now = "Drag [B] the way that [N] points to flatten it.";
    if (solved.descent <= 0)
        now = solved.level ? "This ray is level with the plane." : "This ray climbs, so that is negative.";
    return {
        "How fast does it descend?",
        std::string{"[D:nAB], which other lessons call D, is one step along the ray, of length 1. The same "
                    "dot product says how much height that step loses. "} +
            now,
        {"[D:nAB] = normalize([B] − [A])",
         fmt::format("[descent] = −dot([N:n], [D:nAB]) = [descent:{}]", fixed(solved.descent))}};
}

Page plane_ratio_page(const PlaneSolution& solved) {
    Page page{"How many steps down?",
              "Each step loses the same [descent], so it takes [d] steps to use up the [height]. That is the "
              "distance along the ray to the plane.",
              {solved.ratio(), "[d] = «[height:dot(n, P − A)] // [descent:dot(n, nAB)]»  (both negated)"}};
    if (solved.level)
        page.prose = "No step changes the [height]. " + solved.landing();
    else if (solved.outcome == Reason::behind)
        page.prose =
            "Each step leads away from the plane, so it takes [d] steps, a negative number, to use up "
            "the [height]. The line meets the plane behind [A].";
    else if (solved.height < 0)
        page.prose += " From under it, both are negative.";
    return page;
}

Page plane_check_page(const PlaneSolution& solved) {
    Page page{
        "Walk there, and check", solved.landing(), {"hit if  0 ≤ [d] ≤ [AB:|B − A|]"}, solved.number_line()};
    if (solved.level)
        return page;
    page.prose.insert(
        0, "Go [d] steps from [A] to reach [C]. The formula knows only the endless line, so it is a "
           "hit only if [d] lies on the segment. ");
    page.formulas.insert(page.formulas.begin(),
                         fmt::format("[C] = [A] + [D:nAB]·[d] = [C:{}]", fixed(solved.ray.at(solved.d))));
    return page;
}

Page unchecked_page(const PlaneSolution& solved) {
    Page page{"The unchecked C", solved.landing(), {solved.ratio()}, solved.number_line()};
    if (solved.outcome == Reason::hit) {
        page.prose += " It passes the checks, so leaving them out does no harm.";
    } else if (!solved.level) {
        page.prose += " Leave the checks out, and the formula still gives [wrong:a point].";
        if (solved.outcome == Reason::behind)
            page.prose += " In a game, this is the click on the sky that lands behind the camera.";
        page.formulas.push_back(
            fmt::format("[wrong:C] = [A] + nAB·[d] = [wrong:{}]", fixed(solved.ray.at(solved.d))));
    }
    return page;
}

/// A stair for each unit along the ray: it takes d of them to lose the height.
void draw_stairs(const PlaneSolution& solved, int count, Figure& figure) {
    for (int stair = 0; stair < count; ++stair) {
        const double share = count == 1 ? 1 : std::min(solved.d - stair, 1.0);
        const Vec3 bottom = solved.ray.at(stair + share);
        const Vec3 top = bottom + share * solved.descent * solved.normal;
        figure.guide({solved.ray.at(stair), top});
        figure.line("descent", {top, bottom});
    }
    const Vec3 middle = solved.ray.at(1) + 0.5 * solved.descent * solved.normal;
    figure.label("descent", middle, "descent " + fixed(solved.descent),
                 middle - solved.ray.direction -
                     (std::abs(solved.descent) < 0.2 ? 2 : solved.descent) * solved.normal);
}

void draw_distance(const PlaneSolution& solved, draw::Stroke stroke, Figure& figure) {
    const UnitRay& ray = solved.ray;
    const double shown = std::clamp(solved.d, -100.0, 100.0);
    figure.line("d", {ray.origin, ray.at(shown)}, 3, stroke);
    const Vec3 low = ray.at(0.72 * std::clamp(shown, -ray.length, ray.length));
    figure.label("d", low, solved.level ? "no d" : "d " + fixed(solved.d),
                 solved.d < 0 ? foot_on(solved.plane, ray.origin)
                              : low + solved.normal + 0.5 * (ray.direction + solved.descent * solved.normal));
}

/// A landing that is too far off to be seen leaves the plane as it is.
void widen_patches(double reach, draw::DrawList& list) {
    if (reach < 100)
        for (draw::PlanePatch& patch : list.patches)
            patch.half_size = std::max(patch.half_size, reach);
}

} // namespace

LessonInfo PlaneLesson::info() const {
    return {{{"P", palette::plane},
             {"N", palette::normal},
             {"height", ink::pink},
             {"descent", ink::cyan},
             {"d", ink::orange}},
            check,
            {"Parallel", "Behind", "Too short", "Unchecked C"},
            {"ray_plane.hpp"},
            true};
}

std::vector<Page> PlaneLesson::steps(const EditContext& context) const {
    const PlaneSolution solved{context};
    return {{"A ray and a plane",
             context.picker.segment().hit
                 ? "Drag the blue [A] or the green [B], and watch the red [C], where the ray meets the plane."
                 : "Now there is no hit. Drag the blue [A] or the green [B] through the plane, so that [AB] "
                   "crosses it."},
            plane_height_page(solved),
            plane_descent_page(solved),
            plane_ratio_page(solved),
            plane_check_page(solved)};
}

void PlaneLesson::set_up_failure(const EditContext& context) {
    const std::array<Segment, 4> segments{{{{-3.5, 2, 1.5}, {2, 2, 2.5}},
                                           {{-3, 1.1, 2}, {-1.2, 4, 2}},
                                           {{-3.5, 3.2, 1.5}, {-1.2, 0.8, 2}},
                                           {{1.6, 1.1, 3}, {3, 3.8, 2}}}};
    move_segment(context, segments.at(static_cast<std::size_t>(failure() - 1)));
}

Page PlaneLesson::failure_page(const EditContext& context) const {
    const PlaneSolution solved{context};
    if (failure() == unchecked)
        return unchecked_page(solved);
    const auto page = [&](std::string title, std::string prose) {
        return Page{std::move(title), std::move(prose), {solved.ratio()}, solved.number_line()};
    };
    if (failure() == parallel && solved.outcome == Reason::parallel)
        return page("Parallel",
                    "A level ray has no [descent], so [d] divides by zero. Refuse that. Nudge [B] "
                    "down, and see how far away the line lands.");
    if (failure() == parallel && solved.level)
        return page("In the plane", solved.landing());
    if (failure() == parallel)
        return page("No longer parallel",
                    "The closer the [descent] is to zero, the farther away the line lands. " +
                        solved.landing());
    if (failure() == behind && solved.outcome == Reason::behind)
        return page("Behind",
                    "A ray that leads away from the plane has a negative [d]: its line meets the plane "
                    "behind [A]. Refuse d < 0.");
    if (failure() == behind)
        return page("No longer behind",
                    "Only a ray that leads away from the plane has d < 0. " + solved.landing());
    if (solved.outcome == Reason::too_short)
        return page("Too short",
                    "The line gets there, but the segment ends first: [d] is past [B]. Refuse d > |B − A|.");
    return page("No longer too short", "A segment is too short if d > |B − A|. " + solved.landing());
}

std::vector<Handle> PlaneLesson::own_handles(const EditContext& context) {
    const Plane plane = lesson_geometry<Plane>(context);
    std::vector<Handle> all = segment_handles(context, end_ball(0.22));
    all.push_back({"P", {plane.point, 0.2, draw::SizeIn::world, palette::plane}, [=](const Vec3& to) {
                       set_lesson_geometry(context, Plane{to, plane.normal});
                   }});
    all.push_back({"N",
                   {plane.point + normal_arm * plane.normal, 0.16, draw::SizeIn::world, palette::normal},
                   [=](const Vec3& to) {
                       set_lesson_geometry(context, Plane{plane.point, (to - plane.point) / normal_arm});
                   }});
    return all;
}

void PlaneLesson::illustrate(const EditContext& context, Figure& figure) const {
    const PlaneSolution solved{context};
    const UnitRay& ray = solved.ray;
    const Vec3 tip = solved.plane.point + normal_arm * solved.plane.normal;
    const Vec3 foot = foot_on(solved.plane, ray.origin);
    const Vec3 landing = ray.at(solved.d);
    const bool failing = failure() != 0;
    // The last step is about the walk, so it clears away how d was found.
    const auto is_shown = [&](int step) { return (reached(step) && !at(check)) || failing; };

    figure.line_in_scene("N", {solved.plane.point, tip}, 2.5F);
    figure.list.cones.push_back(
        {tip - 0.14 * solved.normal, solved.normal, 0.36, 0.11, draw::SizeIn::world, palette::normal});
    draw_ray(context, figure, {reached(ratio) || failing ? solved.d : 0});

    if (at(height)) {
        figure.guide({foot, solved.plane.point});
        figure.guide({ray.origin, solved.plane.point});
    }
    if (is_shown(height)) {
        figure.right_angle(foot, ray.origin,
                           at(height) ? solved.plane.point : foot_on(solved.plane, ray.at(1)));
        figure.measure("height", {ray.origin, foot}, "height " + fixed(solved.height),
                       solved.d < 0 ? landing : ray.at(1));
    }
    if (in_focus(ratio) || failing)
        draw_distance(solved, failing ? draw::Stroke::dashed : draw::Stroke::solid, figure);
    if (is_shown(descent)) {
        const bool whole_flight = in_focus(ratio) && solved.d > 1 && solved.d < 40;
        draw_stairs(solved, whole_flight ? static_cast<int>(std::ceil(solved.d)) : 1, figure);
    }
    if (at(check))
        figure.dimension("d", {ray.origin, landing}, "d " + fixed(solved.d), foot, 20);
    if (reached(descent)) {
        figure.arrow("D", {ray.origin, ray.at(1)});
        if (at(descent) || at(check))
            figure.label("D", ray.at(1), "nAB", ray.at(1) + solved.normal);
    }
    if (!at(opening))
        figure.move_label("A", ray.at(1) - solved.normal);

    const double radius = end_ball(0.22).radius;
    if (const auto& hit = context.picker.segment().hit)
        figure.ball("C", {hit->point, radius}, "C");
    else if (failure() == unchecked && solved.outcome != Reason::hit)
        figure.ball("wrong", {.center = landing, .radius = radius, .color = {.alpha = 0.7F}}, "unchecked C");
    else if (failing)
        figure.dot("d", landing);
    else if (reached(check))
        figure.ball("C", {.center = landing, .radius = radius, .color = {.alpha = 0.35F}}, "C, not a hit");
    if (failing)
        widen_patches(glm::distance(landing, solved.plane.point) + 1, figure.list);
}

} // namespace raypick::editor
