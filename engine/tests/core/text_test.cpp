#include "support.hpp"

#include <raypick/text.hpp>

#include <clocale>

namespace raypick::testing {
namespace {

void expect_plain_numbers() {
    EXPECT_EQ(precisely(-1234.5), "-1234.5");
    EXPECT_EQ(precisely(-0.0), "0");
    EXPECT_EQ(precisely(1e-9), "1e-09");
    EXPECT_EQ(precisely(2.5e20), "2.5e+20");
    EXPECT_EQ(precisely(-std::numeric_limits<double>::infinity()), "-inf");
}

TEST(NumberText, HasAPointInEveryLocale) {
    expect_plain_numbers();
    // Where they are installed, the first has a comma, and the second a point of two bytes.
    for (const char* name : {"de_DE.UTF-8", "ps_AF.UTF-8"})
        if (std::setlocale(LC_NUMERIC, name) != nullptr)
            expect_plain_numbers();
    std::setlocale(LC_NUMERIC, "C");
}

} // namespace
} // namespace raypick::testing
