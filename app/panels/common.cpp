#include "panels/sections.hpp"

#include "editor/handles.hpp"
#include "editor/navigation.hpp"
#include "editor/queries.hpp"
#include "editor/working.hpp"
#include "panels/widgets.hpp"
#include "report/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace raypick::panels {
namespace {

using editor::State;

std::string miss_sentence(const editor::Workspace& workspace, const Explanation& miss) {
    const std::string words =
        report::printable(workspace.scene().object(miss.object).name + ": " + miss.text);
    return workspace.kind == editor::SceneKind::mesh ? "Closest call, " + words : words;
}

std::string unexplained(const editor::Workspace& workspace) {
    return can_explain(workspace) ? "Nothing is there." : "The closest call shows once the tree is built.";
}

} // namespace

double drag_speed(const State& state) {
    return state.workspace().extent / 500;
}

std::string duration(double seconds) {
    if (seconds < 1e-6)
        return fmt::format("{:.0f} ns", seconds * 1e9);
    return seconds < 1e-3 ? fmt::format("{:.1f} µs", seconds * 1e6) : fmt::format("{:.1f} ms", seconds * 1e3);
}

void segment_fields(State& state) {
    editor::Workspace& workspace = state.workspace();
    Segment segment = *workspace.content.segment();
    if (field("A", segment.origin, drag_speed(state), editor::palette::origin))
        move_handle(workspace, editor::Handle::origin, segment.origin);
    if (field("B", segment.end, drag_speed(state), editor::palette::end))
        move_handle(workspace, editor::Handle::end, segment.end);
}

void segment_verdict(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    const auto& miss = state.findings.segment_miss;
    const bool is_lesson = workspace.kind != editor::SceneKind::mesh;
    if (!state.findings.crossings.empty()) {
        const SceneHit& hit = state.findings.crossings.front();
        verdict(Verdict::hit, "Intersected",
                fmt::format("AB meets {}{} at a distance of {}", is_lesson ? "the " : "",
                            report::name_of(workspace.scene(), hit.object, hit.part),
                            editor::short_number(hit.distance)));
    } else if (miss && is_lesson) {
        verdict(Verdict::miss, "Not intersected", "AB: " + editor::in_brief(*miss));
    } else {
        verdict(Verdict::miss, "Not intersected",
                miss ? miss_sentence(workspace, *miss) : unexplained(workspace));
    }
}

void miss_verdict(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    const editor::Click& click = *workspace.click;
    verdict(Verdict::miss, "The click missed",
            click.closest ? miss_sentence(workspace, *click.closest) : unexplained(workspace));
}

void orthographic_toggle(State& state) {
    bool orthographic = state.view().is_orthographic();
    if (toggle("Orthographic camera", orthographic))
        attempt(state, [&] { set_orthographic(state.workspace(), state.viewport, orthographic); });
}

void camera_fields(State& state) {
    editor::Workspace& workspace = state.workspace();
    LookAt camera = look_at(workspace, state.viewport);
    const double distance = glm::distance(camera.eye, camera.target);
    bool changed = field("Eye", camera.eye, distance / 400);
    changed |= field("Target", camera.target, distance / 400);
    if (auto* lens = std::get_if<Perspective>(&camera.lens))
        changed |= field("View angle", lens->fov_y_degrees, 0.2);
    else
        changed |= field("Height", std::get<Orthographic>(camera.lens).height, distance / 400);
    bool depth_typed = field("Near", camera.depth.near_plane, distance / 1000);
    depth_typed |= field("Far", camera.depth.far_plane, distance / 100);
    if (depth_typed)
        workspace.least_depth.reset();
    if (bool fits = workspace.least_depth.has_value(); toggle("Widen near and far to the scene", fits)) {
        workspace.least_depth = fits ? std::optional{camera.depth} : std::nullopt;
        changed = true;
    }
    if (changed || depth_typed)
        attempt(state, [&] { move_camera(workspace, camera); });
    if (state.current != editor::SceneKind::sphere)
        orthographic_toggle(state);
    if (button("Frame (F)", 0, 2))
        attempt(state, [&] { frame_camera(workspace, state.viewport); });
    if (button("First view", 1, 2))
        set_camera(workspace, workspace.first_camera);
}

} // namespace raypick::panels
