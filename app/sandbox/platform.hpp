/// What the desktop and the browser each give the sandbox: input events, and a place to show its frames.
#pragma once

#include "editor/input/events.hpp"

#include <imgui.h>

#include <string>
#include <utility>

namespace raypick::sandbox {

/// Events as a host reports them, before it is known whether the panels or the scene get them.
namespace raw {

struct Modifiers {
    bool shift = false;
    bool control = false;
    bool alt = false;
    bool super = false;
};

struct Moved {
    WindowPoint to;
};

struct Left {};

struct Button {
    editor::Button which = editor::Button::left;
    bool down = false;
    Modifiers modifiers{};
};

struct Scroll {
    double across = 0;
    double away = 0;
};

enum class KeyAction { release, press, repeat };

struct Key {
    /// The host's own numbers, which only `Platform::feed_key` reads.
    int code = 0;
    int scancode = 0;
    KeyAction action = KeyAction::press;
    /// As they are after this key.
    Modifiers modifiers{};
    /// None for a key that the editor has no name for.
    std::optional<editor::Key> meaning;
};

struct Character {
    unsigned code_point = 0;
};

struct Focus {
    bool gained = false;
};

using Event = std::variant<Moved, Left, Button, Scroll, Key, Character, Focus, editor::FilesDropped,
                           editor::CloseRequested>;

} // namespace raw

/// Owns Dear ImGui's context. A host derives from it, and is that context's platform backend.
class Platform {
public:
    Platform() { ImGui::CreateContext(); }
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    virtual ~Platform() { ImGui::DestroyContext(); }

    /// In the order they happened, so that a move, press and release within one frame lose nothing.
    [[nodiscard]] std::vector<raw::Event> take_events() { return std::exchange(events_, {}); }

    /// Tells Dear ImGui of a key, which each host numbers in its own way.
    virtual void feed_key(const raw::Key& key) = 0;
    /// Called before each of Dear ImGui's frames.
    virtual void new_frame() = 0;
    virtual void present(const std::string& title) = 0;
    [[nodiscard]] virtual editor::Device device() const {
        return ImGui::GetIO().ConfigMacOSXBehaviors ? editor::Device::mac : editor::Device::pc;
    }

protected:
    void queue(raw::Event event) { events_.push_back(std::move(event)); }
    [[nodiscard]] bool has_events() const { return !events_.empty(); }

private:
    std::vector<raw::Event> events_;
};

} // namespace raypick::sandbox
