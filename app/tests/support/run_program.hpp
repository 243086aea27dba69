/// Running a real program to its end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace raypick::test {

enum class Output { captured, merged_with_errors, full_disk, closed_pipe };

struct Launch {
    /// The program, then its arguments.
    std::vector<std::string> words;
    std::filesystem::path folder{};
    std::string input{};
    Output output = Output::captured;
    /// A cap on the address space, where the platform and the sanitizers allow one.
    std::uint64_t mebibytes = 0;
};

struct Outcome {
    /// For a program that a signal ended, 128 and the signal. One that runs away is ended after a minute.
    int status = 0;
    std::string output;
    std::string errors;
};

[[nodiscard]] Outcome run_program(const Launch& launch);

/// Splits at spaces that are not within quotes.
[[nodiscard]] std::vector<std::string> split_words(const std::string& line);

} // namespace raypick::test
