#include "explain/wording.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace raypick::detail {
namespace {

std::string with_digits(double value, int digits) {
    std::array<char, 32> text{};
    const double no_negative_zero = value + 0.0;
    const auto written = std::to_chars(text.data(), text.data() + text.size(), no_negative_zero,
                                       std::chars_format::general, digits);
    return {text.data(), written.ptr};
}

/// The digits before the point, up to where an exponent reads better.
int whole_digits(double value) {
    const double size = std::abs(value) + 0.5;
    return size >= 1 && size < 1e9 ? static_cast<int>(std::log10(size)) + 1 : 0;
}

} // namespace

std::string roughly(double value) {
    return with_digits(value, std::max(3, whole_digits(value)));
}

std::string in_pixels(double value) {
    if (value < 0.1)
        return with_digits(value, 1) + " px";
    return roughly(std::round(value * 10) / 10) + " px";
}

std::string in_brackets(const Vec3& value) {
    const double biggest = std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
    std::vector<std::string> numbers;
    for (const double number : {value.x, value.y, value.z}) {
        const bool is_rounding_residue = std::abs(number) < biggest * 1e-13;
        numbers.push_back(is_rounding_residue ? "0"
                                              : with_digits(number, std::max(7, whole_digits(number) + 3)));
    }
    return "(" + joined(numbers, ", ") + ")";
}

std::string in_brackets(WindowPoint value) {
    return "(" + with_digits(value.x, 7) + ", " + with_digits(value.y, 7) + ")";
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
    std::string text;
    for (const std::string& word : words) {
        if (&word != words.data())
            text += between;
        text += word;
    }
    return text;
}

} // namespace raypick::detail
