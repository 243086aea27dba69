#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "panels/widgets/theme.hpp"
#include "report/text.hpp"

#include <cctype>

namespace raypick::panels {
namespace {

void file_header(const editor::Workspace& workspace, editor::FileDialogs& dialogs) {
    {
        const FontScope font{Face::title};
        text(workspace.source == editor::mesh_sample ? "Built-in scene" : editor::name_of(workspace.source));
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
    const std::size_t triangles = workspace.content.triangle_count();
    note(report::count(workspace.scene().size(), "object") +
         (triangles > 0 ? " · " + report::count(triangles, "triangle") : "") +
         (has_unsaved_work(workspace) ? " · not saved" : ""));
    if (button("Open…", 0, 3))
        dialogs.ask_open_path();
    tooltip("A model or a scene file, or a built-in scene. You can also drop a file on the window.");
    if (button("Save", 1, 3))
        dialogs.request_save();
    if (button("Save as…", 2, 3))
        dialogs.ask_save_path();
}

void tool_buttons(editor::Stages& stages) {
    std::vector<editor::Tool*> tools;
    std::vector<std::string> titles;
    std::string keys = "Keys:";
    for (const auto& tool : stages.current().tools) {
        if (tool->has_tab())
            continue;
        tools.push_back(tool.get());
        titles.push_back(tool->about().title);
        if (const char key = tool->about().key)
            keys += std::string{' ', static_cast<char>(std::toupper(key))};
    }
    if (const auto clicked = segments("##tool", titles, stages.current().tool->about().title))
        stages.choose_tool(*tools[*clicked]);
    tooltip(keys);
}

} // namespace

void mesh_panel(Workbench& bench) {
    const Context& context = bench.context();
    const editor::Content& content = context.workspace.content;
    file_header(context.workspace, bench.dialogs);
    ImGui::Dummy({0, px(1)});
    tool_buttons(bench.stages);
    mode_panel(*bench.stages.current().tool, context);
    animation_player(context);

    ImGui::Dummy({0, 0});
    if (bool shown = content.segment().has_value(); toggle("Segment to drag", shown))
        show_segment(context, shown);
    if (content.segment() && fold("Segment")) {
        segment_fields(context);
        segment_verdict(context);
        if (const auto& hit = context.picker.segment().hit)
            row("C", hit->point, context.view());
        ImGui::Dummy({0, 0});
    }
}

} // namespace raypick::panels
