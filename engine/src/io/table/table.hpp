/// Reads a point or a ray from each row of delimited text, as people, spreadsheets and pandas save it. What
/// it cannot be sure of, it refuses by name.
#pragma once

#include "io/table/cells.hpp"
#include "io/table/heading.hpp"

#include <array>

namespace raypick::io {

inline constexpr const char* column_numbers = "it may be pandas' numbering of the columns; save the table "
                                              "with header=False, or else write its 0 as 0.0";

/// It is given one line at a time, so that a program can hold a dialogue over a pipe.
class Table {
public:
    /// A point has only the first three, and a NaN among them if it is missing.
    using Row = std::array<double, 6>;

    explicit Table(RowKind kind) : kind_{kind} {}

    /// Returns the row that this line ends, if any. These two throw `Error` with the line and the cause.
    [[nodiscard]] std::optional<Row> take(std::string_view line);
    /// Call it after the last line.
    void finish() const;

    [[nodiscard]] RayTarget target() const { return columns_.target; }
    /// The count that may stand before the points.
    [[nodiscard]] std::optional<double> stated_count() const { return stated_count_; }
    /// Whether the point was taken from the first three of more columns, for lack of a heading.
    [[nodiscard]] bool assumes_columns() const {
        return heading_ == Heading::none && columns_.width > needed_;
    }
    /// The first line of the last row.
    [[nodiscard]] std::size_t line() const { return row_line_; }

private:
    enum class Heading { none, comment, plain };

    [[nodiscard]] bool is_comment(std::string_view row);
    [[nodiscard]] bool is_preamble(std::string_view row);
    bool read_heading(std::string_view line, Heading kind);
    void settle_columns(std::string_view first_row);
    [[nodiscard]] Row numbers_in(std::string_view row);
    void check_label(std::string_view row);
    void split_loosely(std::string_view row);
    [[nodiscard]] double number(std::string_view cell) const;
    [[noreturn]] void fail(std::string_view cause) const;

    RowKind kind_;
    std::size_t needed_ = static_cast<std::size_t>(kind_);
    Heading heading_ = Heading::none;
    char delimiter_ = ' ';
    Columns columns_{{0, 1, 2, 3, 4, 5}, needed_};
    /// The last heading, title or comment before the rows.
    std::string above_;
    bool has_title_ = false;
    bool ids_have_hash_ = false;
    std::optional<double> stated_count_;
    /// The lines so far of a row in which a quoted cell is still open.
    std::string open_row_;
    std::size_t lines_ = 0;
    std::size_t row_line_ = 0;
    std::size_t rows_ = 0;
    Cells cells_;
    Cells fields_;
};

} // namespace raypick::io
