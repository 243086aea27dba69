#include "panels/panels.hpp"

#include "editor/document/commands.hpp"
#include "panels/lessons/lesson_card.hpp"
#include "panels/sections.hpp"
#include "panels/widgets/card.hpp"
#include "panels/widgets/theme.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace raypick::panels {
namespace {

constexpr float scene_card_width = 320;
constexpr float tool_card_width = 344;

void history_buttons(Workbench& bench) {
    const editor::EditableScene& content = bench.context().document.content;
    rule();
    if (button("Undo", 0, 3, content.can_undo()))
        undo(bench.context());
    if (button("Redo", 1, 3, content.can_redo()))
        redo(bench.context());
    if (button("Reset", 2, 3))
        bench.dialogs.request_reset();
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

void scene_contents(Workbench& bench) {
    const editor::Session& session = bench.sessions.current();
    ImGui::Dummy({0, 0});
    ImGui::PushID(session.about().title.c_str());
    if (session.lesson) {
        lesson_contents(bench.sessions);
    } else {
        mesh_panel(bench);
        camera_fold(bench.context());
    }
    history_buttons(bench);
    ImGui::PopID();
}

struct Tab {
    std::string_view title;
    void (*contents)(Workbench&);
};

/// The tools that have a tab follow these.
constexpr std::array<Tab, 4> tabs{{{editor::objects_tab, objects_panel},
                                   {"Picking", picking_panel},
                                   {editor::filters_tab, filters_panel},
                                   {"Speed", speed_panel}}};

void tool_tabs(Workbench& bench) {
    std::vector<std::string> titles;
    titles.reserve(tabs.size());
    for (const Tab& tab : tabs)
        titles.emplace_back(tab.title);
    for (const auto& tool : bench.sessions.current().tools)
        if (tool->has_tab())
            titles.push_back(tool->about().title);
    if (const auto clicked = segments("##tools", titles, bench.panels.tab))
        bench.sessions.open_tab(titles[*clicked] == bench.panels.tab ? "" : titles[*clicked]);
}

void tool_contents(Workbench& bench) {
    if (editor::Tool* tool = bench.sessions.tab_tool())
        mode_panel(*tool, bench.context());
    for (const Tab& tab : tabs)
        if (tab.title == bench.panels.tab)
            tab.contents(bench);
}

draw::ScreenArea area_of_card() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    return {{corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}};
}

std::vector<draw::ScreenArea> cards(Workbench& bench) {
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
        bench.window.clear = Viewport{{window.x - width - margin, window.y}, {width + margin, 0}};
    else if (upright && bottom > height + margin + 1)
        bench.window.clear = Viewport{{window.x, bottom - height - margin}, {0, height + margin}};
    {
        place_card({margin, margin}, {0, 0}, width, height);
        const Card card{"scene"};
        covered.push_back(area_of_card());
        scene_chooser(bench.sessions);
        // In a small window the card would cover the middle of the scene, so it starts folded, tools and all.
        if (!side_by_side) {
            const bool teaching = upright && bench.sessions.current().lesson;
            if (teaching)
                scene_contents(bench);
            if (fold(teaching ? "Tools" : "Details and tools")) {
                if (!teaching)
                    scene_contents(bench);
                tool_tabs(bench);
                tool_contents(bench);
            }
            return covered;
        }
        scene_contents(bench);
    }
    float tabs_end = 0;
    {
        place_card({window.x - margin, margin}, {1, 0}, px(tool_card_width), window.y);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
        const Card card{"tabs"};
        covered.push_back(area_of_card());
        ImGui::PopStyleVar();
        tool_tabs(bench);
        tabs_end = ImGui::GetItemRectMax().y + px(10);
    }
    if (bench.panels.tab.empty())
        return covered;
    place_card({window.x - margin, tabs_end}, {1, 0}, px(tool_card_width),
               std::max(bottom - tabs_end, px(60)));
    const Card card{"tool"};
    covered.push_back(area_of_card());
    tool_contents(bench);
    return covered;
}

} // namespace

std::vector<draw::ScreenArea> show(editor::Editor& editor) {
    Workbench& bench = editor.workbench();
    std::vector<draw::ScreenArea> covered;
    bench.window.clear.reset();
    if (bench.panels.visible) {
        covered = cards(bench);
        hint_line(bench);
    }
    bench.window.covered = covered;
    messages(bench);
    prompts(bench);
    // All that one drag or one typing of a field changed is one step to undo.
    if (!ImGui::IsAnyItemActive() && !bench.sessions.current().pointer.busy())
        bench.context().document.content.commit();
    return covered;
}

} // namespace raypick::panels
