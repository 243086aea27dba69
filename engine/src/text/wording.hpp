/// Numbers and lists as they stand in sentences, in any locale.
#pragma once

#include <raypick/text.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace raypick::detail {

/// At most this many significant digits, as printf's %g writes them.
[[nodiscard]] std::string number_text(double value, int digits = 6);

/// Three significant digits, or all of a whole part that has more: "0.4", "3.25", "1234".
[[nodiscard]] std::string roughly(double value);

/// "3.2 px". One decimal, unless that would round a gap to nothing.
[[nodiscard]] std::string in_pixels(double value);

[[nodiscard]] std::string joined(const std::vector<std::string>& words, std::string_view between);

} // namespace raypick::detail
