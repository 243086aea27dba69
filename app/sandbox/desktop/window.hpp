/// The GLFW window and its OpenGL context.
#pragma once

#include "render/gl/pixels.hpp"
#include "sandbox/platform.hpp"

#include <exception>
#include <functional>

struct GLFWwindow;

namespace raypick::sandbox {

enum class Sizing {
    exact,
    /// Larger where a dense display counts window units in pixels, and smaller where it would not fit.
    to_suit_display,
};

/// There is one at a time. It starts hidden.
class Window final : public Platform {
public:
    /// Throws `Error` where there is no display or no OpenGL 3.3.
    Window(WindowSize size, Sizing sizing);
    ~Window() override;

    void show();
    void feed_key(const raw::Key& key) override;
    void new_frame() override;
    void present(const std::string& title) override;

    /// None while it is minimised.
    [[nodiscard]] std::optional<render::Surface> surface() const;

    /// Sleeps until something happens, `wake` is called or the seconds are up. Windows and macOS do not
    /// return while the user resizes the window, so `redraw` is called meanwhile when the size has changed.
    void wait(std::optional<double> seconds, const std::function<void()>& redraw);
    /// From any thread, while a window exists.
    static void wake();

private:
    static Window& owner_of(GLFWwindow* handle);
    void listen();
    void refresh();

    GLFWwindow* handle_ = nullptr;
    std::string title_;
    std::optional<render::Surface> presented_;
    const std::function<void()>* redraw_ = nullptr;
    /// Kept from `redraw`, since an exception must not pass through GLFW.
    std::exception_ptr failure_;
};

} // namespace raypick::sandbox
