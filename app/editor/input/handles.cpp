#include "editor/input/handles.hpp"

#include "draw/palette.hpp"
#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"

#include <algorithm>

namespace raypick::editor {
namespace {

class HandleDrag : public Gesture {
public:
    HandleDrag(Handle handle, const std::optional<GizmoDrag>& arrow)
        : Gesture{Kind::grab}, handle_{std::move(handle)}, arrow_{arrow} {}

    void move(const EditContext& context, const DragStep& step) override {
        const Vec3& start = handle_.ball.center;
        const View view = context.view();
        snapped_ = step.modifiers.control && snaps() ? context.picker.hit_under(step.at) : std::nullopt;
        if (snapped_)
            handle_.move(snapped_->point);
        else if (arrow_)
            handle_.move(start + arrow_->move_to(step.at).translation);
        else
            handle_.move(start + drag_along(view, facing_plane(view, start), {step.start, step.at}));
    }

    void end(const EditContext& context) override {
        if (handle_.role != Handle::Role::segment_end)
            return;
        const Segment& segment = *context.document.segment();
        report::Json json = report::Json::object().add("origin", segment.origin).add("end", segment.end);
        context.notifications.emit(
            "ray", json.merge(report::hit_json(context.scene(), context.picker.segment().hit)));
    }

    bool click(const EditContext& context) override {
        if (std::string& held = context.document.selected_handle; !arrow_)
            held = held == handle_.name ? "" : handle_.name;
        return arrow_.has_value();
    }

    void draw(const EditContext& /*context*/, draw::DrawList& list) const override {
        if (arrow_)
            draw_gizmo(list, arrow_->geometry(list.view), arrow_->gizmo().interface_scale);
        if (snapped_)
            draw_snap(*snapped_, list);
    }

    [[nodiscard]] std::vector<Hint> hints() const override {
        return snaps() ? std::vector<Hint>{{control_key, "snap to the surface"}, escape_cancels}
                       : std::vector{escape_cancels};
    }

private:
    [[nodiscard]] bool snaps() const { return handle_.role == Handle::Role::segment_end && !arrow_; }

    Handle handle_;
    std::optional<GizmoDrag> arrow_;
    std::optional<SceneHit> snapped_;
};

/// Between a card and a handle that waits beside it, in window units.
constexpr double card_gap = 16;

/// Where a segment comes out from under the cards, if it does so in its first half.
std::optional<Vec3> first_uncovered_point(const WindowState& window, const View& view,
                                          const Segment& segment) {
    const double gap = card_gap * window.interface_scale;
    const auto point_at = [&](double share) {
        return segment.origin + share * (segment.end - segment.origin);
    };
    const auto is_clear = [&](double share) {
        const auto at = project(view, point_at(share));
        return at && contains(window.viewport, *at) &&
               std::ranges::none_of(window.covered, [&](const draw::ScreenArea& card) {
                   return at->x > card.low.x - gap && at->x < card.high.x + gap && at->y > card.low.y - gap &&
                          at->y < card.high.y + gap;
               });
    };
    double hidden = 0;
    double clear = 0.5;
    if (!is_clear(clear))
        return std::nullopt;
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (hidden + clear) / 2;
        (is_clear(middle) ? clear : hidden) = middle;
    }
    return point_at(clear);
}

/// The nearest spot beside the card that covers a point, or none if no card does.
std::optional<WindowPoint> beside_card(const WindowState& window, WindowPoint point) {
    const auto card_over = [&](WindowPoint at) {
        return std::find_if(window.covered.begin(), window.covered.end(), [&](const draw::ScreenArea& card) {
            return at.x >= card.low.x && at.x <= card.high.x && at.y >= card.low.y && at.y <= card.high.y;
        });
    };
    const auto card = card_over(point);
    if (card == window.covered.end())
        return std::nullopt;
    const double gap = card_gap * window.interface_scale;
    std::optional<WindowPoint> best;
    for (const WindowPoint spot :
         {WindowPoint{card->high.x + gap, point.y}, WindowPoint{card->low.x - gap, point.y},
          WindowPoint{point.x, card->high.y + gap}, WindowPoint{point.x, card->low.y - gap}})
        if (contains(window.viewport, spot) && card_over(spot) == window.covered.end() &&
            (!best || window_distance(spot, point) < window_distance(*best, point)))
            best = spot;
    return best;
}

} // namespace

std::vector<Handle> clear_of_cards(const EditContext& context, std::vector<Handle> handles,
                                   const std::optional<Viewport>& inset) {
    WindowState window = context.window;
    if (inset)
        window.covered.push_back(draw::area_of(*inset));
    const View view = context.view();
    for (Handle& handle : handles) {
        const auto center = project(view, handle.ball.center);
        if (const auto spot = center ? beside_card(window, *center) : std::nullopt) {
            const Vec3 from = handle.ball.center;
            std::optional<Vec3> on_ray;
            if (handle.role == Handle::Role::segment_end) {
                const Segment& ends = *context.document.segment();
                on_ray =
                    first_uncovered_point(window, view, {from, from == ends.origin ? ends.end : ends.origin});
            }
            handle.ball = {
                on_ray.value_or(from + drag_along(view, facing_plane(view, from), {*center, *spot})),
                10,
                draw::SizeIn::screen,
                handle.ball.color,
                0,
                draw::Behind::shown};
        }
    }
    return handles;
}

std::vector<Handle> segment_handles(const EditContext& context, draw::Ball ball) {
    const auto& segment = context.document.segment();
    if (!segment)
        return {};
    const auto handle = [&](const char* name, Vec3 Segment::* point, draw::Color color) {
        const auto move = [context, point, moved = *segment](const Vec3& to) mutable {
            moved.*point = to;
            move_segment(context, moved);
        };
        return Handle{
            name, {(*segment).*point, ball.radius, ball.unit, color}, move, Handle::Role::segment_end};
    };
    return {handle("A", &Segment::origin, draw::palette::origin),
            handle("B", &Segment::end, draw::palette::end)};
}

const Handle* handle_at(const EditContext& context, const std::vector<Handle>& handles, WindowPoint cursor) {
    const View view = context.view();
    const double scale = context.window.interface_scale;
    // A finger covers far more than a pointer does, and hides what it aims at.
    const double least_radius = context.window.device == Device::touchscreen ? 24 : 12;
    const Handle* best = nullptr;
    double least = 1;
    for (const Handle& handle : handles) {
        const draw::Ball& ball = handle.ball;
        const auto center = project(view, ball.center);
        if (!center)
            continue;
        const double radius = ball.unit == draw::SizeIn::screen
                                  ? ball.radius * scale
                                  : ball.radius / world_per_window_unit(view, ball.center);
        if (const double t =
                window_distance(cursor, *center) / std::max(radius + 3 * scale, least_radius * scale);
            t < least) {
            best = &handle;
            least = t;
        }
    }
    return best;
}

std::unique_ptr<Gesture> drag_handle(Handle handle, const std::optional<GizmoDrag>& arrow) {
    return std::make_unique<HandleDrag>(std::move(handle), arrow);
}

} // namespace raypick::editor
