#include "diagnose/their_code.hpp"

#include <raypick/error.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace raypick::test {
namespace {

using M = Mistake;

const WindowPoint somewhere{1011, 187};
const WindowPoint viewport_center{840, 390};

View described_view() {
    return {LookAt{{3, 4, 9}, {0.5, 0, -1}}, {.size = {1280, 720}, .offset = {200, 30}, .scale = 2}};
}

bool offers(const Diagnosis& diagnosis, Mistakes set) {
    return std::find(diagnosis.alternatives.begin(), diagnosis.alternatives.end(), set) !=
           diagnosis.alternatives.end();
}

TEST(Diagnose, NamesEachMistakeFromSixDecimals) {
    const std::vector<std::pair<Mistakes, Vec3>> rays{
        {{}, {-0.053295, -0.137742, -0.989033}},
        {{M::viewport_offset}, {0.154294, -0.159406, -0.975081}},
        {{M::pixel_scale}, {-0.475742, -0.055121, -0.877856}},
        {{M::y_flipped}, {-0.014094, -0.554252, -0.832230}},
        {{M::no_w_divide}, {-0.291386, -0.388514, -0.874157}},
        {{M::fov_degrees}, {0.003107, -0.063363, -0.997986}},
        {{M::integer_aspect}, {-0.134804, -0.139440, -0.981012}},
        {{M::transposed}, {0.658759, 0.663793, 0.354140}},
        {{M::matrix_order}, {0.628470, 0.396585, -0.669138}},
        {{M::view_left_out}, {0.188172, 0.223385, -0.956394}},
        {{M::reversed}, {0.053295, 0.137742, 0.989033}},
        {{M::pixel_scale, M::y_flipped}, {-0.423367, -0.611604, -0.668357}},
        {{M::integer_aspect, M::viewport_offset}, {-0.010146, -0.168211, -0.985699}}};
    for (const auto& [mistakes, direction] : rays) {
        const Diagnosis diagnosis = diagnose(described_view(), {somewhere, direction});
        EXPECT_EQ(diagnosis.causes, mistakes) << diagnosis;
        EXPECT_EQ(diagnosis.correct, mistakes.empty());
        EXPECT_EQ(diagnosis.fixes.size(), mistakes.size());
        EXPECT_TRUE(diagnosis.alternatives.empty()) << diagnosis;
    }
}

TEST(Diagnose, ShowsTheRightRayWhenNothingFits) {
    const Diagnosis diagnosis = diagnose(described_view(), {somewhere, {0.83, 0.41, 0.37}});
    EXPECT_FALSE(diagnosis.correct);
    EXPECT_EQ(diagnosis.causes, Mistakes{});
    EXPECT_NEAR(diagnosis.expected.direction.z, -0.989033, 1e-6);
    EXPECT_TRUE(says(diagnosis, "The right ray at (1011, 187)"));
}

TEST(Diagnose, MeasuresTheErrorInPixels) {
    const TheirProgram program{.mistakes = {M::y_flipped}};
    const Diagnosis diagnosis = diagnose(program.evidence({somewhere}));
    EXPECT_NEAR(diagnosis.off_by.value(), 2 * (viewport_center.y - somewhere.y), 0.1);
    EXPECT_TRUE(says(diagnosis, "lands 406 px from the cursor"));
}

TEST(Diagnose, ListsCausesByIdAndFindsThree) {
    const TheirProgram program{.mistakes = {M::y_flipped, M::viewport_offset, M::fov_degrees}};
    EXPECT_EQ(diagnose(program.evidence({somewhere})).causes.list(),
              (std::vector{M::fov_degrees, M::viewport_offset, M::y_flipped}));
}

TEST(Diagnose, TheCursorItNamesShowsWhatTheCenterHides) {
    const TheirProgram program{.mistakes = {M::y_flipped}};
    const Diagnosis at_center = diagnose(program.evidence({viewport_center}));
    EXPECT_TRUE(at_center.correct);
    EXPECT_TRUE(offers(at_center, {M::y_flipped})) << at_center;

    const Diagnosis with_both =
        diagnose(program.evidence({viewport_center, at_center.telling_cursor.value()}));
    EXPECT_EQ(with_both.causes, Mistakes{M::y_flipped});
    EXPECT_TRUE(with_both.alternatives.empty()) << with_both;
}

TEST(Diagnose, FindsMistakesThatShowOnlyInTheOrigin) {
    for (const Mistake mistake : {M::origin_at_eye, M::depth_range, M::y_flipped}) {
        const TheirProgram program{.ortho_height = 10, .mistakes = {mistake}};
        Evidence evidence = program.evidence({somewhere});
        EXPECT_EQ(diagnose(evidence).causes, Mistakes{mistake});
        evidence.samples.front().origin.reset();
        EXPECT_TRUE(says(diagnose(evidence), "Give the ray's origin too"));
    }
}

TEST(Diagnose, FindsAnOrthographicRayAimedFromTheEye) {
    const TheirProgram program{.ortho_height = 10};
    Evidence evidence = program.evidence({somewhere});
    evidence.samples = {{somewhere, *evidence.samples.front().origin - Vec3{program.eye}}};
    EXPECT_EQ(diagnose(evidence).causes, Mistakes{M::origin_at_eye});
}

TEST(Diagnose, NamesFloatFarFromTheOrigin) {
    Dice dice{6};
    int spoiled = 0;
    for (int camera = 0; camera < 100; ++camera) {
        TheirProgram program{.near_plane = 0.01F};
        program.eye = dice.in_cube(2000);
        program.target = program.eye + glm::vec3{dice.in_cube(10)};
        const WindowPoint cursor = random_cursor(dice, program);
        const Diagnosis diagnosis = diagnose(program.evidence({cursor}));
        const auto& lands = diagnosis.lands_at.front();
        const bool is_spoiled =
            !lands || std::abs(lands->x - cursor.x) >= 1 || std::abs(lands->y - cursor.y) >= 1;
        spoiled += is_spoiled ? 1 : 0;
        EXPECT_EQ(diagnosis.causes, is_spoiled ? Mistakes{M::float_precision} : Mistakes{})
            << camera << ' ' << diagnosis;
    }
    EXPECT_GT(spoiled, 50);
}

TEST(Diagnose, NamesFloatBesideAnotherMistake) {
    const TheirProgram program{
        .eye = {703, 404, 909}, .target = {700, 400, 899}, .near_plane = 0.01F, .mistakes = {M::y_flipped}};
    const Diagnosis diagnosis = diagnose(program.evidence({somewhere, {300, 650}, {1400, 60}}));
    EXPECT_EQ(diagnosis.causes, (Mistakes{M::y_flipped, M::float_precision}));
    EXPECT_TRUE(says(diagnosis, "noise can hide"));
}

// With reversed depth, depth -1 is behind the eye, so a wrong depth range also turns the ray round.
TEST(Diagnose, OffersBothWhenTwoMistakesMakeOneRay) {
    const TheirProgram program{.convention = {Clip::direct3d, Depth::reversed}, .mistakes = {M::reversed}};
    Evidence evidence = program.evidence({somewhere});
    evidence.samples.front().origin.reset();
    EXPECT_EQ(diagnose(evidence).causes, program.mistakes);
    EXPECT_TRUE(offers(diagnose(evidence), {M::depth_range}));
    EXPECT_TRUE(says(diagnose(evidence), "origin may tell them apart"));
}

// The far point's w is all noise here, and where it comes out negative the ray turns round.
TEST(Diagnose, NamesFloatForARightRayThatAHugeFarPlaneTurnsRound) {
    Dice dice{7};
    int turned = 0;
    for (int camera = 0; camera < 300; ++camera) {
        const TheirProgram program{
            .eye = dice.in_cube(10), .near_plane = 0.01F, .far_plane = dice.one_of({5e4F, 1e5F, 2e5F, 3e5F})};
        const Evidence evidence = program.evidence({random_cursor(dice, program)});
        const Diagnosis diagnosis = diagnose(evidence);
        if (!(glm::dot(evidence.samples.front().direction, diagnosis.expected.direction) < 0))
            continue;
        ++turned;
        EXPECT_EQ(diagnosis.causes, Mistakes{M::float_precision}) << camera << ' ' << diagnosis;
        EXPECT_TRUE(offers(diagnosis, {M::reversed})) << camera << ' ' << diagnosis;
    }
    EXPECT_GT(turned, 5);
}

TEST(Diagnose, NamesFloatForNaNFromAnInfiniteFarPlane) {
    Evidence evidence = TheirProgram{}.evidence({});
    std::get<CameraMatrices>(evidence.camera).projection = glm::infinitePerspectiveRH(0.8F, 16.0F / 9, 0.1F);
    evidence.samples = {{somewhere, Vec3{std::numeric_limits<double>::quiet_NaN()}}};
    const Diagnosis diagnosis = diagnose(evidence);
    EXPECT_EQ(diagnosis.causes, Mistakes{M::float_precision});
    EXPECT_TRUE(says(diagnosis, "NaN"));

    evidence.samples = {{somewhere, diagnosis.expected.direction}};
    EXPECT_TRUE(diagnose(evidence).correct);
}

TEST(Diagnose, NamesIntegerAspectForNaNInAnUprightWindow) {
    const View view{Camera{}, {.size = {600, 800}}};
    EXPECT_FALSE(mistaken_ray(view, {100, 100}, {M::integer_aspect}));
    EXPECT_EQ(diagnose(view, {{100, 100}, Vec3{std::numeric_limits<double>::quiet_NaN()}}).causes,
              Mistakes{M::integer_aspect});
}

TEST(Diagnose, DoesNotGuessAtSeveralMistakesFromNaNAlone) {
    const TheirProgram program{.mistakes = {M::no_w_divide, M::view_left_out}};
    Evidence evidence = program.evidence({somewhere});
    EXPECT_EQ(diagnose(evidence).causes, program.mistakes);
    evidence.samples.front().origin.reset();
    EXPECT_FALSE(diagnose(evidence).correct);
    EXPECT_EQ(diagnose(evidence).causes, Mistakes{});
}

TEST(Diagnose, ShortNumbersAreNotTakenForVeryCoarseOnes) {
    const View view{Camera{}, {}};
    for (const double length : {1, 2, 10, 50}) {
        EXPECT_TRUE(diagnose(view, {{640, 360}, {0, 0, -length}}).correct);
        EXPECT_FALSE(diagnose(view, {{655, 360}, {0, 0, -length}}).correct) << length;
    }
}

TEST(Diagnose, AimingAtThePixelCenterIsNoMistake) {
    for (const Mistakes mistakes : {Mistakes{}, Mistakes{M::y_flipped}}) {
        Evidence evidence =
            TheirProgram{.mistakes = mistakes}.evidence({{somewhere.x + 0.5, somewhere.y + 0.5}});
        evidence.samples.front().cursor = somewhere;
        const Diagnosis diagnosis = diagnose(evidence);
        EXPECT_EQ(diagnosis.causes, mistakes);
        EXPECT_TRUE(says(diagnosis, "(0.5, 0.5)"));
    }
}

TEST(Diagnose, AdvisesInTheirConvention) {
    TheirProgram program{.convention = {Clip::direct3d}, .left_handed = true, .mistakes = {M::matrix_order}};
    Evidence evidence = program.evidence({somewhere});
    EXPECT_TRUE(says(diagnose(evidence), "use inverse(projection * view)"));
    evidence.vectors = Vectors::rows;
    EXPECT_TRUE(says(diagnose(evidence), "use inverse(view * projection)"));
    program.mistakes = {M::depth_range};
    EXPECT_TRUE(says(diagnose(program.evidence({somewhere})), "near point at depth 0"));
    program.mistakes = {M::pixel_scale};
    EXPECT_TRUE(says(diagnose(program.evidence({somewhere})), "2 times too small"));
}

TEST(Diagnose, ReadsTransposedAndSwappedMatricesAndSaysSo) {
    for (const float ortho_height : {0.0F, 10.0F}) {
        const TheirProgram program{.ortho_height = ortho_height, .mistakes = {M::y_flipped}};
        Evidence evidence = program.evidence({somewhere});
        evidence.camera =
            CameraMatrices{glm::transpose(program.view()), glm::transpose(program.projection()), {}};
        const Diagnosis diagnosis = diagnose(evidence);
        EXPECT_EQ(diagnosis.causes, program.mistakes);
        EXPECT_TRUE(says(diagnosis, "view matrix looks transposed"));
        EXPECT_TRUE(says(diagnosis, "projection matrix looks transposed"));
    }
    Evidence evidence = TheirProgram{}.evidence({somewhere});
    auto& camera = std::get<CameraMatrices>(evidence.camera);
    std::swap(camera.view, camera.projection);
    EXPECT_TRUE(says(diagnose(evidence), "look swapped"));
    EXPECT_TRUE(diagnose(evidence).correct);
}

TEST(Diagnose, PointsOutAProjectionThatDoesNotFitItsClip) {
    const auto stated_as = [](Convention stated, const TheirProgram& program) {
        Evidence evidence = program.evidence({somewhere});
        std::get<CameraMatrices>(evidence.camera).convention = stated;
        return diagnose(evidence);
    };
    for (const float height : {0.0F, 10.0F}) {
        EXPECT_TRUE(says(stated_as({Clip::opengl}, {.ortho_height = height, .convention = {Clip::direct3d}}),
                         "0 to 1"));
        EXPECT_TRUE(says(stated_as({Clip::direct3d}, {.ortho_height = height}), "-1 to 1"));
    }
    EXPECT_TRUE(says(stated_as({Clip::direct3d}, {.convention = {Clip::vulkan}}), "flips y"));
    const Diagnosis reversed = stated_as({}, {.convention = {Clip::direct3d, Depth::reversed}});
    EXPECT_TRUE(says(reversed, "read as reversed"));
    EXPECT_TRUE(reversed.correct);
}

TEST(Diagnose, RefusesWhatCannotBeDiagnosed) {
    const Evidence good = TheirProgram{}.evidence({somewhere});
    std::vector<Evidence> bad(5, good);
    bad[0].samples.clear();
    bad[1].samples.resize(max_samples + 1);
    bad[2].viewport.size = {0, 720};
    bad[3].samples.front().cursor.x = std::numeric_limits<double>::infinity();
    bad[4].camera = CameraMatrices{Mat4{0.0}, Mat4{0.0}, {}};
    for (const Evidence& evidence : bad)
        EXPECT_THROW(static_cast<void>(diagnose(evidence)), Error);
}

} // namespace
} // namespace raypick::test
