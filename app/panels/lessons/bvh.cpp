#include "editor/lessons/bvh.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {

void panel(editor::BvhLesson& lesson, const EditContext& context) {
    const int count = static_cast<int>(lesson.walk().visits.size());
    if (lesson.at(editor::BvhLesson::descent) && count > 0 && !shows_click(context)) {
        const int shown = lesson.shown_visit();
        const float side = px(86);
        const float width = ImGui::GetContentRegionAvail().x;
        const float left = ImGui::GetCursorPosX();
        if (sized_button("Earlier", side, Emphasis::plain, shown > 0))
            lesson.visit = shown - 1;
        const std::string place = "visit " + std::to_string(shown + 1) + " of " + std::to_string(count);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + (width - ImGui::CalcTextSize(place.c_str()).x) / 2);
        ImGui::TextUnformatted(place.c_str());
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + width - side);
        if (sized_button("Walk on", side, Emphasis::lit, shown + 1 < count))
            lesson.visit = shown + 1;
    }
    last_ray_verdict(lesson, context);
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    camera_fold(context);
}

} // namespace raypick::panels
