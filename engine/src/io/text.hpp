/// Splits text into lines and words, and quotes it in messages.
#pragma once

#include <raypick/error.hpp>

#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>

namespace raypick::io {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// Throws `Error` for UTF-16, which Windows tools write by default and no reader here takes.
void refuse_utf16(std::string_view bytes);

[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Cuts the line at a `#`, unless that follows a decimal point: `1.#QNAN` is how Windows once wrote NaN.
[[nodiscard]] std::string_view without_comment(std::string_view line);
[[nodiscard]] std::string lower_case(std::string_view text);

/// Takes the first line off `text`. It may end in LF, CR LF or CR.
std::string_view take_line(std::string_view& text);
/// Takes the first word off `text`. It is empty when none is left.
std::string_view take_word(std::string_view& text);

/// Returns the value of a word that is wholly a number such as `-1.5e3`, correctly rounded and in any locale.
[[nodiscard]] std::optional<double> to_number(std::string_view word);
/// The same, or NaN in any C library's spelling, as scanners write for a missing return.
[[nodiscard]] std::optional<double> to_coordinate(std::string_view word);
/// The same, or an infinity.
[[nodiscard]] std::optional<double> to_unbounded(std::string_view word);
[[nodiscard]] std::string why_not_decimal(std::string_view word);

/// Decodes each escape such as `%20`.
[[nodiscard]] std::string without_percent_escapes(std::string_view uri);
/// Decodes as far as the first character that is not a digit of base64, such as the `=` that pads it.
[[nodiscard]] std::string from_base64(std::string_view text);
/// Replaces each byte that is not UTF-8 with U+FFFD.
[[nodiscard]] std::string as_valid_utf8(std::string_view text);

/// Quotes a file's text for a message, and cuts it short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Runs `work`, and puts `place` before the cause of its failure. Subclasses of `Error` pass unchanged.
template <typename Place, typename Work>
decltype(auto) at_place(const Place& place, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (typeid(error) != typeid(Error))
            throw;
        throw Error{place() + ": " + error.what()};
    } catch (const std::bad_alloc&) {
        throw Error{place() + ": there is not enough memory to load it"};
    }
}

} // namespace raypick::io
