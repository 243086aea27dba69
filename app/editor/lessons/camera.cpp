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

/// With the digits that the divide by w needs to give the point as it is printed.
std::string fixed_before_divide(const Vec4& q) {
    const std::string point = fixed(Vec3{q / q.w});
    const auto gives_point = [&](double x, double y, double z, double w) {
        return fixed(Vec3{x, y, z} / w) == point;
    };
    const auto [x, y, z, w] = operands_of(gives_point, q.x, q.y, q.z, q.w);
    return fmt::format("({}, {}, {}, {})", x, y, z, w);
}

} // namespace

void CameraLesson::move_eye(const Vec3& to) {
    eye = glm::clamp(to, -farthest_eye, farthest_eye);
}

View CameraLesson::picture() const {
    const Vec3 target{0, 1.2, 0};
    const Lens lens = orthographic ? Lens{Orthographic{4.4}} : Lens{Perspective{34}};
    // The near plane is far out, so that the picture on it is large enough to read.
    return {LookAt{glm::distance(eye, target) == 0 ? target + Vec3{0, 0, 1} : eye, target, lens, {3, 9.5}},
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

std::optional<Segment> CameraLesson::wrong_ends() const {
    const auto [from, to] = solve(failure());
    // Ends that should be one point are kept apart by the rounding of two inverses.
    if (glm::distance(from.in_world, to.in_world) < 1e-12)
        return std::nullopt;
    return Segment{from.in_world, to.in_world};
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
        {"From the cursor to a ray",
         "Drag across the camera's picture. The ring is the cursor: watch its ray sweep the world."},
        {"In the window",
         "The cursor comes in pixels from the top left: [px] across and [py] down. At any size, this picture "
         "counts as 800 wide and 600 high.",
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
         std::string{"You draw with the [projection] matrix, and a divide by w"} +
             (orthographic ? ", which here is 1." : " that shrinks far things.") +
             " Its inverse and the same divide give each point along the [eye]'s [view:axes]." +
             (direct3d ? " Direct3D writes the vector first." : ""),
         {fmt::format("q = {} = {}", times("[projection]", "[near:near_«ndc»]"),
                      fixed_before_divide(from.before_divide)),
          fmt::format("[near:near_«view»] = «q // q.w» = [near:{}]", fixed(from.in_view)),
          fmt::format("[far:far_«view»] = likewise = [far:{}]", fixed(to.in_view))}},
        {"Undo the view",
         "The [view] matrix took the world to the eye's axes. Its inverse brings both points back to "
         "[world:the world's]. Drag the [eye]: the earlier steps stay the same.",
         {fmt::format("[near] = {} = [near:{}]", times("[view]", "([near:near_«view»], 1)"),
                      fixed(from.in_world)),
          fmt::format("[far] = {} = [far:{}]", times("[view]", "([far:far_«view»], 1)"),
                      fixed(to.in_world))}},
        {"The ray",
         orthographic ? "It starts at [near] and runs toward [far]. With no perspective, the cursor moves "
                        "only its origin, and not its [D:direction]."
                      : "It starts at [near] and runs toward [far]. Hand it to any test of the other "
                        "lessons: [near] is their A, and [far] their B.",
         {"origin = [near]", fmt::format("[D] = normalize([far] − [near]) = [D:{}]",
                                         fixed(glm::normalize(to.in_world - from.in_world)))}}};
}

void CameraLesson::set_up_failure(const EditContext& /*context*/) {
    // Only what would hide the mistake is changed.
    if (failure() == no_divide)
        orthographic = false;
    else if (std::abs(pinned.y - height / 2) < height / 10)
        pinned.y = CameraLesson{}.pinned.y;
}

Page CameraLesson::failure_page(const EditContext& /*context*/) const {
    const auto [from, to] = solve(failure());
    if (failure() == not_flipped)
        return {"y not flipped",
                "The window's y runs down, and NDC's runs up. Treat them alike, and [wrong:the ray] is "
                "mirrored. It is right only on the middle row, where most first tests aim.",
                {fmt::format("[wrong:y] = «2·py // height» − 1 = [wrong:{}]", fixed(from.ndc.y)),
                 fmt::format("It should be {}.", fixed(-from.ndc.y))}};
    const std::string q_near = "[near:q_«near»] = " + fixed(from.before_divide);
    const std::string q_far = "[far:q_«far»] = " + fixed(to.before_divide);
    const std::optional<Segment> wrong = wrong_ends();
    if (!wrong)
        return {"No divide by w",
                "Undivided, [near] and [far] differ only in w, which multiplies the eye's position. With the "
                "[eye] at the world's origin they are one point, and give no direction.",
                {q_near, q_far}};
    return {"No divide by w",
            orthographic
                ? "With no perspective w is 1, so [wrong:the mistake] hides. Choose Perspective to see it."
                : "Undivided, [near] and [far] differ only in w. All that parts them then is the eye's "
                  "position, which inverse(view) multiplies by w. So [wrong:the ray] points the same way "
                  "wherever the cursor is.",
            {q_near, q_far,
             fmt::format("[wrong:D] = [wrong:{}]", fixed(glm::normalize(wrong->end - wrong->origin)))}};
}

std::vector<Parameter> CameraLesson::own_parameters() {
    return {{"eye", &eye, -farthest_eye, farthest_eye},
            {"orthographic", &orthographic},
            {"direct3d", &direct3d},
            {"x", &pinned.x, 0, width},
            {"y", &pinned.y, 0, height}};
}

std::vector<Hint> CameraLesson::hints(const EditContext& /*context*/) const {
    return {{"Drag", "in the picture to aim"}};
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
    // The eye's ball can be seen in front of the near plane, and to drag it is not to aim.
    const bool aims =
        mouse && (contains(*inset(context), *mouse) || !handle_at(context, own_handles(context), *mouse));
    followed_ = aims ? in_picture(context, *mouse) : std::nullopt;
    // Several terms end at the cursor, so they would always be lit.
    finish_update(context, followed_ ? std::nullopt : mouse);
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
