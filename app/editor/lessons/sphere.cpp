#include "editor/lessons/sphere.hpp"

#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"
#include "report/text.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/intersect.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace raypick::editor {
namespace {

/// The marker follows the cursor over the sphere.
struct Slide : Gesture {
    Slide() : Gesture{Kind::mark} {}

    void move(const EditContext& context, const DragStep& step) override {
        if (step.at != step.last)
            context.picker.place_marker(step.at);
    }
    /// By ray, the press has picked already.
    bool click(const EditContext& context) override { return context.settings.method == Method::gpu; }
};

/// The textbook steps. For a ray that passes by, w and both roots are NaN.
struct SphereSolution {
    UnitRay ray;
    Sphere sphere;
    /// What the engine finds, with no filter.
    std::optional<Hit> hit;
    bool passes_by;
    double m = glm::dot(sphere.center - ray.origin, ray.direction);
    Vec3 closest = ray.at(m);
    /// The engine counts a line as touching if only rounding keeps it out.
    double h = std::min(glm::distance(closest, sphere.center), passes_by ? Ray::endless : sphere.radius);
    double w = std::sqrt(sphere.radius * sphere.radius - h * h);
    double entry = m - w;
    double exit = m + w;

    explicit SphereSolution(const EditContext& context)
        : ray{context}, sphere{lesson_geometry<Sphere>(context)},
          hit{intersect(*context.document.segment(), sphere)},
          passes_by{explain(*context.document.segment(), sphere).reason == Reason::passes_by} {}

    [[nodiscard]] bool through_center() const { return h <= 1e-9 * sphere.radius; }
    /// Of the plane that holds the ray and the center. Any will do for a ray through the center.
    [[nodiscard]] Vec3 plane_normal(const Vec3& eye) const {
        const Vec3 toward_ray =
            through_center() ? glm::cross(ray.direction, eye - sphere.center) : closest - sphere.center;
        const Vec3 normal = glm::normalize(glm::cross(ray.direction, toward_ray));
        return glm::dot(normal, eye - sphere.center) < 0 ? -normal : normal;
    }
    [[nodiscard]] std::vector<std::string> root_formulas() const {
        if (passes_by)
            return {};
        return {fmt::format("[entry:t_«entry»] = [m] − [w] = [entry:{}]", fixed(entry)),
                fmt::format("[exit:t_«exit»] = [m] + [w] = [exit:{}]", fixed(exit))};
    }
    [[nodiscard]] NumberLine number_line() const {
        NumberLine line = along_segment(ray.length);
        if (passes_by)
            return line;
        line.intervals.push_back({"w", "inside", entry, exit});
        line.points.insert(line.points.end(), {{"entry", "entry", entry}, {"exit", "exit", exit}});
        return line;
    }
};

Page sphere_approach_page(const SphereSolution& solved) {
    Page page{
        "The closest approach",
        "[D] is the ray's direction, of length 1. A dot product with it measures along the ray: [m] is the "
        "distance to [M], where its line comes nearest to the center [S].",
        {"[D] = normalize([B] − [A])", fmt::format("[m] = dot([S] − [A], [D]) = [m:{}]", fixed(solved.m)),
         "[M] = [A] + [D]·[m]"}};
    if (solved.m < 0)
        page.prose += " That is behind [A], so it is negative.";
    return page;
}

Page sphere_gap_page(const SphereSolution& solved) {
    const char* outcome =
        "If that is more than the radius [r], it passes by. Drag [B] off to one side until it does.";
    if (solved.passes_by)
        outcome = "That is more than the radius [r], so it passes by.";
    else if (glm::distance(solved.ray.origin, solved.sphere.center) <= solved.sphere.radius)
        outcome = "With [A] in the sphere, that is never more than the radius [r], so it cannot pass by.";
    const auto [h, r] = operands_of(std::greater{}, solved.h, solved.sphere.radius);
    return {"Is that close enough?",
            std::string{"There the line is [h] from the center. "} + outcome,
            {fmt::format("[h] = |[M] − [S]| = [h:{}]", fixed(solved.h)),
             fmt::format("miss if  [h] > [r]:   [h:{}] {} [r:{}]", h, solved.passes_by ? ">" : "≤", r)}};
}

Page sphere_chord_page(const SphereSolution& solved) {
    if (solved.passes_by)
        return {"Half the chord",
                "This line passes by: with [h] more than [r], there is no triangle for Pythagoras. Drag [B] "
                "back until the line cuts the sphere, to see it.",
                {"w = √«[r]² − [h]²»  (no value)"}};
    const char* how = "That makes a right triangle, and Pythagoras gives its third side, [w].";
    if (solved.w == 0)
        how = "This line only touches the sphere, so [h] is [r], and half the chord, [w], is 0.";
    else if (solved.through_center())
        how = "This line goes through the center, so [h] is 0, and half the chord, [w], is [r].";
    return {"Half the chord",
            std::string{"The entry is on the sphere, so it is [r] from the center. "} + how,
            {fmt::format("[w] = √«[r]² − [h]²» = [w:{}]", fixed(solved.w))}};
}

Page sphere_roots_page(const SphereSolution& solved) {
    Page page{"In and out",
              "The line passes by, so it has no entry and no exit. That is a miss. Drag [B] back until the "
              "line cuts the sphere, to see both.",
              solved.root_formulas(), solved.number_line()};
    if (solved.passes_by)
        return page;
    const char* root = "neither";
    if (solved.hit)
        root = solved.hit->front ? "the [entry]" : "the [exit]";
    page.prose =
        fmt::format("The line enters [w] before [M], and leaves [w] after it. Each t is a distance from "
                    "[A], and the hit is the first that lies on the segment. Here that is {}.",
                    root);
    page.formulas.insert(page.formulas.end(),
                         {"t = the first with 0 ≤ t ≤ [AB:|B − A|], else miss", "hit = [A] + [D]·t"});
    return page;
}

Page starting_inside_page(const SphereSolution& solved) {
    Page page{"No longer inside", "[A] has left the sphere. ", solved.root_formulas(), solved.number_line()};
    const bool inside = solved.entry < 0 && solved.exit > 0;
    if (inside) {
        page.title = "Starting inside";
        page.prose =
            "From inside, the [entry] is behind [A], at a negative t. Code that takes only the smaller t "
            "reports a miss, or a hit behind the camera. ";
    }
    if (solved.hit)
        page.prose += solved.hit->front ? "The hit is the [entry]." : "The hit is the [exit].";
    else if (inside)
        page.prose += "The [exit] would be the hit, but [AB] ends first.";
    else
        page.prose +=
            solved.passes_by ? "The line passes by." : "Neither the [entry] nor the [exit] is on [AB].";
    return page;
}

/// The quadratic as most tutorials write it, for a unit direction.
bool quadratic_hits(const Vec3f& origin, const Vec3f& direction, const Vec3f& center, float radius) {
    const Vec3f from_center = origin - center;
    const float b = glm::dot(from_center, direction);
    const float c = glm::dot(from_center, from_center) - radius * radius;
    return b * b - c >= 0;
}

/// The rays start `distance` from the center, toward the eye.
QuadraticTrial try_quadratic(const Sphere& sphere, const Vec3& toward_eye, double distance) {
    const Vec3 back = glm::normalize(toward_eye);
    const Vec3 right =
        glm::normalize(glm::cross(std::abs(back.y) < 0.99 ? Vec3{0, 1, 0} : Vec3{0, 0, -1}, back));
    const Vec3f origin{sphere.center + distance * back};
    constexpr int half_count = 24;
    QuadraticTrial trial;
    for (int row = -half_count; row <= half_count; ++row) {
        for (int column = -half_count; column <= half_count; ++column) {
            const Vec3 offset =
                (1.0 * column * right + 1.0 * row * glm::cross(back, right)) / (1.0 * half_count);
            if (glm::length(offset) > 1)
                continue;
            const Vec3 aim = sphere.center + 1.5 * sphere.radius * offset;
            const Vec3f direction = glm::normalize(Vec3f{aim} - origin);
            const bool really = intersect(Ray{origin, direction}, sphere).has_value();
            if (really !=
                quadratic_hits(origin, direction, Vec3f{sphere.center}, static_cast<float>(sphere.radius)))
                (really ? trial.lost_hits : trial.false_hits).push_back(aim);
            ++trial.rays;
        }
    }
    return trial;
}

/// The engine's hits are red. A root that the segment does not reach is a faint ghost.
void draw_roots(const EditContext& context, const SphereSolution& solved, bool with_ghosts, Figure& figure) {
    const auto hits = cast_all(context.scene(), *context.document.segment(), context.picker.filters());
    for (const bool front : {true, false}) {
        const char* name = front ? "entry" : "exit";
        const auto hit = std::find_if(hits.begin(), hits.end(),
                                      [&](const SceneHit& found) { return found.front == front; });
        draw::Ball ball{solved.ray.at(front ? solved.entry : solved.exit), with_ghosts ? 0.09 : 0.12};
        ball.behind = with_ghosts ? draw::Behind::shown : draw::Behind::dimmed;
        if (hit != hits.end())
            ball.center = hit->point;
        else if (with_ghosts)
            ball.color.alpha = 0.35F;
        else
            continue;
        figure.ball(name, ball, with_ghosts ? "" : name);
    }
}

} // namespace

LessonInfo SphereLesson::info() const {
    return {{{"S", ink::violet},
             {"r", ink::violet},
             {"M", ink::cyan},
             {"m", ink::cyan},
             {"h", ink::pink},
             {"w", ink::gold},
             {"entry", palette::hit},
             {"exit", palette::hit},
             {"lost", {0.72F, 0.3F, 1.0F}}},
            roots,
            {"Start inside", "Far away, in float"},
            {"ray_sphere.hpp"},
            true};
}

std::vector<Page> SphereLesson::steps(const EditContext& context) const {
    const SphereSolution solved{context};
    return {{"A ray and a sphere",
             "Drag the blue [A] or the green [B], or click the sphere to pick a point on it."},
            sphere_approach_page(solved),
            sphere_gap_page(solved),
            sphere_chord_page(solved),
            sphere_roots_page(solved)};
}

void SphereLesson::set_up_failure(const EditContext& context) {
    if (failure() == inside)
        move_segment(context, {{-0.3, 2.35, 0.2}, {3, 1.7, 0}});
}

Page SphereLesson::failure_page(const EditContext& context) const {
    if (failure() == inside)
        return starting_inside_page(SphereSolution{context});
    return {"Far away, in float",
            "Most tutorials solve a quadratic, which finds h² as |S − A|² − m². From far away those are huge "
            "and nearly equal, and float rounds their difference away. Take h from M − S instead.",
            {fmt::format("Of {} rays at and around it, the quadratic gives", trial(context).rays),
             fmt::format("[wrong:{}]  and  [lost:{}]",
                         report::count(trial(context).false_hits.size(), "false hit"),
                         report::count(trial(context).lost_hits.size(), "lost hit"))}};
}

const QuadraticTrial& SphereLesson::trial(const EditContext& context) const {
    const Sphere& sphere = lesson_geometry<Sphere>(context);
    const Vec3 toward_eye = context.view().eye() - sphere.center;
    return trial_.get({context.document.revisions().objects, toward_eye, distance},
                      [&] { return try_quadratic(sphere, toward_eye, distance); });
}

bool SphereLesson::has_triangle(const EditContext& context) {
    const SphereSolution solved{context};
    return solved.w > 0 && !solved.through_center();
}

void SphereLesson::face_triangle(const EditContext& context) {
    const SphereSolution solved{context};
    LookAt camera = look_at(context.document, context.window.viewport);
    const double away = glm::distance(camera.eye, camera.target);
    camera.target = solved.sphere.center;
    camera.eye = camera.target + away * solved.plane_normal(camera.eye);
    context.attempt([&] { move_camera(context.document, camera); });
}

std::vector<Handle> SphereLesson::own_handles(const EditContext& context) {
    if (failure() == distant)
        return {};
    std::vector<Handle> all = segment_handles(context, end_ball());
    // The cut is drawn over the scene, and would hide an end that is inside the sphere.
    for (Handle& end : all)
        end.ball.behind = at(opening) ? draw::Behind::dimmed : draw::Behind::shown;
    // At the opening, a click in the middle of the sphere has to pick it.
    if (const Sphere sphere = lesson_geometry<Sphere>(context); !at(opening) && !shows_click(context))
        all.push_back({"S", ball_on_top(sphere.center, 0.08, ink::violet),
                       [=](const Vec3& to) { set_lesson_geometry(context, Sphere{to, sphere.radius}); }});
    return all;
}

std::unique_ptr<Gesture> SphereLesson::press(const EditContext& context, WindowPoint cursor,
                                             const std::optional<GizmoDrag>& /*on_gizmo*/) {
    if (!context.picker.hit_under(cursor))
        return nullptr;
    context.document.selected_handle.clear();
    if (context.settings.method == Method::ray)
        context.picker.place_marker(cursor);
    return std::make_unique<Slide>();
}

void SphereLesson::draw_marker(const ClickResult& click, draw::DrawList& list) const {
    // It is drawn short of the surface. That position is never reported.
    const Vec3 center = click.hit->point - 0.05 * ray_through(click.view, click.cursor).direction;
    list.balls.push_back({center, 0.08, draw::SizeIn::world, palette::hit});
}

void SphereLesson::illustrate(const EditContext& context, Figure& figure) const {
    if (failure() == distant) {
        for (const Vec3& aim : trial(context).false_hits)
            figure.dot("wrong", aim, 5);
        for (const Vec3& aim : trial(context).lost_hits)
            figure.dot("lost", aim, 5);
        return;
    }
    const SphereSolution solved{context};
    const UnitRay& ray = solved.ray;
    if (at(opening)) {
        draw_ray(context, figure);
        draw_roots(context, solved, false, figure);
        return draw_segment_miss(context, figure.list);
    }

    // The whole construction lies in one plane, which is shown as a dark cut through the sphere.
    const Vec3& center = solved.sphere.center;
    const Vec3& closest = solved.closest;
    const Vec3 entry = ray.at(solved.entry);
    const Vec3 exit = ray.at(solved.exit);
    const bool failing = failure() != 0;
    figure.tint_scene({0.4F, 0.41F, 0.5F});
    figure.disc({center, solved.plane_normal(figure.list.view.eye())}, solved.sphere.radius,
                {0.08F, 0.09F, 0.13F, 0.9F}, palette::faded(ink::violet, 0.8F), draw::Behind::shown);
    draw_ray(context, figure, {solved.m, solved.entry, solved.exit});
    figure.line("AB", {ray.at(std::clamp(solved.entry, 0.0, ray.length)),
                       ray.at(std::clamp(solved.exit, 0.0, ray.length))});

    if (at(approach)) {
        figure.guide({ray.origin, center});
        figure.guide({center, closest});
    }
    if (in_focus(approach) || at(roots)) {
        figure.arrow("D", {ray.origin, ray.at(1)});
        figure.label("D", ray.at(0.75), "D", ray.at(0.75) + closest - center);
    }
    if (in_focus(approach) || at(roots) || failing)
        figure.dimension("m", {ray.origin, closest}, "m " + fixed(solved.m), center, 20);
    if (!failing)
        figure.right_angle(closest, center, ray.origin);
    if (reached(gap))
        figure.measure("h", {center, closest}, at(roots) ? "h" : "h " + fixed(solved.h),
                       ray.at(solved.m - 1));
    if (reached(gap) && (!at(roots) || solved.passes_by)) {
        const bool to_entry = reached(half_chord) && !solved.passes_by;
        const Vec3 rim = to_entry ? entry : center - solved.sphere.radius * ray.direction;
        figure.measure("r", {center, rim}, "r " + fixed(solved.sphere.radius), closest);
    }
    if (in_focus(half_chord))
        figure.fill("w", {center, closest, entry}, 0.14F);
    if (at(half_chord))
        figure.measure("w", {entry, closest}, "w " + fixed(solved.w), center);
    else if (reached(half_chord) || failing)
        figure.line("w", {entry, closest});
    if (in_focus(roots) || failing) {
        figure.measure("w", {closest, exit}, "w " + fixed(solved.w), center);
        figure.label("entry", entry, "entry", entry + (closest - center) + 0.5 * ray.direction);
        figure.label("exit", exit, "exit", exit + (closest - center) - ray.direction);
    }
    draw_roots(context, solved, true, figure);
    figure.move_label("S", closest);
    figure.move_label("A", failing ? ray.origin + closest - center : ray.at(1));
    figure.dot("M", closest);
    if (at(approach) || at(gap) || at(roots))
        figure.label("M", closest, "M", center - 0.8 * ray.direction);
}

} // namespace raypick::editor
