// Right rays with wrong hit points.
#include "diagnose/their_code.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace raypick::test {
namespace {

class DiagnoseHit : public testing::Test {
protected:
    [[nodiscard]] Diagnosis with_hit(const Target& target, const Vec3& hit,
                                     double direction_length = 1) const {
        Evidence evidence = program.evidence({cursor});
        evidence.target = target;
        evidence.samples.front().direction *= direction_length;
        evidence.samples.front().hit = rounded(hit, 4);
        return diagnose(evidence);
    }

    [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }

    [[nodiscard]] double to_plane(const Plane& plane) const {
        return glm::dot(plane.normal, plane.point - origin) / glm::dot(plane.normal, direction);
    }

    /// The textbook's roots, which take `along` for a unit vector.
    [[nodiscard]] std::array<double, 2> to_sphere(const Sphere& sphere, const Vec3& along) const {
        const Vec3 away = origin - sphere.center;
        const double b = glm::dot(away, along);
        const double spread = std::sqrt(b * b - glm::dot(away, away) + sphere.radius * sphere.radius);
        return {-b - spread, -b + spread};
    }

    TheirProgram program{.far_plane = 50};
    WindowPoint cursor{870, 370};
    Vec3 origin = *program.sample(cursor).origin;
    Vec3 direction = program.sample(cursor).direction;
    Sphere ball{{0.5, 0, -1}, 2};
    Plane floor{{0, -1, 0}, {0, 1, 0}};
};

TEST_F(DiagnoseHit, RightHitsAreRight) {
    EXPECT_TRUE(with_hit({ball}, at(to_sphere(ball, direction)[0])).correct);
    EXPECT_TRUE(with_hit({floor}, at(to_plane(floor))).correct);
    EXPECT_TRUE(with_hit({floor}, at(to_plane(floor)), 50).correct);
    const Sphere around{program.eye, 5};
    EXPECT_TRUE(with_hit({around}, at(to_sphere(around, direction)[1])).correct);
}

TEST_F(DiagnoseHit, FarRoot) {
    const Diagnosis diagnosis = with_hit({ball}, at(to_sphere(ball, direction)[1]));
    EXPECT_FALSE(diagnosis.correct);
    EXPECT_EQ(diagnosis.causes, Mistakes{Mistake::far_root});
    EXPECT_LT(glm::distance(diagnosis.expected_hit.value(), at(to_sphere(ball, direction)[0])), 1e-3);
}

TEST_F(DiagnoseHit, BehindTheStart) {
    const Plane ceiling{{0, 6, 0}, {0, 1, 0}};
    EXPECT_EQ(with_hit({ceiling}, at(to_plane(ceiling))).causes, Mistakes{Mistake::hit_behind_start});
    const Sphere around{program.eye, 5};
    EXPECT_EQ(with_hit({around}, at(to_sphere(around, direction)[0])).causes,
              Mistakes{Mistake::hit_behind_start});
}

TEST_F(DiagnoseHit, PastTheEnd) {
    const Plane deep{{0, -40, 0}, {0, 1, 0}};
    EXPECT_EQ(with_hit({deep}, at(to_plane(deep))).causes, Mistakes{Mistake::hit_past_end});
}

TEST_F(DiagnoseHit, NotNormalized) {
    const Mistakes expected{Mistake::not_normalized};
    EXPECT_EQ(with_hit({floor}, at(to_plane(floor) * 3), 3).causes, expected);
    EXPECT_EQ(with_hit({floor}, at(to_plane(floor) / 3), 3).causes, expected);
    EXPECT_EQ(with_hit({ball}, at(1.2 * to_sphere(ball, 1.2 * direction)[0]), 1.2).causes, expected);
}

TEST_F(DiagnoseHit, SignOfD) {
    EXPECT_EQ(with_hit({floor}, at(-to_plane(floor))).causes, Mistakes{Mistake::plane_sign});
    EXPECT_EQ(with_hit({floor}, at(to_plane({-floor.point, floor.normal}))).causes,
              Mistakes{Mistake::plane_sign});
}

TEST_F(DiagnoseHit, ModelIgnoredAloneAndWithAnother) {
    const Target moved{ball, Transform::from_trs({0.3, 0.2, 1})};
    const auto roots = to_sphere(ball, direction);
    EXPECT_EQ(with_hit(moved, at(roots[0])).causes, Mistakes{Mistake::model_ignored});
    EXPECT_EQ(with_hit(moved, at(roots[1])).causes, (Mistakes{Mistake::model_ignored, Mistake::far_root}));
    EXPECT_TRUE(with_hit(moved, at(to_sphere({ball.center + Vec3{0.3, 0.2, 1}, 2}, direction)[0])).correct);
}

TEST_F(DiagnoseHit, AnUnexplainedPointIsWrongWithNoCause) {
    const Diagnosis diagnosis = with_hit({ball}, at(3.3));
    EXPECT_FALSE(diagnosis.correct);
    EXPECT_EQ(diagnosis.causes, Mistakes{});
    EXPECT_NE(diagnosis.text.find("The right hit is at"), std::string::npos);
}

TEST_F(DiagnoseHit, AWrongRayComesFirst) {
    program.mistakes = {Mistake::y_flipped};
    EXPECT_EQ(with_hit({ball}, at(3.3)).causes, Mistakes{Mistake::y_flipped});
}

TEST_F(DiagnoseHit, AHitThatWasNotCheckedIsNotCalledRight) {
    program.cursor_shift = {0.3, -0.2};
    const Diagnosis diagnosis = with_hit({ball}, at(3.3));
    EXPECT_TRUE(says(diagnosis, "Your ray is right.\n"));
    EXPECT_TRUE(says(diagnosis, "The hit point was not checked"));
}

TEST(DiagnoseRates, NoCorrectHitIsCalledWrong) {
    Dice dice{7};
    for (int camera = 0; camera < 300; ++camera) {
        const TheirProgram program = random_program(dice);
        Evidence evidence = program.evidence({random_cursor(dice, program)});
        Sample& sample = evidence.samples.front();
        const glm::vec3 origin{*sample.origin};
        const glm::vec3 along{sample.direction};
        const auto radius = static_cast<float>(dice.between(0.2, 3));
        const glm::vec3 center = origin + along * 20.0F + glm::vec3{dice.of_length(0, 0.999 * radius)};
        const float b = glm::dot(origin - center, along);
        const float spread = std::sqrt(b * b - glm::dot(origin - center, origin - center) + radius * radius);
        evidence.target = Target{Sphere{center, radius}};
        sample.hit = rounded(origin + along * (-b - spread), dice.one_of({2, 4, 6}));
        const Diagnosis diagnosis = diagnose(evidence);
        EXPECT_TRUE(diagnosis.correct) << "camera " << camera << '\n' << diagnosis;
    }
}

} // namespace
} // namespace raypick::test
