// The chosen tool and the open tab in a link, with what the Mistakes tab shows.

#include "editor/document/camera.hpp"
#include "editor/tools/measure.hpp"
#include "editor/tools/mistakes.hpp"
#include "link/values.hpp"

#include <algorithm>

namespace raypick::editor {
namespace {

constexpr std::array<std::string_view, 4> panel_tabs{objects_tab, picking_tab, filters_tab, speed_tab};

Tool* tool_titled(const Session& session, std::string_view title) {
    const auto found =
        std::ranges::find_if(session.tools, [&](const auto& tool) { return tool->about().title == title; });
    return found == session.tools.end() ? nullptr : found->get();
}

LinkJson mistakes_json(const MistakesTool& tool) {
    LinkJson json{{"own_code", tool.page == MistakesPage::own_code},
                  {"snippet", tool.snippet.title},
                  {"switched_on", LinkJson::array()}};
    for (const Mistake mistake : tool.switched_on.list())
        json["switched_on"].push_back(id_of(mistake));
    if (tool.picking_view)
        json["camera"] = camera_json(tool.picking_view->camera());
    if (tool.pasted)
        json["evidence"] = tool.pasted->text;
    return json;
}

Mistakes read_switches(const std::vector<std::string>& ids) {
    Mistakes switched_on;
    for (const std::string& id : ids) {
        const auto found =
            std::ranges::find(ray_mistakes, id, [](Mistake mistake) { return id_of(mistake); });
        if (found == ray_mistakes.end())
            throw Error{"it names a mistake that this version lacks"};
        switched_on.insert(*found);
    }
    return switched_on;
}

void read_mistakes(MistakesTool& tool, const EditContext& context, const LinkJson& json) {
    tool.switched_on = read_switches(json.value("switched_on", std::vector<std::string>{}));
    const std::string title = json.value("snippet", tool.snippet.title);
    const auto snippet = std::ranges::find(snippets, title, &Snippet::title);
    if (snippet == snippets.end())
        throw Error{"it names a snippet that this version lacks"};
    tool.snippet = *snippet;
    if (json.contains("evidence")) {
        // A paste moves the camera and may choose a snippet, both of which the sender can have changed since.
        const Camera camera = context.document.camera;
        tool.paste(context, json["evidence"].get<std::string>());
        if (!tool.pasted)
            throw Error{"its diagnosis cannot be read: " + tool.paste_problem};
        set_camera(context.document, camera);
        tool.snippet = *snippet;
    }
    tool.page = json.value("own_code", false) ? MistakesPage::own_code : MistakesPage::switches;
    if (json.contains("camera"))
        tool.picking_view = View{read_camera_json(json["camera"]), context.window.viewport};
}

} // namespace

void write_tools(const Editor& editor, LinkJson& link) {
    const Session& session = editor.sessions.current();
    if (const auto* measure = session.find<MeasureTool>();
        measure == session.tool && !measure->points(session.context).empty())
        throw Error{"A link cannot hold a measurement. Choose another tool, and copy the link again."};
    if (session.tool != session.tools.front().get())
        link["tool"] = session.tool->about().title;
    if (!editor.panels.tab.empty())
        link["tab"] = editor.panels.tab;
    if (const auto* mistakes = session.find<MistakesTool>(); mistakes == editor.sessions.tab_tool())
        link["mistakes"] = mistakes_json(*mistakes);
}

void read_tools(Editor& editor, const LinkJson& link) {
    const Session& session = editor.sessions.current();
    if (link.contains("tool")) {
        Tool* tool = tool_titled(session, link["tool"].get<std::string>());
        if (!tool || tool->has_tab())
            throw Error{"it names a tool that this version lacks"};
        editor.sessions.choose_tool(*tool);
    }
    const std::string tab = link.value("tab", "");
    editor.sessions.open_tab(tab);
    if (!tab.empty() && !editor.sessions.tab_tool() && std::ranges::find(panel_tabs, tab) == panel_tabs.end())
        throw Error{"it names a tab that this version lacks"};
    if (link.contains("mistakes"))
        read_mistakes(*session.find<MistakesTool>(), session.context, link["mistakes"]);
}

} // namespace raypick::editor
