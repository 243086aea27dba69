#include "io/table/cells.hpp"

#include "io/text.hpp"

#include <algorithm>

namespace raypick::io {
namespace {

/// Within a quoted cell, a doubled quote stands for a quote.
std::size_t closing_quote(std::string_view row, std::size_t opening) {
    std::size_t quote = row.find('"', opening + 1);
    while (quote != row.npos && row.substr(quote).starts_with("\"\""))
        quote = row.find('"', quote + 2);
    return quote;
}

} // namespace

void split_cells(std::string_view row, char delimiter, Cells& cells) {
    const auto is_padding = [delimiter](char c) { return c == ' ' || (c == '\t' && delimiter != '\t'); };
    const auto is_end = [&](char c) { return delimiter == ' ' ? is_padding(c) : c == delimiter; };
    cells.clear();
    for (std::size_t start = 0, end = 0; end < row.size(); start = end + 1) {
        while (start < row.size() && is_padding(row[start]))
            ++start;
        if (start == row.size() && delimiter == ' ')
            return;
        const bool is_quoted = start < row.size() && row[start] == '"';
        end = is_quoted ? std::min(closing_quote(row, start), row.size()) : start;
        while (end < row.size() && !is_end(row[end]))
            ++end;
        const std::string_view cell = trimmed(row.substr(start, end - start));
        cells.push_back(is_quoted && cell.ends_with('"') ? trimmed(cell.substr(1, cell.size() - 2)) : cell);
    }
}

void split_fields(std::string_view row, Cells& fields) {
    constexpr std::string_view separators = " \t,;|\"'()[]{}";
    fields.clear();
    for (std::size_t start = 0; (start = row.find_first_not_of(separators)) != row.npos;) {
        row.remove_prefix(start);
        fields.push_back(row.substr(0, row.find_first_of(separators)));
        row.remove_prefix(fields.back().size());
    }
}

bool ends_within_quotes(std::string_view row) {
    for (std::size_t quote = row.find('"'); quote != row.npos; quote = row.find('"', quote + 1)) {
        // A quote in the middle of a cell, as in 5" pipe, opens nothing.
        const std::size_t before = row.substr(0, quote).find_last_not_of(' ');
        if (before != row.npos && std::string_view{",;\t|"}.find(row[before]) == row.npos)
            continue;
        quote = closing_quote(row, quote);
        if (quote == row.npos)
            return true;
    }
    return false;
}

} // namespace raypick::io
