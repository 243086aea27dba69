#include "editor/drawing.hpp"

#include "editor/figures.hpp"
#include "editor/findings.hpp"
#include "editor/handles.hpp"
#include "editor/motion.hpp"
#include "editor/palette.hpp"
#include "editor/queries.hpp"
#include "editor/working.hpp"

#include <raypick/camera/navigation.hpp>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// No two workspaces share a revision, so the renderer notices one that takes another's place in memory.
std::uint64_t unique_revision(const Workspace& workspace, std::uint64_t revision) {
    return (workspace.serial << 40) + revision;
}

/// Large enough for the scene, and for every hit that is shown on it.
double patch_size(const State& state, ObjectId id, const Plane& plane) {
    const Workspace& workspace = state.workspace();
    double size = 0.3 * workspace.extent;
    if (const auto bounds = workspace.scene().bounds())
        size = std::max(size, glm::distance(plane.point, center_of(*bounds)) +
                                  0.5 * glm::distance(bounds->min, bounds->max));
    const double margin = 0.06 * workspace.extent;
    const auto reach = [&](const Vec3& point) {
        size = std::max(size, glm::distance(point, plane.point) + margin);
    };
    for (const SceneHit& hit : state.findings.crossings)
        if (hit.object == id)
            reach(hit.point);
    if (workspace.click && workspace.click->hit && workspace.click->hit->object == id)
        reach(workspace.click->hit->point);
    return size;
}

void draw_planes(const State& state, DrawList& list) {
    const Workspace& workspace = state.workspace();
    for (const ObjectId id : workspace.content.planes()) {
        const Object& object = workspace.scene().object(id);
        const Part& part = object.parts.front();
        const Plane plane = transformed(object.transform * part.transform, std::get<Plane>(part.shape));
        const bool flattened = !std::isfinite(glm::length(plane.normal));
        if (!object.visibility.visible || flattened)
            continue;
        const bool hovered = state.hover.hit && state.hover.hit->object == id;
        const float glow = workspace.selection.contains({id, std::nullopt}) ? 1.0F : (hovered ? 0.25F : 0.0F);
        list.patches.push_back({plane, patch_size(state, id, plane),
                                palette::faded(workspace.content.color_of(id, 0), 0.2F), glow});
    }
}

void draw_sections(const Workspace& workspace, DrawList& list) {
    const Box box = workspace.scene().bounds().value_or(Box{});
    for (const Plane& section : workspace.scene().sections()) {
        const Vec3 normal = glm::normalize(section.normal);
        const Vec3 middle = center_of(box) - glm::dot(center_of(box) - section.point, normal) * normal;
        const Vec3 across = (box.max - box.min) * glm::sqrt(glm::max(1.0 - normal * normal, 0.0));
        list.patches.push_back({{middle, normal},
                                0.55 * std::max({across.x, across.y, across.z}),
                                palette::faded(palette::accent, 0.06F),
                                0,
                                false});
    }
}

void draw_trace(const Trace& trace, DrawList& list) {
    unsigned deepest = 1;
    for (const TracedBox& traced : trace.boxes)
        deepest = std::max(deepest, traced.depth);
    for (const TracedBox& traced : trace.boxes) {
        const float depth = static_cast<float>(traced.depth) / static_cast<float>(deepest);
        const auto mix = [&](float from, float to) { return from + depth * (to - from); };
        const Color& shallow = palette::accent;
        const Color& deep = palette::miss;
        draw_box(list, traced.box, traced.transform,
                 {mix(shallow.red, deep.red), mix(shallow.green, deep.green), mix(shallow.blue, deep.blue),
                  mix(0.45F, 1)},
                 mix(1, 1.6F));
    }
}

void draw_measurement(const State& state, DrawList& list) {
    std::vector<Vec3> points = state.workspace().measured;

    const bool settled = points.size() == 2;
    if (points.size() == 1 && state.hover.hit)
        points.push_back(state.hover.hit->point);
    if (points.size() == 2) {
        draw_mark(list, {points[0], points[1]}, palette::accent, 2, settled ? Stroke::solid : Stroke::dashed);
        list.labels.push_back({0.5 * (points[0] + points[1]),
                               short_number(glm::distance(points[0], points[1])), palette::accent, 4});
    }
    for (const Vec3& point : points)
        draw_mark(list, {point, point}, palette::accent, 8);
}

void draw_gesture_or_gizmo(const State& state, DrawList& list) {
    if (state.gesture && state.gesture->dragged) {
        const Gesture::Action& action = state.gesture->action;
        if (const auto* drawn = std::get_if<DrawingRegion>(&action)) {
            const Stroke stroke =
                state.settings.coverage == Coverage::inside ? Stroke::solid : Stroke::dashed;
            list.paths.push_back({drawn->region.outline, true, palette::accent, 1.5F, stroke,
                                  palette::faded(palette::accent, 0.1F)});
        } else if (const auto* moving = std::get_if<MovingSelection>(&action)) {
            moving->drag.draw(list);
            return;
        } else if (const auto* held = std::get_if<DraggingHandle>(&action)) {
            if (held->arrow)
                held->arrow->draw(list);
            if (held->snapped)
                draw_snap(*held->snapped, list);
            return;
        }
    }
    if (const auto gizmo = gizmo_of(state))
        draw_gizmo(*gizmo, state.hover.gizmo, list);
}

void draw_hover(const State& state, DrawList& list) {
    const Workspace& workspace = state.workspace();
    const double radius = pick_options(state).radius;
    if (radius > 0 && state.cursor && !state.gesture && !state.hover.handle && !state.hover.gizmo)
        draw_circle(list, *state.cursor, radius, palette::faded(palette::accent, 0.7F));
    if (!state.hover.hit)
        return;
    draw_snap(*state.hover.hit, list);
    if (workspace.kind == SceneKind::mesh && workspace.tool != Tool::measure)
        list.hovered = target_of(workspace.scene(), *state.hover.hit, state.settings.level);
}

Vec3 focus_of(const Workspace& workspace, const View& view) {
    if (const auto* camera = std::get_if<LookAt>(&workspace.camera.description()))
        return camera->target;
    return to_look_at(view, center_of(workspace.scene().bounds().value_or(Box{}))).target;
}

} // namespace

DrawList draw(const State& state) {
    const Workspace& workspace = state.workspace();
    const Settings& settings = state.settings;
    const Content& content = workspace.content;

    DrawList list{state.view()};
    list.scene = {&content.scene(), unique_revision(workspace, content.revision()),
                  [&content](ObjectId id, std::uint32_t part) { return content.color_of(id, part); }};
    if (workspace.tool != Tool::measure || settings.drawer == Drawer::objects)
        list.selection = {&workspace.selection.targets(), &workspace.selection.faces(),
                          unique_revision(workspace, workspace.selection.revision())};
    list.grid = Grid{workspace.ground.point, workspace.ground.normal, focus_of(workspace, list.view)};
    const QueryOptions filters = filter_options(state);
    list.layers = filters.layers;
    list.cull = filters.cull;
    // A ray for every pixel waits for the tree, too.
    const bool must_wait = settings.id_display == IdDisplay::disagreements && workspace.scanning;
    list.id_display = must_wait ? IdDisplay::faces : settings.id_display;
    if (!state.gpu_clicks.empty())
        list.gpu_pick = state.gpu_clicks.front().request;

    draw_planes(state, list);
    if (settings.drawer == Drawer::filters && settings.show_panels)
        draw_sections(workspace, list);
    if (settings.show_boxes && state.findings.trace && !shows_mistakes(state))
        draw_trace(*state.findings.trace, list);
    if (shows_mistakes(state)) {
        // Its two rays and markers would be lost among the others.
        draw_mistakes(workspace.mistakes, mistakes_context(state, list.view), list);
        return list;
    }
    draw_segment(state, list);
    if (workspace.tool == Tool::measure)
        draw_measurement(state, list);
    else
        draw_click(state, list);
    if (const auto& why = state.findings.why; why && why->reason != Reason::hit && settings.show_panels) {
        const bool of_segment = last_ray_is_segment(workspace);
        const auto& drawn = of_segment ? state.findings.segment_miss : workspace.click->closest;
        if (!drawn || drawn->object != why->object)
            draw_gap(state, *why, in_brief(*why), of_segment ? nullptr : &workspace.click->view, list);
    }
    draw_hover(state, list);
    draw_gesture_or_gizmo(state, list);
    return list;
}

} // namespace raypick::editor
