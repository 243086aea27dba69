#include "editor/tools/mistakes.hpp"

#include "draw/figures.hpp"
#include "draw/palette.hpp"
#include "editor/document/placement.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

constexpr double compared_marker_radius = 6;

/// What tells the two rays apart. Stroke and words do so too, not color alone.
struct RayLook {
    draw::Color line;
    draw::Color marker;
    draw::Stroke stroke;
    std::string name;
    /// Added to the name of a ray that hits nothing.
    const char* if_missing;
};

/// A ray that hits nothing ends in a smaller dot, which is all that shows of it from its own camera.
void draw_compared_ray(draw::DrawList& list, const Ray& ray, const std::optional<Vec3>& hit, double depth,
                       const RayLook& look) {
    const double length = hit ? glm::dot(*hit - ray.origin, ray.direction) : std::min(depth, ray.length);
    const Vec3 end = ray.origin + ray.direction * length;
    const double radius = hit ? compared_marker_radius : compared_marker_radius / 2;
    list.lines.push_back(
        {.from = ray.origin, .to = end, .color = look.line, .width = 2.5F, .stroke = look.stroke});
    list.balls.push_back({.center = hit.value_or(end),
                          .radius = radius,
                          .unit = draw::SizeIn::screen,
                          .color = hit ? look.marker : look.line,
                          .behind = draw::Behind::shown});
    if (!look.name.empty())
        list.labels.push_back({.point = hit.value_or(end),
                               .text = hit ? look.name : look.name + look.if_missing,
                               .color = draw::palette::lightened(look.line),
                               .clearance = radius});
}

/// Three rings, which a model matrix may stretch as it does the sphere.
void draw_pasted_shape(const Sphere& sphere, const Transform& model, const RayComparison& /*comparison*/,
                       draw::DrawList& list) {
    constexpr int steps = 64;
    const auto on_ring = [&](int axis, int step) {
        const double angle = glm::radians(360.0 * step / steps);
        Vec3 point = sphere.center;
        point[axis] += sphere.radius * std::cos(angle);
        point[(axis + 1) % 3] += sphere.radius * std::sin(angle);
        return transformed(model, point);
    };
    for (int axis = 0; axis < 3; ++axis)
        for (int step = 0; step < steps; ++step)
            list.lines.push_back({on_ring(axis, step), on_ring(axis, step + 1), draw::palette::plane, 1.5F});
}

void draw_pasted_shape(const Plane& plane, const Transform& model, const RayComparison& comparison,
                       draw::DrawList& list) {
    const auto [point, normal] = transformed(model, plane);
    if (const double length = glm::length(normal); length > 0 && std::isfinite(length))
        list.patches.push_back({.plane = {comparison.pairs.front().right_hit.value_or(point), normal},
                                .half_size = comparison.depth / 3,
                                .color = draw::palette::faded(draw::palette::plane, 0.2F),
                                .sectioned = false});
}

std::string wrong_ray_name(std::optional<double> pixels, Harm harm) {
    return harm == Harm::off_cursor && pixels ? "wrong, " + std::to_string(std::lround(*pixels)) + " px off"
                                              : "wrong";
}

} // namespace

void MistakesTool::draw(const EditContext& context, draw::DrawList& list) const {
    const RayComparison comparison = compare_rays(context);
    if (picking_view)
        draw_frustum(list, comparison.view, comparison.depth);
    if (pasted && pasted->evidence.target) {
        const Target& target = *pasted->evidence.target;
        std::visit([&](const auto& shape) { draw_pasted_shape(shape, target.model, comparison, list); },
                   target.shape);
    }
    // Pasted rays were not cast at this scene, so missing it says nothing of them.
    const char* if_missing = pasted && !pasted->evidence.target ? "" : ", no hit";
    // The verdict speaks of the worst ray, so that one is labelled, with the verdict's own figure.
    const auto worst = std::ranges::max_element(comparison.pairs, {}, off_by);
    for (const RayPair& pair : comparison.pairs) {
        const bool is_named = &pair == &*worst;
        draw_compared_ray(list, pair.right, pair.right_hit, comparison.depth,
                          {draw::palette::origin, draw::palette::hit, draw::Stroke::solid,
                           is_named ? "correct" : "", if_missing});
        const Harm harm = pasted && pasted->diagnosis.correct ? Harm::none : harm_of(pair, comparison.view);
        if (harm == Harm::no_ray || harm == Harm::none)
            continue;
        draw_compared_ray(
            list, *pair.wrong, pair.wrong_hit, comparison.depth,
            {draw::palette::miss, draw::palette::miss, draw::Stroke::dashed,
             is_named ? wrong_ray_name(pasted ? pasted->diagnosis.off_by : off_by(pair), harm) : "",
             if_missing});
        if (!picking_view && pair.lands)
            list.paths.push_back({.points = {pair.cursor, *pair.lands},
                                  .closed = false,
                                  .color = draw::palette::faded(draw::palette::miss, 0.7F),
                                  .stroke = draw::Stroke::dashed});
    }
}

} // namespace raypick::editor
