/// Checking a text model's lines.
#pragma once

#include "io/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

namespace raypick::io {

/// Hands out the words of a text, a line at a time, and says where a fault is.
class TextLines {
public:
    explicit TextLines(std::string_view text) : rest_{text} {}

    /// Moves to the next line that holds more than a comment.
    bool advance() {
        for (words_ = {}; words_.empty() && !rest_.empty(); ++line_) {
            words_ = trimmed(without_comment(take_line(rest_)));
        }
        return !words_.empty();
    }

    std::string_view word() { return take_word(words_); }
    /// The line's next characters, of which it must have this many.
    std::string_view take(std::size_t length) {
        const std::string_view taken = words_.substr(0, length);
        words_.remove_prefix(length);
        return taken;
    }
    [[nodiscard]] std::string_view words() const { return words_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::uint64_t count() {
        const std::string_view text = word();
        std::uint64_t value = 0;
        const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
        if (result.ec != std::errc{} || result.ptr != text.data() + text.size())
            fail(text.empty() ? "a number is missing"
                              : in_quotes(text) + " is not a count or a vertex number");
        return value;
    }

    void skip_numbers(std::uint64_t amount) {
        for (; amount > 0; --amount)
            if (const std::string_view text = word(); !is_decimal(text))
                fail(text.empty() ? "a number is missing" : why_not_decimal(text));
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error{
            fmt::format("line {}: {}{}", line_, cause, rest_.empty() ? "; the file may be cut off" : "")};
    }

private:
    std::string_view rest_;
    std::string_view words_;
    std::size_t line_ = 0;
};

} // namespace raypick::io
