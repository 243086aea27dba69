// The buttons that choose a lesson or the mesh scene.

#include "panels/sections.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

namespace raypick::panels {
namespace {

using SessionSpan = std::span<const std::unique_ptr<editor::Session>>;

/// A track of buttons with a chevron between each two, which shows their order. Returns the one pressed.
const editor::Session* session_row(const Editor& editor, SessionSpan row, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = px(editor.window.compact ? 34.0F : 27.0F);
    const float text_top = std::round(corner.y + (height - ImGui::GetTextLineHeight()) / 2);
    const float gap = px(6);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + width, corner.y + height}, packed(theme::sunken), px(6));

    float spare = width + gap;
    for (const auto& session : row)
        spare -= ImGui::CalcTextSize(session->about().title.c_str()).x + gap;
    const float padding = spare / static_cast<float>(row.size());
    const editor::Session* pressed = nullptr;
    for (const auto& session : row) {
        if (session != row.front()) {
            list.AddText({ImGui::GetItemRectMax().x + px(1), text_top},
                         packed(draw::palette::faded(draw::palette::muted, 0.6F)), "›");
            ImGui::SameLine(0, gap);
        }
        const editor::Mode::About about = session->about();
        const char* title = about.title.c_str();
        if (ImGui::InvisibleButton(title, {std::max(ImGui::CalcTextSize(title).x + padding, 1.0F), height}))
            pressed = session.get();
        const ImVec2 low = ImGui::GetItemRectMin();
        const ImVec2 high = ImGui::GetItemRectMax();
        note_control(title, {(low.x + high.x) / 2, (low.y + high.y) / 2});
        const bool chosen = session.get() == &editor.sessions.current();
        if (chosen || ImGui::IsItemHovered())
            list.AddRectFilled({low.x + px(2), low.y + px(2)}, {high.x - px(2), high.y - px(2)},
                               packed(chosen ? theme::lit : theme::raised), px(4.5F));
        list.AddText({std::round(low.x + padding / 2), text_top},
                     packed(chosen ? draw::Color{} : draw::palette::muted), title);
        if (about.key != 0 && editor.window.device != editor::Device::touchscreen)
            tooltip(session->lesson
                        ? fmt::format("Key {}", about.key)
                        : fmt::format("Key {}: pick and edit models, or your own file", about.key));
    }
    return pressed;
}

/// The lessons in their order, in rows of four. The mesh scene stands apart, at the end of the last row.
const editor::Session* session_rows(const Editor& editor) {
    constexpr std::size_t row_length = 4;
    const SessionSpan all = editor.sessions.all();
    const float width = ImGui::GetContentRegionAvail().x;
    const float mesh_width = px(66);
    const float apart = px(12);
    const editor::Session* pressed = nullptr;
    const auto add_row = [&](SessionSpan row, float row_width) {
        if (const editor::Session* session = session_row(editor, row, row_width))
            pressed = session;
    };
    SessionSpan lessons = all.first(all.size() - 1);
    for (; lessons.size() >= row_length; lessons = lessons.subspan(row_length)) {
        add_row(lessons.first(row_length), width);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    }
    if (!lessons.empty()) {
        add_row(lessons, width - mesh_width - apart);
        ImGui::SameLine(0, apart);
    }
    add_row(all.last(1), mesh_width);
    return pressed;
}

/// One line that names the scene on show. Returns whether it was pressed.
bool chooser_heading(const editor::Sessions& sessions, bool open) {
    const auto& all = sessions.all();
    const editor::Session& current = sessions.current();
    const auto place = std::ranges::find(all, &current, &std::unique_ptr<editor::Session>::get) - all.begin();
    const std::string title =
        current.lesson ? fmt::format("Lesson {} of {}: {}", place + 1, all.size() - 1, current.about().title)
                       : "Mesh scene";
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::InvisibleButton("##chooser", {ImGui::GetContentRegionAvail().x, px(22)});
    const ImVec2 high = ImGui::GetItemRectMax();
    note_control("All lessons", {(low.x + high.x) / 2, (low.y + high.y) / 2});

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const FontScope font{Face::caption};
    const char* action = open ? "Close" : "All lessons";
    list.AddText({low.x, low.y + px(2)}, packed(draw::palette::muted), title.c_str());
    list.AddText({std::round(high.x - ImGui::CalcTextSize(action).x), low.y + px(2)},
                 packed(draw::palette::accent), action);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    return pressed;
}

} // namespace

void scene_chooser(Editor& editor) {
    bool& open = editor.panels.chooser_open;
    if (editor.window.compact) {
        open = open != chooser_heading(editor.sessions, open);
        if (!open)
            return;
    }
    if (const editor::Session* pressed = session_rows(editor)) {
        editor.sessions.show(*pressed);
        open = false;
    }
}

} // namespace raypick::panels
