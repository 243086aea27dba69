/// An editor with no window, worked as a user would: by mouse and keys.
#pragma once

#include "editor/editor.hpp"

#include <gtest/gtest.h>

namespace raypick::editor {

inline constexpr Modifiers with_shift{.shift = true};
inline constexpr Modifiers with_control{.control = true};

/// A printed line, read back.
struct Printed {
    std::string event;
    /// By JSON pointer, such as "/ray/origin/0". Booleans count as numbers.
    std::map<std::string, double> numbers;
    std::map<std::string, std::string> strings;

    [[nodiscard]] bool hit() const { return numbers.at("/hit") != 0; }
    [[nodiscard]] std::string object() const { return hit() ? strings.at("/object") : "nothing"; }
    [[nodiscard]] Vec3 vector(const std::string& key) const;
    [[nodiscard]] std::vector<std::string> names() const;
};

[[nodiscard]] testing::AssertionResult close_to(const Vec3& actual, const Vec3& expected,
                                                double slack = 1e-9);
[[nodiscard]] testing::AssertionResult close_to(WindowPoint actual, WindowPoint expected,
                                                double slack = 1e-6);

[[nodiscard]] inline WindowPoint beside(WindowPoint point, double right, double down) {
    return {point.x + right, point.y + down};
}

/// Each action is followed by a frame, but the events within one action are not.
class Driver {
public:
    explicit Driver(PlatformServices services = {});
    ~Driver();
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    /// In a folder that goes with the driver.
    [[nodiscard]] std::filesystem::path path(std::string_view name) const;
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    /// Drops a file on the window and waits.
    void drop(const std::filesystem::path& file);
    /// Opens a scene file of these objects, seen along -z at 100 window units to the unit, with the origin in
    /// the middle of the 800 x 600 window. `more` is further members, each with its comma.
    void open_flat(std::string_view objects, std::string_view more = "");

    void send(const InputEvent& event);
    void key(char key, Modifiers modifiers = {}) { send(KeyPressed{Key{key}, modifiers}); }
    void key(Key key) { send(KeyPressed{key}); }
    void click(WindowPoint at, Modifiers modifiers = {});
    /// Presses and moves in several steps, and leaves the button down.
    void hold(WindowPoint from, WindowPoint to, Modifiers modifiers = {}, Button button = Button::left);
    void drag(WindowPoint from, WindowPoint to, Modifiers modifiers = {}, Button button = Button::left);

    void open_tab(std::string_view title) { editor.sessions.open_tab(title); }

    [[nodiscard]] const EditContext& context() const { return editor.context(); }
    [[nodiscard]] OpenDocument& document() { return editor.document(); }
    [[nodiscard]] Picker& picker() const { return context().picker; }
    [[nodiscard]] FileDialogs& dialogs() { return editor.dialogs; }
    [[nodiscard]] View view() const { return context().view(); }
    [[nodiscard]] const std::vector<Message>& messages() { return editor.notifications.messages(); }
    [[nodiscard]] std::optional<Gizmo> gizmo() const { return gizmo_of(context(), editor.sessions.mode()); }
    /// The lesson or tool of this class, in the scene on show.
    template <typename Kind>
    [[nodiscard]] Kind& mode() {
        return *editor.sessions.current().find<Kind>();
    }
    /// Where the handle with this label is.
    [[nodiscard]] Vec3 handle(std::string_view name) const;
    [[nodiscard]] Segment segment() { return document().segment().value(); }
    [[nodiscard]] WindowPoint on_screen(const Vec3& point) const;
    [[nodiscard]] ObjectId id(std::string_view name);
    [[nodiscard]] Vec3 center(std::string_view name);

    /// All since the last call.
    [[nodiscard]] std::vector<Printed> printed();
    /// The one line of this kind since the last call. Throws if there is not exactly one.
    [[nodiscard]] Printed only(std::string_view event);
    [[nodiscard]] std::vector<draw::Ball> balls(draw::Color color);
    [[nodiscard]] bool has_label(std::string_view text);

    Editor editor;

private:
    std::filesystem::path folder_;
};

} // namespace raypick::editor
