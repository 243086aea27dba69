#include "reading.hpp"

#include <raypick/error.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <sstream>

namespace raypick::editor {
namespace {

bool take_prefix(std::string_view& rest, std::string_view token) {
    const bool found = rest.starts_with(token);
    rest.remove_prefix(found ? token.size() : 0);
    return found;
}

/// Reads up to `closer`, and past it.
std::string without_markup(std::string_view& rest, std::string_view closer = "\n") {
    std::string plain;
    while (!rest.empty() && !take_prefix(rest, closer)) {
        if (take_prefix(rest, "[")) {
            if (const std::size_t end = rest.find_first_of(":]"); rest.at(end) == ':')
                rest.remove_prefix(end + 1);
            plain += without_markup(rest, "]");
        } else if (take_prefix(rest, "√«")) {
            plain += "√(" + without_markup(rest, "»") + ")";
        } else if (take_prefix(rest, "_«")) {
            plain += "_" + without_markup(rest, "»");
        } else if (take_prefix(rest, "«")) {
            plain += "(" + without_markup(rest, " // ") + ")/";
            plain += "(" + without_markup(rest, "»") + ")";
        } else {
            plain += rest.front();
            rest.remove_prefix(1);
        }
    }
    return plain;
}

/// A recursive descent over printed arithmetic, as far as it goes.
struct Calculator {
    std::string_view rest;
    bool failed = false;
    /// What the last digit of the last number stands for.
    double unit = 0;

    bool take(std::string_view token) {
        std::string_view after = rest.substr(std::min(rest.find_first_not_of(' '), rest.size()));
        const bool found = take_prefix(after, token);
        rest = found ? after : rest;
        return found;
    }
    double number() {
        if (take("∞"))
            return std::numeric_limits<double>::infinity();
        take("");
        if (rest.empty() || std::isdigit(static_cast<unsigned char>(rest.front())) == 0) {
            failed = true;
            return 0;
        }
        const std::string copy{rest};
        char* end = nullptr;
        const double value = std::strtod(copy.c_str(), &end);
        const std::string digits = copy.substr(0, static_cast<std::size_t>(end - copy.c_str()));
        rest.remove_prefix(digits.size());
        const std::size_t exponent = std::min(digits.find('e'), digits.size());
        const std::size_t decimals = exponent - std::min(digits.find('.'), exponent - 1) - 1;
        unit = std::pow(10.0, (exponent < digits.size() ? std::stod(digits.substr(exponent + 1)) : 0) -
                                  static_cast<double>(decimals));
        return value;
    }
    double closed(double value) {
        failed |= !take(")");
        return value;
    }
    double atom() {
        if (take("√("))
            return std::sqrt(closed(sum()));
        if (const bool least = take("min("); least || take("max(")) {
            double value = sum();
            while (take(","))
                value = least ? std::min(value, sum()) : std::max(value, sum());
            return closed(value);
        }
        return take("(") ? closed(sum()) : number();
    }
    double factor() {
        if (take("−") || take("-"))
            return -factor();
        const double value = atom();
        return take("²") ? value * value : value;
    }
    double product() {
        for (double value = factor();;) {
            if (take("·") || take("×"))
                value *= factor();
            else if (take("/"))
                value /= factor();
            else
                return value;
        }
    }
    double sum() {
        for (double value = product();;) {
            if (take("+"))
                value += product();
            else if (take("−"))
                value -= product();
            else
                return value;
        }
    }
};

/// Whether the text begins with a relation between numbers that does not hold.
bool starts_with_false_relation(std::string_view text) {
    static constexpr std::array<std::string_view, 5> relations{"=", "<", ">", "≤", "≥"};
    Calculator calculator{text};
    const double left = calculator.sum();
    for (std::size_t i = 0; i < relations.size() && !calculator.failed; ++i) {
        if (!calculator.take(relations[i]))
            continue;
        const double right = calculator.sum();
        const std::array holds{left == right || std::abs(left - right) <= 0.500001 * calculator.unit,
                               (left < right), (left > right), left <= right, left >= right};
        return !calculator.failed && !holds[i];
    }
    return false;
}

} // namespace

Reading::Reading(const Page& page) : text{page.title + "\n"}, prose_{page.prose} {
    std::string markup = page.prose;
    for (const std::string& formula : page.formulas)
        markup += "\n" + formula;
    for (std::string_view rest = markup; !rest.empty();)
        text += without_markup(rest) + "\n";
}

std::vector<double> Reading::numbers(std::string_view start) const {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(start))
            continue;
        const std::size_t equals = line.rfind(" = ");
        std::vector<double> found;
        for (std::string_view rest = std::string_view{line}.substr(equals == std::string::npos ? 0 : equals);
             !rest.empty();) {
            Calculator calculator{rest};
            const double sign = calculator.take("−") || calculator.take("-") ? -1 : 1;
            if (const double size = calculator.number(); !calculator.failed)
                found.push_back(sign * size);
            rest = calculator.failed ? rest.substr(1) : calculator.rest;
        }
        return found;
    }
    throw Error{"no line begins with " + std::string{start} + " in:\n" + text};
}

double Reading::number(std::string_view start) const {
    const std::vector<double> found = numbers(start);
    if (found.size() != 1)
        throw Error{std::string{start} + " is not one number in:\n" + text};
    return found[0];
}

Vec3 Reading::vector(std::string_view start) const {
    const std::vector<double> found = numbers(start);
    if (found.size() != 3)
        throw Error{std::string{start} + " is not three numbers in:\n" + text};
    return {found[0], found[1], found[2]};
}

testing::AssertionResult Reading::has_only_numbers() const {
    const auto has_word = [&](std::string_view word) {
        const auto is_alphanumeric = [&](std::size_t at) {
            return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
        };
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1))
            if (!is_alphanumeric(at - 1) && !is_alphanumeric(at + word.size()))
                return true;
        return false;
    };
    for (const char* word : {"NaN", "nan", "inf", "−0.00", "-0.00"})
        if (has_word(word) && (word != std::string_view{"NaN"} || prose_.find(word) == std::string::npos))
            return testing::AssertionFailure() << word << " is in:\n" << text;
    return testing::AssertionSuccess();
}

testing::AssertionResult Reading::adds_up() const {
    // A sum begins a line, or follows a relation, a colon, a comma or a wide gap.
    for (std::size_t at = 1; at < text.size(); ++at) {
        const std::string_view before = std::string_view{text}.substr(0, at);
        const auto ends = [&](std::string_view token) { return before.ends_with(token); };
        if (std::ranges::any_of(std::array{"\n", "= ", "< ", "> ", "≤ ", "≥ ", ": ", ", ", "  "}, ends) &&
            starts_with_false_relation(std::string_view{text}.substr(at)))
            return testing::AssertionFailure()
                   << text.substr(at, text.find('\n', at) - at) << " is false in:\n"
                   << text;
    }
    return testing::AssertionSuccess();
}

} // namespace raypick::editor
