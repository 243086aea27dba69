#include "panels/lessons/lesson_card.hpp"

#include "embedded/embedded.hpp"
#include "panels/widgets/clipboard.hpp"
#include "panels/widgets/formula.hpp"

namespace raypick::panels {
namespace {

/// Returns the step that was asked for, which is past the last for the next lesson.
std::optional<int> step_controls(const editor::Lesson& lesson, const EditContext& context, int last,
                                 const std::string& next_title) {
    // From a failure, a click or everything, Back returns to the step that was left.
    const bool aside = lesson.failure() != 0 || lesson.everything() || shows_click(context);
    const int step = lesson.step();
    const bool can_go_back = aside || step > 0;
    const bool keys = !ImGui::GetIO().WantTextInput && !ImGui::IsAnyMouseDown() && !ImGui::GetIO().KeyAlt &&
                      !control_held();
    const float side = px(94);
    const float width = ImGui::GetContentRegionAvail().x;
    std::optional<int> asked;

    if ((sized_button("‹  Back", side, Emphasis::plain, can_go_back) ||
         (keys && key_pressed(ImGuiKey_LeftArrow))) &&
        can_go_back)
        asked = aside ? step : step - 1;
    ImGui::SameLine(0, 0);
    if (const auto clicked = step_dots(last + 1, aside ? -1 : step, width - 2 * side))
        asked = clicked;
    ImGui::SameLine(0, 0);
    const std::string next = (step < last ? "Next" : next_title) + "  ›";
    if (sized_button(next.c_str(), side, Emphasis::lit) || (keys && key_pressed(ImGuiKey_RightArrow)))
        asked = step + 1;
    return asked;
}

std::string code_of(const editor::LessonInfo& info) {
    std::string code;
    for (const std::string& file : info.code)
        code.append(code.empty() ? "" : "\n").append(embedded::snippet(file));
    return code;
}

} // namespace

bool lesson_steps(editor::Lesson& lesson, const EditContext& context, const std::string& next_title) {
    const editor::LessonInfo info = lesson.info();
    const auto asked = step_controls(lesson, context, info.last_step, next_title);
    if (asked && *asked <= info.last_step)
        lesson.go_to(context, *asked);

    editor::Page page = lesson.page(context);
    for (std::string* words : {&page.title, &page.prose})
        *words = in_device_words(*words, context.window.device);
    Legend legend{info.terms, lesson.lit_term()};
    const bool failing = lesson.failure() != 0 && !shows_click(context);
    text(page.title, Face::title, failing ? draw::palette::miss : draw::palette::text);
    if (!page.prose.empty()) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
        prose(page.prose, legend);
    }
    formula_box(page, legend);
    lesson.point_at(legend.hovered);
    return asked > info.last_step;
}

void last_ray_verdict(const editor::Lesson& lesson, const EditContext& context) {
    if (!editor::shows_click(context)) {
        if (lesson.failure() != 0)
            note("What correct code answers:");
        return segment_verdict(context);
    }
    click_verdict(context);
}

bool lesson_footer(editor::Lesson& lesson, const EditContext& context) {
    const editor::LessonInfo info = lesson.info();
    if (!info.failures.empty()) {
        if (const auto clicked = chips("Break it", info.failures, lesson.failure() - 1)) {
            lesson.choose_failure(context, *clicked + 1 == lesson.failure() ? 0 : *clicked + 1);
            ImGui::SetScrollY(0); // The failure is explained at the top of the card.
        }
    }
    const float copy_width = px(112);
    if (bool all = lesson.everything() && lesson.failure() == 0; toggle("Show everything", all, px(150))) {
        lesson.show_everything(context, all);
        ImGui::SetScrollY(0);
    }
    if (!info.code.empty()) {
        ImGui::SameLine(0, 0);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - copy_width);
        copy_button("Copy the code", copy_width, code_of(info),
                    "The code is on the clipboard. It is C++17, and needs only GLM.", context.notifications);
    }
    return fold("Numbers");
}

} // namespace raypick::panels
