#include "editor/input/pointer_router.hpp"

#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "editor/ray_drawing.hpp"

#include <raypick/camera/navigation.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

constexpr double orbit_degrees_per_unit = 0.35;
constexpr double zoom_per_notch = 1.15;

struct OrbitDrag : Gesture {
    OrbitDrag() : Gesture{Kind::camera} {}

    void move(const EditContext& context, const DragStep& step) override {
        const double pace = orbit_degrees_per_unit / context.window.interface_scale;
        const Orbit turn{pace * (step.last.x - step.at.x), pace * (step.at.y - step.last.y)};
        move_camera(context.document, orbit(look_at(context.document, context.window.viewport), turn));
    }
};

struct PanDrag : Gesture {
    PanDrag() : Gesture{Kind::camera} {}

    void move(const EditContext& context, const DragStep& step) override {
        const Viewport viewport = context.document.framed(context.window.viewport);
        move_camera(context.document, pan(look_at(context.document, viewport), viewport, step.last, step.at));
    }
    bool click(const EditContext& /*context*/) override { return false; }
};

/// Selects by a rectangle, or with Ctrl at the press, by a lasso.
class RegionDrag : public Gesture {
public:
    explicit RegionDrag(const ButtonPressed& press)
        : Gesture{Kind::mark}, is_lasso_{press.modifiers.control}, region_{Region::lasso({press.at})} {}

    void move(const EditContext& /*context*/, const DragStep& step) override {
        if (!is_lasso_)
            region_ = Region::rectangle(step.start, step.at);
        else if (window_distance(region_.outline.back(), step.at) >= 2)
            region_.outline.push_back(step.at);
    }

    void draw(const EditContext& context, draw::DrawList& list) const override {
        const bool inside = context.settings.coverage == Coverage::inside;
        list.paths.push_back({region_.outline, true, palette::accent, 1.5F,
                              inside ? draw::Stroke::solid : draw::Stroke::dashed,
                              palette::faded(palette::accent, 0.1F)});
    }
    void end(const EditContext& context) override { select_region(context, region_); }
    [[nodiscard]] std::vector<Hint> hints() const override { return {escape_cancels}; }

private:
    bool is_lasso_;
    Region region_;
};

std::optional<Handle> selected_handle(const EditContext& context, Mode& mode) {
    for (Handle& handle : mode.handles(context))
        if (handle.name == context.document.selected_handle)
            return std::move(handle);
    return std::nullopt;
}

} // namespace

std::optional<Gizmo> gizmo_of(const EditContext& context, Mode& mode) {
    if (const auto handle = selected_handle(context, mode))
        return Gizmo{Transform::from_trs(handle->ball.center), GizmoMode::arrows, GizmoAxes::world,
                     context.window.interface_scale};
    return mode.gizmo(context);
}

void act_on_click(const EditContext& context, Mode& mode, Modifiers modifiers) {
    context.document.selected_handle.clear();
    if (mode.clicked(context))
        select_clicked(context, modifiers);
}

std::unique_ptr<Gesture> PointerRouter::gesture_for(const EditContext& context, Mode& mode,
                                                    const ButtonPressed& event) {
    if (event.button == Button::right)
        return std::make_unique<OrbitDrag>();
    if (event.button == Button::middle || event.modifiers.alt)
        return std::make_unique<PanDrag>();
    if (event.modifiers.shift)
        return std::make_unique<RegionDrag>(event);

    invalidate_hover();
    refresh_hover(context, mode, event.at);
    std::optional<GizmoDrag> on_gizmo;
    if (hover_.gizmo)
        on_gizmo.emplace(*gizmo_of(context, mode), *hover_.gizmo, context.view(), event.at);
    if (const auto handle = on_gizmo ? selected_handle(context, mode) : hover_.handle) {
        grabbed_ = handle->name;
        return drag_handle(*handle, on_gizmo);
    }
    std::unique_ptr<Gesture> own = mode.press(context, event.at, on_gizmo);
    return own ? std::move(own) : std::make_unique<OrbitDrag>();
}

std::vector<PointerEvent> PointerRouter::feed(const EditContext& context, const PointerInput& input) {
    const bool cycles = held_ && held_->press.modifiers == Modifiers{} && context.picker.can_cycle();
    // The pointer picks nothing during a drag, so no options are worked out for one.
    const QueryOptions query =
        pointer_.is_dragging()
            ? QueryOptions{}
            : context.picker.options_at(context.view(), held_ ? held_->press.at : input.at);
    return pointer_.update(context.scene(), context.view(), input,
                           {query, Level::parts, cycles ? Cycling::on : Cycling::off});
}

void PointerRouter::press(const EditContext& context, Mode& mode, const ButtonPressed& event) {
    if (held_)
        return;
    // A number that is still being typed in a panel is a step of its own.
    context.document.commit();
    grabbed_.clear();
    std::unique_ptr<Gesture> gesture = gesture_for(context, mode, event);
    feed(context, {PointerInput::Kind::press, event.at, event.button});
    if (pointer_.is_captured())
        held_ = Held{event, std::move(gesture), event.at};
}

void PointerRouter::move(const EditContext& context, const CursorMoved& event) {
    if (held_)
        feed(context, {PointerInput::Kind::move, event.at});
    // A modifier may have changed with the cursor at rest, so every move of a drag is handed on.
    if (!pointer_.is_dragging())
        return;
    const DragStep step{held_->press.at, std::exchange(held_->last, event.at), event.at, event.modifiers};
    context.attempt([&] { held_->gesture->move(context, step); });
}

void PointerRouter::release(const EditContext& context, Mode& mode, const ButtonReleased& event) {
    if (!held_ || held_->press.button != event.button)
        return;
    if (event.at != held_->last)
        move(context, {event.at, event.modifiers});
    if (!pointer_.is_dragging() && event.button == Button::left && held_->gesture->click(context)) {
        const Modifiers modifiers = held_->press.modifiers;
        for (const PointerEvent& click : feed(context, {PointerInput::Kind::release, event.at, event.button}))
            if (click.kind == PointerEvent::Kind::click && context.picker.click(click, modifiers))
                act_on_click(context, mode, modifiers);
    }
    finish(context);
}

void PointerRouter::finish(const EditContext& context) {
    const bool dragged = pointer_.is_dragging();
    feed(context, {PointerInput::Kind::cancel});
    if (const std::optional<Held> held = std::exchange(held_, std::nullopt); dragged)
        held->gesture->end(context);
}

void PointerRouter::cancel(const EditContext& context) {
    feed(context, {PointerInput::Kind::cancel});
    context.document.cancel();
    if (const std::optional<Held> held = std::exchange(held_, std::nullopt))
        held->gesture->cancel(context);
}

void PointerRouter::scroll(const EditContext& context, const Scrolled& event) const {
    // A drag is measured in the view that it began in.
    if (held_ && held_->gesture->kind != Gesture::Kind::camera)
        return;
    const Viewport viewport = context.document.framed(context.window.viewport);
    const double factor = std::pow(zoom_per_notch, std::clamp(event.notches, -10.0, 10.0));
    context.attempt([&] {
        move_camera(context.document, zoom(look_at(context.document, viewport), viewport, event.at, factor));
    });
}

void PointerRouter::refresh_hover(const EditContext& context, Mode& mode, std::optional<WindowPoint> cursor) {
    const Revision revision = context.document.revisions().scene();
    if (std::exchange(hover_revision_, revision) == revision)
        return;
    hover_ = {};
    if (!cursor || held_)
        return;
    const std::vector<Handle> handles = mode.handles(context);
    if (const Handle* handle = handle_at(context, handles, *cursor))
        hover_.handle = *handle;
    else if (const auto gizmo = gizmo_of(context, mode))
        hover_.gizmo = handle_under(*gizmo, context.view(), *cursor);
    feed(context, {over_handle() ? PointerInput::Kind::leave : PointerInput::Kind::move, *cursor});
    hover_.hit = pointer_.hovered();
}

bool PointerRouter::over_handle() const {
    return held_ ? held_->gesture->kind == Gesture::Kind::grab : hover_.handle || hover_.gizmo;
}

std::vector<Hint> PointerRouter::hints() const {
    if (hover_.handle)
        return {{"Drag", "move it"}, {"Click", "show or hide its axes"}};
    return pointer_.is_dragging() ? held_->gesture->hints() : std::vector<Hint>{};
}

void PointerRouter::draw_handles(const EditContext& context, Mode& mode, draw::DrawList& list) const {
    for (Handle& handle : mode.handles(context)) {
        if (held_ ? handle.name == grabbed_ : hover_.handle && handle.name == hover_.handle->name)
            handle.ball.glow = 1;
        draw_labelled(list, handle.ball, handle.name);
    }
}

void PointerRouter::draw_feedback(const EditContext& context, Mode& mode, draw::DrawList& list) const {
    const double radius = context.picker.options().radius;
    if (radius > 0 && context.window.cursor && !held_ && !over_handle())
        draw_circle(list, *context.window.cursor, radius, palette::faded(palette::accent, 0.7F));
    if (hover_.hit)
        draw_snap(*hover_.hit, list);
    const bool dragging = pointer_.is_dragging();
    if (dragging)
        held_->gesture->draw(context, list);
    if (const auto gizmo = gizmo_of(context, mode); gizmo && !(dragging && over_handle()))
        draw_gizmo(list, gizmo_geometry(*gizmo, list.view, hover_.gizmo), gizmo->interface_scale);
}

} // namespace raypick::editor
