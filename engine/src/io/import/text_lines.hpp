/// Tokenizes the text model formats, and words the errors that their readers share.
#pragma once

#include "io/load_step.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <span>

namespace raypick::io {

inline constexpr std::size_t lines_between_reports = 16'384;

/// Hands out the words of a text, a line at a time, and says where a fault is.
class TextLines {
public:
    TextLines(std::string_view text, LoadStep step)
        : rest_{text}, size_{text.size()}, step_{std::move(step)} {}

    /// Moves to the next line that holds more than a comment.
    bool advance();

    std::string_view word() { return take_word(words_); }
    /// Takes the line's next characters, of which it must have this many.
    std::string_view take(std::size_t length);
    /// Returns what is left of the line, and of the text after it.
    [[nodiscard]] std::string_view words() const { return words_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// Returns the whole line, with its comment.
    [[nodiscard]] std::string_view line() const { return text_; }

    std::uint64_t count();
    double number() { return parsed(to_number); }
    /// It may be NaN.
    double coordinate() { return parsed(to_coordinate); }
    /// It may be NaN or infinite.
    double unbounded() { return parsed(to_unbounded); }
    Vec3 point() { return {coordinate(), coordinate(), coordinate()}; }

    [[noreturn]] void fail(std::string_view cause) const;

private:
    double parsed(std::optional<double> (*parse)(std::string_view));

    std::string_view rest_;
    std::string_view text_;
    std::string_view words_;
    std::size_t size_;
    std::size_t line_ = 0;
    LoadStep step_;
};

/// Strips a byte order mark, and the NULs or Ctrl-Z that some writers end with. Throws `Error` for UTF-16.
[[nodiscard]] std::string_view plain_text(std::string_view bytes);

[[noreturn]] void fail_cut_off(std::uint64_t found, std::uint64_t promised, std::string_view things);

/// Throws `Error` if more than padding follows the entries that a header counts.
void refuse_surplus(std::string_view rest);

/// Throws `Error` unless the value is a whole number that fits.
[[nodiscard]] std::uint32_t to_index(double value);

/// Divides by 255 if any channel is well over 1, for the formats that do not say which scale they use.
void rescale_byte_colors(std::span<Vec4f> colors);

} // namespace raypick::io
