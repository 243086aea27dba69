// Logs as people really paste them: cut anywhere, from a moving camera, and amid other output.
#include "diagnose/their_code.hpp"

#include <raypick/error.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <sstream>

namespace raypick::test {
namespace {

class DiagnoseLog : public testing::Test {
protected:
    /// One block, in the three.js snippet's order.
    static std::string block(const TheirProgram& drawn, const Sample& sample,
                             const std::string& engine = "three") {
        std::ostringstream out;
        out.precision(9);
        const auto line = [&](const char* key, const auto* numbers, std::size_t count) {
            out << "raypick: " << key;
            for (const auto number : std::span{numbers, count})
                out << ' ' << number;
            out << '\n';
        };
        line("view", glm::value_ptr(drawn.view()), 16);
        line("projection", glm::value_ptr(drawn.projection()), 16);
        line("viewport", glm::value_ptr(glm::ivec4{drawn.offset, drawn.size}), 4);
        line("cursor", std::array{sample.cursor.x, sample.cursor.y}.data(), 2);
        line("origin", &sample.origin->x, 3);
        line("direction", &sample.direction.x, 3);
        return out.str() + "raypick: engine " + engine + "\n";
    }

    /// The blocks of three clicks. `before_click` may move the camera.
    std::string log(const std::function<void(Sample&)>& change = {},
                    const std::function<void()>& before_click = {}) {
        std::string text;
        for (const WindowPoint cursor : clicks) {
            if (before_click)
                before_click();
            Sample sample = program.sample(cursor);
            if (change)
                change(sample);
            text += block(program, sample);
        }
        return text;
    }

    std::string orbiting_log(const std::function<void(Sample&)>& change = {}) {
        return log(change, [&] { program.eye += glm::vec3{1.5F, -0.5F, -0.25F}; });
    }

    static Diagnosis of(const std::string& text) { return diagnose(read_evidence(text)); }

    static bool is_ignored(const Diagnosis& found) {
        return !found.correct && found.causes.empty() && found.fit &&
               found.fit->kind == RayFit::Kind::cursor_ignored;
    }

    static void unset(Sample& sample) { sample = {sample.cursor, {0, 0, -1}, {0, 0, 0}}; }

    /// The rays of `made` for cursors with a fraction, which the samples then lose.
    static Evidence with_fractions(Dice& dice, const TheirProgram& made) {
        std::vector<WindowPoint> pointers = three_clicks(dice, made);
        for (WindowPoint& pointer : pointers)
            pointer = {pointer.x + dice.between(0, 0.95), pointer.y + dice.between(0, 0.95)};
        Evidence evidence = made.evidence(pointers);
        for (Sample& sample : evidence.samples)
            sample.cursor = {std::floor(sample.cursor.x), std::floor(sample.cursor.y)};
        return evidence;
    }

    TheirProgram program{.near_plane = 1, .far_plane = 100, .starts_at_eye = true};
    std::vector<WindowPoint> clicks{{1209, 186}, {463, 437}, {1012, 680}};
};

TEST_F(DiagnoseLog, APointerWithAFractionIsRightForItsWholeClick) {
    Dice dice{20};
    for (int camera = 0; camera < 32; ++camera) {
        const Diagnosis found = diagnose(with_fractions(dice, random_program(dice)));
        EXPECT_TRUE(found.correct) << camera << ' ' << found;
    }
}

TEST_F(DiagnoseLog, AFractionDoesNotHideAMistakesName) {
    Dice dice{21};
    for (const Mistake mistake : {Mistake::y_flipped, Mistake::pixel_scale, Mistake::view_left_out,
                                  Mistake::reversed, Mistake::viewport_offset, Mistake::direction_as_point}) {
        program.mistakes = {mistake};
        const Diagnosis found = diagnose(with_fractions(dice, program));
        EXPECT_EQ(found.causes, program.mistakes) << found;
    }
}

// A point near the eye barely follows the cursor, so a second mistake can make up for the fraction.
TEST_F(DiagnoseLog, AFractionAddsNoMistake) {
    Dice dice{24};
    program = {
        .target = {0, 0, 0}, .mistakes = {Mistake::point_as_direction}, .depth = 0.4F, .starts_at_eye = true};
    for (int camera = 0; camera < 12; ++camera) {
        program.eye = dice.of_length(3, 12);
        const Diagnosis found = diagnose(with_fractions(dice, program));
        EXPECT_EQ(found.causes, program.mistakes) << found;
    }
}

// For a camera that looks at the origin, a mistake with a point is much like a slightly wider picture.
TEST_F(DiagnoseLog, AFractionLetsNoNameFitAThinBorder) {
    Dice dice{23};
    program = {.target = {0, 0, 0}, .starts_at_eye = true, .cursor_scale = {1280.0F / 1288, 720.0F / 728}};
    program.cursor_shift = glm::vec2{840, 390} * (1.0F - program.cursor_scale);
    for (int camera = 0; camera < 12; ++camera) {
        program.eye = dice.of_length(5, 20);
        const Diagnosis found = diagnose(with_fractions(dice, program));
        EXPECT_TRUE(!found.correct && found.causes.empty()) << found;
    }
}

TEST_F(DiagnoseLog, OneUnitOnEitherAxisIsWrong) {
    program.cursor_shift = {-0.98F, 0.98F};
    EXPECT_TRUE(of(log()).correct);
    for (const glm::vec2 shift : {glm::vec2{1.02F, 0}, glm::vec2{0, -1.02F}}) {
        program.cursor_shift = shift;
        EXPECT_FALSE(of(log()).correct);
    }
}

TEST_F(DiagnoseLog, AMistakeThatMovesTheRayByUnderAUnitIsOnlyOffered) {
    program.mistakes = {Mistake::y_flipped};
    const Diagnosis found = diagnose(program.evidence({{1011, 390.375}}));
    EXPECT_TRUE(found.correct) << found;
    EXPECT_EQ(found.alternatives, std::vector{program.mistakes});
}

TEST_F(DiagnoseLog, ARayThatIsNeverSetGetsNoInventedMistakes) {
    Dice dice{22};
    for (int camera = 0; camera < 12; ++camera) {
        program.eye = dice.of_length(3, 30);
        const Diagnosis found = of(log(unset));
        EXPECT_TRUE(is_ignored(found)) << found;
        EXPECT_TRUE(says(found, "It may never be set"));
        EXPECT_EQ(of(block(program, {clicks[0], {0, 0, -1}, {0, 0, 0}})).causes, Mistakes{});
    }
    EXPECT_TRUE(is_ignored(of(orbiting_log(unset))));
    EXPECT_TRUE(is_ignored(
        of(orbiting_log([&](Sample& sample) { sample.direction = program.sample({840, 390}).direction; }))));
}

TEST_F(DiagnoseLog, OnlyThreeJsNeedsADirectionOfLengthOne) {
    const auto shorten = [](Sample& sample) { sample.direction *= 0.4; };
    Evidence evidence = read_evidence(log(shorten));
    const Diagnosis found = diagnose(evidence);
    EXPECT_FALSE(found.correct);
    EXPECT_EQ(found.causes, Mistakes{Mistake::not_normalized});
    EXPECT_TRUE(says(found, "direction.normalize()"));
    evidence.engine = GameEngine::unity;
    EXPECT_TRUE(diagnose(evidence).correct);

    EXPECT_TRUE(of(log([](Sample& sample) { sample.direction = rounded(sample.direction, 3); })).correct);
    program.mistakes = {Mistake::y_flipped};
    EXPECT_EQ(of(log(shorten)).causes, program.mistakes);
    EXPECT_TRUE(says(of(log(shorten)), "also has a length of 0.4"));
}

TEST_F(DiagnoseLog, EachRayIsCheckedAgainstItsOwnCamera) {
    const TheirProgram flat{.eye = {-4, 2, 7}, .ortho_height = 10, .size = {900, 900}, .offset = {0, 0}};
    const std::string earlier = block(flat, flat.sample({100, 800}));
    const Diagnosis found = of(earlier + orbiting_log());
    EXPECT_TRUE(found.correct) << found;
    EXPECT_TRUE(says(found, "Your 4 rays are right."));
    EXPECT_TRUE(says(found, "checked against its own"));
    EXPECT_NEAR(found.lands_at.at(0).value().y, 800, 0.01);

    const Diagnosis mended = of(block(flat, {{100, 800}, {0.6, 0, -0.8}, {1, 2, 3}}) + log());
    EXPECT_FALSE(mended.correct);
    EXPECT_TRUE(says(mended, "The last 3 rays are right."));
}

TEST_F(DiagnoseLog, AMovingCameraHidesNoMistake) {
    for (const Mistake mistake :
         {Mistake::y_flipped, Mistake::view_not_inverted, Mistake::point_as_direction}) {
        program.mistakes = {mistake};
        program.depth = 25;
        const Diagnosis found = of(orbiting_log());
        EXPECT_EQ(found.causes, program.mistakes) << found;
    }
    const TheirProgram forgotten{.eye = {0, 2, 12}, .starts_at_eye = true};
    const Diagnosis stale =
        of(orbiting_log([&](Sample& sample) { sample = forgotten.sample(sample.cursor); }));
    EXPECT_TRUE(stale.fit && stale.fit->kind == RayFit::Kind::other_camera) << stale;
    program.mistakes = {};
    program.cursor_shift = {8, 27};
    EXPECT_TRUE(says(of(orbiting_log()), "right for a cursor 8 to the right and 27 down"));
}

TEST_F(DiagnoseLog, ASlipThatStartsWithAResizeIsFoundInTheClicksAfterIt) {
    const TheirProgram before{.size = {800, 600}, .starts_at_eye = true};
    program.cursor_scale = {1.6, 1.2};
    program.cursor_shift = {-120, -6};
    const Diagnosis found = of(block(before, before.sample({300, 200})) + log());
    EXPECT_TRUE(says(found, "right for a viewport of 800 × 600"));
    EXPECT_TRUE(says(found, "only for the 3 rays from the latest camera"));
}

TEST_F(DiagnoseLog, APasteCutAtAnyLinesPairsNoRayWithAnotherCursorOrCamera) {
    const std::string text = orbiting_log() + orbiting_log();
    std::vector<std::size_t> starts{0};
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
        starts.push_back(at + 1);
    const Evidence whole = read_evidence(text);
    const auto view_of = [](const Evidence& evidence, const Sample& sample) {
        return std::get<CameraMatrices>(sample.own_view ? sample.own_view->camera : evidence.camera)
            .view.matrix;
    };
    constexpr std::size_t lines_of_block = 7;
    for (std::size_t head = 0; head < lines_of_block; ++head)
        for (std::size_t tail = 0; tail < lines_of_block; ++tail) {
            const std::size_t end = starts[starts.size() - 1 - tail];
            const Evidence cut = read_evidence(text.substr(starts[head], end - starts[head]));
            const std::size_t first = head > 0 ? 1 : 0;
            ASSERT_EQ(cut.samples.size(), 6 - first - (tail > 1 ? 1 : 0)) << head << ' ' << tail;
            for (std::size_t place = 0; place < cut.samples.size(); ++place) {
                const Sample& sample = cut.samples[place];
                const Sample& original = whole.samples[place + first];
                EXPECT_TRUE(sample.cursor == original.cursor && sample.direction == original.direction &&
                            view_of(cut, sample) == view_of(whole, original))
                    << head << ' ' << tail;
            }
        }
    EXPECT_TRUE(
        says(of(text.substr(text.find("raypick: origin"))), "One incomplete sample was left out (line 1"));
    EXPECT_TRUE(
        says(of(text.substr(0, text.rfind(' ', text.rfind("\nraypick: engine")))), "Your 5 rays are right."));
}

TEST_F(DiagnoseLog, AProgramsOwnLinesAreLeftAlone) {
    const std::string stray =
        "Model\nVectors ready\nraypick: snippet installed\nraypick: view changed\n"
        "loaded 3 meshes\nraypick: cursor moved\nraypick: engine started\nDepth buffer\n";
    const Diagnosis found = of(stray + log() + stray + block(program, program.sample({700, 300})) + stray);
    EXPECT_TRUE(says(found, "Your 4 rays are right."));
    EXPECT_TRUE(found.notes.empty()) << found;
    EXPECT_TRUE(says(of(log() + "raypick: hti 1 2 3"), "(line 22: \"hti\" is not a key"));
}

TEST_F(DiagnoseLog, OnlyTheLatestSamplesCount) {
    program.mistakes = {Mistake::y_flipped};
    std::string text = log();
    program.mistakes = {};
    for (std::size_t count = 0; count < max_samples; ++count)
        text += block(program, program.sample({300 + 15 * count, 100 + 9 * count}));
    const Diagnosis found = of(text);
    EXPECT_TRUE(says(found, "Your 64 rays are right."));
    EXPECT_TRUE(says(found, "3 earlier samples were left out"));
}

TEST_F(DiagnoseLog, RightRaysAreFollowedByChecksForTheirEngine) {
    Evidence evidence = program.evidence(clicks);
    for (const auto& [engine, words] : {std::pair{GameEngine::three, "computeBoundingSphere"},
                                        {GameEngine::unity, "Collider"},
                                        {GameEngine::godot, "collision_mask"},
                                        {GameEngine::raylib, "GetRayCollisionMesh"},
                                        {GameEngine::none, "inverse(model)"}}) {
        evidence.engine = engine;
        EXPECT_TRUE(says(diagnose(evidence), words));
    }
    program.mistakes = {Mistake::y_flipped};
    EXPECT_TRUE(diagnose(program.evidence(clicks)).next_checks.empty());
}

} // namespace
} // namespace raypick::test
