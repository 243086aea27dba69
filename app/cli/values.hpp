/// From the text of arguments to values. Each function throws `Error` with the flag and the cause.
#pragma once

#include "cli/arguments.hpp"

#include <raypick/camera/viewport.hpp>
#include <raypick/error.hpp>
#include <raypick/picking/options.hpp>

namespace raypick::cli {

/// Someone's broken picking may well have printed NaN, and is diagnosed all the same.
enum class Admit { finite, anything };

/// "--flag text: cause".
[[nodiscard]] Error bad_value(const Value& value, std::string_view cause);

/// As many numbers as the value's form has names, or any number if that ends in "...".
[[nodiscard]] std::vector<double> numbers_from(const Value& value, Admit admit = Admit::finite);
[[nodiscard]] Vec3 vector_from(const Value& value, Admit admit = Admit::finite);
[[nodiscard]] WindowPoint cursor_from(const Value& value);
/// One number that is not negative.
[[nodiscard]] double length_from(const Value& value);

[[nodiscard]] QueryOptions query_options(const Arguments& arguments);

} // namespace raypick::cli
