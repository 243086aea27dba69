/// What a lesson's card says, as plain values.
///
/// Prose and formulas are in a small markup:
///
///     [h]  [h:any text]   the term h, in its color; hovering it lights the same thing in the scene
///     «a // b»            a fraction
///     √«a»                a root
///     t_«entry»           a subscript
#pragma once

#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace raypick::editor {

/// The colors for terms. Blue, green, red and amber are taken: by A, B, a hit and a miss.
namespace ink {
inline constexpr draw::Color cyan{0.3F, 0.88F, 0.95F};
inline constexpr draw::Color pink{1.0F, 0.52F, 0.8F};
inline constexpr draw::Color gold{1.0F, 0.87F, 0.36F};
inline constexpr draw::Color violet{0.74F, 0.62F, 1.0F};
inline constexpr draw::Color orange{1.0F, 0.6F, 0.36F};
inline constexpr draw::Color white{1, 1, 1};
} // namespace ink

/// A thing that is both in a formula and in the scene. A handle is the term of its own name.
struct Term {
    std::string_view name;
    draw::Color color;
};

/// Every lesson has A, B, C, the direction D, the segment AB, and `wrong` for a failure's result. Throws
/// `Error` for a name that is neither one of those nor in `terms`.
[[nodiscard]] draw::Color color_of(std::span<const Term> terms, std::string_view name);
/// The same, light enough for text on a dark ground.
[[nodiscard]] draw::Color text_color_of(std::span<const Term> terms, std::string_view name);

/// Distances along the ray: intervals in rows above an axis, and points on it.
struct NumberLine {
    struct Interval {
        std::string term;
        std::string label;
        /// Either may be infinite. With `from` past `to`, the row is empty.
        double from = 0;
        double to = 0;
    };
    struct Point {
        std::string term;
        std::string label;
        double at = 0;
    };

    /// What is outside this range is drawn at its edge.
    double from = 0;
    double to = 1;
    std::vector<Interval> intervals{};
    std::vector<Point> points{};
};

/// One that shows the segment, from 0 to `length`, with room at both ends.
[[nodiscard]] NumberLine along_segment(double length);

struct Page {
    std::string title;
    std::string prose;
    std::vector<std::string> formulas{};
    std::optional<NumberLine> number_line{};
};

/// With two decimals, so that a formula keeps still during a drag: "−0.76", "∞". Only a page that explains
/// NaN may print one. Any other says why it has no number.
[[nodiscard]] std::string fixed(double value);
[[nodiscard]] std::string fixed(const Vec3& value);
[[nodiscard]] std::string fixed(const Vec4& value);

/// The operands as `fixed` prints them, but with the further digits that it takes for the formula, worked out
/// from the printed numbers, to give the printed result.
[[nodiscard]] std::vector<std::string>
fixed_operands(std::span<const double> operands,
               const std::function<double(std::span<const double>)>& formula);

/// The same for a formula of several numbers, which may also be a comparison:
///
///     const auto [top, bottom] = operands_of(std::divides{}, 2.0, 0.0207343); // 2.00 / 0.020734 = 96.46
template <typename Formula, typename... Numbers>
[[nodiscard]] auto operands_of(const Formula& formula, Numbers... numbers) {
    using Values = std::array<double, sizeof...(numbers)>;
    std::array<std::string, sizeof...(numbers)> texts;
    std::ranges::move(fixed_operands(Values{numbers...},
                                     [&](std::span<const double> rounded) {
                                         Values values{};
                                         std::ranges::copy(rounded, values.begin());
                                         return static_cast<double>(std::apply(formula, values));
                                     }),
                      texts.begin());
    return texts;
}

} // namespace raypick::editor
