#include "sandbox/router.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace raypick::sandbox {
namespace {

editor::Modifiers to_modifiers(int mods) {
#ifdef __APPLE__
    constexpr int control = GLFW_MOD_SUPER;
#else
    constexpr int control = GLFW_MOD_CONTROL;
#endif
    return {(mods & GLFW_MOD_SHIFT) != 0, (mods & control) != 0, (mods & GLFW_MOD_ALT) != 0};
}

std::optional<editor::Button> to_button(int code) {
    switch (code) {
    case GLFW_MOUSE_BUTTON_LEFT:
        return editor::Button::left;
    case GLFW_MOUSE_BUTTON_RIGHT:
        return editor::Button::right;
    case GLFW_MOUSE_BUTTON_MIDDLE:
        return editor::Button::middle;
    default:
        return std::nullopt;
    }
}

} // namespace

void Router::play(std::span<const raw::Event> events) {
    const auto is_move = [&](std::size_t i) {
        return i < events.size() && std::holds_alternative<raw::Moved>(events[i]);
    };
    for (std::size_t i = 0; i < events.size(); ++i) {
        // A lasso needs every point of a drag; hovering needs only the last.
        if (!dragging() && is_move(i) && is_move(i + 1))
            continue;
        panels_.feed(events[i]);
        std::visit([this](const auto& event) { route(event); }, events[i]);
    }
}

void Router::report_cursor() {
    const bool on_scene = dragging() || (in_window_ && !Interface::has_mouse());
    const bool was_on_scene = std::exchange(on_scene_, on_scene);
    if (on_scene)
        editor_.handle(editor::CursorMoved{cursor_, modifiers_});
    else if (was_on_scene)
        editor_.handle(editor::CursorLeft{});
}

void Router::route(const raw::Moved& moved) {
    cursor_ = moved.to;
    // During a drag, moves come from outside the window too.
    in_window_ = contains(Viewport{.size = panels_.size()}, cursor_);
    if (!dragging())
        panels_.step();
    report_cursor();
}

void Router::route(const raw::Left& /*left*/) {
    in_window_ = false;
    report_cursor();
}

void Router::route(const raw::Button& button) {
    modifiers_ = to_modifiers(button.mods);
    panels_.step();
    if (const auto which = to_button(button.code)) {
        if (button.down && (dragging() || !Interface::has_mouse())) {
            held_.insert(*which);
            on_scene_ = true;
            editor_.handle(editor::ButtonPressed{*which, cursor_, modifiers_});
        } else if (!button.down && held_.erase(*which) > 0) {
            editor_.handle(editor::ButtonReleased{*which, cursor_, modifiers_});
        }
    }
    panels_.settle();
    if (!button.down && !dragging())
        report_cursor();
}

void Router::route(const raw::Scroll& scroll) {
    panels_.step();
    if (scroll.away != 0 && (dragging() || !Interface::has_mouse()))
        editor_.handle(editor::Scrolled{cursor_, scroll.away, modifiers_});
}

void Router::route(const raw::Key& key) {
    // Asked first, for the Esc or Enter that ends the typing belongs to the field.
    const bool typing = Interface::typing();
    panels_.step();
    if (std::exchange(modifiers_, to_modifiers(key.mods)) != to_modifiers(key.mods))
        report_cursor();
    if (key.action != GLFW_PRESS)
        return;
    if (key.meaning && !typing)
        editor_.handle(editor::KeyPressed{*key.meaning, modifiers_});
    panels_.settle();
}

void Router::route(const raw::Character& /*character*/) {
    panels_.step();
}

void Router::route(const raw::Focus& focus) {
    panels_.step();
    if (focus.gained)
        return;
    // GLFW goes on to make up a release for each button, which must not count as a click.
    held_.clear();
    editor_.handle(editor::FocusLost{});
}

void Router::route(const editor::InputEvent& event) {
    editor_.handle(event);
    panels_.settle();
}

} // namespace raypick::sandbox
