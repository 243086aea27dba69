#include "diagnose/their_code.hpp"

#include "../../../docs/snippets/print_pick_directxmath.hpp"
#include "../../../docs/snippets/print_pick_glm.hpp"

#include <raypick/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace raypick::test {
namespace {

std::string snippet_output(const TheirProgram& program, WindowPoint cursor, const char* clip = "opengl") {
    const Sample sample = program.sample(cursor);
    std::ostringstream out;
    print_pick(program.view(), program.projection(), glm::vec4{program.offset, program.size}, {1600, 900},
               {1600, 900}, {cursor.x, cursor.y}, *sample.origin, sample.direction, clip, out);
    return out.str();
}

const std::string pasted_view = "view 1 0 0 0 0 1 0 0 0 0 1 0 2 3 -10 1\n";
const std::string pasted_lens =
    "projection 0.75 0 0 0 0 1 0 0 0 0 -1.25 -1 0 0 -2.25 0\nviewport 0 0 800 600\n";
const std::string pasted_sample = "cursor 100 200\ndirection -1 0.333333 -1\n";
const std::string pasted_block = pasted_view + pasted_lens + pasted_sample;

std::array<double, 16> view_numbers(const std::string& text) {
    return std::get<CameraMatrices>(read_evidence(text).camera).view.to_array();
}

std::string refusal_of(const std::string& text) {
    try {
        static_cast<void>(read_evidence(text));
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(ReadEvidence, TheGlmSnippetLeadsToTheMistake) {
    const TheirProgram program{.convention = {Clip::vulkan},
                               .mistakes = {Mistake::y_flipped, Mistake::pixel_scale}};
    const Diagnosis diagnosis = diagnose(read_evidence(snippet_output(program, {1011, 187}, "vulkan")));
    EXPECT_EQ(diagnosis.causes, program.mistakes);
    EXPECT_TRUE(diagnosis.notes.empty()) << diagnosis;
    EXPECT_TRUE(diagnose(read_evidence(snippet_output({}, {1011.3, 187.9}))).correct);
}

// GLM's types stand in for DirectXMath's, whose floats lie in the same order.
TEST(ReadEvidence, TheDirectXMathSnippetLeadsToAdviceForRowVectors) {
    const TheirProgram program{
        .convention = {Clip::direct3d}, .left_handed = true, .mistakes = {Mistake::matrix_order}};
    const Sample sample = program.sample({1011, 187});
    std::ostringstream out;
    print_pick(program.view(), program.projection(), {200, 30, 1280, 720}, {1600, 900}, {1600, 900},
               {1011, 187}, glm::vec3{*sample.origin}, glm::vec3{sample.direction}, out);
    EXPECT_EQ(diagnose(read_evidence(out.str())).fixes,
              std::vector<std::string>{"With row vectors, use inverse(view * projection)."});
}

TEST(ReadEvidence, FindsBlocksInALog) {
    std::istringstream blocks{snippet_output({}, {300, 100}) + snippet_output({}, {300, 100}) +
                              snippet_output({}, {900, 500})};
    std::string log;
    for (std::string line; std::getline(blocks, line);)
        log += "[12:00:01.5] [info] " + line + "\nview changed 3 times; cursor 1 2\n";
    const Evidence evidence = read_evidence(log);
    ASSERT_EQ(evidence.samples.size(), 2U);
    EXPECT_EQ(evidence.samples[1].cursor, WindowPoint(900, 500));
    EXPECT_TRUE(diagnose(evidence).correct);
}

TEST(ReadEvidence, TakesLinesAddedByHandToAPrintedBlock) {
    const std::string printed = snippet_output({}, {300, 100});
    const Evidence evidence = read_evidence(printed + "sphere 0 0 0 2\nhit (5, 5, 5)\nvectors rows\n" +
                                            "model\n1 0 0 0\n0 1 0 0\n0 0 1 0\n7 0 0 1\n");
    EXPECT_EQ(std::get<Sphere>(evidence.target.value().shape).radius, 2);
    EXPECT_EQ(evidence.target.value().model.to_array()[12], 7);
    EXPECT_EQ(evidence.samples.at(0).hit, Vec3(5, 5, 5));
    EXPECT_EQ(evidence.vectors, Vectors::rows);

    const Evidence in_log =
        read_evidence(printed + "model loaded in 3 ms\nhit 2 objects\ndepth test is on\ncursor 1 2\n");
    EXPECT_FALSE(in_log.target);
    EXPECT_FALSE(in_log.samples.at(0).hit);
    EXPECT_EQ(in_log.samples.size(), 1U);
}

TEST(ReadEvidence, ReadsMatricesAsProgramsAndDebuggersShowThem) {
    const auto expect_read = [](const std::string& spelling) {
        EXPECT_EQ(view_numbers(spelling + "\n" + pasted_lens + pasted_sample), view_numbers(pasted_block))
            << spelling;
    };
    expect_read(
        "view mat4x4((1.000000, 0.000000, 0.000000, 0.000000), (0.000000, 1.000000, 0.000000, 0.000000), "
        "(-0.000000, 0.000000, 1.000000, 0.000000), (2.000000, 3.000000, -10.000000, 1.000000))");
    expect_read("View: [[1, 0, 0, 0],\n [0, 1, 0, 0],\n [0, 0, 1, 0],\n [2.0f, +3., -1e+01, 1]]");
    expect_read("view = {value = {{{x = 1, r = 1, s = 1}, {y = 0, g = 0, t = 0}, {z = 0, b = 0, p = 0}, {w = "
                "0, a = 0, q = 0}}, {x = 0, y = 1, z = 0, w = 0}, {x = 0, y = 0, z = 1, w = 0}, {x = 2, y = "
                "3, z = -10, w = 1}}}");
    expect_read("-\tview\t{r=0x000000a1b2cff5e0 {...} }\tDirectX::XMMATRIX\n"
                "+\t[0]\t{m128_f32=0x00e5 {1.0, 0.0, 0.0, 0.0}}\t__m128\n"
                "+\t[1]\t{0.0, 1.0, 0.0, 0.0}\n+\t[2]\t{0.0, 0.0, 1.0, 0.0}\n+\t[3]\t{2.0, 3.0, -10.0, 1.0}");
    expect_read("view {_11=1 _12=0 _13=0 _14=0 _21=0 _22=1 _23=0 _24=0 _31=0 _32=0 _33=1 _34=0 _41=2 _42=3 "
                "_43=-10 _44=1}");
    expect_read("view $1 = {r = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {2, 3, -10, 1}}}");
    expect_read("view (glm::mat<4, 4, float, (glm::qualifier)0>) {1 0 0 0 0 1 0 0 0 0 1 0 2 3 -10 1}");
    expect_read("view 1 0 0 0 0 1 0 0 0 0 1 0 2 3 \xE2\x88\x92"
                "10 1");
}

TEST(ReadEvidence, ReadsTextAsItIsSaved) {
    std::string windows = "\xEF\xBB\xBF";
    std::string utf16 = "\xFF\xFE";
    std::string old_mac;
    for (const char character : pasted_block) {
        const std::string piece = character == '\n' ? "\r\n" : std::string(1, character);
        windows += piece;
        old_mac += piece.front();
        for (const char byte : piece)
            utf16 += {byte, '\0'};
    }
    for (const std::string& text : {windows, utf16, old_mac}) {
        EXPECT_EQ(view_numbers(text), view_numbers(pasted_block));
        EXPECT_TRUE(diagnose(read_evidence(text)).correct);
        EXPECT_EQ(refusal_of(text + "scale"), "line 6: \"scale\" takes 1 number, but has 0");
    }
}

TEST(ReadEvidence, ReadsNaNAsEachRuntimeSpellsIt) {
    for (const char* numbers : {"nan -nan NaN", "-nan(ind) nan(snan) inf", "-1.#IND00 1.#QNAN0 1.#INF00"}) {
        const Vec3 direction = read_evidence(pasted_view + pasted_lens + "cursor 1 2\ndirection " + numbers)
                                   .samples.front()
                                   .direction;
        EXPECT_TRUE(std::isnan(direction.x) && std::isnan(direction.y) && !std::isfinite(direction.z))
            << numbers;
    }
}

TEST(ReadEvidence, ReadsTheOptionalLines) {
    const Evidence evidence =
        read_evidence(pasted_block + "hit 1 2 3\nscale 1.5\nvectors rows\nclip Direct3D\ndepth reversed\n"
                                     "sphere 4 5 6 7\nmodel 1 0 0 0 0 1 0 0 0 0 1 0 8 0 0 1");
    EXPECT_EQ(evidence.samples.front().hit, Vec3(1, 2, 3));
    EXPECT_EQ(evidence.viewport.scale, 1.5);
    EXPECT_EQ(evidence.vectors, Vectors::rows);
    EXPECT_EQ(std::get<CameraMatrices>(evidence.camera).convention,
              (Convention{Clip::direct3d, Depth::reversed}));
    EXPECT_EQ(std::get<Sphere>(evidence.target.value().shape).radius, 7);
    EXPECT_EQ(evidence.target->model.matrix[3].x, 8);
    EXPECT_EQ(std::get<Plane>(read_evidence(pasted_block + "plane 1 2 3 0 0 1").target.value().shape).normal,
              Vec3(0, 0, 1));
}

/// What the GLM snippet prints for a program that gives it this viewport, and three clicks.
Diagnosis with_viewport(const TheirProgram& program, glm::vec4 viewport, glm::vec2 framebuffer,
                        float cursor_scale = 1) {
    std::ostringstream out;
    for (const glm::vec2 cursor : {glm::vec2{1009, 156}, glm::vec2{263, 407}, glm::vec2{812, 650}}) {
        const Sample sample = program.sample(cursor);
        print_pick(program.view(), program.projection(), viewport, {1280, 720}, framebuffer,
                   cursor * cursor_scale, *sample.origin, sample.direction, "opengl", out);
    }
    return diagnose(read_evidence(out.str()));
}

TEST(ReadEvidence, AViewportInFramebufferPixelsDoesNotHideTheMistakeThatItMakes) {
    const TheirProgram right{.offset = {0, 0}};
    for (const float scale : {2.0F, 1.5F}) {
        const glm::vec2 pixels = glm::vec2{1280, 720} * scale;
        const TheirProgram mixed{
            .offset = {0, 0}, .scale_slip = 1 / scale, .mistakes = {Mistake::pixel_scale}};
        const Diagnosis found = with_viewport(mixed, {0, 0, pixels}, pixels);
        EXPECT_EQ(found.causes, mixed.mistakes) << found;
        EXPECT_TRUE(says(found, "is in framebuffer pixels. It was read as 1280 × 720"));
        EXPECT_TRUE(with_viewport(right, {0, 0, pixels}, pixels).correct);
        EXPECT_TRUE(with_viewport(right, {0, 0, pixels}, pixels, scale).correct);
        EXPECT_TRUE(with_viewport(right, {0, 0, 1280, 720}, pixels).notes.empty());
    }
}

TEST(ReadEvidence, AViewportFromBeforeAResizeIsPointedOut) {
    const Diagnosis found =
        with_viewport({.size = {1024, 600}, .offset = {0, 0}}, {0, 0, 1024, 600}, {1280, 720});
    EXPECT_TRUE(says(found, "1024 × 600, does not match the window, which is 1280 × 720"));
    // Only the last of the clicks is outside.
    EXPECT_TRUE(says(found, "A cursor is outside the viewport"));
}

TEST(ReadEvidence, TheKeysOfABlockMayComeInAnyOrder) {
    const TheirProgram program{.mistakes = {Mistake::y_flipped}};
    std::array<std::string, 5> keys{"cursor", "direction", "origin", "view ", "viewport"};
    do {
        std::string log;
        for (const WindowPoint cursor : {WindowPoint{300, 100}, WindowPoint{900, 500}}) {
            const std::string block = snippet_output(program, cursor);
            const auto line = [&](const std::string& key) {
                const std::size_t start = block.find("raypick: " + key);
                return block.substr(start, block.find('\n', start) + 1 - start);
            };
            for (const std::string& key : keys)
                log += line(key) + (key == "view " ? line("projection") : "");
        }
        const Evidence evidence = read_evidence(log);
        ASSERT_EQ(evidence.samples.size(), 2U) << log;
        for (const Sample& sample : evidence.samples)
            ASSERT_LT(glm::distance(sample.direction, program.sample(sample.cursor).direction), 1e-6) << log;
    } while (std::ranges::next_permutation(keys).found);
}

// Firefox puts the place of the call after the last line, and Chrome before the first.
TEST(ReadEvidence, ReadsABrowsersConsoleWhileOrbitControlsStirTheCamera) {
    const auto logged = [](const std::string& residue, const std::string& cursor) {
        return "main.js:40 raypick: view 1 " + residue + " 0 0 0 1 0 0 0 0 1 0 2 3 -10 1\nraypick: cursor " +
               cursor + "\nraypick: direction 0 0 -1\nraypick: engine three main.js:40:11\n";
    };
    const Evidence evidence = read_evidence(logged("0", "1 2") + logged("2.7e-17", "3 4") + pasted_lens);
    EXPECT_EQ(evidence.samples.size(), 2U);
    EXPECT_EQ(evidence.engine, GameEngine::three);
}

TEST(ReadEvidence, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"hello", "there is no block here"},
        {pasted_lens + pasted_sample, "no \"view\" line"},
        {pasted_view + pasted_lens, "no \"cursor\" line"},
        {pasted_view + pasted_lens + "cursor 1 2", "line 4: this sample has no \"direction\""},
        {"view 1 0 0\n" + pasted_lens + pasted_sample, "line 1: \"view\" takes 16 numbers, but has 3"},
        {pasted_block + "origin 0,5 1,25 2", "not a comma"},
        {pasted_block + "scale nan", "line 6: \"scale\" has a number that is not finite"},
        {pasted_block + "clip glide", "opengl, direct3d, vulkan"},
        {pasted_sample + pasted_view + pasted_sample + "view 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n" + pasted_lens,
         "line 6: \"view\" differs from line 3; print the camera before"},
        {pasted_block + "sphere 0 0 0 1\nplane 0 0 0 0 1 0", "not both"},
        {"raypick: orgin 1 2 3", "line 1: \"orgin\" is not a key"},
        {"    out << \"raypick: \" << key;", "the snippet itself"},
        {"  const line = (key, ...values) => `raypick: ${key} ${values.join(' ')}`;", "the snippet itself"},
        {"    printf(\"raypick: %s\", key);", "the snippet itself"},
        {pasted_block + "engine unreal", "line 6: \"engine\" must be one of three, unity, godot, raylib"},
        {"raypick: cursor  \nraypick: direction 0 0 1", "a touch event has them in changedTouches[0]"},
        {pasted_block + "sphere 0 0 0 1\nsphere 0 0 0 2", "line 7: \"sphere\" differs from line 6"},
        {std::string(max_evidence_bytes + 1, ' '), "longer than the limit"}};
    for (const auto& [text, words] : refusals)
        EXPECT_NE(refusal_of(text).find(words), std::string::npos) << refusal_of(text);
}

} // namespace
} // namespace raypick::test
