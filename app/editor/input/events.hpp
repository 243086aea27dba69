/// What the window tells the editor, in the order it happened. Positions are in window units.
#pragma once

#include "draw/gpu_answers.hpp"

#include <raypick/camera/viewport.hpp>
#include <raypick/interact/pointer.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace raypick::editor {

struct Modifiers {
    bool shift = false;
    /// Cmd on macOS.
    bool control = false;
    bool alt = false;

    friend bool operator==(const Modifiers&, const Modifiers&) = default;
};

/// What the user has in hand. A browser knows it only at run time.
enum class Device { pc, mac, touchscreen };

/// The key of `Modifiers::control`.
inline constexpr std::string_view control_key = "Ctrl";

[[nodiscard]] constexpr std::string_view control_key_on(Device device) {
    return device == Device::mac ? "Cmd" : control_key;
}

/// Says "tap" for "click" on a touch screen. Pass it none of the user's own text.
[[nodiscard]] std::string in_device_words(std::string_view sentence, Device device);

using Button = PointerButton;

/// A letter or digit is its lower-case character in the user's layout: `Key{'f'}`, `Key{'1'}`, `Key{' '}`.
enum class Key : int { escape = 256, enter, tab, backspace, forward_delete, left, right, up, down };

/// Also sent with the cursor at rest when a modifier goes down or up. While a button that was pressed on
/// the scene is held, moves keep coming, over panels and outside the window too.
struct CursorMoved {
    WindowPoint at;
    Modifiers modifiers{};
};

/// The cursor went onto a panel or out of the window, with no button held on the scene.
struct CursorLeft {};

/// Never sent for a press on a panel.
struct ButtonPressed {
    Button button = Button::left;
    WindowPoint at;
    Modifiers modifiers{};
};

/// Sent only for a button whose press was sent.
struct ButtonReleased {
    Button button = Button::left;
    WindowPoint at;
    Modifiers modifiers{};
};

struct Scrolled {
    WindowPoint at;
    /// In notches of a wheel, positive away from the user. A trackpad gives fractions.
    double notches = 0;
    Modifiers modifiers{};
};

/// Never sent while the user types in a field, nor for a held key's repeats.
struct KeyPressed {
    Key key = Key::escape;
    Modifiers modifiers{};
};

struct FilesDropped {
    std::vector<std::filesystem::path> paths;
};

/// The whole window. Sent before any other event, and never with an empty size.
struct Resized {
    WindowSize size;
    /// Framebuffer pixels per window unit.
    double scale = 1;
    /// Window units per unit of interface size: 2 where a dense display counts window units in pixels.
    /// The renderer multiplies the draw list's screen sizes by it, and so should a handle's grab radius.
    double interface_scale = 1;
};

/// No release will follow for the buttons that are down.
struct FocusLost {};

/// The window stays open until the editor agrees.
struct CloseRequested {};

using draw::GpuCompared;
using draw::GpuHit;
using draw::GpuPicked;

using InputEvent = std::variant<CursorMoved, CursorLeft, ButtonPressed, ButtonReleased, Scrolled, KeyPressed,
                                FilesDropped, Resized, FocusLost, CloseRequested, GpuPicked, GpuCompared>;

} // namespace raypick::editor
