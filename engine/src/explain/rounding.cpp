#include "explain/rounding.hpp"

#include "geometry/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

namespace raypick::detail {
namespace {

/// The shortest decimal that reads back as a number: "1.25e-03" has three digits, and its exponent is -3.
struct ShortestDecimal {
    int digits = 0;
    int exponent = 0;
};

ShortestDecimal shortest_decimal(double number) {
    std::array<char, 32> buffer{};
    const char* const end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(number),
                                          std::chars_format::scientific)
                                .ptr;
    const std::size_t e = std::string_view{buffer.data()}.find('e');
    ShortestDecimal decimal{.digits = static_cast<int>(e == 1 ? 1 : e - 1)};
    std::from_chars(&buffer.at(buffer.at(e + 1) == '+' ? e + 2 : e + 1), end, decimal.exponent);
    return decimal;
}

bool has_digits(double number) {
    return is_finite(number) && number != 0;
}

} // namespace

// Nobody prints so coarsely that (0, 0, -1) could be any direction near it: the zeros at the end were
// dropped.
Rounding::Rounding(std::span<const double> numbers) : decimals_{-400}, digits_{3} {
    double biggest = 1;
    for (const double number : numbers) {
        if (!has_digits(number))
            continue;
        const ShortestDecimal decimal = shortest_decimal(number);
        digits_ = std::max(digits_, decimal.digits);
        decimals_ = std::max(decimals_, decimal.digits - 1 - decimal.exponent);
        biggest = std::max(biggest, std::abs(number));
    }
    if (decimals_ <= 0 || biggest == 1)
        decimals_ = std::max(decimals_, 2 - static_cast<int>(std::log10(biggest)));
}

double Rounding::error_of(double number) const {
    int last_place = -decimals_;
    if (has_digits(number))
        last_place = std::max(last_place, shortest_decimal(number).exponent + 1 - digits_);
    return 0.5 * std::pow(10.0, last_place);
}

Rounding rounding_of(const CameraMatrices& camera) {
    std::array<double, 32> numbers{};
    std::copy_n(camera.view.to_array().begin(), 16, numbers.begin());
    std::copy_n(camera.projection.to_array().begin(), 16, numbers.begin() + 16);
    return Rounding{numbers};
}

double rounding_error(const Vec3& value) {
    const Rounding printed{std::array{value.x, value.y, value.z}};
    return std::hypot(printed.error_of(value.x), printed.error_of(value.y), printed.error_of(value.z));
}

double rounding_error(WindowPoint cursor) {
    if (cursor.x == std::floor(cursor.x) && cursor.y == std::floor(cursor.y))
        return 0;
    const Rounding printed{std::array{cursor.x, cursor.y}};
    return std::min(0.05, std::max(printed.error_of(cursor.x), printed.error_of(cursor.y)));
}

} // namespace raypick::detail
