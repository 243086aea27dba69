#include "editor/drawing.hpp"

#include "editor/document/placement.hpp"
#include "editor/ray_drawing.hpp"
#include "editor/stages.hpp"
#include "editor/wording.hpp"

#include <raypick/camera/navigation.hpp>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// A plane's patch is large enough for the scene, and for every hit that is shown on it.
double patch_size(const Context& context, ObjectId id, const Plane& plane) {
    const double extent = context.workspace.extent;
    double size = 0.3 * extent;
    if (const auto bounds = context.scene().bounds())
        size = std::max(size, glm::distance(plane.point, center_of(*bounds)) +
                                  0.5 * glm::distance(bounds->min, bounds->max));
    const auto& click = context.picker.last_click();
    for (const auto& hit : {context.picker.segment().hit, click ? click->hit : std::nullopt})
        if (hit && hit->object == id)
            size = std::max(size, glm::distance(hit->point, plane.point) + 0.06 * extent);
    return size;
}

void draw_planes(const Context& context, draw::DrawList& list) {
    const Workspace& workspace = context.workspace;
    for (const ObjectId id : workspace.content.planes()) {
        const Object& object = workspace.scene().object(id);
        const Part& part = object.parts.front();
        const Plane plane = transformed(object.transform * part.transform, std::get<Plane>(part.shape));
        const bool flattened = !std::isfinite(glm::length(plane.normal));
        if (!object.visibility.visible || flattened)
            continue;
        const bool hovered = context.hovered && context.hovered->object == id;
        const float glow = workspace.selection.contains({id, std::nullopt}) ? 1.0F : (hovered ? 0.25F : 0.0F);
        list.patches.push_back({plane, patch_size(context, id, plane),
                                palette::faded(workspace.content.color_of(id, 0), 0.2F), glow});
    }
}

void draw_sections(const Workspace& workspace, draw::DrawList& list) {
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

void draw_trace(const Trace& trace, draw::DrawList& list) {
    unsigned deepest = 1;
    for (const TracedBox& traced : trace.boxes)
        deepest = std::max(deepest, traced.depth);
    draw::DrawList edges;
    for (const TracedBox& traced : trace.boxes) {
        const float depth = static_cast<float>(traced.depth) / static_cast<float>(deepest);
        const auto mix = [&](float from, float to) { return from + depth * (to - from); };
        const draw::Color& shallow = palette::accent;
        const draw::Color& deep = palette::miss;
        draw_box(edges, traced.box, traced.transform,
                 {mix(shallow.red, deep.red), mix(shallow.green, deep.green), mix(shallow.blue, deep.blue),
                  mix(0.8F, 1)},
                 mix(1.4F, 2.2F));
    }
    // In a crowded scene most edges are behind something, or as pale as it is.
    for (const draw::Line& edge : edges.lines)
        draw_mark(list, {edge.from, edge.to}, edge.color, edge.width);
}

Vec3 focus_of(const Workspace& workspace, const View& view) {
    if (const auto* camera = std::get_if<LookAt>(&workspace.camera.description()))
        return camera->target;
    return to_look_at(view, center_of(workspace.scene().bounds().value_or(Box{}))).target;
}

/// The gap to the chosen object, unless that is the closest call, whose gap is drawn already.
void draw_why(const Context& context, draw::DrawList& list) {
    Picker& picker = context.picker;
    const auto& why = picker.why();
    if (!why || why->reason == Reason::hit)
        return;
    const Click* click = picker.last_ray_is_segment() ? nullptr : &*picker.last_click();
    if (const auto& drawn = click ? click->closest : picker.segment().closest;
        !drawn || drawn->object != why->object)
        draw_gap(context, *why, in_brief(*why), click, list);
}

} // namespace

draw::DrawList draw_scene(const Context& context, const View& view) {
    const Workspace& workspace = context.workspace;
    const Content& content = workspace.content;
    draw::DrawList list{view};
    list.scene = {&content.scene(), workspace.unique(content.revision()),
                  [&content](ObjectId id, std::uint32_t part) { return content.color_of(id, part); },
                  [&content](ObjectId id, std::uint32_t part) { return content.appearance_of(id, part); },
                  [&content](ObjectId id) { return content.item(id).color.has_value(); }};
    list.grid = draw::Grid{workspace.ground.point, workspace.ground.normal, focus_of(workspace, view)};
    const QueryOptions filters = context.picker.filters();
    list.layers = filters.layers;
    list.cull = filters.cull;
    draw_planes(context, list);
    return list;
}

draw::DrawList draw_frame(const Environment& shared, const Stages& stages) {
    Stage& stage = stages.current();
    const Context& context = stage.context;
    const PickSettings& settings = shared.settings;
    const Selection& selection = stage.workspace.selection;
    const draw::SelectionDrawing selected{&selection.refs(), &selection.faces(),
                                          stage.workspace.unique(selection.revision())};

    draw::DrawList list = draw_scene(context, context.view());
    list.selection = selected;
    // A ray for every pixel waits for the BVH, too.
    const bool must_wait = settings.id_display == draw::IdDisplay::disagreements && stage.workspace.scanning;
    list.id_display = must_wait ? draw::IdDisplay::faces : settings.id_display;
    list.gpu_pick = stage.picker.gpu_request();

    stage.pointer.draw_handles(context, stages.mode(), list);
    stages.mode().draw(context, list);
    if (stages.tab_tool())
        return list; // Its drawing would be lost among the rest.
    if (settings.show_boxes && stage.picker.trace())
        draw_trace(*stage.picker.trace(), list);
    if (shared.panels.tab == objects_tab)
        list.selection = selected;
    if (shared.panels.visible && shared.panels.tab == objects_tab && stages.mode().shows_misses())
        draw_why(context, list);
    if (shared.panels.visible && shared.panels.tab == filters_tab)
        draw_sections(stage.workspace, list);
    stage.pointer.draw_feedback(context, stages.mode(), list);
    return list;
}

} // namespace raypick::editor
