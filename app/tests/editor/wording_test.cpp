#include "editor/wording.hpp"

#include <gtest/gtest.h>

namespace raypick::editor {
namespace {

TEST(ShortNumbers, OfAPlaceTellItFromItsNeighborsWhereverItLies) {
    const auto shown = [](const Vec3& place, double distance) {
        const View view{LookAt{place + Vec3{0, 0, distance}, place}, {}};
        const double scale = digit_scale(view, place);
        return short_number(place.x, scale) + " " + short_number(place.y, scale) + " " +
               short_number(place.z, scale);
    };
    const Vec3 surveyed{500'193.1234, 4'000'196.2567, 120.3011};
    EXPECT_EQ(shown(surveyed, 200), "500193.12 4000196.26 120.3");
    EXPECT_EQ(shown(surveyed, 5), "500193.123 4000196.257 120.301");
    EXPECT_EQ(shown({1.23456, 1e-16, -0.5}, 8), "1.235 0 -0.5");
}

} // namespace
} // namespace raypick::editor
