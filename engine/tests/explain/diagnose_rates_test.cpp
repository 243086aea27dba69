// How often diagnosis is right, on seeded random cameras whose rays come from real float code.
#include "explain/their_code.hpp"

#include <raypick/camera/view.hpp>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

namespace raypick::test {
namespace {

/// As people bring it: with or without origins, the numbers whole or cut to a few decimals.
struct Printing {
    bool has_origin = true;
    int ray_decimals = 9;
    int matrix_decimals = 12;
    double length = 1;
};

Printing random_printing(Dice& dice, const TheirProgram& program) {
    return {program.ortho_height > 0 || dice.one_in(2), dice.one_of({4, 5, 6, 9}), dice.one_of({6, 12}),
            dice.one_of({1.0, 1.0, 7.0, 999.0})};
}

Evidence printed(Evidence evidence, const Printing& printing) {
    auto& camera = std::get<CameraMatrices>(evidence.camera);
    for (Transform* transform : {&camera.view, &camera.projection})
        for (int entry = 0; entry < 16; ++entry) {
            double& number = transform->matrix[entry / 4][entry % 4];
            number = rounded(number, printing.matrix_decimals);
        }
    for (Sample& sample : evidence.samples) {
        sample.direction = rounded(sample.direction * printing.length, printing.ray_decimals);
        sample.origin = printing.has_origin ? std::optional{rounded(*sample.origin, printing.ray_decimals)}
                                            : std::nullopt;
    }
    return evidence;
}

/// Within about two pixels. Code may start a perspective ray at the eye, but these programs never do.
bool look_alike(const Sample& a, const Sample& b, const Printing& printing) {
    const bool is_lost = std::isnan(a.direction.x);
    if (is_lost || std::isnan(b.direction.x))
        return is_lost && std::isnan(b.direction.x);
    return glm::distance(a.direction, b.direction) < 2e-3 &&
           (!printing.has_origin || glm::distance(*a.origin, *b.origin) < 2e-2);
}

constexpr std::size_t switch_count = ray_mistakes.size() - 1; // all but float_precision

/// Whether no other set, as small or smaller, makes much the same rays. This asks only their code.
bool can_be_told_apart(const TheirProgram& program, const std::vector<WindowPoint>& cursors,
                       const Printing& printing) {
    std::vector<Mistakes> others{{}};
    for (std::size_t first = 0; first < switch_count; ++first)
        for (std::size_t second = first; second < switch_count; ++second)
            others.push_back({ray_mistakes.at(first), ray_mistakes.at(second)});
    return std::none_of(others.begin(), others.end(), [&](Mistakes mistakes) {
        TheirProgram other = program;
        other.mistakes = mistakes;
        return mistakes != program.mistakes && mistakes.size() <= program.mistakes.size() &&
               std::all_of(cursors.begin(), cursors.end(), [&](WindowPoint cursor) {
                   return look_alike(program.sample(cursor), other.sample(cursor), printing);
               });
    });
}

Mistakes random_mistakes(Dice& dice, const TheirProgram& program, std::size_t count) {
    Mistakes mistakes;
    while (mistakes.size() < count) {
        const Mistake mistake = ray_mistakes.at(dice.below(switch_count));
        // Starting a perspective ray at the eye is no mistake.
        if (mistake != Mistake::origin_at_eye || program.ortho_height > 0)
            mistakes.insert(mistake);
    }
    return mistakes;
}

double share_named_exactly(std::size_t mistake_count, unsigned seed) {
    constexpr int cameras = 500;
    Dice dice{seed};
    int named = 0;
    for (int tried = 0; tried < cameras;) {
        TheirProgram program = random_program(dice);
        program.mistakes = random_mistakes(dice, program, mistake_count);
        const Printing printing = random_printing(dice, program);
        const std::vector cursors{random_cursor(dice, program)};
        if (!can_be_told_apart(program, cursors, printing))
            continue;
        ++tried;
        const Diagnosis diagnosis = diagnose(printed(program.evidence(cursors), printing));
        if (diagnosis.causes == program.mistakes)
            ++named;
    }
    std::cout << named << " of " << cameras << " named exactly\n";
    return static_cast<double>(named) / cameras;
}

TEST(DiagnoseRates, SingleMistakesAreNamed) {
    EXPECT_GE(share_named_exactly(1, 1), 0.95);
}

TEST(DiagnoseRates, PairsAreNamed) {
    EXPECT_GE(share_named_exactly(2, 2), 0.90);
}

TEST(DiagnoseRates, NoCorrectRayIsCalledWrong) {
    Dice dice{3};
    for (int camera = 0; camera < 1000; ++camera) {
        const TheirProgram program = random_program(dice);
        Printing printing = random_printing(dice, program);
        printing.ray_decimals = dice.one_of({2, 3, 4, 6, 9});
        printing.matrix_decimals = dice.one_of({4, 6, 12});
        Evidence evidence = program.evidence({random_cursor(dice, program)});
        if (program.ortho_height == 0 && dice.one_in(3))
            evidence.samples.front().origin = program.eye;
        const Diagnosis diagnosis = diagnose(printed(evidence, printing));
        EXPECT_TRUE(diagnosis.correct) << "camera " << camera << '\n' << diagnosis;
        for (const std::string& note : diagnosis.notes)
            EXPECT_EQ(note.find("projection"), std::string::npos) << "camera " << camera << ": " << note;
    }
}

TEST(DiagnoseRates, RandomRaysAreNotExplained) {
    Dice dice{4};
    for (int camera = 0; camera < 200; ++camera) {
        TheirProgram program = random_program(dice);
        program.ortho_height = 0;
        Evidence evidence = program.evidence({random_cursor(dice, program)});
        Sample& sample = evidence.samples.front();
        sample = {sample.cursor, rounded(glm::normalize(sample.direction + dice.in_cube(0.5)), 6)};
        const Diagnosis diagnosis = diagnose(evidence);
        EXPECT_TRUE(!diagnosis.correct && diagnosis.causes.empty()) << "camera " << camera << '\n'
                                                                    << diagnosis;
    }
}

TEST(DiagnoseRates, TheModelWithNoMistakeIsTheCursorRay) {
    Dice dice{5};
    for (int camera = 0; camera < 200; ++camera) {
        const TheirProgram program = random_program(dice);
        const Evidence evidence = program.evidence({});
        const View view{std::get<CameraMatrices>(evidence.camera), evidence.viewport};
        const WindowPoint cursor = random_cursor(dice, program);
        const Ray right = cursor_ray(view, cursor).value();
        const Ray modelled = mistaken_ray(view, cursor, {}).value();
        EXPECT_LT(glm::distance(modelled.origin, right.origin), 1e-9);
        EXPECT_LT(glm::distance(modelled.direction, right.direction), 1e-9);
        EXPECT_NEAR(modelled.length / right.length, 1, 1e-9);
    }
}

} // namespace
} // namespace raypick::test
