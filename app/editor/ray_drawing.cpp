#include "editor/ray_drawing.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/placement.hpp"
#include "editor/wording.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raypick::editor {
namespace {

std::string closest_call_label(const OpenDocument& document, const Explanation& miss) {
    return (document.is_lesson ? "" : name_of(document.scene(), {miss.object, std::nullopt}) + ": ") +
           in_brief(miss);
}

} // namespace

void draw_hit_triangle(const Scene& scene, const SceneHit& hit, draw::DrawList& list) {
    const Mesh* mesh = mesh_of(scene, hit.object, hit.part);
    if (!mesh || !hit.triangle)
        return;
    const auto corner = [&](std::size_t i) {
        return transformed(transform_of(scene, hit),
                           mesh->posed_position(hit.triangle->corners[i % 3]).vec());
    };
    const bool on_top = scene.object(hit.object).role == Role::overlay;
    list.fills.push_back({{corner(0), corner(1), corner(2)},
                          palette::faded(palette::normal, 0.75F),
                          on_top ? draw::Behind::shown : draw::Behind::hidden});
    for (std::size_t i = 0; i < 3; ++i)
        list.lines.push_back({corner(i), corner(i + 1), {0.45F, 0.3F, 0.05F}, 1.5F});
}

void draw_hit_splat(const Scene& scene, const SceneHit& hit, draw::DrawList& list) {
    const Splats* splats = splats_of(scene, hit.object, hit.part);
    const std::optional<Splat> splat = splats && hit.splat ? splats->splat(*hit.splat) : std::nullopt;
    if (!splat)
        return;
    constexpr int sides = 40;
    const Transform to_world = transform_of(scene, hit);
    const auto on_ring = [&](std::size_t ring, int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        return transformed(to_world,
                           splat->center + Splat::cutoff * (std::cos(angle) * splat->axes[ring] +
                                                            std::sin(angle) * splat->axes[(ring + 1) % 3]));
    };
    // All of the casing comes first, or each side's would notch the one before.
    for (const auto& [color, width] :
         {std::pair{palette::faded(palette::casing, 0.35F), 3.0F}, {palette::normal, 1.3F}})
        for (std::size_t ring = 0; ring < 3; ++ring)
            for (int side = 0; side < sides; ++side)
                list.lines.push_back({on_ring(ring, side), on_ring(ring, side + 1), color, width,
                                      draw::Stroke::solid, draw::Behind::shown});
}

void draw_snap(const SceneHit& hit, draw::DrawList& list) {
    if (hit.element == Element::face)
        return;
    if (hit.element == Element::edge && hit.edge)
        draw_mark(list, *hit.edge, palette::accent, 2.5F);
    const float size = hit.element == Element::vertex ? 11 : 7;
    draw_mark(list, {hit.point, hit.point}, palette::accent, size);
    const char* name = hit.splat ? "center" : (hit.element == Element::vertex ? "vertex" : "edge");
    const bool labelled = std::any_of(list.labels.begin(), list.labels.end(),
                                      [&](const draw::Label& label) { return label.point == hit.point; });
    if (!labelled)
        list.labels.push_back({hit.point, name, palette::accent, 8});
}

void draw_gap(const EditContext& context, const Explanation& miss, std::string words,
              const ClickResult* click, draw::DrawList& list) {
    if (click && same_picture(click->view, list.view)) {
        // Seen from where it was made, a click's ray is a point, so its gap is drawn on the screen.
        const WindowPoint cursor = click->cursor;
        // The label stands over the gap's upper end, and so clear of it.
        const bool object_is_higher = miss.screen_gap && miss.screen_gap->on_object.y < cursor.y;
        const Ray ray = ray_through(list.view, object_is_higher ? miss.screen_gap->on_object : cursor);
        if (miss.screen_gap) {
            list.paths.push_back({{cursor, miss.screen_gap->on_object}, false, palette::casing, 4});
            list.paths.push_back(
                {{cursor, miss.screen_gap->on_object}, false, palette::miss, 1.5F, draw::Stroke::dashed});
            draw_circle(list, miss.screen_gap->on_object, 2 * context.window.interface_scale, palette::miss);
        }
        list.labels.push_back(
            {ray.origin + std::min(0.5 * ray.length, context.document.extent) * ray.direction,
             std::move(words), palette::miss, 12});
    } else if (const auto& gap = miss.gap) {
        list.lines.push_back({gap->on_ray, gap->on_object, palette::miss, 2, draw::Stroke::dashed});
        list.lines.push_back({gap->on_object, gap->on_object, palette::miss, 6});
        list.labels.push_back({0.5 * (gap->on_ray + gap->on_object), std::move(words), palette::miss, 4});
    }
}

void draw_segment(const EditContext& context, draw::DrawList& list) {
    if (const auto& segment = context.document.segment())
        list.lines.push_back({segment->origin, segment->end, palette::origin, 3});
}

void draw_segment_miss(const EditContext& context, draw::DrawList& list) {
    if (const auto& miss = context.picker.segment().closest; miss && context.picker.last_ray_is_segment())
        draw_gap(context, *miss, closest_call_label(context.document, *miss), nullptr, list);
}

void draw_ray_of(const EditContext& context, const ClickResult& click, draw::Color color, float width,
                 draw::DrawList& list) {
    if (same_picture(click.view, list.view))
        return;
    if (const auto ray = cursor_ray(click.view, click.cursor)) {
        const double stop =
            click.hit ? click.hit->distance : std::min(ray->length, 8 * context.document.extent);
        list.lines.push_back({ray->origin, ray->origin + stop * ray->direction, color, width});
    }
}

void draw_click_ray(const EditContext& context, draw::DrawList& list) {
    const auto& click = context.picker.last_click();
    // A ray to every hit would be clutter.
    if (click && (!click->hit || context.settings.show_boxes))
        draw_ray_of(context, *click, palette::faded(palette::origin, 0.7F), 1.5F, list);
}

void draw_click_miss(const EditContext& context, draw::DrawList& list) {
    const auto& click = context.picker.last_click();
    if (!click || click->hit)
        return;
    if (same_picture(click->view, list.view))
        draw_circle(list, click->cursor, 5 * context.window.interface_scale, palette::miss);
    if (!click->closest)
        return;
    const Explanation& miss = *click->closest;
    const auto& curve = context.picker.opacity();
    const bool too_faint = curve && curve->part.object == miss.object && miss.reason == Reason::transparent;
    draw_gap(context, miss,
             too_faint ? name_of(context.scene(), {miss.object, std::nullopt}) + ": " +
                             opacity_words(curve->steps.back().opacity) + " opaque"
                       : closest_call_label(context.document, miss),
             &*click, list);
}

} // namespace raypick::editor
