#include "panels/sections.hpp"

#include "editor/edits.hpp"
#include "editor/findings.hpp"
#include "editor/queries.hpp"
#include "panels/widgets.hpp"
#include "report/text.hpp"

#include <imgui.h>

#include <algorithm>
#include <cctype>

namespace raypick::panels {
namespace {

using editor::State;
using editor::Target;

bool name_matches(std::string_view name, std::string_view filter) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return filter.empty() ||
           std::search(name.begin(), name.end(), filter.begin(), filter.end(), alike) != name.end();
}

/// Every object, and under the chosen one, its parts.
std::vector<Target> listed_targets(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    const std::string& filter = state.settings.name_filter;
    std::vector<Target> lines;
    for (const ObjectId id : workspace.content.ids()) {
        const bool unfolded =
            (workspace.chosen && id == workspace.chosen->object) || workspace.content.ids().size() == 1;
        if (filter.empty() || unfolded || name_matches(workspace.scene().object(id).name, filter))
            lines.push_back({id, std::nullopt});
        if (!unfolded)
            continue;
        const std::vector<Part>& parts = workspace.scene().object(id).parts;
        for (std::uint32_t part = 0; parts.size() > 1 && part < parts.size(); ++part)
            if (name_matches(parts[part].name, filter))
                lines.push_back({id, part});
    }
    return lines;
}

void target_line(State& state, const Target& target) {
    editor::Workspace& workspace = state.workspace();
    const Object& object = workspace.scene().object(target.object);
    const bool selected =
        workspace.selection.contains(target) || (workspace.selection.empty() && workspace.chosen == target);
    const io::Geometry& geometry = *workspace.content.item(target.object).geometry;
    std::string_view kind =
        std::holds_alternative<io::GeneratedMesh>(geometry) ? "mesh" : io::type_name(geometry);
    if (!object.visibility.visible)
        kind = "hidden";
    const bool clicked = target.part ? list_line(object.parts[*target.part].name,
                                                 "part " + std::to_string(*target.part), selected, 12)
                                     : list_line(object.name, kind, selected);
    if (!clicked)
        return;
    if (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl)
        workspace.selection.toggle(target);
    else
        choose(state, target);
}

/// Brings what was clicked in the scene into sight.
void follow_selection(const State& state, const std::vector<Target>& lines, float line_height) {
    const editor::Selection& selection = state.workspace().selection;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID seen = ImGui::GetID("selection seen");
    const auto revision = static_cast<int>(selection.revision());
    if (storage.GetInt(seen) == revision)
        return;
    storage.SetInt(seen, revision);
    if (selection.targets().size() != 1)
        return;
    const auto found = std::find(lines.begin(), lines.end(), selection.targets().front());
    const float top = line_height * static_cast<float>(found - lines.begin());
    const float height = ImGui::GetWindowHeight();
    if (found != lines.end() &&
        (top < ImGui::GetScrollY() || top + line_height > ImGui::GetScrollY() + height))
        ImGui::SetScrollY(top - 0.5F * (height - line_height));
}

void object_list(State& state) {
    constexpr std::size_t most_lines = 7;
    std::string& filter = state.settings.name_filter;
    const std::vector<Target> lines = listed_targets(state);
    if (lines.size() > most_lines || !filter.empty())
        text_field("##filter", filter, "Find by name");

    const float line_height = px(22);
    const auto shown = static_cast<float>(std::clamp<std::size_t>(lines.size(), 1, most_lines));
    ImGui::BeginChild("list", {0, shown * line_height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    follow_selection(state, lines, line_height);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(lines.size()), line_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            target_line(state, lines[static_cast<std::size_t>(i)]);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void why_verdict(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    const auto& why = state.findings.why;
    const std::string ray = last_ray_is_segment(workspace) ? "the segment" : "the last click";
    if (!workspace.chosen)
        note("Choose an object to see why it was not the hit.");
    else if (!can_explain(workspace))
        note("Why it is or is not the hit shows once the tree is built.");
    else if (!why)
        note("Click in the scene to see why this is or is not the hit.");
    else if (why->reason == Reason::hit)
        verdict(Verdict::hit, "The first hit of " + ray, "");
    else
        verdict(Verdict::miss, "Not the hit of " + ray,
                name_of(workspace.scene(), *workspace.chosen) + ": " + report::printable(why->text));
}

} // namespace

void objects_panel(State& state) {
    const bool editable = state.current == editor::SceneKind::mesh;
    object_list(state);
    if (editable) {
        int place = 0;
        for (const char* label : {"+ Plane", "+ Sphere", "+ Box"}) {
            if (button(label, place, 4))
                add_object(state, static_cast<editor::NewShape>(place));
            ++place;
        }
        if (button("Delete", place, 4, !state.workspace().selection.empty()))
            delete_selection(state);
    }
    refresh(state);
    why_verdict(state);
    if (const auto chosen = state.workspace().chosen; chosen && editable)
        object_fields(state, *chosen);
}

} // namespace raypick::panels
