#include "panels/panels.hpp"

#include "editor/document/commands.hpp"
#include "panels/lessons/lesson_card.hpp"
#include "panels/sections.hpp"
#include "panels/widgets/card.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace raypick::panels {
namespace {

constexpr float scene_card_width = 320;
constexpr float tool_card_width = 344;
/// The room that the line of hints takes at the window's foot, with a margin under it.
constexpr float hint_height = 30;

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

void lesson_contents(editor::Sessions& sessions) {
    const editor::Session& session = sessions.current();
    const auto here = std::find_if(sessions.all().begin(), sessions.all().end(),
                                   [&](const auto& other) { return other.get() == &session; });
    // The mesh scene comes last, so every lesson has a session after it.
    const editor::Session& next = **std::next(here);
    const bool go_on =
        lesson_steps(*session.lesson, session.context, next.lesson ? next.about().title : "Finish");
    mode_panel(*session.lesson, session.context);
    if (!go_on)
        return;
    sessions.show(next);
    if (!next.lesson)
        next.context.notifications.tell(
            editor::Severity::notice,
            in_device_words("That was the last lesson. Here the same tests pick whole models. Click "
                            "anything, or open a model of your own.",
                            next.context.window.device));
}

void scene_contents(Editor& editor) {
    const editor::Session& session = editor.sessions.current();
    if (!editor.window.compact)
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
                                   {editor::picking_tab, picking_panel},
                                   {editor::filters_tab, filters_panel},
                                   {editor::speed_tab, speed_panel}}};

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

/// None if it is too small for a figure.
std::optional<Viewport> clear_area(ImVec2 low, ImVec2 high) {
    if (high.x - low.x < px(160) || high.y - low.y < px(120))
        return std::nullopt;
    return Viewport{{high.x - low.x, high.y - low.y}, {low.x, low.y}};
}

void back_button(Editor& editor) {
    if (button(editor.sessions.current().lesson ? "‹  Back to the lesson" : "‹  Back to the scene"))
        editor.sessions.open_tab({});
}

/// The scene's card down the left, and the tabs with their card down the right. Where two cards would leave
/// no room between them, a tab opens in the left one.
void wide_layout(Editor& editor) {
    editor::WindowState& window = editor.window;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float margin = px(card_margin);
    const float left = margin + px(scene_card_width);
    const float tool_left = size.x - margin - px(tool_card_width);
    const float under_tabs = margin + px(42);
    const float bottom = size.y - margin - px(hint_height);
    const bool has_tab = !editor.panels.tab.empty();
    const bool beside_tool = has_tab && tool_left - left >= px(300);
    editor.panels.card_height = beside_tool ? bottom - px(6) - under_tabs : size.y - 2 * margin;
    window.clear = beside_tool ? clear_area({left, margin}, {tool_left, bottom})
                               : clear_area({left, under_tabs - px(6)}, {size.x, bottom});
    {
        place_card({margin, margin}, {0, 0}, px(scene_card_width), size.y - 2 * margin);
        const Card card{"scene"};
        window.covered.push_back(area_of_card());
        if (has_tab && !beside_tool) {
            back_button(editor);
            tool_contents(editor);
        } else {
            scene_chooser(editor);
            scene_contents(editor);
        }
    }
    {
        place_card({tool_left, margin}, {0, 0}, px(tool_card_width), size.y);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
        const Card card{"tabs"};
        window.covered.push_back(area_of_card());
        ImGui::PopStyleVar();
        tool_tabs(editor);
    }
    if (beside_tool) {
        place_card({tool_left, under_tabs}, {0, 0}, px(tool_card_width), editor.panels.card_height);
        const Card card{"tool"};
        window.covered.push_back(area_of_card());
        tool_contents(editor);
    }
    hint_line(editor, {{left, bottom}, {size.x, size.y - margin}});
}

/// Returns whether the card holds more than its headings, or may at the next click.
bool compact_contents(Editor& editor) {
    // An open tab takes the whole card, since under the rest it would be far out of sight.
    if (!editor.panels.tab.empty()) {
        back_button(editor);
        tool_tabs(editor);
        tool_contents(editor);
        return true;
    }
    scene_chooser(editor);
    const bool teaching = editor.sessions.current().lesson != nullptr;
    if (!teaching && !fold("Details and tools")) {
        if (editor.context().picker.last_click())
            click_verdict(editor.context());
        return editor.document().splat_count() > 0;
    }
    if (teaching)
        scene_contents(editor);
    tool_tabs(editor);
    if (!editor.panels.tab.empty())
        ImGui::SetScrollY(0);
    if (!teaching)
        scene_contents(editor);
    return true;
}

/// One card: across the top of an upright window, or else down the left.
void compact_layout(Editor& editor) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float margin = px(card_margin / 2);
    const bool upright = size.y > size.x;
    const float width = upright ? size.x - 2 * margin : std::min(px(scene_card_width - 8), 0.55F * size.x);
    const float height = std::max(upright ? std::round(0.47F * size.y) : size.y - 2 * margin, px(60));
    const ImVec2 free = upright ? ImVec2{0, margin + height} : ImVec2{margin + width, 0};
    const float bottom = size.y - margin - px(hint_height - 4);
    editor.panels.card_height = height;
    bool open = false;
    {
        place_card({margin, margin}, {0, 0}, std::max(width, px(120)), height);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(7)});
        const Card card{"scene"};
        ImGui::PopStyleVar();
        editor.window.covered.push_back(area_of_card());
        open = compact_contents(editor);
    }
    editor.window.clear = open ? clear_area(free, {size.x, bottom}) : editor.window.viewport;
    hint_line(editor, {{open ? free.x : 0, bottom}, {size.x, size.y - margin}});
}

} // namespace

void show(Editor& editor) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    editor.window.compact =
        size.x < px(scene_card_width + tool_card_width + 3 * card_margin) || size.y < px(480);
    editor.window.covered.clear();
    if (!editor.panels.visible)
        editor.window.clear.reset();
    else if (editor.window.compact)
        compact_layout(editor);
    else
        wide_layout(editor);
    messages(editor);
    prompts(editor);
    editor.panels.field_active = ImGui::IsAnyItemActive();
}

} // namespace raypick::panels
