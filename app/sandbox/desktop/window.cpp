#include "sandbox/desktop/window.hpp"

#include "sandbox/desktop/work_area.hpp"

#include <raypick/error.hpp>
#include <raypick/io/utf8.hpp>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>

#include <span>
#include <utility>

namespace raypick::sandbox {
namespace {

[[noreturn]] void give_up(std::string_view problem) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message =
        cause != nullptr ? fmt::format("{} ({})", problem, cause) : std::string{problem};
    glfwTerminate();
    throw Error{message};
}

/// GLFW's key codes are places on a US keyboard. Letters follow the user's layout instead, unless it has no
/// Latin ones; digits keep their places, where a French layout has them under Shift.
std::optional<editor::Key> meaning_of(int code, int scancode) {
    using editor::Key;
    for (const auto& [glfw_key, key] :
         {std::pair{GLFW_KEY_ESCAPE, Key::escape}, std::pair{GLFW_KEY_ENTER, Key::enter},
          std::pair{GLFW_KEY_KP_ENTER, Key::enter}, std::pair{GLFW_KEY_TAB, Key::tab},
          std::pair{GLFW_KEY_SPACE, Key{' '}}, std::pair{GLFW_KEY_BACKSPACE, Key::backspace},
          std::pair{GLFW_KEY_DELETE, Key::forward_delete}, std::pair{GLFW_KEY_LEFT, Key::left},
          std::pair{GLFW_KEY_RIGHT, Key::right}, std::pair{GLFW_KEY_UP, Key::up},
          std::pair{GLFW_KEY_DOWN, Key::down}})
        if (code == glfw_key)
            return key;
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9)
        return Key{code};
    if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9)
        return Key{'0' + code - GLFW_KEY_KP_0};
    if (code == GLFW_KEY_UNKNOWN)
        return std::nullopt;

    const char* name = glfwGetKeyName(code, scancode);
    const bool is_ascii = name != nullptr && name[0] != 0 && name[1] == 0;
    const int letter = (is_ascii ? name[0] : code) | ('a' - 'A');
    return letter >= 'a' && letter <= 'z' ? std::optional{Key{letter}} : std::nullopt;
}

raw::Modifiers to_modifiers(int mods) {
    return {(mods & GLFW_MOD_SHIFT) != 0, (mods & GLFW_MOD_CONTROL) != 0, (mods & GLFW_MOD_ALT) != 0,
            (mods & GLFW_MOD_SUPER) != 0};
}

/// X11 reports the modifiers as they were before a modifier key's own event; the other systems, as after.
int mods_after(int code, int action, int mods) {
    for (const auto& [left, bit] :
         {std::pair{GLFW_KEY_LEFT_SHIFT, GLFW_MOD_SHIFT}, std::pair{GLFW_KEY_LEFT_CONTROL, GLFW_MOD_CONTROL},
          std::pair{GLFW_KEY_LEFT_ALT, GLFW_MOD_ALT}, std::pair{GLFW_KEY_LEFT_SUPER, GLFW_MOD_SUPER}})
        if (code == left || code == left + (GLFW_KEY_RIGHT_SHIFT - GLFW_KEY_LEFT_SHIFT))
            return action == GLFW_RELEASE ? mods & ~bit : mods | bit;
    return mods;
}

bool is_on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // Before 3.4, each build of GLFW has one platform, which its version string names.
    return std::string_view{glfwGetVersionString()}.find("Wayland") != std::string_view::npos;
#endif
}

void shrink_to_work_area(GLFWwindow* window) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr)
        return;
    int room_across = 0;
    int room_down = 0;
    int width = 0;
    int height = 0;
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_across, &room_down);
    glfwGetWindowSize(window, &width, &height);
    const WindowSize fitted = fit_within({{room_across, room_down}, scale, is_on_wayland()}, {width, height});
    glfwSetWindowSize(window, static_cast<int>(fitted.width), static_cast<int>(fitted.height));
}

} // namespace

Window::Window(WindowSize size, Sizing sizing) {
    // Otherwise macOS moves the working directory into the bundle, and relative paths break.
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE)
        give_up("there is no display to open a window on");

    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS has no other core context
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, sizing == Sizing::to_suit_display ? GLFW_TRUE : GLFW_FALSE);
    handle_ = glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "raypick",
                               nullptr, nullptr);
    constexpr std::string_view too_old =
        "the sandbox needs OpenGL 3.3, which this graphics driver does not offer";
    if (handle_ == nullptr)
        give_up(too_old);
    glfwMakeContextCurrent(handle_);
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        give_up(too_old);
    glfwSwapInterval(1);
    if (sizing == Sizing::to_suit_display)
        shrink_to_work_area(handle_);
    listen();
    ImGui_ImplGlfw_InitForOpenGL(handle_, false);
}

Window::~Window() {
    ImGui_ImplGlfw_Shutdown();
    glfwTerminate();
}

Window& Window::owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { owner_of(handle).queue(raw::Moved{{x, y}}); });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        if (entered == GLFW_FALSE)
            owner_of(handle).queue(raw::Left{});
    });
    // A button's place is that of the move before it. `glfwGetCursorPos` would give where the cursor is now.
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int code, int action, int mods) {
        // GLFW numbers its first three buttons as the editor does.
        if (code <= GLFW_MOUSE_BUTTON_MIDDLE)
            owner_of(handle).queue(
                raw::Button{editor::Button{code}, action == GLFW_PRESS, to_modifiers(mods)});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double across, double away) {
        owner_of(handle).queue(raw::Scroll{across, away});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int code, int scancode, int action, int mods) {
        owner_of(handle).queue(raw::Key{code, scancode, raw::KeyAction{action},
                                        to_modifiers(mods_after(code, action, mods)),
                                        meaning_of(code, scancode)});
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned code_point) {
        owner_of(handle).queue(raw::Character{code_point});
    });
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
        owner_of(handle).queue(raw::Focus{focused == GLFW_TRUE});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        editor::FilesDropped dropped;
        for (const char* path : std::span{paths, static_cast<std::size_t>(count)})
            dropped.paths.push_back(io::from_utf8(path));
        owner_of(handle).queue(std::move(dropped));
    });
    glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) {
        glfwSetWindowShouldClose(handle, GLFW_FALSE);
        owner_of(handle).queue(editor::CloseRequested{});
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner_of(handle).refresh(); });
}

void Window::refresh() {
    if (redraw_ == nullptr || failure_ || surface() == presented_)
        return;
    const auto* redraw = std::exchange(redraw_, nullptr);
    try {
        (*redraw)();
    } catch (...) {
        failure_ = std::current_exception();
    }
    redraw_ = redraw;
}

void Window::show() {
    glfwShowWindow(handle_);
    // A cursor that is already over the window may be pressed before it ever moves.
    if (glfwGetWindowAttrib(handle_, GLFW_HOVERED) == GLFW_TRUE) {
        raw::Moved resting;
        glfwGetCursorPos(handle_, &resting.to.x, &resting.to.y);
        queue(resting);
    }
}

void Window::feed_key(const raw::Key& key) {
    ImGui_ImplGlfw_KeyCallback(handle_, key.code, key.scancode, static_cast<int>(key.action), 0);
}

void Window::new_frame() {
    ImGui_ImplGlfw_NewFrame();
}

void Window::present(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(handle_, title.c_str());
    glfwSwapBuffers(handle_);
    presented_ = surface();
}

std::optional<render::Surface> Window::surface() const {
    render::PixelSize pixels;
    int width = 0;
    int height = 0;
    float density = 1;
    glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
    glfwGetWindowSize(handle_, &width, &height);
    glfwGetWindowContentScale(handle_, &density, nullptr);
    if (pixels.area() == 0 || width == 0 || height == 0 ||
        glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE)
        return std::nullopt;
    // Wayland and macOS put a dense display's scale in the framebuffer; X11 and Windows leave it to us.
    const double interface_scale = pixels.width > width ? 1 : std::clamp<double>(density, 1, 4);
    return render::Surface{pixels, {width, height}, interface_scale};
}

void Window::wait(std::optional<double> seconds, const std::function<void()>& redraw) {
    redraw_ = &redraw;
    // Some calls, such as showing the window, deliver events too.
    if (has_events() || (seconds && *seconds <= 0))
        glfwPollEvents();
    else if (seconds)
        glfwWaitEventsTimeout(*seconds);
    else
        glfwWaitEvents();
    redraw_ = nullptr;
    if (failure_)
        std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Window::wake() {
    glfwPostEmptyEvent();
}

} // namespace raypick::sandbox
