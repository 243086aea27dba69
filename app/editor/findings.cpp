#include "editor/findings.hpp"

#include "editor/queries.hpp"
#include "editor/stopwatch.hpp"
#include "report/text.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/pick.hpp>

namespace raypick::editor {
namespace {

void refresh_segment(State& state) {
    const Workspace& workspace = state.workspace();
    Findings& findings = state.findings;
    findings.crossings.clear();
    findings.segment_miss.reset();
    const auto& segment = workspace.content.segment();
    if (!segment)
        return;
    const QueryOptions options = filter_options(state);
    const Stopwatch watch;
    const std::optional<SceneHit> hit = cast(workspace.scene(), *segment, options);
    findings.segment_seconds = watch.seconds();
    if (hit) {
        findings.crossings = workspace.kind == SceneKind::sphere
                                 ? cast_all(workspace.scene(), *segment, options)
                                 : std::vector{*hit};
    } else if (can_explain(workspace)) {
        for (Explanation& closest : closest_calls(workspace.scene(), *segment, 1, options))
            findings.segment_miss = std::move(closest);
    }
}

Explanation explain_last_ray(const State& state, const Scene& scene, ObjectId id) {
    const Workspace& workspace = state.workspace();
    if (last_ray_is_segment(workspace))
        return explain(scene, *workspace.content.segment(), id, filter_options(state));
    return explain(scene, workspace.click->view, workspace.click->cursor, id, pick_options(state));
}

/// The engine explains objects, so the part is put in a scene of its own, and then set against the real hit.
Explanation explain_part(const State& state, ObjectId id, std::uint32_t part) {
    const Workspace& workspace = state.workspace();
    const Scene& scene = workspace.scene();
    const Object& object = scene.object(id);
    Scene alone;
    alone.set_sections({scene.sections().begin(), scene.sections().end()});
    Explanation why = explain_last_ray(
        state, alone, alone.add(Object{{object.parts[part]}, object.transform, {}, 0, object.visibility}));
    why.object = id;
    if (why.reason != Reason::hit)
        return why;
    const auto first = last_ray_is_segment(workspace)
                           ? cast(scene, *workspace.content.segment(), filter_options(state))
                           : pick(scene, workspace.click->view, workspace.click->cursor, pick_options(state));
    if (first && (first->object != id || first->part != part))
        return {Reason::occluded, "behind " + report::name_of(scene, first->object, first->part), id,
                first->object};
    return why;
}

void refresh_last_ray(State& state) {
    const Workspace& workspace = state.workspace();
    std::optional<Ray> ray;
    if (last_ray_is_segment(workspace))
        ray = *workspace.content.segment();
    else if (workspace.click)
        ray = cursor_ray(workspace.click->view, workspace.click->cursor);

    Findings& findings = state.findings;
    findings.why.reset();
    findings.trace.reset();
    if (!ray)
        return;
    if (workspace.chosen && state.settings.drawer == Drawer::objects && can_explain(workspace)) {
        const auto& [id, part] = *workspace.chosen;
        findings.why = part ? explain_part(state, id, *part) : explain_last_ray(state, workspace.scene(), id);
    }
    if (state.settings.drawer == Drawer::speed || state.settings.show_boxes)
        findings.trace = trace(workspace.scene(), *ray, filter_options(state));
}

} // namespace

bool last_ray_is_segment(const Workspace& workspace) {
    return workspace.content.segment() && (workspace.segment_is_latest || !workspace.click);
}

void refresh(State& state) {
    Workspace& workspace = state.workspace();
    const Scene& scene = workspace.scene();
    Findings& findings = state.findings;
    const Findings::Basis old = findings.basis;
    const bool new_scene = old.workspace != workspace.serial || old.revision != workspace.content.revision();
    if (new_scene) {
        workspace.selection.prune(scene);
        if (workspace.chosen && !scene.contains(workspace.chosen->object))
            workspace.chosen.reset();
        state.hover = {};
        state.hover_is_stale = true;
    }
    findings.basis = {workspace.serial,
                      workspace.content.revision(),
                      workspace.content.edits(),
                      workspace.selection.revision(),
                      state.clicks,
                      state.settings.query,
                      workspace.chosen,
                      state.settings.drawer,
                      state.settings.show_boxes};
    const Findings::Basis& now = findings.basis;
    if (now == old)
        return;

    const bool new_answers = new_scene || now.query != old.query;
    if (new_answers && workspace.click)
        answer_by_ray(state, *workspace.click);
    if (new_answers || now.edits != old.edits)
        refresh_segment(state);
    if (new_scene || now.selection != old.selection)
        findings.selection_bounds = bounds_of(scene, workspace.selection);
    refresh_last_ray(state);
}

} // namespace raypick::editor
