#include "io/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace raypick::io {
namespace {

bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

} // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

void refuse_utf16(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        throw Error{"the text is UTF-16; save it as UTF-8"};
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view without_comment(std::string_view line) {
    const std::size_t mark = line.find('#');
    return mark != std::string_view::npos && mark > 0 && line[mark - 1] == '.' ? line : line.substr(0, mark);
}

std::string lower_case(std::string_view text) {
    std::string result{text};
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string_view take_line(std::string_view& text) {
    const char* const end = text.data() + text.size();
    const char* stop = text.data();
    while (stop != end && *stop != '\n' && *stop != '\r')
        ++stop;
    const auto length = static_cast<std::size_t>(stop - text.data());
    const std::string_view line = text.substr(0, length);
    const std::size_t line_end = end - stop > 1 && stop[0] == '\r' && stop[1] == '\n' ? 2 : 1;
    text.remove_prefix(std::min(text.size(), line.size() + line_end));
    return line;
}

std::string_view take_word(std::string_view& text) {
    const char* const end = text.data() + text.size();
    const char* start = text.data();
    while (start != end && is_blank(*start))
        ++start;
    const char* stop = start;
    while (stop != end && !is_blank(*stop))
        ++stop;
    text = {stop, static_cast<std::size_t>(end - stop)};
    return {start, static_cast<std::size_t>(stop - start)};
}

bool is_decimal(std::string_view word) {
    const char* at = word.data();
    const char* const end = at + word.size();
    const auto skip = [&](char one, char other) {
        const bool found = at != end && (*at == one || *at == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto skip_digits = [&] {
        const char* const first = at;
        while (at != end && *at >= '0' && *at <= '9')
            ++at;
        return at - first;
    };
    skip('+', '-');
    const auto whole_digits = skip_digits();
    if (whole_digits + (skip('.', '.') ? skip_digits() : 0) == 0)
        return false;
    if (!skip('e', 'E'))
        return at == end;
    skip('+', '-');
    const auto exponent_digits = skip_digits();
    return exponent_digits > 0 && exponent_digits <= 4 && at == end;
}

std::optional<double> to_number(std::string_view word) {
    if (!is_decimal(word))
        return std::nullopt;
    double value = 0;
    fast_float::from_chars(word.data() + (word.front() == '+' ? 1 : 0), word.data() + word.size(), value);
    return value;
}

std::optional<double> to_coordinate(std::string_view word) {
    if (const std::optional<double> number = to_number(word))
        return number;
    const std::string name = lower_case(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
    const bool is_nan = name == "nan" || (name.starts_with("nan(") && name.ends_with(')')) ||
                        name.starts_with("1.#qnan") || name.starts_with("1.#ind");
    return is_nan ? std::optional{std::numeric_limits<double>::quiet_NaN()} : std::nullopt;
}

std::string without_percent_escapes(std::string_view uri) {
    std::string path;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        path += escaped ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return path;
}

std::string as_valid_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const Character character = take_character(text);
        valid += character.code ? character.bytes : "\xEF\xBF\xBD";
    }
    return valid;
}

std::string why_not_decimal(std::string_view word) {
    if (word.find(',') != std::string_view::npos)
        return in_quotes(word) + " has a comma; numbers need a decimal point, and spaces between them";
    return in_quotes(word) + " is not a number";
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t length = std::min(text.size(), longest);
    const auto continues_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; };
    while (length > 0 && length < text.size() && continues_a_character(text[length]))
        --length;
    std::string result = "\"";
    // A NUL would end `what()` early.
    for (const char c : text.substr(0, length))
        result += c == '\0' ? std::string_view{"\\x00"} : std::string_view{&c, 1};
    return result + (length < text.size() ? "...\"" : "\"");
}

} // namespace raypick::io
