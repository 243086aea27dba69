#include "editor/tools/mistakes.hpp"

#include "editor/document/camera.hpp"

#include <raypick/camera/navigation.hpp>
#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace raypick::editor {
namespace {

Vec3 forward_of(const View& view) {
    return ray_through(view, center_of(view.viewport())).direction;
}

/// How deep in the view the things of interest lie.
double depth_of_interest(const View& view, const std::optional<Vec3>& hit) {
    if (const auto* look_at = std::get_if<LookAt>(&view.camera().description()))
        return glm::distance(look_at->eye, look_at->target);
    const Ray middle = ray_through(view, center_of(view.viewport()));
    const double near_plane = glm::distance(view.eye(), middle.origin);
    if (hit)
        return std::max(glm::distance(view.eye(), *hit), near_plane);
    const double width = world_per_window_unit(view, middle.origin) * view.viewport().size.width;
    return view.is_orthographic() ? width : std::min(middle.length, 100 * near_plane);
}

/// Near the origin float does no harm, so for `float_precision` the world moves to where one step of a float
/// is some tens of pixels on the near plane. Mistakes that lose the camera's position would lose the way
/// back.
Vec3 pretended_shift(const View& view, const Ray& right, Mistakes mistakes) {
    const auto loses_position = {
        Mistake::view_left_out,      Mistake::matrix_order,       Mistake::transposed,
        Mistake::no_w_divide,        Mistake::view_not_inverted,  Mistake::not_inverted,
        Mistake::point_as_direction, Mistake::direction_as_point, Mistake::wrong_origin};
    if (!mistakes.contains(Mistake::float_precision) ||
        std::any_of(loses_position.begin(), loses_position.end(),
                    [&](Mistake mistake) { return mistakes.contains(mistake); }))
        return {0, 0, 0};
    return Vec3{1, 1, 1} *
           (60 * world_per_window_unit(view, right.origin) / std::numeric_limits<float>::epsilon());
}

std::optional<Ray> switched_ray(const View& view, WindowPoint cursor, const Ray& right, Mistakes mistakes) {
    if (mistakes.empty())
        return right;
    Viewport viewport = view.viewport();
    // `viewport_offset` is shown as if the viewport began beside a panel and below a toolbar.
    if (viewport.offset == WindowPoint{}) {
        viewport.offset = {160, 40};
        cursor = {cursor.x + viewport.offset.x, cursor.y + viewport.offset.y};
    }
    const Vec3 shift = pretended_shift(view, right, mistakes);
    CameraMatrices camera = matrices(view);
    camera.view = camera.view * Transform::from_trs(-shift);
    auto ray = mistaken_ray(View{camera, viewport}, cursor, mistakes);
    if (ray)
        ray->origin -= shift;
    return ray;
}

std::optional<Ray> pasted_ray(const View& view, const Sample& sample, const Ray& right) {
    const Vec3 origin = sample.origin.value_or(view.is_orthographic() ? right.origin : view.eye());
    const Vec3 direction = glm::normalize(sample.direction);
    if (!std::isfinite(glm::dot(origin, direction)) || direction == Vec3{0, 0, 0})
        return std::nullopt;
    return Ray{origin, direction};
}

std::optional<Vec3> marker_for(const Ray& ray, const EditContext& context,
                               const std::optional<Target>& target = {}) {
    std::optional<Hit> hit;
    if (target)
        hit = std::visit([&](const auto& shape) { return intersect(ray, shape, target->model); },
                         target->shape);
    else
        hit = cast(context.scene(), ray, context.picker.filters());
    return hit ? std::optional{hit->point} : std::nullopt;
}

void find_landing(RayPair& pair, const View& view, double depth) {
    if (pair.wrong_hit)
        pair.lands = project(view, *pair.wrong_hit);
    else if (pair.wrong && glm::dot(pair.wrong->direction, pair.right.direction) > 0)
        pair.lands = project(view, pair.wrong->origin + pair.wrong->direction * depth);
}

RayComparison compare_pasted(const PastedRays& pasted, const EditContext& context) {
    const std::vector<View>& views = pasted.diagnosis.sample_views;
    const auto& target = pasted.evidence.target;
    RayComparison comparison{pasted.diagnosis.view};
    for (std::size_t place = 0; place < views.size(); ++place) {
        const View& view = views[place];
        const Sample& sample = pasted.evidence.samples[place];
        RayPair& pair =
            comparison.pairs.emplace_back(RayPair{sample.cursor, ray_through(view, sample.cursor)});
        pair.right_hit = marker_for(pair.right, context, target);
        pair.wrong = pasted_ray(view, sample, pair.right);
        if (sample.hit && std::isfinite(glm::length(*sample.hit)))
            pair.wrong_hit = sample.hit;
        else if (pair.wrong)
            pair.wrong_hit = marker_for(*pair.wrong, context, target);
    }
    comparison.depth = 1.3 * depth_of_interest(views.front(), comparison.pairs.front().right_hit);
    for (std::size_t place = 0; place < views.size(); ++place)
        find_landing(comparison.pairs[place], views[place], comparison.depth);
    return comparison;
}

/// From behind, beside and above, so that the eye and what it looks at both fit between the panels.
LookAt outside_camera(const RayComparison& comparison) {
    const View& view = comparison.view;
    const double depth = comparison.depth;
    const Vec3 forward = forward_of(view);
    const Vec3 up = glm::normalize(to_look_at(view, view.eye() + forward * depth).up);
    const Vec3 side = glm::cross(forward, up);
    const Vec3 target = view.eye() + forward * (0.62 * depth);
    // A lens wider than the sandbox's own is seen from further off.
    const double corner_sine =
        glm::length(glm::cross(forward, ray_through(view, view.viewport().offset).direction));
    return {target + depth * std::max(1.0, corner_sine / 0.6) * (1.1 * side + 0.6 * up - 1.15 * forward),
            target,
            Perspective{},
            {depth / 100, depth * 100},
            up};
}

/// The same picture as the window's view, but with the camera as the document has it, not off centre.
View framed_view(const Camera& camera, const EditContext& context) {
    return {camera, context.document.framed(context.window.viewport)};
}

void go_to_camera(const EditContext& context, const LookAt& camera) {
    context.attempt([&] { set_camera(context.document, camera); });
}

} // namespace

RayComparison MistakesTool::compare_rays(const EditContext& context) const {
    if (pasted)
        return compare_pasted(*pasted, context);
    RayComparison comparison{
        framed_view(picking_view ? picking_view->camera() : context.document.camera, context)};
    const View& view = comparison.view;
    comparison.depth =
        1.3 * depth_of_interest(view, marker_for(ray_through(view, center_of(view.viewport())), context));
    const auto& cursor = context.window.last_cursor;
    if (!cursor || !contains(context.window.viewport, *cursor))
        return comparison;
    const Ray right = ray_through(view, *cursor);
    RayPair pair{*cursor, right, switched_ray(view, *cursor, right, switched_on), marker_for(right, context)};
    if (pair.wrong)
        pair.wrong_hit = marker_for(*pair.wrong, context);
    find_landing(pair, view, comparison.depth);
    comparison.pairs.push_back(pair);
    return comparison;
}

std::optional<double> off_by(const RayPair& pair) {
    if (!pair.lands)
        return std::nullopt;
    return window_distance(*pair.lands, pair.cursor);
}

Harm harm_of(const RayPair& pair, const View& view) {
    if (!pair.wrong)
        return Harm::no_ray;
    const auto pixels = off_by(pair);
    if (!pixels || *pixels >= 1e6)
        return Harm::points_away;
    if (*pixels >= 0.5)
        return Harm::off_cursor;
    if (pair.right_hit.has_value() != pair.wrong_hit.has_value())
        return pair.right_hit ? Harm::loses_hit : Harm::gains_hit;
    // A hundredth of a pixel is far over the rounding of either ray, and too little to see.
    return pair.right_hit && glm::distance(*pair.right_hit, *pair.wrong_hit) >
                                 world_per_window_unit(view, *pair.right_hit) / 100
               ? Harm::moves_hit
               : Harm::none;
}

void MistakesTool::step_outside(const EditContext& context) {
    picking_view = picking_view.value_or(framed_view(context.document.camera, context));
    go_to_camera(context, outside_camera(compare_rays(context)));
}

void MistakesTool::step_back_in(const EditContext& context) {
    pasted.reset();
    if (!picking_view)
        return;
    const RayComparison comparison = compare_rays(context);
    const View& view = comparison.view;
    picking_view.reset();
    const Vec3 target = view.eye() + forward_of(view) * comparison.depth;
    const auto* look_at = std::get_if<LookAt>(&view.camera().description());
    go_to_camera(context, look_at ? *look_at : to_look_at(view, target));
}

void MistakesTool::paste(const EditContext& context, std::string_view text) try {
    page = MistakesPage::own_code;
    Evidence evidence = read_evidence(text);
    // The snippets that print no engine print a clip, and their rays are not the chosen engine's.
    if (evidence.engine == GameEngine::none && text.find("raypick: clip") == std::string_view::npos)
        evidence.engine = snippet.engine;
    PastedRays rays{evidence, diagnose(evidence), std::string{text}};
    const View before = framed_view(context.document.camera, context);
    set_camera(context.document, outside_camera(compare_pasted(rays, context)));

    // Nothing from here on can refuse the paste.
    picking_view = picking_view.value_or(before);
    pasted = std::move(rays);
    paste_problem.clear();
    if (evidence.engine != GameEngine::none)
        snippet = *std::ranges::find(snippets, evidence.engine, &Snippet::engine);
} catch (const Error& error) {
    paste_problem = error.what();
}

} // namespace raypick::editor
