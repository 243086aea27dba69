#pragma once

#include <gtest/gtest.h>

#include <cassert>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

// An example's assert fails its test, in release builds too.
#undef assert
#define assert(...) ASSERT_TRUE((__VA_ARGS__)) // NOLINT(readability-identifier-naming)

/// Runs a page's examples in a folder that holds only bunny.obj, and keeps what they print.
class Page : public testing::Test {
protected:
    void SetUp() override {
        const auto folder = std::filesystem::path{RAYPICK_SCRATCH_DIR} /
                            testing::UnitTest::GetInstance()->current_test_info()->name();
        std::filesystem::remove_all(folder);
        std::filesystem::create_directories(folder);
        std::filesystem::current_path(folder);
        std::filesystem::copy_file(RAYPICK_BUNNY, "bunny.obj");
        terminal_ = std::cout.rdbuf(printed_.rdbuf());
    }

    void TearDown() override { std::cout.rdbuf(terminal_); }

    static std::string source_text(const std::string& path) {
        std::ostringstream text;
        text << std::ifstream{RAYPICK_SOURCE_DIR "/" + path}.rdbuf();
        return text.str();
    }

    /// Lines that no example names are passed over.
    void expect_printed(const std::string& expected) {
        for (std::string line; std::getline(printed_, line);)
            if (line == expected)
                return;
        ADD_FAILURE() << "the examples do not go on to print '" << expected << "' in:\n" << printed_.str();
    }

private:
    std::stringstream printed_;
    std::streambuf* terminal_ = std::cout.rdbuf();
};
