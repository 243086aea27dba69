#include "editor/drawing.hpp"

#include "editor/figures.hpp"
#include "editor/findings.hpp"
#include "editor/handles.hpp"
#include "editor/motion.hpp"
#include "editor/navigation.hpp"
#include "editor/palette.hpp"
#include "editor/working.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace raypick::editor {
namespace {

constexpr double marker_pull_back = 0.05;

void draw_labelled(DrawList& list, const Ball& ball, std::string text) {
    list.balls.push_back(ball);
    list.labels.push_back(
        {ball.center, std::move(text), palette::lightened(ball.color), ball.radius, ball.unit});
}

bool is_lit(const State& state, Handle handle) {
    if (!state.gesture)
        return state.hover.handle == handle;
    const auto* held = std::get_if<DraggingHandle>(&state.gesture->action);
    return held && held->handle == handle;
}

/// Where the formula puts C when nothing checks that d lies between 0 and the segment's length.
void draw_unchecked(const Workspace& workspace, const Segment& segment, DrawList& list) {
    const PlaneWorking working = plane_working(segment, lesson_plane(workspace));
    if (!working.has_point())
        return;
    const Vec3& from = working.distance < 0 ? segment.origin : segment.end;
    list.lines.push_back({from, working.point, palette::faded(palette::origin, 0.8F), 2, Stroke::dashed});
    const Ball ghost = point_ball(workspace, working.point, palette::faded(palette::text, 0.35F));
    list.balls.push_back(ghost);
    list.labels.push_back({ghost.center, "unchecked C", palette::muted, ghost.radius, ghost.unit});
    for (PlanePatch& patch : list.patches)
        patch.half_size = std::max(patch.half_size, glm::distance(working.point, patch.plane.point) + 1);
}

void draw_normal_arm(const Workspace& workspace, DrawList& list) {
    const Vec3 point = *position_of(workspace, Handle::point);
    const Vec3 tip = *position_of(workspace, Handle::normal);
    const Vec3 direction = glm::normalize(tip - point);
    list.lines.push_back({point, tip, palette::normal, 2.5F});
    list.cones.push_back({tip - 0.14 * direction, direction, 0.36, 0.11, SizeIn::world, palette::normal});
}

std::string closest_call_label(const Workspace& workspace, const Explanation& miss) {
    if (workspace.kind != SceneKind::mesh)
        return in_brief(miss);
    return name_of(workspace.scene(), {miss.object, std::nullopt}) + ": " + in_brief(miss);
}

void draw_triangle(const Scene& scene, const SceneHit& hit, DrawList& list) {
    const Object& object = scene.object(hit.object);
    const Part& part = object.parts[hit.part];
    const auto* mesh = std::get_if<Mesh>(&part.shape);
    if (!mesh || !hit.triangle)
        return;
    const auto corner = [&](std::size_t i) {
        return transformed(object.transform * part.transform,
                           Vec3{mesh->positions()[hit.triangle->corners[i % 3]]});
    };
    list.fills.push_back({{corner(0), corner(1), corner(2)}, palette::faded(palette::normal, 0.75F)});
    for (std::size_t i = 0; i < 3; ++i)
        list.lines.push_back({corner(i), corner(i + 1), {0.45F, 0.3F, 0.05F}, 1.5F});
}

void draw_marker(const State& state, const Click& click, DrawList& list) {
    const Workspace& workspace = state.workspace();
    const SceneHit& hit = *click.hit;
    if (workspace.kind != SceneKind::mesh) {
        const double radius = workspace.kind == SceneKind::sphere ? 0.08 : 0.12;
        list.balls.push_back({marker_position(workspace, click), radius, SizeIn::world, palette::hit});
        return;
    }
    draw_snap(hit, list);
    // Under a gizmo, the rest would only be in the way.
    const bool detailed = workspace.tool == Tool::pick;
    list.balls.push_back({hit.point, detailed ? 5.5 : 4, SizeIn::screen, palette::hit, 0, Behind::shown});
    if (!detailed)
        return;
    draw_triangle(workspace.scene(), hit, list);
    if (hit.normal != Vec3{0, 0, 0}) {
        const double length = 64 * state.interface_scale * world_per_window_unit(list.view, hit.point);
        draw_arrow(list, {hit.point, hit.point + length * hit.normal}, palette::normal);
    }
}

void draw_click_from_outside(const Workspace& workspace, const Click& click, DrawList& list) {
    const auto ray = cursor_ray(click.view, click.cursor);
    if (!ray)
        return;
    const double reach = 8 * workspace.extent;
    const double stop = click.hit ? click.hit->distance : std::min(ray->length, reach);
    const auto at = [&](double distance) { return ray->origin + distance * ray->direction; };
    if (workspace.kind != SceneKind::sphere) {
        list.lines.push_back({ray->origin, at(stop), palette::faded(palette::origin, 0.7F), 1.5F});
        return;
    }
    draw_frustum(list, click.view, reach);
    list.lines.push_back({ray->origin, at(stop), palette::origin, 2.5F});
    if (click.hit)
        list.balls.push_back({marker_position(workspace, click), 5, SizeIn::screen, palette::hit});
    draw_labelled(list, {ray->origin, 5, SizeIn::screen, palette::origin}, "near");
    if (ray->length > reach)
        return;
    list.lines.push_back({at(stop), at(ray->length), palette::origin, 1.5F, Stroke::dashed});
    draw_labelled(list, {at(ray->length), 5, SizeIn::screen, palette::end}, "far");
}

} // namespace

Vec3 marker_position(const Workspace& workspace, const Click& click) {
    if (workspace.kind != SceneKind::sphere)
        return click.hit->point;
    return click.hit->point - marker_pull_back * ray_through(click.view, click.cursor).direction;
}

void draw_snap(const SceneHit& hit, DrawList& list) {
    if (hit.element == Element::face)
        return;
    if (hit.element == Element::edge && hit.edge)
        draw_mark(list, *hit.edge, palette::accent, 2.5F);
    const float size = hit.element == Element::vertex ? 11 : 7;
    draw_mark(list, {hit.point, hit.point}, palette::accent, size);
    const char* name = hit.element == Element::vertex ? "vertex" : "edge";
    const bool labelled = std::any_of(list.labels.begin(), list.labels.end(),
                                      [&](const Label& label) { return label.point == hit.point; });
    if (!labelled)
        list.labels.push_back({hit.point, name, palette::accent, 8});
}

void draw_gap(const State& state, const Explanation& miss, std::string words, const View* from,
              DrawList& list) {
    const Workspace& workspace = state.workspace();

    if (from && same_picture(*from, list.view)) {
        // Seen from where it was made, a click's ray is a point, so its gap is drawn on the screen.
        const WindowPoint cursor = workspace.click->cursor;
        // The label stands over the gap's upper end, and so clear of it.
        const bool object_is_higher = miss.screen_gap && miss.screen_gap->on_object.y < cursor.y;
        const Ray ray = ray_through(list.view, object_is_higher ? miss.screen_gap->on_object : cursor);
        if (miss.screen_gap) {
            list.paths.push_back({{cursor, miss.screen_gap->on_object}, false, palette::casing, 4});
            list.paths.push_back(
                {{cursor, miss.screen_gap->on_object}, false, palette::miss, 1.5F, Stroke::dashed});
            draw_circle(list, miss.screen_gap->on_object, 2 * state.interface_scale, palette::miss);
        }
        list.labels.push_back({ray.origin + std::min(0.5 * ray.length, workspace.extent) * ray.direction,
                               std::move(words), palette::miss, 12});
    } else if (const auto& gap = miss.gap) {
        list.lines.push_back({gap->on_ray, gap->on_object, palette::miss, 2, Stroke::dashed});
        list.lines.push_back({gap->on_object, gap->on_object, palette::miss, 6});
        list.labels.push_back({0.5 * (gap->on_ray + gap->on_object), std::move(words), palette::miss, 4});
    }
}

void draw_segment(const State& state, DrawList& list) {
    const Workspace& workspace = state.workspace();
    const auto& segment = workspace.content.segment();
    if (!segment)
        return;
    list.lines.push_back({segment->origin, segment->end, palette::origin, 3});
    for (HandleBall& handle : handles_of(workspace)) {
        constexpr std::array names{"A", "B", "P", "N"};
        handle.ball.glow = is_lit(state, handle.handle) ? 1 : 0;
        draw_labelled(list, handle.ball, names[static_cast<std::size_t>(handle.handle)]);
    }
    if (workspace.kind == SceneKind::plane)
        draw_normal_arm(workspace, list);

    for (const SceneHit& hit : state.findings.crossings) {
        Ball ball = point_ball(workspace, hit.point, palette::hit);
        if (workspace.kind != SceneKind::plane)
            ball.radius *= workspace.kind == SceneKind::sphere ? 0.4 : 0.75;
        if (workspace.kind != SceneKind::sphere)
            draw_labelled(list, ball, "C");
        else if (!last_ray_is_segment(workspace) && !same_picture(workspace.click->view, list.view))
            list.balls.push_back(ball); // The click's ray is on show, with labels of its own.
        else
            draw_labelled(list, ball, hit.front ? "entry" : "exit");
    }
    const auto& miss = state.findings.segment_miss;
    if (workspace.kind != SceneKind::plane) {
        if (miss && last_ray_is_segment(workspace))
            draw_gap(state, *miss, closest_call_label(workspace, *miss), nullptr, list);
    } else if (miss && workspace.show_unchecked) {
        draw_unchecked(workspace, *segment, list);
    }
}

void draw_click(const State& state, DrawList& list) {
    const Workspace& workspace = state.workspace();
    if (!workspace.click)
        return;
    const Click& click = *workspace.click;
    const bool from_outside = !same_picture(click.view, list.view);
    // In the mesh scene a ray to every hit would be clutter; there it comes with the tree's boxes.
    if (from_outside && (workspace.kind == SceneKind::sphere || !click.hit || state.settings.show_boxes))
        draw_click_from_outside(workspace, click, list);
    if (click.hit) {
        draw_marker(state, click, list);
        return;
    }
    if (!from_outside)
        draw_circle(list, click.cursor, 5 * state.interface_scale, palette::miss);
    if (click.closest)
        draw_gap(state, *click.closest, closest_call_label(workspace, *click.closest), &click.view, list);
}

} // namespace raypick::editor
