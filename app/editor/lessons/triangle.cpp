#include "editor/lessons/triangle.hpp"

#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"

#include <raypick/picking/cast.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace raypick::editor {
namespace {

constexpr int rays_at_edge = 1000;
/// How far past the edge each of those goes, as a multiple of its distance to it.
constexpr double past_edge = 1.375;

constexpr std::array<const char*, 3> corner_names{"P", "Q", "R"};
constexpr std::array<const char*, 3> weight_names{"p", "q", "r"};
constexpr std::array<draw::Color, 3> corner_colors{ink::pink, ink::cyan, ink::gold};

std::vector<Triangle> lesson_triangles(const EditContext& context) {
    const io::InlineMesh& mesh = lesson_geometry<io::InlineMesh>(context);
    std::vector<Triangle> all;
    all.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles)
        all.emplace_back(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    return all;
}

/// The textbook steps. The verdict is the engine's, and does not depend on them.
struct TriangleSolution {
    UnitRay ray;
    Triangle triangle;
    std::array<Vec3, 3> corners{triangle.a, triangle.b, triangle.c};
    Vec3 middle = (triangle.a + triangle.b + triangle.c) / 3.0;
    Vec3 normal = glm::cross(triangle.b - triangle.a, triangle.c - triangle.a);
    double facing = glm::dot(normal, ray.direction);
    /// What rounding can leave of a normal, or of `facing`, that should be zero: a few products of doubles.
    double noise = 1e-14 * glm::distance(triangle.a, triangle.b) * glm::distance(triangle.a, triangle.c);
    bool has_area = glm::length(normal) > noise;
    bool crosses = std::abs(facing) > noise;
    double t = crosses ? glm::dot(normal, triangle.a - ray.origin) / facing
                       : std::numeric_limits<double>::quiet_NaN();
    Vec3 point = ray.at(t);

    explicit TriangleSolution(const EditContext& context)
        : ray{context}, triangle{lesson_triangle(context)} {}

    /// The triangle of the hit and the edge across from a corner.
    [[nodiscard]] Triangle part(std::size_t corner) const {
        return {point, corners[(corner + 1) % 3], corners[(corner + 2) % 3]};
    }
    [[nodiscard]] double weight(std::size_t corner) const {
        const Triangle across = part(corner);
        return glm::dot(normal, glm::cross(across.b - point, across.c - point)) / glm::dot(normal, normal);
    }
    [[nodiscard]] double least_weight() const { return std::min({weight(0), weight(1), weight(2)}); }

    /// Why the engine has no hit, if it has none.
    [[nodiscard]] std::string outcome(const std::optional<SceneHit>& hit) const {
        if (hit)
            return "Both hold: a hit.";
        std::vector<std::string_view> negative;
        for (std::size_t corner = 0; corner < weight_names.size(); ++corner)
            if (weight(corner) < 0)
                negative.emplace_back(weight_names[corner]);
        if (!negative.empty())
            return fmt::format("[{}]{} is negative: a miss.", negative.front(),
                               negative.size() > 1 ? fmt::format(", like [{}],", negative.back()) : "");
        if (t < 0)
            return "[C] is behind [A]: a miss.";
        return t > ray.length ? "[C] is past [B]: a miss." : "A filter leaves this hit out: a miss.";
    }
};

/// The least barycentric weight that the test of Möller and Trumbore (1997) finds in float. Below 0, it
/// misses.
float least_weight_in_float(const Segment& segment, const Triangle& triangle) {
    const Vec3f origin{segment.origin};
    const Vec3f direction = glm::normalize(Vec3f{segment.end} - origin);
    const Vec3f corner{triangle.a};
    const Vec3f first = Vec3f{triangle.b} - corner;
    const Vec3f second = Vec3f{triangle.c} - corner;
    const Vec3f across = glm::cross(direction, second);
    const float reciprocal = 1 / glm::dot(first, across);
    const float u = glm::dot(origin - corner, across) * reciprocal;
    const float v = glm::dot(direction, glm::cross(origin - corner, first)) * reciprocal;
    return std::min({u, v, 1 - (u + v)});
}

bool slips_in_float(const Segment& segment, const std::vector<Triangle>& triangles) {
    return std::all_of(triangles.begin(), triangles.end(), [&](const Triangle& triangle) {
        return least_weight_in_float(segment, triangle) < 0;
    });
}

void draw_areas(const TriangleSolution& solved, Figure& figure) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Triangle part = solved.part(i);
        const bool negative = solved.weight(i) < 0;
        figure.fill(weight_names[i], part, negative ? 0.12F : 0.55F);
        if (negative)
            for (const Vec3& corner : {part.b, part.c})
                figure.line(weight_names[i], {part.a, corner}, 2, draw::Stroke::dashed);
        figure.line_in_scene(weight_names[i], {part.b, part.c}, 2);
        figure.label_on(weight_names[i], (part.a + part.b + part.c) / 3.0,
                        fmt::format("{} {}", weight_names[i], fixed(solved.weight(i))));
    }
}

} // namespace

Triangle lesson_triangle(const EditContext& context) {
    const std::vector<Triangle> all = lesson_triangles(context);
    return all.empty() ? Triangle{} : all.front();
}

void set_lesson_triangle(const EditContext& context, const Triangle& triangle) {
    io::InlineMesh mesh = lesson_geometry<io::InlineMesh>(context);
    mesh.vertices.resize(std::max<std::size_t>(mesh.vertices.size(), 3));
    mesh.vertices[0] = triangle.a;
    mesh.vertices[1] = triangle.b;
    mesh.vertices[2] = triangle.c;
    set_lesson_geometry(context, std::move(mesh));
}

LessonInfo TriangleLesson::info() const {
    LessonInfo all{{{"N", ink::violet}, {"t", ink::orange}, {"scale", palette::muted}},
                   facing,
                   {"Slip between two triangles"},
                   {"ray_triangle.hpp"}};
    for (std::size_t i = 0; i < 3; ++i)
        all.terms.insert(all.terms.end(),
                         {{corner_names[i], corner_colors[i]}, {weight_names[i], corner_colors[i]}});
    return all;
}

std::vector<Page> TriangleLesson::steps(const EditContext& context) const {
    const TriangleSolution solved{context};
    NumberLine weights{-0.5, 1.2, {}, {{"scale", "0", 0}, {"scale", "1", 1}}};
    for (std::size_t i = 0; i < 3; ++i)
        weights.intervals.push_back({weight_names[i], weight_names[i], std::min(solved.weight(i), 0.0),
                                     std::max(solved.weight(i), 0.0)});
    const auto& hit = context.picker.segment().hit;
    const bool outside = !hit && solved.least_weight() < 0;
    const bool culls = context.picker.filters().cull != Cull::none;
    const auto [along] = operands_of([](double value) { return value < 0; }, solved.facing);
    std::vector<Page> pages{
        {"A ray and a triangle",
         "Drag [A], [B] or a corner, and watch the red [C]. Every mesh is made of these."},
        {"First, its plane",
         "A triangle lies in a plane, and the cross product of two edges is its normal [N]. The plane lesson "
         "finds [C], at a distance [t]; the length of [N] cancels out. But is [C] inside the triangle?",
         {"[N] = cross([Q] − [P], [R] − [P])",
          fmt::format("[t] = «dot([N], [P] − [A]) // dot([N], [D])» = [t:{}]", fixed(solved.t)),
          "[C] = [A] + [D]·[t]"}},
        {"Three areas",
         outside ? "A corner's weight is the area between [C] and the edge across from it, as a share of the "
                   "triangle. With [C] beyond an edge, that area counts as negative."
                 : "[C] cuts the triangle in three. A corner's weight is the share that lies across from it: "
                   "drag [A] until [C] nears [P], and [p] grows to 1.",
         {fmt::format("[p] = «dot([N], cross([Q] − [C], [R] − [C])) // dot([N], [N])» = [p:{}]",
                      fixed(solved.weight(0))),
          fmt::format("[q], [r] = likewise = [q:{}], [r:{}]", fixed(solved.weight(1)),
                      fixed(solved.weight(2)))}},
        {"Inside, or not",
         "Drag [B] until [C] crosses an edge: one area turns over, and its weight goes negative. These "
         "barycentric weights also blend the corners' colors or texture coordinates.",
         {"[C] = [p]·[P] + [q]·[Q] + [r]·[R]", "hit if  [p], [q], [r] ≥ 0,  and [C] is on [AB]",
          solved.outcome(hit)},
         weights},
        {"Front or back",
         fmt::format("From the front, [P], [Q] and [R] run counter-clockwise, and [N] points at you. {} To "
                     "cull back faces, refuse a ray that runs along with [N].",
                     culls ? "A filter lets only the front be hit here." : "Either side can be hit here."),
         {fmt::format("front if  dot([N], [D]) < 0:   {}, the {}", along,
                      solved.facing < 0 ? "front" : "back")}}};
    if (!solved.crosses) {
        for (Page& page : std::span{pages}.subspan(plane_hit)) {
            page.formulas = {solved.has_area ? "[AB] is parallel to the plane, so the formulas divide by 0."
                                             : "[P], [Q] and [R] are in one line, so they have no plane."};
            page.number_line.reset();
        }
    }
    return pages;
}

TriangleLesson::EdgeTrial TriangleLesson::try_edge(const EditContext& context) {
    const std::vector<Triangle> triangles = lesson_triangles(context);
    const Triangle first = lesson_triangle(context);
    // Both tests get the very same numbers: those that a float holds.
    const Vec3 origin{Vec3f{context.document.segment()->origin}};
    const Vec3 across_edge = glm::cross(first.b - origin, first.c - origin);
    const auto side_of_edge = [&](const Triangle& triangle) {
        return glm::dot(across_edge, triangle.a + triangle.b + triangle.c - first.b - first.c - origin);
    };
    EdgeTrial trial;
    trial.is_outline = triangles.size() < 2 || !TriangleSolution{context}.has_area ||
                       !(side_of_edge(first) * side_of_edge(triangles[1]) < 0);
    if (trial.is_outline)
        return trial;
    for (int i = 1; i <= rays_at_edge; ++i) {
        const Vec3 aim = glm::mix(first.b, first.c, i / (rays_at_edge + 1.0));
        const Segment segment{origin, Vec3f{glm::mix(origin, aim, past_edge)}};
        if (slips_in_float(segment, triangles))
            trial.lost_in_float.push_back(segment);
        if (!cast(context.scene(), segment))
            ++trial.lost_by_engine;
    }
    return trial;
}

void TriangleLesson::set_up_failure(const EditContext& context) {
    io::InlineMesh mesh = lesson_geometry<io::InlineMesh>(context);
    mesh.vertices.emplace_back(3.3, 3, -2);
    mesh.triangles.push_back({1, 3, 2});
    set_lesson_geometry(context, std::move(mesh));
    if (const std::vector<Segment> lost = try_edge(context).lost_in_float; !lost.empty())
        move_segment(context, lost[lost.size() / 2]);
}

const TriangleLesson::EdgeTrial& TriangleLesson::trial(const EditContext& context) const {
    return trial_.get(context.document.revisions().edits(), [&] { return try_edge(context); });
}

Page TriangleLesson::failure_page(const EditContext& context) const {
    Page page{
        "Through the crack",
        "The usual test, in float, rounds each triangle its own way. On an edge that two share, both can "
        "find a weight just under 0. This program's test is watertight: it judges the edge once for both."};
    if (trial(context).is_outline) {
        page.formulas = {"Seen from [A], the edge [Q][R] is now an outline, with no crack to slip through."};
        return page;
    }
    std::string weights;
    for (const Triangle& triangle : lesson_triangles(context)) {
        const float least = least_weight_in_float(*context.document.segment(), triangle);
        weights += weights.empty() ? "" : " and ";
        weights += std::isfinite(least) ? fmt::format("{:.1e}", least) : "none";
    }
    page.formulas = {
        "Each one's smallest weight: " + weights,
        fmt::format("Of {} rays at the edge, [wrong:the usual test loses {}], and [C:the watertight one {}].",
                    rays_at_edge, trial(context).lost_in_float.size(), trial(context).lost_by_engine)};
    return page;
}

std::vector<Handle> TriangleLesson::own_handles(const EditContext& context) {
    std::vector<Handle> all = segment_handles(context, end_ball());
    const Triangle triangle = lesson_triangle(context);
    const std::array corners{&Triangle::a, &Triangle::b, &Triangle::c};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto move = [context, corner = corners[i], moved = triangle](const Vec3& to) mutable {
            moved.*corner = to;
            set_lesson_triangle(context, moved);
        };
        all.push_back({corner_names[i], ball_on_top(triangle.*corners[i], 0.11, corner_colors[i]), move});
    }
    return all;
}

void TriangleLesson::illustrate_leak(const EditContext& context, Figure& figure) const {
    const std::vector<Triangle> triangles = lesson_triangles(context);
    const Triangle first = lesson_triangle(context);
    const Segment& segment = *context.document.segment();
    figure.guide({first.b, first.c});
    for (const Segment& lost : trial(context).lost_in_float)
        figure.dot("wrong", glm::mix(lost.origin, lost.end, 1 / past_edge), 3.5F);
    if (const auto& hit = context.picker.segment().hit; hit && slips_in_float(segment, triangles)) {
        figure.measure("wrong", {hit->point, segment.end}, "usual: slips through", first.c);
        figure.label("C", hit->point, "watertight: hit", first.b + first.c - first.a);
    }
}

void TriangleLesson::illustrate(const EditContext& context, Figure& figure) const {
    const TriangleSolution solved{context};
    const UnitRay& ray = solved.ray;
    const auto& hit = context.picker.segment().hit;
    for (const char* name : corner_names)
        figure.move_label(name, solved.middle);
    figure.move_label("A", ray.at(1) - Vec3{0, 1, 0});
    draw_ray(context, figure, {reached(plane_hit) ? solved.t : 0});
    if (failure() == leak)
        illustrate_leak(context, figure);

    if (at(plane_hit) && solved.has_area)
        figure.list.patches.push_back(
            {{solved.middle, solved.normal}, 3, palette::faded(ink::violet, 0.08F)});
    if (reached(areas) && !at(facing) && solved.crosses) {
        draw_areas(solved, figure);
        // The areas lie over all of the scene, so the near part of the ray is drawn again.
        figure.line("AB", {ray.origin, ray.at(std::clamp(solved.t, 0.0, ray.length))}, 2.5F);
    }
    if (at(facing))
        for (std::size_t i = 0; i < 3; ++i) {
            const auto inset_corner = [&](std::size_t n) {
                return glm::mix(solved.corners[n % 3], solved.middle, 0.2);
            };
            figure.arrow(corner_names[i], {glm::mix(inset_corner(i), inset_corner(i + 1), 0.25),
                                           glm::mix(inset_corner(i), inset_corner(i + 1), 0.75)});
        }
    if (reached(plane_hit) && !at(inside) && solved.has_area) {
        const Vec3 base = at(facing) && solved.crosses ? solved.point : solved.corners[0];
        if (at(plane_hit))
            for (const Vec3& corner : {solved.triangle.b, solved.triangle.c})
                figure.line("N", {base, corner}, 1.5F, draw::Stroke::dashed);
        const Vec3 tip = base + 1.5 * glm::normalize(solved.normal);
        figure.arrow("N", {base, tip});
        figure.label("N", tip, "N", base);
    }
    if (in_focus(plane_hit) || at(facing)) {
        figure.arrow("D", {ray.origin, ray.at(1)});
        figure.label("D", ray.at(0.8), "D", ray.at(0.8) + Vec3{0.5, 1, 0});
    }
    if (in_focus(plane_hit))
        figure.dimension("t", {ray.origin, solved.point}, "t " + fixed(solved.t), solved.corners[0]);

    const draw::Ball point = ball_on_top(hit ? hit->point : solved.point, 0.11, {.alpha = hit ? 1 : 0.4F});
    if (hit || reached(plane_hit))
        figure.ball("C", point, failure() == leak ? "" : "C");
    else
        draw_segment_miss(context, figure.list);
}

} // namespace raypick::editor
