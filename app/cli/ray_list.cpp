#include "cli/ray_list.hpp"

#include "report/console.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace raypick::cli {
namespace {

constexpr std::string_view separators = " \t,;|\"'()[]{}";

bool is_number(std::string_view field) {
    return report::parse_number(field).has_value();
}

bool starts_like_a_number(std::string_view field) {
    return field.find_first_of("0123456789") <= 1 && std::isalpha(static_cast<unsigned char>(field[0])) == 0;
}

std::size_t cell_ends(std::string_view gap) {
    return std::count(gap.begin(), gap.end(), ',') + std::count(gap.begin(), gap.end(), ';');
}

/// A spreadsheet writes "#N/A" or "#DIV/0!" in place of a number, and that is no comment.
std::string_view without_remark(std::string_view line) {
    if (!line.starts_with('#'))
        return line.substr(0, line.find("# "));
    const std::string_view first = line.substr(0, line.find_first_of(separators));
    return first == "#N/A" || (first.size() > 3 && (first.ends_with('!') || first.ends_with('?'))) ? line
                                                                                                   : "";
}

} // namespace

RayList::RayList(std::streambuf& source, std::string name) : source_{&source}, name_{std::move(name)} {}

std::optional<Ray> RayList::next() {
    while (read_line()) {
        split_line();
        if (fields_.empty())
            continue;
        if (rays_ > 0 || !is_heading()) {
            ++rays_;
            return parse_ray();
        }
        read_heading();
    }
    if (rays_ == 0 && headings_ > 0)
        throw Error{name_ + ": it holds no ray; a ray is six numbers on a line: origin, then direction"};
    return std::nullopt;
}

bool RayList::has_input_ready() {
    if (after_carriage_return_ && source_->in_avail() > 0 && source_->sgetc() == '\n') {
        source_->sbumpc();
        after_carriage_return_ = false;
    }
    return source_->in_avail() > 0;
}

bool RayList::read_line() {
    constexpr int end = std::streambuf::traits_type::eof();
    line_.clear();
    ++line_number_;
    int c = source_->sbumpc();
    if (after_carriage_return_ && c == '\n')
        c = source_->sbumpc();
    for (; c != end && c != '\n' && c != '\r'; c = source_->sbumpc()) {
        if (c == '\0')
            fail("it holds a NUL byte; save the list as UTF-8 text, not UTF-16");
        if (line_.size() == longest_ray_line)
            fail(fmt::format("the line is longer than the limit of {} bytes", longest_ray_line));
        line_ += static_cast<char>(c);
    }
    after_carriage_return_ = c == '\r';
    return c != end || !line_.empty();
}

void RayList::split_line() {
    std::string_view rest = line_;
    if (rest.starts_with("\xEF\xBB\xBF"))
        rest.remove_prefix(3);
    rest = without_remark(rest);
    fields_.clear();
    gaps_.clear();
    for (std::size_t start = 0; (start = rest.find_first_not_of(separators)) != std::string_view::npos;) {
        if (!fields_.empty())
            gaps_.push_back(rest.substr(0, start));
        rest.remove_prefix(start);
        fields_.push_back(rest.substr(0, rest.find_first_of(separators)));
        const bool opened = start > 0 && *(rest.data() - 1) == '(';
        rest.remove_prefix(fields_.back().size());
        if (opened && rest.starts_with(')') && is_number(fields_.back()) &&
            std::all_of(fields_.begin(), fields_.end(), is_number))
            fail("a number stands in brackets; write a negative one with a minus sign");
    }
}

/// A title or column names. A first ray with a slip in it must not pass for one.
bool RayList::is_heading() const {
    const auto numbers = std::count_if(fields_.begin(), fields_.end(), is_number);
    const auto nearly_numbers = std::count_if(fields_.begin(), fields_.end(), starts_like_a_number);
    const auto enough = static_cast<std::ptrdiff_t>(std::min<std::size_t>(4, fields_.size()));
    return std::max(numbers, nearly_numbers) < enough && !fields_.front().starts_with('#');
}

void RayList::read_heading() {
    ++headings_;
    try {
        columns_ = columns_named(fields_).value_or(columns_);
    } catch (const Error& error) {
        fail(error.what());
    }
}

void RayList::check_separators() const {
    // Bare commas may separate all the numbers, or those within each vector. Else they are decimal commas.
    const auto bare_commas = static_cast<std::size_t>(std::count(gaps_.begin(), gaps_.end(), ","));
    const auto comma_free = static_cast<std::size_t>(std::count_if(
        gaps_.begin(), gaps_.end(), [](std::string_view gap) { return gap.find(',') == gap.npos; }));
    const bool two_vectors =
        fields_.size() == ray_numbers && comma_free == 1 && gaps_[2].find(',') == std::string::npos;
    if (bare_commas > 0 && comma_free > 0 && !two_vectors)
        fail("a number has a comma in it; write a decimal point, and no thousands separator");
    if (std::any_of(gaps_.begin(), gaps_.end(), [](std::string_view gap) { return cell_ends(gap) > 1; }))
        fail("a number is missing between two separators");
}

Ray RayList::parse_ray() const {
    check_separators();
    std::array<double, ray_numbers> numbers{};
    for (std::size_t i = 0; i < ray_numbers && columns_.places[i] < fields_.size(); ++i) {
        const std::string_view field = fields_[columns_.places[i]];
        const std::optional<double> number = report::parse_number(field);
        if (!number || !std::isfinite(*number))
            fail(fmt::format("\"{}\" is not a finite number", field.substr(0, 40)));
        numbers[i] = *number;
    }
    if (fields_.size() != columns_.count)
        fail(fmt::format("{}, but the line has {}",
                         columns_.count == ray_numbers
                             ? "a ray is six numbers, origin then direction"
                             : fmt::format("the heading has {} columns", columns_.count),
                         fields_.size()));
    return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

void RayList::fail(std::string_view cause) const {
    throw Error{fmt::format("{}: line {}: {}", name_, line_number_, cause)};
}

} // namespace raypick::cli
