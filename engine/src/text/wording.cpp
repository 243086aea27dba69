#include "text/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace raypick::detail {
namespace {

/// The digits before the point, up to the `limit` past which an exponent reads better.
int whole_digits(double value, double limit) {
    const double size = std::abs(value) + 0.5;
    return size >= 1 && size < limit ? static_cast<int>(std::log10(size)) + 1 : 0;
}

} // namespace

// Not std::to_chars, which Apple's library has for double only from macOS 13.3, and not a stream, which would
// link 200 KB of locales into WebAssembly.
std::string number_text(double value, int digits) {
    std::array<char, 64> buffer{};
    // The sum turns -0 into 0.
    std::snprintf(buffer.data(), buffer.size(), "%.*g", std::min(digits, 40), value + 0.0);
    std::string text = buffer.data();
    // The C locale's only say is the decimal point, which may take several bytes.
    const std::size_t point = text.find_first_not_of("-0123456789");
    if (std::isfinite(value) && point != std::string::npos && text[point] != 'e')
        text.replace(point, text.find_first_of("0123456789", point) - point, ".");
    return text;
}

std::string roughly(double value) {
    return number_text(value, std::max(3, whole_digits(value, 1e9)));
}

std::string in_pixels(double value) {
    if (value < 0.1)
        return number_text(value, 1) + " px";
    return roughly(std::round(value * 10) / 10) + " px";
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

namespace raypick {

using namespace detail;

std::string precisely(double value) {
    return number_text(value, std::max(7, whole_digits(value, 1e14) + 3));
}

std::string in_brackets(const Vec3& value) {
    // Some hundreds of double's last places: what a few matrix products leave of an exact zero.
    const double residue = 1e-13 * std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
    const auto text = [&](double number) { return precisely(std::abs(number) < residue ? 0 : number); };
    return "(" + joined({text(value.x), text(value.y), text(value.z)}, ", ") + ")";
}

std::string in_brackets(WindowPoint value) {
    return "(" + number_text(value.x, 7) + ", " + number_text(value.y, 7) + ")";
}

} // namespace raypick
