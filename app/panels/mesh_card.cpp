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
         (document.splat_count() > 0 ? " · " + report::count(document.splat_count(), "splat") : "") +
         (has_unsaved_work(document) ? " · not saved" : ""));
    if (const std::size_t sections = document.scene().sections().size(); sections > 0)
        text("Cut by " + report::count(sections, "section") + ", under Filters", Face::caption,
             draw::palette::accent);
    if (button("Open…", 0, 3))
        dialogs.ask_open_path();
    tooltip("A model or a scene file, or a built-in scene. You can also drop a file on the window.");
    if (button("Save", 1, 3))
        dialogs.request_save();
    if (button("Save as…", 2, 3))
        dialogs.ask_save_path();
    if (button("Add a model…", 0, 2))
        dialogs.ask_add_path();
    tooltip("Puts another model in this scene, at its own size and place.");
}

/// Returns whether the user asked to go back.
bool way_back(const editor::FileDialogs& dialogs) {
    const std::optional<std::string> name = dialogs.way_back();
    if (!name)
        return false;
    const bool clicked = sized_button("Go back", px(84), Emphasis::lit);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text("to " + *name, draw::palette::muted);
    return clicked;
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
    const bool goes_back = document.source != editor::splat_sample && way_back(editor.dialogs);
    file_header(context.document, editor.dialogs);
    ImGui::SameLine(0, px(12));
    if (document.splat_count() > 0 && document.triangle_count() == 0) {
        upside_down_toggle(context, ImGui::GetContentRegionAvail().x);
    } else {
        toggle("Wireframe", editor.settings.wireframe, ImGui::GetContentRegionAvail().x);
        tooltip("Draws the edges of the triangles that a ray is tested against.");
    }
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
    // This comes last, because it replaces the session that `context` refers to.
    if (goes_back)
        editor.dialogs.request_back();
}

} // namespace raypick::panels
