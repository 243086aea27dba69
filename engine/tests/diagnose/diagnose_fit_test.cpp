// Wrong rays that have no name, and the words that describe them.
#include "diagnose/their_code.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <functional>
#include <utility>

namespace raypick::test {
namespace {

class DiagnoseFit : public testing::Test {
protected:
    [[nodiscard]] Diagnosis diagnosis() const { return diagnose(program.evidence(clicks)); }

    /// With each right sample changed.
    [[nodiscard]] Diagnosis after(const std::function<void(Sample&)>& change) const {
        Evidence evidence = program.evidence(clicks);
        for (Sample& sample : evidence.samples)
            change(sample);
        return diagnose(evidence);
    }

    /// With the right rays for other cursors.
    [[nodiscard]] Diagnosis mapped(const std::function<WindowPoint(double, double)>& map) const {
        return after([&](Sample& sample) {
            const WindowPoint cursor = sample.cursor;
            sample = program.sample(map(cursor.x, cursor.y));
            sample.cursor = cursor;
        });
    }

    [[nodiscard]] Diagnosis scaled_about_center(double across, double down) const {
        return mapped([&](double x, double y) {
            return WindowPoint{640 + across * (x - 640), 360 + down * (y - 360)};
        });
    }

    /// With directions made from the NDC and the camera's axes.
    [[nodiscard]] Diagnosis
    built(const std::function<Vec3(double, double, const glm::dmat3&)>& direction) const {
        return after([&](Sample& sample) {
            sample.direction = direction(sample.cursor.x / 640 - 1, 1 - sample.cursor.y / 360,
                                         glm::transpose(glm::dmat3{glm::dmat4{program.view()}}));
        });
    }

    TheirProgram program{.offset = {0, 0}, .starts_at_eye = true};
    std::vector<WindowPoint> clicks{{1009, 156}, {263, 407}, {812, 650}};
};

TEST_F(DiagnoseFit, AShiftedCursorWithEitherLens) {
    program.cursor_shift = {8, 27};
    for (const float height : {0.0F, 10.0F}) {
        program.ortho_height = height;
        const Diagnosis found = diagnosis();
        EXPECT_EQ(found.causes, Mistakes{});
        ASSERT_EQ(found.fit.value().kind, RayFit::Kind::cursor_map);
        EXPECT_NEAR(found.fit->scale[0], 1, 1e-4);
        EXPECT_NEAR(found.fit->shift[1], 27, 0.05);
        EXPECT_TRUE(says(found, "right for a cursor 8 to the right and 27 down. A title bar"));
        // Only an orthographic camera makes the same rays by moving.
        EXPECT_EQ(static_cast<bool>(says(found, "right for a camera 0.111 to the right and 0.375 lower")),
                  height > 0)
            << found;
    }
}

TEST_F(DiagnoseFit, AnotherViewport) {
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{x * 1.6, y * 1.2}; }),
                     "right for a viewport of 800 × 600; yours is 1280 × 720"));
    EXPECT_TRUE(
        says(mapped([](double x, double y) { return WindowPoint{x * 1.1, y * 1.1}; }), "multiplied by 1.1"));
    program.offset = {200, 30};
    EXPECT_TRUE(says(
        mapped([](double x, double y) { return WindowPoint{200 + x * 1280 / 1440, 30 + y * 720 / 900}; }),
        "1440 × 900 at (0, 0); yours is 1280 × 720 at (200, 30)"));
    EXPECT_TRUE(
        says(mapped([](double x, double y) { return WindowPoint{x - 200, y - 30}; }), "subtracted twice"));
}

TEST_F(DiagnoseFit, AStaleSizeThatAlsoMadeTheProjection) {
    const TheirProgram before{.size = {1024, 768}, .offset = {0, 0}, .starts_at_eye = true};
    EXPECT_TRUE(says(after([&](Sample& sample) { sample = before.sample(sample.cursor); }),
                     "1024 × 768, with a projection made for it; yours is 1280 × 720"));
}

TEST_F(DiagnoseFit, TheWholeWindowForALetterboxedPicture) {
    TheirProgram window = program;
    window.size = {1280, 900};
    program.offset = {0, 90};
    EXPECT_NE(after([&](Sample& sample) { sample = window.sample(sample.cursor); })
                  .fit.value()
                  .text.find("1280 × 900"),
              std::string::npos);
}

// With a camera that looks at the origin, a point halfway there gives the same direction.
TEST_F(DiagnoseFit, TheWrongSignOfZIsNotTakenForAPoint) {
    program.target = {0, 0, 0};
    const Vec3 forward = glm::normalize(Vec3{-program.eye});
    const Diagnosis found =
        after([&](Sample& sample) { sample.direction = glm::reflect(sample.direction, forward); });
    EXPECT_EQ(found.causes, Mistakes{});
    EXPECT_TRUE(says(found, "z has the wrong sign"));
}

TEST_F(DiagnoseFit, RaysThatBarelyFollowTheCursorAreNoViewportsFault) {
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{500 + x / 50, 300 + y / 50}; }),
                     "moves only 1/50 as far"));
}

TEST_F(DiagnoseFit, AnOriginInRoundNumbersLetsNoWrongNameFit) {
    program = {
        .eye = {10, 10, 10}, .near_plane = 0.05F, .far_plane = 4000, .offset = {0, 0}, .starts_at_eye = true};
    TheirProgram before = program;
    before.eye.x = 10.5F;
    const Diagnosis found = after([&](Sample& sample) { sample = before.sample(sample.cursor); });
    EXPECT_TRUE(found.fit && found.fit->kind == RayFit::Kind::other_camera) << found;
}

TEST_F(DiagnoseFit, ExactRaysAreFittedEvenIfFloatWouldSpoilThem) {
    program.cursor_shift = {30, 0};
    Evidence evidence = program.evidence(clicks);
    evidence.camera = TheirProgram{.far_plane = 1e9F}.evidence({}).camera;
    evidence.engine = GameEngine::three;
    EXPECT_TRUE(says(diagnose(evidence), "right for a cursor 30 to the right"));
}

TEST_F(DiagnoseFit, ACursorRoundedOnItsWayIsStillFitted) {
    EXPECT_TRUE(says(
        mapped([](double x, double y) { return WindowPoint{std::floor(x * 1.37), std::floor(y * 1.37)}; }),
        "multiplied by 1.37"));
}

TEST_F(DiagnoseFit, AnotherLensOrALetterbox) {
    const double half = std::tan(glm::radians(22.5));
    const double wider = std::tan(glm::radians(30.0)) / half;
    EXPECT_TRUE(says(scaled_about_center(wider, wider), "a field of view of 60°; you draw with 45°"));
    EXPECT_TRUE(says(scaled_about_center(0.75, 1), "an aspect ratio of 1.33; you draw with 1.78"));
    EXPECT_TRUE(says(scaled_about_center(0.75, 1), "letterbox"));
    EXPECT_TRUE(says(scaled_about_center(1 / half, 1 / half), "tan(fov)"));
    EXPECT_TRUE(says(scaled_about_center(9.0 / 16, 9.0 / 16), "horizontal extent"));
    EXPECT_TRUE(says(scaled_about_center(81.0 / 256, 1), "height / width"));
}

TEST_F(DiagnoseFit, AnEvenBorderOrALetterboxIsNotTakenForAnotherLens) {
    EXPECT_TRUE(says(scaled_about_center(1, 0.8), ".\nYour rays are right for a viewport of 1280 × 900"));
    for (const int border : {3, 20})
        EXPECT_TRUE(says(scaled_about_center(640.0 / (640 + border), 360.0 / (360 + border)),
                         ".\nYour rays are right for a viewport of " + std::to_string(1280 + 2 * border)));
}

TEST_F(DiagnoseFit, WrongFormulasForNdc) {
    EXPECT_TRUE(says(scaled_about_center(-1, 1), "left and right mirrored"));
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{x, y + 720}; }),
                     "(2 * x / width - 1, -2 * y / height - 1)"));
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{640 * (x + 1), 360 * (1 - y)}; }),
                     "pixels where NDC"));
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{x, 800 - y}; }),
                     "mirrored. Apart from that, they are right for a cursor 80 up"));
    EXPECT_TRUE(says(mapped([](double x, double /*y*/) { return WindowPoint{x, 100}; }), "y does not reach"));
}

TEST_F(DiagnoseFit, AnotherCamera) {
    const glm::mat4 to_world = glm::inverse(program.view());
    program.camera_motion =
        glm::rotate(glm::translate(to_world, {-0.7F, 0, 0}), glm::radians(4.0F), {0, 1, 0}) * program.view();
    for (const bool from_eye : {true, false}) {
        program.starts_at_eye = from_eye;
        const Diagnosis found = diagnosis();
        ASSERT_EQ(found.fit.value().kind, RayFit::Kind::other_camera);
        EXPECT_NEAR(found.fit->turn_degrees, 4, 0.01);
        EXPECT_LT(glm::distance(found.fit->eye.value(), Vec3{to_world * glm::vec4{-0.7F, 0, 0, 1}}), 1e-3);
        EXPECT_TRUE(says(found, "right for a camera 0.7 to the left, turned by 4°"));
    }
    EXPECT_FALSE(after([](Sample& sample) { sample.origin.reset(); }).fit.value().eye);
}

TEST_F(DiagnoseFit, ACameraThatOnlyMovedIsAWrongOriginWithTheOtherReading) {
    program.camera_motion = glm::translate(glm::mat4{1}, {1, 0, 0});
    EXPECT_EQ(diagnosis().causes, Mistakes{Mistake::wrong_origin});
    EXPECT_TRUE(says(diagnosis(), "last frame's view"));
}

TEST_F(DiagnoseFit, TheSameRayForEveryCursor) {
    for (const float height : {0.0F, 10.0F}) {
        program.ortho_height = height;
        for (const WindowPoint constant : {WindowPoint{0, 0}, WindowPoint{640, 360}, WindowPoint{100, 200}}) {
            const Diagnosis found = mapped([&](double, double) { return constant; });
            EXPECT_TRUE(found.fit && found.fit->kind == RayFit::Kind::cursor_ignored) << found;
        }
    }
    EXPECT_TRUE(says(mapped([](double, double) { return WindowPoint{640, 360}; }), "the middle of the view"));
}

TEST_F(DiagnoseFit, TooFewClicksGetTheirLandingsAndWhereToClickNext) {
    program.cursor_shift = {8, 27};
    for (const std::vector<WindowPoint>& few :
         {std::vector{clicks[0], clicks[1]}, std::vector<WindowPoint>{{100, 200}, {500, 201}, {900, 200}}}) {
        clicks = few;
        const Diagnosis found = diagnosis();
        EXPECT_FALSE(found.fit) << found;
        EXPECT_NEAR(found.lands_at.at(1).value().y, few[1].y + 27, 0.05);
        EXPECT_TRUE(says(found, "lands at"));
        clicks.push_back(found.telling_cursor.value());
        EXPECT_TRUE(diagnosis().fit);
    }
    EXPECT_FALSE(after([](Sample& sample) { sample.direction *= -1; }).lands_at.at(0));
}

TEST_F(DiagnoseFit, RaysBuiltByHand) {
    EXPECT_TRUE(says(built([](double x, double y, const glm::dmat3& axes) {
                         return axes[0] * (0.7364 * x) + Vec3{0, 0.4142 * y, 0} - axes[2];
                     }),
                     "world's axes"));
    EXPECT_TRUE(says(built([](double x, double y, const glm::dmat3& axes) {
                         return axes * Vec3{std::tan(0.7 * x), std::tan(0.39 * y), -1};
                     }),
                     "angle in proportion"));
    EXPECT_TRUE(says(built([](double x, double y, const glm::dmat3& axes) {
                         return axes * Vec3{0.736380 * x, 0.414214 * y, 1};
                     }),
                     "z has the wrong sign"));
    EXPECT_TRUE(says(built([](double x, double y, const glm::dmat3& axes) {
                         return axes * Vec3{0.736380 * x, y * y * y, -1};
                     }),
                     "right column"));
    EXPECT_TRUE(says(mapped([](double x, double y) { return WindowPoint{y, x}; }), "x and y are swapped"));
    program.starts_at_eye = false;
    EXPECT_TRUE(says(built([](double, double, const glm::dmat3& axes) { return -axes[2]; }),
                     "as an orthographic camera's do"));
}

TEST_F(DiagnoseFit, RaysInAnotherSpace) {
    const auto carried = [&](const glm::dmat3& matrix) {
        return after([&](Sample& sample) {
            sample = {sample.cursor, matrix * sample.direction, matrix * *sample.origin};
        });
    };
    EXPECT_TRUE(says(carried({{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}), "yours is (x, -z, y)"));
    EXPECT_TRUE(says(carried({{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}), "yours is (x, y, -z)"));
    EXPECT_TRUE(says(carried({{2, 0, 0}, {0, 1, 0}, {0, 0, 0.5}}), "scaled model"));
    const TheirProgram other{.eye = {0, 1, -10}, .fov_degrees = 60, .offset = {0, 0}};
    EXPECT_TRUE(says(after([&](Sample& sample) { sample = other.sample(sample.cursor); }),
                     "with a field of view of 60°"));
}

TEST_F(DiagnoseFit, WrongOrigins) {
    EXPECT_TRUE(
        says(after([](Sample& sample) { *sample.origin += sample.direction * 5.0; }), "on the right lines"));
    EXPECT_TRUE(says(after([](Sample& sample) { sample.origin = Vec3{sample.cursor.x, sample.cursor.y, 0}; }),
                     "the cursor itself"));
    EXPECT_TRUE(
        says(after([](Sample& sample) { std::swap(*sample.origin, sample.direction); }), "changed places"));
    EXPECT_TRUE(says(after([](Sample& sample) { sample.origin->x += sample.cursor.y / 100; }),
                     "only the origins are wrong"));
    EXPECT_TRUE(says(after([](Sample& sample) {
                         const Vec3 muzzle{3.25, 3.75, 8.5};
                         sample = {sample.cursor,
                                   *sample.origin + sample.direction * (sample.cursor.x / 50) - muzzle,
                                   muzzle};
                     }),
                     "crosses its right ray"));
}

TEST_F(DiagnoseFit, EachRayIsOneClickLate) {
    WindowPoint kept{0, 0};
    const Diagnosis diagnosis = mapped([&](double x, double y) { return std::exchange(kept, {x, y}); });
    EXPECT_TRUE(says(diagnosis, "the click before"));
    EXPECT_TRUE(says(diagnosis, "  Fix: Make the ray from the position of this click"));
    EXPECT_FALSE(says(diagnosis, "No known mistake"));
}

TEST_F(DiagnoseFit, SaysWhenTheBlockMayBeWrongAndTheRaysRight) {
    EXPECT_TRUE(says(scaled_about_center(1, -1), "runs up, as in Unity, your rays are right"));
    Evidence evidence = program.evidence(clicks);
    std::get<CameraMatrices>(evidence.camera).view = glm::dmat4{glm::affineInverse(program.view())};
    EXPECT_TRUE(says(diagnose(evidence), "world matrix, your rays are right"));
    program.mistakes = {Mistake::y_flipped, Mistake::size_swapped};
    EXPECT_FALSE(says(diagnosis(), "your rays are right"));
}

TEST_F(DiagnoseFit, AdvisesInTheEnginesOwnCalls) {
    program.cursor_shift = {8, 27};
    Evidence evidence = program.evidence(clicks);
    for (const auto& [name, call] :
         {std::pair{"three", "getBoundingClientRect"}, std::pair{"unity", "ScreenPointToRay"},
          std::pair{"godot", "project_ray_normal"}, std::pair{"raylib", "GetScreenToWorldRay"}}) {
        evidence.engine = game_engine_named(name);
        EXPECT_NE(diagnose(evidence).fit.value().fix.find(call), std::string::npos) << name;
        for (const Mistake mistake : ray_mistakes)
            EXPECT_EQ(advise(mistake, Vectors::columns, {}, evidence.engine).find("inverse"),
                      std::string::npos);
    }
}

} // namespace
} // namespace raypick::test
