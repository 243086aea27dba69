/// What the window tells the editor, in the order it happened. Positions are in window units.
#pragma once

#include <raypick/camera/viewport.hpp>
#include <raypick/scene/object.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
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

enum class Button { left, right, middle };

/// A letter or digit is its lower-case character in the user's layout: `Key{'f'}`, `Key{'1'}`.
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
    /// The renderer multiplies the draw list's screen sizes by it, and so should a handle's reach.
    double interface_scale = 1;
};

/// No release will follow for the buttons that are down.
struct FocusLost {};

/// The window stays open until the editor agrees.
struct CloseRequested {};

/// What the ID buffer holds at one pixel.
struct GpuHit {
    ObjectId object{};
    std::uint32_t part = 0;
    /// On a mesh: the triangle, and the polygon that it came from. Otherwise 0.
    std::uint32_t triangle = 0;
    std::uint32_t face = 0;

    friend bool operator==(const GpuHit&, const GpuHit&) = default;
};

/// Answers `DrawList::gpu_pick`, a frame or more later, unless the scene's revision changed meanwhile.
struct GpuPicked {
    std::uint64_t request = 0;
    WindowPoint at;
    std::optional<GpuHit> hit;
};

/// How ray picking and the ID buffer compare. Sent each time `IdDisplay::disagreements` has counted anew.
struct GpuCompared {
    std::size_t pixels = 0;
    std::size_t differ = 0;
    /// Those with no agreeing answer within one pixel.
    std::size_t differ_off_edges = 0;
};

using InputEvent = std::variant<CursorMoved, CursorLeft, ButtonPressed, ButtonReleased, Scrolled, KeyPressed,
                                FilesDropped, Resized, FocusLost, CloseRequested, GpuPicked, GpuCompared>;

} // namespace raypick::editor
