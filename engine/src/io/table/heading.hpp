/// Finds the columns of a point or a ray by the names in a table's heading.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::io {

/// Each is its count of numbers.
enum class RowKind : std::size_t { point = 3, ray = 6 };

/// What follows a ray's origin.
enum class RayTarget { direction, end };

/// In lower-case letters and digits, with no unit. A column with no name has an empty one.
using ColumnNames = std::vector<std::string>;

struct Columns {
    /// The column of each number. One that holds a whole vector stands three times.
    std::array<std::size_t, 6> places{};
    std::size_t width = 0;
    RayTarget target = RayTarget::direction;
    /// Whether the table has no other column, so that a row may be any run of just those numbers.
    bool is_bare = true;
};

[[nodiscard]] ColumnNames column_names(std::string_view line, char delimiter);

/// None unless the names give exactly one point, or one origin and one direction or end. `groups` is the line
/// above, which may name the vectors, as a spreadsheet's merged cells do.
[[nodiscard]] std::optional<Columns> find_columns(ColumnNames names, const ColumnNames& groups, RowKind kind);

/// Whether the names are rather the words of a sentence.
[[nodiscard]] bool is_prose(const ColumnNames& names);
[[nodiscard]] bool is_unit_name(std::string_view name);

} // namespace raypick::io
