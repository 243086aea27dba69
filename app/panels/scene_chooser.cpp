// The buttons that choose a lesson, the mesh scene or the splat sample.

#include "panels/sections.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

namespace raypick::panels {
namespace {

/// A session's button, or with no session, that of the splat sample.
struct SceneButton {
    std::string title;
    std::string hint;
    bool chosen = false;
    const editor::Session* session = nullptr;
};

std::vector<SceneButton> scene_buttons(const editor::Sessions& sessions) {
    const bool on_splats = sessions.current().document.source == editor::splat_sample;
    std::vector<SceneButton> all;
    for (const auto& session : sessions.all()) {
        const editor::Mode::About about = session->about();
        const std::string hint = fmt::format(
            "Key {}{}", about.key, session->lesson ? "" : ": pick and edit models, or your own file");
        all.push_back({about.title, about.key != 0 ? hint : "",
                       session.get() == &sessions.current() && !on_splats, session.get()});
    }
    all.push_back({"Splats", "Pick Gaussian splats", on_splats});
    return all;
}

/// A track of buttons, with a chevron between each two lessons to show their order. Returns the one pressed.
const SceneButton* button_track(const Editor& editor, std::span<const SceneButton> row, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = px(editor.window.compact ? 34.0F : 27.0F);
    const float text_top = std::round(corner.y + (height - ImGui::GetTextLineHeight()) / 2);
    const bool lessons = row.front().session->lesson != nullptr;
    const float gap = lessons ? px(6) : 0;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + width, corner.y + height}, packed(theme::sunken), px(6));

    float spare = width + gap;
    for (const SceneButton& one : row)
        spare -= ImGui::CalcTextSize(one.title.c_str()).x + gap;
    const float padding = spare / static_cast<float>(row.size());
    const SceneButton* pressed = nullptr;
    for (const SceneButton& one : row) {
        if (&one != &row.front()) {
            list.AddText({ImGui::GetItemRectMax().x + px(1), text_top},
                         packed(draw::palette::faded(draw::palette::muted, 0.6F)), lessons ? "›" : "");
            ImGui::SameLine(0, gap);
        }
        const char* title = one.title.c_str();
        if (ImGui::InvisibleButton(title, {std::max(ImGui::CalcTextSize(title).x + padding, 1.0F), height}))
            pressed = &one;
        const ImVec2 low = ImGui::GetItemRectMin();
        const ImVec2 high = ImGui::GetItemRectMax();
        note_control(title, {(low.x + high.x) / 2, (low.y + high.y) / 2});
        if (one.chosen || ImGui::IsItemHovered())
            list.AddRectFilled({low.x + px(2), low.y + px(2)}, {high.x - px(2), high.y - px(2)},
                               packed(one.chosen ? theme::lit : theme::raised), px(4.5F));
        list.AddText({std::round(low.x + padding / 2), text_top},
                     packed(one.chosen ? draw::Color{} : draw::palette::muted), title);
        if (!one.hint.empty() && editor.window.device != editor::Device::touchscreen)
            tooltip(one.hint);
    }
    return pressed;
}

/// The lessons in their order, in rows of four. The mesh scene and the splats stand apart, at the end of the
/// last row.
const SceneButton* button_rows(const Editor& editor, std::span<const SceneButton> all) {
    constexpr std::size_t row_length = 4;
    constexpr std::size_t scenes = 2;
    const float width = ImGui::GetContentRegionAvail().x;
    const float scenes_width = px(108);
    const float apart = px(6);
    const SceneButton* pressed = nullptr;
    const auto add_row = [&](std::span<const SceneButton> row, float row_width) {
        if (const SceneButton* one = button_track(editor, row, row_width))
            pressed = one;
    };
    std::span<const SceneButton> lessons = all.first(all.size() - scenes);
    for (; lessons.size() >= row_length; lessons = lessons.subspan(row_length)) {
        add_row(lessons.first(row_length), width);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    }
    if (!lessons.empty()) {
        add_row(lessons, width - scenes_width - apart);
        ImGui::SameLine(0, apart);
    }
    add_row(all.last(scenes), scenes_width);
    return pressed;
}

/// One line that names the scene on show. Returns whether it was pressed.
bool chooser_heading(const editor::Sessions& sessions, bool open) {
    const auto& all = sessions.all();
    const editor::Session& current = sessions.current();
    const auto place = std::ranges::find(all, &current, &std::unique_ptr<editor::Session>::get) - all.begin();
    const std::string title =
        current.lesson ? fmt::format("Lesson {} of {}: {}", place + 1, all.size() - 1, current.about().title)
                       : (current.document.source == editor::splat_sample ? "Gaussian splats" : "Mesh scene");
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
    const std::vector<SceneButton> all = scene_buttons(editor.sessions);
    const SceneButton* pressed = button_rows(editor, all);
    if (!pressed)
        return;
    open = false;
    if (pressed->session)
        editor.dialogs.request_show(*pressed->session);
    else
        editor.open("splats");
}

} // namespace raypick::panels
