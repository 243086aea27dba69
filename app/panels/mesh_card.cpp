#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "report/text.hpp"

#include <cctype>

namespace raypick::panels {
namespace {

void file_header(const editor::OpenDocument& document, editor::FileDialogs& dialogs) {
    text(document.source == editor::mesh_sample ? "Built-in scene" : editor::name_of(document.source),
         Face::title);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
    const std::size_t triangles = document.triangle_count();
    note(report::count(document.scene().size(), "object") +
         (triangles > 0 ? " · " + report::count(triangles, "triangle") : "") +
         (has_unsaved_work(document) ? " · not saved" : ""));
    if (button("Open…", 0, 3))
        dialogs.ask_open_path();
    tooltip("A model or a scene file, or a built-in scene. You can also drop a file on the window.");
    if (button("Save", 1, 3))
        dialogs.request_save();
    if (button("Save as…", 2, 3))
        dialogs.ask_save_path();
}

void tool_buttons(editor::Sessions& sessions) {
    std::vector<editor::Tool*> tools;
    std::vector<std::string> titles;
    std::string keys = "Keys:";
    for (const auto& tool : sessions.current().tools) {
        if (tool->has_tab())
            continue;
        tools.push_back(tool.get());
        titles.push_back(tool->about().title);
        if (const char key = tool->about().key)
            keys += std::string{' ', static_cast<char>(std::toupper(key))};
    }
    if (const auto clicked = segments("##tool", titles, sessions.current().tool->about().title))
        sessions.choose_tool(*tools[*clicked]);
    tooltip(keys);
}

} // namespace

void mesh_panel(Editor& editor) {
    const EditContext& context = editor.context();
    const editor::OpenDocument& document = context.document;
    file_header(context.document, editor.dialogs);
    ImGui::Dummy({0, px(1)});
    tool_buttons(editor.sessions);
    mode_panel(*editor.sessions.current().tool, context);
    animation_player(context);

    ImGui::Dummy({0, 0});
    if (bool shown = document.segment().has_value(); toggle("Segment to drag", shown))
        show_segment(context, shown);
    if (document.segment() && fold("Segment")) {
        segment_fields(context);
        segment_verdict(context);
        if (const auto& hit = context.picker.segment().hit)
            row("C", hit->point, context.view());
        ImGui::Dummy({0, 0});
    }
}

} // namespace raypick::panels
