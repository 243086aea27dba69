/// Misses, roles and numbers in few words, for labels and narrow columns.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/explain/explanation.hpp>

#include <string>

namespace raypick::editor {

/// A miss in two or three words: "points away", "ends 0.8 short", "parallel".
[[nodiscard]] std::string in_brief(const Explanation& miss);

/// One sentence on what the role does.
[[nodiscard]] std::string_view role_hint(Role role);

/// Four significant digits or so, for a label or a narrow column: "0.8", "-12.35", "4000000".
[[nodiscard]] std::string short_number(double value);
/// The same digits for all of a vector, so that rounding noise beside a large component reads as 0.
[[nodiscard]] std::string short_number(double value, double largest);

/// What to give as `largest` for a place in a view, so that its digits tell it from the next pixel's however
/// far it is from the origin.
[[nodiscard]] double digit_scale(const View& view, const Vec3& point);

} // namespace raypick::editor
