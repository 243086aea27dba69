#include "editor/drawing.hpp"

#include "editor/document/placement.hpp"
#include "editor/ray_drawing.hpp"
#include "editor/sessions.hpp"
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
double patch_size(const EditContext& context, ObjectId id, const Plane& plane) {
    const double extent = context.document.extent;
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

void draw_planes(const EditContext& context, draw::DrawList& list) {
    const OpenDocument& document = context.document;
    for (const ObjectId id : document.planes()) {
        const Object& object = document.scene().object(id);
        const Plane plane = *plane_of(object);
        const bool flattened = !std::isfinite(glm::length(plane.normal));
        if (!object.visibility.visible || flattened)
            continue;
        const bool hovered = context.hovered && context.hovered->object == id;
        const float glow =
            document.selection().contains({id, std::nullopt}) ? 1.0F : (hovered ? 0.25F : 0.0F);
        list.patches.push_back({plane, patch_size(context, id, plane),
                                palette::faded(document.color_of(id, 0), 0.2F), glow, true,
                                object.role == Role::overlay});
    }
}

void draw_sections(const OpenDocument& document, draw::DrawList& list) {
    const Box box = document.scene().bounds().value_or(Box{});
    for (const Plane& section : document.scene().sections()) {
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

Vec3 focus_of(const OpenDocument& document, const View& view) {
    if (const auto* camera = std::get_if<LookAt>(&document.camera.description()))
        return camera->target;
    return to_look_at(view, center_of(document.scene().bounds().value_or(Box{}))).target;
}

/// The gap to the chosen object, unless that is the closest call, whose gap is drawn already.
void draw_why(const EditContext& context, draw::DrawList& list) {
    Picker& picker = context.picker;
    const auto& why = picker.why();
    if (!why || why->reason == Reason::hit)
        return;
    const ClickResult* click = picker.last_ray_is_segment() ? nullptr : &*picker.last_click();
    const Scene& scene = context.scene();
    const bool by_role = click && why->by && scene.object(*why->by).role != scene.object(why->object).role;
    if (const auto& drawn = click ? click->closest : picker.segment().closest;
        !drawn || drawn->object != why->object)
        draw_gap(context, *why,
                 by_role ? "loses to " + name_of(scene, {*why->by, std::nullopt}) : in_brief(*why), click,
                 list);
}

} // namespace

draw::DrawList draw_scene(const EditContext& context, const View& view) {
    const OpenDocument& document = context.document;
    draw::DrawList list{view};
    list.scene = {&document.scene(), document.unique(document.revisions().scene()),
                  [&document](ObjectId id, std::uint32_t part) { return document.color_of(id, part); },
                  [&document](ObjectId id, std::uint32_t part) { return document.appearance_of(id, part); },
                  [&document](ObjectId id) { return document.item(id).color.has_value(); }};
    list.scene.material_pose_of = [&document](ObjectId id, std::uint32_t part) {
        return document.material_pose_of(id, part);
    };
    list.scene.hidden_shape_of = [&document](ObjectId id, std::uint32_t part) {
        const io::Model* model = document.model(id);
        return model && !model->animations.empty() ? &io::shown_shape(*model, part) : nullptr;
    };
    list.grid = draw::Grid{document.ground.point, document.ground.normal, focus_of(document, view)};
    const QueryOptions filters = context.picker.filters();
    list.layers = filters.layers;
    list.cull = filters.cull;
    draw_planes(context, list);
    return list;
}

draw::DrawList draw_frame(const UiState& ui, Sessions& sessions) {
    Session& session = sessions.current();
    const EditContext& context = session.context;
    const PickSettings& settings = ui.settings;
    const Selection& selection = session.document.selection();
    const draw::SelectionDrawing selected{&selection.refs(), &selection.faces(),
                                          session.document.unique(session.document.revisions().selection)};

    draw::DrawList list = draw_scene(context, context.view());
    list.selection = selected;
    list.scene.wireframe = settings.wireframe && !session.lesson;
    // A ray for every pixel waits for the BVH, too.
    const bool must_wait = settings.id_display == draw::IdDisplay::disagreements && session.document.scanning;
    list.id_display = must_wait ? draw::IdDisplay::faces : settings.id_display;
    list.gpu_pick = session.picker.gpu_request();

    session.pointer.draw_handles(context, sessions.mode(), list);
    sessions.mode().draw(context, list);
    if (sessions.tab_tool())
        return list; // Its drawing would be lost among the rest.
    if (settings.show_boxes && session.picker.trace())
        draw_trace(*session.picker.trace(), list);
    if (ui.panels.tab == objects_tab)
        list.selection = selected;
    if (ui.panels.visible && ui.panels.tab == objects_tab && sessions.mode().shows_misses())
        draw_why(context, list);
    if (ui.panels.visible && ui.panels.tab == filters_tab)
        draw_sections(session.document, list);
    session.pointer.draw_feedback(context, sessions.mode(), list);
    return list;
}

} // namespace raypick::editor
