#include "editor/lessons/box.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {

void panel(editor::BoxLesson& lesson, const EditContext& context) {
    last_ray_verdict(lesson, context);
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    Box box = editor::lesson_geometry<Box>(context);
    const bool moved = field("lo", box.min, 0.02);
    if (field("hi", box.max, 0.02) || moved)
        context.attempt([&] { set_lesson_geometry(context, box); });
    camera_fold(context);
}

} // namespace raypick::panels
