// Mistakes with a free depth or origin, and rays of no length.
#include "diagnose/their_code.hpp"

#include <glm/geometric.hpp>

#include <limits>

namespace raypick::test {
namespace {

const std::vector<WindowPoint> spread_clicks{{1209, 256}, {463, 607}, {1412, 700}};

TEST(DiagnoseFree, EachMistakeIsNamedFromThreeClicksWithEitherLens) {
    for (const Mistake mistake : ray_mistakes)
        for (const float height : {0.0F, 10.0F}) {
            // These need float's limits or one kind of lens.
            if (mistake == Mistake::float_precision ||
                mistake == (height > 0 ? Mistake::fov_degrees : Mistake::origin_at_eye) ||
                (height > 0 && mistake == Mistake::no_w_divide))
                continue;
            const Diagnosis diagnosis =
                diagnose(TheirProgram{.ortho_height = height, .mistakes = {mistake}}.evidence(spread_clicks));
            EXPECT_EQ(diagnosis.causes, Mistakes{mistake}) << height << ' ' << diagnosis;
            EXPECT_FALSE(diagnosis.fit);
        }
}

TEST(DiagnoseFree, AFreeDepthNeedsTwoSamplesThatShareIt) {
    for (const Mistake mistake : {Mistake::point_as_direction, Mistake::direction_as_point,
                                  Mistake::wrong_origin, Mistake::origin_at_eye}) {
        TheirProgram program{.ortho_height = mistake == Mistake::origin_at_eye ? 10.0F : 0.0F,
                             .mistakes = {mistake},
                             .depth = 37.3F};
        Evidence evidence = program.evidence({spread_clicks[0]});
        EXPECT_EQ(diagnose(evidence).causes, Mistakes{});
        evidence.samples.push_back(program.sample(spread_clicks[1]));
        EXPECT_EQ(diagnose(evidence).causes, Mistakes{mistake});
        program.depth = 20;
        evidence.samples.back() = program.sample(spread_clicks[1]);
        EXPECT_EQ(diagnose(evidence).causes, Mistakes{});
    }
}

TEST(DiagnoseFree, TheFarPlaneAndADepthOfOneNeedOneSample) {
    for (const float depth : {0.0F, 1.0F})
        for (const Mistake mistake : {Mistake::point_as_direction, Mistake::direction_as_point})
            EXPECT_EQ(
                diagnose(TheirProgram{.mistakes = {mistake}, .depth = depth}.evidence({spread_clicks[0]}))
                    .causes,
                Mistakes{mistake});
}

TEST(DiagnoseFree, NamesAFixedMistakeBesideAFreeOneAndSaysTheDepth) {
    const TheirProgram program{.mistakes = {Mistake::point_as_direction, Mistake::y_flipped}, .depth = 25};
    const Diagnosis diagnosis = diagnose(program.evidence(spread_clicks));
    EXPECT_EQ(diagnosis.causes, program.mistakes);
    EXPECT_TRUE(says(diagnosis, "at a depth of 25"));
}

TEST(DiagnoseFree, TheEyeAsTheDirectionIsAPointAtDepthZero) {
    const TheirProgram program{.starts_at_eye = true};
    Evidence evidence = program.evidence(spread_clicks);
    evidence.engine = GameEngine::unity;
    for (Sample& sample : evidence.samples)
        sample.direction = glm::normalize(program.eye);
    EXPECT_EQ(diagnose(evidence).causes, Mistakes{Mistake::point_as_direction});
    EXPECT_TRUE(says(diagnose(evidence), "ScreenToWorldPoint"));
}

TEST(DiagnoseFree, ACameraThatLooksAtTheOriginGetsBothReadings) {
    const TheirProgram at_depth{
        .target = {0, 0, 0}, .mistakes = {Mistake::point_as_direction}, .depth = 50, .starts_at_eye = true};
    EXPECT_EQ(diagnose(at_depth.evidence(spread_clicks)).causes, at_depth.mistakes);
    EXPECT_TRUE(says(diagnose(at_depth.evidence(spread_clicks)), "field of view of"));

    Evidence other_lens = TheirProgram{.target = {0, 0, 0}, .starts_at_eye = true}.evidence({});
    other_lens.samples = TheirProgram{.target = {0, 0, 0}, .fov_degrees = 60, .starts_at_eye = true}
                             .evidence(spread_clicks)
                             .samples;
    EXPECT_EQ(diagnose(other_lens).causes, Mistakes{});
    EXPECT_TRUE(says(diagnose(other_lens), "field of view of 60°"));
    EXPECT_TRUE(says(diagnose(other_lens), "point_as_direction would give the same rays"));
}

TEST(DiagnoseFree, NoLengthIsAMissingDivideOnlyWhereThatGivesZero) {
    const Diagnosis away =
        diagnose(TheirProgram{.mistakes = {Mistake::zero_direction}}.evidence(spread_clicks));
    EXPECT_EQ(away.causes, Mistakes{Mistake::zero_direction});
    EXPECT_TRUE(away.alternatives.empty()) << away;

    const Diagnosis at_origin = diagnose(
        TheirProgram{.eye = {0, 0, 0}, .mistakes = {Mistake::zero_direction}}.evidence(spread_clicks));
    EXPECT_EQ(at_origin.causes, Mistakes{Mistake::zero_direction});
    EXPECT_EQ(at_origin.alternatives, std::vector{Mistakes{Mistake::no_w_divide}});
}

TEST(DiagnoseFree, NaNFromTheEyeIsNotGuessedAt) {
    Evidence evidence = TheirProgram{.starts_at_eye = true}.evidence(spread_clicks);
    for (Sample& sample : evidence.samples)
        sample.direction = Vec3{std::numeric_limits<double>::quiet_NaN()};
    EXPECT_EQ(diagnose(evidence).causes, Mistakes{});
    EXPECT_TRUE(says(diagnose(evidence), "normalizing a zero vector"));
    evidence.engine = GameEngine::three;
    EXPECT_TRUE(says(diagnose(evidence), "event.changedTouches[0]"));
}

} // namespace
} // namespace raypick::test
