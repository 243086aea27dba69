#include "editor/pointer.hpp"

#include "editor/edits.hpp"
#include "editor/findings.hpp"
#include "editor/handles.hpp"
#include "editor/motion.hpp"
#include "editor/navigation.hpp"
#include "editor/queries.hpp"

#include <raypick/camera/navigation.hpp>
#include <raypick/picking/pick.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace raypick::editor {
namespace {

constexpr double orbit_degrees_per_unit = 0.35;
constexpr double zoom_per_notch = 1.15;

double apart(WindowPoint a, WindowPoint b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

bool is_endpoint(Handle handle) {
    return handle == Handle::origin || handle == Handle::end;
}

std::vector<MovingSelection::Held> hold_selection(const Workspace& workspace) {
    std::vector<MovingSelection::Held> held;
    for (const Target& target : workspace.selection.targets()) {
        if (held.empty() || held.back().id != target.object)
            held.push_back({target.object, workspace.content.item(target.object), {}});
        if (target.part)
            held.back().parts.push_back(*target.part);
    }
    return held;
}

std::optional<Gesture::Action> grab(const State& state, WindowPoint at) {
    const Workspace& workspace = state.workspace();
    if (const auto handle = handle_at(state, at))
        return DraggingHandle{*handle, *position_of(workspace, *handle)};
    const auto gizmo = gizmo_of(state);
    const auto part = gizmo ? handle_under(*gizmo, state.view(), at) : std::nullopt;
    if (!part)
        return std::nullopt;
    const GizmoDrag drag{*gizmo, *part, state.view(), at};
    if (gizmo->mode == GizmoMode::arrows)
        return DraggingHandle{*workspace.held_handle, gizmo->pivot, drag};
    return MovingSelection{drag, gizmo->pivot, hold_selection(workspace)};
}

Gesture::Action action_for(const State& state, const ButtonPressed& event) {
    if (event.button == Button::right)
        return Orbiting{};
    if (event.button == Button::middle || event.modifiers.alt)
        return Panning{};
    if (event.modifiers.shift)
        return DrawingRegion{event.modifiers.control ? DrawingRegion::Outline::lasso
                                                     : DrawingRegion::Outline::rectangle,
                             Region::lasso({event.at})};
    if (auto grabbed = grab(state, event.at))
        return std::move(*grabbed);
    const Workspace& workspace = state.workspace();
    if (workspace.kind == SceneKind::sphere &&
        pick(workspace.scene(), state.view(), event.at, pick_options(state)))
        return Sliding{};
    return Orbiting{};
}

/// What each action does with a move of the cursor.
struct Dragger {
    State& state;
    Workspace& workspace;
    const Gesture& gesture;
    const CursorMoved& event;

    void operator()(const Orbiting& /*action*/) const {
        const double pace = orbit_degrees_per_unit / state.interface_scale;
        const Orbit turn{pace * (gesture.last.x - event.at.x), pace * (event.at.y - gesture.last.y)};
        move_camera(workspace, orbit(look_at(workspace, state.viewport), turn));
    }

    void operator()(const Panning& /*action*/) const {
        move_camera(workspace,
                    pan(look_at(workspace, state.viewport), state.viewport, gesture.last, event.at));
    }

    void operator()(const Sliding& /*action*/) const {
        if (event.at != gesture.last)
            pick_at(state, event.at);
    }

    void operator()(DraggingHandle& action) const {
        const View view = state.view();
        action.snapped.reset();
        if (event.modifiers.control && is_endpoint(action.handle) && !action.arrow)
            action.snapped = pick(workspace.scene(), view, event.at, pick_options(state));
        Vec3 to = action.start;
        if (action.snapped)
            to = action.snapped->point;
        else if (action.arrow)
            to += action.arrow->move_to(event.at).translation;
        else
            to += drag_along(view, facing_plane(view, action.start), {gesture.press.at, event.at});
        move_handle(workspace, action.handle, to);
    }

    void operator()(MovingSelection& action) const {
        const GizmoMotion motion = action.drag.move_to(event.at);
        for (const MovingSelection::Held& held : action.held)
            workspace.content.replace(
                held.id, moved(held.item, held.parts, {motion.translation, motion.rotation, action.pivot}));
        objects_moved(workspace);
    }

    void operator()(DrawingRegion& action) const {
        if (action.outline == DrawingRegion::Outline::rectangle)
            action.region = Region::rectangle(gesture.press.at, event.at);
        else if (apart(action.region.outline.back(), event.at) >= 2)
            action.region.outline.push_back(event.at);
    }
};

void end_drag(State& state, const Gesture& gesture) {
    state.workspace().content.commit();
    if (const auto* drawn = std::get_if<DrawingRegion>(&gesture.action))
        select_region(state, drawn->region);
    if (const auto* held = std::get_if<DraggingHandle>(&gesture.action); held && is_endpoint(held->handle))
        report_segment(state);
    if (std::holds_alternative<MovingSelection>(gesture.action))
        report_edit(state, state.workspace().tool == Tool::move ? "move" : "rotate");
}

void end_click(State& state, const Gesture& gesture) {
    const ButtonPressed& press = gesture.press;
    if (press.button != Button::left || std::holds_alternative<Panning>(gesture.action))
        return;
    Workspace& workspace = state.workspace();
    if (const auto* held = std::get_if<DraggingHandle>(&gesture.action); held && !held->arrow)
        workspace.held_handle =
            workspace.held_handle == held->handle ? std::nullopt : std::optional{held->handle};
    else if (!std::holds_alternative<Sliding>(gesture.action) || state.settings.method == Method::gpu)
        click(state, press.at, press.modifiers);
}

} // namespace

void press(State& state, const ButtonPressed& event) {
    state.cursor = state.last_cursor = event.at;
    if (state.gesture)
        return;
    // A number that is still being typed in a panel is a step of its own.
    state.workspace().content.commit();
    refresh(state);
    state.gesture = Gesture{event, action_for(state, event), event.at};
    if (std::holds_alternative<Sliding>(state.gesture->action) && state.settings.method == Method::ray)
        pick_at(state, event.at);
}

void move(State& state, const CursorMoved& event) {
    state.cursor = state.last_cursor = event.at;
    if (!state.gesture)
        return;
    Gesture& gesture = *state.gesture;
    gesture.dragged = gesture.dragged || apart(event.at, gesture.press.at) >= click_reach;
    if (!gesture.dragged)
        return;
    attempt(state, [&] { std::visit(Dragger{state, state.workspace(), gesture, event}, gesture.action); });
    gesture.last = event.at;
}

void release(State& state, const ButtonReleased& event) {
    if (!state.gesture || state.gesture->press.button != event.button)
        return;
    if (event.at != state.gesture->last)
        move(state, {event.at, event.modifiers});
    if (!state.gesture->dragged)
        end_click(state, *state.gesture);
    finish_gesture(state);
}

void finish_gesture(State& state) {
    const std::optional<Gesture> gesture = std::exchange(state.gesture, std::nullopt);
    if (gesture && gesture->dragged)
        end_drag(state, *gesture);
}

void cancel_gesture(State& state) {
    state.gesture.reset();
    state.workspace().content.cancel();
}

void scroll(State& state, const Scrolled& event) {
    state.cursor = state.last_cursor = event.at;
    // A drag is measured in the view that it began in.
    if (state.gesture && !std::holds_alternative<Orbiting>(state.gesture->action) &&
        !std::holds_alternative<Panning>(state.gesture->action))
        return;
    Workspace& workspace = state.workspace();
    const double factor = std::pow(zoom_per_notch, std::clamp(event.notches, -10.0, 10.0));
    attempt(state, [&] {
        move_camera(workspace, zoom(look_at(workspace, state.viewport), state.viewport, event.at, factor));
    });
}

} // namespace raypick::editor
