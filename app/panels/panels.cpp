#include "panels/panels.hpp"

#include "editor/document/commands.hpp"
#include "panels/lessons/lesson_card.hpp"
#include "panels/sections.hpp"
#include "panels/widgets/card.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace raypick::panels {
namespace {

constexpr float scene_card_width = 320;
constexpr float tool_card_width = 344;

void history_buttons(Editor& editor) {
    const editor::OpenDocument& document = editor.document();
    rule();
    if (button("Undo", 0, 3, document.can_undo()))
        undo(editor.context());
    if (button("Redo", 1, 3, document.can_redo()))
        redo(editor.context());
    if (button("Reset", 2, 3))
        editor.dialogs.request_reset();
    tooltip("Puts this scene back as it was opened.");
}

/// In the order of their keys, so that plane, sphere and mesh are the first row.
void scene_chooser(editor::Sessions& sessions) {
    const auto label = [](const editor::Session& session) {
        const editor::Mode::About about = session.about();
        return about.key != 0 ? about.key + ("  " + about.title) : about.title;
    };
    std::map<std::string, const editor::Session*> by_label;
    for (const auto& session : sessions.all())
        by_label[label(*session)] = session.get();
    std::vector<std::vector<std::string>> rows(1);
    for (const auto& entry : by_label) {
        if (rows.back().size() == (rows.size() == 1 ? 3U : 4U))
            rows.emplace_back();
        rows.back().push_back(entry.first);
    }
    for (const std::vector<std::string>& names : rows) {
        const bool first = &names == &rows.front();
        if (!first)
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
        const FontScope font{first ? Face::strong : Face::caption};
        if (const auto clicked = segments("##scene", names, label(sessions.current())))
            sessions.show(*by_label.at(names[*clicked]));
    }
}

void lesson_contents(editor::Sessions& sessions) {
    const editor::Session& session = sessions.current();
    const auto here = std::find_if(sessions.all().begin(), sessions.all().end(),
                                   [&](const auto& other) { return other.get() == &session; });
    // The mesh scene comes last, so every lesson has a session after it.
    const editor::Session& next = **std::next(here);
    const bool go_on = lesson_steps(*session.lesson, session.context, next.about().title);
    mode_panel(*session.lesson, session.context);
    if (go_on)
        sessions.show(next);
}

void scene_contents(Editor& editor) {
    const editor::Session& session = editor.sessions.current();
    ImGui::Dummy({0, 0});
    ImGui::PushID(session.about().title.c_str());
    if (session.lesson) {
        lesson_contents(editor.sessions);
    } else {
        mesh_panel(editor);
        camera_fold(editor.context());
    }
    history_buttons(editor);
    ImGui::PopID();
}

struct Tab {
    std::string_view title;
    void (*contents)(Editor&);
};

/// The tools that have a tab follow these.
constexpr std::array<Tab, 4> tabs{{{editor::objects_tab, objects_panel},
                                   {"Picking", picking_panel},
                                   {editor::filters_tab, filters_panel},
                                   {"Speed", speed_panel}}};

void tool_tabs(Editor& editor) {
    std::vector<std::string> titles;
    titles.reserve(tabs.size());
    for (const Tab& tab : tabs)
        titles.emplace_back(tab.title);
    for (const auto& tool : editor.sessions.current().tools)
        if (tool->has_tab())
            titles.push_back(tool->about().title);
    if (const auto clicked = segments("##tools", titles, editor.panels.tab))
        editor.sessions.open_tab(titles[*clicked] == editor.panels.tab ? "" : titles[*clicked]);
}

void tool_contents(Editor& editor) {
    if (editor::Tool* tool = editor.sessions.tab_tool())
        mode_panel(*tool, editor.context());
    for (const Tab& tab : tabs)
        if (tab.title == editor.panels.tab)
            tab.contents(editor);
}

draw::ScreenArea area_of_card() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    return {{corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}};
}

std::vector<draw::ScreenArea> cards(Editor& editor) {
    std::vector<draw::ScreenArea> covered;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float margin = px(card_margin);
    const float bottom = window.y - px(48);
    const bool side_by_side = window.x >= px(scene_card_width + tool_card_width + 3 * card_margin);
    // A phone held upright has the card across its top, and the scene below.
    const bool upright = !side_by_side && window.y > window.x;
    const float width = upright ? window.x - 2 * margin : px(scene_card_width);
    const float height = std::max(upright ? 0.47F * window.y : bottom - margin, px(60));
    if (side_by_side)
        editor.window.clear = Viewport{{window.x - width - margin, window.y}, {width + margin, 0}};
    else if (upright && bottom > height + margin + 1)
        editor.window.clear = Viewport{{window.x, bottom - height - margin}, {0, height + margin}};
    {
        place_card({margin, margin}, {0, 0}, width, height);
        const Card card{"scene"};
        covered.push_back(area_of_card());
        scene_chooser(editor.sessions);
        // In a small window the card would cover the middle of the scene, so it starts folded, tools and all.
        if (!side_by_side) {
            const bool teaching = upright && editor.sessions.current().lesson;
            if (teaching)
                scene_contents(editor);
            if (fold(teaching ? "Tools" : "Details and tools")) {
                if (!teaching)
                    scene_contents(editor);
                tool_tabs(editor);
                tool_contents(editor);
            }
            return covered;
        }
        scene_contents(editor);
    }
    float tabs_end = 0;
    {
        place_card({window.x - margin, margin}, {1, 0}, px(tool_card_width), window.y);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
        const Card card{"tabs"};
        covered.push_back(area_of_card());
        ImGui::PopStyleVar();
        tool_tabs(editor);
        tabs_end = ImGui::GetItemRectMax().y + px(10);
    }
    if (editor.panels.tab.empty())
        return covered;
    place_card({window.x - margin, tabs_end}, {1, 0}, px(tool_card_width),
               std::max(bottom - tabs_end, px(60)));
    const Card card{"tool"};
    covered.push_back(area_of_card());
    tool_contents(editor);
    return covered;
}

} // namespace

void show(Editor& editor) {
    editor.window.clear.reset();
    std::vector<draw::ScreenArea> covered;
    if (editor.panels.visible) {
        covered = cards(editor);
        hint_line(editor);
    }
    editor.window.covered = std::move(covered);
    messages(editor);
    prompts(editor);
    editor.panels.field_active = ImGui::IsAnyItemActive();
}

} // namespace raypick::panels
