#include "io/import/text_lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace raypick::io {
namespace {

/// What some writers end a file with: NULs or a Ctrl-Z, among blanks.
constexpr std::string_view padding{"\0\x1A \t\r\n", 6};

} // namespace

bool TextLines::advance() {
    for (words_ = {}; words_.empty() && !rest_.empty();) {
        if (++line_ % lines_between_reports == 0)
            step_.report(size_ - rest_.size(), size_);
        text_ = take_line(rest_);
        words_ = trimmed(without_comment(text_));
    }
    return !words_.empty();
}

std::string_view TextLines::take(std::size_t length) {
    const std::string_view taken = words_.substr(0, length);
    words_.remove_prefix(length);
    return taken;
}

std::uint64_t TextLines::count() {
    const std::string_view text = word();
    std::uint64_t value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size())
        fail(text.empty() ? "a number is missing" : in_quotes(text) + " is not a count or a vertex number");
    return value;
}

double TextLines::parsed(std::optional<double> (*parse)(std::string_view)) {
    const std::string_view text = word();
    const std::optional<double> value = parse(text);
    if (!value)
        fail(text.empty() ? "a number is missing" : why_not_decimal(text));
    return *value;
}

void TextLines::fail(std::string_view cause) const {
    throw Error{fmt::format("line {}: {}{}", line_, cause, rest_.empty() ? "; the file may be cut off" : "")};
}

std::string_view plain_text(std::string_view bytes) {
    refuse_utf16(bytes);
    const std::size_t end = bytes.find_last_not_of(padding) + 1;
    return without_byte_order_mark(bytes.substr(0, bytes.find_first_of(padding.substr(0, 2), end)));
}

void fail_cut_off(std::uint64_t found, std::uint64_t promised, std::string_view things) {
    throw Error{fmt::format("the file is cut off: it holds {} of its {} {}", found, promised, things)};
}

void refuse_surplus(std::string_view rest) {
    while (!rest.empty())
        if (without_comment(take_line(rest)).find_first_not_of(padding) != std::string_view::npos)
            throw Error{"it holds more than its header counts; correct the counts, or export it again"};
}

std::uint32_t to_index(double value) {
    if (!(value >= 0 && value <= 0xFFFFFFFF) || value != std::floor(value))
        throw Error{fmt::format("{} is not a count or a vertex number", value)};
    return static_cast<std::uint32_t>(value);
}

void rescale_byte_colors(std::span<Vec4f> colors) {
    if (std::ranges::any_of(colors,
                            [](const Vec4f& color) { return std::max({color.x, color.y, color.z}) >= 2; }))
        for (Vec4f& color : colors)
            color = {Vec3f{color} / 255.0F, 1};
}

} // namespace raypick::io
