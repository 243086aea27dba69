/// Splits one row of delimited text, quoted as in RFC 4180.
#pragma once

#include <string_view>
#include <vector>

namespace raypick::io {

using Cells = std::vector<std::string_view>;

/// In the order in which they are tried. A space stands for any run of blanks.
inline constexpr std::string_view cell_delimiters = ";\t,| ";

/// Each cell comes without its quotes and the blanks around it.
void split_cells(std::string_view row, char delimiter, Cells& cells);

/// Finds what stands between delimiters of any kind, quotes and brackets, as in `(0, 0, 5) (0, 0, -1)`.
void split_fields(std::string_view row, Cells& fields);

/// Whether a quoted cell is still open, so that the row goes on in the next line.
[[nodiscard]] bool ends_within_quotes(std::string_view row);

} // namespace raypick::io
