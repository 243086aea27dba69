#include "panels/sections.hpp"

#include "editor/edits.hpp"
#include "editor/files.hpp"
#include "editor/findings.hpp"
#include "editor/working.hpp"
#include "panels/theme.hpp"
#include "panels/widgets.hpp"
#include "report/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace raypick::panels {
namespace {

using editor::State;
using editor::Tool;

void file_header(State& state) {
    const editor::Workspace& workspace = state.workspace();
    {
        const FontScope font{Face::title};
        text(workspace.source == editor::Source{editor::Sample::mesh} ? "Built-in scene"
                                                                      : editor::name_of(workspace.source));
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
    const std::size_t triangles = workspace.content.triangle_count();
    note(report::count(workspace.scene().size(), "object") +
         (triangles > 0 ? " · " + report::count(triangles, "triangle") : "") +
         (has_unsaved_work(workspace) ? " · not saved" : ""));
    if (button("Open…", 0, 3))
        ask_open_path(state);
    tooltip("A model or a scene file, or a built-in scene. You can also drop a file on the window.");
    if (button("Save", 1, 3))
        request_save(state);
    if (button("Save as…", 2, 3))
        ask_save_path(state);
}

std::string element_words(const SceneHit& hit) {
    if (hit.element == Element::vertex)
        return hit.vertex ? fmt::format("vertex {}", *hit.vertex) : "a corner";
    return hit.segment ? fmt::format("segment {}", *hit.segment) : "an edge";
}

void hit_rows(const Scene& scene, const editor::Click& click) {
    const SceneHit& hit = *click.hit;
    const Object& object = scene.object(hit.object);
    std::string how = click.method == editor::Method::ray ? "Picked in " + duration(click.seconds)
                                                          : std::string{"Picked by the GPU; a ray "} +
                                                                (click.ray_agrees ? "agrees" : "disagrees");
    if (click.stack > 1)
        how += fmt::format(", {} of {} here", click.rank + 1, click.stack);
    verdict(Verdict::hit, report::printable(object.name), how);
    if (object.parts.size() > 1)
        row("Part", fmt::format("{}  {}", hit.part, report::printable(object.parts[hit.part].name)));
    if (hit.triangle)
        row("Face", fmt::format("{}, triangle {}", hit.triangle->face, hit.triangle->index));
    if (hit.element != Element::face)
        row("Snapped to", element_words(hit));
    row("Point", hit.point);
    tooltip(report::vector(hit.point));
    if (hit.normal != Vec3{0, 0, 0})
        row("Normal", hit.normal);
    row("Distance", editor::short_number(hit.distance) + (hit.front ? "" : ", from behind"));
}

std::string selection_words(const editor::Workspace& workspace) {
    const editor::Selection& selection = workspace.selection;
    const auto& targets = selection.targets();
    if (targets.size() == 1 && selection.faces().empty())
        return name_of(workspace.scene(), targets.front());
    std::size_t parts = 0;
    for (const editor::Target& target : targets)
        parts += target.part ? 1 : 0;
    std::string words;
    for (const auto& [amount, noun] : {std::pair{targets.size() - parts, "object"}, std::pair{parts, "part"},
                                       std::pair{selection.face_count(), "face"}})
        if (amount > 0)
            words += (words.empty() ? "" : ", ") + report::count(amount, noun);
    return words;
}

void pick_result(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    if (workspace.click && workspace.click->hit)
        hit_rows(workspace.scene(), *workspace.click);
    else if (workspace.click)
        miss_verdict(state);
    else if (!workspace.selection.empty())
        verdict(Verdict::hit, selection_words(workspace),
                workspace.selection.targets().empty() ? "Selected."
                                                      : "Selected. Press W to move, E to rotate.");
    else
        verdict(Verdict::waiting, "Click anything", "Or drop a model on the window.");
}

void gizmo_result(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    if (workspace.selection.targets().empty()) {
        verdict(Verdict::waiting, "Select an object or a part", "Click it, or Shift + drag round several.");
        return;
    }
    verdict(Verdict::hit, selection_words(workspace), "Exact numbers are under Objects.");
    if (state.findings.selection_bounds)
        row("Center", editor::center_of(*state.findings.selection_bounds));
}

void measure_result(const editor::Workspace& workspace) {
    const std::vector<Vec3>& points = workspace.measured;
    if (points.size() < 2)
        verdict(Verdict::waiting, points.empty() ? "Click the first point" : "Click the second point",
                "It snaps to a vertex or an edge nearby.");
    else
        verdict(Verdict::hit, report::number(glm::distance(points[0], points[1])), "between the two points");
    if (!points.empty())
        row("From", points[0]);
    if (points.size() == 2) {
        row("To", points[1]);
        row("Offset", points[1] - points[0]);
    }
}

} // namespace

void mesh_panel(State& state) {
    file_header(state);
    ImGui::Dummy({0, px(1)});
    editor::Workspace& workspace = state.workspace();
    if (Tool tool = workspace.tool; choice("##tool", tool, {"Pick", "Move", "Rotate", "Measure"}))
        set_tool(state, tool);
    tooltip("Keys: Q, W, E and M");
    if (workspace.tool == Tool::pick)
        pick_result(state);
    else if (workspace.tool == Tool::measure)
        measure_result(workspace);
    else
        gizmo_result(state);

    ImGui::Dummy({0, 0});
    if (bool shown = workspace.content.segment().has_value(); toggle("Segment to drag", shown))
        show_segment(state, shown);
    if (workspace.content.segment() && fold("Segment")) {
        segment_fields(state);
        refresh(state);
        segment_verdict(state);
        for (const SceneHit& hit : state.findings.crossings)
            row("C", hit.point);
        ImGui::Dummy({0, 0});
    }
}

} // namespace raypick::panels
