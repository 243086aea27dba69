#include "editor/lessons/sphere.hpp"

#include "panels/lessons/lesson_card.hpp"

namespace raypick::panels {

void panel(editor::SphereLesson& lesson, const EditContext& context) {
    using editor::SphereLesson;
    const bool on_segment = !shows_click(context);
    if (on_segment && lesson.failure() == SphereLesson::distant) {
        slider("Distance", lesson.distance, SphereLesson::least_distance, SphereLesson::most_distance, "%.0f",
               ImGuiSliderFlags_Logarithmic);
    } else {
        if (on_segment && lesson.in_focus(SphereLesson::half_chord) && SphereLesson::has_triangle(context) &&
            button("Look straight at the triangle"))
            SphereLesson::face_triangle(context);
        last_ray_verdict(lesson, context);
    }
    if (!lesson_footer(lesson, context))
        return;
    segment_fields(context);
    Sphere sphere = editor::lesson_geometry<Sphere>(context);
    const bool moved = field("S", sphere.center, 0.02, editor::ink::violet);
    if (field("Radius", sphere.radius, 0.01) || moved)
        context.attempt([&] { set_lesson_geometry(context, sphere); });
    camera_fold(context);
}

} // namespace raypick::panels
