#include "cli/command_checks.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::test {
namespace {

/// An expected null stands for a member that must be absent.
bool covers(const nlohmann::json& actual, const nlohmann::json& expected, double tolerance) {
    if (actual.is_number() && expected.is_number())
        return std::abs(actual.get<double>() - expected.get<double>()) <= tolerance;
    if (!expected.is_structured() || actual.type() != expected.type())
        return actual == expected;
    const auto inner = [&](const auto& a, const auto& b) { return covers(a, b, tolerance); };
    if (expected.is_array())
        return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(), inner);
    for (auto member = expected.begin(); member != expected.end(); ++member)
        if (!inner(actual.value(member.key(), nlohmann::json{}), member.value()))
            return false;
    return true;
}

std::string after_comma(const std::string& members) {
    return members.empty() ? "" : ", " + members;
}

} // namespace

Desk::Desk(const std::string& objects, const std::string& settings) {
    write("scene.json", "{\"objects\": [" + objects + "]" + after_comma(settings) + "}");
}

Outcome Desk::run(const std::string& line, Launch launch) const {
    launch.words = split_words(line);
    launch.words.insert(launch.words.begin(), RAYPICK_CLI);
    launch.folder = path();
    return run_program(launch);
}

testing::AssertionResult Desk::answers(const std::string& query, const std::string& expected,
                                       double tolerance) const {
    const Outcome outcome = run(query + " scene.json --json");
    if (outcome.status != 0 || !outcome.errors.empty())
        return testing::AssertionFailure() << "status " << outcome.status << ", " << outcome.errors;
    return json_has(outcome.output, expected, tolerance);
}

testing::AssertionResult Desk::explains(const std::string& query, const std::string& object,
                                        const std::string& reason, const std::string& more,
                                        double tolerance) const {
    return answers(query + " --explain",
                   R"("misses": {")" + object + R"(": {"reason": ")" + reason + "\"" + after_comma(more) +
                       "}}",
                   tolerance);
}

testing::AssertionResult json_has(const std::string& line, const std::string& expected, double tolerance) {
    if (std::count(line.begin(), line.end(), '\n') <= 1 &&
        covers(nlohmann::json::parse(line, nullptr, false), nlohmann::json::parse("{" + expected + "}"),
               tolerance))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the answer is " << line;
}

testing::AssertionResult is_refusal(const Outcome& outcome, Words words) {
    if (outcome.status != 2 || std::count(outcome.errors.begin(), outcome.errors.end(), '\n') != 1)
        return testing::AssertionFailure()
               << "status " << outcome.status << ", " << outcome.errors << outcome.output;
    return mentions(outcome.errors, words);
}

std::string with(const std::string& object, const std::string& members) {
    return object.substr(0, object.size() - 1) + ", " + members + "}";
}

std::string seen_by(const std::string& camera, const std::string& more_viewport) {
    return R"("camera": {)" + camera + R"(}, "viewport": {"size": [800, 600])" + after_comma(more_viewport) +
           "}";
}

} // namespace raypick::test
