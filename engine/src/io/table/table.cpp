#include "io/table/table.hpp"

#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace raypick::io {
namespace {

constexpr const char* comma_in_number =
    "a number has a comma in it; write a decimal point, and no thousands separator";

bool starts_like_a_number(std::string_view text) {
    const std::size_t digit = text.find_first_not_of("+-.");
    return (digit <= 2 && to_number(text.substr(digit, 1))) || to_coordinate(text);
}

/// A spreadsheet writes "#N/A" or "#DIV/0!" in place of a value, and that is no comment.
bool is_spreadsheet_error(std::string_view row) {
    const std::string_view first = row.substr(0, row.find_first_of(cell_delimiters));
    return first == "#N/A" || (first.size() > 3 && (first.ends_with('!') || first.ends_with('?')));
}

std::string_view without_remark(std::string_view text) {
    const std::size_t mark = text.find('#', 1);
    return mark == text.npos || text[mark - 1] == '.' ? text : trimmed(text.substr(0, mark));
}

} // namespace

std::optional<Table::Row> Table::take(std::string_view line) {
    ++lines_;
    row_line_ = open_row_.empty() ? lines_ : row_line_;
    const std::string joined = open_row_.empty() ? "" : std::exchange(open_row_, {}).append(line);
    const std::string_view row = joined.empty() ? without_byte_order_mark(line) : joined;
    if (row.size() > limits::table_row_bytes)
        fail(fmt::format("the row is longer than the limit of {} bytes", limits::table_row_bytes));
    if (row.find_first_not_of(std::string_view{" \t,;|\"\x1A\0", 8}) == row.npos)
        return std::nullopt;
    if (row.find('\0') != row.npos)
        fail("it holds a NUL byte; save it as UTF-8 text, not UTF-16");
    if (is_comment(trimmed(row)))
        return std::nullopt;
    if (ends_within_quotes(row))
        open_row_.append(row).push_back(' ');
    if (!open_row_.empty() || (rows_ == 0 && is_preamble(row)))
        return std::nullopt;
    if (rows_ == 0)
        settle_columns(row);
    return numbers_in(row);
}

Table::Row Table::numbers_in(std::string_view row) {
    split_cells(row, delimiter_, cells_);
    if (cells_.size() != columns_.width)
        split_cells(without_remark(row), delimiter_, cells_);
    if (heading_ != Heading::none)
        check_label(trimmed(row));
    ++rows_;
    const auto& places = columns_.places;
    const bool is_loose = cells_.size() != columns_.width;
    if (is_loose)
        split_loosely(without_remark(row));
    else if (kind_ == RowKind::point && cells_[places[0]].empty() && cells_[places[1]].empty() &&
             cells_[places[2]].empty())
        return Row{std::nan("")}; // pandas writes NaN as nothing.
    Row numbers{};
    for (std::size_t i = 0; i < needed_; ++i) {
        const bool is_whole_vector = places[i / 3 * 3] == places[i / 3 * 3 + 1];
        if (is_loose) {
            const auto is_earlier = [&](std::size_t place) { return place < places[i]; };
            numbers[i] = number(fields_[std::count_if(places.data(), places.data() + needed_, is_earlier) +
                                        (is_whole_vector ? i % 3 : 0)]);
            continue;
        }
        const std::string_view cell = cells_[places[i]];
        if (cell.empty())
            fail(fmt::format("a number is missing in column {}", places[i] + 1));
        if (is_whole_vector)
            split_fields(cell, fields_);
        if (is_whole_vector && fields_.size() != 3)
            fail(in_quotes(cell) + " is not three numbers");
        numbers[i] = number(is_whole_vector ? fields_[i % 3] : cell);
    }
    return numbers;
}

/// NumPy and CloudCompare write a heading as a comment, and an id such as "#1" starts none.
bool Table::is_comment(std::string_view row) {
    if (!(row.starts_with('#') || row.starts_with("//")) || is_spreadsheet_error(row))
        return false;
    split_cells(row, delimiter_, cells_);
    split_fields(row, fields_);
    const bool fits_as_id =
        heading_ == Heading::none
            ? kind_ == RowKind::ray && fields_.size() == needed_ + 1 && to_number(fields_[1])
            : cells_.size() == columns_.width && !columns_.is_bare && columns_.places[0] > 0 &&
                  starts_like_a_number(cells_[columns_.places[0]]);
    if (fits_as_id && row[0] == '#' && row.find_first_of(" \t#", 1) != 1)
        return false;
    row.remove_prefix(std::min(row.find_first_not_of("#/"), row.size()));
    if (rows_ == 0 && heading_ != Heading::plain &&
        !read_heading(row.substr(row.find(": ") + 1), Heading::comment) && heading_ == Heading::none &&
        !has_title_)
        above_ = row;
    return true;
}

/// Takes a heading, a title, a row of units or a count. A first row with a slip in it must pass for none.
bool Table::is_preamble(std::string_view row) {
    if (const auto count = to_number(trimmed(row)); count && kind_ == RowKind::point && !stated_count_) {
        stated_count_ = count;
        return true;
    }
    // pandas numbers the columns that have no names.
    if (row == (kind_ == RowKind::ray ? ",0,1,2,3,4,5" : ",0,1,2"))
        return read_heading(kind_ == RowKind::ray ? ",x,y,z,dx,dy,dz" : ",x,y,z", Heading::plain);
    if (kind_ == RowKind::ray && heading_ == Heading::none && row == "0,1,2,3,4,5")
        fail(column_numbers);
    split_fields(without_remark(row), fields_);
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(fields_, starts_like_a_number));
    if (numbers >= std::min({needed_, std::size_t{4}, fields_.size()}) ||
        (numbers > 1 && starts_like_a_number(fields_[0])))
        return false;
    if (read_heading(row, Heading::plain))
        return true;
    const ColumnNames names = column_names(row, delimiter_);
    if (heading_ == Heading::plain || (heading_ == Heading::comment && names.size() == columns_.width))
        return numbers == 0 && columns_.places[0] < names.size() && is_unit_name(names[columns_.places[0]]);
    above_ = row;
    return has_title_ = true;
}

bool Table::read_heading(std::string_view line, Heading kind) {
    for (const char delimiter : cell_delimiters) {
        const ColumnNames names = column_names(line, delimiter);
        const std::optional<Columns> found = find_columns(names, column_names(above_, delimiter), kind_);
        // A title such as "Rays from start to end" names no vectors.
        if (!found || (delimiter == ' ' && found->places[0] == found->places[1] && !found->is_bare))
            continue;
        heading_ = delimiter == ' ' && is_prose(names) ? Heading::comment : kind;
        delimiter_ = delimiter;
        columns_ = *found;
        if (delimiter == ' ' && is_prose(names)) // The words of a sentence are not to be counted.
            columns_.width = 0;
        above_ = line;
        return true;
    }
    return false;
}

/// Finds the rows' delimiter, and refuses a line above them that may name their columns in a way of its own.
void Table::settle_columns(std::string_view first_row) {
    const bool is_named = heading_ != Heading::none;
    const auto fits = [&](char delimiter) {
        split_cells(without_remark(first_row), delimiter, cells_);
        return is_named ? cells_.size() == columns_.width
                        : cells_.size() >= needed_ && to_coordinate(cells_[0]) && to_coordinate(cells_[1]);
    };
    const std::string choices = (is_named ? std::string{delimiter_} : "").append(cell_delimiters);
    const auto found = std::ranges::find_if(choices, fits);
    if (found != choices.end() || !is_named)
        delimiter_ = found != choices.end() ? *found : '\0';
    if (found != choices.end() && !is_named && kind_ == RowKind::point)
        columns_ = {columns_.places, cells_.size(), {}, cells_.size() == needed_};
    if (found == choices.end() && heading_ == Heading::comment && !columns_.is_bare) {
        // Among other words, a comment may still say what holds without it.
        split_fields(without_remark(first_row), fields_);
        if (fields_.size() != needed_ || (kind_ == RowKind::ray && columns_.target == RayTarget::end))
            fail(in_quotes(trimmed(above_)) + " names columns, but not this line's; give one name to each");
        columns_ = {columns_.places, 0, columns_.target};
    }
    for (const char delimiter : is_named ? "" : cell_delimiters) {
        ColumnNames names = column_names(above_, delimiter);
        if (names.size() != columns_.width)
            std::erase(names, "");
        // Three columns are a point under any names, unless one is an axis out of its place.
        const auto is_misplaced = [&](const std::string& name) {
            return name.size() == 1 && name[0] >= 'x' && name[0] - 'x' != &name - names.data();
        };
        if (names.size() == columns_.width && !(delimiter == ' ' && is_prose(names)) &&
            (names.size() > 3 || std::ranges::any_of(names, is_misplaced)))
            fail(fmt::format(
                "the names above it, {}, are not known; call the columns {}", in_quotes(trimmed(above_)),
                kind_ == RowKind::point ? "of the point x, y and z"
                                        : "ox, oy, oz, dx, dy, dz, or for two ends x0, y0, z0, x1, y1, z1"));
    }
}

void Table::check_label(std::string_view row) {
    for (const std::string_view label : {"Total", "total", "TOTAL", "Totals", "Grand Total", "Sum"})
        if (cells_[0] == label)
            fail(in_quotes(label) + " is a row of totals; leave it out");
    const bool has_hash = row.starts_with('#') && !is_spreadsheet_error(row);
    if (std::exchange(ids_have_hash_, has_hash) != has_hash && rows_ > 0)
        fail(
            "only some rows start with #, so they may be ids or comments; put such ids in quotes, or a space "
            "after the # of a comment");
}

/// For a row that is not delimited as the table is, such as `(0, 0, 5) (0, 0, -1)`.
void Table::split_loosely(std::string_view row) {
    if (!columns_.is_bare)
        fail(fmt::format("the table has {} columns, but the line has {}", columns_.width, cells_.size()));
    split_fields(row, fields_);
    bool has_bare_comma = false;
    bool has_other_gap = false;
    for (std::size_t i = 1; i < fields_.size(); ++i) {
        const std::string_view gap{std::to_address(fields_[i - 1].end()),
                                   std::to_address(fields_[i].begin())};
        // Bare commas may part all the numbers, or those of each vector. Else they are decimal commas.
        has_bare_comma |= gap == ",";
        has_other_gap |= gap.find(',') == gap.npos && !(i == 3 && fields_.size() == 6 && needed_ == 6);
        if (std::ranges::count(gap, ',') + std::ranges::count(gap, ';') > 1)
            fail("a number is missing between two separators");
    }
    if (has_bare_comma && has_other_gap)
        fail(comma_in_number);
    if (fields_.size() != needed_)
        fail(fmt::format("a row is {} numbers, unless a heading names more, but {} has {}", needed_,
                         in_quotes(row), fields_.size()));
}

double Table::number(std::string_view cell) const {
    std::optional<double> value = to_coordinate(cell);
    if (!value && cell.starts_with('(') && cell.ends_with(')'))
        fail("a number stands in brackets; write a negative one with a minus sign");
    if (!value) { // A vector's brackets stay on its first and last cells.
        const std::string_view text =
            without_remark(cell.substr(std::min(cell.find_first_not_of("'([{ "), cell.size())));
        value = to_number(text.substr(0, text.find_last_not_of("')]} ") + 1));
    }
    if (!value || std::isinf(*value) || (std::isnan(*value) && kind_ == RowKind::ray))
        fail(cell.find(',') != cell.npos ? comma_in_number : in_quotes(cell) + " is not a finite number");
    return *value;
}

void Table::finish() const {
    if (!open_row_.empty())
        fail("a cell's opening quote is never closed");
    if (kind_ == RowKind::ray && rows_ == 0 && has_title_)
        throw Error{"it holds no ray; a ray is six numbers on a line: origin, then direction"};
}

void Table::fail(std::string_view cause) const {
    throw Error{fmt::format("line {}: {}", row_line_, cause)};
}

} // namespace raypick::io
