/// The GLFW window and its OpenGL context.
#pragma once

#include "editor/input.hpp"
#include "render/pixels.hpp"

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

struct GLFWwindow;

namespace raypick::sandbox {

/// What GLFW reports, before it is known whether the panels or the scene get it. `code`, `scancode`,
/// `action` and `mods` are GLFW's numbers.
namespace raw {

struct Moved {
    WindowPoint to;
};

struct Left {};

struct Button {
    int code = 0;
    bool down = false;
    int mods = 0;
};

struct Scroll {
    double across = 0;
    double away = 0;
};

struct Key {
    int code = 0;
    int scancode = 0;
    int action = 0;
    /// As they are after this key.
    int mods = 0;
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

enum class Sizing {
    exact,
    /// Larger where a dense display counts window units in pixels, and smaller where it would not fit.
    to_suit_display,
};

/// There is one at a time. It starts hidden.
class Window {
public:
    /// Throws `Error` where there is no display or no OpenGL 3.3.
    Window(WindowSize size, Sizing sizing);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void show();
    void set_title(const std::string& title);
    void present();

    /// None while it is minimised.
    [[nodiscard]] std::optional<render::Surface> surface() const;
    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

    /// Sleeps until something happens, `wake` is called or the seconds are up. Windows and macOS do not
    /// return while the user resizes the window, so `redraw` is called meanwhile when the size has changed.
    void wait(std::optional<double> seconds, const std::function<void()>& redraw);
    /// From any thread, while a window exists.
    static void wake();

    /// In the order they happened, so that a move, press and release within one frame lose nothing.
    [[nodiscard]] std::vector<raw::Event> take_events();

private:
    static Window& owner_of(GLFWwindow* handle);
    void listen();
    void refresh();

    GLFWwindow* handle_ = nullptr;
    std::string title_;
    std::vector<raw::Event> events_;
    std::optional<render::Surface> presented_;
    const std::function<void()>* redraw_ = nullptr;
    /// Kept from `redraw`, since an exception must not pass through GLFW.
    std::exception_ptr failure_;
};

} // namespace raypick::sandbox
