#include "cli/ray_list.hpp"

#include "report/console.hpp"

#include <raypick/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace raypick::cli {
namespace {

constexpr std::string_view separators = " \t,;|\"'()[]{}";
constexpr std::size_t ray_fields = 6;

bool is_number(std::string_view field) {
    return report::parse_number(field).has_value();
}

bool starts_like_a_number(std::string_view field) {
    return field.find_first_of("0123456789") <= 1 && std::isalpha(static_cast<unsigned char>(field[0])) == 0;
}

std::size_t cell_ends(std::string_view gap) {
    return std::count(gap.begin(), gap.end(), ',') + std::count(gap.begin(), gap.end(), ';');
}

std::string in_lower_case(std::string_view text) {
    std::string lower{text};
    for (char& c : lower)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

/// Whether a heading such as "dx" or "end_x" says that its column is not the one at `column`.
bool is_misplaced(const std::string& heading, std::size_t column) {
    const auto starts = [&](auto... words) { return (heading.starts_with(words) || ...); };
    const std::size_t axis = std::string_view{"xyz"}.find(heading.back());
    if (axis != std::string_view::npos && axis != column % 3)
        return true;
    return column < 3 ? starts("dir", "dx", "dy", "dz", "d_")
                      : starts("end", "to", "target", "orig", "start", "from", "ox", "oy", "oz");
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
        check_heading();
        ++headings_;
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
    rest = rest.substr(0, std::min(rest.find("# "), rest.starts_with('#') ? 0 : rest.size()));
    fields_.clear();
    gaps_.clear();
    for (std::size_t start = 0; (start = rest.find_first_not_of(separators)) != std::string_view::npos;) {
        if (!fields_.empty())
            gaps_.push_back(rest.substr(0, start));
        rest.remove_prefix(start);
        fields_.push_back(rest.substr(0, rest.find_first_of(separators)));
        rest.remove_prefix(fields_.back().size());
    }
}

/// A title or column names. A first ray with a slip in it must not pass for one.
bool RayList::is_heading() const {
    const auto numbers = std::count_if(fields_.begin(), fields_.end(), is_number);
    const auto nearly_numbers = std::count_if(fields_.begin(), fields_.end(), starts_like_a_number);
    const auto enough = static_cast<std::ptrdiff_t>(std::min<std::size_t>(4, fields_.size()));
    return std::max(numbers, nearly_numbers) < enough;
}

void RayList::check_heading() const {
    if (fields_.size() != ray_fields)
        return;
    const auto names_an_axis = [](std::string_view field) {
        return field.find_first_of("xyzXYZ") != std::string_view::npos;
    };
    if (!std::all_of(fields_.begin(), fields_.end(), names_an_axis))
        return;
    for (std::size_t column = 0; column < ray_fields; ++column)
        if (is_misplaced(in_lower_case(fields_[column]), column))
            fail(fmt::format("column {} is \"{}\", but the columns must be the origin's x, y, z, then the "
                             "direction's",
                             column + 1, fields_[column].substr(0, 40)));
}

Ray RayList::parse_ray() const {
    // Bare commas may separate all the numbers, or those within each vector. Else they are decimal commas.
    const auto bare_commas = static_cast<std::size_t>(std::count(gaps_.begin(), gaps_.end(), ","));
    const auto comma_free = static_cast<std::size_t>(std::count_if(
        gaps_.begin(), gaps_.end(), [](std::string_view gap) { return gap.find(',') == gap.npos; }));
    const bool two_vectors =
        fields_.size() == ray_fields && comma_free == 1 && gaps_[2].find(',') == std::string::npos;
    if (bare_commas > 0 && comma_free > 0 && !two_vectors)
        fail("a number has a comma in it; write a decimal point, and no thousands separator");
    if (std::any_of(gaps_.begin(), gaps_.end(), [](std::string_view gap) { return cell_ends(gap) > 1; }))
        fail("a number is missing between two separators");

    std::array<double, ray_fields> numbers{};
    for (std::size_t i = 0; i < std::min(ray_fields, fields_.size()); ++i) {
        const std::optional<double> number = report::parse_number(fields_[i]);
        if (!number || !std::isfinite(*number))
            fail(fmt::format("\"{}\" is not a finite number", fields_[i].substr(0, 40)));
        numbers[i] = *number;
    }
    if (fields_.size() != ray_fields)
        fail(fmt::format("a ray is six numbers, origin then direction, but the line has {}{}", fields_.size(),
                         fields_.size() > ray_fields && bare_commas > 0 ? "; a comma is never a decimal point"
                                                                        : ""));
    return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

void RayList::fail(std::string_view cause) const {
    throw Error{fmt::format("{}: line {}: {}", name_, line_number_, cause)};
}

} // namespace raypick::cli
