#include "reading.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>

namespace raypick::editor {
namespace {

Reading reading_of(const std::string& formula) {
    return Reading{{"Title", "Prose.", {formula}}};
}

TEST(Page, NumbersHaveNoNegativeZero) {
    EXPECT_EQ(fixed(-0.004), "0.00");
    EXPECT_EQ(fixed(-0.756), "−0.76");
}

TEST(Page, AnOperandGetsOnlyTheDigitsThatItsResultNeeds) {
    EXPECT_THAT(operands_of(std::divides{}, 3.6, 0.8), testing::ElementsAre("3.60", "0.80"));
    EXPECT_THAT(operands_of(std::divides{}, 2.0, 0.0207343), testing::ElementsAre("2.00", "0.020734"));
    EXPECT_THAT(operands_of(std::greater{}, 1.5004, 1.5), testing::ElementsAre("1.5004", "1.50"));
}

TEST(Page, QuotientsOfAnySizeAddUpAsPrinted) {
    std::mt19937 random{1};
    const auto any = [&] {
        const double digits = static_cast<double>(random()) / std::mt19937::max() - 0.5;
        return digits * std::pow(10.0, static_cast<double>(random() % 14) - 9);
    };
    for (int trial = 0; trial < 500; ++trial) {
        const double a = any();
        const double b = any();
        const auto [top, bottom] = operands_of(std::divides{}, a, b);
        const Reading page = reading_of(fmt::format("d = «{} // {}» = {}", top, bottom, fixed(a / b)));
        ASSERT_TRUE(page.adds_up());
        ASSERT_TRUE(page.has_only_numbers());
    }
}

TEST(Page, TheReaderOfTheseTestsFindsFalseSums) {
    for (const char* formula : {"[d] = «[h:2.00] // 0.02» = [d:96.46]", "miss if  h > r:   1.50 > 1.50",
                                "w = √«1.50² − 0.90²» = 1.21", "t = max(1.00, −2.00) = 2.00"})
        EXPECT_FALSE(reading_of(formula).adds_up()) << formula;
    for (const char* formula : {"t = NaN", "t = (1.00, −0.00)", "t = -inf"})
        EXPECT_FALSE(reading_of(formula).has_only_numbers()) << formula;
}

} // namespace
} // namespace raypick::editor
