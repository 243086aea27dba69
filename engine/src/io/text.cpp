#include "io/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>

namespace raypick::io {
namespace {

// Lambdas, so that the searches that take them are inlined.
constexpr auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
constexpr auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };

std::string_view without_sign(std::string_view word) {
    return word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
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
    const std::string_view line = text.substr(0, std::ranges::find_if(text, is_line_end) - text.begin());
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::ranges::find_if_not(text, is_blank) - text.begin());
    const std::string_view word = text.substr(0, std::ranges::find_if(text, is_blank) - text.begin());
    text.remove_prefix(word.size());
    return word;
}

std::optional<double> to_number(std::string_view word) {
    constexpr std::size_t most_exponent_digits = 4;
    const std::string_view digits = without_sign(word);
    // fast_float would also take "inf", "nan" and a second sign.
    if (digits.empty() || !(digits[0] == '.' || (digits[0] >= '0' && digits[0] <= '9')))
        return std::nullopt;
    const char* const begin = digits.data();
    const char* const end = begin + digits.size();
    const char* const mark = std::find_if(begin, end, [](char c) { return c == 'e' || c == 'E'; });
    double value = 0;
    if (fast_float::from_chars(begin, end, value).ptr != end ||
        (mark != end && without_sign({mark + 1, end}).size() > most_exponent_digits))
        return std::nullopt;
    return word[0] == '-' ? -value : value;
}

std::optional<double> to_coordinate(std::string_view word) {
    if (const std::optional<double> number = to_number(word))
        return number;
    const std::string name = lower_case(without_sign(word));
    const bool is_nan = name == "nan" || (name.starts_with("nan(") && name.ends_with(')')) ||
                        name.starts_with("1.#qnan") || name.starts_with("1.#ind");
    return is_nan ? std::optional{std::numeric_limits<double>::quiet_NaN()} : std::nullopt;
}

std::optional<double> to_unbounded(std::string_view word) {
    if (const std::optional<double> number = to_coordinate(word))
        return number;
    const std::string name = lower_case(without_sign(word));
    if (name != "inf" && name != "infinity" && !name.starts_with("1.#inf"))
        return std::nullopt;
    return (word[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
}

std::string from_base64(std::string_view text) {
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < 64; ++value)
        values["ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value]] = value;
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < text.size() && values[static_cast<unsigned char>(text[i])] >= 0; ++i) {
        bits = bits << 6 | values[static_cast<unsigned char>(text[i])];
        if (i % 4 != 0)
            bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
    }
    return bytes;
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
