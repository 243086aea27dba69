#include "editor/lessons/camera.hpp"

#include "panels/lessons/lesson_card.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace raypick::panels {
namespace {

void either(const char* label, bool& second, const std::vector<std::string>& names) {
    if (const auto clicked = segments(label, names, names[second ? 1 : 0]))
        second = *clicked == 1;
}

void inverse_rows(const char* name, const Transform& transform, bool for_rows) {
    note(name);
    const Mat4 inverse = glm::inverse(transform.matrix);
    const Mat4 shown = for_rows ? inverse : glm::transpose(inverse);
    for (int i = 0; i < 4; ++i)
        row("", {shown[i][0], shown[i][1], shown[i][2], shown[i][3]});
}

} // namespace

void panel(editor::CameraLesson& lesson, const EditContext& context) {
    using editor::CameraLesson;
    // Each switch appears with the steps that it changes.
    if (lesson.in_focus(CameraLesson::depths) || lesson.at(CameraLesson::view_space))
        either("##convention", lesson.direct3d, {"OpenGL", "Direct3D"});
    if (lesson.at(CameraLesson::opening) || lesson.reached(CameraLesson::view_space) || lesson.failure() != 0)
        either("##lens", lesson.orthographic, {"Perspective", "Orthographic"});
    const std::string ray = lesson.failure() == 0 ? "The ray" : "The right ray";
    if (const auto hit = lesson.hit(context))
        verdict(Verdict::hit, ray + " hits the " + context.scene().object(hit->object).name, "");
    else
        verdict(Verdict::miss, ray + " hits nothing", "");
    if (!lesson_footer(lesson, context))
        return;

    if (WindowPoint cursor = lesson.pinned; field("Cursor", cursor))
        lesson.pinned = {std::clamp(cursor.x, 0.0, CameraLesson::width),
                         std::clamp(cursor.y, 0.0, CameraLesson::height)};
    if (Vec3 eye = lesson.eye; field("Eye", eye, 0.02))
        lesson.move_eye(eye);
    const CameraMatrices camera =
        matrices(lesson.picture(), {lesson.direct3d ? Clip::direct3d : Clip::opengl});
    inverse_rows("inverse(projection)", camera.projection, lesson.direct3d);
    inverse_rows("inverse(view)", camera.view, lesson.direct3d);
    note(lesson.direct3d ? "For row vectors, right-handed, with depth from 0 to 1."
                         : "For column vectors, with depth from −1 to 1.");
}

} // namespace raypick::panels
