#include "panels/sections.hpp"

#include "panels/widgets/card.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

namespace palette = draw::palette;
using editor::Severity;

void progress_rows(Editor& editor, const editor::Job& job) {
    const editor::JobProgress progress = job.progress();
    text(progress.step);
    if (!editor.loader.loading())
        note("You can pick already: meanwhile each pick scans every triangle.");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - px(88);
    const float middle = corner.y + 0.5F * ImGui::GetFrameHeight();
    const auto bar = [&](double fraction, draw::Color color) {
        const float length = std::max(width * static_cast<float>(fraction), px(6));
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x, middle - px(3)},
                                                  {corner.x + length, middle + px(3)}, packed(color), px(3));
    };
    bar(1, theme::raised);
    bar(progress.fraction, palette::accent);
    ImGui::Dummy({width + px(4), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    if (button("Cancel"))
        editor.loader.loading() ? editor.loader.cancel_load() : editor.loader.cancel_build();
}

void message_rows(Editor& editor) {
    bool stays = false;
    std::optional<Severity> last;
    for (const editor::Message& message : editor.notifications.messages()) {
        if (message.severity != Severity::notice && message.severity != last) {
            const bool is_error = message.severity == Severity::error;
            text(is_error ? "That did not work; nothing was changed" : "Opened, with warnings", Face::strong,
                 is_error ? theme::error : palette::miss);
            stays = true;
        }
        text(message.text);
        last = message.severity;
    }
    if (stays && button("Dismiss"))
        editor.notifications.dismiss();
}

} // namespace

void hint_line(Editor& editor, const draw::ScreenArea& strip) {
    const FontScope font{Face::caption};
    const auto room = static_cast<float>(strip.high.x - strip.low.x);
    const auto width_of = [](std::string_view words) {
        return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    };
    const float inner_gap = px(5);
    const float gap = px(editor.window.compact ? 12.0F : 18.0F);
    std::vector<editor::Hint> shown;
    float width = gap;
    for (const editor::Hint& hint : editor.hints()) {
        const float more = width_of(hint.input) + inner_gap + width_of(hint.effect) + gap;
        if (width + more > room - px(card_margin))
            break;
        shown.push_back(hint);
        width += more;
    }
    if (shown.empty() || editor.dialogs.asking())
        return;

    // Drawn, not a window, so that clicks go through it.
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const ImVec2 corner{std::round(static_cast<float>(strip.low.x) + (room - width) / 2),
                        static_cast<float>(strip.low.y) + px(2)};
    const ImVec2 end{corner.x + width, static_cast<float>(strip.high.y)};
    editor.window.covered.push_back({{corner.x, corner.y}, {end.x, end.y}});
    list.AddRectFilled(corner, end, packed(palette::faded(theme::card, 0.85F)), px(14));
    ImVec2 pen{corner.x + gap, std::round((corner.y + end.y - ImGui::GetTextLineHeight()) / 2)};
    const auto write = [&](std::string_view words, draw::Color color, float after) {
        list.AddText(pen, packed(color), words.data(), words.data() + words.size());
        pen.x += width_of(words) + after;
    };
    for (const editor::Hint& hint : shown) {
        write(hint.input, palette::text, inner_gap);
        write(hint.effect, palette::muted, gap);
    }
}

void messages(Editor& editor) {
    const editor::Job* job = editor.loader.loading();
    if (!job && editor.panels.visible)
        job = editor.loader.building();
    if ((!job && editor.notifications.messages().empty()) || editor.dialogs.asking())
        return;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    place_card({0.5F * window.x, window.y - px(52)}, {0.5F, 1},
               std::min(px(460), window.x - px(2 * card_margin)), 0.4F * window.y);
    // A passing notice is not something to click on, so it does not stand in a click's way.
    const auto is_notice = [](const editor::Message& message) {
        return message.severity == Severity::notice;
    };
    const bool passing = !job && std::all_of(editor.notifications.messages().begin(),
                                             editor.notifications.messages().end(), is_notice);
    const Card card{"messages", passing ? ImGuiWindowFlags_NoInputs : ImGuiWindowFlags_None};
    message_rows(editor);
    if (job)
        progress_rows(editor, *job);
}

} // namespace raypick::panels
