/// Numbers as people type them.
#pragma once

#include <optional>
#include <string_view>

namespace raypick::editor {

/// The whole text must be one finite number, with a point or a comma before its decimals. "1,500" is refused,
/// because it means 1500 to some people and 1.5 to others.
[[nodiscard]] std::optional<double> typed_number(std::string_view typed);

} // namespace raypick::editor
