// The last click in a link. "click" is its offset from the middle of the camera's picture, in heights of that
// picture, which gives the same ray in any window. "clicked" holds all else that its answer depends on.

#include "link/values.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// A click in a window of its own, which is wide enough to hold it whatever the reader's window is.
ClickResult click_at(const Camera& camera, double height, double across, double down) {
    const double widening = 1 + 2 * std::max(std::abs(across), std::abs(down));
    const Viewport window{{widening * height, widening * height}};
    const WindowPoint middle = center_of(window);
    const Viewport framing{{height, height}, {middle.x - height / 2, middle.y - height / 2}};
    CameraMatrices wider = matrices(View{camera, framing});
    wider.projection = Transform::from_trs({0, 0, 0}, {}, {1 / widening, 1 / widening, 1}) * wider.projection;
    return {{wider, window}, {middle.x + across * height, middle.y + down * height}, camera, framing};
}

/// For a click that was repeated to reach something further back.
void read_cycling(const OpenDocument& document, const LinkJson& json, ClickResult& click) {
    constexpr std::size_t deepest_stack = 10'000;
    click.stack = read_index(json.at("stack"), "stack", deepest_stack);
    click.rank = read_index(json.at("rank"), "rank", click.stack);
    const draw::ObjectRef ref = read_ref(document, json.at("hit"));
    click.hit.emplace();
    click.hit->object = ref.object;
    click.hit->part = ref.part.value_or(0);
}

} // namespace

void write_click(Picker& picker, const OpenDocument& document, LinkJson& link) {
    const std::optional<ClickResult>& click = picker.last_click();
    if (!click)
        return;
    const double height = click->framing.size.height;
    const WindowPoint middle = center_of(click->framing);
    link["click"] = {(click->cursor.x - middle.x) / height, (click->cursor.y - middle.y) / height};

    LinkJson& clicked = link["clicked"] = {{"height", height}};
    if (const LinkJson camera = camera_json(click->camera); camera != camera_json(document.camera))
        clicked["camera"] = camera;
    if (click->poses != poses_of(document))
        clicked["poses"] = poses_json(document, click->poses);
    if (click->hit && click->stack > 1)
        clicked["cycling"] = {{"rank", click->rank},
                              {"stack", click->stack},
                              {"hit", ref_json(document, {click->hit->object, click->hit->part})}};
    if (picker.last_ray_is_segment())
        clicked["before_segment"] = true;
}

void read_click(const EditContext& context, const LinkJson& link) {
    if (!link.contains("click"))
        return;
    OpenDocument& document = context.document;
    const LinkJson clicked = link.value("clicked", LinkJson::object());
    const auto offset = [&](std::size_t axis) {
        return read_number(link["click"].at(axis), "click", -1e3, 1e3);
    };
    const LinkJson height = clicked.value("height", context.window.viewport.size.height);
    ClickResult click =
        click_at(clicked.contains("camera") ? read_camera_json(clicked["camera"]) : document.camera,
                 read_number(height, "height", 1e-3, 1e6), offset(0), offset(1));
    if (clicked.contains("cycling"))
        read_cycling(document, clicked["cycling"], click);

    // It is picked in the pose that was clicked, and the hit then follows its surface, as the sender's did.
    const LinkJson poses_on_show = poses_json(document, poses_of(document));
    read_poses(document, clicked.value("poses", LinkJson::object()));
    context.picker.repeat_click(std::move(click));
    read_poses(document, poses_on_show);
    if (clicked.value("before_segment", false))
        context.picker.segment_moved();
}

} // namespace raypick::editor
