/// The pieces that panels are made of. Text arguments are never read as formats; a `label` is one of ours,
/// and also the widget's id.
#pragma once

#include "panels/widgets/theme.hpp"

#include <raypick/camera/view.hpp>

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::panels {

/// The middle of each control in sight, by its label. A box of a field is "A/0", and a segment is
/// "Depth/Visible".
using ControlMap = std::map<std::string, ImVec2>;
/// From now on, this Dear ImGui context notes its controls in the map, so that a test can find them.
void record_controls(ControlMap& controls);
void note_control(std::string_view name, ImVec2 middle);

/// An interface size in window units.
[[nodiscard]] float px(float size);

/// Opens a group: a small heading with space above it.
void heading(std::string_view title);
/// A heading that folds its group away. Returns whether the group is open.
[[nodiscard]] bool fold(const char* label);

/// A thin line across the card.
void rule();

/// Wrapped text. It may come from a file.
void text(std::string_view words, draw::Color color = draw::palette::text);
void text(std::string_view words, Face face, draw::Color color = draw::palette::text);
/// Small, muted and wrapped.
void note(std::string_view words);
/// For the widget before it.
void tooltip(std::string_view words);

enum class Verdict { hit, miss, waiting };
/// A banner with a sign, a title and a sentence, which may be empty.
void verdict(Verdict kind, std::string_view title, std::string_view detail);

/// A name in the left column and a value in the right.
void row(std::string_view name, std::string_view value);
void row(std::string_view name, const Vec3& value);
/// For a place in the world, with the digits that tell it from its neighbors in the view.
void row(std::string_view name, const Vec3& point, const View& view);
/// In at least three columns, so that rows of different lengths line up.
void row(std::string_view name, std::initializer_list<double> values);

/// These return whether the user changed the value. A number is dragged, or clicked and typed, and stays
/// finite; `speed` is its change for each unit dragged.
bool toggle(const char* label, bool& value, float width = 0);
bool slider(const char* label, double& value, double least, double most, const char* format,
            ImGuiSliderFlags flags = 0);
bool field(const char* label, double& value, double speed);
bool field(const char* label, WindowPoint& value);
bool field(const char* label, double& first, double& second, double speed);
bool field(const char* label, Vec3& value, double speed, draw::Color color = draw::palette::muted);

enum class Caret { stays, to_end };
/// `hint` shows while it is empty. Returns whether Enter was pressed in it.
bool text_field(const char* label, std::string& value, const char* hint, Caret caret = Caret::stays);

/// Buttons side by side, filling the row, of which `chosen` is lit. Returns the one clicked. A label
/// that starts with "##" is not shown.
[[nodiscard]] std::optional<std::size_t> segments(const char* label, const std::vector<std::string>& names,
                                                  std::string_view chosen);

/// `names` are those of the enumerators, in order.
template <typename Enum>
bool choice(const char* label, Enum& value, const std::vector<std::string>& names) {
    const auto clicked = segments(label, names, names.at(static_cast<std::size_t>(value)));
    if (clicked)
        value = static_cast<Enum>(*clicked);
    return clicked.has_value();
}

/// Equal buttons that fill the row. Returns the number of the one clicked.
[[nodiscard]] std::optional<int> buttons(std::initializer_list<const char*> names);
/// One that fills the row.
[[nodiscard]] bool button(const char* label);
/// One of `count` equal buttons in a row, of which it is number `place`.
[[nodiscard]] bool button(const char* label, int place, int count, bool enabled = true);

enum class Emphasis { plain, lit };
[[nodiscard]] bool sized_button(const char* label, float width, Emphasis emphasis = Emphasis::plain,
                                bool enabled = true);

/// Small buttons that wrap after a label, of which number `chosen` is lit. Returns the one clicked.
[[nodiscard]] std::optional<int> chips(const char* label, const std::vector<std::string>& names, int chosen);
/// A dot for each step, centered in `width`. Returns the one clicked.
[[nodiscard]] std::optional<int> step_dots(int count, int current, float width);

inline constexpr float list_line_height = 22;
/// A list that scrolls past `height` and lays out only the lines in sight. It brings line `reveal` into
/// sight.
void scrolling_list(const char* id, std::size_t count, float height,
                    const std::function<void(std::size_t)>& line, std::optional<std::size_t> reveal = {});
/// A line of a list, with `detail` muted at its right. Both may come from a file.
[[nodiscard]] bool list_line(std::string_view name, std::string_view detail, bool selected);

/// Ctrl or Cmd: which of the two macOS reports for Cmd depends on the version of Dear ImGui.
[[nodiscard]] bool control_held();
/// In this frame, and not by repeating.
[[nodiscard]] bool key_pressed(ImGuiKey key);

} // namespace raypick::panels
