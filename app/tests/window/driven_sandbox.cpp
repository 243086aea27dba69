#include "window/driven_sandbox.hpp"

#include "support/run_program.hpp"
#include "window/screen.hpp"

#include <fmt/format.h>

#include <cmath>

namespace raypick::test {
namespace {

std::vector<std::string> sandbox_words(std::vector<std::string> arguments) {
    use_test_screen();
    // Outside the window, so that nothing is hovered and no key is left down by an earlier test.
    DrivenSandbox::act("mouseup 1 keyup shift keyup ctrl mousemove 990 630");
    arguments.insert(arguments.begin(), {RAYPICK_SANDBOX, "--print", "--size", window_size_text});
    return arguments;
}

} // namespace

DrivenSandbox::DrivenSandbox(std::vector<std::string> arguments)
    : program_{sandbox_words(std::move(arguments)), folder_ / "errors"} {
    next("ready");
}

void DrivenSandbox::act(const std::string& commands) {
    const Outcome outcome = run_program({.words = split_words("xdotool " + commands)});
    if (outcome.status != 0)
        throw std::runtime_error{"xdotool " + commands + ": " + outcome.errors};
}

nlohmann::json DrivenSandbox::next(std::string_view event) {
    skipped_.clear();
    while (const auto line = program_.read_line()) {
        nlohmann::json json = nlohmann::json::parse(*line);
        skipped_.push_back(json.at("event").get<std::string>());
        if (skipped_.back() == event) {
            skipped_.pop_back();
            return json;
        }
    }
    throw std::runtime_error{
        fmt::format("the sandbox ended before \"{}\": {}", event, bytes_of(folder_ / "errors"))};
}

std::string move_to(WindowPoint at) {
    return fmt::format("mousemove {:.0f} {:.0f} ", at.x, at.y);
}

std::string click_at(WindowPoint at) {
    return move_to(at) + "mousedown 1 mouseup 1 ";
}

std::string drag(WindowPoint from, WindowPoint to) {
    return move_to(from) + "mousedown 1 " + move_to(to) + "mouseup 1 ";
}

WindowPoint pixel_of(const View& view, const Vec3& point) {
    const WindowPoint at = project(view, point).value();
    return {std::round(at.x), std::round(at.y)};
}

Vec3 to_vector(const nlohmann::json& numbers) {
    return {numbers.at(0).get<double>(), numbers.at(1).get<double>(), numbers.at(2).get<double>()};
}

} // namespace raypick::test
