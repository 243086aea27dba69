#include <raypick/interact/pointer.hpp>

#include <raypick/picking/pick.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

namespace raypick {
namespace {

/// Hits are on one thing when their keys are equal.
using HitKey = std::tuple<ObjectId, std::uint32_t, std::uint32_t>;

HitKey key_of(const SceneHit& hit, Level level) {
    const std::uint32_t face =
        hit.triangle
            ? hit.triangle->face
            : hit.segment.value_or(hit.vertex.value_or(hit.billboard.value_or(hit.splat.value_or(0))));
    return {hit.object, level == Level::objects ? 0 : hit.part, level == Level::faces ? face : 0};
}

/// Each thing under the cursor once. What `pick` gives comes first, since by its role or within a radius it
/// may be behind the nearest hit.
std::vector<SceneHit> stack_under(const Scene& scene, const View& view, WindowPoint cursor,
                                  const PointerOptions& options) {
    const std::optional<SceneHit> front = pick(scene, view, cursor, options.query);
    if (!front)
        return {};
    std::vector<SceneHit> stack{*front};
    std::set<HitKey> seen{key_of(*front, options.level)};
    for (const SceneHit& hit : pick_all(scene, view, cursor, options.query))
        if (seen.insert(key_of(hit, options.level)).second)
            stack.push_back(hit);
    return stack;
}

} // namespace

/// One call of `update`.
struct Pointer::Update {
    const Scene& scene;
    const View& view;
    const PointerInput& input;
    const PointerOptions& options;
    std::vector<PointerEvent> events{};
};

std::vector<PointerEvent> Pointer::update(const Scene& scene, const View& view, const PointerInput& input,
                                          const PointerOptions& options) {
    Update current{scene, view, input, options};
    switch (input.kind) {
    case PointerInput::Kind::move:
        move(current);
        break;
    case PointerInput::Kind::press:
        press(current);
        break;
    case PointerInput::Kind::release:
        release(current);
        break;
    case PointerInput::Kind::leave:
        if (!capture_)
            hover(current, std::nullopt);
        break;
    case PointerInput::Kind::cancel:
        if (capture_)
            end_capture(current, PointerEvent::Kind::cancel);
        break;
    }
    return std::move(current.events);
}

void Pointer::hover(Update& current, const std::optional<SceneHit>& hit) {
    const std::optional<SceneHit> before = std::exchange(hovered_, hit);
    if (before && hit && key_of(*before, current.options.level) == key_of(*hit, current.options.level))
        return;
    if (before)
        current.events.push_back({.kind = PointerEvent::Kind::leave, .hit = before, .at = current.input.at});
    if (hit)
        current.events.push_back({.kind = PointerEvent::Kind::enter, .hit = hit, .at = current.input.at});
}

void Pointer::move(Update& current) {
    const WindowPoint at = current.input.at;
    if (!capture_)
        return hover(current, pick(current.scene, current.view, at, current.options.query));
    const bool is_far = window_distance(at, capture_->pressed_at) >= current.options.drag_threshold;
    if (at == capture_->at || !(is_dragging() || is_far))
        return;
    capture_->kind = PointerEvent::Kind::drag;
    capture_->previous = std::exchange(capture_->at, at);
    current.events.push_back(*capture_);
    last_click_.reset();
}

void Pointer::press(Update& current) {
    const auto& [kind, at, button] = current.input;
    // A second press of the held button means that its release never arrived.
    if (capture_ && capture_->button == button)
        end_capture(current, PointerEvent::Kind::cancel);
    if (capture_)
        return;
    move(current);
    if (!contains(current.view.viewport(), at))
        return;
    capture_ = PointerEvent{PointerEvent::Kind::press, hovered_, button, at, at, at};
    current.events.push_back(*capture_);
}

void Pointer::release(Update& current) {
    if (!capture_ || capture_->button != current.input.button)
        return;
    // The cursor may have got here with no move of its own.
    move(current);
    if (!is_dragging())
        choose_clicked(current, *capture_);
    end_capture(current, is_dragging() ? PointerEvent::Kind::drag_end : PointerEvent::Kind::click);
    move(current);
}

void Pointer::end_capture(Update& current, PointerEvent::Kind kind) {
    capture_->kind = kind;
    current.events.push_back(*capture_);
    capture_.reset();
}

void Pointer::choose_clicked(const Update& current, PointerEvent& click) {
    const PointerOptions& options = current.options;
    const std::optional<LastClick> last = std::exchange(last_click_, std::nullopt);
    const std::vector<SceneHit> stack = stack_under(current.scene, current.view, click.at, options);
    click.hit.reset();
    click.stack_size = stack.size();
    if (stack.empty())
        return;
    const bool is_left = click.button == PointerButton::left;
    if (last && is_left && options.cycling == Cycling::on &&
        window_distance(click.at, last->at) <= options.drag_threshold) {
        const Ray ray = ray_through(current.view, last->at);
        const auto found = std::ranges::find_if(stack, [&](const SceneHit& hit) {
            return key_of(hit, options.level) == key_of(last->hit, options.level);
        });
        if (found != stack.end() && ray.origin == last->ray.origin && ray.direction == last->ray.direction)
            click.stack_index = static_cast<std::size_t>(found - stack.begin() + 1) % stack.size();
    }
    click.hit = stack[click.stack_index];
    if (is_left)
        last_click_ = LastClick{*click.hit, click.at, ray_through(current.view, click.at)};
}

} // namespace raypick
