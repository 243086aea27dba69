#include "editor/lessons/triangle.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {

void panel(editor::TriangleLesson& lesson, const EditContext& context) {
    Triangle triangle = lesson_triangle(context);
    if (lesson.in_focus(editor::TriangleLesson::facing) && !shows_click(context) && button("Swap Q and R"))
        set_lesson_triangle(context, {triangle.a, triangle.c, triangle.b});
    last_ray_verdict(lesson, context);
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    bool moved = field("P", triangle.a, 0.02, editor::ink::pink);
    moved |= field("Q", triangle.b, 0.02, editor::ink::cyan);
    if (field("R", triangle.c, 0.02, editor::ink::gold) || moved)
        context.attempt([&] { set_lesson_triangle(context, triangle); });
    camera_fold(context);
}

} // namespace raypick::panels
