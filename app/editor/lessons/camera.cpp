#include "editor/lessons/camera.hpp"

#include "report/json.hpp"

#include <raypick/picking/intersect.hpp>
#include <raypick/picking/pick.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

constexpr double farthest_eye = 1000;

/// Leaves the cursor where the mouse is in the picture, and reports the pick of a click.
class Aim : public Gesture {
public:
    explicit Aim(CameraLesson& lesson) : Gesture{Kind::mark}, lesson_{lesson} {}

    void move(const EditContext& context, const DragStep& step) override {
        lesson_.pinned = lesson_.in_picture(context, step.at).value_or(lesson_.pinned);
    }
    bool click(const EditContext& context) override {
        const View picture = lesson_.picture();
        const auto hit = pick(context.scene(), picture, lesson_.pinned, context.picker.filters());
        context.notifications.emit(
            "pick", report::pick_json(context.scene(), hit, cursor_ray(picture, lesson_.pinned)));
        return false;
    }

private:
    CameraLesson& lesson_;
};

} // namespace

void CameraLesson::move_eye(const Vec3& to) {
    eye = glm::clamp(to, -farthest_eye, farthest_eye);
}

View CameraLesson::picture() const {
    const Vec3 target{0, 1.2, 0};
    const Lens lens = orthographic ? Lens{Orthographic{4.4}} : Lens{Perspective{34}};
    // The near plane is far out, so that the picture on it is large enough to read.
    return {LookAt{eye == target ? target + Vec3{0, 0, 1} : eye, target, lens, {3, 9.5}},
            {.size = {width, height}}};
}

CameraLesson::Solution CameraLesson::solve(int mistake) const {
    const CameraMatrices camera = matrices(picture(), {direct3d ? Clip::direct3d : Clip::opengl});
    const double x = 2 * cursor().x / width - 1;
    const double y = mistake == not_flipped ? 2 * cursor().y / height - 1 : 1 - 2 * cursor().y / height;
    const auto unproject = [&](double z) {
        const Vec4 start{x, y, z, 1};
        const Vec4 q = glm::inverse(camera.projection.matrix) * start;
        const Vec4 in_view = mistake == no_divide ? q : q / q.w;
        return End{start, q, Vec3{in_view}, Vec3{glm::inverse(camera.view.matrix) * in_view}};
    };
    return {unproject(direct3d ? 0 : -1), unproject(1)};
}

std::optional<SceneHit> CameraLesson::hit(const EditContext& context) const {
    return pick(context.scene(), picture(), cursor(), context.picker.filters());
}

LessonInfo CameraLesson::info() const {
    return {{{"eye", ink::white},
             {"px", ink::pink},
             {"py", ink::gold},
             {"x", ink::pink},
             {"y", ink::gold},
             {"near", draw::palette::origin},
             {"far", draw::palette::end},
             {"projection", ink::violet},
             {"view", ink::cyan},
             {"world", ink::pink}},
            the_ray,
            {"No divide by w", "y not flipped"},
            {"cursor_ray.hpp"}};
}

std::vector<Page> CameraLesson::steps(const EditContext& /*context*/) const {
    const auto [from, to] = solve();
    // Direct3D's vectors are rows, and so stand to the left of a matrix.
    const auto times = [&](std::string_view matrix, std::string_view vector) {
        return direct3d ? fmt::format("{} · inverse({})", vector, matrix)
                        : fmt::format("inverse({}) · {}", matrix, vector);
    };
    const char* near_z = direct3d ? "0" : "−1";
    return {
        {"From the cursor to a ray", "Move the mouse over the camera's picture, and watch its ray sweep the "
                                     "world. Click to leave it there."},
        {"In the window",
         "The cursor comes in pixels from the top left: [px] across and [py] down. This picture has a width "
         "of 800 and a height of 600.",
         {fmt::format("cursor = ([px], [py]) = ([px:{:.0f}], [py:{:.0f}])", cursor().x, cursor().y)}},
        {"To NDC",
         "Normalized device coordinates run from −1 to 1 across any picture, with 0 in the middle. Their [y] "
         "points up, so it is flipped.",
         {fmt::format("[x] = «2·[px] // width» − 1 = [x:{}]", fixed(from.ndc.x)),
          fmt::format("[y] = 1 − «2·[py] // height» = [y:{}]", fixed(from.ndc.y))}},
        {"A pixel is a whole line",
         fmt::format(
             "The camera draws what is between its [near] plane, at depth {}, and its [far] plane, at depth "
             "1. Take the pixel's point on each. A matrix needs a fourth number, w, which is 1 for a point.",
             near_z),
         {fmt::format("[near:near_«ndc»] = ([x], [y], {}, 1)", near_z),
          "[far:far_«ndc»] = ([x], [y], 1, 1)"}},
        {"Undo the projection",
         std::string{"You draw with the [projection] matrix, and a divide by w that shrinks far things. Its "
                     "inverse and the same divide give each point along the [eye]'s [view:axes]."} +
             (orthographic ? " Here w is 1." : "") + (direct3d ? " Direct3D writes the vector first." : ""),
         {fmt::format("q = {} = {}", times("[projection]", "[near:near_«ndc»]"), fixed(from.before_divide)),
          fmt::format("[near:near_«view»] = «q // q.w» = [near:{}]", fixed(from.in_view)),
          fmt::format("[far:far_«view»] = likewise = [far:{}]", fixed(to.in_view))}},
        {"Undo the view",
         "The [view] matrix took the world to the eye's axes. Its inverse brings both points back to "
         "[world:the world's]. Drag the [eye]: only this step changes.",
         {fmt::format("[near] = {} = [near:{}]", times("[view]", "([near:near_«view»], 1)"),
                      fixed(from.in_world)),
          fmt::format("[far] = {} = [far:{}]", times("[view]", "([far:far_«view»], 1)"),
                      fixed(to.in_world))}},
        {"The ray",
         orthographic ? "It starts at [near] and runs toward [far]. With no perspective, the cursor moves "
                        "its origin, and its [D:direction] never changes."
                      : "It starts at [near] and runs toward [far]. Hand it to any test of the other "
                        "lessons: [near] is their A, and [far] their B.",
         {"origin = [near]", fmt::format("[D] = normalize([far] − [near]) = [D:{}]",
                                         fixed(glm::normalize(to.in_world - from.in_world)))}}};
}

void CameraLesson::set_up_failure(const EditContext& /*context*/) {
    const CameraLesson opened;
    eye = opened.eye;
    pinned = opened.pinned;
    orthographic = false;
}

Page CameraLesson::failure_page(const EditContext& /*context*/) const {
    const auto [from, to] = solve(failure());
    if (failure() == not_flipped)
        return {"y not flipped",
                "The window's y runs down, and NDC's runs up. Treat them alike, and [wrong:the ray] is "
                "mirrored. It is right only on the middle row, where most first tests click.",
                {fmt::format("[wrong:y] = «2·py // height» − 1 = [wrong:{}]", fixed(from.ndc.y)),
                 fmt::format("It should be {}.", fixed(-from.ndc.y))}};
    return {"No divide by w",
            orthographic
                ? "With no perspective w is 1, so [wrong:the mistake] hides. Choose Perspective to see it."
                : "Undivided, [near] and [far] differ only in w. All that parts them then is the eye's "
                  "position, which inverse(view) multiplies by w. So [wrong:the ray] points the same way "
                  "wherever the cursor is.",
            {fmt::format("[near:q_«near»] = {}", fixed(from.before_divide)),
             fmt::format("[far:q_«far»] = {}", fixed(to.before_divide)),
             fmt::format("[wrong:D] = [wrong:{}]", fixed(glm::normalize(to.in_world - from.in_world)))}};
}

std::vector<Parameter> CameraLesson::own_parameters() {
    return {{"eye", &eye, -farthest_eye, farthest_eye},
            {"orthographic", &orthographic},
            {"direct3d", &direct3d},
            {"x", &pinned.x, 0, width},
            {"y", &pinned.y, 0, height}};
}

std::vector<Hint> CameraLesson::hints(const EditContext& /*context*/) const {
    return {{"Point or click", "in the picture"}};
}

std::optional<WindowPoint> CameraLesson::in_picture(const EditContext& context, WindowPoint mouse) const {
    if (const Viewport corner = *inset(context); contains(corner, mouse))
        return WindowPoint{(mouse.x - corner.offset.x) * width / corner.size.width,
                           (mouse.y - corner.offset.y) * height / corner.size.height};
    const View view = picture();
    const Ray middle = ray_through(view, center_of(view.viewport()));
    const auto on_near_plane =
        intersect(ray_through(context.view(), mouse), Plane{middle.origin, middle.direction});
    const auto spot = on_near_plane ? project(view, on_near_plane->point) : std::nullopt;
    return spot && contains(view.viewport(), *spot) ? spot : std::nullopt;
}

void CameraLesson::update(const EditContext& context) {
    const auto& mouse = context.window.cursor;
    followed_ = mouse ? in_picture(context, *mouse) : std::nullopt;
    // Several terms end at the cursor, so they would always be lit.
    find_hovered_term(context, followed_ ? std::nullopt : mouse);
}

std::unique_ptr<Gesture> CameraLesson::press(const EditContext& context, WindowPoint mouse,
                                             const std::optional<GizmoDrag>& /*on_gizmo*/) {
    const auto spot = in_picture(context, mouse);
    if (!spot)
        return nullptr;
    pinned = *spot;
    return std::make_unique<Aim>(*this);
}

bool CameraLesson::clicked(const EditContext& context) {
    // A click on an object from outside puts the cursor where the camera draws that point.
    const auto& found = context.picker.last_click()->hit;
    if (const auto spot = found ? project(picture(), found->point) : std::nullopt;
        spot && contains(picture().viewport(), *spot))
        pinned = *spot;
    context.picker.forget_click();
    return false;
}

std::vector<Handle> CameraLesson::own_handles(const EditContext& /*context*/) {
    return {{"eye", {eye, 0.16, draw::SizeIn::world, ink::white}, [this](const Vec3& to) { move_eye(to); }}};
}

} // namespace raypick::editor
