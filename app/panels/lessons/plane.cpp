#include "editor/lessons/plane.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {

void panel(editor::PlaneLesson& lesson, const EditContext& context) {
    last_ray_verdict(lesson, context);
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    Plane plane = editor::lesson_geometry<Plane>(context);
    const bool moved = field("P", plane.point, 0.02, draw::palette::plane);
    if (field("N", plane.normal, 0.005, draw::palette::normal) || moved)
        context.attempt([&] { set_lesson_geometry(context, plane); });
    note("N may have any length. Scaled to length 1, it is n.");
    camera_fold(context);
}

} // namespace raypick::panels
