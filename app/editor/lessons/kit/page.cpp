#include "editor/lessons/kit/page.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace raypick::editor {
namespace {

/// A number's text, and the value that a reader takes from it.
struct Rounded {
    std::string text;
    double value = 0;
};

Rounded rounded(double value, int further_digits) {
    if (std::isnan(value))
        return {"NaN", value};
    if (std::isinf(value))
        return {value < 0 ? "−∞" : "∞", value};
    const double size = std::abs(value);
    const bool has_exponent = size >= 1e9 || (further_digits > 0 && size > 0 && size < 1e-5);
    const std::string digits = has_exponent
                                   ? fmt::format("{:.{}e}", size, 1 + further_digits)
                                   : fmt::format("{:.{}f}", size, (size < 1000 ? 2 : 0) + further_digits);
    const double read = std::strtod(digits.c_str(), nullptr);
    return value < 0 && read > 0 ? Rounded{"−" + digits, -read} : Rounded{digits, read};
}

} // namespace

draw::Color color_of(std::span<const Term> terms, std::string_view name) {
    static constexpr std::array<Term, 6> common{{{"A", draw::palette::origin},
                                                 {"B", draw::palette::end},
                                                 {"C", draw::palette::hit},
                                                 {"D", ink::white},
                                                 {"AB", draw::palette::origin},
                                                 {"wrong", draw::palette::miss}}};
    for (const std::span<const Term> known : {terms, std::span<const Term>{common}})
        for (const Term& term : known)
            if (term.name == name)
                return term.color;
    throw Error{fmt::format("the lesson has no term named {}", name)};
}

draw::Color text_color_of(std::span<const Term> terms, std::string_view name) {
    const draw::Color color = color_of(terms, name);
    return std::min({color.red, color.green, color.blue}) < 0.2F ? draw::palette::lightened(color) : color;
}

NumberLine along_segment(double length) {
    const double room = length > 0 ? length : 1;
    return {
        -0.45 * room, 1.35 * room, {{"AB", "AB", 0, length}}, {{"A", "0", 0}, {"B", fixed(length), length}}};
}

std::string fixed(double value) {
    return rounded(value, 0).text;
}

std::string fixed(const Vec3& value) {
    return fmt::format("({}, {}, {})", fixed(value.x), fixed(value.y), fixed(value.z));
}

std::string fixed(const Vec4& value) {
    return fmt::format("({}, {}, {}, {})", fixed(value.x), fixed(value.y), fixed(value.z), fixed(value.w));
}

std::vector<std::string> fixed_operands(std::span<const double> operands,
                                        const std::function<double(std::span<const double>)>& formula) {
    // With this many, any double is read back exactly.
    constexpr int most_digits = 20;
    const std::string result = fixed(formula(operands));
    std::vector<double> read{operands.begin(), operands.end()};
    const auto round_all = [&](int digits) {
        std::ranges::transform(operands, read.begin(),
                               [&](double one) { return rounded(one, digits).value; });
        return fixed(formula(read)) == result;
    };
    int enough = 0;
    while (!round_all(enough) && enough < most_digits)
        ++enough;

    // Often only one of them needs those digits.
    std::vector<std::string> texts(operands.size());
    for (std::size_t i = 0; i < operands.size(); ++i) {
        for (int digits = 0; digits <= enough; ++digits) {
            const Rounded shorter = rounded(operands[i], digits);
            texts[i] = shorter.text;
            read[i] = shorter.value;
            if (fixed(formula(read)) == result)
                break;
        }
    }
    return texts;
}

} // namespace raypick::editor
