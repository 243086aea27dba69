#include "sandbox/event_router.hpp"

#include <utility>

namespace raypick::sandbox {
namespace {

editor::Modifiers to_modifiers(raw::Modifiers held) {
    return {held.shift, ImGui::GetIO().ConfigMacOSXBehaviors ? held.super : held.control, held.alt};
}

} // namespace

void EventRouter::play(std::span<const raw::Event> events) {
    const auto is_move = [&](std::size_t i) {
        return i < events.size() && std::holds_alternative<raw::Moved>(events[i]);
    };
    for (std::size_t i = 0; i < events.size(); ++i) {
        // A lasso needs every point of a drag; hovering needs only the last.
        if (!dragging() && is_move(i) && is_move(i + 1))
            continue;
        std::visit([this](const auto& event) { route(event); }, events[i]);
    }
}

void EventRouter::report_cursor() {
    const bool on_scene = dragging() || (in_window_ && !Gui::has_mouse());
    const bool was_on_scene = std::exchange(on_scene_, on_scene);
    if (on_scene)
        editor_.handle(editor::CursorMoved{cursor_, modifiers_});
    else if (was_on_scene)
        editor_.handle(editor::CursorLeft{});
}

void EventRouter::route(const raw::Moved& moved) {
    panels_.cursor = cursor_ = moved.to;
    // During a drag, moves come from outside the window too.
    in_window_ = contains(Viewport{.size = panels_.size()}, cursor_);
    if (!dragging())
        panels_.step();
    report_cursor();
}

void EventRouter::route(const raw::Left& /*left*/) {
    if (panels_.buttons == decltype(panels_.buttons){})
        panels_.cursor.reset();
    in_window_ = false;
    report_cursor();
}

void EventRouter::route(const raw::Button& button) {
    modifiers_ = to_modifiers(button.modifiers);
    panels_.modifiers = button.modifiers;
    panels_.buttons.at(static_cast<std::size_t>(button.which)) = button.down;
    panels_.step();

    if (button.down && (dragging() || !Gui::has_mouse())) {
        held_.insert(button.which);
        on_scene_ = true;
        editor_.handle(editor::ButtonPressed{button.which, cursor_, modifiers_});
    } else if (!button.down && held_.erase(button.which) > 0) {
        editor_.handle(editor::ButtonReleased{button.which, cursor_, modifiers_});
    }
    panels_.settle();
    if (!button.down && !dragging())
        report_cursor();
}

void EventRouter::route(const raw::Scroll& scroll) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseWheelEvent(static_cast<float>(scroll.across), static_cast<float>(scroll.away));
#else
    ImGui::GetIO().MouseWheelH += static_cast<float>(scroll.across);
    ImGui::GetIO().MouseWheel += static_cast<float>(scroll.away);
#endif
    panels_.step();
    if (scroll.away != 0 && (dragging() || !Gui::has_mouse()))
        editor_.handle(editor::Scrolled{cursor_, scroll.away, modifiers_});
}

void EventRouter::route(const raw::Key& key) {
    // Asked first, for the Esc or Enter that ends the typing belongs to the field.
    const bool typing = Gui::typing();
    panels_.modifiers = key.modifiers;
    platform_.feed_key(key);
    panels_.step();
    if (std::exchange(modifiers_, to_modifiers(key.modifiers)) != to_modifiers(key.modifiers))
        report_cursor();
    if (key.action != raw::KeyAction::press)
        return;
    if (key.meaning && !typing)
        editor_.handle(editor::KeyPressed{*key.meaning, modifiers_});
    panels_.settle();
}

void EventRouter::route(const raw::Character& character) {
    ImGui::GetIO().AddInputCharacter(character.code_point);
    panels_.step();
}

void EventRouter::route(const raw::Focus& focus) {
    ImGui::GetIO().AddFocusEvent(focus.gained);
    panels_.step();
    if (focus.gained)
        return;
    // GLFW goes on to make up a release for each button, which must not count as a click.
    held_.clear();
    editor_.handle(editor::FocusLost{});
}

void EventRouter::route(const editor::InputEvent& event) {
    editor_.handle(event);
    panels_.settle();
}

} // namespace raypick::sandbox
