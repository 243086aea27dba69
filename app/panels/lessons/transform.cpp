#include "editor/lessons/transform.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {
namespace {

void lesson_box_fields(const EditContext& context, ObjectId id, const char* name, draw::Color color) {
    io::Placement placement = context.document.item(id).placement;
    // Only a link can give a box a bare matrix, which has no such three parts.
    if (!std::holds_alternative<io::Trs>(placement))
        return;
    ImGui::PushID(name);
    if (placement_fields(placement, 0.02, name, color))
        context.attempt([&] { place_lesson_box(context, id, placement); });
    ImGui::PopID();
}

} // namespace

void panel(editor::TransformLesson& lesson, const EditContext& context) {
    last_ray_verdict(lesson, context);
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    lesson_box_fields(context, context.document.ids().at(0), "P", editor::ink::pink);
    lesson_box_fields(context, context.document.ids().at(1), "Q", editor::ink::cyan);
    camera_fold(context);
}

} // namespace raypick::panels
