// How often diagnosis is right, on seeded random cameras whose rays come from real float code.
#include "diagnose/their_code.hpp"

#include <raypick/camera/view.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>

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

/// The last three mistakes cannot be named from one sample, or are not made by a switch.
constexpr std::size_t switch_count = ray_mistakes.size() - 3;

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

/// The N of the row "| LABEL | N of TOTAL |" in the manual, so that it cannot claim more than is measured.
int claimed(const std::string& label, int total) {
    std::ifstream page{RAYPICK_SOURCE_DIR "/docs/my-picking-is-off.md"};
    const std::string start = "| " + label + " | ";
    for (std::string line; std::getline(page, line);) {
        std::erase_if(line, [](char character) { return character == ','; });
        if (line.starts_with(start) && line.find(" of " + std::to_string(total) + " |") != std::string::npos)
            return std::stoi(line.substr(start.size()));
    }
    ADD_FAILURE() << "the manual has no figure out of " << total << " for " << label;
    return total;
}

int count_named_exactly(std::size_t mistake_count, unsigned seed) {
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
    return named;
}

TEST(DiagnoseRates, SingleMistakesAreNamed) {
    EXPECT_GE(count_named_exactly(1, 1), claimed("one mistake is named correctly", 500));
}

TEST(DiagnoseRates, PairsAreNamed) {
    EXPECT_GE(count_named_exactly(2, 2), claimed("two mistakes are both named correctly", 500));
}

/// Makes one slip that takes three clicks to name or describe. Returns the kind of fit that it is, if it has
/// no name.
std::optional<RayFit::Kind> make_slip(Dice& dice, TheirProgram& program, std::size_t kind) {
    using M = Mistake;
    constexpr std::array named{M::point_as_direction, M::direction_as_point, M::view_not_inverted,
                               M::not_inverted,       M::integer_division,   M::size_swapped,
                               M::ndc_0_to_1,         M::zero_direction,     M::wrong_origin};
    const auto number = [&](double low, double high) { return static_cast<float>(dice.between(low, high)); };
    const glm::vec2 corner{program.offset};
    const glm::vec2 center = corner + glm::vec2{program.size} / 2.0F;
    const auto scale_about = [&](glm::vec2 scale, glm::vec2 kept) {
        program.cursor_scale = scale;
        program.cursor_shift = kept - scale * kept;
        return RayFit::Kind::cursor_map;
    };
    program.starts_at_eye = dice.one_in(2);
    if (kind < named.size()) {
        program.mistakes = {named.at(kind)};
        program.depth = dice.one_in(3) ? 0 : number(2, 80);
        program.wrong_origin = dice.in_cube(5);
        return std::nullopt;
    }
    switch (kind - named.size()) {
    case 0: // a title bar, or a scrolled page
        program.cursor_shift = {std::round(number(-20, 20)), std::round(number(10, 200))};
        return RayFit::Kind::cursor_map;
    case 1: // a size from before a resize
        return scale_about({number(0.5, 0.95), number(1.05, 1.6)}, corner);
    case 2: // a zoomed browser
        return scale_about(glm::vec2{dice.one_of({0.9F, 1.1F, 1.2F})}, {0, 0});
    case 3: // a letterbox
        return scale_about({1, number(0.6, 0.95)}, center);
    case 4: // another field of view
        return scale_about(glm::vec2{number(1.1, 1.9)}, center);
    case 5: { // another camera
        const glm::mat4 moved = glm::translate(glm::mat4{1}, glm::vec3{dice.in_cube(1)});
        const float angle = number(0.03, 0.5);
        program.camera_motion = glm::rotate(moved, angle, glm::vec3{dice.in_cube(1)});
        return RayFit::Kind::other_camera;
    }
    default: {
        const WindowPoint constant = random_cursor(dice, program);
        scale_about({0, 0}, {constant.x, constant.y});
        return RayFit::Kind::cursor_ignored;
    }
    }
}

/// The kind is right, and so are the numbers: to two pixels at each click, or to a tenth of a degree.
bool is_true_fit(const RayFit& fit, RayFit::Kind kind, const TheirProgram& program,
                 const std::vector<WindowPoint>& cursors) {
    if (fit.kind != kind)
        return false;
    if (kind == RayFit::Kind::other_camera) {
        const glm::mat4& motion = program.camera_motion;
        const double degrees = glm::degrees(std::acos((motion[0][0] + motion[1][1] + motion[2][2] - 1) / 2));
        return std::abs(fit.turn_degrees - degrees) < 0.1;
    }
    return kind == RayFit::Kind::cursor_ignored || std::ranges::all_of(cursors, [&](WindowPoint cursor) {
               return std::hypot((fit.scale[0] - program.cursor_scale.x) * cursor.x + fit.shift[0] -
                                     program.cursor_shift.x,
                                 (fit.scale[1] - program.cursor_scale.y) * cursor.y + fit.shift[1] -
                                     program.cursor_shift.y) < 2;
           });
}

TEST(DiagnoseRates, ThreeClicksNameOrDescribeTheSlip) {
    constexpr int cameras = 800;
    Dice dice{8};
    int found = 0;
    int wrong = 0;
    for (int camera = 0; camera < cameras; ++camera) {
        TheirProgram program = random_program(dice);
        const auto kind = make_slip(dice, program, camera % 16);
        Printing printing = random_printing(dice, program);
        printing.has_origin = printing.has_origin || program.mistakes.contains(Mistake::wrong_origin);
        const std::vector<WindowPoint> cursors = three_clicks(dice, program);
        const Diagnosis diagnosis = diagnose(printed(program.evidence(cursors), printing));
        if (kind ? diagnosis.fit && is_true_fit(*diagnosis.fit, *kind, program, cursors)
                 : diagnosis.causes == program.mistakes)
            ++found;
        else if (diagnosis.fit || !diagnosis.causes.empty())
            ++wrong;
    }
    std::cout << found << " of " << cameras << " named or described, " << wrong << " wrongly\n";
    EXPECT_GE(found, claimed("a harder bug is diagnosed correctly", cameras));
    EXPECT_LE(wrong, claimed("a harder bug is diagnosed wrongly", cameras));
}

TEST(DiagnoseRates, NoCorrectRayIsCalledWrong) {
    Dice dice{3};
    for (int camera = 0; camera < 1000; ++camera) {
        TheirProgram program = random_program(dice);
        Printing printing = random_printing(dice, program);
        printing.ray_decimals = dice.one_of({2, 3, 4, 6, 9});
        printing.matrix_decimals = dice.one_of({4, 6, 12});
        program.starts_at_eye = dice.one_in(3);
        const std::vector<WindowPoint> cursors =
            dice.one_in(2) ? three_clicks(dice, program) : std::vector{random_cursor(dice, program)};
        const Diagnosis diagnosis = diagnose(printed(program.evidence(cursors), printing));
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
        Evidence evidence = program.evidence(three_clicks(dice, program));
        evidence.samples.resize(1 + camera % 3);
        for (Sample& sample : evidence.samples)
            sample = {sample.cursor, rounded(glm::normalize(sample.direction + dice.in_cube(0.5)), 6)};
        const Diagnosis diagnosis = diagnose(evidence);
        EXPECT_TRUE(!diagnosis.correct && diagnosis.causes.empty() && !diagnosis.fit)
            << "camera " << camera << '\n'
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
